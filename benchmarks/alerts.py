"""False alerts and time to notice, in a seeded simulation: python -m benchmarks.alerts"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import count, islice, product
from random import Random

from reviewloop.trends.baseline import MEMORY
from reviewloop.trends.detector import DAY_S, Detector

YEARS = {10: 100, 100: 20, 1000: 8}  # by the runs a day
DAYS_OF_BASELINE = 30
TAGS = {"en": 0.4, "de": 0.6, "fr": 1.0, "ja": 2.0}  # how often each fails, as a multiple of the mean
BATCH, BURST = 30, 3  # their mean lengths, in runs. Both are geometric


@dataclass
class Traffic:
    """With bursts, the share of failures is the same, but each makes the next more likely."""

    chance: Random
    batches: bool = False
    bursts: bool = False

    def verdicts(self, rate: float) -> Iterator[tuple[bool, Sequence[str]]]:
        chance = self.chance
        failed = False
        tag = self.chance.choice([*TAGS])
        while True:
            if self.batches and chance.random() < 1 / BATCH:
                tag = chance.choice([*TAGS])
            likely = rate * TAGS[tag] if self.batches else rate
            if self.bursts:
                likely = 1 - 1 / BURST if failed else likely / (1 - likely) / BURST
            failed = chance.random() < likely
            yield failed, (tag,) if self.batches else ()


class Watched:
    def __init__(self, per_day: int, traffic: Traffic) -> None:
        self.detector = Detector()
        self.traffic = traffic
        self.times = (run * DAY_S / per_day for run in count(1))

    def alerts_in(self, runs: int, rate: float) -> int:
        raised = 0
        for (failed, tags), at in zip(islice(self.traffic.verdicts(rate), runs), self.times, strict=False):
            for rise in self.detector.observe(failed, at, tags):
                raised = raised + (rise.alert is None)
                rise.alert = 1
        return raised


def false_alerts_a_year(per_day: int, rate: float, years: int, traffic: Traffic) -> float:
    """Each year starts with a new detector, which is when it knows least."""
    return sum(Watched(per_day, traffic).alerts_in(365 * per_day, rate) for _ in range(years)) / years


def share_caught(per_day: int, trials: int, traffic: Traffic, within: Sequence[int] = (100,)) -> list[float]:
    """Of jumps from 5% to 25%, those that raise a new alert within so many runs."""
    caught = [0] * len(within)
    for _ in range(trials):
        watched = Watched(per_day, traffic)
        raised = 0
        watched.alerts_in(min(DAYS_OF_BASELINE * per_day, MEMORY), 0.05)
        for position, (done, runs) in enumerate(zip([0, *within], within, strict=False)):
            raised = raised or watched.alerts_in(runs - done, 0.25)
            caught[position] += bool(raised)
    return [one / trials for one in caught]


def measure(case: tuple[bool, bool, int]) -> str:
    batches, bursts, volume = case
    traffic = Traffic(Random(volume), batches, bursts)
    false = [f"{false_alerts_a_year(volume, rate, YEARS[volume], traffic):.2f}" for rate in (0.01, 0.05, 0.3)]
    caught = [f"{share:.0%}" for share in share_caught(volume, 200, traffic, (100, 500))]
    return f"{batches=} {bursts=} {volume} a day: false alerts a year {false}, caught {caught}"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for line in pool.map(measure, product((False, True), (False, True), YEARS)):
            print(line, flush=True)
