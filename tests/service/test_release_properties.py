"""Several people do random things to one request, while its caller retries, hangs up or loses its process.

What is released, and what each caller got, is held to the test's own record.

Each walk follows its seed, and prints its steps if it fails. RELEASE_WALKS=2000 searches for longer.
"""

import json
import os
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from escalations.actions import deciding
from escalations.actions.deciding import Choice
from escalations.actions.effects import carry_out_due
from escalations.models import RELEASING, Action, Bulk, Decision, Escalation
from escalations.queries import escalation_for, queue_for
from reviewloop.core.models import RELEASES, Event, Team, User
from reviewloop.engine.checks import known_checks
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.exact_json import as_draft, data_in
from reviewloop.engine.loop.history import Offered
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.requests.item import Item
from reviewloop.engine.requests.request import CALLER_REVISES, WRITER_REVISES
from reviewloop.library import Finding, SlowCheck
from reviewloop.lifecycle import actions as lifecycle
from reviewloop.lifecycle import bulk, callers
from reviewloop.lifecycle.callers import follow_lapsed_callers
from reviewloop.pipelines import actions as pipelines
from reviewloop.pipelines.models import Pipeline
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Submission, add_draft, submit
from reviewloop.runs.billing.brakes import CallContext
from reviewloop.runs.models import RELEASED, Run, WaitingCaller
from reviewloop.runs.waiting import watcher
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.relaying import Relayed
from tests.support import pipelines as pipeline
from tests.support import raw_replies
from tests.support.invoice import WRITER
from tests.support.model_server import verdict
from tests.support.people import Person, publish, skip_waits, work
from tests.support.raw_replies import message, use
from tests.support.stepped_gateway import SteppedGateway

# A text breaks a criterion by holding its id. One that holds "silent" gets no verdict from the slow ones.
CRITERIA = [
    {"id": "quick", "check": "forbids", "phrases": ["quick"]},
    {"id": "fixed", "check": "forbids", "phrases": ["fixed"], "overridable": False},
    {"id": "slow", "check": "slow"},
    {"id": "tone", "judge": "It is warm."},
]
IDS = [criterion["id"] for criterion in CRITERIA]
TEXTS = [f"Hello. {flaws}" for flaws in ["", "Bye.", *IDS, "silent", "quick slow", "quick tone"]]
KINDS = ["writer", "pipeline", "caller", "reply", "answer", "call", "two calls", "call", "observed"]
WALKS, STEPS = int(os.environ.get("RELEASE_WALKS", 20)), 12

examined = set()  # criterion, text and input, each time that a slow criterion gives a verdict


class Slow(SlowCheck):
    READS = "written"

    def find(self, draft, facts):
        if "silent" in draft.text:
            raise CheckError("it is away")
        examined.add(("slow", draft.text, json.dumps(facts.input)))
        return [Finding("is flawed")] if "slow" in draft.text else []


def scripted(request, *_):
    if isinstance(request, Relayed):
        return Walk.latest.provider(request)
    if request.role == "writer":
        return Reply("Hello. Written.", "finished", "m")
    text, input = (
        request.prompt.split(f"<{tag}>\n")[1].split(f"\n</{tag}>")[0] for tag in ("draft", "input")
    )
    if "silent" in text:
        raise ModelFailure("it is away")
    examined.add(("tone", text, input))
    return Reply(verdict(tone="tone" not in text or "tone"), "finished", "m")


@dataclass
class Asked:
    choice: Choice
    known: set  # what had been examined by then


