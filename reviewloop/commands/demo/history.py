"""Some weeks of sample runs. The writer and the judge are scripted; the checks and the loop are real."""

import json
import re
from datetime import datetime, timedelta
from itertools import count
from random import Random
from typing import Any

from django.utils import timezone

from escalations.actions.deciding import Choice, decide
from escalations.models import Action, Decision, Escalation, Kind
from reviewloop.commands.demo import scenes
from reviewloop.core import leases
from reviewloop.core.blocks import quarter
from reviewloop.core.models import AuditEvent, Event, Role, User
from reviewloop.engine.loop import history as engine
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.reading.courtesies import is_courtesy
from reviewloop.engine.reading.prose import sentences
from reviewloop.engine.reading.words import stems_of
from reviewloop.engine.requests.item import Item
from reviewloop.lifecycle.execution import execute_run
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.runs import files
from reviewloop.runs.actions import Submission, submit
from reviewloop.runs.billing.brakes import Brakes, CallContext
from reviewloop.runs.models import DailySpend, ModelCall, Run, Spend
from reviewloop.runtime.documents.reading import read_again
from reviewloop.runtime.llm.models import model_name
from reviewloop.runtime.llm.prices import Prices, Tokens
from reviewloop.trends.tally import tally

DAYS = 35
EACH_DAY = [*[scenes.invoice] * 6, *[scenes.support_reply] * 12, *[scenes.appointment] * 4]
LEFT_OPEN_FOR = timedelta(days=8)  # newer escalations stay in the queue


def add_sample_history() -> None:
    chance = Random(7)
    now = timezone.now()
    numbers = count(3001)
    people = Random(8)  # apart, since audits are sampled anew each time and must not shift the runs
    brakes = Brakes()
    operator = User.objects.filter(role=Role.OPERATOR).earliest("pk")
    RubricVersion.objects.update(published_at=now - timedelta(DAYS + 1))
    for days_ago in reversed(range(DAYS)):
        for back in sorted((chance.random() for _ in EACH_DAY), reverse=True):
            at = now - timedelta(days_ago + back)
            scene = chance.choice(EACH_DAY)(chance, next(numbers), timezone.localdate(at), days_ago)
            run = _run(scene, brakes)
            if now - at > LEFT_OPEN_FOR and (item := Escalation.objects.filter(run=run).first()):
                mended = Choice(Action.EDIT, item.version, text=scene.mended)
                rejected = Choice(
                    Action.REJECT, item.version, reason=run.version.rules.review.reject_reasons[0]
                )
                if item.kind == Kind.AUDIT:
                    mended = Choice(Action.APPROVE, item.version)
                decide(
                    item,
                    mended if people.random() < 0.9 else rejected,
                    context=CallContext(brakes, stand_in=sample_judge),
                    actor=operator,
                )
            _backdate(run, at, chance)
    texts = [scenes.chat(), scenes.wrong_answer(), scenes.invented_answer()]
    for scene in (*texts, scenes.misread_invoice(), *scenes.refunds()):
        _backdate(_run(scene, brakes), now - timedelta(minutes=5), chance)
    _backdate(_run(scenes.wrong_total(), brakes, priority=1), now - timedelta(minutes=20), chance)
    tally()
    # Nobody really did any of this, and nothing of it is to be delivered.
    AuditEvent.objects.filter(run_id__isnull=False).delete()
    Event.objects.all().delete()
    DailySpend.objects.all().delete()


def sample_judge(request: Request, timeout: float) -> Reply:
    verdict = {"criterion": "tone", "explanation": "A sample verdict, which no model gave.", "passed": True}
    sources, _, claims = request.prompt.partition("<sources>")[2].partition("<claims>")
    passages = [sources[start:end] for start, end in sentences(sources)]
    rulings = [
        _sample_ruling(int(number), claim, passages)
        for number, claim in re.findall(r"(?m)^(\d+)\. (.*)", claims)
    ]
    return _sample_reply(request, json.dumps({"verdicts": [verdict], "claims": rulings}))


def _sample_ruling(number: int, claim: str, passages: list[str]) -> dict[str, Any]:
    """By shared words alone."""
    words = stems_of(claim)
    closest = max(passages, key=lambda passage: len(words & stems_of(passage)))
    verdict = "supported" if 2 * len(words & stems_of(closest)) > len(words) else "unsupported"
    return {"claim": number, "quotes": [closest], "verdict": "no_claim" if is_courtesy(claim) else verdict}


def _sample_reply(request: Request, text: str) -> Reply:
    tokens = Tokens(len(request.system + request.prompt) // 4, len(text) // 4)
    cost = Prices().cost(model_name(request.role, None), tokens)
    return Reply(text, "finished", f"sample-{request.role}", tokens.input, tokens.output, cost)


def _run(scene: scenes.Scene, brakes: Brakes, priority: int = 0) -> Run:
    def pretend(request: Request, timeout: float) -> Reply:
        if request.role != engine.Role.WRITER:
            return sample_judge(request, timeout)
        return _sample_reply(request, scene.drafts[min(request.round, len(scene.drafts)) - 1])

    rubric = Rubric.named(scene.slug, None)
    attached = [files.store(read_again(file), actor=None).attachment for file in scene.files]
    draft = None if rubric.version.rules.writer else scene.drafts[0]
    item = Item(scene.input, draft, scene.reference, attached)
    [queued] = submit(rubric, [Submission.new(item, priority, scene.tags)], actor=None)
    run = leases.take(Run, queued.pk)
    assert run
    execute_run(run, CallContext(brakes, stand_in=pretend))
    return run


def _backdate(run: Run, at: datetime, chance: Random) -> None:
    finished = at + timedelta(seconds=chance.uniform(3, 6) * run.rounds.count())
    decided = finished + timedelta(minutes=chance.lognormvariate(3.5, 0.9))
    due = finished + timedelta(minutes=run.version.rules.review.due_in_minutes)
    Run.objects.filter(pk=run.pk).update(
        sample=True, created_at=at, today=timezone.localdate(at), updated_at=finished, finished_at=finished
    )
    ModelCall.objects.filter(run=run).update(at=at)
    Spend.objects.filter(start__gte=quarter(run.created_at)).update(start=quarter(at))
    if Escalation.objects.filter(run=run).update(opened_at=finished, due_at=due):
        Escalation.objects.filter(run=run, closed_at__isnull=False).update(closed_at=decided)
        handling_s = Random(run.pk).uniform(20, 110)
        Decision.objects.filter(run=run).update(at=decided, handling_s=handling_s)
