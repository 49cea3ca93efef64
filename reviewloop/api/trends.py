from datetime import date
from typing import Any

from ninja import Query, Router
from pydantic import BaseModel, Field

from reviewloop.api.access import Request, Token
from reviewloop.api.schemas import PROBLEMS, Page, Problem
from reviewloop.core.models import ANALYSTS
from reviewloop.rubrics.queries import rubric_named
from reviewloop.trends.queries import Scope, by_criterion

router = Router(auth=Token(ANALYSTS), tags=["trends"])


class Range(BaseModel):
    rubric: str | None = None
    first: date | None = Field(None, alias="from")
    to: date | None = None
    tz: str | None = None


class CriterionCounts(BaseModel):
    criterion: str
    runs: int
    failed_first: int
    fixed: int
    broken: int
    open: int
    overruled: int


@router.get("/trends/criteria", response={200: Page[CriterionCounts], PROBLEMS: Problem})
def criteria(request: Request, asked: Query[Range]) -> Any:
    rubric = rubric_named(asked.rubric) if asked.rubric else None
    return {"items": by_criterion(Scope.of(rubric, asked.first, asked.to, asked.tz))}
