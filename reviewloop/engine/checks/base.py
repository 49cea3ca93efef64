"""What a check is."""

from collections.abc import Iterable
from typing import ClassVar, Self

from reviewloop.engine.draft import Draft
from reviewloop.engine.facts import Facts
from reviewloop.engine.reading.amounts import Amount
from reviewloop.engine.reading.dates import DateMention
from reviewloop.engine.reading.times import TimeMention
from reviewloop.engine.results import Finding
from reviewloop.engine.schema import Part


class Check(Part):
    """Its fields are the criterion's keys. Its docstring says when it fails, and goes into the reference."""

    FORBIDS: ClassVar[bool] = False  # it only forbids or grounds something, and requires nothing

    def in_passing(self) -> Self | None:
        """What it asks of a text that is not the final reply, such as "Let me look that up"."""
        return self if self.FORBIDS else None

    def find(self, draft: Draft, facts: Facts) -> Iterable[Finding]:
        """Yields what is wrong with the draft, or raises CheckError if that cannot be decided."""
        raise NotImplementedError


class SlowCheck(Check):
    """A check that leaves the process or takes its time. No page waits for it."""

    TIMEOUT_S: ClassVar[float] = 30  # after which it counts as an error


def shorten(text: str, limit: int = 80) -> str:
    """Words of the draft, fit to quote in a finding."""
    line = " ".join(text[: limit * 4].split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def unstated(label: str, right: str) -> Finding:
    return Finding(f"does not state {label}, {right}", f"State {label}: {right}.")


def misstated(wrong: Amount | DateMention | TimeMention, label: str, right: str) -> Finding:
    detail, fix = f"says {wrong.text}; {label} is {right}", f"Replace {wrong.text} with {right}."
    return Finding(detail, fix, wrong.start, wrong.end, replacement=right)
