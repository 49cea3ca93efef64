"""How far a criterion's failures come in bursts. The failures of one burst say less than as many apart."""

from collections.abc import Collection, Iterable, Sequence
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
        self.recent.append(Failure(number, traits, _near(number, self.recent[-NEAR:]), usual))
        if len(self.recent) > _RECENT:
            self.learn([self.recent.pop(0)])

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

    def discount(self, rise: Stretch, trait: str) -> float:
        """By how much to divide the evidence of a trait's rise."""
        own = self.since(rise.first, trait)
        if not own:
            return 1
        burstiness = self.usual(before=rise.first)
        found = sum(_near(one.number, own[max(at - NEAR, 0) : at]) for at, one in enumerate(own))
        if rise.runs >= _LONG_WINDOW:  # a young past may not have seen bursts yet
            burstiness = max(burstiness, Pairs(len(own), found, NEAR * len(own) * rise.rate).burstiness)
        # Failures that lie far apart are no burst, as when a tag's runs are spread among others.
        return 1 + (burstiness - 1) * min(found / len(own), 1)


def _near(number: int, earlier: Iterable[Failure]) -> int:
    return sum(number - one.number <= NEAR for one in earlier)
