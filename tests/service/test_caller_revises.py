import json

import pytest
from django.utils import timezone

from escalations.models import Escalation
from reviewloop import library
from reviewloop.core.models import Event
from reviewloop.delivery.actions import add_webhook, address_events
from reviewloop.delivery.models import Delivery
from reviewloop.lifecycle.report import run_json
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.runs.actions import stop_awaiting_late_drafts
from reviewloop.runs.models import Run, RunTexts
from tests.support import invoice
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER, WRONG_TOTAL, WRONG_TOTAL_NO_DATE
from tests.support.people import publish, work


@pytest.fixture
def caller(program):
    class Caller:
        def begin(self, draft, **more):
            body = {"rubric": "invoice", "input": ORDER, "draft": draft, "revise": "caller", **more}
            self.id = program.post("/runs", body).json()["id"]
            return self.now()

        def send(self, draft, after_round, by=program):
            return by.post(
                f"/runs/{self.id}/drafts", {"draft": draft, "after_round": after_round}
            ).status_code

        def now(self):
            work()
            return program.get(f"/runs/{self.id}").json()

    return Caller()


def test_the_caller_writes_even_where_the_rubric_has_a_writer(caller, manager):
    publish(writer=WRITER)  # whose model is not even set
    run = caller.begin(WRONG_TOTAL, reference="Zelda")
    feedback = run["feedback"]
    assert (run["status"], run["output"], Escalation.objects.count()) == ("awaiting_draft", None, 0)
    assert (feedback["round"], feedback["draft"], feedback["note"]) == (1, WRONG_TOTAL, None)
    assert (caller.send(RIGHT, 1), caller.now()["output"], caller.now()["feedback"]) == (202, RIGHT, None)
    assert "fixed Total" in manager.web.get(Run.objects.get().get_absolute_url()).text
    erase(Whose("Zelda"), actor=None)
    assert ("candle" in str(RunTexts.objects.values()), caller.now()["erased"]) == (False, True)


def test_the_same_draft_again_changes_nothing_and_one_out_of_turn_is_refused(caller, admin):
    publish()
    caller.begin(WRONG_TOTAL_NO_DATE)
    assert [caller.send(RIGHT, 0), caller.send(RIGHT, 2), caller.send(RIGHT, 1, by=admin)] == [409, 409, 403]
    assert [caller.send(NO_DATE, 1), caller.send(NO_DATE, 1), caller.send(RIGHT, 1)] == [202, 202, 409]
    caller.now()
    assert [caller.send(NO_DATE, 1), caller.send(RIGHT, 2), caller.send(NO_DATE, 1)] == [202, 202, 202]
    assert [round["draft"] for round in caller.now()["rounds"]] == [WRONG_TOTAL_NO_DATE, NO_DATE, RIGHT]


@pytest.mark.parametrize(
    ("bounds", "second", "reason", "best"),
    [
        ({"max_rounds": 2}, NO_DATE, "max_rounds", 2),
        ({}, "Worse", "no_progress", 1),
        ({}, "discount", "needs_human", 2),
    ],
)
def test_the_loops_bounds_hold(caller, bounds, second, reason, best):
    publish(loop=bounds)
    caller.begin(WRONG_TOTAL_NO_DATE)
    caller.send(second, 1)
    assert [caller.now()[key] for key in ("status", "stop_reason", "best_round")] == [
        "escalated",
        reason,
        best,
    ]


def test_a_caller_that_stays_away_is_escalated_and_a_send_back_awaits_it_again(caller, operator):
    publish()
    asking = add_webhook("https://hooks.example/never-called", ["run.awaiting_draft"], actor=None)
    add_webhook("https://hooks.example/never-called", actor=None)
    caller.begin(NO_DATE)
    Run.objects.update(deadline=timezone.now())
    stop_awaiting_late_drafts()
    assert (caller.now()["stop_reason"], caller.send(RIGHT, 1)) == ("timeout", 409)
    operator.decide(operator.claim(), "send_back", reason="The date, please")
    feedback = caller.now()["feedback"]
    assert (feedback["note"], "The date, please" in feedback["text"]) == ("The date, please", True)
    address_events()
    told = Delivery.objects.filter(event__type="run.awaiting_draft")
    assert ([one.webhook for one in told], run_json(Run.objects.get(), Event.objects.last())["feedback"]) == (
        [asking] * 2,
        feedback,
    )
    assert (caller.send(RIGHT, feedback["round"]), caller.now()["status"]) == (202, "passed")


def test_a_run_that_awaits_can_be_superseded_and_one_needs_a_first_draft(caller, program):
    publish()
    first = caller.begin(NO_DATE, reference="A")["id"]
    caller.begin(RIGHT, reference="A", supersede=True)
    assert program.get(f"/runs/{first}").json()["status"] == "cancelled"
    assert program.post("/runs", {"rubric": "invoice", "input": {}, "revise": "caller"}).status_code == 422


@pytest.mark.django_db(transaction=True)
def test_a_wait_ends_when_its_time_is_up(program):
    publish()
    answer = program.post("/runs?wait=0.05", {"rubric": "invoice", "input": ORDER, "draft": RIGHT})
    assert (answer.status_code, answer.json()["status"]) == (202, "queued")
    assert program.get(f"/runs/{answer.json()['id']}", wait=301).status_code == 422


def test_a_key_that_was_stored_before_callers_could_revise_still_matches():
    from reviewloop.api.runs import NewRun

    keys = ["input", "draft", "reference", "priority", "tags", "metadata", "supersede", "rubric"]
    assert list(NewRun(rubric="a", input={}).model_dump()) == keys


def test_the_library_takes_the_same_function():
    told = []

    def write(feedback):
        told.append(feedback)
        return RIGHT if feedback else WRONG_TOTAL

    run = library.run(invoice.rubric(writer=WRITER | {"angles": ["a", "b"]}), ORDER, generate=write)
    assert (run.output, told[0], told[1].draft, run.calls) == (RIGHT, None, WRONG_TOTAL, [])
    assert json.dumps(told[1].as_json())
    with pytest.raises(library.BadInput, match="what generate returned must be text"):
        library.run(invoice.rubric(), ORDER, generate=lambda feedback: None)
