"""The queue's actions on several items: on the ticked ones, or on all that match its filters."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from escalations import grouping, queries
from escalations.filter_form import QueueFilters, filter_query
from escalations.forms import AssignForm, reason_in
from escalations.models import Bulk, Cause, Escalation
from reviewloop.core.access import Request, allow
from reviewloop.core.errors import Conflict, OutOfDate
from reviewloop.core.forms import cleaned
from reviewloop.core.models import DECIDERS
from reviewloop.core.sending import confirm
from reviewloop.engine.errors import BadInput
from reviewloop.lifecycle import bulk
from reviewloop.lifecycle.views import STARTS_ANEW

MOST_TICKED = 200
MOST_NAMED = 5
Verb = Bulk.Verb


class OrderForm(AssignForm):
    action = forms.TypedChoiceField(choices=Verb, coerce=Verb)
    listed_reason = forms.CharField(required=False)
    reason = forms.CharField(required=False)
    newest = forms.IntegerField(
        required=False, min_value=0, max_value=2**62
    )  # of the items that were counted

    def order(self) -> bulk.Order:
        given = cleaned(self)
        assignee = given["assignee"] if given["action"] == Verb.ASSIGN else None
        return bulk.Order(given["action"], reason_in(given), assignee)


@allow(DECIDERS)
@require_POST
def on_ticked(request: Request) -> HttpResponse:
    """To all of them, or to none."""
    ticked = _ticked(request)
    if not ticked:
        raise BadInput("Tick the items first.")
    order = OrderForm(request.POST, user=request.user).order()
    verb = order.action
    count = f"{len(ticked)} item{pluralize(len(ticked))}"
    others = queries.in_whose_hands(ticked, request.user)
    faults = []
    now = timezone.now()
    for item, version in ticked.items():
        try:
            order.carry_out(item, version, now, undoable=True, actor=request.user)
        except BadInput as error:
            faults.append(f"{item.run.title}: {error}")
    if faults:
        raise Conflict(" ".join(["Nothing was done. Untick these, and try again.", *_first(faults)]))
    if others or verb == Verb.RUN_AGAIN:  # asked last, so that nobody agrees to what then cannot be done
        anew = f"Each {STARTS_ANEW}" if verb == Verb.RUN_AGAIN else ""
        confirm(request, verb.label, f"{verb.label}: {count}?", anew, *_first(others))
    assigned = f"Assigned to {order.assignee}" if order.assignee else "Unassigned"
    done = {Verb.ASSIGN: assigned, Verb.REJECT: "Rejected", Verb.RUN_AGAIN: "Queued again"}[verb]
    messages.success(request, f"{done}: {count}.")
    return redirect(reverse("queue") + filter_query(request))


@allow(DECIDERS)
def on_all(request: Request) -> HttpResponse:
    """The page says how many, and asks. What arrives after that is not included."""
    filters = QueueFilters(request.GET).filters()
    items = queries.queue_for(request.user, filters)
    back = reverse("queue") + filter_query(request, without=("cause", "cursor"))
    if request.method == "POST":
        form = OrderForm(request.POST, user=request.user)
        counted = items.filter(pk__lte=cleaned(form)["newest"] or 0)
        if not bulk.start(form.order(), counted, undoable=True, actor=request.user).size:
            raise OutOfDate("None of these items is left in the queue.")
        return redirect(back)
    cause = Cause.find(request.user, "rubric__current", pk=filters.cause) if filters.cause else None
    context: dict[str, Any] = {
        "verb": request.GET["action"] if request.GET.get("action") in Verb.values else Verb.REJECT.value,
        "cause": cause,
        "counts": bulk.survey(items),
        "examples": grouping.examples_of(items),
        "assign": AssignForm(user=request.user, team=cause.rubric.team_id if cause else None),
        "starts_anew": STARTS_ANEW,
        "seconds_to_undo": settings.UNDO_BULK_SECONDS,
        "query": filter_query(request),
        "back": back,
    }
    return render(request, "queue/bulk.html", context)


@allow(DECIDERS)
@require_POST
def undo(request: Request, id: int) -> HttpResponse:
    bulk.undo(Bulk.find(request.user, pk=id))
    return redirect("queue")


def _ticked(request: Request) -> dict[Escalation, int]:
    """Each with the version that the list showed, in the order in which runs are locked."""
    ticks = [tick.partition(":") for tick in request.POST.getlist("item")[:MOST_TICKED]]
    seen = {queries.escalation_for(request.user, id): version for id, _, version in ticks}
    in_order = sorted(seen, key=lambda item: item.run_id)
    return {item: int(seen[item]) if seen[item].isdecimal() else 0 for item in in_order}


def _first(sentences: list[str]) -> list[str]:
    more = len(sentences) - MOST_NAMED
    return sentences if more <= 0 else [*sentences[:MOST_NAMED], f"There are {more} more like these."]
