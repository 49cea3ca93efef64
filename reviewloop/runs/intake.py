"""Batches. A large one is accepted whole in one short transaction, and becomes runs a part at a time.

Making 100,000 runs at once would keep every other writer from SQLite for a minute.
"""

import time
from collections.abc import Sequence
from typing import Any

from django.db.models import Sum

from reviewloop.core.db import wake_sweeper, writing
from reviewloop.core.models import User
from reviewloop.engine.requests.item import Item
from reviewloop.engine.requests.request import CALLER_REVISES, WRITER_REVISES, Reviser
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import files, uploaded_logs
from reviewloop.runs.actions import Submission, require_runnable, submit
from reviewloop.runs.models import Batch, Intake
from reviewloop.runs.uploaded_logs import Survey

MOST_AT_ONCE = 1_000
PART = 250
REST_S = 0.05  # between parts, in which others get their turn to write


def submit_batch(
    rubric: Rubric, submissions: Sequence[Submission], name: str = "", *, actor: User | None
) -> Batch:
    require_runnable(rubric, submissions)
    batch = Batch(rubric=rubric, name=name[-200:], submitter=actor)
    now, later = (submissions, ()) if len(submissions) <= MOST_AT_ONCE else ((), submissions)
    parts = [list(map(_stored, later[start : start + PART])) for start in range(0, len(later), PART)]
    with writing():
        batch.save()
        submit(rubric, now, batch=batch, actor=actor)
        Intake.objects.bulk_create(
            Intake(batch=batch, version=rubric.version, size=len(part), items=part) for part in parts
        )
        wake_sweeper()
    return batch


def submit_logs(rubric: Rubric, found: Survey, name: str, *, actor: User, **common: Any) -> Batch:
    batch = Batch(rubric=rubric, name=name[-200:], submitter=actor)
    rubrics = uploaded_logs.rubrics_for(rubric, actor)
    with writing():
        batch.save()
        Intake.objects.bulk_create(uploaded_logs.as_intake(found, batch, rubrics, PART, **common))
        wake_sweeper()
    return batch


def admit_all() -> None:
    while Intake.objects.exists():
        with writing():
            if part := Intake.objects.select_for_update().order_by("pk").first():
                (uploaded_logs.admit if isinstance(part.items, dict) else _admit_items)(part)
                part.delete()
        time.sleep(REST_S)


def not_yet_admitted(batch: Batch) -> int:
    return int(batch.intake.aggregate(size=Sum("size", default=0))["size"])


def _admit_items(part: Intake) -> None:
    rubric = part.batch.rubric
    rubric.current = part.version  # the one that the batch was accepted under
    submit(rubric, list(map(_read, part.items)), batch=part.batch, actor=part.batch.submitter)


def _stored(one: Submission) -> list[Any]:
    subject = one.request.subject
    files = [file.id for file in subject.files]
    item = {"input": subject.input, "draft": one.draft, "reference": one.reference, "files": files}
    return [item, one.priority, list(one.tags), one.metadata, one.request.terms.reviser, one.conversation]


def _read(stored: list[Any]) -> Submission:
    """A batch holds only items that have just come in."""
    item, priority, tags, metadata, reviser, *conversation = stored  # 0.3 stored none
    item["files"] = files.stored(item.get("files", []))
    terms = CALLER_REVISES if reviser == Reviser.CALLER else WRITER_REVISES
    return Submission.new(
        Item(**item), priority, tags, metadata, terms=terms, conversation=next(iter(conversation), None)
    )
