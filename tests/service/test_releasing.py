"""Whatever a person releases has a verdict on every blocker for that exact text, or a waiver on record."""

from datetime import timedelta

import pytest
from django.utils import timezone

from escalations.actions.effects import carry_out_due
from escalations.models import Decision, Escalation, Verdicts
from reviewloop.core.models import Event, Mark
from reviewloop.engine.requests.item import Item
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.pipelines import actions as pipelines
from reviewloop.runs.models import Run
from reviewloop.worker.workload import Workload
from tests.support import pipelines as pipeline
from tests.support.invoice import ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.model_server import Say, verdict
from tests.support.people import finished, fresh, publish, skip_waits, work

PROGRAM = {"id": "lint", "check": "command", "name": "lint"}
CAP = {"id": "cap", "name": "Refund cap", "check": "forbids", "phrases": ["$2,500"]}
LINTED = RIGHT + " TODO"
FOUR_EYES = {"writer": WRITER, "loop": {"max_rounds": 1}, "review": {"four_eyes": True}}
OTHER_LINK = "https://elsewhere.example/pay"


@pytest.fixture(autouse=True)
def program_that_objects_to_todo(configure):
    configure('[programs.lint]\ncommand = ["sh", "-c", "! grep TODO"]\nplain = true')


def item_of(run):
    return run.escalations.latest("pk")


def at_desk(person, run, action, **typed):
    item = item_of(run)
    return person.web.post(item.get_absolute_url(), {"action": action, "version": item.version} | typed)


def outcome(run):
    """Once the slow criteria have run and the time to undo is over."""
    skip_waits()
    work()
    return fresh(run).texts.output


def criteria_in(refusal):
    assert refusal.status_code == 422, refusal.json()
    return [finding["criterion"] for finding in refusal.json()["findings"]]


def waivers(answer):
    decision = answer.json()["decision"]
    return {how: decision[how] for how in ("overridden", "unjudged", "overruled") if decision[how]}


def test_a_program_runs_on_an_edit_and_the_api_waits_for_it(operator):
    finished(LINTED, publish(PROGRAM))
    item, edit = operator.claim(), LINTED.replace("Your", "your")
    for _ in range(2):  # unlike the judge, it is not overruled by insisting
        assert criteria_in(operator.decide(item, "edit", text=edit, reason="Fine")) == ["lint"]
    assert waivers(operator.decide(item, "edit", text=edit, overrides=["lint"], reason="Fine")) == {
        "overridden": ["lint"]
    }


def test_at_the_desk_a_worker_runs_it_and_the_item_comes_back(operator, colleague):
    run, edit = finished(LINTED, publish(PROGRAM)), LINTED.replace("Your", "your")
    assert at_desk(operator, run, "release", text=edit).status_code == 302
    assert not Verdicts.objects.exists()
    assert outcome(run) is None
    assert "came back: it was not released" in operator.web.get("/queue/").text
    assert colleague.post("/escalations/claim").status_code == 204
    page = operator.web.post("/queue/next/", follow=True).text
    assert all(
        words in page for words in ("This came back to operator", edit, 'name="overrides" value="lint"')
    )
    assert at_desk(operator, run, "release", text=edit).status_code == 422
    at_desk(operator, run, "release", text=edit, overrides="lint", reason="Fine")
    assert (outcome(run), Decision.objects.get().overridden) == (edit, ["lint"])


def test_an_item_that_came_back_to_someone_who_has_left_is_offered_to_others(operator, colleague):
    run = finished(WRONG_TOTAL, publish(PROGRAM))
    at_desk(operator, run, "release", text=LINTED)
    outcome(run)
    Escalation.objects.update(came_back_at=timezone.now() - timedelta(hours=1))
    assert colleague.claim()["run_id"] == str(run.uid)


def test_the_release_waits_for_its_verdicts_and_can_be_undone_meanwhile(operator, model):
    run = finished(WRONG_TOTAL, publish(TONE))
    at_desk(operator, run, "release", text=RIGHT)
    skip_waits()
    carry_out_due()
    assert (fresh(run).status, model.calls) == ("escalated", [])
    assert "It is being checked" in operator.web.get("/queue/pending/").text
    assert operator.post(f"/escalations/{item_of(run).pk}/undo").status_code == 200
    assert (outcome(run), model.calls) == (None, [])


