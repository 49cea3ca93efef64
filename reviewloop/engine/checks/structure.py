"""A draft's shape: patterns, length, sections, and anything that an expression can say."""

import json
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Annotated, Literal, Self

import regex
from pydantic import BeforeValidator, Field, model_validator

from reviewloop.engine.checks.base import Check, shorten
from reviewloop.engine.checks.fields import right_value
from reviewloop.engine.checks.patterns import Pattern, matches, occurs
from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.reading.prose import count
from reviewloop.engine.reviews.conditions import DraftLacks, names_from
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.rubrics.schema import Count, Text, listed

MOST_SECTIONS = 2_000
_UNMARKED = {"words": ("ja", "zh", "yue", "th", "lo", "km", "my", "bo"), "sentences": ("th", "lo")}


class _Range(Check):
    REQUIRES = True
    READS = "written"

    min: Count | None = None
    max: Count | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min is not None and self.max is not None and self.min > self.max:
            raise BadInput('"min" is greater than "max"')
        return self

    def forbidding_part(self) -> Self | None:
        return None if self.max is None else self.model_copy(update={"min": None})


class Regex(_Range):
    """The number of matches is out of range. `min` is 1 unless only `max` is given."""

    pattern: Pattern
    """In Python's syntax. Start it with `(?i)` to ignore case, or `(?m)` for `^` and `$` on each line."""

    def may_be_under_way(self, text: str, facts: Facts) -> bool:
        return any(found.partial and found[0] for found in matches(self.pattern, text, partial=True))

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        least = self.min if self.min is not None else int(self.max is None)
        spans = max((self._matches_in(spelling) for spelling in draft.spellings), key=len)
        pattern = f"(`{self.pattern}` is the pattern)"
        if len(spans) < least:
            detail = f"has the required wording {len(spans)} times; the least is {least} {pattern}"
            yield Finding(detail, "Add text of that form.")
        spans += self._matches_in(draft.hidden) if draft.hidden and draft.html else []
        for start, end in spans[self.max :] if self.max is not None else []:
            said = shorten(draft.text[start:end])
            detail = f'says "{said}"; such wording occurs {len(spans)} times, and the most is {self.max}'
            yield Finding(f"{detail} {pattern}", f'Remove or reword "{said}".', start, end)

    def _matches_in(self, reading: Draft) -> list[tuple[int, int]]:
        return [reading.as_written(*found.span()) for found in matches(self.pattern, reading.text)]


class Length(_Range):
    """The count is out of range. A word is a run between spaces that holds a letter or digit."""

    unit: Literal["words", "characters", "sentences", "paragraphs", "lines"] = "words"

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        if self.min is None and self.max is None:
            raise BadInput('give "min", "max" or both')
        return self

    def why_unread(self, language: str) -> str | None:
        if language in _UNMARKED.get(self.unit, ()):
            return f"this language does not mark where its {self.unit} end, so count characters"
        return None

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        actual = count((draft.shown if draft.html else draft).text, self.unit)
        if self.min is not None and actual < self.min:
            fix = f"Lengthen it to at least {self.min} {self.unit}."
            yield Finding(f"has {actual} {self.unit}; the least is {self.min}", fix)
        if self.max is not None and actual > self.max:
            fix = f"Shorten it to at most {self.max} {self.unit}."
            yield Finding(f"has {actual} {self.unit}; the most is {self.max}", fix)


class EachSection(Check):
    """A section lacks a required pattern, or there is no section. In both patterns `^` starts a line."""

    REQUIRES = True
    READS = "written"

    starts: Pattern
    """Where a section begins. It runs until the next one."""
    requires: Annotated[list[Pattern], BeforeValidator(listed), Field(min_length=1)]

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        """By the spelling that has sections, and in which least is lacking."""
        spellings = [one for one in draft.spellings if occurs(self.starts, one.text, regex.MULTILINE)]
        found = ([*map(one.placed, self._lacking(one))] for one in reversed(spellings or [draft.seen]))
        yield from min(found, key=len)

    def _lacking(self, draft: Draft) -> Iterator[Finding]:
        found = islice(matches(self.starts, draft.text, regex.MULTILINE), MOST_SECTIONS + 1)
        starts = [section.start() for section in found]
        if not starts:
            detail = f"has no section of the required kind (`{self.starts}` starts one)"
            yield Finding(detail, "Divide it into such sections.")
        if len(starts) > MOST_SECTIONS:
            yield Finding(f"has more than {MOST_SECTIONS:,} sections", "Use fewer sections.")
        for start, end in pairwise([*starts, len(draft.text)]):
            section = draft.text[start:end]
            heading = section.lstrip().partition("\n")[0].rstrip()
            at, name = start + section.index(heading), shorten(heading.lstrip("# "))
            for pattern in self.requires:
                if not occurs(pattern, section, regex.MULTILINE):
                    detail = f'the section "{name}" lacks a required part (`{pattern}`)'
                    yield Finding(detail, f'Add it to "{name}".', at, at + len(heading), field=name)


class Holds(Check):
    """The expression is false."""

    READS = "written"

    that: Expression
    """Also sees the text as `draft`, and a JSON draft as `data`."""
    message: Text | None = None
    """The finding's words."""
    field: Text | None = None
    """The field of a JSON draft that the finding is about. With `data.total == X`, X is offered for it."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        try:
            if not facts.holds(self.that, **names_from(draft, self.that.names)):
                detail = self.message or f"does not meet this rule (`{self.that.source}` is false)"
                finding = Finding(
                    detail, "Change the draft so that this no longer applies.", field=self.field
                )
                if (field := draft.fields.named(self.field)) and (
                    right := right_value(self.that, field, draft)
                ):
                    fix = f"Set {field.name} to {right}."
                    finding = Finding(detail, fix, field.start, field.end, field.name, right)
                yield finding
        except (json.JSONDecodeError, DraftLacks) as fault:
            yield from faults_of_data(fault, facts)


def faults_of_data(fault: json.JSONDecodeError | DraftLacks, facts: Facts) -> Iterator[Finding]:
    """An expression could not read `data`, which is for the writer to mend."""
    if isinstance(fault, DraftLacks):
        yield Finding(f"{fault}: is missing", f"Add {fault}.", field=str(fault))
    elif not facts.subject.is_interim:  # else the data is still to come
        yield Finding(f"is not JSON: {fault}", "Answer with valid JSON and nothing else.")
