"""The desk: one item, its editor and its decision. Only a POST claims or decides anything."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from escalations import queries
from escalations.actions import claiming, deciding, noting
from escalations.audits import audited_round, questions_on
from escalations.candidate import candidate, starting_point
from escalations.filter_form import filter_query
from escalations.forms import DecisionForm, EditForm, LabelForm, same_text
from escalations.models import Action, Decision, Escalation, Kind, State
from escalations.tags import too_late, what_was_decided
from escalations.views.queue import surroundings, to_next
from escalations.views.showing import whole_desk, work_on
from reviewloop.core.access import Request, allow
from reviewloop.core.errors import ChangedElsewhere, Conflict, OutOfDate, http_status
from reviewloop.core.forms import cleaned
from reviewloop.core.models import DECIDERS
from reviewloop.core.sending import confirm
from reviewloop.engine.errors import BadInput
from reviewloop.engine.yaml_files.merging import THEIRS
from reviewloop.runs.actions import note_seen
from reviewloop.runs.history import load_rounds


@allow(DECIDERS)
def desk(request: Request, id: int) -> HttpResponse:
    item = queries.escalation_for(request.user, id)
    if request.method == "POST":
        _decide(request, item)
        return to_next(request)
    if request.method == "GET":
        note_seen(item.run, actor=request.user)
    context = whole_desk(request, item, cleaned(EditForm(request.GET))["round"])
    return render(request, "queue/rounds.html" if request.htmx else "queue/desk.html", context)


@allow(DECIDERS)
def caller(request: Request, id: int) -> HttpResponse:
    """Whether the caller at the gateway still waits."""
    item = queries.escalation_for(request.user, id)
    if item.state != State.OPEN or not item.has_a_caller:
        return HttpResponse(status=204)
    return render(request, "queue/caller.html", {"item": item})


@allow(DECIDERS)
@require_POST
def keep_claim(request: Request, id: int) -> HttpResponse:
    item, locked_out = queries.escalation_for(request.user, id), ""
    try:
        claiming.require_workable(item, request.user, cleaned(EditForm(request.POST))["version"])
        claiming.claim(item, claiming.DESK_CLAIM, actor=request.user)
    except OutOfDate:
        raise
    except BadInput as error:
        locked_out = str(error)
    return render(
        request, "queue/desk.html#claim", {"item": item, "locked_out": locked_out} | surroundings(request)
    )


@allow(DECIDERS)
@require_POST
def edit(request: Request, id: int) -> HttpResponse:
    """Saves and checks what has been typed. Can also put in a finding's right value, or discard the edit."""
    item, typed = queries.escalation_for(request.user, id), cleaned(EditForm(request.POST))
    rounds, number = load_rounds(item.run), typed["round"]
    shown = starting_point(item, rounds, number)[1]
    text = None if "discard" in request.POST else _edit_in(request, typed, shown)
    if typed["fix"]:
        now = candidate(item, item.run.facts(), rounds, number, text)
        if now and (fixed := now.with_fix(typed["fix"])):
            text = fixed
        else:
            messages.warning(request, "That fix no longer applies to the text, so nothing was put in.")
    try:
        if typed["keep"] != THEIRS:
            noting.save_edit(item, text, number, typed["seen"], typed["window"], actor=request.user)
    except ChangedElsewhere as elsewhere:
        if not request.htmx:
            raise
        context = work_on(request, item, number, typed["text"]) | {"elsewhere": elsewhere}
        return render(request, "queue/checked.html#live", context, status=http_status(elsewhere))
    if request.htmx:
        return render(request, "queue/checked.html#live", work_on(request, item, number, typed["text"]))
    return _back_to(request, item, None if typed["keep"] == THEIRS else number)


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


