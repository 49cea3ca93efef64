"""Turns labelled rows into test cases for a judge of facts, to be measured in the studio.

    python -m benchmarks.judge_cases DATA_FOLDER OUT_FOLDER

It takes every row of fact_errors.jsonl that is labelled incorrect, and as many of the first clean ones.
"""

import json
import sys
from pathlib import Path

RUBRIC = """\
slug: facts
name: Facts
judge: {max_tokens: 600}
criteria:
  - {id: faithful, judge: No statement in the draft contradicts the facts in the input.}
"""


def main(data: Path, out: Path) -> None:
    rows = [
        json.loads(line) for line in (data / "fact_errors.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    incorrect = [row for row in rows if row["label"] == "incorrect"]
    clean = [row for row in rows if row["label"] == "clean"][: len(incorrect)]
    cases = (
        {
            "reference": row["id"],
            "input": {"facts": row["context"]},
            "draft": row["draft"],
            "should_fail": ["faithful"] if row["label"] == "incorrect" else [],
        }
        for pair in zip(incorrect, clean, strict=True)
        for row in pair
    )
    out.mkdir(parents=True, exist_ok=True)
    (out / "rubric.yaml").write_text(RUBRIC)
    (out / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
