"""The queue's list, and moving through it."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from escalations import queries
from escalations.actions import deciding, holding
from escalations.forms import AssignForm, QueueFilters
from escalations.models import QUEUE_ORDER, Decision
from reviewloop.core.access import Request, allow
from reviewloop.core.errors import Conflict
from reviewloop.core.forms import cleaned
from reviewloop.core.models import DECIDERS
from reviewloop.core.paging import capped_count, page_of


@allow(DECIDERS)
def queue_page(request: Request) -> HttpResponse:
    form = QueueFilters(request.GET)
    items = queries.queue_for(request.user, form.filters())
    context = {
        **surroundings(request),
        "overdue": capped_count(items.filter(due_at__lt=timezone.now())),
        "held_by_others": items.filter(
            pk__in=list(queries.held_now().exclude(holder=request.user).values_list("pk", flat=True))
        ).count(),
        "skipped": set(queries.recent_skips(request.user).values_list("escalation", flat=True)),
    }
    if request.htmx:
        return render(request, "queue/queue.html#counts", context)
    page = page_of(queries.with_names(items), QUEUE_ORDER, request.GET.get("cursor"))
    criteria = queries.open_criteria(page.items)
    rows = [(item, criteria[item.run_id]) for item in page.items]
    context |= {"filters": form, "page": page, "rows": rows, "assign": AssignForm(auto_id="bulk_%s")}
    return render(request, "queue/queue.html", context)


@allow(DECIDERS)
@require_POST
def take_next(request: Request) -> HttpResponse:
    if "unskip" in request.POST:
        holding.forget_skips(actor=request.user)
    return to_next(request)


@allow(DECIDERS)
@require_POST
def skip(request: Request, id: int) -> HttpResponse:
    holding.skip(queries.escalation_for(request.user, id), actor=request.user)
    return to_next(request)


@allow(DECIDERS)
@require_POST
def release(request: Request, id: int) -> HttpResponse:
    holding.release(queries.escalation_for(request.user, id), actor=request.user)
    return redirect(reverse("queue") + filter_query(request))


@allow(DECIDERS)
@require_POST
def assign(request: Request, id: int) -> HttpResponse:
    item, assignee = queries.escalation_for(request.user, id), cleaned(AssignForm(request.POST))["assignee"]
    holding.assign(item, assignee, actor=request.user)
    messages.success(request, f"{item.run.title} is assigned to {assignee or 'nobody'}.")
    return to_next(request)


@allow(DECIDERS)
@require_POST
def undo(request: Request) -> HttpResponse:
    items = [queries.escalation_for(request.user, id) for id in request.POST.getlist("item")[:200]]
    try:
        for item in items:
            deciding.undo(item, actor=request.user)
    except Conflict as error:
        messages.error(request, str(error))
        return to_next(request)
    return redirect(
        (items[0].get_absolute_url() if len(items) == 1 else reverse("queue")) + filter_query(request)
    )


def to_next(request: Request) -> HttpResponse:
    filters = QueueFilters(request.GET).filters()
    item = holding.claim_next(filters, holding.DESK_HOLD, actor=request.user)
    if item is None and queries.queue_for(request.user, filters).exists():
        messages.info(request, "Nothing is free for you right now: the rest is held, assigned or skipped.")
    return redirect((item.get_absolute_url() if item else reverse("queue")) + filter_query(request))


def filter_query(request: Request) -> str:
    """The filters travel in the address, from the list to each item and back."""
    kept = {name: request.GET[name] for name in QueueFilters.base_fields if request.GET.get(name)}
    return f"?{urlencode(kept)}" if kept else ""


def surroundings(request: Request) -> dict[str, Any]:
    """What the list and the desk both show: the count, and the decisions that can still be undone."""
    pending = Decision.objects.filter(commit_at__gt=timezone.now(), by=request.user).select_related(
        "run", "escalation"
    )
    undoable = sorted(pending.defer("text"), key=lambda decision: decision.pk)
    if request.resolver_match and request.resolver_match.url_name == "desk":
        undoable = undoable[-1:]
    elif undoable:  # a bulk rejection is undone as one
        last = undoable[-1]
        undoable = [d for d in undoable if d == last or (d.action, d.reason) == ("reject", last.reason)]
    return {
        "query": filter_query(request),
        "count": capped_count(queries.queue_for(request.user, QueueFilters(request.GET).filters())),
        "undoable": undoable,
    }
