"""What a line in a file of test cases says of its subject, beside the input."""

from dataclasses import replace
from datetime import date
from typing import Any

from pydantic import Json, TypeAdapter, ValidationError

from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.provenance import Place
from reviewloop.engine.requests.request import Subject
from reviewloop.runtime.files.row import Row

Kind = tuple[TypeAdapter[Any], str]  # with what a refusal calls it
YES_OR_NO: Kind = (TypeAdapter(bool), "true or false")
_KINDS: dict[str, Kind] = {
    "today": (TypeAdapter(date), "a date, such as 2027-03-14"),
    "model_written": (
        TypeAdapter(list[Place] | Json[list[Place]]),
        'a list of paths, such as [["summary"], ["steps", 0]]',
    ),
    "is_interim": YES_OR_NO,
    "needs_json": YES_OR_NO,
}
SUBJECT_KEYS = tuple(_KINDS)


def subject_in(row: Row, today: date) -> Subject:
    values = {key: value_in(row, key, kind) for key, kind in _KINDS.items()}
    given = {key: value for key, value in values.items() if value is not None}
    return replace(row.item.subject(today), **given)


def value_in(row: Row, key: str, kind: Kind) -> Any:
    value = row.extra.get(key)
    if value in (None, ""):
        return None
    adapter, expected = kind
    try:
        return adapter.validate_python(value if isinstance(value, list) else str(value).strip())
    except ValidationError:
        raise BadInput(f"{key} must be {expected}") from None


def subject_json(subject: Subject) -> dict[str, Any]:
    """Less what goes without saying."""
    return {key: getattr(subject, key) for key in SUBJECT_KEYS if getattr(subject, key)}
