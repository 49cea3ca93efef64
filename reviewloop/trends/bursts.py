"""How far a criterion's failures come in bursts. The failures of one burst say less than as many apart.

A *start* is a failure that does not come right after another. Bursts hardly blur a count of starts.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import inf, sqrt
from typing import NamedTuple

from reviewloop.trends.series import Stretch

NEAR = 4  # runs, within which two failures may be one burst
_RECENT = 64  # failures
_MEMORY = 1000  # failures; older ones fade
_LONG_WINDOW = 50  # runs, which can show their own bursts
_Z = 1.5  # standard errors, within which pairs are chance
_LONG_BURSTS = 2.5  # the longest bursts are rarer than their variance says, but far longer
_FEW_STARTS = 10  # so few have yet to show whether starts bunch too


class Failure(NamedTuple):
    number: int  # of its run
    traits: Sequence[str]
    pairs: int  # the failures that were near before it
    usual: float  # how often such a run fails
    starts_near: int | None = 0  # the starts that were near before it. None if it is no start


def starts_among(failures: Collection[Failure]) -> list[Failure]:
    return [one._replace(pairs=one.starts_near) for one in failures if one.starts_near is not None]


class Pairs(NamedTuple):
    failures: float = 0
    found: float = 0  # of failures that were near one another
    by_chance: float = 0  # how many that would be without bursts

    def with_those_of(self, failures: Collection[Failure]) -> "Pairs":
        return Pairs(
            self.failures + len(failures),
            self.found + sum(one.pairs for one in failures),
            self.by_chance + sum(NEAR * one.usual for one in failures),
        )

    def faded(self) -> "Pairs":
        return Pairs(*(one * 0.9 for one in self))

    @property
    def burstiness(self) -> float:
        """How many failures say as much as one that is independent of the others."""
        excess = self.found - self.by_chance
        if excess <= 0 or excess <= _Z * (1 - self.by_chance / NEAR / self.failures) * sqrt(self.by_chance):
            return 1
        return 1 + _LONG_BURSTS * 2 * excess / self.failures


class Starts(NamedTuple):
    share: float  # of the failures
    discount: float  # by how much to divide their evidence


@dataclass
class Bursts:
    older: Pairs = field(default_factory=Pairs)
    older_starts: Pairs = field(default_factory=Pairs)
    recent: list[Failure] = field(default_factory=list)

    def add(self, number: int, traits: Sequence[str], usual: float) -> None:
        near = self._near(number)
        is_start = not near or near[-1].number < number - 1
        starts_near = len(starts_among(near)) if is_start else None
        self.recent.append(Failure(number, traits, len(near), usual, starts_near))
        if len(self.recent) > _RECENT:
            self.learn([self.recent.pop(0)])

    def near(self, number: int, trait: str = "") -> int:
        """A trait's failures just before this run."""
        return sum(not trait or trait in one.traits for one in self._near(number))

    def learn(self, failures: Collection[Failure]) -> None:
        self.older = self.older.with_those_of(failures)
        self.older_starts = self.older_starts.with_those_of(starts_among(failures))
        if self.older.failures > _MEMORY:
            self.older = self.older.faded()
            self.older_starts = self.older_starts.faded()

    def since(self, first: int, trait: str) -> list[Failure]:
        return [one for one in self.recent if one.number >= first and (not trait or trait in one.traits)]

    def take(self, first: int, trait: str) -> list[Failure]:
        """Those of a rise, which are no sign of what is usual."""
        taken = self.since(first, trait)
        self.recent = [one for one in self.recent if one not in taken]
        return taken

    def usual(self, before: float = inf) -> float:
        return self.older.with_those_of(self._recent(before)).burstiness

    def usual_starts(self, before: int) -> Starts:
        recent = self._recent(before)
        starts = self.older_starts.with_those_of(starts_among(recent))
        share = (starts.failures + 1) / (self.older.failures + len(recent) + 1)
        burstiness = starts._replace(by_chance=share * starts.by_chance).burstiness
        return Starts(share, burstiness * (1 + _FEW_STARTS / (_FEW_STARTS + starts.failures)))

    def as_starts(self, rise: Stretch, trait: str) -> Stretch:
        """Only the recent ones are known. A rise with more failures than that is clear without them."""
        return rise.with_failures(len(starts_among(self.since(rise.first, trait))))

    def discount(self, rise: Stretch) -> float:
        """By how much to divide its evidence."""
        burstiness = self.usual(before=rise.first)
        if rise.runs >= _LONG_WINDOW:  # a young past may not have seen bursts yet
            own = Pairs(rise.failures, rise.pairs, NEAR * rise.failures * rise.rate)
            burstiness = max(burstiness, own.burstiness)
        # Failures that lie far apart are no burst, as when a tag's runs are spread among others.
        return 1 + (burstiness - 1) * min(rise.pairs / rise.failures, 1)

    def _near(self, number: int) -> list[Failure]:
        return [one for one in self.recent[-NEAR:] if number - one.number <= NEAR]

    def _recent(self, before: float) -> list[Failure]:
        return [one for one in self.recent if one.number < before]
