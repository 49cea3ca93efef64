"""The passes and failures of one kind of run, kept so that the point where their rate changed can be found.

Neighbouring runs are pooled until each stretch fails more often than the one before it. A rise is likeliest
to have begun where such a stretch begins, and even a long series has only a few. So every possible start is
tried, and no part of a rise is ever counted as its past.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import accumulate
from math import log
from operator import ge, le
from typing import NamedTuple

MEMORY = 10_000  # runs; older ones fade
MUCH_HIGHER = 1.6  # times the odds. A smaller rise is no news, however certain


class Stretch(NamedTuple):
    runs: float = 0
    failures: float = 0
    risk: float = 0  # the runs, each weighted by how much more often than the series its kind of work fails
    first: int = 0  # the number of its first run
    began_at: float = 0
    pairs: float = 0  # of its failures that were near one another, among all runs

    @property
    def rate(self) -> float:
        return self.failures / self.runs if self.runs else 0

    @property
    def likely_rate(self) -> float:
        """With half a run of each kind, so that nothing is impossible."""
        return (self.failures + 0.5) / (self.runs + 1)

    def then(self, later: "Stretch") -> "Stretch":
        if not self.runs:
            return later
        sums = self.runs + later.runs, self.failures + later.failures, self.risk + later.risk
        return Stretch(*sums, self.first, self.began_at, self.pairs + later.pairs)

    def without(self, part: "Stretch") -> "Stretch":
        runs = max(self.runs - part.runs, 0)
        return Stretch(runs, min(max(self.failures - part.failures, 0), runs))

    def with_failures(self, failures: float) -> "Stretch":
        """Its passes, and so many failures."""
        return Stretch(self.runs - self.failures + failures, failures)

    def scaled(self, factor: float) -> "Stretch":
        sums = self.runs * factor, self.failures * factor, self.risk * factor
        return Stretch(*sums, self.first, self.began_at, self.pairs * factor)

    def fit(self, rate: float) -> float:
        """The log-likelihood of its runs, if they fail at this rate."""
        passes = self.runs - self.failures
        of_failures = self.failures * log(rate) if rate > 0 else 0
        return of_failures + (passes * log(1 - rate) if rate < 1 else 0)

    def is_higher_than(self, other: "Stretch", times: float = MUCH_HIGHER) -> bool:
        """By so many times the odds."""
        usual = other.likely_rate
        return self.rate * (1 - usual) >= times * usual * (1 - self.rate)

    def gain_over(self, usual: float) -> float:
        """How much better a rise explains its runs than the usual rate does."""
        return self.fit(self.rate) - self.fit(usual) if self.rate > usual else 0


NO_RUNS = Stretch()


class Split(NamedTuple):
    before: Stretch
    since: Stretch

    @property
    def evidence(self) -> float:
        """That the two differ, as a log-likelihood ratio. It is never more than the smaller can bear out."""
        both = self.before.then(self.since)
        return sum(one.fit(one.rate) for one in self) - both.fit(both.rate)


@dataclass
class Series:
    total: Stretch = NO_RUNS
    rising: list[Stretch] = field(default_factory=list)
    falling: list[Stretch] = field(default_factory=list)  # the same, to find where the rate fell
    passes: Stretch = NO_RUNS  # since the last failure. They are pooled with the rest at the next

    @classmethod
    def of(cls, stretch: Stretch) -> "Series":
        own = [stretch] if stretch.runs else []
        return cls(stretch, own, own.copy())

    def add(self, run: Stretch) -> None:
        self.total = self.total.then(run)
        if run.failures:
            self._pool(self.passes)
            self._pool(run)
            self.passes = NO_RUNS
        else:
            self.passes = self.passes.then(run)
        if self.total.runs > MEMORY:
            self._fade(0.9)

    def rises(self) -> Iterator[Split]:
        """Each point where one may have begun, as of the last failure."""
        return _splits(self.rising)

    def falls(self) -> Iterator[Split]:
        return _splits(self.falling)

    def before(self, first: int) -> "Series":
        """Without the stretches that began at this run or later."""
        kept = [one for one in self.rising if one.first < first]
        return replace(Series.of(reduce(Stretch.then, kept, NO_RUNS)), rising=kept)

    def _pool(self, stretch: Stretch) -> None:
        if not stretch.runs:
            return
        for stretches, out_of_order in ((self.rising, le), (self.falling, ge)):
            last = stretch
            while stretches and out_of_order(last.rate, stretches[-1].rate):
                last = stretches.pop().then(last)
            stretches.append(last)

    def _fade(self, factor: float) -> None:
        self.total = self.total.scaled(factor)
        self.passes = self.passes.scaled(factor)
        self.rising = [one.scaled(factor) for one in self.rising]
        self.falling = [one.scaled(factor) for one in self.falling]


def _splits(stretches: list[Stretch]) -> Iterator[Split]:
    befores = accumulate(stretches, Stretch.then, initial=NO_RUNS)
    sinces = list(accumulate(reversed(stretches), lambda later, earlier: earlier.then(later)))
    return map(Split, befores, reversed(sinces))
