"""What is done to the queue's ticked items: to all of them, or to none.

There is no bulk approve, since nobody releases a text that they have not read.
"""

from datetime import datetime
from typing import Any, assert_never

from django import forms
from django.contrib import messages
from django.db.models import TextChoices
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from escalations import queries
from escalations.actions.claiming import assign
from escalations.actions.deciding import Choice, decide
from escalations.forms import AssignForm
from escalations.models import Action, Escalation, Kind
from escalations.views.queue import filter_query
from reviewloop.core.access import Request, allow
from reviewloop.core.errors import Conflict
from reviewloop.core.forms import cleaned
from reviewloop.core.models import DECIDERS, User
from reviewloop.core.sending import confirm
from reviewloop.engine.errors import BadInput
from reviewloop.lifecycle.actions import run_again
from reviewloop.lifecycle.views import STARTS_ANEW

MOST_TICKED = 200
MOST_NAMED = 5


class Verb(TextChoices):
    ASSIGN = "assign", "Assign"
    REJECT = "reject", "Reject"
    RUN_AGAIN = "run_again", "Run again"


class BulkForm(AssignForm):
    action = forms.TypedChoiceField(choices=Verb, coerce=Verb)
    reason = forms.CharField(required=False)


@allow(DECIDERS)
@require_POST
def bulk(request: Request) -> HttpResponse:
    asked, ticked = cleaned(BulkForm(request.POST, user=request.user)), _ticked(request)
    verb, count = asked["action"], f"{len(ticked)} item{pluralize(len(ticked))}"
    if not ticked:
        raise BadInput("Tick the items first.")
    if verb == Verb.REJECT and not asked["reason"]:
        raise BadInput("Give a reason.")
    others, faults, now = queries.in_whose_hands(ticked, request.user), [], timezone.now()
    for item, version in ticked.items():
        try:
            _do(item, version, asked, now, request.user)
        except BadInput as error:
            faults.append(f"{item.run.title}: {error}")
    if faults:
        raise Conflict(" ".join(["Nothing was done. Untick these, and try again.", *_first(faults)]))
    if others or verb == Verb.RUN_AGAIN:  # asked last, so that nobody agrees to what then cannot be done
        anew = f"Each {STARTS_ANEW}" if verb == Verb.RUN_AGAIN else ""
        confirm(request, verb.label, f"{verb.label}: {count}?", anew, *_first(others))
    assigned = f"Assigned to {asked['assignee']}" if asked["assignee"] else "Unassigned"
    done = {Verb.ASSIGN: assigned, Verb.REJECT: "Rejected", Verb.RUN_AGAIN: "Queued again"}[verb]
    messages.success(request, f"{done}: {count}.")
    return redirect(reverse("queue") + filter_query(request))


def _ticked(request: Request) -> dict[Escalation, int]:
    """Each with the version that the list showed, in the order in which runs are locked."""
    ticks = [tick.partition(":") for tick in request.POST.getlist("item")[:MOST_TICKED]]
    seen = {queries.escalation_for(request.user, id): version for id, _, version in ticks}
    in_order = sorted(seen, key=lambda item: item.run_id)
    return {item: int(seen[item]) if seen[item].isdecimal() else 0 for item in in_order}


def _do(item: Escalation, version: int, asked: dict[str, Any], now: datetime, user: User) -> None:
    verb: Verb = asked["action"]
    match verb:
        case Verb.ASSIGN:
            assign(item, asked["assignee"], actor=user)
        case Verb.REJECT:
            if item.kind == Kind.AUDIT:
                raise BadInput("This is an audit of a released text, so it has to be read.")
            choice = Choice(Action.REJECT, version, reason=asked["reason"], together_at=now)
            decide(item, choice, undoable=True, actor=user)
        case Verb.RUN_AGAIN:
            run_again(item.run, actor=user)
        case _:
            assert_never(verb)


def _first(sentences: list[str]) -> list[str]:
    more = len(sentences) - MOST_NAMED
    return sentences if more <= 0 else [*sentences[:MOST_NAMED], f"There are {more} more like these."]
