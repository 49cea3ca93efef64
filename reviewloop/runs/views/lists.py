"""The list of runs, and a batch's progress and results."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import F
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from reviewloop.core import audit
from reviewloop.core.access import Request, allow
from reviewloop.core.downloads import csv_download, in_chunks
from reviewloop.core.forms import cleaned
from reviewloop.core.models import PEOPLE
from reviewloop.core.paging import page_of
from reviewloop.runs import queries
from reviewloop.runs.forms import RunFilters
from reviewloop.runs.models import LOOPING, Batch, Finding, Run


@allow(PEOPLE)
def run_list(request: Request) -> HttpResponse:
    filters = RunFilters(request.GET, user=request.user)
    filtered = any(cleaned(filters).values())
    runs = filters.narrow(queries.listed(Run.visible_to(request.user)))
    page = page_of(runs, ("-id",), request.GET.get("cursor"))
    context = {
        "filters": filters,
        "filtered": filtered,
        "page": page,
        "live": any(r.looping for r in page.items),
    }
    return render(request, "runs/list.html#results" if request.htmx else "runs/list.html", context)


@allow(PEOPLE)
def batch_page(request: Request, uid: UUID) -> HttpResponse:
    batch = Batch.find(request.user, uid=uid)
    counts = queries.status_counts(batch)
    runs = queries.listed(Run.visible_to(request.user).filter(batch=batch))
    context = {
        "batch": batch,
        "counts": counts,
        "total": sum(counts.values()),
        "done": sum(count for status, count in counts.items() if status not in LOOPING),
        "page": page_of(runs, ("id",), request.GET.get("cursor")),
    }
    return render(request, "runs/batch.html#progress" if request.htmx else "runs/batch.html", context)


@allow(PEOPLE)
def batch_results(request: Request, uid: UUID) -> StreamingHttpResponse:
    batch = Batch.find(request.user, uid=uid)
    audit.record("batch.exported", actor=request.user, subject=str(batch.uid))
    header = ["reference", "status", "stop_reason", "best_round", "output", "findings", "url"]
    return csv_download(f"results-{str(uid)[:8]}.csv", header, _results(request, batch))


def _results(request: Request, batch: Batch) -> Iterator[list[object]]:
    for runs in in_chunks(batch.runs.select_related("texts").defer("texts__input", "texts__first_draft")):
        open_findings = Finding.visible_to(request.user).filter(
            run__in=runs, round=F("run__best_round"), refuted=False
        )
        found: dict[int, list[str]] = {run.pk: [] for run in runs}
        for run_id, criterion, detail in open_findings.order_by("id").values_list(
            "run", "criterion", "detail"
        ):
            found[run_id].append(f"{criterion}: {detail}")
        for run in runs:
            findings = "\n".join(found[run.pk])
            yield [
                run.reference,
                run.status,
                run.stop_reason,
                run.best_round,
                run.texts.output,
                findings,
                run.url,
            ]