def test_the_judge_sees_a_mended_text_first(operator, model):
    run = finished(WRONG_TOTAL, publish(TONE))
    at_desk(operator, run, "release", text=RIGHT)
    assert (outcome(run), RIGHT in model.asked("judge")[0].text) == (RIGHT, True)
    shown = operator.get(f"/runs/{run.uid}")
    assert (waivers(shown), shown.json()["usage"]["calls"]) == ({}, 1)


def test_releasing_the_same_text_again_overrules_the_judge_and_another_text_does_not(operator, model):
    model.judge, run = [verdict(tone="Pay")], finished(WRONG_TOTAL, publish(TONE))
    for text in (RIGHT, RIGHT + " "):
        at_desk(operator, run, "release", text=text)
        assert outcome(run) is None
    assert "Releasing this text overrules the judge" in operator.web.get(item_of(run).get_absolute_url()).text
    item = item_of(run)
    operator.web.agree(item.get_absolute_url(), {"action": "release", "version": item.version, "text": RIGHT})
    assert (outcome(run), len(model.calls)) == (RIGHT, 2)
    assert waivers(operator.get(f"/runs/{run.uid}")) == {"overruled": ["tone"]}


def test_with_no_verdict_it_takes_a_reason_that_names_the_judge(operator, model):
    model.judge, run = [Say(status=401)], finished(WRONG_TOTAL, publish(TONE))
    for _ in range(2):  # a reason for something else waives nothing here
        at_desk(operator, run, "release", text=WRONG_TOTAL, overrides="total", reason="Agreed by phone")
        assert outcome(run) is None
    page = operator.web.get(item_of(run).get_absolute_url()).text
    assert all(words in page for words in ("rejected the API key", "Agreed by phone"))
    at_desk(operator, run, "release", text=WRONG_TOTAL, overrides=["total", "tone"], reason="I read it")
    assert (outcome(run), len(model.calls)) == (WRONG_TOTAL, 2)
    assert waivers(operator.get(f"/runs/{run.uid}")) == {"overridden": ["total"], "unjudged": ["tone"]}


def test_the_api_asks_the_judge_unless_told_not_to(operator, model):
    model.judge, rubric = [verdict(tone="Pay"), Say(status=400)], publish(TONE)
    for _ in range(3):
        finished(WRONG_TOTAL, rubric)
    assert waivers(operator.decide(operator.claim(), "edit", text=RIGHT, judge=False)) == {
        "unjudged": ["tone"]
    }
    assert model.calls == []
    for recorded in ("overruled", "unjudged"):
        item, edit = operator.claim(), {"text": RIGHT, "reason": "I read it"}
        assert criteria_in(operator.decide(item, "edit", **edit)) == ["tone"]
        assert waivers(operator.decide(item, "edit", **edit)) == {recorded: ["tone"]}


def test_a_reason_excuses_only_a_judge_that_is_still_away(operator, model):
    model.judge = [Say(status=400), verdict(tone="Pay")]
    finished(WRONG_TOTAL, publish(TONE))
    item, edit = operator.claim(), {"text": RIGHT, "judge": True, "reason": "Mended the total"}
    details = [operator.decide(item, "edit", **edit).json()["findings"][0]["detail"][:20] for _ in range(2)]
    assert details == ["could not be checked", "curt"]


def test_nobody_overrules_an_objection_that_only_a_colleague_has_heard(operator, colleague, model):
    model.judge = [verdict(tone="Pay")]
    finished(WRONG_TOTAL, publish(TONE))
    [item] = operator.get("/escalations").json()["items"]
    assert criteria_in(operator.decide(item, "edit", text=RIGHT, judge=True)) == ["tone"]
    assert criteria_in(colleague.decide(item, "edit", text=RIGHT)) == ["tone"]
    assert (waivers(colleague.decide(item, "edit", text=RIGHT)), len(model.calls)) == (
        {"overruled": ["tone"]},
        1,
    )


def test_a_release_at_the_desk_waits_out_a_rate_limit(operator, model):
    model.judge = [Say(status=429, headers={"retry-after": "30"}), verdict(tone=True)]
    run = finished(WRONG_TOTAL, publish(TONE))
    at_desk(operator, run, "release", text=RIGHT)
    work()
    assert item_of(run).state == "deciding"
    Mark.objects.all().delete()
    assert outcome(run) == RIGHT


