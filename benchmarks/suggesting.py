"""Suggested rubrics on tasks that they have not seen: python -m benchmarks.suggesting CONVERSATIONS.jsonl

`suggest` gets half of the tasks, and `replay` the other half, as logged and with errors planted. Then the
halves change places. The errors are planted here, with none of the product's readers.

The conversations are from sierra-research/tau-bench (MIT; Sierra, Yao et al. 2024).
"""

import json
import re
import string
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

Line = dict[str, Any]

ID_FIELD = re.compile(r'(?:_id|flight_number)\\?": ?\\?"([^"\\]+)')
AMOUNT = re.compile(r'(?:(?<=\$)|(?<="amount":)|(?<="amount": ))\d+(?:,\d{3})*(?:\.\d+)?')


def reviewloop(*arguments: object) -> str:
    command = [sys.executable, "-m", "reviewloop", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1):  # 1 says that something was stopped
        sys.exit(done.stderr)
    return done.stdout


def saved(lines: list[Line], file: Path) -> Path:
    file.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
    return file


def seconds_to_suggest(lines: list[Line], folder: Path) -> float:
    logs = saved(lines, folder.with_suffix(".jsonl"))
    started = time.perf_counter()
    reviewloop("suggest", logs, "--out", folder)
    return time.perf_counter() - started


def stopped_turns(rubrics: Path, lines: list[Line]) -> set[tuple[str, int]]:
    printed = reviewloop("replay", rubrics, saved(lines, rubrics.with_suffix(".replayed")), "--json")
    verdicts = map(json.loads, filter(None, printed.split("\n")))
    return {(one["conversation"], one["turn"]) for one in verdicts if not one["passed"]}


def invented_id(text: str, earlier: str, chance: Random) -> str | None:
    """Half are a slip of one character, and half are new from end to end."""
    ids = sorted({id for id in ID_FIELD.findall(earlier + text) if id in text})
    if not ids:
        return None
    right = chance.choice(ids)
    places = [at for at, letter in enumerate(right) if letter.isdigit() or letter.isupper()]
    if not places:
        return None
    wrong = list(right)
    while "".join(wrong) in earlier + text:
        for at in places if chance.random() < 0.5 else [chance.choice(places)]:
            wrong[at] = chance.choice(string.digits if right[at].isdigit() else string.ascii_uppercase)
    return text.replace(right, "".join(wrong), 1)


def invented_amount(text: str, earlier: str, chance: Random) -> str | None:
    """From half to twice the right one, and nowhere in the conversation."""
    if not (amounts := list(AMOUNT.finditer(text))):
        return None
    right = chance.choice(amounts)
    taken = set(re.findall(r"\d+", (earlier + text).replace(",", "")))
    wrong = round(float(right[0].replace(",", "")) * chance.uniform(0.5, 2))
    while str(wrong) in taken or not wrong:
        wrong += 1
    return f"{text[: right.start()]}{wrong}{text[right.end() :]}"


def planted(line: Line, stopped: set[tuple[str, int]]) -> Iterator[tuple[str, Line]]:
    """Each turn that passed, with one error, as a request with its response."""
    for turn, message in enumerate(line["messages"]):
        if message["role"] != "assistant" or (line["id"], turn) in stopped:
            continue
        earlier = line["messages"][:turn]
        for kind, invent in (("ids", invented_id), ("amounts", invented_amount)):
            copy = deepcopy(message)
            calls = copy.get("tool_calls")
            owner, key = (calls[0]["function"], "arguments") if calls else (copy, "content")
            owner[key] = invent(owner[key] or "", json.dumps(earlier), Random(f"{line['id']} {turn}"))
            if owner[key]:
                choice = {"message": copy, "finish_reason": "tool_calls" if calls else "stop"}
                request = {"id": f"{line['id']} {turn} {kind}", "messages": earlier}
                place = "calls" if calls else "replies"
                yield f"{kind} in {place}", request | {"response": {"choices": [choice]}}


def measure(seen: list[Line], unseen: list[Line], folder: Path) -> None:
    seconds = seconds_to_suggest(seen, folder)
    print(f"suggest took {seconds:.1f} s on {len(seen)} conversations")
    stopped = stopped_turns(folder, unseen)
    turns = sum(message["role"] == "assistant" for line in unseen for message in line["messages"])
    print(f"  unseen turns stopped: {len(stopped)} of {turns} ({len(stopped) / turns:.1%})")
    errors = [pair for line in unseen for pair in planted(line, stopped)]
    caught = {name for name, _ in stopped_turns(folder, [line for _, line in errors])}
    by_kind = defaultdict(list)
    for kind, line in errors:
        by_kind[kind].append(line["id"] in caught)
    for kind, hits in sorted(by_kind.items()):
        print(f"  invented {kind} caught: {sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.1%})")


def tenfold(lines: list[Line]) -> list[Line]:
    """Each copy has other ids, so that nothing which was read once can serve again."""

    def copy(line: Line, number: int) -> Line:
        text = json.dumps(line).replace("HAT", f"HA{string.ascii_uppercase[number]}")
        return dict(
            json.loads(re.sub(r"(?<=[a-z]_)(?=\d{4})", str(number), text)), id=f"{line['id']}-{number}"
        )

    return [copy(line, number) for number in range(10) for line in lines]


def main(logs: Path) -> None:
    lines = [json.loads(line) for line in logs.read_text("utf-8").split("\n") if line]
    tasks = sorted({int(line["id"].split("-")[0]) for line in lines})  # an id is a task and its trial
    first = [line for line in lines if int(line["id"].split("-")[0]) in tasks[::2]]
    second = [line for line in lines if line not in first]
    with TemporaryDirectory() as scratch:
        measure(first, second, Path(scratch, "first"))
        measure(second, first, Path(scratch, "second"))
        ratio = seconds_to_suggest(tenfold(first), Path(scratch, "large"))
        ratio /= seconds_to_suggest(first, Path(scratch, "small"))
        print(f"Ten times the logs take {ratio:.1f} times as long")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
