"""The detector alone, on seeded traffic."""

from itertools import islice
from random import Random

import pytest

from benchmarks.alerts import (
    BURSTS,
    SPELLS,
    Traffic,
    Watched,
    false_alerts_a_year,
    rises_of_all,
    rises_of_one_tag,
)

TEN_TAGS = [str(tag) for tag in range(10)]


class Runs(Watched):
    def __init__(self, seed=1):
        super().__init__(100, Traffic(Random(seed), tags=1))

    def come(self, count, tags, rate, **own_rates):
        chance = self.traffic.chance
        for tag in chance.choices(tags, k=count):
            self.observe(chance.random() < own_rates.get(tag, rate), tag)

    @property
    def open(self):
        return [rise.trait for rise in self.detector.rises]


def test_one_tag_in_ten_is_named_within_sixty_of_its_runs():
    named, repeated = rises_of_one_tag(10, 40, Traffic(Random(1), tags=10))
    assert (named >= 0.9, repeated <= 0.1) == (True, True)


@pytest.mark.trial
@pytest.mark.parametrize(("batches", "clumps"), [(False, None), (True, BURSTS), (False, SPELLS)])
def test_false_alerts_with_fifty_tags(batches, clumps):
    assert false_alerts_a_year(10, 0.05, 30 if clumps else 6, Traffic(Random(1), 50, batches, clumps)) < 1


@pytest.mark.trial
def test_more_bursts_are_a_rise_and_the_tag_that_starts_them_is_named():
    named, _ = rises_of_one_tag(100, 10, Traffic(Random(1), 10, clumps=BURSTS))
    _, caught, _ = rises_of_all(100, 20, Traffic(Random(1), 10, batches=True, clumps=BURSTS))
    assert (named >= 0.7, caught >= 0.5) == (True, True)


def test_a_jump_of_all_runs_and_a_slow_drift_raise_one_alert():
    soon, _, repeated = rises_of_all(10, 20, Traffic(Random(1), tags=10))
    assert (soon >= 0.85, repeated <= 0.1) == (True, True)
    watched = Watched(96, Traffic(Random(3)))
    assert watched.alerts_in(2000, 0.1) == 0
    assert sum(watched.alerts_in(100, 0.1 + step / 100) for step in range(20)) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_rise_with_a_pause_in_it_never_joins_its_baseline(seed):
    runs = Runs(seed)
    runs.come(180, ["de", "en", "fr"], 0.03)
    for tags in (["de", "en", "fr"], ["en", "fr"], ["de", "en", "fr"]):
        runs.come(150, tags, 0.03, de=0.7)
    [(named, rise)] = runs.raised
    assert (named, runs.open, rise.before.rate < 0.07) == ("tag:de", ["tag:de"], True)


def test_a_lucky_young_past_does_not_alert_on_every_burst():
    runs = Runs()
    for lull in [120, 30, 30] * 8:
        runs.come(lull, TEN_TAGS, 0)
        runs.come(9, TEN_TAGS, 1)
    assert len(runs.raised) == 1


def test_it_recovers_only_at_the_old_rate():
    runs = Runs()
    for rate, still_open in [(0.03, []), (1, ["tag:de"]), (0.33, ["tag:de"]), (0.15, ["tag:de"]), (0.03, [])]:
        runs.come(900, ["de", "en", "fr"], 0.03, de=rate)
        assert runs.open == still_open
    assert len(runs.raised) == 1


def test_a_cause_that_is_no_tags_raises_one_alert_though_its_runs_come_in_batches():
    runs = Runs()
    for rate in (0, 1):
        for tag in TEN_TAGS:
            runs.come(30, [tag], rate)
    assert (len(runs.raised), runs.open, runs.raised[0][1].before[:2]) == (1, [""], (300, 0))


def test_two_tags_that_rise_apart_from_the_rest_are_both_named():
    runs = Runs()
    runs.come(1000, TEN_TAGS, 0.05)
    runs.come(600, TEN_TAGS, 0.05, **{"3": 0.6, "7": 0.6})
    assert sorted(runs.open) == ["tag:3", "tag:7"]


def test_a_tag_that_always_fails_more_often_raises_nothing_when_its_batch_comes():
    runs = Runs()
    for count, tags in [(600, ["en", "en", "en", "ja"]), *[(400, ["en"]), (100, ["ja"])] * 2]:
        runs.come(count, tags, 0.02, ja=0.4)
    assert runs.raised == []


def test_what_was_mended_is_held_to_its_new_rate():
    watched = Watched(100, Traffic(Random(1)))
    assert [watched.alerts_in(*part) for part in [(2000, 0.4), (800, 0.03), (100, 0.3)]] == [0, 0, 1]
    assert watched.raised[0][1].before.rate < 0.05


def test_an_accepted_rise_is_usual_and_countless_tags_take_no_more_room():
    runs = Runs()
    runs.come(300, ["de", "en"], 0.03)
    runs.come(600, ["de", "en"], 0.03, de=0.5)
    runs.detector.accept(*runs.detector.rises)
    runs.come(600, ["de", "en"], 0.03, de=0.5)
    for number, (failed, _) in enumerate(islice(runs.traffic.verdicts(0.03, {}), 1000)):
        runs.observe(failed, number)
    assert (
        len(runs.raised),
        len(runs.detector.past.series) <= 201,
        "tag:de" in runs.detector.past.series,
    ) == (
        1,
        True,
        True,
    )
