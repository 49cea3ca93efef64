"""Items and decisions in plain words."""

from django import template

from escalations.models import Action, Decision, Escalation, Kind
from reviewloop.engine.history import StopReason
from reviewloop.runs.wording import STOP_LABELS, why_it_stopped

register = template.Library()


@register.filter
def headline(item: Escalation) -> str:
    if item.edit:
        return f"{item.edit.by} edited this, and it needs a second pair of eyes."
    if item.kind == Kind.AUDIT:
        return "This was released unread, and was picked for an audit. Was it right?"
    return why_it_stopped(item.run) or "This was sent back to the writer."


@register.filter
def why_queued(item: Escalation) -> str:
    if item.kind != Kind.REVIEW:
        return item.get_kind_display().capitalize()
    passed = item.run.stop_reason == StopReason.PASSED
    return "Held for a person" if passed else STOP_LABELS[StopReason(item.run.stop_reason)]


@register.filter
def what_was_decided(decision: Decision) -> str:
    if decision.escalation.kind == Kind.AUDIT:
        return (
            "audited it and found it right"
            if decision.action == Action.APPROVE
            else "audited it and found an error"
        )
    said = {
        "approve": "approved it",
        "edit": "edited it",
        "reject": "rejected it",
        "send_back": "sent it back",
    }
    return said[decision.action]
