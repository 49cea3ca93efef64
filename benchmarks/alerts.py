"""False alerts and time to notice, in a seeded simulation: python -m benchmarks.alerts [RUNS_FILE]

RUNS_FILE has runs in order, each as its tag, with `!` after it for a failure.
"""

import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import count, islice, product
from pathlib import Path
from random import Random
from typing import NamedTuple

from reviewloop.trends.detector import DAY_S, Detector
from reviewloop.trends.rise import Rise
from reviewloop.trends.series import MEMORY

YEARS = {10: 60, 100: 12, 1000: 3}  # by the runs a day
DAYS_OF_BASELINE = 30
RISKS = (1.0, 0.4, 0.6, 2.0, 1.0)  # how often the tags fail, in turn, as a multiple of the mean
BATCH = 30  # its mean length, in runs
ON_EVERY_RUN = ("version:1",)


class Clumps(NamedTuple):
    """Failures come only in bad stretches of this mean length, in which this share of runs fails."""

    name: str
    length: int
    share: float


BURSTS = Clumps("bursts", 3, 1)
SPELLS = Clumps("spells", 6, 0.6)


@dataclass
class Traffic:
    """With clumps, the share of failures is the same. The lengths of batches and clumps are geometric."""

    chance: Random
    tags: int = 0
    batches: bool = False
    clumps: Clumps | None = None

    def verdicts(self, rate: float, own_rates: Mapping[int, float]) -> Iterator[tuple[bool, int]]:
        chance = self.chance
        is_bad = False
        tag = chance.randrange(self.tags or 1)
        while True:
            if self.tags and (not self.batches or chance.random() < 1 / BATCH):
                tag = chance.randrange(self.tags)
            likely = own_rates.get(tag, rate * RISKS[tag % len(RISKS)])
            if not self.clumps:
                yield chance.random() < likely, tag
                continue
            _, length, share = self.clumps
            bad = min(likely / share, 0.85)  # the share of runs that are in a clump
            is_bad = chance.random() < (1 - 1 / length if is_bad else bad / (1 - bad) / length)
            yield is_bad and chance.random() < share, tag


class Watched:
    def __init__(self, per_day: int, traffic: Traffic) -> None:
        self.detector = Detector()
        self.traffic = traffic
        self.times = (run * DAY_S / per_day for run in count(1))
        self.raised: list[tuple[str, Rise]] = []  # each with the trait that its mail named

    def observe(self, failed: bool, tag: object) -> None:
        traits = (f"tag:{tag}", *ON_EVERY_RUN) if self.traffic.tags else ON_EVERY_RUN
        for rise in self.detector.observe(failed, next(self.times), traits):
            if rise.alert is None:
                self.raised.append((rise.trait, rise))
                rise.alert = len(self.raised)

    def alerts_in(self, runs: int, rate: float) -> int:
        earlier = len(self.raised)
        for failed, tag in islice(self.traffic.verdicts(rate, {}), runs):
            self.observe(failed, tag)
        return len(self.raised) - earlier

    @classmethod
    def after_a_baseline(cls, per_day: int, traffic: Traffic) -> "Watched":
        watched = cls(per_day, traffic)
        watched.alerts_in(min(DAYS_OF_BASELINE * per_day, MEMORY), 0.05)
        watched.raised.clear()
        return watched


def false_alerts_a_year(per_day: int, rate: float, years: int, traffic: Traffic) -> float:
    """Each year starts with a new detector, which is when it knows least."""
    return sum(Watched(per_day, traffic).alerts_in(365 * per_day, rate) for _ in range(years)) / years


def rises_of_all(per_day: int, trials: int, traffic: Traffic) -> tuple[float, float, float]:
    """Of jumps from 5% to 25%: those alerted within 100 runs, within 500, and more than once in 500."""
    counts = []
    for _ in range(trials):
        watched = Watched.after_a_baseline(per_day, traffic)
        early = watched.alerts_in(100, 0.25)
        counts.append((early, early + watched.alerts_in(400, 0.25)))
    return (
        sum(early > 0 for early, _ in counts) / trials,
        sum(total > 0 for _, total in counts) / trials,
        sum(total > 1 for _, total in counts) / trials,
    )


def rises_of_one_tag(per_day: int, trials: int, traffic: Traffic) -> tuple[float, float]:
    """Of one tag's jumps from 5% to 50%: those named within 60 of its runs, and alerted more than once."""
    named = repeated = 0
    for _ in range(trials):
        watched = Watched.after_a_baseline(per_day, traffic)
        verdicts = traffic.verdicts(0.05, {0: 0.5})
        own_runs = 0
        while own_runs < 60:
            failed, tag = next(verdicts)
            watched.observe(failed, tag)
            own_runs += tag == 0
        named += any(trait == "tag:0" == rise.trait for trait, rise in watched.raised)
        repeated += len(watched.raised) > 1
    return named / trials, repeated / trials


def measure(case: tuple[Clumps | None, bool, int]) -> str:
    clumps, batches, volume = case
    fifty, ten = (Traffic(Random(volume), tags, batches, clumps) for tags in (50, 10))
    false = [f"{false_alerts_a_year(volume, rate, YEARS[volume], fifty):.2f}" for rate in (0.01, 0.05, 0.3)]
    one_tag = [f"{share:.0%}" for share in rises_of_one_tag(volume, 100, ten)]
    of_all = [f"{share:.0%}" for share in rises_of_all(volume, 100, ten)]
    traffic = f"{clumps.name if clumps else 'independent'}, {batches=}, {volume} a day"
    return f"{traffic}: false alerts a year {false}, one tag {one_tag}, all {of_all}"


def replay(file: Path) -> None:
    watched = Watched(1000, Traffic(Random(), tags=1))
    for number, run in enumerate(file.read_text().split(), 1):
        earlier = len(watched.raised)
        watched.observe(run.endswith("!"), run.rstrip("!"))
        for trait, rise in watched.raised[earlier:]:
            print(f"Run {number}: {trait or 'all'} at {rise.since.rate:.0%}, up from {rise.before.rate:.0%}")


if __name__ == "__main__":
    if sys.argv[1:]:
        replay(Path(sys.argv[1]))
    else:
        with ProcessPoolExecutor() as pool:
            for line in pool.map(measure, product((None, BURSTS, SPELLS), (False, True), YEARS)):
                print(line, flush=True)
