from dataclasses import fields
from typing import Any, Literal

from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from escalations import comments, models, queries
from escalations.actions import claiming, deciding, noting
from escalations.candidate import candidate
from escalations.models import QUEUE_ORDER, Action, Escalation, Kind
from reviewloop.api import schemas
from reviewloop.api.access import Request, Token
from reviewloop.api.schemas import PROBLEMS, Body, Page, Problem
from reviewloop.core.actions import user_named
from reviewloop.core.models import DECIDERS
from reviewloop.core.paging import page_of
from reviewloop.engine.loop.report import evaluation_json
from reviewloop.engine.requests.item import require_text
from reviewloop.engine.reviews.results import finding_json
from reviewloop.lifecycle.report import moment, run_json
from reviewloop.runs.actions import note_seen
from reviewloop.runs.billing.brakes import CallContext
from reviewloop.runs.history import load_rounds
from reviewloop.runs.queries import run_for

router = Router(auth=Token(DECIDERS), tags=["queue"])


class Filters(BaseModel):
    rubric: str = ""
    criterion: str = ""
    stop_reason: str = ""
    tag: str = ""
    assignee: str = Field("", description='A user\'s name, or "-" for nobody.')
    reference: str = ""
    kind: str = ""
    q: str = schemas.Search
    cause: int | None = Field(None, ge=1, le=2**62, description="An item's, for all that are like it.")

    def chosen(self) -> queries.Filters:
        return queries.Filters(**{field.name: getattr(self, field.name) for field in fields(queries.Filters)})


class ListFilters(Filters, schemas.Paging):
    pass


class ItemSummary(BaseModel):
    id: int
    run_id: str
    kind: Kind
    version: int
    rubric: str
    reference: str | None
    stop_reason: str
    cause: int | None = Field(description="The same for items that are in the queue for the same reason.")
    priority: int
    opened_at: str
    due_at: str
    overdue: bool
    assignee: str | None
    held_by: str | None
    withheld: bool = Field(description="It is a tool call, and has not been handed to a caller.")
    caller_waits_until: str | None = Field(description="Null unless a caller at the gateway is waiting.")
    url: str


class Item(ItemSummary):
    text: str | None = Field(description="What approving would release.")
    findings: list[schemas.Finding]
    streamed: str | None = Field(description="What a live stream has shown its reader.")
    saved_edit: str | None
    reject_reasons: list[str]


class NewDecision(Body):
    action: Literal["approve", "edit", "reject", "send_back"]
    version: int
    text: schemas.Draft | None = None
    reason: str | None = None
    overrides: list[str] | None = Field(None, max_length=250, description="The criteria to override, by id.")
    override: bool = Field(False, description="Without `overrides`: override every blocker that fails.")
    judge: bool = Field(True, description="Ask the judge about the text, where it has given no verdict.")
    input_patch: dict[str, Any] | None = Field(None, description="A JSON Merge Patch on the run's input.")
    round: int | None = Field(None, description="The draft to start from. The best one by default.")
    undoable: bool = Field(False, description="Take effect after ten seconds, as at the desk.")
    verdicts: dict[str, bool] | None = Field(None, description="In an audit: whether each criterion is met.")


class Edit(Body):
    text: schemas.Draft
    round: int | None = None


class Assignment(Body):
    assignee: str | None


class Label(Body):
    round: int | None = None
    finding: int | None = Field(None, description="The position, from 0, of a finding to mark as wrong.")
    wrong: bool = True
    criterion: str = ""
    detail: str = Field("", description="Without `finding`: what the review missed.")


class NewComment(Body):
    text: str = Field(description="`@name` tells that person.")


class Comment(BaseModel):
    id: int
    by: str
    at: str
    text: str
    mentions: list[str] = Field(description="Those who were told.")


ONE = {200: Item, PROBLEMS: Problem}


@router.get("/escalations", response={200: Page[ItemSummary], PROBLEMS: Problem})
def list_escalations(request: Request, asked: Query[ListFilters]) -> Any:
    """The open ones. A caller who waits is first, and one who has had an answer is last."""
    items = queries.with_names(queries.queue_for(request.auth, asked.chosen()))
    page = page_of(items, QUEUE_ORDER, asked.cursor, asked.limit)
    return {"items": [_summary(item) for item in page.items], "next": page.next}


@router.post("/escalations/claim", response={**ONE, 204: None})
def claim(request: Request, asked: Query[Filters]) -> Any:
    """The next free item, held for ten minutes. A caller who holds one gets that one, for ten more."""
    item = claiming.claim_next(asked.chosen(), claiming.API_CLAIM, renews=True, actor=request.auth)
    return get_escalation(request, str(item.pk)) if item else Status(204, None)


@router.get("/escalations/{id}", response=ONE)
def get_escalation(request: Request, id: str) -> Any:
    item = queries.escalation_for(request.auth, id)
    note_seen(item.run, actor=request.auth)
    shown = candidate(item, item.run.facts(), load_rounds(item.run), None, None)
    return _summary(item) | {
        "text": shown and shown.text,
        "findings": [finding_json(finding) for finding in shown.review.findings] if shown else [],
        "streamed": item.run.texts.streamed,
        "saved_edit": item.saved_edits.filter(user=request.auth).values_list("text", flat=True).first(),
        "reject_reasons": item.run.version.rules.review.reject_reasons,
    }


