"""Form parts that several apps use."""

import json
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from reviewloop.core.models import User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import require_object


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For forms that a page fills in itself, where a fault has no field to be shown at."""
    if not form.is_valid():
        faults = ((form[name].label, fault) for name in form.errors for fault in form.errors[name])
        raise BadInput(" ".join(f"{label}: {fault}" for label, fault in faults))
    return form.cleaned_data


def offer_teams(form: forms.BaseForm, user: User) -> None:
    """Adds the field `team`. Someone who has only one is not asked."""
    teams = user.teams_in_sight
    usual = user.usual_team
    form.fields["team"] = forms.TypedChoiceField(
        choices=[(team, team) for team in teams],
        required=False,
        initial=usual,
        empty_value=usual,
        widget=None if len(teams) > 1 else forms.HiddenInput,
    )


class TextArea(forms.CharField):
    """Keeps the text as typed. Browsers send each line break as CRLF, whatever it was."""

    widget = forms.Textarea

    def __init__(self, **options: Any) -> None:
        super().__init__(strip=False, **options)

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        return text and text.replace("\r\n", "\n")


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})
    default_validators = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2200, 1, 1))]


class JsonObject(forms.CharField):
    widget = forms.Textarea(attrs={"class": "code", "spellcheck": "false"})

    def clean(self, value: Any) -> dict[str, Any] | None:
        if not (text := super().clean(value)):
            return None
        try:
            data: dict[str, Any] = json.loads(text)
            require_object("This", data)
        except BadInput as error:
            raise forms.ValidationError(f"{error}.") from None
        except (ValueError, RecursionError) as error:
            raise forms.ValidationError(f"This is not JSON: {error}.") from None
        return data


def pretty(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False)
