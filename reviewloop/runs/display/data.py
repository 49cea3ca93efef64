"""A draft that is data, for a person to read: as fields, as one line, and as what was changed."""

from contextlib import suppress
from typing import Any, NamedTuple

from reviewloop.engine.checks.base import shorten
from reviewloop.engine.data.changes import ABSENT, changes_between
from reviewloop.engine.data.fields import Fields, as_written
from reviewloop.engine.data.shapes import Shape, key_in_words
from reviewloop.engine.errors import CheckError
from reviewloop.engine.reviews.conditions import OF_THE_DRAFT, DraftLacks, filled, names_from
from reviewloop.engine.reviews.draft import Draft

MOST_FIELDS, DEEPEST = 2_000, 8  # past either, a draft is shown as its JSON
_MOST_IN_A_LINE = 8


class ChangedField(NamedTuple):
    label: str
    before: list[Any]  # the value, or nothing if the field was not there
    after: list[Any]


def fits_a_form(fields: Fields) -> bool:
    return 0 < len(fields.all) <= MOST_FIELDS and all(len(field.path) <= DEEPEST for field in fields.all)


def changed_fields(before: str, after: str, shape: Shape) -> list[ChangedField] | None:
    """None unless both can be shown as fields."""
    if not (fits_a_form(Fields(before)) and fits_a_form(Fields(after))):
        return None
    return [
        ChangedField(shape.labels(path) or "All of it", *([] if one is ABSENT else [one] for one in pair))
        for path, *pair in changes_between(before, after) or ()
    ]


def action_line(draft: Draft) -> str:
    """What releasing it would do: by the rubric's `summary`, or else by the tool's name and arguments."""
    facts = draft.facts
    fields = draft.fields
    if fields.data is None:
        return ""
    if summary := facts.rubric.review.summary:
        with suppress(CheckError, DraftLacks):  # the draft lacks a field, which a finding says
            return filled(summary, facts, **names_from(draft, list(OF_THE_DRAFT)))
    if not isinstance(tool := facts.input.get("tool"), str):
        return ""
    shape = facts.rubric.data_shape
    values = fields.values
    said = [f"{shape.labels(one.path)} {shorten(as_written(one.value))}" for one in values[:_MOST_IN_A_LINE]]
    more = [f"and {len(values) - len(said)} more"] if len(values) > len(said) else []
    return f"{key_in_words(shorten(tool))}: {', '.join(said + more) or 'no arguments'}"
