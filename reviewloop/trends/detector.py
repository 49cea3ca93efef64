"""Notices when a failure rate rises above its own past, for which runs, and when it is back.

After each failure, the series of that run's traits are searched for a rise. The evidence that it takes grows
with the rubric's volume, so that false alerts stay under one a year. benchmarks/alerts.py measures that.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log

from reviewloop.trends.past import ALL_RUNS, KINDS_OF_WORK, LEAST_PAST, SUGGESTIVE, Past, Suspect
from reviewloop.trends.rise import Rise
from reviewloop.trends.series import NO_RUNS, Series, Stretch

DAY_S = 86_400

_CAUTION = 20  # chosen by simulation. With twice as much, there are about half as many false alerts
_LEAST_FAILURES = 8  # fewer may be the first burst of many
_LONGEST_BURST = 20  # failures. A rise that is over after so few was a burst
_YOUNG = 1000  # runs
_CLEAR = 6.0  # a log-likelihood ratio


@dataclass
class Detector:
    first_at: float = 0
    seen: int = 0
    past: Past = field(default_factory=Past)
    rises: list[Rise] = field(default_factory=list)  # their runs are kept out of the past

    def observe(self, failed: bool, at: float, traits: Sequence[str] = ()) -> list[Rise]:
        """Returns the rises that this run begins, goes on with or ends."""
        self.first_at = self.first_at or at
        self.seen += 1
        run = Stretch(1, int(failed), 1, self.seen, at)
        rises = self._covering(traits)
        if not rises:
            return self._observe_a_usual(run, traits)
        for rise in rises:
            rise.observe(run, traits)
            if rise.recovered:
                self._end(rise)
            elif failed and rise.trait == ALL_RUNS:
                self._narrow(rise)
        return rises

    def explain(self, effect: Rise, at: float, traits: Sequence[str]) -> list[Rise]:
        """The last run failed, and something that follows from such failures has risen. Less will do then."""
        return self._covering(traits) or self._new_rise(at, traits, SUGGESTIVE, 0.75 * effect.since.failures)

    def accept(self, rise: Rise) -> None:
        """What the rise has seen is usual from now on."""
        self.rises.remove(rise)
        for trait in {*rise.by_trait, *(self.past.series if rise.trait == ALL_RUNS else ())}:
            own = rise.by_trait.get(trait, NO_RUNS)
            replaces_its_past = rise.trait in (trait, ALL_RUNS)
            self.past.series[trait] = Series.of(
                own if replaces_its_past else self.past.total(trait).then(own)
            )

    def _covering(self, traits: Sequence[str]) -> list[Rise]:
        named = [rise for rise in self.rises if rise.trait in traits]
        return named or [rise for rise in self.rises if rise.trait == ALL_RUNS]

    def _observe_a_usual(self, run: Stretch, traits: Sequence[str]) -> list[Rise]:
        for rise in self.rises:
            rise.others = rise.others.then(run)
        self.past.add(run, traits)
        if not run.failures:
            return []
        enough = self._enough(run.began_at, traits)
        for trait in (ALL_RUNS, *traits):
            self.past.follow_a_fall(trait, enough)
        return self._new_rise(run.began_at, traits, enough, _LEAST_FAILURES)

    def _enough(self, at: float, traits: Sequence[str]) -> float:
        """Each failure may raise a false alert for the whole, and one for each of its kinds of work."""
        runs_a_year = 365 * self.seen / max((at - self.first_at) / DAY_S, 1)
        failures_a_year = runs_a_year * max(self.past.total(ALL_RUNS).rate, 0.05)
        return log(_CAUTION * failures_a_year * (1 + len(self.past.works(traits))))

    def _new_rise(self, at: float, traits: Sequence[str], enough: float, least_failures: float) -> list[Rise]:
        watched = (trait for trait in (ALL_RUNS, *traits) if trait in self.past.series)
        suspects = [one for trait in watched for one in self.past.suspects(trait)]
        strong = (s for s in suspects if s.evidence >= enough and s.split.since.failures >= least_failures)
        if not any(self.past.firm_evidence(one) >= enough for one in strong):
            return []
        return [self._begin(self._narrowest(suspects), at)]

    def _narrowest(self, suspects: list[Suspect]) -> Suspect:
        """The evidence favours the longest past, so the suspects are compared against one usual rate."""
        suspects = sorted(suspects, key=lambda one: one.evidence)
        strongest = suspects[-1]
        likeliest = {one.trait: one for one in suspects}

        def merit(one: Suspect) -> float:
            return self.past.gain(one, strongest) + self._favour(one.trait)

        return max(likeliest.values(), key=merit)

    def _favour(self, trait: str) -> float:
        """On a tie, a kind of work is named. What all runs have, or will have, must explain clearly more."""
        if trait == ALL_RUNS:
            return 0
        is_narrow = self.past.total(trait).runs < 0.75 * self.past.total(ALL_RUNS).runs
        return 1 if is_narrow and trait.startswith(KINDS_OF_WORK) else -SUGGESTIVE

    def _begin(self, suspect: Suspect, at: float) -> Rise:
        before, since = suspect.split
        failures = self.past.take_out(suspect)
        for rise in self.rises:
            whole = self.past.series[ALL_RUNS].before(rise.since.first)
            if _has_spread(rise, suspect, whole.total):
                self.past.series[ALL_RUNS] = whole
                rise.cover(ALL_RUNS, whole.total, min(rise.risen_rate, since.rate))
                rise.lasted_until = at
                return rise
        usual = before if before.runs >= LEAST_PAST else suspect.usual
        self.rises.append(Rise(suspect.trait, usual, since, at, since.rate, failures))
        return self.rises[-1]

    def _narrow(self, rise: Rise) -> None:
        """Further runs may show that the rise is one trait's after all."""
        gains = {trait: own.gain_over(rise.before.likely_rate) for trait, own in rise.by_trait.items()}
        trait = max(gains, key=gains.__getitem__)
        own = rise.by_trait[trait]
        rest = rise.by_trait[ALL_RUNS].without(own)
        if gains[trait] < gains[ALL_RUNS] + _CLEAR or rest.is_higher_than(rise.before):
            return
        usual = self.past.total(trait) if self.past.total(trait).runs >= LEAST_PAST else rise.before
        if own.is_higher_than(usual):
            rise.cover(trait, usual, own.rate)

    def _end(self, rise: Rise) -> None:
        self.rises.remove(rise)
        was_short = rise.excess_failures <= _LONGEST_BURST
        # A young past may have been lucky. Left with only the lulls between bursts, it would alert on each.
        is_young = rise.before.failures < _LEAST_FAILURES and rise.before.runs < _YOUNG
        was_usual = is_young and (was_short or rise.since.rate < rise.risen_rate / 2)
        if was_short or was_usual:
            self.past.bursts.learn(rise.first_failures)
        if was_usual:
            self.past.put_back(rise.first_failures, rise.by_trait)


def _has_spread(rise: Rise, later: Suspect, usual: Stretch) -> bool:
    """If the other runs have failed too ever since, the first rise was not its trait's alone."""
    since = later.split.since
    if rise.others.rate >= (later.usual.rate + min(since.rate, rise.since.rate)) / 2:
        return True
    rest = rise.others.without(since)
    return rest.is_higher_than(usual) and rest.gain_over(usual.likely_rate) >= SUGGESTIVE