def test_an_override_waives_only_what_it_names(operator, admin):
    run, edit = finished(WRONG_TOTAL, publish(CAP)), WRONG_TOTAL + " We refund $2,500."
    item, why = operator.claim(), {"text": edit, "reason": "Agreed by phone"}
    assert criteria_in(operator.decide(item, "edit", overrides=["total"], **why)) == ["cap"]
    assert criteria_in(operator.decide(item, "edit", overrides=["total"], override=True, **why)) == ["cap"]
    assert criteria_in(operator.decide(item, "edit", overrides=["total", "cap"], text=edit)) == [
        "total",
        "cap",
    ]
    assert 'did you mean "total"' in operator.decide(item, "edit", overrides=["totl"], **why).json()["detail"]
    assert at_desk(operator, run, "release", overrides="total", override="on", **why).status_code == 422
    assert waivers(operator.decide(item, "edit", override=True, **why)) == {"overridden": ["total", "cap"]}
    assert admin.get("/audit", action="item.edit").json()["items"][0]["subject"] == "overridden: total, cap"
    assert "overriding “Total”, “Refund cap”" in operator.web.get(run.get_absolute_url()).text


@pytest.mark.trial
@pytest.mark.parametrize(
    ("criterion", "text", "judge"),
    [
        (CAP, RIGHT + " $2,500", []),
        (PROGRAM, LINTED, []),
        (PROGRAM | {"name": "missing"}, RIGHT, []),
        (TONE, RIGHT, [verdict(tone="Pay")]),
        (TONE, RIGHT, [Say(status=400)]),
    ],
    ids=["a check", "a program", "a broken program", "the judge", "no verdict"],
)
def test_nobody_gets_past_what_is_not_overridable(admin, model, criterion, text, judge):
    model.judge, id = judge, criterion["id"]
    run = finished(WRONG_TOTAL, publish(criterion | {"overridable": False}))
    item = admin.claim()
    for how in ({}, {"judge": True}, {"judge": True}, {"override": True}, {"overrides": [id]}):
        assert criteria_in(admin.decide(item, "edit", text=text, reason="I insist", **how)) == [id]
    at_desk(admin, run, "release", text=text, overrides=id, reason="I insist")
    assert outcome(run) is None
    page = admin.web.get(item_of(run).get_absolute_url()).text
    assert ("which nobody may override" in page, "The checks pass" in page) == (True, False)


def test_a_verdict_on_another_input_does_not_count(operator, model):
    model.writer, rubric = [Say(status=400)], publish(TONE, writer=WRITER, review={"hold_when": "true"})
    run = finished(RIGHT, rubric)
    operator.decide(operator.claim(), "send_back", reason="New name", input_patch={"customer": "Zoë"})
    work()
    at_desk(operator, run, "approve")
    assert (outcome(run), len(model.asked("judge"))) == (RIGHT, 2)


def test_a_check_that_keeps_killing_its_worker_comes_back(operator, model):
    def die(*_):
        raise SystemExit

    run = finished(WRONG_TOTAL, publish(TONE))
    at_desk(operator, run, "release", text=RIGHT)
    for _ in range(3):
        with pytest.raises(SystemExit):
            Workload(lambda job: die).execute(Decision.objects.get().pk, "decision")
        skip_waits()
    assert (outcome(run), item_of(run).assignee) == (None, operator.user)


def test_erasure_takes_the_verdicts_too(operator, model):
    model.judge = [verdict(tone="Pay")]
    finished(WRONG_TOTAL, publish(TONE), "INV-1")
    operator.decide(operator.claim(), "edit", text=RIGHT, judge=True)
    assert Verdicts.objects.exists()
    erase(Whose("INV-1"), actor=None)
    assert not Verdicts.objects.exists()


@pytest.mark.parametrize("change", [{"input_patch": {"link": OTHER_LINK}}, {"text": "My own words"}], ids=str)
def test_under_four_eyes_a_send_back_with_a_change_needs_a_second_look(operator, colleague, model, change):
    model.writer = [f"{RIGHT} or {OTHER_LINK}"]
    run = finished(WRONG_TOTAL, publish(**FOUR_EYES))
    operator.decide(operator.claim(), "send_back", reason="Again", **change)
    assert outcome(run) is None
    second = colleague.claim()
    assert (second["kind"], operator.decide(second, "approve").status_code) == ("second_look", 403)
    told = "changed in the input" if "input_patch" in change else "My own words"
    assert told in colleague.web.get(item_of(run).get_absolute_url()).text
    assert colleague.decide(second, "approve").json()["output"] == model.writer[0]


def test_a_send_back_with_only_a_note_needs_none(operator, model):
    model.writer, run = [RIGHT], finished(WRONG_TOTAL, publish(**FOUR_EYES))
    at_desk(operator, run, "send_back", reason="Again", text=WRONG_TOTAL)
    assert outcome(run) == RIGHT


