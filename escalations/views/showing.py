"""What the desk shows of an item."""

from dataclasses import asdict
from typing import Any

from escalations import comments, merge_patch, queries
from escalations.audits import questions_on
from escalations.candidate import candidate, earlier_verdicts, is_first_of_two, starting_point
from escalations.clearance import Clearance
from escalations.filter_form import QueueFilters, filter_query
from escalations.forms import AssignForm, same_text
from escalations.models import QUEUE_ORDER, Decision, Escalation, Kind, Label, State
from escalations.standing import with_standing_findings
from escalations.views.queue import surroundings
from reviewloop.core.access import Request
from reviewloop.core.forms import pretty
from reviewloop.core.paging import backwards, beyond, cursor_at, page_of
from reviewloop.core.sharing import WindowForm
from reviewloop.engine.data.fields import Fields
from reviewloop.engine.exact_json import write_json
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Finding, Review
from reviewloop.runs.display.data import action_line, fits_a_form
from reviewloop.runs.display.evidence import cards_for
from reviewloop.runs.display.field_locations import places_in
from reviewloop.runs.display.markup import Marks
from reviewloop.runs.display.plain import plain_review
from reviewloop.runs.display.preview import preview
from reviewloop.runs.display.timeline import chapters, original_of
from reviewloop.runs.history import load_history
from reviewloop.runs.models import Run
from reviewloop.runs.totals import released_before


def work_on(request: Request, item: Escalation, number: int | None, typed: str | None) -> dict[str, Any]:
    """The text in front of this person, and what the checks say of it."""
    facts, history = item.run.facts(), load_history(item.run)
    round, shown = starting_point(item, history.rounds, number)
    typed = None if typed is None or same_text(typed, shown) else typed
    text = candidate(item, facts, history.rounds, number, typed)
    labels = list(Label.visible_to(request.user).filter(run=item.run, round=round.number if round else 0))
    draft = Draft(text.text if text else "", facts)
    found = with_standing_findings(
        text.review if text else Review(()), draft, earlier_verdicts(item.run, round)
    )
    is_open_audit = item.kind == Kind.AUDIT and item.state == State.OPEN
    questions = questions_on(facts.rubric, found) if is_open_audit else []
    if questions:  # or the judge's answers would sway the auditor's
        found = Review(tuple(one for one in found.results if not facts.rubric.asks_judge(one.criterion)))
    review = plain_review(found, facts.rubric, draft.text)
    as_form = facts.rubric.format == "json" or isinstance(Fields(shown or "").data, dict)
    excluded = queries.why_excluded(request.user, item)
    open = item.state == State.OPEN and not excluded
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
        "review": review,
        **(
            _shown(draft, review) | _outlook(item, Clearance.of(facts.rubric, text.review), review)
            if text
            else {}
        ),
        "as_form": as_form,
        **(_as_form(item.run, draft, shown, review.findings) if as_form else {}),
        "editing": typed is not None and open,
        "first_fix": next((finding for finding in review.findings if finding.replacement), None),
        "labelling": bool(text and round and found.findings == round.review.findings),
        "marked_wrong": {label.finding for label in labels},
        "missed": [label for label in labels if label.verdict == Label.Verdict.MISSED],
        "open": open,
        "excluded": excluded,
        "questions": questions,
        "first_of_two": text and item.kind != Kind.AUDIT and is_first_of_two(item, facts, text),
    }


