"""Test cases as a file has them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import require_text
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runtime.documents.local_attachments import items_with_files
from reviewloop.runtime.files.row import Row, located
from reviewloop.runtime.files.subjects import SUBJECT_KEYS, YES_OR_NO, subject_in, value_in
from reviewloop.runtime.rubric_testing.expectations import EXPECTATION_KEYS, Expectation, others_than

CASES_FILE = "cases.jsonl"  # beside a rubric.yaml
CASE_KEYS = (*EXPECTATION_KEYS, *SUBJECT_KEYS)


@dataclass(frozen=True)
class WrittenCase:
    place: str
    reference: str | None
    subject: Subject
    draft: str
    expectation: Expectation

    @property
    def title(self) -> str:
        return f"{self.place} ({self.reference})" if self.reference else self.place


def rows_at(path: Path, rules: Rubric) -> list[Row]:
    return items_with_files(path, rules, case_keys=CASE_KEYS)


def case_in(row: Row, rules: Rubric, today: date) -> WrittenCase:
    with located(row.place):
        for key in row.item.input:
            if meant := get_close_matches(key.lower(), EXPECTATION_KEYS, 1, cutoff=0.8):
                raise BadInput(f'"{key}" would be part of the input. Name it {meant[0]}, as a key of its own')
        subject = subject_in(row, today).without_files()
        draft = required_draft(row.item.draft)
        return WrittenCase(row.place, row.item.reference, subject, draft, _expectation(row, rules.by_id))


def required_draft(draft: str | None) -> str:
    if not draft or not draft.strip():
        raise BadInput("a test case needs a draft")
    return draft


def _expectation(row: Row, known: Iterable[str]) -> Expectation:
    should_fail = _ids("should_fail", row.extra.get("should_fail"))
    should_pass = others_than(should_fail, known)
    if row.extra.get("should_pass") not in (None, ""):
        should_pass = _ids("should_pass", row.extra["should_pass"])
    return Expectation(should_fail, should_pass, value_in(row, "should_hold", YES_OR_NO))


def _ids(name: str, given: Any) -> list[str]:
    """A list, or a spreadsheet's cell of them."""
    ids = given.replace(",", " ").replace(";", " ").split() if isinstance(given, str) else given
    if ids is not None and not isinstance(ids, list):
        raise BadInput(f'{name} must be a list of criteria, such as ["total"]')
    for id in ids or []:
        require_text(f"an id in {name}", id, 64)
    return list(dict.fromkeys(ids or []))
