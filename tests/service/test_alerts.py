from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from escalations.models import Escalation
from reviewloop.delivery.models import Delivery
from reviewloop.engine.requests.request import TOOL_CALL
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Origin
from reviewloop.runs.billing import spend
from reviewloop.runs.models import Run, Spend
from reviewloop.trends.models import Alert, Watch
from reviewloop.trends.spend_alerts import watch_spend
from reviewloop.trends.tally import tally
from tests.support.invoice import CHECKS, NO_DATE, RIGHT, WRITER, WRONG_TOTAL
from tests.support.people import many_finished, publish, queue_run, work


@pytest.fixture
def runs(db, settings):
    settings.SENDS_EMAIL, rubric = True, publish()

    def runs(count, *kinds):
        """Each kind is a draft and its tag."""
        for draft, tag in kinds * count:
            queue_run(draft, Rubric.named(rubric.slug, None), tags=[tag])
        work()

    return runs


@pytest.fixture
def de_fails(runs, manager):
    for tag in ("de", "en", "fr", "es"):
        runs(20, (RIGHT, tag))
    runs(15, (WRONG_TOTAL, "de"))


def alerts(manager):
    return {one["tag"]: one for one in manager.get("/trends/alerts").json()["items"]}


@pytest.mark.trial
def test_one_alert_names_what_the_failures_share_and_closes_by_itself(runs, manager):
    runs(60, (RIGHT, "web"))
    runs(8, (RIGHT, "web"), (WRONG_TOTAL, "import"))
    [alert] = alerts(manager).values()
    assert (alert["criterion"], alert["shared"], alert["closed_at"]) == ("total", ["the tag import"], None)
    assert (alert["baseline"], alert["examples"][0]["detail"]) == (0, "says $140; the total is $120")
    assert Alert.objects.get().began_at == Escalation.objects.earliest("pk").opened_at
    assert "100% of first drafts tagged import" in Delivery.objects.get().notice["body"]
    assert alert["summary"].endswith("against 0% of all runs before.")
    runs(105, (RIGHT, "import"))
    assert Alert.objects.get().closed_at
    late = manager.post(f"/trends/alerts/{alert['id']}/acknowledge")
    assert (late.status_code, "has recovered" in late.json()["detail"]) == (409, True)


@pytest.mark.trial
def test_only_its_own_tag_recovers_an_alert_which_then_keeps_its_rise(de_fails, runs, manager):
    runs(30, (RIGHT, "en"))
    assert alerts(manager)["de"]["closed_at"] is None
    runs(3, (RIGHT, "de"))
    runs(15, (WRONG_TOTAL, "fr"))
    assert (alerts(manager).keys(), Delivery.objects.count()) == ({"de", "fr"}, 2)
    runs(105, (RIGHT, "de"))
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
    assert (Alert.objects.count(), Watch.objects.get().detectors["criterion:total"]["seen"]) == (0, 80)


def test_up_from_is_what_the_table_shows_for_the_days_before(runs, manager, days_pass):
    for _ in range(2):
        runs(
            1, *[(RIGHT, "de")] * 9, (WRONG_TOTAL, "de"), *[(RIGHT, "de"), (RIGHT, "en"), (RIGHT, "fr")] * 10
        )
        days_pass()
    runs(4, (RIGHT, "de"))
    runs(12, (WRONG_TOTAL, "de"), (RIGHT, "en"))
    alert = alerts(manager)["de"]
    days = {"rubric": "invoice", "tag": "de", "from": alert["baseline_from"], "to": alert["baseline_to"]}
    total = manager.get("/trends/criteria", **days).json()["items"][0]
    assert alert["baseline"] == total["failed_first"] / total["runs"] == 2 / 40
    marks = manager.web.get("/trends/", {"to": timezone.localdate()}).context["charts"]["findings"]["marks"]
    assert [mark["texts"] for mark in marks] == [["Published: Invoice, version 1"], ["Alert: Invoice, Total"]]


