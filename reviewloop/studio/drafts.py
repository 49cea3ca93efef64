"""Changes to an admin's draft of a rubric. Nobody else's draft, and no published version, is ever touched."""

from collections.abc import Callable
from typing import Any

from django.utils import timezone

from reviewloop.core.db import assign, writing
from reviewloop.core.errors import Conflict
from reviewloop.core.forms import pretty
from reviewloop.core.models import User
from reviewloop.engine.documents import MAX_CHARACTERS, read_document
from reviewloop.engine.errors import BadInput
from reviewloop.engine.item import Item, require_text
from reviewloop.engine.writing import rewritten
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.studio import merging
from reviewloop.studio.bench import Bench
from reviewloop.studio.models import Case, RubricDraft, Trial


def begin(slug: str, name: str | None, source: str, sample: Item | None, *, actor: User) -> None:
    data = read_document(source).data
    if not isinstance(data, dict):
        raise BadInput('A rubric is a set of keys, with at least "slug" and "criteria".')
    named = {"slug": slug} | ({"name": name} if name else {})
    source = rewritten(source, data | named if named.keys() <= data.keys() else named | data | named)
    with writing():
        if Rubric.objects.filter(slug=slug).exists() or RubricDraft.objects.filter(slug=slug).exists():
            raise Conflict(f'There is already a rubric "{slug}". Choose another slug, or edit that one.')
        draft = RubricDraft(slug=slug, author=actor, source=source)
        if sample:
            draft.sample_input, draft.sample_draft = pretty(sample.input), sample.draft or ""
        draft.save()


def save(
    bench: Bench, source: str, based_on: int, *, seen: int | None, window: str = "", **sample: str
) -> None:
    """`seen` is the revision that the editor began from, and `window` lets that editor go on saving."""
    require_text("The rubric", source, MAX_CHARACTERS)
    with writing():
        User.objects.select_for_update(no_key=True).get(pk=bench.draft.author_id)
        draft, _ = RubricDraft.objects.get_or_create(slug=bench.slug, author=bench.draft.author)
        if seen not in (None, draft.revision) and not (window and window == draft.window):
            raise Conflict("Your draft was changed in another window, so this is not saved.")
        unchanged = RubricVersion.objects.filter(
            rubric__slug=bench.slug, number=based_on, source=source
        ).exists()
        assign(draft, **sample, source=None if unchanged else source, based_on=based_on, window=window)
        draft.revision, draft.updated_at = draft.revision + 1, timezone.now()
        draft.save()


def close_window(bench: Bench) -> None:
    """The editor is being left, so a save of its that is still on the way must not land."""
    with writing():
        RubricDraft.objects.filter(slug=bench.slug, author=bench.draft.author).update(window="")


def amend(bench: Bench, change: Callable[[dict[str, Any]], object]) -> None:
    bench.require_rules()
    data = read_document(bench.source).data
    change(data)
    save(bench, rewritten(bench.source, data), bench.based_on, seen=bench.draft.revision)


def catch_up(bench: Bench) -> list[str]:
    """Takes in what was published meanwhile. Returns the parts that both changed, where the draft's stand."""
    bench.require_rules()
    if not (bench.outdated and bench.current):
        return []
    base = bench.current.rubric.versions.filter(number=bench.based_on).first()
    then, mine, theirs = (
        read_document(source).data
        for source in (base.source if base else "{}", bench.source, bench.current.source)
    )
    merged, clashes = merging.merge(then, mine, theirs)
    save(bench, rewritten(bench.source, merged), bench.current.number, seen=bench.draft.revision)
    return clashes


def discard(bench: Bench) -> None:
    """A rubric that was never published goes with its last draft."""
    with writing():
        if bench.current:
            save(bench, bench.current.source, bench.current.number, seen=None)
            return
        RubricDraft.objects.filter(slug=bench.slug, author=bench.draft.author).delete()
        if not bench.other_drafts.exists():
            for model in (RubricDraft, Case, Trial):
                model.objects.filter(slug=bench.slug).delete()
