"""A draft's shape: patterns, length, sections, and anything that an expression can say."""

import json
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice, pairwise
from typing import Annotated, Any, Literal, NoReturn, Self

import regex
from pydantic import BeforeValidator, Field, model_validator

from reviewloop.engine.checks.base import Check, shorten
from reviewloop.engine.checks.patterns import Pattern, matches, occurs
from reviewloop.engine.draft import Draft
from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.facts import Facts
from reviewloop.engine.reading.prose import count
from reviewloop.engine.results import Finding
from reviewloop.engine.schema import Count, Text, listed

MOST_SECTIONS = 2_000


class _Range(Check):
    min: Count | None = None
    max: Count | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min is not None and self.max is not None and self.min > self.max:
            raise BadInput('"min" is greater than "max"')
        return self

    def in_passing(self) -> Self | None:
        return None if self.max is None else self.model_copy(update={"min": None})


class Regex(_Range):
    """The number of matches is out of range. `min` is 1 unless only `max` is given."""

    pattern: Pattern
    """In Python's syntax. Start it with `(?i)` to ignore case, or `(?m)` for `^` and `$` on each line."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        least = self.min if self.min is not None else int(self.max is None)
        spans = [found.span() for found in matches(self.pattern, draft.text)]
        if len(spans) < least:
            detail = f"matches `{self.pattern}` {len(spans)} times; at least {least} needed"
            yield Finding(detail, f"Add text that matches `{self.pattern}`.")
        for start, end in spans[self.max :] if self.max is not None else []:
            said = shorten(draft.text[start:end])
            detail = f'says "{said}"; `{self.pattern}` matches {len(spans)} times, and may match {self.max}'
            yield Finding(detail, f'Remove or reword "{said}".', start, end)


class Length(_Range):
    """The count is out of range. A word is a run between spaces that holds a letter or digit."""

    unit: Literal["words", "characters", "sentences", "paragraphs", "lines"] = "words"

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        if self.min is None and self.max is None:
            raise BadInput('give "min", "max" or both')
        return self

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        actual = count(draft.text, self.unit)
        if self.min is not None and actual < self.min:
            fix = f"Lengthen it to at least {self.min} {self.unit}."
            yield Finding(f"has {actual} {self.unit}; the least is {self.min}", fix)
        if self.max is not None and actual > self.max:
            fix = f"Shorten it to at most {self.max} {self.unit}."
            yield Finding(f"has {actual} {self.unit}; the most is {self.max}", fix)


class EachSection(Check):
    """A section lacks a required pattern, or there is no section. In both patterns `^` starts a line."""

    starts: Pattern
    """Where a section begins. It runs until the next one."""
    requires: Annotated[list[Pattern], BeforeValidator(listed), Field(min_length=1)]

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        found = islice(matches(self.starts, draft.text, regex.MULTILINE), MOST_SECTIONS + 1)
        starts = [section.start() for section in found]
        if not starts:
            yield Finding(f"has no section that starts with `{self.starts}`", "Divide it into such sections.")
        if len(starts) > MOST_SECTIONS:
            yield Finding(f"has more than {MOST_SECTIONS:,} sections", "Use fewer sections.")
        for start, end in pairwise([*starts, len(draft.text)]):
            section = draft.text[start:end]
            heading = section.lstrip().partition("\n")[0].rstrip()
            at, name = start + section.index(heading), shorten(heading.lstrip("# "))
            for pattern in self.requires:
                if not occurs(pattern, section, regex.MULTILINE):
                    detail, fix = f'the section "{name}" lacks `{pattern}`', f'Add it to "{name}".'
                    yield Finding(detail, fix, at, at + len(heading), field=name)


class _DraftLacks(Exception):
    """A key missing from the draft is the writer's to mend, unlike one missing from the input."""


class _DraftObject(dict[str, Any]):
    def __missing__(self, key: str) -> NoReturn:
        raise _DraftLacks(key)


class Holds(Check):
    """The expression is false."""

    that: Expression
    """Also sees the text as `draft`, and a JSON draft as `data`."""
    message: Text | None = None
    """The finding's words."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        names: dict[str, Any] = {"draft": draft.text}
        try:
            if self.that.reads("data"):
                names["data"] = draft.json(parse_int=Decimal, object_hook=_DraftObject)
            if not facts.holds(self.that, **names):
                detail = self.message or f"`{self.that.source}` is false"
                yield Finding(detail, "Change the draft so that this no longer applies.")
        except json.JSONDecodeError as error:
            yield Finding(f"is not JSON: {error}", "Answer with valid JSON and nothing else.")
        except _DraftLacks as key:
            yield Finding(f'has no "{key}"', f'Add the field "{key}".', field=str(key))