def _decide(request: Request, item: Escalation) -> None:
    typed, form = cleaned(EditForm(request.POST)), DecisionForm(request.POST)
    _, shown = starting_point(item, load_rounds(item.run), typed["round"])
    earlier = Decision.visible_to(request.user).filter(escalation=item, by=request.user).first()
    if earlier and form.is_valid() and _repeats(form.choice(item, shown), earlier, shown):
        return  # the same word, from a second tab
    if (text := _edit_in(request, typed, shown)) is not None:
        with suppress(ChangedElsewhere):  # the decision is about the text on this screen
            noting.save_edit(item, text, typed["round"], typed["seen"], typed["window"], actor=request.user)
    choice = form.choice(item, shown)
    if item.kind == Kind.AUDIT:
        _confirm_answers(request, item, choice)
    if earlier:
        _confirm_release(request, item, _decide_anew(request, item, choice, earlier))
        messages.info(request, f"{item.run.title}: your earlier decision is undone.")
        return
    if (
        choice.action == Action.REJECT
        and item.kind != Kind.AUDIT
        and item.assignee not in (None, request.user)
    ):
        confirm(request, "Reject", f"Reject {item.run.title}?", f"It is assigned to {item.assignee}.")
    _confirm_release(request, item, deciding.decide(item, choice, undoable=True, actor=request.user))


def _confirm_answers(request: Request, item: Escalation, choice: deciding.Choice) -> None:
    """Where an auditor's answers and their verdict on the whole do not fit together."""
    rules = item.run.version.rules
    questions = questions_on(rules, audited_round(item.run, load_rounds(item.run)).review)
    failed = [
        one.label for one in questions if choice.verdicts.get(one.id) is False and one.severity == "blocker"
    ]
    if choice.action == Action.APPROVE and failed:
        confirm(request, "It was right", "Was it right all the same?", f"You answered no to “{failed[0]}”.")
    if choice.action != Action.APPROVE and questions and not choice.verdicts:
        why = "Without your answers, this says nothing about the judge."
        confirm(request, "Go on without", "You have not said which criteria the text meets.", why)


def _confirm_release(request: Request, item: Escalation, decision: Decision) -> None:
    """Asking takes the decision back. A form carries one answer, so there is one question at most."""
    late = too_late(item) if decision.releases and "caller_waited" in request.POST else ""
    if decision.overruled:
        names = ", ".join(f"“{item.run.version.rules.label_of(id)}”" for id in decision.overruled)
        objection = f"The judge finds that this text fails {names}. The audit log will say who overruled it."
        second_look = "It then goes to a second person." if decision.needs_second_look else ""
        confirm(request, "Overrule", "Overrule the judge?", objection, second_look, late)
    elif late:
        confirm(request, "Release it anyway", "Its caller has just stopped waiting.", late)


def _repeats(choice: deciding.Choice, earlier: Decision, shown: str | None) -> bool:
    asked = (
        choice.action,
        shown if choice.text is None else choice.text,
        choice.reason,
        choice.input_patch or None,
        choice.verdicts,
    )
    return asked == (earlier.action, earlier.text, earlier.reason, earlier.input_patch, earlier.verdicts)


def _decide_anew(request: Request, item: Escalation, choice: deciding.Choice, earlier: Decision) -> Decision:
    """From a second tab, a person's later word counts for as long as it can."""
    if not earlier.commit_at:
        raise OutOfDate(
            f"This was not done: you already {what_was_decided(earlier)}, and it is too late to undo."
        )
    deciding.undo(item, actor=request.user)
    item.refresh_from_db(fields=["version"])
    try:
        return deciding.decide(item, replace(choice, version=item.version), undoable=True, actor=request.user)
    except BadInput as error:
        raise Conflict(f"{error} Your earlier decision stands: you {what_was_decided(earlier)}.") from None


def _edit_in(request: Request, typed: dict[str, Any], shown: str | None) -> str | None:
    return typed["text"] if "text" in request.POST and not same_text(typed["text"], shown) else None


def _back_to(request: Request, item: Escalation, round: int | None) -> HttpResponse:
    query = filter_query(request)
    return redirect(
        item.get_absolute_url() + query + (f"{'&' if query else '?'}round={round}" if round else "")
    )
