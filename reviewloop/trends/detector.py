"""Notices when a failure rate rises above its own baseline, for which tag, and when it is back.

After each failure it asks, of the last 20, 100 and 500 runs, how often a steady criterion would reach that
many failures. The runs before each window are its baseline, and the beta-binomial distribution allows for
how few they may be. It is a rise if the answer, at this rubric's volume, is less often than the window's
allowance a year, and stays so once the window's tags and the usual bursts are allowed for.
benchmarks/alerts.py measures the result.
"""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

from reviewloop.trends.baseline import Baseline, Seen, burstiness_of

DAY_S = 86_400
ALLOWANCES = {20: 0.1, 100: 0.7, 500: 0.15}  # false alerts a year, by the window's length
RECENT = max(ALLOWANCES)
LEAST_BASELINE = 30
LEAST_FAILURES = 8  # fewer may be the first burst of many
LONGEST_BURST = 14  # failures. A rise that is over after so few joins the baseline
RECOVERY_LEVEL = 7.0  # a log-likelihood ratio
MOST_TAGS_NAMED = 2  # at once. If yet another fails, the cause is no tag's


class Verdict(NamedTuple):
    failed_at: float | None  # None if it passed
    tags: Sequence[str]


@dataclass
class Rise:
    began_at: float
    lasted_until: float
    before: Seen
    risen_rate: float
    since: Baseline = field(default_factory=Baseline)
    tag: str = ""  # with one, other runs say nothing about it
    recovery: float = 0
    alert: int | None = None

    @property
    def usual_rate(self) -> float:
        return self.before.likely_rate

    @property
    def recovered(self) -> bool:
        return self.recovery >= RECOVERY_LEVEL

    def observe(self, failed: bool, at: float, tags: Sequence[str]) -> None:
        """Page's CUSUM, for the baseline against a rate halfway to the one that raised the alert."""
        self.since.add(failed, tags)
        usual = self.usual_rate
        risen = (self.usual_rate + self.risen_rate) / 2
        self.recovery = max(self.recovery + log(usual / risen if failed else (1 - usual) / (1 - risen)), 0)
        if not self.recovery:
            self.lasted_until = max(self.lasted_until, at)

    def name_a_tag(self, before: Baseline) -> None:
        """Of those that its failures share, the one with the longest past."""
        others = before.runs + self.since.runs - self.since.failures
        for tag, own in sorted(self.since.tags.items(), key=lambda p: -before.tags.get(p[0], Seen()).runs):
            past = before.tags.get(tag, Seen())
            usual = past if past.rate > before.rate else before
            elsewhere = (past.runs + own.runs - own.failures) / others
            if stands_out(own.failures, self.since.failures, elsewhere) and own.rate > usual.likely_rate:
                self.tag = tag
                self.risen_rate = own.rate
                self.recovery = 0
                self.before = Seen(usual.runs, usual.failures)
                return


