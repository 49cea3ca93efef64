"""What the queue and the desk say in their corner, and keep up to date."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.db.models import F, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from escalations import queries
from escalations.filter_form import filter_query
from escalations.models import Bulk, Decision, Escalation
from reviewloop.core.access import Request, allow
from reviewloop.core.models import DECIDERS

RESULT_SHOWN_FOR = timedelta(seconds=20)


@allow(DECIDERS)
def pending(request: Request) -> HttpResponse:
    context = pending_decisions(request)
    if request.GET.get("seen") == context["seen"]:
        return HttpResponse(status=204)  # swapping in the same thing could swallow a click
    return render(request, "queue/pending.html#pending", context)


@allow(DECIDERS)
def news(request: Request) -> HttpResponse:
    """Callers who wait for anyone, and how far this person's bulk actions have come."""
    recent = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - RESULT_SHOWN_FOR)
    bulks = Bulk.visible_to(request.user).filter(recent, size__gt=0)
    waiting = queries.waiting_for_anyone(request.user).prefetch_related("run", "rubric")
    context = {
        "waiting": _elsewhere(request, waiting[:2]),
        "bulks": bulks.select_related("assignee").order_by(F("ended_at").desc(nulls_first=True), "-pk")[:2],
    }
    return render(request, "queue/news.html", context)


def pending_decisions(request: Request) -> dict[str, Any]:
    """This person's decisions that have not taken effect, and those that came back."""
    mine = Decision.visible_to(request.user).filter(commit_at__isnull=False, by=request.user).defer("text")
    waiting = sorted(mine.select_related("run", "escalation__run"), key=lambda decision: decision.pk)
    undoable = [decision for decision in waiting if decision.at == waiting[-1].at]
    came_back = queries.came_back_to(request.user)
    states = [(decision.pk, decision.status, decision.escalation.awaited) for decision in undoable]
    returned = Escalation.visible_to(request.user).filter(pk__in=came_back).select_related("run")
    return {
        "query": filter_query(request),
        "undoable": undoable,
        "came_back": _elsewhere(request, returned.order_by("came_back_at")),
        "seen": f"{states} {came_back}",
    }


def _elsewhere(request: Request, items: QuerySet[Escalation]) -> list[Escalation]:
    """But for the one that this person is looking at."""
    here = urlsplit(request.htmx.current_url or request.path).path
    return [item for item in items if item.get_absolute_url() != here]