class Walk:
    latest = None

    def __init__(self, seed, people, token):
        Walk.latest = self
        self.chance, self.people, self.asked = Random(seed), people, {}
        self.four_eyes, self.kind = bool(seed % 2), KINDS[seed // 2 % len(KINDS)]
        self.slug, self.pipeline = f"rubric-{self.four_eyes}", None
        self.gateway, self.token = SteppedGateway(), token
        large = self.maybe(0.3)
        self.input = {"held": not (large and self.kind in ("writer", "pipeline")), "large": large}
        self.in_the_gap = set()  # the runs that were handed over just before their process died
        self.announced = {}  # for each release, whether its call was withheld at that moment
        item = Item(self.input, self.chance.choice(TEXTS))
        print(f"Walk {seed}: four eyes {self.four_eyes}, {self.kind}, {self.input}")
        examined.clear()
        if self.kind == "pipeline":
            self.pipeline = pipelines.start(Pipeline.named(self.slug, None).version, item, actor=None)
        elif self.kind in ("writer", "caller"):
            terms = CALLER_REVISES if self.kind == "caller" else WRITER_REVISES
            submit(Rubric.named(self.slug, None), [Submission.new(item, terms=terms)], actor=people[0])
        else:
            self.call()
        self.move_on()

    def step(self):
        """The sweeper may carry decisions out before a worker has got to them."""
        self.actor = self.chance.choice(self.people)
        moves = {
            self.release_at_the_desk: 6,
            self.release_by_api: 3,
            self.send_back: 2,
            self.undo: 1,
            self.end: 3 if not self.gateway.connections else 1,
            self.run_again: 1,
            self.in_bulk: 1,
        }
        if self.kind == "caller":
            moves[self.send_draft] = 3
        if Escalation.objects.filter(state="open", edit__first_of_two=True).exists():
            moves[self.approve_too] = 16
        if self.gateway.connections:
            moves |= {self.call: 3, self.interrupt: 2}
        with suppress(BadInput, ObjectDoesNotExist):  # a refusal is always safe
            self.chance.choices(list(moves), list(moves.values()))[0]()
        Escalation.objects.update(claimant=None, claimed_until=None)
        if self.maybe(0.8):
            skip_waits()
            work(count=False) if self.maybe(0.8) else carry_out_due()
        self.move_on()

    def move_on(self):
        """Between any two pieces of the gateway's work, a caller may go or the sweeper come by."""
        while self.gateway.step():
            if self.maybe(0.06):
                self.interrupt()
            if self.maybe(0.2):
                follow_lapsed_callers()
            self.check_calls()
        if not Escalation.objects.exists():
            work(count=False)

    def a_text(self):
        text = self.chance.choice(TEXTS[:2] if self.gateway.connections and self.maybe() else TEXTS)
        return as_draft({"say": text}) if self.kind in ("answer", "call", "two calls") else text

    def provider(self, request):
        """It words its reply anew each time."""
        names = {"answer": ["final_result"], "call": ["refund"], "two calls": ["refund", "refund"]}.get(
            self.kind, []
        )
        blocks = [use(name, json.loads(self.a_text()), f"call{at}") for at, name in enumerate(names)]
        request.response.message = message(*blocks or [raw_replies.text(self.a_text())])
        return Reply("", "finished", "m")

    def call(self):
        print("  a caller asks")
        slug = {
            "observed": "watched",
            "call": f"agent-{self.four_eyes}",
            "two calls": f"agent-{self.four_eyes}",
        }
        headers = {"x-api-key": self.token, "x-reviewloop-input": json.dumps(self.input)}
        self.gateway.call(slug.get(self.kind, self.slug), headers)

    def interrupt(self):
        if not (open := [one for one in self.gateway.connections if one.is_open]):
            return
        if self.maybe(0.7):
            print("  a caller hangs up")
            self.gateway.hang_up(self.chance.choice(open))
        else:
            print("  the gateway's process dies")
            self.in_the_gap |= set(Run.objects.filter(awaits_handover=True, withheld=False))
            self.gateway.crash()
            WaitingCaller.objects.update(lapses_at=timezone.now())

    def send_draft(self):
        run = Run.objects.latest("pk")
        add_draft(run, Offered(self.a_text(), run.rounds.count()), actor=self.people[0])

    def maybe(self, share=0.5):
        return self.chance.random() < share

    def item(self):
        return escalation_for(
            self.actor,
            self.chance.choice(
                [*Escalation.objects.exclude(state="closed")] or [Escalation.objects.latest("pk")]
            ).pk,
        )

    def decide(self, action, at_desk, **given):
        item, known = self.item(), set(examined)
        choice, how = (
            Choice(action, item.version, **given),
            {"undoable": True} if at_desk else {"context": CallContext()},
        )
        print(f"  {self.actor}, {'at the desk' if at_desk else 'by API'}: {choice}")
        self.asked[deciding.decide(item, choice, actor=self.actor, **how).pk] = Asked(choice, known)

    def release(self, at_desk, **given):
        text = self.a_text() if self.maybe(0.7) else None
        self.decide(Action.EDIT if text else Action.APPROVE, at_desk, text=text, **given)

    def release_at_the_desk(self):
        overrides = self.chance.sample(IDS, self.chance.randrange(3))
        self.release(True, overrides=overrides, reason="Why" if overrides else "")

    def release_by_api(self):
        override = self.maybe()
        self.release(False, override_all=override, reason="Why" if override else "", ask_judge=self.maybe())

    def approve_too(self):
        """Whoever gave the first approval tries as well."""
        self.decide(Action.APPROVE, self.maybe(), override_all=True, reason="Why")

    def send_back(self):
        text, patch = (
            TEXTS[0] if self.maybe(0.3) else None,
            {"held": self.maybe(), "new": 1} if self.maybe() else None,
        )
        self.decide(Action.SEND_BACK, self.maybe(), text=text, input_patch=patch, reason="Again")

    def undo(self):
        self.actor = next((one.by for one in Decision.objects.exclude(commit_at=None)), self.actor)
        print(f"  {self.actor} undoes")
        deciding.undo(self.item(), actor=self.actor)

    def end(self):
        if self.maybe(0.3):
            return self.decide(Action.REJECT, self.maybe(), reason="No")
        print(f"  {self.actor} cancels")
        if self.pipeline and self.maybe(0.7):
            pipelines.cancel(self.pipeline, actor=self.actor)
        else:
            lifecycle.cancel(Run.objects.latest("pk"), actor=self.actor)
        return self.run_again() if self.maybe(0.8) else None

    def run_again(self):
        run = self.chance.choice([*Run.objects.order_by("-pk")[:2]] or [Run.objects.latest("pk")])
        print(f"  {self.actor} runs {run.pk} again")
        lifecycle.run_again(run, actor=self.actor)

    def in_bulk(self):
        """Or the last one is undone, or the items fall overdue."""
        if self.maybe(0.1):
            print("  the items fall overdue")
            Escalation.objects.update(due_at=timezone.now())
        elif under_way := Bulk.objects.filter(ended_at=None).last():
            print("  a bulk action is undone")
            bulk.undo(under_way)
        else:
            order = bulk.Order(self.chance.choice(["run_again", "assign"] * 3 + ["reject"]), "No")
            print(f"  {self.actor}, in bulk: {order}")
            awaited = set(Escalation.objects.filter(state="open", awaited_until__isnull=False))
            started = bulk.start(order, queue_for(self.actor), undoable=True, actor=self.actor)
            assert not awaited & set(started.items.all())

    def check(self):
        """Returns whether a text has been released."""
        releases = list(Event.objects.filter(type__in=RELEASES))
        firsts = [first_of(Run.objects.get(pk=event.run_id)) for event in releases]
        assert len(firsts) == len(set(firsts)) and not (releases and self.kind == "observed")
        self.check_calls()
        for event in releases:
            assert not Event.objects.filter(type="pipeline.cancelled", pk__lt=event.pk).exists()
            run = Run.objects.get(pk=event.run_id)
            decision = run.decisions.latest("pk") if run.status == "approved" else None
            for id in IDS:
                self.require_passed_or_waived(id, run, decision)
            if self.four_eyes and (editors := self.editors(run)):
                assert decision and decision.by not in editors
            if run.texts.input["large"] and (decision or not run.is_first_attempt):
                approvals = run.decisions.filter(action__in=RELEASING, text=run.texts.output, commit_at=None)
                assert len({one.by for one in approvals}) >= 2
        assert not Escalation.objects.filter(state="in_bulk", awaited_until__isnull=False).exists()
        return bool(releases)

    def check_calls(self):
        """One item for each part of the request, and each caller gets only what was released."""
        parts = list(Escalation.objects.exclude(state="closed").values_list("run__tool", "run__call_number"))
        assert len(parts) == len(set(parts))
        runs = Run.objects.filter(tool="refund").select_related("texts")
        for run in runs:
            assert run.texts.input["held"] and "new" not in run.texts.input
            assert not run.rounds.exclude(draft=run.texts.first_draft).exists()
            if Event.objects.filter(type__in=RELEASES, run_id=run.pk).exists():
                assert self.announced.setdefault(run, run.withheld) == run.withheld
        for got in (one for one in self.gateway.connections if one.reply and self.kind != "observed"):
            released = Run.objects.filter(status__in=RELEASED).values_list("texts__output", flat=True)
            for block in got.reply["content"]:
                assert block.get("text") in released or block["input"] in map(data_in, released)

    def check_at_the_end(self):
        """Once every caller has gone, `withheld` says what they got, and each release has been announced."""
        for connection in self.gateway.connections:
            self.gateway.hang_up(connection)
        while self.gateway.step():
            pass
        WaitingCaller.objects.update(lapses_at=timezone.now())
        follow_lapsed_callers()
        self.check()
        replies = (one.reply for one in self.gateway.connections if one.reply)
        got = Counter(
            block["input"]["say"]
            for reply in replies
            for block in reply["content"]
            if block.get("name") == "refund"
        )
        given = Run.objects.filter(tool="refund", withheld=False)
        said, unsure = (
            Counter(data_in(run.texts.output)["say"] for run in runs) for runs in (given, self.in_the_gap)
        )
        assert said - unsure <= got <= said
        assert set(self.announced) == set(Run.objects.filter(tool="refund", status__in=RELEASED))
        return got.total()

    def require_passed_or_waived(self, id, run, decision):
        about = id, run.texts.output, json.dumps(run.texts.input)
        has_verdict = id in ("quick", "fixed") or about in examined
        if has_verdict and id not in run.texts.output:
            return
        assert decision and id != "fixed"
        assert id in decision.overridden + decision.unjudged + decision.overruled
        choice, known = self.asked[decision.pk].choice, self.asked[decision.pk].known
        overridden = decision.reason and (choice.override_all or id in (choice.overrides or []))
        assert overridden or (id == "tone" and (about in known or not choice.ask_judge))

    def editors(self, run):
        """Whoever changed this run's text, or the input that it has from an earlier run."""
        made = (
            (one, self.asked[one.pk].choice) for one in Decision.objects.filter(commit_at=None, in_bulk=False)
        )
        return {
            one.by
            for one, choice in made
            if (choice.input_patch and first_of(one.run) == first_of(run)) or (choice.text and one.run == run)
        }


def first_of(run):
    return first_of(run.rerun_of) if run.rerun_of else run


async def relayed(request, *rest):
    return scripted(request, *rest)


@pytest.fixture
def search(db, model, monkeypatch):
    monkeypatch.setattr("reviewloop.runs.billing.brakes.call_model", scripted)
    monkeypatch.setattr("reviewloop.runs.billing.brakes.relay", relayed)
    monkeypatch.setitem(known_checks(), "slow", Slow)
    people = User.objects.bulk_create(User(username=name, role="operator") for name in ("ana", "ben", "cem"))
    Team.objects.get().members.set(people)
    token, waits = Person("program", "client").token, {"models": ["*"], "wait_for_person_s": 3600}
    monkeypatch.setattr(watcher, "_watch", lambda: None)  # its thread could not see this transaction
    publish(slug="watched", criteria=CRITERIA, values={}, gateway=waits | {"mode": "observe"})
    for four_eyes in (False, True):
        slug, review = f"rubric-{four_eyes}", {"four_eyes": four_eyes, "hold_when": "held"}
        review |= {"two_approvals_when": "large", "when_overdue": "reject"}
        publish(
            slug=slug,
            criteria=CRITERIA,
            values={},
            writer=WRITER,
            loop={"max_rounds": 1},
            review=review,
            gateway=waits,
        )
        publish(slug=f"agent-{four_eyes}", gateway=waits | {"tools": {"refund": slug}})
        pipeline.publish({"id": "reply", "review": {"rubric": slug, "draft": "draft"}}, slug=slug)

    def walk_all():
        """Returns how many walks led to a release, and how many calls arrived."""
        released = arrived = 0
        for seed in range(WALKS):
            with transaction.atomic():
                walk, after = Walk(seed, people, token), 0
                with closing(walk.gateway):
                    for _ in range(STEPS):
                        walk.step()
                        if (after := after + walk.check()) > 2:
                            break
                    arrived += walk.check_at_the_end()
                released += bool(after)
                transaction.set_rollback(True)
        return released, arrived

    return walk_all


def test_every_release_is_cleared_and_made_once_and_withheld_is_true(search):
    released, arrived = search()
    assert released > WALKS / 3 and arrived >= WALKS / 20


def no_second_look_after_a_send_back(*given, write_down=deciding._written_down):
    decision = write_down(*given)
    decision.four_eyes &= decision.action != Action.SEND_BACK
    return decision


def hand_over_to_anyone(caller, runs, hand_over=callers.hand_over):
    hand_over(caller, runs)
    return True


GUARDS_TAKEN_OUT = {
    "waiting for the slow criteria": (
        "escalations.actions.deciding.JobStatus",
        SimpleNamespace(QUEUED="done", DONE="done"),
    ),
    "naming what is overridden": (
        "escalations.actions.deciding._named",
        lambda choice, text: IDS if choice.reason else [],
    ),
    "overridable: false": ("escalations.clearance._overridable", lambda *_: True),
    "verdicts on the exact text": ("escalations.candidate._digest", lambda *_: "any text"),
    "four eyes on a send-back": (
        "escalations.actions.deciding._written_down",
        no_second_look_after_a_send_back,
    ),
    "two approvals": ("escalations.actions.deciding.is_first_of_two", lambda *_: False),
    "two approvals after a send-back": ("reviewloop.lifecycle.actions.why_two_approvals", lambda *_: ""),
    "a second approval by someone else": ("escalations.queries.why_excluded", lambda *_: ""),
    "no bulk action while a caller waits": ("reviewloop.lifecycle.bulk._taken", Q),
    "one item for a repeat": ("reviewloop.lifecycle.callers.with_a_person", lambda *_: Run.objects.none()),
    "one hand-over": ("reviewloop.lifecycle.callers.hand_over", hand_over_to_anyone),
    "taking back what was not written": (
        "reviewloop.lifecycle.callers.leave",
        lambda caller, hung_up, not_written, leave=callers.leave: leave(caller, hung_up=hung_up),
    ),
    "a call's terms": ("reviewloop.gateway.tool_approval.TOOL_CALL", WRITER_REVISES),
    "a cancelled pipeline's end": ("reviewloop.pipelines.models.PipelineRun.cancelled", False),
}


@pytest.mark.trial
@pytest.mark.audit
@pytest.mark.parametrize("guard", GUARDS_TAKEN_OUT)
def test_the_search_fails_without(guard, search, monkeypatch):
    monkeypatch.setattr(*GUARDS_TAKEN_OUT[guard])
    monkeypatch.setitem(globals(), "WALKS", 600)
    with pytest.raises(AssertionError):
        search()
