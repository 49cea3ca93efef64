"""Notices when a failure rate rises above its own past, for which runs, and when it is back.

A *trait* is a run's tag, tool, model or version, written like `tag:de`. The runs of each trait are a series,
and so are all runs, under the blank trait. After each failure, the series of that run are searched for a
rise. The evidence that it takes grows with the rubric's volume, so that false alerts stay under one a year.
benchmarks/alerts.py measures the result.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf, log
from typing import NamedTuple

from reviewloop.trends.bursts import Bursts, Failure
from reviewloop.trends.series import NO_RUNS, Series, Split, Stretch

DAY_S = 86_400
ALL_RUNS = ""
KINDS_OF_WORK = ("tag:", "tool:")  # these may differ for good. A model or a version should be no worse

_CAUTION = 20  # chosen by simulation. With twice as much, there are half as many false alerts
_LEAST_PAST = 30  # runs
_LEAST_FAILURES = 8  # fewer may be the first burst of many
_MUCH_HIGHER = 1.6  # as odds. A smaller rise is no news, however certain
_FAR_HIGHER = 8
_LEAST_FALL = 200  # runs
_BORROWED = 5  # failures' worth of all runs' past, beside a trait's own, which may be short
_BORROWS_FOR = 100  # runs of a rise
_SUGGESTIVE = 3.0  # these three are log-likelihood ratios
_CLEAR = 6.0
_RECOVERED = 4.5
_LONGEST_BURST = 20  # failures. A rise that is over after so few was a burst
_MOST_TRAITS = 200


@dataclass
class Rise:
    trait: str  # other runs say nothing about it
    before: Stretch
    since: Stretch
    lasted_until: float
    risen_rate: float  # when it was noticed
    first_failures: list[Failure] = field(default_factory=list)
    by_trait: dict[str, Stretch] = field(default_factory=dict)  # since it was noticed
    others: Stretch = NO_RUNS  # the runs since then that no rise covers
    recovery: float = 0
    alert: int | None = None

    @property
    def recovered(self) -> bool:
        return self.recovery >= _RECOVERED

    def observe(self, run: Stretch, traits: Sequence[str]) -> None:
        """Page's CUSUM, for the old rate against one that is only a little higher."""
        self.since = self.since.then(run)
        for trait in (ALL_RUNS, *traits):
            if trait in self.by_trait or len(self.by_trait) < _MOST_TRAITS:
                self.by_trait[trait] = self.by_trait.get(trait, NO_RUNS).then(run)
        usual = self.before.likely_rate
        still_risen = min(_MUCH_HIGHER * usual + 0.04, (usual + self.risen_rate) / 2)
        self.recovery = max(self.recovery + run.fit(usual) - run.fit(still_risen), 0)
        if not self.recovery:
            self.lasted_until = max(self.lasted_until, run.began_at)

    def cover(self, trait: str, before: Stretch) -> None:
        self.trait = trait
        self.before = before
        self.by_trait = {}
        self.others = NO_RUNS
        self.recovery = 0


class Suspect(NamedTuple):
    """The likeliest rise of one trait."""

    trait: str
    split: Split
    usual: Stretch  # what its runs are held against
    evidence: float


