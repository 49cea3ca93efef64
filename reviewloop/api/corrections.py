from typing import Any

from ninja import Query, Router
from pydantic import BaseModel

from escalations.corrections import correcting, corrections_of
from reviewloop.api import schemas
from reviewloop.api.access import Request, Token
from reviewloop.api.schemas import PROBLEMS, Page, Problem
from reviewloop.core import audit
from reviewloop.core.models import ANALYSTS
from reviewloop.core.paging import page_of
from reviewloop.rubrics.models import Rubric

router = Router(auth=Token(ANALYSTS), tags=["trends"])


class OfRubric(schemas.Paging):
    rubric: str


class Correction(BaseModel):
    run_id: str
    input: dict[str, Any]
    before: str
    after: str
    findings: list[schemas.Finding]
    reason: str


@router.get("/corrections", response={200: Page[Correction], PROBLEMS: Problem})
def list_corrections(request: Request, asked: Query[OfRubric]) -> Any:
    """Each text that a person changed, the oldest first."""
    rubric = Rubric.named(asked.rubric, request.auth)
    page = page_of(correcting(rubric, request.auth), ("id",), asked.cursor, asked.limit)
    audit.record("corrections.exported", actor=request.auth, rubric=rubric.slug, subject=rubric.slug)
    return {"items": [one.as_json() for one in corrections_of(page.items)], "next": page.next}
