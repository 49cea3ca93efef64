"""Changes to an admin's draft of a rubric. Nobody else's draft, and no published version, is ever touched."""

from collections.abc import Callable
from typing import Any

from django.utils import timezone

from reviewloop.core.db import writing
from reviewloop.core.errors import ChangedElsewhere, Conflict
from reviewloop.core.forms import pretty
from reviewloop.core.models import AuditEvent, Mark, User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import Item, require_text
from reviewloop.engine.yaml_files.documents import MAX_CHARACTERS, read_document
from reviewloop.engine.yaml_files.merging import Merge, key_of
from reviewloop.engine.yaml_files.merging_yaml import merged_yaml
from reviewloop.engine.yaml_files.writing import rewritten
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.studio.editor_state import Bench
from reviewloop.studio.models import Case, RubricDraft, Trial, team_of
from reviewloop.studio.outline import free_id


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
            draft.sample_input, draft.sample_draft = pretty(sample.input_with_files), sample.draft or ""
        draft.save()


def save(
    bench: Bench, source: str, based_on: int, *, seen: int | None, window: str = "", **sample: str
) -> None:
    """`seen` is the revision that the editor began from, and `window` lets that editor go on saving."""
    require_text("The rubric", source, MAX_CHARACTERS)
    with writing():
        User.lock(bench.draft.author_id)
        draft, _ = RubricDraft.objects.get_or_create(
            slug=bench.slug,
            author=bench.draft.author,
            defaults={"copied": bench.copied, "team_id": bench.team},
        )
        if not draft.follows(seen, window):
            raise ChangedElsewhere(Bench.of(bench.slug, draft.author).source)
        unchanged = RubricVersion.objects.filter(
            rubric__slug=bench.slug, number=based_on, source=source
        ).exists()
        changes = {
            "source": None if unchanged else source,
            "based_on": based_on,
            "updated_at": timezone.now(),
        }
        draft.revise(window, **sample, **changes)


def close_window(bench: Bench) -> None:
    """The editor is being left, so a save of its that is still on the way must not land."""
    with writing():
        RubricDraft.objects.filter(slug=bench.slug, author=bench.draft.author).update(window="")


def amend(bench: Bench, change: Callable[[dict[str, Any]], object]) -> None:
    bench.require_rules()
    data = read_document(bench.source).data
    change(data)
    save(bench, rewritten(bench.source, data), bench.based_on, seen=bench.draft.revision)


def caught_up(bench: Bench, merge: Merge) -> str:
    """The draft with what was published meanwhile. `merge` is left with the clashes."""
    bench.require_rules()
    assert bench.current
    base, theirs = bench.common_source, bench.current.source
    return merged_yaml(base, _with_free_ids(bench.source, base, theirs), theirs, merge)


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


def discard(bench: Bench) -> None:
    """A rubric that was never published goes with its last draft."""
    with writing():
        if bench.current:
            save(bench, bench.current.source, bench.current.number, seen=None)
            return
        team = bench.team
        RubricDraft.objects.filter(slug=bench.slug, author=bench.draft.author).delete()
        if not bench.other_drafts.exists():
            for model in (RubricDraft, Case, Trial):
                model.objects.filter(slug=bench.slug).delete()
            # Another team may take the slug next.
            AuditEvent.of_all_teams().filter(rubric=bench.slug).update(rubric="", team=team)