@dataclass
class Detector:
    first_at: float = 0
    seen: int = 0
    series: dict[str, Series] = field(default_factory=lambda: {ALL_RUNS: Series()})
    bursts: Bursts = field(default_factory=Bursts)
    rises: list[Rise] = field(default_factory=list)  # their runs are kept out of every series

    def observe(self, failed: bool, at: float, traits: Sequence[str] = ()) -> list[Rise]:
        """Returns the rises that this run begins, goes on with or ends."""
        self.first_at = self.first_at or at
        self.seen += 1
        run = Stretch(1, int(failed), 1, self.seen, at)
        rises = self.covering(traits)
        if not rises:
            self._learn(run, traits)
            return self._new_rise(at, traits, self._enough(at, traits), _LEAST_FAILURES) if failed else []
        for rise in rises:
            rise.observe(run, traits)
            if rise.recovered:
                self._end(rise)
            elif failed and rise.trait == ALL_RUNS:
                self._narrow(rise)
        return rises

    def covering(self, traits: Sequence[str]) -> list[Rise]:
        named = [rise for rise in self.rises if rise.trait in traits]
        return named or [rise for rise in self.rises if rise.trait == ALL_RUNS]

    def explain(self, rise: Rise, at: float, traits: Sequence[str]) -> list[Rise]:
        """The last run failed, and something that follows from such failures has risen. Less will do then."""
        return self.covering(traits) or self._new_rise(at, traits, _SUGGESTIVE, 0.75 * rise.since.failures)

    def accept(self, rise: Rise) -> None:
        """What the rise has seen is usual from now on."""
        self.rises.remove(rise)
        for trait in {*rise.by_trait, *(self.series if rise.trait == ALL_RUNS else ())}:
            own = rise.by_trait.get(trait, NO_RUNS)
            if rise.trait not in (trait, ALL_RUNS):
                own = self.series.get(trait, Series()).total.then(own)
            self.series[trait] = Series.of(own)

    def _learn(self, run: Stretch, traits: Sequence[str]) -> None:
        for rise in self.rises:
            rise.others = rise.others.then(run)
        for trait in traits:
            if trait not in self.series:
                self._make_room()
                self.series[trait] = Series()
        present = [self.series[trait] for trait in (ALL_RUNS, *traits) if trait in self.series]
        works = [self.series[trait].total for trait in self._works(traits)]
        risks = [_risk(works, series.total) for series in present]
        if run.failures:
            self.bursts.add(self.seen, traits, min(risks[0] * present[0].total.likely_rate, 1))
        for series, risk in zip(present, risks, strict=True):
            series.add(run if risk == 1 else run._replace(risk=risk))

    def _make_room(self) -> None:
        if len(self.series) > _MOST_TRAITS:
            busiest = sorted(self.series, key=lambda trait: (trait != ALL_RUNS, -self._runs_of(trait)))
            self.series = {trait: self.series[trait] for trait in busiest[: _MOST_TRAITS * 3 // 4]}

    def _enough(self, at: float, traits: Sequence[str]) -> float:
        """Each failure may raise a false alert for the whole, and one for each of its kinds of work."""
        runs_a_year = 365 * self.seen / max((at - self.first_at) / DAY_S, 1)
        failures_a_year = runs_a_year * max(self.series[ALL_RUNS].total.rate, 0.05)
        return log(_CAUTION * failures_a_year * (1 + len(self._works(traits))))

    def _new_rise(self, at: float, traits: Sequence[str], enough: float, least_failures: float) -> list[Rise]:
        watched = [trait for trait in (ALL_RUNS, *traits) if trait in self.series]
        for trait in watched:
            self._follow_a_fall(trait, enough)
        suspects = [one for trait in watched for one in self._suspects(trait)]
        if not any(self._is_sure(one, enough, least_failures) for one in suspects):
            return []
        return [self._begin(self._narrowest(suspects), at)]

    def _narrowest(self, suspects: list[Suspect]) -> Suspect:
        """The evidence favours the longest past, so the suspects are compared against one usual rate."""
        suspects = sorted(suspects, key=lambda one: one.evidence)
        usual = suspects[-1].usual.likely_rate
        likeliest = {one.trait: one for one in suspects}

        def merit(one: Suspect) -> float:
            return one.split.since.gain_over(max(usual, one.usual.likely_rate)) + self._favour(one.trait)

        return max(likeliest.values(), key=merit)

    def _suspects(self, trait: str) -> Iterator[Suspect]:
        for split in self.series[trait].rises():
            usual, since = split
            if since.first <= _LEAST_PAST or since.failures < 2:
                continue
            if trait != ALL_RUNS and since.runs <= _BORROWS_FOR:
                usual = usual.then(self._borrowed(split))
            # A batch of work that has always failed more often is no rise.
            usual = usual._replace(failures=min(usual.failures * max(since.risk / since.runs, 1), usual.runs))
            if usual.runs and _is_much_higher(since, usual):
                yield Suspect(trait, split, usual, Split(usual, since).evidence)

    def _borrowed(self, split: Split) -> Stretch:
        """Some of the other runs' past, if the rise is far beyond how kinds of work usually differ."""
        whole = self.series[ALL_RUNS].before(split.since.first).total
        rest = whole.without(split.before)
        has_always_differed = split.before.gain_over(rest.likely_rate) >= _SUGGESTIVE
        if (
            has_always_differed
            or rest.runs <= rest.failures
            or not _is_much_higher(split.since, rest, _FAR_HIGHER)
        ):
            return NO_RUNS
        return rest.scaled(min(_BORROWED / max(rest.failures, 1), 1))

    def _is_sure(self, suspect: Suspect, enough: float, least_failures: float) -> bool:
        since = suspect.split.since
        if suspect.evidence < enough or since.failures < least_failures:
            return False
        known = self._failures_known(self.bursts.since(since.first, suspect.trait))
        usual = suspect.usual.scaled(min(known / max(suspect.usual.failures, 1), 1))
        return Split(usual, since).evidence >= enough * self.bursts.discount(since, suspect.trait)

    def _failures_known(self, failures: list[Failure]) -> float:
        """How much of a past stands behind these. A batch is known no better than its own kind of work."""
        kinds = Counter(min(self._works(one.traits), key=self._runs_of, default=ALL_RUNS) for one in failures)
        doubt = sum(
            (own / len(failures)) ** 2 / (max(self.series[kind].total.failures - own, 0) + _BORROWED)
            for kind, own in kinds.items()
        )
        return 1 / doubt if doubt else inf

    def _works(self, traits: Sequence[str]) -> list[str]:
        return [trait for trait in traits if trait.startswith(KINDS_OF_WORK) and trait in self.series]

    def _runs_of(self, trait: str) -> float:
        return self.series[trait].total.runs

    def _favour(self, trait: str) -> float:
        """On a tie, a kind of work is named. What all runs have, or will have, must explain clearly more."""
        if trait == ALL_RUNS:
            return 0
        is_narrow = self._runs_of(trait) < 0.75 * self._runs_of(ALL_RUNS)
        return 1 if is_narrow and trait.startswith(KINDS_OF_WORK) else -_SUGGESTIVE

    def _follow_a_fall(self, trait: str, enough: float) -> None:
        """Once something has been mended, the time before is no measure."""
        splits = (one for one in self.series[trait].falls() if one.before.runs)
        split = max(splits, key=lambda one: one.evidence, default=Split(NO_RUNS, NO_RUNS))
        since = split.since
        is_much_lower = since.runs >= _LEAST_FALL and _is_much_higher(*split, 2 * _MUCH_HIGHER)
        is_easier_work = since.risk < 0.8 * since.runs
        if is_much_lower and not is_easier_work and split.evidence >= enough * self.bursts.usual():
            self.series[trait] = Series.of(since)

    def _begin(self, suspect: Suspect, at: float) -> Rise:
        before, since = suspect.split
        failures = self.bursts.take(since.first, suspect.trait)
        for trait in {ALL_RUNS, suspect.trait}.union(*(one.traits for one in failures)) & self.series.keys():
            self.series[trait] = self.series[trait].before(since.first)
        for rise in self.rises:
            if self._has_spread(rise, suspect):
                self.series[ALL_RUNS] = self.series[ALL_RUNS].before(rise.since.first)
                rise.cover(ALL_RUNS, self.series[ALL_RUNS].total)
                rise.risen_rate = max(rise.risen_rate, since.rate)
                rise.lasted_until = at
                return rise
        past = before if before.runs >= _LEAST_PAST else suspect.usual
        self.rises.append(Rise(suspect.trait, past, since, at, since.rate, failures))
        return self.rises[-1]

    def _has_spread(self, rise: Rise, later: Suspect) -> bool:
        """If the other runs have failed too ever since, the first rise was not its trait's alone."""
        whole = self.series[ALL_RUNS].before(rise.since.first).total
        since = later.split.since
        if rise.others.rate >= (later.usual.rate + min(since.rate, rise.since.rate)) / 2:
            return True
        rest = rise.others.without(since)
        return _is_much_higher(rest, whole) and rest.gain_over(whole.likely_rate) >= _SUGGESTIVE

    def _narrow(self, rise: Rise) -> None:
        """Further runs may show that the rise is one trait's after all."""
        usual = rise.before.likely_rate
        gains = {trait: own.gain_over(usual) for trait, own in rise.by_trait.items()}
        trait = max(gains, key=gains.__getitem__)
        whole, own = rise.by_trait[ALL_RUNS], rise.by_trait[trait]
        rest = whole.without(own)
        if gains[trait] < gains[ALL_RUNS] + _CLEAR or _is_much_higher(rest, rise.before):
            return
        past = self.series.get(trait, Series()).total
        past = past if past.runs >= _LEAST_PAST else rise.before
        if _is_much_higher(own, past):
            rise.cover(trait, past)
            rise.risen_rate = own.rate

    def _end(self, rise: Rise) -> None:
        self.rises.remove(rise)
        if rise.since.failures - rise.before.likely_rate * rise.since.runs <= _LONGEST_BURST:
            self.bursts.learn(rise.first_failures)


def _risk(works: list[Stretch], series: Stretch) -> float:
    """How much more often than a series the worst of a run's narrower kinds of work fails."""
    usual = series.likely_rate
    rates = [(one.failures + 5 * usual) / (one.runs + 5) for one in works if one.runs < series.runs]
    return round(max(rates) / usual, 2) if rates else 1


def _is_much_higher(one: Stretch, other: Stretch, times: float = _MUCH_HIGHER) -> bool:
    usual = other.likely_rate
    return one.rate * (1 - usual) >= times * usual * (1 - one.rate)
