"""A rise that has been noticed, and whether its runs are back at their old rate."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from reviewloop.trends.bursts import Failure
from reviewloop.trends.past import ALL_RUNS, MOST_TRAITS
from reviewloop.trends.series import MUCH_HIGHER, NO_RUNS, Stretch

_RECOVERED = 4.5  # a log-likelihood ratio


@dataclass
class Rise:
    trait: str  # other runs say nothing about it
    before: Stretch
    since: Stretch
    lasted_until: float
    risen_rate: float  # when it was noticed
    first_failures: list[Failure] = field(default_factory=list)
    by_trait: dict[str, Stretch] = field(default_factory=dict)  # its runs since it was noticed
    others: Stretch = NO_RUNS  # the runs since then that no rise covers
    recovery: float = 0
    alert: int | None = None

    @property
    def recovered(self) -> bool:
        return self.recovery >= _RECOVERED

    @property
    def excess_failures(self) -> float:
        return self.since.failures - self.before.likely_rate * self.since.runs

    def observe(self, run: Stretch, traits: Sequence[str]) -> None:
        """Page's CUSUM, for the old rate against one that is only a little higher."""
        self.since = self.since.then(run)
        for trait in (ALL_RUNS, *traits):
            if trait in self.by_trait or len(self.by_trait) < MOST_TRAITS:
                self.by_trait[trait] = self.by_trait.get(trait, NO_RUNS).then(run)
        usual = self.before.likely_rate
        halfway = (usual + max(self.risen_rate, usual)) / 2
        still_risen = min(MUCH_HIGHER * usual + 0.04, halfway)
        self.recovery = max(self.recovery + run.fit(usual) - run.fit(still_risen), 0)
        if not self.recovery:
            self.lasted_until = max(self.lasted_until, run.began_at)

    def cover(self, trait: str, before: Stretch, risen_rate: float) -> None:
        """It has turned out to be wider or narrower."""
        self.trait = trait
        self.before = before
        self.risen_rate = risen_rate
        self.by_trait = {}
        self.others = NO_RUNS
        self.recovery = 0
