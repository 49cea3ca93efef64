from typing import Any

from ninja import Query, Router
from pydantic import BaseModel, Field

from reviewloop.api.access import Request, Token
from reviewloop.api.schemas import PROBLEMS, Body, Page, Paging, Problem
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ADMINS
from reviewloop.core.paging import page_of
from reviewloop.operations import erasure
from reviewloop.operations.audit_log import AuditFilters, audit_events, described
from reviewloop.operations.finding import Whose

router = Router(auth=Token(ADMINS), tags=["admin"])


class AuditQuery(Paging):
    actor: str = ""
    action: str = ""
    reference: str = ""
    since: str = Field("", description="A day, as 2027-03-14.")
    until: str = ""


class AuditEvent(BaseModel):
    at: str
    actor: str | None
    action: str
    run: str | None
    reference: str | None
    subject: str
    reason: str | None
    override: bool | None


@router.get("/audit", response={200: Page[AuditEvent], PROBLEMS: Problem})
def audit_log(request: Request, asked: Query[AuditQuery]) -> Any:
    page = page_of(
        audit_events(request.auth, **cleaned(AuditFilters(asked.model_dump()))),
        ("-id",),
        asked.cursor,
        asked.limit,
    )
    return {"items": described(request.auth, page.items), "next": page.next}


class Erasure(Body):
    """One of the first three."""

    reference: str | None = None
    run: str | None = None
    conversation: str | None = None
    team: str | None = Field(None, description="Without it, in all of the caller's teams.")


class Erased(BaseModel):
    runs: int
    runs_by_team: dict[str, int]
    cases: int
    samples: int = Field(description="Copies of an input in the studio's editor and its trials.")
    undelivered: int = Field(
        description="Released texts that had not reached a receiver, and now never will."
    )


@router.post("/erasures", response={200: Erased, PROBLEMS: Problem})
def erase(request: Request, body: Erasure) -> Any:
    """Removes every text there, with its conversations, for good. Open runs are cancelled first."""
    stored = erasure.erase(Whose(**body.model_dump()), actor=request.auth)
    return stored.counts | {"runs_by_team": stored.runs_by_team}
