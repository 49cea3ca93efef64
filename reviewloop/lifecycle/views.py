"""A run's page, which fills in as the loop goes, and what can be done to it there."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from escalations import comments
from escalations import queries as queue
from escalations.models import Escalation, State
from reviewloop.core.access import Request, allow
from reviewloop.core.models import DECIDERS, PEOPLE
from reviewloop.core.sending import confirm
from reviewloop.engine.loop.report import usage_json
from reviewloop.lifecycle import actions
from reviewloop.runs.actions import note_seen
from reviewloop.runs.display.timeline import chapters, original_of
from reviewloop.runs.history import load_history
from reviewloop.runs.queries import run_for

STARTS_ANEW = "is cancelled, and starts anew on its rubric's current version."


@allow(PEOPLE)
def run_page(request: Request, uid: UUID) -> HttpResponse:
    run = run_for(request.user, uid)
    if request.htmx and request.GET.get("seen") == run.updated_at.isoformat():
        return HttpResponse(status=204)  # swapping in the same thing would close what the reader has opened
    if request.method == "GET" and not request.htmx:
        note_seen(run, actor=request.user)
    facts, history = run.facts(), load_history(run)
    context = {
        "run": run,
        "rules": facts.rubric,
        "facts": facts,
        "chapters": chapters(facts, history, queue.rounds_sent_back(run)),
        "original": original_of(facts),
        "calls": history.calls,
        "usage": usage_json(history.calls),
        "decisions": queue.decisions_on(run, request.user),
        "comments": comments.on(run, reader=request.user),
        "item": Escalation.visible_to(request.user).filter(run=run, state=State.OPEN).first(),
        "may_review": queue.may_review(request.user, run.rubric_id),
        "may_cancel": run.can_be_cancelled and actions.may_cancel(run, request.user),
        "may_run_again": (not run.looping or run.stalled_by) and not actions.why_not_again(run, request.user),
        "rerun": run.reruns.first(),
        "batch": run.batch and run.batch.if_visible_to(request.user),
        "pipeline_run": run.pipeline_run and run.pipeline_run.if_visible_to(request.user),
    }
    return render(request, "runs/run.html#run" if request.htmx else "runs/run.html", context)


@allow(PEOPLE)
@require_POST
def cancel_run(request: Request, uid: UUID) -> HttpResponse:
    run = run_for(request.user, uid)
    if run.can_be_cancelled and actions.may_cancel(run, request.user):
        others = queue.in_whose_hands(queue.unclosed([run]), request.user)
        confirm(request, "Cancel the run", f"Cancel {run.title}?", "No text of it is released.", *others)
    actions.cancel(run, actor=request.user)
    return redirect(run)


@allow(DECIDERS)
@require_POST
def run_again(request: Request, uid: UUID) -> HttpResponse:
    run = run_for(request.user, uid)
    if run.unsettled and not actions.why_not_again(run, request.user):
        others = queue.in_whose_hands(queue.unclosed([run]), request.user)
        confirm(request, "Run again", f"Run {run.title} again?", f"It {STARTS_ANEW}", *others)
    return redirect(actions.run_again(run, actor=request.user))
