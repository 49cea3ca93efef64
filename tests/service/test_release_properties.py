"""Several people do random things to one run. What is released is held to the test's own record.

Each walk follows its seed, and prints its steps if it fails. RELEASE_WALKS=2000 searches for longer.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace

import pytest
from django.db import transaction

from escalations.actions import deciding
from escalations.actions.deciding import Choice
from escalations.actions.effects import carry_out_due
from escalations.models import Action, Decision, Escalation
from escalations.queries import escalation_for
from reviewloop.core.models import RELEASES, Event, Team, User
from reviewloop.engine.checks import known_checks
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.requests.item import Item
from reviewloop.library import Finding, SlowCheck
from reviewloop.lifecycle import actions as lifecycle
from reviewloop.pipelines import actions as pipelines
from reviewloop.pipelines.models import Pipeline
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.brakes import CallContext
from reviewloop.runs.models import Run
from reviewloop.runtime.llm.failures import ModelFailure
from tests.support import pipelines as pipeline
from tests.support.invoice import WRITER
from tests.support.model_server import verdict
from tests.support.people import publish, queue_run, skip_waits, work

# A text breaks a criterion by holding its id. One that holds "silent" gets no verdict from the slow ones.
CRITERIA = [
    {"id": "quick", "check": "forbids", "phrases": ["quick"]},
    {"id": "fixed", "check": "forbids", "phrases": ["fixed"], "overridable": False},
    {"id": "slow", "check": "slow"},
    {"id": "tone", "judge": "It is warm."},
]
IDS = [criterion["id"] for criterion in CRITERIA]
TEXTS = [f"Hello. {flaws}" for flaws in ["", "Bye.", *IDS, "silent", "quick slow", "quick tone"]]
WALKS, STEPS = int(os.environ.get("RELEASE_WALKS", 60)), 12

examined = set()  # criterion, text and input, each time that a slow criterion gives a verdict


class Slow(SlowCheck):
    def find(self, draft, facts):
        if "silent" in draft.text:
            raise CheckError("it is away")
        examined.add(("slow", draft.text, json.dumps(facts.input)))
        return [Finding("is flawed")] if "slow" in draft.text else []


def scripted(request, *_):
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
    def __init__(self, seed, people):
        self.chance, self.people, self.asked = Random(seed), people, {}
        self.four_eyes, in_pipeline = bool(seed % 2), seed % 4 > 1
        slug, item = f"rubric-{self.four_eyes}", Item({"held": True}, self.chance.choice(TEXTS))
        print(f"Walk {seed}: four eyes {self.four_eyes}, in a pipeline {in_pipeline}, on {item.draft!r}")
        examined.clear()
        if in_pipeline:
            self.pipeline = pipelines.start(Pipeline.named(slug, None).version, item, actor=None)
        else:
            self.pipeline, _ = None, queue_run(item.draft, Rubric.named(slug, None), input=item.input)
        work(count=False)

    def step(self):
        """The sweeper may carry decisions out before a worker has got to them."""
        self.actor = self.chance.choice(self.people)
        moves = {
            self.release_at_the_desk: 6,
            self.release_by_api: 3,
            self.send_back: 2,
            self.undo: 1,
            self.end: 3,
            self.run_again: 1,
        }
        with suppress(BadInput):  # a refusal is always safe
            self.chance.choices(list(moves), list(moves.values()))[0]()
        Escalation.objects.update(claimant=None, claimed_until=None)
        if self.maybe(0.8):
            skip_waits()
            work(count=False) if self.maybe(0.8) else carry_out_due()

    def maybe(self, share=0.5):
        return self.chance.random() < share

    def item(self):
        return escalation_for(self.actor, Escalation.objects.latest("pk").pk)

    def decide(self, action, at_desk, **given):
        item, known = self.item(), set(examined)
        choice, how = (
            Choice(action, item.version, **given),
            {"undoable": True} if at_desk else {"context": CallContext()},
        )
        print(f"  {self.actor}, {'at the desk' if at_desk else 'by API'}: {choice}")
        self.asked[deciding.decide(item, choice, actor=self.actor, **how).pk] = Asked(choice, known)

    def release(self, at_desk, **given):
        text = self.chance.choice(TEXTS) if self.maybe(0.7) else None
        self.decide(Action.EDIT if text else Action.APPROVE, at_desk, text=text, **given)

    def release_at_the_desk(self):
        overrides = self.chance.sample(IDS, self.chance.randrange(3))
        self.release(True, overrides=overrides, reason="Why" if overrides else "")

    def release_by_api(self):
        override = self.maybe()
        self.release(False, override_all=override, reason="Why" if override else "", ask_judge=self.maybe())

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
        run = self.chance.choice(Run.objects.order_by("-pk")[:2])
        print(f"  {self.actor} runs {run.pk} again")
        lifecycle.run_again(run, actor=self.actor)

    def check(self):
        """Returns whether a text has been released."""
        releases = list(Event.objects.filter(type__in=RELEASES))
        assert len(releases) <= 1
        for event in releases:
            assert not Event.objects.filter(type="pipeline.cancelled", pk__lt=event.pk).exists()
            run = Run.objects.get(pk=event.run_id)
            decision = run.decisions.latest("pk") if run.status == "approved" else None
            for id in IDS:
                self.require_passed_or_waived(id, run, decision)
            if self.four_eyes and (editors := self.editors(run)):
                assert decision and decision.by not in editors
        return bool(releases)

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
        made = ((one, self.asked[one.pk].choice) for one in Decision.objects.filter(commit_at=None))
        return {one.by for one, choice in made if choice.input_patch or (choice.text and one.run == run)}


@pytest.fixture
def search(db, model, monkeypatch):
    monkeypatch.setattr("reviewloop.runs.billing.brakes.call_model", scripted)
    monkeypatch.setitem(known_checks(), "slow", Slow)
    people = User.objects.bulk_create(User(username=name, role="operator") for name in ("ana", "ben", "cem"))
    Team.objects.get().members.set(people)
    for four_eyes in (False, True):
        slug, review = f"rubric-{four_eyes}", {"four_eyes": four_eyes, "hold_when": "held"}
        publish(slug=slug, criteria=CRITERIA, values={}, writer=WRITER, loop={"max_rounds": 1}, review=review)
        pipeline.publish({"id": "reply", "review": {"rubric": slug, "draft": "draft"}}, slug=slug)

    def walk_all():
        """Returns how many walks led to a release. Each goes on for two steps after that."""
        released = 0
        for seed in range(WALKS):
            with transaction.atomic():
                walk, after = Walk(seed, people), 0
                for _ in range(STEPS):
                    walk.step()
                    if (after := after + walk.check()) > 2:
                        break
                released += bool(after)
                transaction.set_rollback(True)
        return released

    return walk_all


def test_every_release_is_cleared_and_there_is_one_at_most(search):
    assert search() > WALKS / 2


def no_second_look_after_a_send_back(*given, write_down=deciding._written_down):
    decision = write_down(*given)
    decision.four_eyes &= decision.action != Action.SEND_BACK
    return decision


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
    "a cancelled pipeline's end": ("reviewloop.pipelines.models.PipelineRun.cancelled", False),
}


@pytest.mark.trial
@pytest.mark.audit
@pytest.mark.parametrize("guard", GUARDS_TAKEN_OUT)
def test_the_search_fails_without(guard, search, monkeypatch):
    monkeypatch.setattr(*GUARDS_TAKEN_OUT[guard])
    with pytest.raises(AssertionError):
        search()
