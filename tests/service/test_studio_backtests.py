import pytest
from django.apps import apps

from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.runtime.llm.calling import call_model
from reviewloop.studio import backtests, execution, trials
from reviewloop.studio.models import Change, Trial
from tests.support import invoice
from tests.support.editor import type_yaml
from tests.support.invoice import CHECKS, NO_DATE, RIGHT, TONE, WRONG_TOTAL
from tests.support.model_server import Say, verdict
from tests.support.people import finished, publish, skip_waits, work

pytestmark = pytest.mark.django_db(transaction=True)  # a trial has threads of its own

NO_THANKS = {"id": "thanks", "check": "forbids", "phrases": ["thanks"]}
KIND = TONE | {"judge": "The email is kind."}


def backtest(admin, source, **pressed):
    type_yaml(admin, source)
    url = admin.web.post("/rubrics/invoice/backtests/", pressed).url
    work()
    return url, backtests.SUMMARY.validate_python(Trial.objects.latest("id").result)


def everything_else():
    tables = (
        m
        for app in ("runs", "escalations", "trends", "delivery")
        for m in apps.get_app_config(app).get_models()
    )
    return [
        list(table.objects.order_by("pk").values()) for table in [*tables, apps.get_model("core", "Event")]
    ]


def test_it_shows_what_would_change_and_changes_nothing(admin, monkeypatch):
    monkeypatch.setattr(execution, "DRAFTS_AT_ONCE", 2)
    finished(RIGHT), finished(f"{RIGHT} Thanks", reference="thanked"), finished(f"{RIGHT} thanks")
    finished(NO_DATE, reference="undated")
    admin.decide(admin.claim(), "approve", override=True, reason="No date is needed")
    finished(WRONG_TOTAL)
    admin.decide(admin.claim(), "reject", reason="Wrong")
    work()
    before = everything_else()
    url, summary = backtest(admin, invoice.source(criteria=[CHECKS[0], NO_THANKS]))
    assert (summary.newly_fail, summary.failing, summary.newly_pass) == (2, {"thanks": 2}, 1)
    assert (summary.queued_before, summary.queued_after) == (2, 3)
    assert (summary.before.agreed, summary.after.agreed, summary.after.total) == (1, 2, 2)
    assert everything_else() == before
    assert "undated" in admin.web.get(f"{url}?only=pass").text
    assert ">Thanks</mark>" in admin.web.get(f"{url}?change={Change.objects.earliest('id').pk}").text
    erase(Whose("thanked"), actor=None)
    assert Change.objects.count() == 2


def test_a_new_hold_rule_adds_to_the_queue(admin):
    finished(RIGHT)
    _, summary = backtest(admin, invoice.source(review={"hold_when": "total > 100"}))
    assert (summary.newly_fail, summary.queued_before, summary.queued_after) == (0, 0, 1)


def test_the_judge_is_asked_only_if_wanted_and_only_about_what_changed(admin, model):
    rubric = publish(TONE)
    finished(RIGHT, rubric), finished(WRONG_TOTAL, rubric)
    model.calls.clear()
    model.judge = [verdict(tone="Pay")]
    assert backtest(admin, invoice.source(TONE, NO_THANKS), judge="")[1].undecided == 0
    assert backtest(admin, invoice.source(TONE, values={"total": "120"}))[1].undecided == 1
    assert backtest(admin, invoice.source(KIND))[1].undecided == 1
    assert "With the judge: 1 call, about $" in admin.web.get("/rubrics/invoice/backtests/").text
    assert model.calls == []
    assert backtest(admin, invoice.source(KIND), judge="")[1].failing == {"tone": 1}
    assert Trial.objects.latest("id").calls == 1


def test_it_goes_on_from_its_place_after_a_wait(admin, model, settings):
    settings.CONCURRENCY = 1
    finished(RIGHT), finished(f"{RIGHT} Two"), finished(f"{RIGHT} Three")
    model.judge = [verdict(tone="Pay"), Say(status=529), verdict(tone="Pay")]
    url, _ = backtest(admin, invoice.source(KIND), judge="")
    assert "Waiting: the model" in admin.web.get(url).text
    skip_waits()
    work()
    assert (Trial.objects.get().status, Change.objects.count(), len(model.calls)) == ("done", 3, 4)


def test_cancelling_stops_the_calls(admin, model, monkeypatch, settings):
    settings.CONCURRENCY, ask = 1, call_model
    finished(RIGHT), finished(f"{RIGHT} Two")
    monkeypatch.setattr(
        "reviewloop.runs.billing.brakes.call_model",
        lambda *call: trials.cancel(Trial.objects.get(), actor=admin.user) or ask(*call),
    )
    url, _ = backtest(admin, invoice.source(KIND), judge="")
    assert (len(model.calls), Trial.objects.get().calls) == (1, 1)
    assert "cancelled after 0 of 2" in admin.web.get(url).text


def test_drafts_that_now_depend_on_the_judge_lead(admin, model):
    rubric = publish(TONE)
    finished(f"{RIGHT} Thanks", rubric, "passed"), finished(NO_DATE, rubric, "undated")
    url, summary = backtest(admin, invoice.source(criteria=[CHECKS[0], NO_THANKS, TONE]))
    assert (summary.up_to_the_judge, summary.newly_pass, summary.newly_fail) == (1, 0, 1)
    listed = [(one.run.reference, one.passes) for one in admin.web.get(url).context["page"].items]
    assert listed == [("undated", None), ("passed", False)]
