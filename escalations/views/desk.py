"""The desk: one item, its editor and its decision. Only a POST claims or decides anything."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from escalations import queries
from escalations.actions import claiming, deciding, noting
from escalations.candidate import candidate, starting_point, with_fix
from escalations.clearance import Clearance
from escalations.forms import AssignForm, DecisionForm, EditForm, LabelForm, QueueFilters, same_text
from escalations.models import QUEUE_ORDER, Decision, Escalation, Label, State
from escalations.tags import what_was_decided
from escalations.views.queue import filter_query, surroundings, to_next
from reviewloop.core.access import Request, allow
from reviewloop.core.errors import Conflict, http_status
from reviewloop.core.forms import cleaned, pretty
from reviewloop.core.models import DECIDERS
from reviewloop.engine.errors import BadInput
from reviewloop.runs.actions import note_seen
from reviewloop.runs.history import load_history, load_rounds
from reviewloop.runs.story import chapters, original_of

RAIL_LENGTH = 50


@allow(DECIDERS)
def desk(request: Request, id: int) -> HttpResponse:
    item = queries.escalation_for(request.user, id)
    if request.method == "POST":
        return _decide(request, item)
    if request.method == "GET":
        note_seen(item.run, actor=request.user)
    return _page(request, item, cleaned(EditForm(request.GET))["round"])


@allow(DECIDERS)
@require_POST
def keep_claim(request: Request, id: int) -> HttpResponse:
    item = queries.escalation_for(request.user, id)
    context: dict[str, Any] = {"item": item}
    try:
        claiming.claim(item, claiming.DESK_CLAIM, actor=request.user)
    except BadInput as error:
        context["locked_out"] = str(error)
    return render(request, "queue/desk.html#claim", context | surroundings(request))


@allow(DECIDERS)
@require_POST
def edit(request: Request, id: int) -> HttpResponse:
    """Saves and checks what has been typed. Can also put in a finding's right value, or discard the edit."""
    item, typed = queries.escalation_for(request.user, id), cleaned(EditForm(request.POST))
    rounds, number = load_rounds(item.run), typed["round"]
    text = _keep(request, item, typed, starting_point(item, rounds, number)[1])
    if "discard" in request.POST:
        noting.discard_edit(item, actor=request.user)
    elif typed["fix"] is not None:
        now = candidate(item, item.run.facts(), rounds, number, text)
        if now and typed["fix"] < len(findings := now.review.findings):
            noting.save_edit(
                item, with_fix(now.text, findings, findings[typed["fix"]]), number, actor=request.user
            )
    if request.htmx:
        return render(request, "queue/checked.html#live", _work(request, item, number))
    return _back_to(request, item, number)


@allow(DECIDERS)
@require_POST
def label(request: Request, id: int) -> HttpResponse:
    item, given = queries.escalation_for(request.user, id), cleaned(LabelForm(request.POST))
    if given["wrong"] is not None:
        noting.mark_wrong(item, given["round"], given["wrong"], actor=request.user)
    elif given["right"] is not None:
        noting.mark_wrong(item, given["round"], given["right"], wrong=False, actor=request.user)
    else:
        noting.add_missed(item, given["round"], given["criterion"], given["detail"], actor=request.user)
    return _back_to(request, item, given["round"])


def _decide(request: Request, item: Escalation) -> HttpResponse:
    number = None
    try:
        typed = cleaned(EditForm(request.POST))
        _, shown = starting_point(item, load_rounds(item.run), typed["round"])
        number, form = typed["round"], DecisionForm(request.POST)
        earlier = Decision.visible_to(request.user).filter(escalation=item, by=request.user).first()
        if earlier and form.is_valid() and _repeats(form.choice(item, shown), earlier, shown):
            return to_next(request)  # a second click on the same page
        _keep(request, item, typed, shown)
        _decide_anew(request, item, form.choice(item, shown), earlier)
    except BadInput as error:
        return _page(request, queries.escalation_for(request.user, item.pk), number, error)
    return to_next(request)


