from typing import Any, Literal

from ninja import Router, Status
from pydantic import BaseModel, Field

from escalations import queries
from escalations.models import Bulk
from reviewloop.api.access import Request, Token
from reviewloop.api.escalations import Filters
from reviewloop.api.schemas import PROBLEMS, Body, Problem
from reviewloop.core.actions import user_named
from reviewloop.core.models import DECIDERS
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import require_text
from reviewloop.lifecycle import bulk

router = Router(auth=Token(DECIDERS), tags=["queue"])

_ANSWERS_WITHIN_S = 10


class Selection(Body, Filters):
    """A misspelt or blank filter is refused, or it would select everything."""

    def chosen(self) -> queries.Filters:
        for name, value in self.model_dump(exclude_unset=True).items():
            require_text(f"filter.{name}", str(value), 500)
            if not str(value or "").strip():
                raise BadInput(f"filter.{name} is blank. Leave it out if you mean any")
        return super().chosen()


class NewBulk(Body):
    action: Literal["reject", "assign", "run_again"]
    filter: Selection
    reason: str | None = None
    assignee: str | None = Field(None, description="Null takes the items from whoever they are assigned to.")
    undoable: bool = Field(False, description="Begin after thirty seconds, as in the browser.")


class LeftOut(BaseModel):
    audits: int
    held: int
    caller_waits: int


class Progress(BaseModel):
    id: int
    action: str
    status: Literal["running", "done", "undone"]
    count: int = Field(description="The items that it acts on.")
    done: int
    refusal: str | None = Field(description="Why it could not be done to some. Those are in the queue again.")


class Started(Progress):
    left_out: LeftOut


@router.post("/escalations/bulk", response={200: Started, 202: Started, PROBLEMS: Problem})
def start_bulk(request: Request, body: NewBulk) -> Any:
    """Acts on the items that match now. If they are many, the answer is 202 and a worker does it."""
    require_text("assignee", body.assignee or "", 150)
    assigns = body.action == "assign"
    if assigns and "assignee" not in body.model_fields_set:
        raise BadInput("assignee: give a user's name, or null for nobody")
    assignee = user_named(body.assignee, request.auth) if assigns and body.assignee else None
    order = bulk.Order(Bulk.Verb(body.action), body.reason or "", assignee)
    items = queries.queue_for(request.auth, body.filter.chosen())
    left_out = bulk.survey(items)
    started = bulk.start(order, items, undoable=body.undoable, actor=request.auth)
    if started.size <= bulk.FEW and not body.undoable:
        bulk.carry_out(started, _ANSWERS_WITHIN_S)
    progress = get_bulk(request, str(started.pk))
    return Status(202 if progress["status"] == "running" else 200, progress | {"left_out": left_out})


@router.get("/escalations/bulk/{id}", response={200: Progress, PROBLEMS: Problem})
def get_bulk(request: Request, id: str) -> Any:
    """One of the caller's own."""
    found = Bulk.find(request.auth, pk=id)
    return {
        "id": found.pk,
        "action": found.action,
        "status": "undone" if found.undone else "done" if found.ended_at else "running",
        "count": found.size,
        "done": found.done,
        "refusal": found.refusal or None,
    }


@router.post("/escalations/bulk/{id}/undo", response={200: Progress, PROBLEMS: Problem})
def undo_bulk(request: Request, id: str) -> Any:
    """Puts back the items that it has not yet reached."""
    bulk.undo(Bulk.find(request.auth, pk=id))
    return get_bulk(request, id)
