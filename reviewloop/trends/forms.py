from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings

from reviewloop.core.forms import DayField, cleaned
from reviewloop.core.models import User
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.trends.scope import Scope

DEFAULT_DAYS = 30


class _ScopeForm(forms.Form):
    rubric = forms.CharField(required=False)
    to = DayField(required=False)
    tz = forms.CharField(required=False, max_length=64)
    tag = forms.CharField(required=False, strip=False)
    model = forms.CharField(required=False)
    version = forms.IntegerField(required=False, min_value=1, max_value=10**6)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["from"] = DayField(required=False)


def scope_from(query: Mapping[str, Any], user: User) -> Scope:
    asked = cleaned(_ScopeForm(query))
    try:
        zone = ZoneInfo(asked["tz"] or settings.TIME_ZONE)
    except (KeyError, ValueError, OSError):
        raise BadInput(f'tz: "{asked["tz"]}" is not a time zone, such as Europe/Berlin') from None
    last = asked["to"] or datetime.now(zone).date()
    first = asked["from"] or last - timedelta(DEFAULT_DAYS - 1)
    if first > last:
        raise BadInput("from is later than to")
    rubric = Rubric.named(asked["rubric"], user) if asked["rubric"] else None
    return Scope(rubric, first, last, zone, asked["tag"], asked["model"], asked["version"], user)
