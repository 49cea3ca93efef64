"""How far a criterion's failures come in bursts. The failures of one burst say less than as many apart."""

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


class Failure(NamedTuple):
    number: int  # of its run
    traits: Sequence[str]
    pairs: int  # the failures that were near before it
    usual: float  # how often such a run fails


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

    @property
    def burstiness(self) -> float:
        """How many failures say as much as one that is independent of the others."""
        excess = self.found - self.by_chance
        if excess <= 0 or excess <= _Z * (1 - self.by_chance / NEAR / self.failures) * sqrt(self.by_chance):
            return 1
        return 1 + _LONG_BURSTS * 2 * excess / self.failures


@dataclass
class Bursts:
    older: Pairs = field(default_factory=Pairs)
    recent: list[Failure] = field(default_factory=list)

    def add(self, number: int, traits: Sequence[str], usual: float) -> None:
        self.recent.append(Failure(number, traits, self.near(number), usual))
        if len(self.recent) > _RECENT:
            self.learn([self.recent.pop(0)])

    def near(self, number: int, trait: str = "") -> int:
        """A trait's failures just before this run."""
        latest = (one for one in self.recent[-NEAR:] if not trait or trait in one.traits)
        return sum(number - one.number <= NEAR for one in latest)

    def learn(self, failures: Collection[Failure]) -> None:
        self.older = self.older.with_those_of(failures)
        if self.older.failures > _MEMORY:
            self.older = Pairs(*(one * 0.9 for one in self.older))

    def since(self, first: int, trait: str) -> list[Failure]:
        return [one for one in self.recent if one.number >= first and (not trait or trait in one.traits)]

    def take(self, first: int, trait: str) -> list[Failure]:
        """Those of a rise, which are no sign of what is usual."""
        taken = self.since(first, trait)
        self.recent = [one for one in self.recent if one not in taken]
        return taken

    def usual(self, before: float = inf) -> float:
        return self.older.with_those_of([one for one in self.recent if one.number < before]).burstiness

    def discount(self, rise: Stretch) -> float:
        """By how much to divide its evidence."""
        burstiness = self.usual(before=rise.first)
        if rise.runs >= _LONG_WINDOW:  # a young past may not have seen bursts yet
            own = Pairs(rise.failures, rise.pairs, NEAR * rise.failures * rise.rate)
            burstiness = max(burstiness, own.burstiness)
        # Failures that lie far apart are no burst, as when a tag's runs are spread among others.
        return 1 + (burstiness - 1) * min(rise.pairs / rise.failures, 1)
