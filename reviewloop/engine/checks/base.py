"""What a check is."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import ClassVar, Literal, Self

from reviewloop.engine.errors import CheckError
from reviewloop.engine.reading.amounts import Amount
from reviewloop.engine.reading.dates import DateMention
from reviewloop.engine.reading.locales import why_unread
from reviewloop.engine.reading.times import TimeMention
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding, Report
from reviewloop.engine.rubrics.schema import Part


class Check(Part):
    """Its fields are the criterion's keys. Its docstring says when it fails, and goes into the reference."""

    FORBIDS: ClassVar[bool] = False  # it only forbids or grounds something, and requires nothing
    REQUIRES: ClassVar[bool] = False  # but for its forbidding part, it fails only for something missing
    GROUNDS: ClassVar[bool] = False  # it looks things up in its `sources`, and gives evidence
    SPARES_MARKUP: ClassVar[bool] = False  # comments, attributes and keys do not offend it
    READS: ClassVar[Literal["seen", "written"]] = "seen"  # the form of the draft that `find` is given
    LANGUAGES: ClassVar[Collection[str] | None] = None  # those that it can read, unless it needs no reader

    def why_unread(self, language: str) -> str | None:
        return why_unread(language, self.LANGUAGES) if self.LANGUAGES else None

    def forbidding_part(self) -> Self | None:
        """What it asks even of content that the reader does not see."""
        return self if self.FORBIDS else None

    def interim_part(self) -> Self | None:
        """What it asks of a text that is not the final reply, such as "Let me look that up"."""
        return self.forbidding_part() or (None if self.REQUIRES else self)

    def may_be_under_way(self, text: str, facts: Facts) -> bool:
        """Whether something that it forbids may begin in this text, and run on past its last sentence."""
        return False

    def find(self, draft: Draft, facts: Facts) -> Iterable[Report]:
        """Yields what is wrong with the draft, or raises CheckError if that cannot be decided."""
        raise NotImplementedError


class SlowCheck(Check):
    """A check that leaves the process or takes its time. No page waits for it."""

    TIMEOUT_S: ClassVar[float] = 30  # after which it counts as an error


def reports_of(check: Check, draft: Draft) -> Iterator[Report]:
    """What is hidden satisfies no check, but still offends the part of one that forbids."""
    if why := check.why_unread(draft.facts.locale.language):
        raise CheckError(why)
    if check.READS == "written":
        yield from check.find(draft, draft.facts)
        return
    reports = check.find(seen := draft.seen, draft.facts)
    yield from reports if seen is draft else map(seen.placed, reports)
    if draft.hidden and (forbidding := check.forbidding_part()):
        for found in map(draft.hidden.placed, forbidding.find(draft.hidden, draft.facts)):
            if isinstance(found, Finding) and (
                not check.SPARES_MARKUP or draft.is_unshown_text(found.start or 0)
            ):
                yield as_hidden(found)


def as_hidden(finding: Finding) -> Finding:
    return replace(finding, detail=f"{finding.detail} (out of the reader's sight)")


def shorten(text: str, limit: int = 80) -> str:
    """Words of the draft, fit to quote in a finding."""
    line = " ".join(text[: limit * 4].split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def unstated(label: str, right: str) -> Finding:
    return Finding(f"does not state {label}, {right}", f"State {label}: {right}.")


def misstated(wrong: Amount | DateMention | TimeMention, label: str, right: str) -> Finding:
    detail, fix = f"says {wrong.text}; {label} is {right}", f"Replace {wrong.text} with {right}."
    return Finding(detail, fix, wrong.start, wrong.end, replacement=right)
