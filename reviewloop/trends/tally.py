"""Counts runs that have finished or been decided. The sweeper calls it, so that no run waits for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import prefetch_related_objects

from reviewloop.core.blocks import blocks_around, lookups, quarter
from reviewloop.core.db import writing
from reviewloop.core.models import Mark
from reviewloop.runs.models import Run
from reviewloop.trends import alerts
from reviewloop.trends.counting import Counts, Record, loop_counts, queue_counts
from reviewloop.trends.models import Entry, Rollup
from reviewloop.trends.records import load_records

_AT_ONCE = 300
_KEY = ("rubric_id", "tag", "span", "start", "version", "writer", "judge")


def tally() -> None:
    while Run.objects.filter(untallied=True).exists() and _tally_some():
        pass
    alerts.watch()
    alerts.close_obsolete()


def _tally_some() -> bool:
    """Replaces some runs' entries, and moves the rollups by the difference."""
    with writing(durable=False):
        Mark.locked("tally")
        changed = Run.objects.filter(untallied=True).select_for_update(skip_locked=True, no_key=True)
        runs = list(changed.order_by("pk")[:_AT_ONCE])
        prefetch_related_objects(runs, "version")
        Run.objects.filter(pk__in=[run.pk for run in runs]).update(untallied=False)
        # A run that was sent back keeps what its last loop counted, until it stops again.
        looping = {run.pk for run in runs if run.looping}
        stored = list(Entry.objects.filter(run__in=runs))
        old = [entry for entry in stored if not (entry.run_id in looping and "runs" in entry.counts)]
        new = [entry for record in load_records(runs) for entry in _entries(record)]
        watched = {entry.run_id for entry in stored if "finished" in entry.counts and not entry.unwatched}
        for entry in new:
            entry.unwatched = "finished" in entry.counts and entry.run_id not in watched
        Entry.objects.filter(pk__in=[entry.pk for entry in old]).delete()
        Entry.objects.bulk_create(new)
        _roll_up(old, new)
    return len(runs) == _AT_ONCE


def _entries(record: Record) -> Iterator[Entry]:
    run = record.run
    loop = [] if run.looping else [(run.finished_at or run.updated_at, loop_counts(record))]
    for at, counts in (*loop, *queue_counts(record)):
        yield Entry(
            run=run,
            rubric_id=run.rubric_id,
            version=run.version.number,
            writer=record.model("writer"),
            judge=record.model("judge"),
            at=at,
            tags=record.tags,
            counts=dict(+counts),
        )


def _roll_up(removed: list[Entry], added: list[Entry]) -> None:
    changes: dict[tuple[Any, ...], Counts] = defaultdict(Counter)
    for entries, apply in ((removed, Counter.subtract), (added, Counter.update)):
        for entry in entries:
            for tag in {"", *entry.tags}:
                for block in blocks_around(quarter(entry.at)):
                    apply(
                        changes[entry.rubric_id, tag, *block, entry.version, entry.writer, entry.judge],
                        entry.counts,
                    )
    changes = {key: change for key, change in changes.items() if any(change.values())}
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
