import pytest

from escalations.models import Decision, Label
from reviewloop.core.models import Event
from tests.support.invoice import NO_DATE, ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL, WRONG_TOTAL_NO_DATE
from tests.support.model_server import Say, verdict
from tests.support.people import finished, fresh, publish, skip_waits, work


def test_a_wrong_edit_is_refused_and_changes_nothing(operator):
    finished(WRONG_TOTAL)
    item = operator.claim()
    for action, more in (("approve", {}), ("edit", {"text": NO_DATE}), ("approve", {"override": True})):
        refused = operator.decide(item, action, **more)
        assert (refused.status_code, bool(refused.json()["findings"])) == (422, True)
    assert operator.claim() == item
    run = operator.decide(item, "edit", text=RIGHT).json()
    assert (run["status"], run["output"], run["decision"]["by"]) == ("approved", RIGHT, "operator")


def test_an_approval_sent_twice_is_one_decision_and_one_event(operator):
    finished(WRONG_TOTAL)
    item = operator.claim()
    answers = [operator.decide(item, "approve", override=True, reason="Agreed by phone") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 409]
    assert (Decision.objects.get().override, Event.objects.filter(type="run.approved").count()) == (True, 1)


@pytest.mark.parametrize(
    ("action", "more", "status"),
    [
        ("reject", {"reason": " "}, 422),
        ("send_back", {"reason": "Again"}, 422),
        ("edit", {}, 422),
        ("edit", {"text": " \n", "override": True, "reason": "x"}, 422),
        ("approve", {"text": RIGHT}, 422),
        ("approve", {"round": 9}, 422),
        ("edit", {"text": RIGHT, "input_patch": {"a": 1}}, 422),
        ("edit", {"text": "x" * 200_001}, 413),
        ("edit", {"text": RIGHT, "version": 7}, 409),
    ],
    ids=range(9),
)
def test_refusals(operator, action, more, status):
    run = finished(WRONG_TOTAL)
    assert operator.decide(operator.claim(), action, **more).status_code == status
    assert fresh(run).status == "escalated"


def test_a_check_error_takes_an_override(operator):
    finished(RIGHT, input={})
    assert (
        "could not be checked" in operator.decide(operator.claim(), "approve").json()["findings"][0]["detail"]
    )


def test_a_cut_off_text_takes_an_override_even_as_an_edit(operator, model):
    model.writer = [Say(RIGHT, stop_reason="max_tokens")]
    finished(rubric=publish(writer=WRITER))
    item = operator.claim()
    for action, more in (("approve", {}), ("edit", {"text": RIGHT + "\n"})):
        assert operator.decide(item, action, **more).json()["findings"][0]["criterion"] == "_incomplete"
    assert operator.decide(item, "edit", text=RIGHT + " Thank you.").status_code == 200


def test_with_no_draft_there_is_nothing_to_approve_but_one_can_be_written(operator, model):
    model.writer = [Say(stop_reason="refusal")]
    finished(rubric=publish(writer=WRITER))
    item = operator.claim()
    assert operator.decide(item, "approve", override=True, reason="x").status_code == 422
    assert operator.web.get(f"/queue/{item['id']}/").status_code == 200
    assert operator.decide(item, "edit", text=RIGHT).json()["output"] == RIGHT


def test_a_person_may_overrule_the_judge(operator, manager, model):
    model.judge = [verdict(tone="Pay")]
    finished(RIGHT, publish(TONE))
    assert operator.decide(operator.claim(), "approve").json()["decision"]["override"] is False
    work()
    assert [row["overruled"] for row in manager.get("/trends/criteria").json()["items"] if row["open"]] == [1]


def test_any_round_can_be_released(operator, model):
    model.writer = [NO_DATE, WRONG_TOTAL]
    finished(rubric=publish(writer=WRITER))
    assert (
        operator.decide(operator.claim(), "approve", round=2, override=True, reason="x").json()["output"]
        == WRONG_TOTAL
    )


def test_sending_back_starts_a_fresh_attempt_on_a_mended_input(operator, model):
    model.writer = [WRONG_TOTAL]
    run = finished(rubric=publish(writer=WRITER, loop={"max_rounds": 1}))
    patch = {"items": [{"qty": 1, "unit_price": 140}]}
    assert (
        operator.decide(operator.claim(), "send_back", reason="One big set", input_patch=patch).json()[
            "status"
        ]
        == "queued"
    )
    work()
    assert all(words in model.calls[1].text for words in (WRONG_TOTAL, "One big set", '"total": "140"'))
    assert "the total is $120" not in model.calls[1].text
    run = operator.get(f"/runs/{run.uid}").json()
    assert (run["status"], run["input"]) == ("passed", ORDER | patch)
    assert [(round["number"], round["attempt"]) for round in run["rounds"]] == [(1, 1), (2, 2)]


def test_sending_back_buys_the_same_text_no_second_roll(operator, model):
    model.writer, model.judge = [RIGHT], [verdict(tone="Pay"), verdict(tone=True)]
    run = finished(rubric=publish(TONE, writer=WRITER))
    operator.decide(operator.claim(), "send_back", reason="Warmer")
    work()
    assert (fresh(run).status, fresh(run).stop_reason, len(model.asked("judge"))) == (
        "escalated",
        "no_progress",
        1,
    )


def test_a_held_draft_that_was_sent_back_is_not_released_when_the_writer_fails(operator, model):
    model.writer = [Say(status=400)]
    run = finished(RIGHT, publish(writer=WRITER, review={"hold_when": "total > 100"}))
    operator.decide(operator.claim(), "send_back", reason="Shorter", input_patch={"items": []})
    work()
    assert (fresh(run).status, fresh(run).stop_reason, fresh(run).best_round) == (
        "escalated",
        "model_error",
        1,
    )