def whole_desk(request: Request, item: Escalation, number: int | None) -> dict[str, Any]:
    saved = item.saved_edits.filter(user=request.user).first()
    edit = saved if saved and saved.text is not None else None
    decided = Decision.visible_to(request.user).filter(escalation=item).first()
    # A decided item shows the text that was decided on, and an open one this person's edit.
    source = decided or (edit if edit and number in (None, edit.round) else None)
    work = work_on(request, item, source.round if source else number, source.text if source else None)
    facts, patch = work["facts"], saved and saved.input_patch
    return {
        **work,
        **surroundings(request),
        **_rail(request, item),
        "saved": saved,
        "answers": [(one, saved and saved.verdicts.get(one.id)) for one in work["questions"]],
        "window": WindowForm.opening_at(saved.revision if saved else 0),
        "decided": decided,
        "other_edit": edit
        if edit and edit is not source and edit.text != (decided and decided.text)
        else None,
        "stranded_here": not work["open"] and item in queries.stranded(request.user),
        "chapters": chapters(facts, work["history"], queries.rounds_sent_back(item.run)),
        "original": original_of(facts),
        "totals": list(released_before(item.run, facts, work["candidate"].text)) if work["candidate"] else [],
        "documents": [(file, file.pages.defer("words").order_by("number")) for file in item.run.files],
        "decisions": queries.decisions_on(item.run, request.user),
        "comments": comments.on(item.run, reader=request.user),
        "input_json": pretty(merge_patch.applied(item.run.texts.input, patch or {})),
        "assign": AssignForm(
            user=request.user,
            team=item.rubric.team_id,
            initial={"assignee": item.assignee and item.assignee.username},
        ),
    }


def _outlook(item: Escalation, clearance: Clearance, shown: Review) -> dict[str, Any]:
    """What releasing the text would come to. An audit releases nothing."""
    releases = item.kind != Kind.AUDIT
    overrules = releases and not clearance.objections and bool(clearance.record["overruled"])
    unmended = any(
        finding.start is not None for result in shown.results if result.blocks for finding in result.findings
    )
    waivable = {result.criterion for result in clearance.waivable}
    return {
        "clearance": clearance,
        "waivable": [result for result in shown.results if result.criterion in waivable],
        "unchecked": {result.criterion for result in shown.results if not result.has_verdict},
        "overrules": overrules,
        "would_pass": not (releases and (clearance.objections or overrules or unmended)),
    }


def _shown(draft: Draft, review: Review) -> dict[str, Any]:
    cards = cards_for(draft, review)
    marks = Marks(review.findings, cards)
    return {
        "cards": cards,
        "marked": marks.over(draft.text),
        "preview": draft.html and preview(draft.html, marks),
        "out_of_sight": draft.html and draft.hidden and draft.hidden.text,
    }


def _as_form(run: Run, draft: Draft, shown: str | None, findings: list[Finding]) -> dict[str, Any]:
    """With no shape, the page shows the JSON."""
    form = {}
    if fits_a_form(draft.fields) or not draft.text:
        given, typed = ([one.data] if fits_a_form(one) else [] for one in (Fields(shown or ""), draft.fields))
        shape = asdict(draft.facts.rubric.data_shape.fitted_to(given, typed))
        form = {"shape": write_json(shape), "places": write_json(places_in(run.files, draft, findings))}
    return {"form": form, "action": action_line(draft)}


def _rail(request: Request, item: Escalation) -> dict[str, Any]:
    """The page of the queue that the person came from, and the item's neighbours, also beyond its ends."""
    items = queries.with_names(queries.queue_for(request.user, QueueFilters(request.GET).filters()))
    cursor, place = request.GET.get("cursor"), cursor_at(item, QUEUE_ORDER)
    page = page_of(items, QUEUE_ORDER, cursor)
    rail, at = page.items, page.items.index(item) if item in page.items else None

    def neighbour(order: tuple[str, ...]) -> Escalation | None:
        return beyond(items, order, place).first()

    if at is None:
        return {"rail": rail, "before": neighbour(backwards(QUEUE_ORDER)), "after": neighbour(QUEUE_ORDER)}
    return {
        "rail": rail,
        "before": rail[at - 1] if at else cursor and neighbour(backwards(QUEUE_ORDER)),
        "after": rail[at + 1] if at + 1 < len(rail) else page.next and neighbour(QUEUE_ORDER),
    }
