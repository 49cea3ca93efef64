"""Reads the audit log. Nothing in the product changes or removes its rows."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone

from escalations.models import Decision
from reviewloop.core import audit
from reviewloop.core.access import Request, allow
from reviewloop.core.downloads import csv_download, in_chunks
from reviewloop.core.forms import DayField, cleaned
from reviewloop.core.models import ADMINS, AuditEvent, User
from reviewloop.core.paging import page_of
from reviewloop.lifecycle.report import moment
from reviewloop.runs.models import Run

COLUMNS = ["at", "actor", "action", "run", "reference", "subject", "reason", "override"]


class AuditFilters(forms.Form):
    actor = forms.CharField(required=False, label="Who")
    action = forms.CharField(required=False, label="Action holds")
    reference = forms.CharField(required=False)
    since = DayField(required=False)
    until = DayField(required=False)


def audit_events(
    user: User,
    actor: str = "",
    action: str = "",
    reference: str = "",
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[AuditEvent]:
    def midnight(day: date) -> datetime:
        return timezone.make_aware(datetime.combine(day, time()))

    wanted = {
        "actor__username": actor,
        "action__contains": action.lower(),
        "at__gte": since and midnight(since),
        "at__lt": until and midnight(until + timedelta(1)),
    }
    events = (
        AuditEvent.visible_to(user).select_related("actor").filter(**{k: v for k, v in wanted.items() if v})
    )
    return events.filter(run_id__in=Run.visible_to(user).filter(reference=reference)) if reference else events


def described(user: User, events: list[AuditEvent]) -> list[dict[str, Any]]:
    """Each event with the texts that its ids stand for."""
    runs = Run.visible_to(user).only("uid", "reference").in_bulk({event.run_id for event in events})
    decisions = (
        Decision.visible_to(user).only("reason", "override").in_bulk({event.decision_id for event in events})
    )
    rows = []
    for event in events:
        run = runs.get(event.run_id)
        decision = decisions.get(event.decision_id)
        values: list[Any] = [moment(event.at), event.actor and event.actor.username, event.action]
        values += [run and str(run.uid), run and run.reference, event.subject]
        values += [decision and decision.reason, decision and decision.override]
        rows.append(dict(zip(COLUMNS, values, strict=True)))
    return rows


@allow(ADMINS)
def audit_page(request: Request) -> HttpResponse:
    filters = AuditFilters(request.GET)
    if not filters.is_valid():
        return render(request, "operations/audit.html", {"filters": filters}, status=422)
    page = page_of(audit_events(request.user, **cleaned(filters)), ("-id",), request.GET.get("cursor"))
    rows = zip(page.items, described(request.user, page.items), strict=True)
    return render(request, "operations/audit.html", {"filters": filters, "page": page, "rows": list(rows)})


@allow(ADMINS)
def audit_export(request: Request) -> StreamingHttpResponse:
    events = audit_events(request.user, **cleaned(AuditFilters(request.GET)))
    audit.record("audit.exported", actor=request.user, team=request.user.sole_team)

    def rows() -> Iterator[list[Any]]:
        for chunk in in_chunks(events):
            yield from (list(row.values()) for row in described(request.user, chunk))

    return csv_download("audit-log.csv", COLUMNS, rows())
