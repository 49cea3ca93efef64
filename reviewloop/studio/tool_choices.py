"""What the form and Connect say of a gateway's tools: which were seen, and which rubric could review them."""

from typing import NamedTuple

from reviewloop.core.models import User
from reviewloop.engine.rubrics.rubric import Gateway
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import GatewayNote
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import RubricDraft

NOT_REVIEWED = "Not reviewed"
MOST_SHOWN = 200  # callers choose their tools' names, and each is a row of the form


class ToolRow(NamedTuple):
    name: str
    slug: str = ""  # of the rubric that is named for it
    otherwise: str = NOT_REVIEWED  # what becomes of its calls if none is


def tools_seen(slug: str, user: User) -> list[str]:
    notes = GatewayNote.visible_to(user).filter(rubric__slug=slug, kind=GatewayNote.Kind.TOOL)
    return list(notes.order_by("name").values_list("name", flat=True))


def tool_rows(editor_state: EditorState) -> list[ToolRow]:
    """Those of the file in its order, which decides between patterns. The last is for a new name."""
    assert editor_state.outline
    gateway = editor_state.gateway
    listed = editor_state.outline.tools
    seen = [name for name in tools_seen(editor_state.slug, editor_state.draft.author) if name not in listed]
    return [
        *(ToolRow(name, slug, _if_unlisted(name, gateway)) for name, slug in listed.items()),
        *(ToolRow(name, "", _if_unlisted(name, gateway)) for name in seen[:MOST_SHOWN]),
        ToolRow(""),
    ]


def _if_unlisted(name: str, gateway: Gateway | None) -> str:
    if not gateway:
        return NOT_REVIEWED
    others = {key: slug for key, slug in gateway.tools.items() if key != name}
    if gateway.model_copy(update={"tools": others}).rubric_for(name):
        return "As its pattern says"
    return "Reviewed as the reply" if gateway.is_answer_tool(name) else NOT_REVIEWED


def rubrics_to_name(editor_state: EditorState) -> dict[str, str]:
    """The team's others, each with its title. One that is only begun gets a call's fields by being named."""
    user = editor_state.draft.author
    published = Rubric.visible_to(user)
    begun = (
        RubricDraft.visible_to(user).filter(team=editor_state.team).exclude(slug__in=published.values("slug"))
    )
    titles = dict(published.filter(team=editor_state.team).values_list("slug", "name"))
    titles |= {slug: f"{slug} (not published yet)" for slug in begun.values_list("slug", flat=True)}
    titles.pop(editor_state.slug, None)
    return titles
