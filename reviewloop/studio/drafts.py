"""Changes to an admin's draft of a rubric. Nobody else's draft, and no published version, is ever touched."""

from collections.abc import Callable
from typing import Any

from django.utils import timezone

from reviewloop.core.db import writing
from reviewloop.core.errors import ChangedElsewhere, Conflict
from reviewloop.core.forms import pretty
from reviewloop.core.guard import reach
from reviewloop.core.models import AuditEvent, Mark, User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import Item, require_text
from reviewloop.engine.rubrics.rubric import free_id
from reviewloop.engine.yaml_files.documents import MAX_CHARACTERS, read_document
from reviewloop.engine.yaml_files.merging import Merge, key_of
from reviewloop.engine.yaml_files.merging_yaml import merged_yaml
from reviewloop.engine.yaml_files.writing import rewritten
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import Case, RubricDraft, Trial, team_of


def begin(slug: str, name: str | None, source: str, sample: Item | None, team: str, *, actor: User) -> None:
    data = read_document(source).data
    if not isinstance(data, dict):
        raise BadInput('A rubric is a set of keys, with at least "slug" and "criteria".')
    named = {"slug": slug} | ({"name": name} if name else {})
    source = rewritten(source, data | named if named.keys() <= data.keys() else named | data | named)
    with writing():
        Mark.locked("new rubric")
        if (owner := team_of(slug)) and owner not in actor.teams_in_sight:
            raise Rubric.taken(slug)
        if owner:
            raise Conflict(f'There is already a rubric "{slug}". Choose another slug, or edit that one.')
        draft = RubricDraft(slug=slug, team_id=team, author=actor, source=source)
        if sample:
            draft.sample_input = pretty(sample.input_with_files)
            draft.sample_draft = sample.draft or ""
        draft.save()
        reach(draft)  # its slug was free


def save(
    editor_state: EditorState,
    source: str,
    based_on: int,
    *,
    seen: int | None,
    window: str = "",
    **sample: str,
) -> None:
    """`seen` is the revision that the editor began from, and `window` lets that editor go on saving."""
    require_text("The rubric", source, MAX_CHARACTERS)
    with writing():
        User.lock(editor_state.draft.author_id)
        draft, _ = RubricDraft.objects.get_or_create(
            slug=editor_state.slug,
            author=editor_state.draft.author,
            defaults={"copied": editor_state.copied, "team_id": editor_state.team},
        )
        if not draft.follows(seen, window):
            raise ChangedElsewhere(EditorState.of(editor_state.slug, draft.author).source)
        unchanged = RubricVersion.objects.filter(
            rubric__slug=editor_state.slug, number=based_on, source=source
        ).exists()
        changes = {
            "source": None if unchanged else source,
            "based_on": based_on,
            "updated_at": timezone.now(),
        }
        draft.revise(window, **sample, **changes)


def close_window(editor_state: EditorState) -> None:
    """The editor is being left, so a save of its that is still on the way must not land."""
    with writing():
        RubricDraft.objects.filter(slug=editor_state.slug, author=editor_state.draft.author).update(window="")


def amend(editor_state: EditorState, change: Callable[[dict[str, Any]], object]) -> None:
    editor_state.require_rules()
    data = read_document(editor_state.source).data
    change(data)
    save(
        editor_state,
        rewritten(editor_state.source, data),
        editor_state.based_on,
        seen=editor_state.draft.revision,
    )


def caught_up(editor_state: EditorState, merge: Merge) -> str:
    """The draft with what was published meanwhile. `merge` is left with the clashes."""
    editor_state.require_rules()
    assert editor_state.current
    base = editor_state.common_source
    theirs = editor_state.current.source
    return merged_yaml(base, _with_free_ids(editor_state.source, base, theirs), theirs, merge)


def _with_free_ids(source: str, base: str, theirs: str) -> str:
    """Two admins who each add a criterion, and keep the id that is offered, mean two criteria."""
    data = read_document(source).data
    old, their = (
        {key_of(one): one for one in read_document(side).data.get("criteria") or []}
        for side in (base, theirs)
    )
    for one in data["criteria"]:
        if key_of(one) not in old and their.get(key_of(one), one) != one:
            one["id"] = free_id(key_of(one), [*their, *map(key_of, data["criteria"])])
    return rewritten(source, data)


def discard(editor_state: EditorState) -> None:
    """A rubric that was never published goes with its last draft."""
    with writing():
        if editor_state.current:
            save(editor_state, editor_state.current.source, editor_state.current.number, seen=None)
            return
        team = editor_state.team
        RubricDraft.objects.filter(slug=editor_state.slug, author=editor_state.draft.author).delete()
        if not editor_state.other_drafts.exists():
            for model in (RubricDraft, Case, Trial):
                model.objects.filter(slug=editor_state.slug).delete()
            # Another team may take the slug next.
            AuditEvent.of_all_teams().filter(rubric=editor_state.slug).update(rubric="", team=team)
