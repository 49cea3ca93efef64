import time
from argparse import Namespace

from reviewloop.commands.terminal import json_result, progress, remark
from reviewloop.core.downloads import in_chunks
from reviewloop.lifecycle.report import run_json, summary_json
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions, intake
from reviewloop.runs.files import store
from reviewloop.runs.models import LOOPING, Batch
from reviewloop.runs.queries import stalled, status_counts
from reviewloop.runtime.documents.local_attachments import document_at, items_with_files

_PATIENCE_S = 10


def submit(args: Namespace) -> None:
    rubric = Rubric.named(args.slug, None)
    rows = items_with_files(
        args.items, rubric.version.rules, lambda path: store(document_at(path), actor=None).attachment
    )
    submissions = [actions.Submission.new(row.item, args.priority, args.tag, place=row.place) for row in rows]
    batch = intake.submit_batch(rubric, submissions, args.items.name, actor=None)
    intake.admit_all()
    remark(f"Queued {len(rows):,} run(s) on {rubric.slug} version {rubric.version.number}.")
    if args.wait:
        _wait_for(batch, len(rows))
        remark(", ".join(f"{count} {status}" for status, count in status_counts(batch.runs.all()).items()))
    for runs in in_chunks(batch.runs.select_related("rubric", "version")):
        for run in runs:
            json_result(run_json(run) if args.wait else summary_json(run))


def _wait_for(batch: Batch, total: int) -> None:
    started = time.monotonic()
    told = set[str]()
    with progress(total) as bar:
        while left := batch.runs.filter(status__in=LOOPING).count():
            bar.update(total - left - bar.n)
            reasons = set(stalled(None).filter(batch=batch).values_list("waiting_for", flat=True)[:5])
            if time.monotonic() - started > _PATIENCE_S and not batch.runs.filter(fence__gt=0).exists():
                reasons.add(
                    "No worker has taken any yet. Is `reviewloop serve` or `reviewloop worker` running?"
                )
            for reason in reasons - told:
                remark(f"Waiting: {reason}")
            told |= reasons
            time.sleep(0.25)
