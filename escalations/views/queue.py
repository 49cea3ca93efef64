"""The queue's list, and moving through it."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from escalations import grouping, queries
from escalations.actions import claiming, deciding
from escalations.filter_form import QueueFilters, filter_query
from escalations.forms import AssignForm
from escalations.models import QUEUE_ORDER, Cause, Disagreement, Escalation
from escalations.views.toasts import pending_decisions
from reviewloop.core.access import Request, allow
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict
from reviewloop.core.forms import cleaned
from reviewloop.core.models import DECIDERS
from reviewloop.core.paging import capped_count, page_of
from reviewloop.engine.reviews.results import PSEUDO_CRITERIA


@allow(DECIDERS)
def queue_page(request: Request) -> HttpResponse:
    form = QueueFilters(request.GET)
    filters = form.filters()
    items = queries.queue_for(request.user, filters)
    claimed = queries.claimed_now().exclude(claimant=request.user).values_list("pk", flat=True)
    context = {
        **_listed(items, filters, request),
        "query": filter_query(request),
        "filtered": filters != queries.Filters(),
        "overdue": _count(items.filter(due_at__lt=timezone.now()), filters),
        "claimed_by_others": items.filter(pk__in=list(claimed)).count(),
        "skipped": set(queries.recent_skips(request.user).values_list("escalation", flat=True)),
    }
    if request.htmx:
        return render(request, "queue/queue.html#live", context)
    form.offer_choices(request.user)
    context |= pending_decisions(request)
    context |= {
        "filters": form,
        "cause": filters.cause and Cause.visible_to(request.user).filter(pk=filters.cause).first(),
        "left_to_others": [
            item for item in queries.stranded(request.user)[:3] if queries.why_excluded(request.user, item)
        ],
        "to_settle": Disagreement.visible_to(request.user).filter(settled_by=None).count(),
        "assign": AssignForm(user=request.user, auto_id="bulk_%s"),
    }
    return render(request, "queue/queue.html", context)


@allow(DECIDERS)
@require_POST
def take_next(request: Request) -> HttpResponse:
    if "unskip" in request.POST:
        claiming.forget_skips(actor=request.user)
    return to_next(request)


@allow(DECIDERS)
@require_POST
def skip(request: Request, id: int) -> HttpResponse:
    claiming.skip(queries.escalation_for(request.user, id), actor=request.user)
    return to_next(request)


@allow(DECIDERS)
@require_POST
def put_back(request: Request, id: int) -> HttpResponse:
    claiming.put_back(queries.escalation_for(request.user, id), actor=request.user)
    return redirect(reverse("queue") + filter_query(request))


@allow(DECIDERS)
@require_POST
def assign(request: Request, id: int) -> HttpResponse:
    item, assignee = (
        queries.escalation_for(request.user, id),
        cleaned(AssignForm(request.POST, user=request.user))["assignee"],
    )
    claiming.assign(item, assignee, actor=request.user)
    messages.success(request, f"{item.run.title} is assigned to {assignee or 'nobody'}.")
    return to_next(request)


@allow(DECIDERS)
@require_POST
def undo(request: Request) -> HttpResponse:
    items = [queries.escalation_for(request.user, id) for id in request.POST.getlist("item")[:200]]
    try:
        with writing():
            for item in sorted(items, key=lambda item: item.run_id):
                if not item.came_back_at:  # which has undone it already
                    deciding.undo(item, actor=request.user)
    except Conflict as error:
        messages.error(request, str(error))
        return to_next(request)
    messages.info(request, "Undone. Whatever you had typed for it is kept." if len(items) == 1 else "Undone.")
    return redirect(
        (items[0].get_absolute_url() if len(items) == 1 else reverse("queue")) + filter_query(request)
    )


def to_next(request: Request) -> HttpResponse:
    filters = QueueFilters(request.GET).filters()
    item = claiming.claim_next(
        filters, claiming.DESK_CLAIM, request.GET.get("cursor"), renews=False, actor=request.user
    )
    if item is None and queries.queue_for(request.user, filters).exists():
        messages.info(
            request, "Nothing is free for you right now: the rest is in other hands, assigned or skipped."
        )
    return redirect((item.get_absolute_url() if item else reverse("queue")) + filter_query(request))


def surroundings(request: Request) -> dict[str, Any]:
    """What the desk shows of the queue."""
    filters = QueueFilters(request.GET).filters()
    count = _count(queries.queue_for(request.user, filters), filters)
    return pending_decisions(request) | {"count": count, "filtered": filters != queries.Filters()}


def _listed(items: QuerySet[Escalation], filters: queries.Filters, request: Request) -> dict[str, Any]:
    """Each row is an item with what it fails, or a group. Groups are on the first page. A search has none."""
    cursor = request.GET.get("cursor")
    if filters.cause or filters.q:
        listing = grouping.Grouped([], items, _count(items, filters))
    else:
        listing = grouping.grouped(items, request.user)
    page = page_of(queries.with_names(listing.singles), QUEUE_ORDER, cursor)
    criteria = queries.open_criteria(page.items)
    prefetch_related_objects(page.items, "run__version")
    rows = [
        (row, _labelled(row, criteria[row.run_id]) if isinstance(row, Escalation) else None)
        for row in grouping.in_order(page.items, [] if cursor else listing.groups)
    ]
    return {"page": page, "rows": rows, "count": listing.count}


def _count(items: QuerySet[Escalation], filters: queries.Filters) -> str:
    """To count those with some words is to read them, so it stops sooner."""
    return capped_count(items, 99) if filters.q else capped_count(items)


def _labelled(item: Escalation, criteria: list[str]) -> list[str]:
    labels = PSEUDO_CRITERIA | item.run.version.criterion_labels
    return [labels.get(id, id) for id in criteria]
