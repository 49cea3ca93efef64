"""A `command` check: compiles the draft as Python, without running it."""

import json
import sys

draft = json.load(sys.stdin)["draft"]
findings = []
try:
    compile(draft, "draft.py", "exec")
except SyntaxError as error:
    lines = draft.split("\n")
    index = min(error.lineno or 1, len(lines)) - 1
    start = sum(len(line) + 1 for line in lines[:index])
    findings.append(
        {
            "detail": f"line {index + 1} does not compile: {error.msg}",
            "fix": "Answer with valid Python alone, and no code fence.",
            "start": start,
            "end": start + len(lines[index]),
        }
    )
json.dump({"findings": findings}, sys.stdout)
