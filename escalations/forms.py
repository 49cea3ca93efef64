from typing import Any

from django import forms

from escalations import merge_patch
from escalations.actions.deciding import Choice
from escalations.audits import verdicts_in
from escalations.models import Action, Escalation
from reviewloop.core.forms import JsonObject, TextArea, cleaned
from reviewloop.core.models import DECIDERS, User
from reviewloop.core.sharing import WindowForm


class EditForm(WindowForm):
    version = forms.IntegerField(required=False)
    round = forms.IntegerField(required=False)
    text = TextArea(required=False)
    fix = forms.CharField(required=False)  # see Candidate.address_of


class DecisionForm(EditForm):
    RELEASE = "release"  # the text on screen, whether or not it has been edited

    action = forms.ChoiceField(choices=[*Action.choices, (RELEASE, RELEASE)])
    version = forms.IntegerField()
    listed_reason = forms.CharField(required=False)
    reason = TextArea(required=False)
    overrides = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    input = JsonObject(required=False, label="The input")

    def choice(self, item: Escalation, shown: str | None) -> Choice:
        given = cleaned(self)
        edit = given["text"] if "text" in self.data and not same_text(given["text"], shown) else None
        if given["action"] == self.RELEASE:
            action = Action.APPROVE if edit is None else Action.EDIT
        else:
            action = Action(given["action"])
        return Choice(
            action,
            given["version"],
            text={Action.APPROVE: None, Action.EDIT: shown if edit is None else edit}.get(action, edit),
            reason=reason_in(given),
            round=given["round"],
            input_patch=None
            if given["input"] is None
            else merge_patch.between(item.run.texts.input, given["input"]),
            overrides=given["overrides"] or [],
            verdicts=verdicts_in(self.data),
        )


class LabelForm(forms.Form):
    round = forms.IntegerField()
    wrong = forms.IntegerField(required=False)
    right = forms.IntegerField(required=False)
    criterion = forms.CharField(required=False)
    detail = forms.CharField(required=False)


class AssignForm(forms.Form):
    assignee: Any = forms.ModelChoiceField(
        None, to_field_name="username", required=False, empty_label="Nobody"
    )

    def __init__(self, *data: Any, user: User, team: str | None = None, **options: Any) -> None:
        super().__init__(*data, **options)
        field: Any = self.fields["assignee"]
        field.queryset = User.active_in(DECIDERS, team) if team else user.colleagues(DECIDERS)


def reason_in(given: dict[str, Any]) -> str:
    """The listed reason goes first, which is how a decision recognises it."""
    return ": ".join(filter(None, [given["listed_reason"], given["reason"].strip()]))


def same_text(typed: str | None, shown: str | None) -> bool:
    """A text box turns every kind of line break into one."""
    return (typed or "") == (shown or "").replace("\r\n", "\n").replace("\r", "\n")
