"""What is usual for a criterion: how often it fails, for which tags, and how much in bursts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt

MEMORY = 10_000  # runs; older ones fade
NEAR = 4  # runs, within which two failures may be one burst
_MOST_TAGS = 200
_Z = 1.5  # standard errors, within which pairs are chance
_LONG_BURSTS = 2.5  # the longest bursts are rarer than their variance says, but far longer


@dataclass
class Seen:
    runs: float = 0
    failures: float = 0

    @property
    def rate(self) -> float:
        return self.failures / max(self.runs, 1)

    @property
    def likely_rate(self) -> float:
        """With half a run of each kind, so that nothing is impossible."""
        return (self.failures + 0.5) / (self.runs + 1)


@dataclass
class Baseline(Seen):
    tags: dict[str, Seen] = field(default_factory=dict)
    latest: int = 0  # a bit for each of the last NEAR runs
    pairs: float = 0  # of failures that were near one another
    chance_pairs: float = 0  # how many that would be without bursts

    def add(self, failed: bool, tags: Sequence[str]) -> None:
        if failed:
            self.pairs += self.latest.bit_count()
            self.chance_pairs += NEAR * self.tags.get(self._worst_of(tags), self).likely_rate
        self.latest = (self.latest << 1 | failed) % (1 << NEAR)
        for seen in (self, *(self.tags.setdefault(tag, Seen()) for tag in tags)):
            seen.runs = seen.runs + 1
            seen.failures = seen.failures + failed
        if self.runs > MEMORY:
            self._fade(0.9)
        if len(self.tags) > _MOST_TAGS:
            self.tags = dict(sorted(self.tags.items(), key=lambda pair: -pair[1].runs)[: _MOST_TAGS // 2])

    def absorb(self, other: "Baseline") -> None:
        expected = NEAR * self.likely_rate * other.failures
        self.pairs = self.pairs + other.pairs
        self.chance_pairs = self.chance_pairs + expected
        tagged = ((self.tags.setdefault(tag, Seen()), more) for tag, more in other.tags.items())
        for seen, more in ((self, other), *tagged):
            seen.runs = seen.runs + more.runs
            seen.failures = seen.failures + more.failures

    def for_runs_tagged(self, tags: Sequence[Sequence[str]]) -> Seen:
        """One sample that says as much of such a mix of runs as this does."""
        counts = Counter[str]()
        for own, runs in Counter(map(tuple, tags)).items():
            counts[self._worst_of(own)] += runs
        shares = [(runs / len(tags), self.tags.get(tag, self)) for tag, runs in counts.items()]
        rate = sum(share * seen.likely_rate for share, seen in shares)
        variance = sum(share**2 * s.likely_rate * (1 - s.likely_rate) / (s.runs + 1) for share, s in shares)
        size = rate * (1 - rate) / variance
        return Seen(size - 1, size * rate - 0.5)

    @property
    def burstiness(self) -> float:
        """How many failures say as much as one that is independent of the others."""
        excess = self.pairs - self.chance_pairs
        if excess <= _Z * (1 - self.rate) * sqrt(self.chance_pairs):
            return 1
        return 1 + _LONG_BURSTS * 2 * excess / self.failures

    def _worst_of(self, tags: Sequence[str]) -> str:
        """A tag that is known to fail more often than the rest is held against its own past."""
        return max(["", *tags], key=lambda tag: self.tags.get(tag, self).rate)

    def _fade(self, factor: float) -> None:
        self.pairs = self.pairs * factor
        self.chance_pairs = self.chance_pairs * factor
        for seen in (self, *self.tags.values()):
            seen.runs = seen.runs * factor
            seen.failures = seen.failures * factor


def burstiness_of(failed: Sequence[bool]) -> float:
    """Against their own rate, so that a steady higher one is no burst."""
    runs = len(failed)
    failures = sum(failed)
    pairs = sum(sum(failed[max(at - NEAR, 0) : at]) for at in range(runs) if failed[at])
    return Baseline(runs, failures, pairs=pairs, chance_pairs=NEAR * failures**2 / runs).burstiness
