"""A run's page, which fills in as the loop goes, and what can be done to runs from pages."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from escalations import queries as queue
from escalations.actions.claiming import assign
from escalations.actions.deciding import Choice, decide
from escalations.forms import reviewer_field
from escalations.models import Action, Escalation, State
from reviewloop.core.access import Request, allow
from reviewloop.core.forms import cleaned
from reviewloop.core.models import DECIDERS, PEOPLE
from reviewloop.engine.errors import BadInput
from reviewloop.engine.report import usage_json
from reviewloop.runs.actions import note_seen
from reviewloop.runs.history import load_history
from reviewloop.runs.lifecycle import actions
from reviewloop.runs.queries import run_for
from reviewloop.runs.story import chapters, original_of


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
        "decisions": queue.decisions_on(run),
        "item": Escalation.visible_to(request.user).filter(run=run, state=State.OPEN).first(),
        "may_review": queue.may_review(request.user, run.rubric_id),
        "may_cancel": run.unsettled and actions.may_cancel(run, request.user),
        "may_run_again": (not run.looping or run.stalled_by) and not actions.why_not_again(run, request.user),
        "rerun": run.reruns.first(),
    }
    return render(request, "runs/run.html#run" if request.htmx else "runs/run.html", context)


@allow(PEOPLE)
@require_POST
def cancel_run(request: Request, uid: UUID) -> HttpResponse:
    run = run_for(request.user, uid)
    actions.cancel(run, actor=request.user)
    return redirect(run)


@allow(DECIDERS)
@require_POST
def run_again(request: Request, uid: UUID) -> HttpResponse:
    return redirect(actions.run_again(run_for(request.user, uid), actor=request.user))


class BulkForm(forms.Form):
    action = forms.ChoiceField(choices=[(name, name) for name in ("assign", "reject", "run_again")])
    assignee = reviewer_field()
    reason = forms.CharField(required=False)


@allow(DECIDERS)
@require_POST
def bulk(request: Request) -> HttpResponse:
    """There is no bulk approve: nobody releases a text that they have not read."""
    asked, user, done = cleaned(BulkForm(request.POST)), request.user, 0
    chosen = request.POST.getlist("item")[:200]
    for id, _, version in (choice.partition(":") for choice in chosen):
        item = queue.escalation_for(user, id)
        try:
            if asked["action"] == "assign":
                assign(item, asked["assignee"], actor=user)
            elif asked["action"] == "reject":
                choice = Choice(
                    Action.REJECT, int(version) if version.isdecimal() else 0, reason=asked["reason"]
                )
                decide(item, choice, undoable=True, actor=user)
            else:
                actions.run_again(item.run, actor=user)
            done += 1
        except BadInput as error:
            messages.error(request, f"{item.run.title}: {error}")
    if done:
        verb = {"assign": "Assigned", "reject": "Rejected", "run_again": "Queued again"}[asked["action"]]
        messages.success(request, f"{verb}: {done} item{pluralize(done)}.")
    elif not chosen:
        messages.error(request, "Tick the items first.")
    return redirect(f"{reverse('queue')}?{request.GET.urlencode()}")