@dataclass
class Detector:
    first_at: float = 0
    seen: int = 0
    recent: list[Verdict] = field(default_factory=list)
    older: Baseline = field(default_factory=Baseline)
    rises: list[Rise] = field(default_factory=list)  # their runs are kept out of the baseline

    def observe(self, failed: bool, at: float, tags: Sequence[str] = ()) -> list[Rise]:
        """Returns the rises that this run begins, goes on with or ends."""
        self.first_at = self.first_at or at
        self.seen = self.seen + 1
        rises = [one for one in self.rises if one.tag in tags] or [one for one in self.rises if not one.tag]
        for rise in rises:
            rise.observe(failed, at, tags)
        if not rises:
            self._remember(Verdict(at if failed else None, tags))
            rises = self._new_rise(at) if failed else []
        for rise in rises:
            if rise.recovered:
                self._end(rise)
            elif failed and not rise.tag and rise.since.runs < RECENT and len(self.rises) <= MOST_TAGS_NAMED:
                rise.name_a_tag(self.baseline())
        return rises

    def baseline(self, less_the_last: int = 0) -> Baseline:
        baseline = deepcopy(self.older)
        for verdict in self.recent[: len(self.recent) - less_the_last]:
            baseline.add(verdict.failed_at is not None, verdict.tags)
        return baseline

    def accept(self, rise: Rise) -> None:
        """What the rise has seen is usual from now on."""
        self.rises.remove(rise)
        if rise.tag:
            self.older.tags[rise.tag] = rise.since.tags[rise.tag]
        else:
            self.older = rise.since
            self.recent = []

    def _end(self, rise: Rise) -> None:
        self.rises.remove(rise)
        if rise.since.failures - rise.usual_rate * rise.since.runs <= LONGEST_BURST:
            self.older.absorb(rise.since)

    def _remember(self, verdict: Verdict) -> None:
        self.recent.append(verdict)
        if len(self.recent) > RECENT:
            oldest = self.recent.pop(0)
            self.older.add(oldest.failed_at is not None, oldest.tags)

    def _new_rise(self, at: float) -> list[Rise]:
        runs_a_year = 365 * self.seen / max((at - self.first_at) / DAY_S, 1)
        failed = [verdict.failed_at is not None for verdict in self.recent]
        for length, allowance in ALLOWANCES.items():
            window = Seen(length, sum(failed[-length:]))
            rare = allowance / runs_a_year
            before = Seen(
                self.older.runs + len(failed) - length, self.older.failures + sum(failed) - window.failures
            )
            enough = before.runs + 1 >= LEAST_BASELINE and window.failures >= LEAST_FAILURES
            if length > len(failed) or not enough or _chance(window, before) >= rare:
                continue
            # Working it out is slow, and beside a long past the recent runs add little.
            baseline = self.older if self.older.runs > 4 * RECENT else self.baseline(less_the_last=length)
            usual = baseline.for_runs_tagged([verdict.tags for verdict in self.recent[-length:]])
            if _chance(window, usual, baseline.burstiness) >= rare:
                continue
            # A young baseline may not have seen bursts yet. A long window shows its own.
            if length == min(ALLOWANCES) or _chance(window, usual, burstiness_of(failed[-length:])) < rare:
                return [self._begin(failed, usual)]
        return []

    def _begin(self, failed: list[bool], before: Seen) -> Rise:
        """At the failure from which on the runs look least like the baseline."""
        usual = before.likely_rate

        def surprise(start: int) -> float:
            runs = len(failed) - start
            failures = sum(failed[start:])
            rate = min(failures / runs, 0.999)
            ratio = failures * log(rate / usual) + (runs - failures) * log((1 - rate) / (1 - usual))
            return ratio if rate > usual else 0

        start = max((position for position, one in enumerate(failed) if one), key=surprise)
        since = Baseline()
        times = [one.failed_at for one in self.recent[start:] if one.failed_at]
        for verdict in self.recent[start:]:
            since.add(verdict.failed_at is not None, verdict.tags)
        del self.recent[start:]
        self.rises.append(Rise(min(times), max(times), before, since.rate, since))
        return self.rises[-1]


def stands_out(sharing: float, failures: float, share_elsewhere: float) -> bool:
    """Whether so many of a rise's failures have a trait that this is neither usual nor chance."""
    share = sharing / failures
    return share >= 0.75 and share - share_elsewhere >= 0.25 and share_elsewhere**sharing < 0.02


def _chance(window: Seen, before: Seen, burstiness: float = 1) -> float:
    """That a run is the one which brings a steady criterion's window up to so many failures."""
    usual = before.likely_rate
    n, k, size = (one / burstiness for one in (window.runs, window.failures, before.runs + 1))
    if k < n * usual + 2 * sqrt(n * usual * (1 - usual)):
        return 1  # what follows holds only in the tail
    a, b = size * usual, size * (1 - usual)
    ways = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
    return exp(ways + _log_beta(k + a, n - k + b) - _log_beta(a, b)) * (k / n - usual)


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