def test_running_it_again_does_not_launder_a_mended_input(operator, model):
    model.writer = [f"{RIGHT} or {OTHER_LINK}"]
    run = finished(rubric=publish(**FOUR_EYES), input=ORDER | {"link": "https://pay.example.com/i/7"})
    operator.decide(operator.claim(), "send_back", reason="Again", input_patch={"link": OTHER_LINK})
    for _ in range(2):
        work()
        run = Run.objects.get(uid=operator.post(f"/runs/{run.uid}/again").json()["id"])
    assert (outcome(run), item_of(run).kind) == (None, "second_look")


def test_the_buttons_do_what_they_say_on_an_unchanged_text(operator):
    held = finished(RIGHT, publish(review={"four_eyes": True, "hold_when": "true"}))
    at_desk(operator, held, "edit", text=RIGHT)
    assert (outcome(held), item_of(held).kind) == (None, "second_look")
    audited = finished(RIGHT, publish(slug="other", review={"audit_rate": 1}))
    at_desk(operator, audited, "edit", text=RIGHT)
    assert audited.decisions.get().action == "edit"


def test_a_rejection_from_a_stale_page_replaces_the_release_or_is_refused_aloud(operator):
    in_time, too_late = finished(WRONG_TOTAL), finished(WRONG_TOTAL)
    at_desk(operator, too_late, "release", text=RIGHT)
    outcome(too_late)
    refused = at_desk(operator, too_late, "reject", version=1, reason="No", text=RIGHT)
    assert (refused.status_code, "This was not done: you already edited it" in refused.text) == (409, True)
    for action, reason in [("release", ""), ("release", ""), ("reject", "No")]:
        assert at_desk(operator, in_time, action, version=1, reason=reason, text=RIGHT).status_code == 302
    assert (outcome(in_time), fresh(in_time).status) == (None, "rejected")


def reviewing_pipeline():
    version = pipeline.publish({"id": "reply", "review": {"rubric": "invoice", "draft": "draft"}})
    run = pipelines.start(version, Item(ORDER, WRONG_TOTAL), actor=None)
    work()
    return run, Run.objects.get()


def test_cancelling_a_pipeline_takes_the_right_to_cancel_its_review(operator, colleague):
    publish().reviewers.add(operator.user)
    run, review = reviewing_pipeline()
    at_desk(operator, review, "release", text=RIGHT)
    assert colleague.post(f"/pipeline-runs/{run.uid}/cancel").status_code == 403
    assert "/cancel/" not in colleague.web.get(run.get_absolute_url()).text
    assert outcome(review) == RIGHT


def test_a_cancelled_pipelines_review_cannot_be_run_again(operator):
    publish()
    run, review = reviewing_pipeline()
    operator.post(f"/pipeline-runs/{run.uid}/cancel")
    assert operator.post(f"/runs/{review.uid}/again").status_code == 409
    assert "Run again" not in operator.web.get(review.get_absolute_url()).text


@pytest.mark.parametrize("writer", [{"writer": WRITER}, {}], ids=["with a writer", "without"])
def test_a_missing_address_is_found_before_the_release_and_can_be_mended(operator, model, writer):
    model.writer = [RIGHT]
    run = finished(RIGHT, publish(deliver={"email": {"to": "email", "subject": "Invoice"}}, **writer))
    assert (run.status, "deliver.email" in run.stop_detail) == ("escalated", True)
    item = operator.claim()
    assert criteria_in(operator.decide(item, "approve")) == ["_undeliverable"]
    operator.decide(item, "send_back", reason="No address", input_patch={"email": "zoe@example.com"})
    assert (outcome(run), Event.objects.last().type) == (RIGHT, "run.passed")


def test_evaluate_says_what_is_releasable_and_runs_the_slow_criteria_if_asked(program, model):
    publish(TONE, PROGRAM, review={"hold_when": "vip"})

    def evaluate(draft=RIGHT, vip=False, **more):
        said = program.post(
            "/evaluate", {"rubric": "invoice", "input": ORDER | {"vip": vip}, "draft": draft} | more
        ).json()
        return said["passed"], said["releasable"], said["unjudged"]

    assert (evaluate(), model.calls) == ((False, False, ["tone", "lint"]), [])
    assert evaluate(judge=True) == (True, True, [])
    assert evaluate(judge=True, vip=True) == (True, False, [])
    assert evaluate(LINTED, judge=True) == (False, False, ["tone"])
