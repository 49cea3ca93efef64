"""What is usual for all runs and for each trait, and which rises the latest runs suggest.

A *trait* is a run's tag, tool, model or version, written like `tag:de`. All runs have the blank trait.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from reviewloop.trends.bursts import Bursts, Failure
from reviewloop.trends.series import MUCH_HIGHER, NO_RUNS, Series, Split, Stretch

ALL_RUNS = ""
KINDS_OF_WORK = ("tag:", "tool:")  # these may differ for good. A model or a version should be no worse
MOST_TRAITS = 200
LEAST_PAST = 30  # runs
SUGGESTIVE = 3.0  # a log-likelihood ratio

_FAR_HIGHER = 8  # times the odds. Kinds of work seldom differ by so much
_BORROWED = 5  # failures' worth of the other runs' past, beside a trait's own, which may be short
_BORROWS_FOR = 100  # runs of a rise
_LEAST_FALL = 200  # runs


class Suspect(NamedTuple):
    """A rise that one trait's runs may have had."""

    trait: str
    split: Split
    usual: Stretch  # what its runs are held against
    evidence: float


@dataclass
class Past:
    series: dict[str, Series] = field(default_factory=lambda: {ALL_RUNS: Series()})
    bursts: Bursts = field(default_factory=Bursts)

    def total(self, trait: str) -> Stretch:
        return self.series[trait].total if trait in self.series else NO_RUNS

    def works(self, traits: Sequence[str]) -> list[str]:
        return [trait for trait in traits if trait.startswith(KINDS_OF_WORK) and trait in self.series]

    def add(self, run: Stretch, traits: Sequence[str]) -> None:
        self._make_room()
        for trait in traits:
            if trait not in self.series:
                self.series[trait] = Series()
        works = [self.total(trait) for trait in self.works(traits)]
        whole = self.total(ALL_RUNS)
        for trait in (ALL_RUNS, *traits):
            series = self.series[trait]
            pairs = self.bursts.near(run.first, trait) if run.failures else 0
            series.add(Stretch(1, run.failures, _risk(works, series.total), run.first, run.began_at, pairs))
        if run.failures:
            self.bursts.add(run.first, traits, min(_risk(works, whole) * whole.likely_rate, 1))

    def take_out(self, suspect: Suspect) -> list[Failure]:
        """From every series that its failures were in."""
        first = suspect.split.since.first
        failures = self.bursts.take(first, suspect.trait)
        for trait in {ALL_RUNS, suspect.trait}.union(*(one.traits for one in failures)) & self.series.keys():
            self.series[trait] = self.series[trait].before(first)
        return failures

    def put_back(self, first_failures: list[Failure], later: Mapping[str, Stretch]) -> None:
        """The runs of what was no rise after all."""
        failures = Counter(trait for one in first_failures for trait in (ALL_RUNS, *one.traits))
        for trait in {*failures, *later}:
            first = Stretch(failures[trait], failures[trait], failures[trait])
            self.series[trait] = Series.of(self.total(trait).then(later.get(trait, NO_RUNS)).then(first))

    def follow_a_fall(self, trait: str, enough: float) -> None:
        """Once something has been mended, the time before is no measure."""
        splits = (one for one in self.series[trait].falls() if one.before.runs)
        split = max(splits, key=lambda one: one.evidence, default=Split(NO_RUNS, NO_RUNS))
        before, since = split
        is_much_lower = since.runs >= _LEAST_FALL and before.is_higher_than(since, 2 * MUCH_HIGHER)
        is_easier_work = since.risk < 0.8 * since.runs
        if is_much_lower and not is_easier_work and split.evidence >= enough * self.bursts.usual():
            self.series[trait] = Series.of(since)

    def suspects(self, trait: str) -> Iterator[Suspect]:
        for split in self.series[trait].rises():
            usual, since = split
            if since.first <= LEAST_PAST or since.failures < 2:
                continue
            if trait != ALL_RUNS and since.runs <= _BORROWS_FOR:
                usual = usual.then(self._borrowed(split))
            # A batch of work that has always failed more often is no rise.
            usual = usual._replace(failures=min(usual.failures * max(since.risk / since.runs, 1), usual.runs))
            if usual.runs and since.is_higher_than(usual):
                yield Suspect(trait, split, usual, Split(usual, since).evidence)

    def firm_evidence(self, suspect: Suspect) -> float:
        """What is left of it once batches and bursts are allowed for."""
        since = suspect.split.since
        known = self._failures_known(self.bursts.since(since.first, suspect.trait))
        usual = suspect.usual.scaled(min(known / max(suspect.usual.failures, 1), 1))
        of_failures = Split(usual, since).evidence / self.bursts.discount(since)
        share, discount = self.bursts.usual_starts(before=since.first)
        usual_starts = usual.with_failures(share * usual.failures)
        starts = self.bursts.as_starts(since, suspect.trait)
        of_starts = Split(usual_starts, starts).evidence / discount
        return max(of_failures, of_starts) if starts.is_higher_than(usual_starts) else of_failures

    def gain(self, suspect: Suspect, strongest: Suspect) -> float:
        """How well it explains the rise. Bursts run on into other kinds of work, so their starts count."""
        usual = max(suspect.usual.likely_rate, strongest.usual.likely_rate)
        began = strongest.split.since.first
        if self.bursts.usual(before=began) == 1:
            return suspect.split.since.gain_over(usual)
        starts = self.bursts.as_starts(suspect.split.since, suspect.trait)
        return starts.gain_over(usual * self.bursts.usual_starts(before=began).share)

    def _borrowed(self, split: Split) -> Stretch:
        rest = self.total(ALL_RUNS).without(split.before.then(split.since))
        has_always_differed = split.before.gain_over(rest.likely_rate) >= SUGGESTIVE
        if has_always_differed or not split.since.is_higher_than(rest, _FAR_HIGHER):
            return NO_RUNS
        return rest.scaled(min(_BORROWED / max(rest.failures, 1), 1))

    def _failures_known(self, failures: list[Failure]) -> float:
        """How much of a past stands behind these. A batch is known no better than its own kind of work."""
        narrowest = Counter(
            min(self.works(one.traits), key=lambda trait: self.total(trait).runs, default=ALL_RUNS)
            for one in failures
        )
        doubt = sum(
            (own / len(failures)) ** 2 / (max(self.total(trait).failures - own, 0) + _BORROWED)
            for trait, own in narrowest.items()
        )
        return 1 / doubt if doubt else inf

    def _make_room(self) -> None:
        if len(self.series) > MOST_TRAITS:
            busiest = sorted(self.series, key=lambda trait: (trait != ALL_RUNS, -self.total(trait).runs))
            self.series = {trait: self.series[trait] for trait in busiest[: MOST_TRAITS * 3 // 4]}


def _risk(works: list[Stretch], series: Stretch) -> float:
    """How much more often than a series the worst of a run's narrower kinds of work fails."""
    usual = series.likely_rate
    steadying = 5  # runs at the series' rate, so that one run does not decide
    rates = [
        (one.failures + steadying * usual) / (one.runs + steadying) for one in works if one.runs < series.runs
    ]
    return round(max(rates) / usual, 2) if rates else 1