def test_a_new_version_is_named_and_a_model_that_only_revises_is_not(runs, manager, model):
    model.writer = [RIGHT]
    publish(writer=WRITER)
    runs(40, (RIGHT, "web"))
    publish(writer=WRITER, loop={"max_rounds": 2})
    runs(10, (WRONG_TOTAL, "web"))
    [alert] = alerts(manager).values()
    assert (alert["tag"], alert["model"], alert["shared"]) == (None, None, ["version 3"])


def test_a_model_that_writes_worse_is_named(db, manager, model):
    model.writer = lambda asked: NO_DATE if asked.body["model"] == "claude-opus-5-6" else RIGHT
    usual, worse = (
        publish(writer=WRITER | {"model": name}, loop={"max_rounds": 1})
        for name in ("claude-sonnet-5-6", "claude-opus-5-6")
    )
    for rubric in [usual] * 35 + [worse, usual, usual] * 9:
        queue_run(None, rubric)
    work()
    [alert] = alerts(manager).values()
    assert (alert["criterion"], alert["model"]) == ("due_date", "claude-opus-5-6")


def test_more_refused_calls_raise_one_alert_that_names_the_tool(db, manager):
    """Each criterion fails too seldom for an alert of its own."""
    rubric = publish()

    def calls(count, draft, tool):
        many_finished(count, draft, rubric, terms=TOOL_CALL, origin=Origin(tool=tool))

    for tool in ("refund", "cancel"):
        calls(30, RIGHT, tool)
    for draft in (WRONG_TOTAL, NO_DATE, f"{RIGHT} A discount!") * 3:
        calls(1, draft, "refund")
    refused = Run.objects.filter(status="escalated")
    for run in refused:  # as under revise_calls
        run.escalations.all().delete()
    refused.update(status="rejected", stop_reason="agent_told")
    tally()
    [alert] = alerts(manager).values()
    assert (alert["kind"], alert["tool"], alert["criterion"], alert["rate"]) == (
        "refused_calls",
        "refund",
        None,
        1,
    )
    assert len(manager.get("/trends/runs", alert=alert["id"]).json()["items"]) == 9
    by_tool = {
        tool: manager.get("/trends/overview", tool=tool).json()["items"][0]["runs"]
        for tool in ("refund", "x")
    }
    assert by_tool == {"refund": 39, "x": 0}


def test_more_escalations_raise_an_alert_if_no_criterion_explains_them(runs, manager):
    runs(50, (RIGHT, "web"))
    publish(review={"hold_when": "true"})
    runs(10, (RIGHT, "web"))
    [alert] = alerts(manager).values()
    assert alert["summary"].startswith("Invoice: 100% of runs go to a person since")
    assert (alert["kind"], alert["shared"]) == ("escalations", ["version 2"])
    assert "The largest part is “Held for a person”." in alert["summary"]


def test_runs_that_people_send_round_again_are_no_rise(runs, operator):
    runs(5, *[(RIGHT, "web")] * 7, (WRONG_TOTAL, "web"))
    for _ in range(3):
        for item in operator.get("/escalations").json()["items"]:
            assert operator.post(f"/runs/{item['run_id']}/again").status_code == 202
        work()
    assert not Alert.objects.exists()


def test_a_jump_in_spend_raises_one_alert_until_a_day_is_usual_again(db, manager, days_pass, settings):
    settings.SENDS_EMAIL, rubric = True, publish()

    def a_day(usd, kind=Spend.Kind.RUN):
        days_pass()
        spend.record(kind, rubric.pk, None, Decimal(usd))
        watch_spend()
        return [(one["baseline"], one["closed_as"]) for one in manager.get("/trends/alerts").json()["items"]]

    assert [a_day(usd) for usd in (3, 3, 9, 3, 3, 0, 0, 11)] == [[]] * 8
    assert a_day(40, Spend.Kind.STUDIO) == [(4, None)]
    body = Delivery.objects.get().notice["body"]
    assert (
        "Spend is $40.00 a day" in body and "up from $4.00 a day" in body and "Trials in the studio" in body
    )
    assert [a_day(usd) for usd in (40, 15, 3)] == [[(4, None)]] * 3
    assert a_day(3) == [(4, "recovered")]
    assert [closed_as for _, closed_as in a_day(40)] == [None, "recovered"]
