"""Batches, their progress and their results. An item that was run again shows as its newest run."""

from collections import Counter
from collections.abc import Iterator
from uuid import UUID

from django.db.models import F, QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render

from escalations.candidate import findings_on
from escalations.models import Action, Decision, Kind
from reviewloop.core import audit
from reviewloop.core.access import Request, allow
from reviewloop.core.downloads import csv_download, in_chunks, xlsx_download
from reviewloop.core.models import PEOPLE, User
from reviewloop.core.paging import Page, page_of
from reviewloop.engine.loop.history import StopReason
from reviewloop.runs import queries
from reviewloop.runs.intake import not_yet_admitted
from reviewloop.runs.models import LOOPING, Batch, Finding, Run, Status

COLUMNS = ["reference", "status", "stop_reason", "best_round", "output", "findings", "url", "edited_by"]


@allow(PEOPLE)
def batch_list(request: Request) -> HttpResponse:
    batches = Batch.visible_to(request.user).select_related("rubric", "submitter")
    page = page_of(batches, ("-id",), request.GET.get("cursor"), 20)
    rows = [(batch, _counts(batch, request.user)) for batch in page.items]
    return render(request, "runs/batches.html", {"page": page, "rows": rows})


@allow(PEOPLE)
def batch_page(request: Request, uid: UUID) -> HttpResponse:
    batch, runs = Batch.find(request.user, uid=uid), queries.listed(Run.visible_to(request.user))
    counts, page = (
        _counts(batch, request.user),
        page_of(runs.filter(batch=batch), ("id",), request.GET.get("cursor")),
    )
    context = {
        "batch": batch,
        "counts": counts,
        "total": sum(counts.values()),
        "done": sum(count for status, count in counts.items() if status not in LOOPING),
        "page": Page(_newest(page.items, runs), page.next),
    }
    return render(request, "runs/batch.html#progress" if request.htmx else "runs/batch.html", context)


@allow(PEOPLE)
def batch_results(request: Request, uid: UUID, as_xlsx: bool = False) -> HttpResponseBase:
    batch = Batch.find(request.user, uid=uid)
    audit.record("batch.exported", actor=request.user, rubric=batch.rubric.slug, subject=str(batch.uid))
    name, rows = f"results-{str(uid)[:8]}", _results(batch, request.user)
    return (
        xlsx_download(f"{name}.xlsx", COLUMNS, rows)
        if as_xlsx
        else csv_download(f"{name}.csv", COLUMNS, rows)
    )


def _newest(firsts: list[Run], runs: QuerySet[Run]) -> list[Run]:
    again = {run.rerun_of_id: run for run in runs.filter(rerun_of__in=firsts)}
    newest = dict(zip(again, _newest(list(again.values()), runs), strict=True)) if again else {}
    return [newest.get(run.pk, run) for run in firsts]


def _counts(batch: Batch, user: User) -> dict[str, int]:
    counts = Counter(queries.status_counts(batch.runs.all()))
    counts[Status.QUEUED] += not_yet_admitted(batch)
    for replaced in in_chunks(batch.runs.filter(reruns__isnull=False)):
        counts.subtract(run.status for run in replaced)
        counts.update(run.status for run in _newest(replaced, Run.visible_to(user)))
    return {status: counts[status] for status in Status.values if counts[status]}


def _results(batch: Batch, user: User) -> Iterator[list[object]]:
    runs = Run.visible_to(user).select_related("texts").defer("texts__own_input", "texts__first_draft")
    for firsts in in_chunks(runs.filter(batch=batch)):
        chunk = _newest(firsts, runs)
        found, editors = _findings_and_editors(chunk, user)
        for run in chunk:
            outcome = run.status, _stop_reason(run), run.best_round, run.texts.output
            yield [run.reference, *outcome, "\n".join(found[run.pk]), run.url, ", ".join(editors[run.pk])]


def _stop_reason(run: Run) -> str:
    """Beside `escalated` or `rejected`, the word `passed` would read as a release."""
    was_held = run.stop_reason == StopReason.PASSED and run.status not in (Status.PASSED, Status.OBSERVED)
    return "held" if was_held else run.stop_reason


def _findings_and_editors(runs: list[Run], user: User) -> tuple[dict[int, list[str]], dict[int, list[str]]]:
    """The findings are those of a person's latest text, or else of the best draft."""
    found: dict[int, list[str]] = {run.pk: [] for run in runs}
    editors: dict[int, list[str]] = {run.pk: [] for run in runs}
    of_best = Finding.visible_to(user).filter(run__in=runs, round=F("run__best_round"), refuted=False)
    for run_id, criterion, detail in of_best.order_by("id").values_list("run", "criterion", "detail"):
        found[run_id].append(f"{criterion}: {detail}")
    decisions = (
        Decision.visible_to(user).filter(run__in=runs, commit_at=None).exclude(escalation__kind=Kind.AUDIT)
    )
    for decision in decisions.select_related("by", "run__texts").order_by("id"):
        run = decision.run
        if decision.action == Action.EDIT:
            editors[run.pk].append(decision.by.username)
        another_text = not decision.unchanged or decision.round != run.best_round
        looked_at_again = run.status == Status.ESCALATED and decision.action == Action.EDIT
        if (
            another_text
            and decision.text is not None
            and (decision.text == run.texts.output or looked_at_again)
        ):
            found[run.pk] = [f"{finding.criterion}: {finding.detail}" for finding in findings_on(decision)]
    return found, editors
