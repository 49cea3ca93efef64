"""Notices when a failure rate rises above its own baseline, and when it is back.

After each failure it asks, of the last 20, 100 and 500 runs, how often a steady criterion would reach that
many failures. The runs before each window are its baseline, and the beta-binomial distribution allows for
how few they may be. An alert is raised when the answer, at this rubric's volume, is less often than the
window's allowance a year. benchmarks/alerts.py measures the result.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from math import exp, inf, lgamma, log, sqrt
from typing import Literal

DAY_S = 86_400
ALLOWANCES = {20: 0.1, 100: 0.7, 500: 0.15}  # false alerts a year, by the window's length
RECENT = max(ALLOWANCES)
LEAST_BASELINE = 30
MEMORY = 10_000  # runs; older ones fade from the baseline
RECOVERY_LEVEL = 7.0  # a log-likelihood ratio


@dataclass
class Detector:
    first_at: float = 0
    seen: int = 0
    recent: int = 0  # how many of the latest runs are still known one by one
    misses: list[list[float]] = field(default_factory=list)  # those that failed: which run, and when
    older_runs: float = 0
    older_failures: float = 0
    # While an alert is open:
    began_at: float | None = None
    risen_rate: float = 0
    recovery: float = 0

    @property
    def usual_rate(self) -> float:
        return self.older_failures / max(self.older_runs, 1)

    def observe(self, failed: bool, at: float) -> Literal["raised", "recovered"] | None:
        self.first_at, self.seen = self.first_at or at, self.seen + 1
        if self.began_at is not None:
            return self._recovering(failed)
        self.recent += 1
        if failed:
            self.misses.append([self.seen, at])
        if self.recent > RECENT:
            self._keep_recent(RECENT)
        runs_a_year = 365 * self.seen / max((at - self.first_at) / DAY_S, 1)
        for length, allowance in ALLOWANCES.items() if failed else ():
            if length <= self.recent and self._chance_of_reaching(length) * runs_a_year < allowance:
                self._raise(length)
                return "raised"
        return None

    def _failures_in(self, length: int) -> int:
        return len(self.misses) - bisect_right(self.misses, [self.seen - length, inf])

    def _baseline_before(self, length: int) -> tuple[float, float]:
        """Failures and passes, with half a run of each so that neither is zero."""
        failures = self.older_failures + len(self.misses) - self._failures_in(length)
        return failures + 0.5, self.older_runs + self.recent - length - failures + 0.5

    def _chance_of_reaching(self, n: int) -> float:
        """That a run is the one which brings the window's failures up to their present number."""
        k, (a, b) = self._failures_in(n), self._baseline_before(n)
        usual = a / (a + b)
        if a + b < LEAST_BASELINE or k < n * usual + 2 * sqrt(n * usual * (1 - usual)):
            return 1  # what follows holds only in the tail
        ways = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
        return exp(ways + _log_beta(k + a, n - k + b) - _log_beta(a, b)) * (k / n - usual)

    def _raise(self, length: int) -> None:
        """The rise began at the failure from which on the runs look least like the baseline."""
        failures, passes = self._baseline_before(length)
        usual = failures / (failures + passes)

        def since(count: int) -> int:
            return self.seen - int(self.misses[-count][0]) + 1

        def surprise(count: int) -> float:
            rate = min(count / since(count), 0.999)
            ratio = count * log(rate / usual) + (since(count) - count) * log((1 - rate) / (1 - usual))
            return ratio if rate > usual else 0

        count = max(range(1, len(self.misses) + 1), key=surprise)
        self.began_at, self.risen_rate = self.misses[-count][1], count / since(count)
        self._keep_recent(since(count))
        self.recent, self.misses = 0, []

    def _keep_recent(self, length: int) -> None:
        aged = len(self.misses) - self._failures_in(length)
        runs = self.older_runs + self.recent - length
        fade = MEMORY / max(runs, MEMORY)
        self.older_runs, self.older_failures = runs * fade, (self.older_failures + aged) * fade
        self.recent = length
        del self.misses[:aged]

    def _recovering(self, failed: bool) -> Literal["recovered"] | None:
        """Page's CUSUM, for the baseline against a rate halfway to the one that raised the alert."""
        usual = (self.older_failures + 0.5) / (self.older_runs + 1)
        risen = (usual + self.risen_rate) / 2
        self.recovery = max(self.recovery + log(usual / risen if failed else (1 - usual) / (1 - risen)), 0)
        if self.recovery < RECOVERY_LEVEL:
            return None
        self.began_at, self.recovery = None, 0
        return "recovered"


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