def test_four_eyes(operator, colleague):
    finished(WRONG_TOTAL, publish(review={"four_eyes": True}))
    assert operator.decide(operator.claim(), "edit", text=RIGHT).json()["output"] is None
    assert operator.post("/escalations/claim").status_code == 204
    second = colleague.get("/escalations").json()["items"][0]
    assert (second["kind"], operator.decide(second, "approve").status_code) == ("second_look", 403)
    assert operator.web.get(f"/queue/{second['id']}/").status_code == 200
    assert colleague.claim()["text"] == colleague.decide(second, "approve").json()["output"] == RIGHT


def test_an_audit_looks_at_a_released_text_and_cannot_take_it_back(operator):
    run = finished(RIGHT, publish(review={"audit_rate": 1}))
    item = operator.claim()
    assert (run.status, item["kind"]) == ("passed", "audit")
    after = operator.decide(item, "reject", reason="Wrong name").json()
    assert (after["status"], after["output"], Event.objects.count()) == ("passed", RIGHT, 1)


def test_nothing_leaves_while_it_can_be_undone(operator, colleague):
    run = finished(WRONG_TOTAL)
    item = operator.claim()
    operator.decide(item, "edit", text=RIGHT, undoable=True)
    work()
    assert (fresh(run).status, colleague.post("/escalations/claim").status_code) == ("escalated", 204)
    assert colleague.post(f"/escalations/{item['id']}/undo").status_code == 409
    again = operator.post(f"/escalations/{item['id']}/undo").json()
    assert operator.decide(item, "reject", reason="Stale").status_code == 409
    operator.decide(again, "edit", text=RIGHT, undoable=True)
    skip_waits()
    work()
    assert (fresh(run).status, operator.post(f"/escalations/{item['id']}/undo").status_code) == (
        "approved",
        409,
    )


def test_cancelling_overtakes_a_decision_that_has_not_taken_effect(operator):
    run = finished(WRONG_TOTAL)
    operator.decide(operator.claim(), "edit", text=RIGHT, undoable=True)
    operator.post(f"/runs/{run.uid}/cancel")
    skip_waits()
    work()
    assert (fresh(run).status, fresh(run).texts.output) == ("cancelled", None)


def test_labels(operator):
    finished(WRONG_TOTAL)
    route = f"/escalations/{operator.claim()['id']}/labels"
    for body in ({"finding": 0}, {"finding": 0}, {"criterion": "due_date", "detail": "Wrong year"}):
        assert operator.post(route, body).status_code == 200
    assert list(Label.objects.order_by("id").values_list("verdict", "criterion")) == [
        ("wrong", "total"),
        ("missed", "due_date"),
    ]
    assert operator.post(route, {"finding": 1}).status_code == operator.post(route, {}).status_code == 422


def test_the_audit_log_tells_who_saw_and_decided_and_why(operator, admin):
    finished(WRONG_TOTAL, reference="INV-1")
    operator.decide(operator.claim(), "approve", override=True, reason="Agreed by phone")
    events = admin.get("/audit", reference="INV-1", actor="operator").json()["items"]
    assert [(event["action"], event["reason"]) for event in events] == [
        ("item.approve", "Agreed by phone"),
        ("run.seen", None),
        ("item.held", None),
    ]
    export = b"".join(
        admin.web.get("/admin/audit/export.csv", {"action": "approve"}).streaming_content
    ).decode()
    assert (len(export.splitlines()), "Agreed by phone,True" in export) == (2, True)


def test_an_editor_cannot_get_their_text_back_through_the_writer(operator, colleague, model):
    model.writer = [RIGHT]
    rules = {"writer": WRITER, "loop": {"max_rounds": 1}, "review": {"four_eyes": True, "hold_when": "true"}}
    finished(WRONG_TOTAL, publish(**rules))
    operator.decide(operator.claim(), "edit", text=RIGHT)
    colleague.decide(colleague.claim(), "send_back", reason="Warmer")
    work()
    assert operator.decide(colleague.get("/escalations").json()["items"][0], "approve").status_code == 403


def test_an_attempt_with_no_whole_draft_loses_neither_the_best_nor_the_edit(operator, model):
    model.writer = [Say("", stop_reason="max_tokens")]
    finished(WRONG_TOTAL, publish(writer=WRITER, loop={"max_rounds": 1}))
    operator.decide(operator.claim(), "send_back", reason="Finish this", text="Half of my own wording")
    work()
    item = operator.claim()
    assert item["text"] == WRONG_TOTAL
    assert "Half of my own wording" in operator.web.get(f"/queue/{item['id']}/").text


def test_a_rubric_that_cannot_be_read_holds_up_no_other(operator, model):
    model.writer = [WRONG_TOTAL]
    broken, sound = finished(rubric=publish(writer=WRITER)), finished(WRONG_TOTAL, publish(slug="other"))
    operator.decide(operator.claim(), "send_back", reason="Again", undoable=True)
    operator.decide(operator.claim(), "edit", text=RIGHT, undoable=True)
    broken.version.source = broken.version.source.replace("states_date", "a_missing_plug_in")
    broken.version.save()
    skip_waits()
    work()
    assert (fresh(sound).status, operator.web.get("/queue/").status_code) == ("approved", 200)


def test_a_revision_is_shown_against_the_round_that_was_sent_back(operator, model):
    model.writer = [WRONG_TOTAL_NO_DATE, RIGHT]
    run = finished(NO_DATE, publish(writer=WRITER))
    operator.decide(operator.claim(), "send_back", reason="Start from this one", round=2)
    work()
    assert "Changes from round 2" in operator.web.get(run.get_absolute_url()).text
