from typing import Any

from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from reviewloop.api.access import Request, Token
from reviewloop.api.schemas import PROBLEMS, Body, Page, Paging, Problem
from reviewloop.core.models import ADMINS, EVERYONE
from reviewloop.core.paging import page_of
from reviewloop.engine.requests.item import require_text
from reviewloop.engine.yaml_files.documents import MAX_CHARACTERS
from reviewloop.rubrics.models import Rubric
from reviewloop.studio.gate import MAX_NOTE, Gate
from reviewloop.studio.spelling import input_fields

ASKING_S = 60  # the answers are stored, so the next request goes on from there

router = Router(auth=Token(EVERYONE), tags=["rubrics"])


class RubricSummary(BaseModel):
    slug: str
    name: str
    version: int
    context: str | None
    criteria: list[str] = Field(description="Their names.")
    input_fields: list[str] = Field(description="Those that its formulas read.")


class NewVersion(Body):
    source: str = Field(description="The text of a rubric file.")
    reason: str | None = Field(None, description="Why to publish although the gate objects.")
    dry_run: bool = Field(False, description="Answer as usual, but publish nothing.")
    note: str | None = Field(None, description="What changed.")
    team: str | None = Field(None, description="Whose a new rubric is, if the caller has several.")


class Passage(BaseModel):
    slug: str
    version: int | None = Field(description="The current one. Null after a dry run of a new rubric.")
    published: bool
    objections: list[str] = Field(description="Those that the reason overrules.")
    changes: list[str] = Field(description="To holds, four eyes, overrides and the gateway, in plain words.")
    warnings: list[str]


class Refusal(Problem):
    objections: list[str] | None = Field(None, description="If it is the gate that refuses.")


@router.get("/rubrics", response={200: Page[RubricSummary], PROBLEMS: Problem})
def list_rubrics(request: Request, asked: Query[Paging]) -> Any:
    rubrics = Rubric.visible_to(request.auth).select_related("current")
    page = page_of(rubrics, ("slug",), asked.cursor, asked.limit)
    items = [
        {
            "slug": rubric.slug,
            "name": rubric.name,
            "version": rubric.version.number,
            "context": rubric.version.rules.context,
            "criteria": list(rubric.version.criterion_labels.values()),
            "input_fields": input_fields(rubric.version.source),
        }
        for rubric in page.items
    ]
    return {"items": items, "next": page.next}


@router.post("/rubrics", auth=Token(ADMINS), response={200: Passage, 201: Passage, PROBLEMS: Refusal})
def publish_rubric(request: Request, body: NewVersion) -> Any:
    """Publishes through the gate. 201 means that there is a new version."""
    require_text("source", body.source, MAX_CHARACTERS)
    require_text("note", body.note or "", MAX_NOTE)
    gate = Gate.for_admin(request.auth, body.source, body.team)
    gate.ask(ASKING_S)
    version = gate.current
    published = False
    if body.dry_run:
        gate.require_passage(body.reason or "")
    else:
        version, published = gate.publish(body.note or "", body.reason or "", actor=request.auth)
    passage = {
        "slug": gate.rules.slug,
        "version": version and version.number,
        "published": published,
        "objections": list(map(str, gate.objections)),
        "changes": [change.what for change in gate.proof.changes],
        "warnings": gate.warnings,
    }
    return Status(201 if published else 200, passage)