def _repeats(choice: deciding.Choice, earlier: Decision, shown: str | None) -> bool:
    asked = (
        choice.action,
        shown if choice.text is None else choice.text,
        choice.reason,
        choice.input_patch or None,
    )
    return asked == (earlier.action, earlier.text, earlier.reason, earlier.input_patch)


def _decide_anew(
    request: Request, item: Escalation, choice: deciding.Choice, earlier: Decision | None
) -> None:
    """From a second tab, or after Back, a person's later word counts for as long as it can."""
    if earlier:
        if not earlier.commit_at:
            raise Conflict(
                f"This was not done: you already {what_was_decided(earlier)}, and it is too late to undo."
            )
        deciding.undo(item, actor=request.user)
        messages.info(request, f"{item.run.title}: your earlier decision is undone.")
        item.refresh_from_db(fields=["version"])
        choice = replace(choice, version=item.version)
    deciding.decide(item, choice, undoable=True, actor=request.user)


def _keep(request: Request, item: Escalation, typed: dict[str, Any], shown: str | None) -> str | None:
    """Whatever happens to the request, what was typed is stored first. Returns it, if it is an edit."""
    if "text" not in request.POST:
        return None
    text: str = typed["text"]
    if same_text(text, shown):
        item.saved_edits.filter(user=request.user, round=typed["round"]).delete()
        return None
    noting.save_edit(item, text, typed["round"], actor=request.user)
    return text


def _back_to(request: Request, item: Escalation, round: int | None) -> HttpResponse:
    query = filter_query(request)
    return redirect(
        item.get_absolute_url() + query + (f"{'&' if query else '?'}round={round}" if round else "")
    )


def _work(request: Request, item: Escalation, number: int | None) -> dict[str, Any]:
    """The text in front of this person, and what the checks say of it."""
    facts, history = item.run.facts(), load_history(item.run)
    saved = item.saved_edits.filter(user=request.user).first()
    if saved and number is None:
        number = saved.round
    round, shown = starting_point(item, history.rounds, number)
    typed = saved.text if saved and saved.round == number and saved.text != shown else None
    text = candidate(item, facts, history.rounds, number, typed)
    labels = list(item.run.labels.filter(round=round.number if round else 0))
    findings = text.review.findings if text else []
    return {
        "item": item,
        "run": item.run,
        "rules": facts.rubric,
        "facts": facts,
        "history": history,
        "query": filter_query(request),
        "round": round,
        "shown": shown,
        "recorded": any(call.recorded and round and call.round == round.number for call in history.calls),
        "candidate": text,
        "editing": typed is not None,
        "other_edit": saved if saved and saved.round != number else None,
        "saved": saved,
        "clearance": text and Clearance.of(facts.rubric, text.review),
        "first_fix": next((index for index, finding in enumerate(findings) if finding.replacement), None),
        "labelling": bool(text and round and findings == round.review.findings),
        "marked_wrong": {label.finding for label in labels},
        "missed": [label for label in labels if label.verdict == Label.Verdict.MISSED],
    }


def _page(
    request: Request, item: Escalation, number: int | None, error: BadInput | None = None
) -> HttpResponse:
    work = _work(request, item, number)
    items = queries.queue_for(request.user, QueueFilters(request.GET).filters())
    rail = list(queries.with_names(items).order_by(*QUEUE_ORDER)[:RAIL_LENGTH])
    at = rail.index(item) if item in rail else -1
    context = {
        **work,
        **surroundings(request),
        "rail": rail,
        "before": rail[at - 1] if at > 0 else None,
        "after": rail[at + 1] if at + 1 < len(rail) else None,
        "chapters": chapters(work["facts"], work["history"], queries.rounds_sent_back(item.run)),
        "original": original_of(work["facts"]),
        "decisions": queries.decisions_on(item.run),
        "open": item.state == State.OPEN and not queries.edited_by(request.user, item),
        "input_json": request.POST.get("input") or pretty(item.run.texts.input),
        "assign": AssignForm(initial={"assignee": item.assignee and item.assignee.username}),
        "error": error,
    }
    return render(request, "queue/desk.html", context, status=http_status(error) if error else 200)
