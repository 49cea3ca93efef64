from typing import Any

from django import forms

from escalations.actions.deciding import Choice
from escalations.models import Action, Kind
from escalations.queries import Filters
from reviewloop.core.forms import JsonObject, TextArea, cleaned
from reviewloop.core.models import DECIDERS, User
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.forms import STOP_CHOICES

REVIEWERS = User.active_in(DECIDERS).order_by("username")


def reviewer_field() -> "forms.ModelChoiceField[User]":
    return forms.ModelChoiceField(REVIEWERS, to_field_name="username", required=False, empty_label="Nobody")


def _rubrics() -> list[tuple[str, str]]:
    return [("", "Any"), *Rubric.objects.values_list("slug", "name")]


def _criteria() -> list[tuple[str, str]]:
    ids = {id for rubric in Rubric.objects.select_related("current") for id in rubric.version.criterion_ids}
    return [("", "Any"), *((id, id) for id in sorted(ids))]


def _assignees() -> list[tuple[str, str]]:
    return [("", "Anyone"), ("-", "Nobody"), *REVIEWERS.values_list("username", "username")]


def _menu(choices: Any) -> forms.CharField:
    """Accepts any value, so that a bookmark outlives the criterion or the person that it names."""
    return forms.CharField(required=False, widget=forms.Select(choices=choices))


class QueueFilters(forms.Form):
    reference = forms.CharField(required=False, widget=forms.SearchInput)
    rubric = _menu(_rubrics)
    criterion = _menu(_criteria)
    stop_reason = _menu(STOP_CHOICES)
    kind = _menu([("", "Any"), *Kind.choices])
    assignee = _menu(_assignees)
    tag = forms.CharField(required=False)

    def filters(self) -> Filters:
        return Filters(**cleaned(self))


class EditForm(forms.Form):
    round = forms.IntegerField(required=False)
    text = TextArea(required=False)
    fix = forms.IntegerField(required=False, min_value=0)


class DecisionForm(EditForm):
    action = forms.ChoiceField(choices=Action)
    version = forms.IntegerField()
    listed_reason = forms.CharField(required=False)
    reason = TextArea(required=False)
    override = forms.BooleanField(required=False)
    input = JsonObject(required=False)

    def choice(self, shown: str | None, input: dict[str, Any]) -> Choice:
        given = cleaned(self)
        action, text = Action(given["action"]), given["text"] if "text" in self.data else None
        if action == Action.APPROVE or same_text(text, shown):
            action, text = Action.APPROVE if action == Action.EDIT else action, None
        reason = ": ".join(filter(None, [given["listed_reason"], given["reason"].strip()]))
        patch = _merge_patch(input, given["input"]) if given["input"] is not None else None
        return Choice(action, given["version"], text, reason, given["override"], patch, given["round"])


class LabelForm(forms.Form):
    round = forms.IntegerField()
    wrong = forms.IntegerField(required=False)
    right = forms.IntegerField(required=False)
    criterion = forms.CharField(required=False)
    detail = forms.CharField(required=False)


class AssignForm(forms.Form):
    assignee = reviewer_field()


def same_text(typed: str | None, shown: str | None) -> bool:
    """A text box turns every kind of line break into one."""
    return (typed or "") == (shown or "").replace("\r\n", "\n").replace("\r", "\n")


def _merge_patch(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    patch: dict[str, Any] = dict.fromkeys(before.keys() - after.keys())
    for key, value in after.items():
        if value != before.get(key):
            nested = isinstance(value, dict) and isinstance(before.get(key), dict)
            patch[key] = _merge_patch(before[key], value) if nested else value
    return patch