@router.post("/escalations/{id}/decision", response={200: schemas.Run, PROBLEMS: Problem})
def decide(request: Request, id: str, body: NewDecision) -> Any:
    """A release waits for the slow checks."""
    item = queries.escalation_for(request.auth, id)
    choice = deciding.Choice(
        Action(body.action),
        body.version,
        text=body.text,
        reason=body.reason or "",
        round=body.round,
        input_patch=body.input_patch,
        overrides=body.overrides,
        override_all=body.override,
        ask_judge=body.judge,
        verdicts=body.verdicts or {},
    )
    deciding.decide(item, choice, undoable=body.undoable, context=CallContext(), actor=request.auth)
    return run_json(run_for(request.auth, item.run.uid), reader=request.auth)


@router.post("/escalations/{id}/undo", response=ONE)
def undo(request: Request, id: str) -> Any:
    deciding.undo(queries.escalation_for(request.auth, id), actor=request.auth)
    return get_escalation(request, id)


@router.post("/escalations/{id}/hold", response=ONE)
def hold(request: Request, id: str) -> Any:
    claiming.claim(queries.escalation_for(request.auth, id), claiming.API_CLAIM, actor=request.auth)
    return get_escalation(request, id)


@router.post("/escalations/{id}/release", response=ONE)
def release(request: Request, id: str) -> Any:
    """Gives up the hold. It does not release the text."""
    claiming.put_back(queries.escalation_for(request.auth, id), actor=request.auth)
    return get_escalation(request, id)


@router.post("/escalations/{id}/skip", response=ONE)
def skip(request: Request, id: str) -> Any:
    claiming.skip(queries.escalation_for(request.auth, id), actor=request.auth)
    return get_escalation(request, id)


@router.post("/escalations/{id}/assign", response=ONE)
def assign(request: Request, id: str, body: Assignment) -> Any:
    require_text("assignee", body.assignee or "", 150)
    assignee = user_named(body.assignee, request.auth) if body.assignee else None
    claiming.assign(queries.escalation_for(request.auth, id), assignee, actor=request.auth)
    return get_escalation(request, id)


@router.put("/escalations/{id}/edit", response={200: schemas.Evaluation, PROBLEMS: Problem})
def save_edit(request: Request, id: str, body: Edit) -> Any:
    """Saves an unfinished edit, and checks it."""
    item = queries.escalation_for(request.auth, id)
    require_text("text", body.text)
    edited = candidate(item, item.run.facts(), load_rounds(item.run), body.round, body.text)
    assert edited
    noting.save_edit(item, body.text, edited.round.number if edited.round else None, actor=request.auth)
    return evaluation_json(item.run.facts(), edited.text, edited.review)


@router.post("/escalations/{id}/labels", response=ONE)
def label(request: Request, id: str, body: Label) -> Any:
    item = queries.escalation_for(request.auth, id)
    if body.finding is None:
        noting.add_missed(item, body.round, body.criterion, body.detail, actor=request.auth)
    else:
        noting.mark_wrong(item, body.round, body.finding, body.wrong, actor=request.auth)
    return get_escalation(request, id)


@router.get("/escalations/{id}/comments", response={200: Page[Comment], PROBLEMS: Problem})
def list_comments(request: Request, id: str) -> Any:
    """All of its run's, oldest first."""
    run = queries.escalation_for(request.auth, id).run
    return {"items": list(map(_comment, comments.on(run, reader=request.auth)))}


@router.post("/escalations/{id}/comments", response={201: Comment, PROBLEMS: Problem})
def add_comment(request: Request, id: str, body: NewComment) -> Any:
    run = queries.escalation_for(request.auth, id).run
    return Status(201, _comment(comments.add(run, body.text, actor=request.auth)))


def _comment(comment: models.Comment) -> dict[str, Any]:
    return {
        "id": comment.pk,
        "by": comment.by.username,
        "at": moment(comment.at),
        "text": comment.text,
        "mentions": [mention.user.username for mention in comment.mentions.all()],
    }


def _summary(item: Escalation) -> dict[str, Any]:
    return {
        "id": item.pk,
        "run_id": str(item.run.uid),
        "kind": item.kind,
        "version": item.version,
        "rubric": item.rubric.slug,
        "reference": item.run.reference,
        "stop_reason": item.run.stop_reason,
        "cause": item.cause_id,
        "priority": item.priority,
        "opened_at": moment(item.opened_at),
        "due_at": moment(item.due_at),
        "overdue": item.overdue,
        "assignee": item.assignee and item.assignee.username,
        "held_by": item.claimed_by and item.claimed_by.username,
        "withheld": item.run.withheld,
        "caller_waits_until": moment(item.deadline) if item.awaited else None,
        "url": item.url,
    }
