"""Numbers, names and quotes in whole answers that people labelled: python -m benchmarks.answers DATA_FOLDER

The checks were first developed on every second source of each task. The others' figures are given apart.
"""

import json
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.checks import rows
from reviewloop import library
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding, Outcome
from reviewloop.engine.reviews.review import check_draft
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.runtime.documents.local_attachments import attachment_at

_CRITERIA = [
    {"id": kind, "check": f"{kind}_grounded", "sources": "source"} for kind in ("numbers", "names", "quotes")
]
RUBRIC = parse_rubric(json.dumps({"slug": "benchmark", "criteria": _CRITERIA}))


class Checked(NamedTuple):
    task: str
    half: str
    answer: dict[str, Any]
    findings: list[Finding]

    @property
    def is_flawed(self) -> bool:
        return bool(self.answer["invented"])

    def is_on_marked_words(self, finding: Finding) -> bool:
        start, end = finding.start or 0, finding.end or 0
        return any(start < span["end"] and span["start"] < end for span in self.answer["invented"])


def checked(sources: list[dict[str, Any]]) -> Iterator[Checked]:
    for task in sorted({row["task"] for row in sources}):
        for number, row in enumerate(row for row in sources if row["task"] == task):
            facts = Facts.to_check(RUBRIC, Subject.new({"source": row["source"]}, date.today()))
            for answer in row["answers"]:
                review = check_draft(facts, answer["text"])
                assert not review.having(Outcome.ERRORED), review
                yield Checked(task, "other" if number % 2 else "developed", answer, list(review.findings))


def summary(answers: list[Checked]) -> str:
    sound = [one for one in answers if not one.is_flawed]
    flawed = [one for one in answers if one.is_flawed]
    alarms = sum(bool(one.findings) for one in sound)
    caught = sum(bool(one.findings) for one in flawed)
    located = sum(any(map(one.is_on_marked_words, one.findings)) for one in flawed)
    f1 = 2 * caught / (caught + alarms + len(flawed))
    return (
        f"sound flagged {alarms / len(sound):5.1%} of {len(sound):3}; "
        f"flawed flagged {caught / len(flawed):5.1%} of {len(flawed):3}, "
        f"on the marked words {located / len(flawed):5.1%}; F1 {f1:.1%}"
    )


def misread(data: Path) -> str:
    cases = rows(data / "misreadings.jsonl")
    wrong = 0
    for case in cases:
        item = case["item"]
        files = [attachment_at(data / name) for name in item.get("files", [])]
        review = library.evaluate(
            parse_rubric(json.dumps(case["rubric"])), item["input"], item["draft"], files=files
        )
        wrong += review.passed != case["passes"]
    return f"Made-up misreadings: {wrong} of {len(cases)} wrong"


def main(data: Path) -> None:
    answers = list(checked(rows(data / "answers.jsonl")))
    for half in ("developed", "other", "both"):
        for task in (*sorted({one.task for one in answers}), "all"):
            chosen = [one for one in answers if half in (one.half, "both") and task in (one.task, "all")]
            print(f"{half:<10}{task:<10}{summary(chosen)}")
    print(misread(data))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
