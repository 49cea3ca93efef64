"""False alerts and time to notice, in a seeded simulation: python -m benchmarks.alerts"""

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from reviewloop.trends.detector import DAY_S, MEMORY, Detector

VOLUMES = (10, 100, 1000)  # runs a day
DAYS_OF_BASELINE = 30


def clock(per_day: int) -> Iterator[float]:
    return (run * DAY_S / per_day for run in count(1))


def false_alerts_a_year(per_day: int, rate: float, years: int, chance: Random) -> float:
    """Each year starts with a new detector, which is when it knows least."""
    raised = 0
    for _ in range(years):
        detector = Detector()
        raised += sum(
            detector.observe(chance.random() < rate, at) == "raised"
            for at in islice(clock(per_day), 365 * per_day)
        )
    return raised / years


def share_caught(per_day: int, trials: int, chance: Random) -> float:
    """Of jumps from 5% to 25%, those that raise a new alert within 100 runs."""
    caught = 0
    for _ in range(trials):
        detector, times = Detector(), clock(per_day)
        for at in islice(times, min(DAYS_OF_BASELINE * per_day, MEMORY)):
            detector.observe(chance.random() < 0.05, at)
        caught += any(detector.observe(chance.random() < 0.25, at) == "raised" for at in islice(times, 100))
    return caught / trials


if __name__ == "__main__":
    for volume in VOLUMES:
        seeded, years = Random(volume), {10: 300, 100: 60, 1000: 20}[volume]
        rates = {rate: false_alerts_a_year(volume, rate, years, seeded) for rate in (0.01, 0.05, 0.3)}
        false = ", ".join(f"{alerts:.2f} at {rate:.0%}" for rate, alerts in rates.items())
        caught = share_caught(volume, 1000, seeded)
        print(f"{volume:>5} a day: false alerts a year {false}; caught {caught:.1%}", flush=True)
