"""What a line in a file of test cases says of its subject, beside the input."""

from dataclasses import replace
from datetime import date
from typing import Any

from pydantic import Json, TypeAdapter, ValidationError

from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.provenance import Place
from reviewloop.engine.requests.request import Subject
from reviewloop.runtime.files.row import Row

_KINDS: dict[str, tuple[TypeAdapter[Any], str]] = {
    "today": (TypeAdapter(date), "a date, such as 2027-03-14"),
    "model_written": (
        TypeAdapter(list[Place] | Json[list[Place]]),
        'a list of paths, such as [["summary"], ["steps", 0]]',
    ),
    "is_interim": (TypeAdapter(bool), "true or false"),
    "needs_json": (TypeAdapter(bool), "true or false"),
}
SUBJECT_KEYS = tuple(_KINDS)


def subject_in(row: Row, today: date) -> Subject:
    given = {}
    for key, (kind, expected) in _KINDS.items():
        if (value := row.extra.get(key)) not in (None, ""):
            try:
                given[key] = kind.validate_python(value if isinstance(value, list) else str(value).strip())
            except ValidationError:
                raise BadInput(f"{key} must be {expected}") from None
    return replace(row.item.subject(today), **given)


def subject_json(subject: Subject) -> dict[str, Any]:
    """Less what goes without saying."""
    return {key: getattr(subject, key) for key in SUBJECT_KEYS if getattr(subject, key)}
