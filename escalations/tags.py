"""Items and decisions in plain words."""

from django import template

from escalations.candidate import Candidate
from escalations.models import Action, Decision, Escalation, Kind, reason_in_words
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runs.display.wording import why_it_stopped

register = template.Library()


@register.filter
def headline(item: Escalation) -> str:
    if item.came_back_at:
        return f"This came back to {item.assignee} from its last checks. Nothing was released."
    if item.edit and item.edit.first_of_two:
        did = "approved" if item.edit.action == Action.APPROVE else "edited"
        return f"{item.edit.by} {did} this, and it needs a second approval."
    if item.edit:
        return f"{item.edit.by} edited this, and it needs a second pair of eyes."
    if item.kind == Kind.SECOND_LOOK:
        return "This passed after a person changed its text or input, so it needs a second pair of eyes."
    if item.kind == Kind.AUDIT:
        return "This went out unread, and was picked for an audit. Was it right?"
    return why_it_stopped(item.run) or "This was sent back to the writer."


@register.filter
def why_queued(item: Escalation) -> str:
    if item.came_back_at:
        return "Came back"
    return reason_in_words(item.kind, item.run.stop_reason)


@register.filter
def too_late(item: Escalation) -> str:
    """Why a release would not reach the caller at the gateway, if it would not."""
    if not item.has_a_caller or item.awaited:
        return ""
    if item.run.is_users_text:
        return "The caller has gone. The model sees what you release, unless the talk has gone on without it."
    if item.run.resumes:
        return "The caller has gone. What you release is kept for a day, and it gets that if it asks again."
    if item.run.tool:
        return "The caller has gone. Releasing it does not make the call, unless the caller asks again."
    return "The caller has gone without this text. A release reaches it only by webhook or the API."


@register.filter
def what_was_decided(decision: Decision) -> str:
    if decision.escalation.kind == Kind.AUDIT:
        return (
            "audited it and found it right"
            if decision.action == Action.APPROVE
            else "audited it and found an error"
        )
    if decision.first_of_two:
        return (
            "gave the first approval"
            if decision.action == Action.APPROVE
            else "edited it, as the first approval"
        )
    said = {
        "approve": "approved it",
        "edit": "edited it",
        "reject": "rejected it",
        "send_back": "sent it back",
    }
    return said[decision.action]


@register.filter
def with_its_criteria(decision: Decision, rules: Rubric) -> str:
    """What it waived, or what an auditor answered."""
    if decision.override and not decision.overridden:  # decisions of 0.2 name no criteria
        return ", overriding a check"
    criteria = {
        "overriding": decision.overridden,
        "overruling the judge on": decision.overruled,
        "with no verdict on": [id for id in decision.unjudged if id not in decision.overridden],
    }
    if decision.verdicts:
        criteria = {
            f"answering {word} to": [id for id, is_met in decision.verdicts.items() if is_met == answer]
            for word, answer in (("yes", True), ("no", False))
        }
    named = {how: ", ".join(f"“{rules.label_of(id)}”" for id in ids) for how, ids in criteria.items() if ids}
    return "".join(f", {how} {names}" for how, names in named.items())


@register.filter
def address_in(fix: Finding, text: Candidate) -> str:
    return text.address_of(fix)
