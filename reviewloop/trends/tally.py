"""Counts runs that have finished or been decided. The sweeper calls it, so that no run waits for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import prefetch_related_objects

from reviewloop.core.blocks import blocks_around, lookups, quarter
from reviewloop.core.db import writing
from reviewloop.core.models import Mark
from reviewloop.runs.actions import still_unchanged
from reviewloop.runs.models import Run
from reviewloop.trends import watching
from reviewloop.trends.counting import Counts, dated_counts
from reviewloop.trends.models import Entry, Rollup
from reviewloop.trends.records import Record, load_records

_AT_ONCE = 300
_KEY = ("rubric_id", "tag", "span", "start", "version", "writer", "judge", "tool")

Changes = dict[tuple[Any, ...], Counts]


def tally() -> None:
    while Run.objects.filter(untallied=True).exists() and _tally_some():
        pass
    watching.watch()
    watching.close_obsolete()


def _tally_some() -> bool:
    """Returns whether to go on. It counts before it locks, or on SQLite every reply would wait."""
    due = Run.objects.filter(untallied=True)
    runs = list(due.order_by("pk")[:_AT_ONCE])
    prefetch_related_objects(runs, "version")
    counted = [entry for record in load_records(runs) for entry in _entries(record)]
    with writing(durable=False):
        Mark.locked("tally")
        taken = still_unchanged(runs, due)
        Run.objects.filter(pk__in=taken).update(untallied=False)
        _replace_entries(taken, [entry for entry in counted if entry.run_id in taken])
    return bool(taken) and len(runs) == _AT_ONCE


def _replace_entries(runs: dict[int, Run], new: list[Entry]) -> None:
    """It moves the rollups by the difference."""
    old = list(Entry.objects.filter(run__in=runs))
    watched = {entry.run_id for entry in old if "runs" in entry.counts and not entry.unwatched}
    for entry in new:
        entry.unwatched = entry.unwatched and entry.run_id not in watched
    Entry.objects.filter(pk__in=[entry.pk for entry in old]).delete()
    Entry.objects.bulk_create(new)
    _roll_up(_changes_by_block(old, new))


def _entries(record: Record) -> Iterator[Entry]:
    run = record.run
    for at, counts in dated_counts(record):
        yield Entry(
            run_id=run.pk,
            rubric_id=run.rubric_id,
            version=run.version.number,
            writer=record.model("writer"),
            judge=record.model("judge"),
            tool=run.tool,
            at=at,
            tags=record.tags,
            counts=dict(+counts),
            # What people send round again has failed before, and would look like a rise.
            unwatched="runs" in counts and record.is_first,
        )


def _changes_by_block(removed: list[Entry], added: list[Entry]) -> Changes:
    by_quarter: Changes = defaultdict(Counter)  # first, since most entries share theirs
    for entries, apply in ((removed, Counter.subtract), (added, Counter.update)):
        for entry in entries:
            for tag in {"", *entry.tags}:
                own = entry.version, entry.writer, entry.judge, entry.tool
                apply(by_quarter[entry.rubric_id, tag, quarter(entry.at), *own], entry.counts)
    by_block: Changes = defaultdict(Counter)
    for (rubric_id, tag, at, *traits), change in by_quarter.items():
        for block in blocks_around(at):
            by_block[rubric_id, tag, *block, *traits].update(change)
    return {key: change for key, change in by_block.items() if any(change.values())}


def _roll_up(changes: Changes) -> None:
    near = Rollup.objects.filter(rubric__in={key[0] for key in changes}, tag__in={key[1] for key in changes})
    stale = []
    for lookup in lookups(sorted({key[2:4] for key in changes})):
        for id, counts, *place in near.filter(lookup).values_list("pk", "counts", *_KEY):
            if (key := tuple(place)) in changes:
                changes[key].update(counts)
                stale.append(id)
    Rollup.objects.filter(pk__in=stale).delete()
    Rollup.objects.bulk_create(
        Rollup(**dict(zip(_KEY, key, strict=True)), counts=dict(+counts)) for key, counts in changes.items()
    )
