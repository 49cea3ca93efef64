from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from benchmarks.alerts import Traffic, Watched, false_alerts_a_year, share_caught
from reviewloop.delivery.models import Delivery
from reviewloop.runs.models import Run
from reviewloop.trends.detector import Detector
from reviewloop.trends.models import Alert, Watch
from tests.support.invoice import CHECKS, RIGHT, WRONG_TOTAL
from tests.support.people import publish, queue_run, work


@pytest.fixture
def runs(db, settings):
    settings.SENDS_EMAIL, rubric = True, publish()

    def runs(count, *kinds):
        """Each kind is a draft and its tag."""
        for draft, tag in kinds * count:
            queue_run(draft, rubric, tags=[tag])
        work()

    return runs


@pytest.fixture
def de_fails(runs, manager):
    for tag in ("de", "en", "fr", "es"):
        runs(20, (RIGHT, tag))
    runs(15, (WRONG_TOTAL, "de"))


def alerts(manager):
    return {one["tag"]: one for one in manager.get("/trends/alerts").json()["items"]}


def test_one_alert_names_what_the_failures_share_and_closes_by_itself(runs, manager):
    runs(60, (RIGHT, "web"))
    runs(8, (RIGHT, "web"), (WRONG_TOTAL, "import"))
    [alert] = alerts(manager).values()
    assert (alert["criterion"], alert["shared"], alert["closed_at"]) == ("total", ["the tag import"], None)
    assert (alert["baseline"], alert["examples"][0]["detail"]) == (0, "says $140; the total is $120")
    assert Alert.objects.get().began_at == Run.objects.filter(tags__name="import").earliest("pk").finished_at
    assert "share the tag import" in Delivery.objects.get().notice["body"]
    runs(40, (RIGHT, "import"))
    assert Alert.objects.get().closed_at


def test_only_its_own_tag_recovers_an_alert_which_then_keeps_its_rise(de_fails, runs, manager):
    runs(30, (RIGHT, "en"))
    assert alerts(manager)["de"]["closed_at"] is None
    runs(3, (RIGHT, "de"))
    runs(15, (WRONG_TOTAL, "fr"))
    assert (alerts(manager).keys(), Delivery.objects.count()) == ({"de", "fr"}, 2)
    runs(12, (RIGHT, "de"))
    de = alerts(manager)["de"]
    assert (de["closed_as"], de["rate"], alerts(manager)["fr"]["closed_at"]) == ("recovered", 1, None)
    assert manager.web.get("/trends/runs/", {"alert": de["id"]}).context["count"] == 15


def test_an_acknowledged_rise_raises_no_other_alert(de_fails, runs, manager):
    manager.web.post(f"/trends/alerts/{alerts(manager)['de']['id']}/acknowledge/")
    runs(20, (WRONG_TOTAL, "de"))
    assert [alert.closed_as for alert in Alert.objects.all()] == ["acknowledged"]


def test_a_removed_criterion_closes_its_alert_and_keeps_its_row(de_fails, manager):
    publish(criteria=CHECKS[1:])
    work()
    assert alerts(manager)["de"]["closed_as"] == "removed"
    a_later_week = {"rubric": "invoice", "from": timezone.localdate() + timedelta(1)}
    page = manager.web.get("/trends/", a_later_week | {"to": timezone.localdate() + timedelta(7)}).text
    assert '<th scope="row">Total (removed)</th>' in page


def test_failures_that_merely_end_last_are_no_rise(db):
    rubric = publish()
    slow = [queue_run(RIGHT if number % 5 else WRONG_TOTAL, rubric) for number in range(80)][::5]
    waiting = Run.objects.filter(pk__in=[run.pk for run in slow])
    waiting.update(status="running", not_before=timezone.now() + timedelta(1))
    work()
    waiting.update(status="queued", not_before=timezone.now())
    work()
    assert (Alert.objects.count(), Watch.objects.get().detectors["total"]["seen"]) == (0, 80)


def test_a_cause_that_is_no_tags_raises_three_alerts_at_most():
    detector, times = Detector(), iter(range(1, 9999))
    for failed in (False, True):
        for tag in "abcdefgh":
            for _ in range(30):
                detector.observe(failed, next(times), [tag])
    assert [rise.tag for rise in detector.rises] == ["a", "b", ""]


def test_a_tag_that_always_fails_more_often_raises_nothing_when_its_batch_comes():
    detector, chance, times = Detector(), Random(1), iter(range(900, 10**8, 900))
    mixed = [chance.choice(["en", "en", "en", "ja"]) for _ in range(600)]
    for tag in mixed + (["en"] * 400 + ["ja"] * 100) * 2:
        assert not detector.observe(chance.random() < (0.4 if tag == "ja" else 0.02), next(times), [tag])


@pytest.mark.parametrize("bursts", [False, True])
def test_false_alerts_in_a_short_simulation(bursts):
    assert false_alerts_a_year(10, 0.05, 8, Traffic(Random(1), bursts, bursts)) < 1


def test_a_jump_and_a_slow_drift_are_noticed():
    assert share_caught(10, 60, Traffic(Random(1)))[0] >= 0.9
    watched = Watched(96, Traffic(Random(3)))
    assert (watched.alerts_in(3000, 0.3), watched.alerts_in(600, 0.48)) == (0, 1)
