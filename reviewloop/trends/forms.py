from collections.abc import Mapping
from datetime import date, datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.conf import settings

from reviewloop.core.forms import DayField, cleaned
from reviewloop.core.models import User
from reviewloop.core.teams import known_team
from reviewloop.rubrics.models import Rubric
from reviewloop.trends.scope import Scope

DEFAULT_DAYS = 30
PERIODS = {
    "today": "Today",
    "yesterday": "Yesterday",
    "last_7_days": "The last 7 days",
    "last_week": "Last week",
    "last_30_days": "The last 30 days",
    "last_month": "Last month",
    "last_90_days": "The last 90 days",
}


def days_of(period: str, today: date) -> tuple[date, date]:
    sunday = today - timedelta(today.isoweekday())
    end_of_month = today - timedelta(today.day)
    return {
        "today": (today, today),
        "yesterday": (today - timedelta(1), today - timedelta(1)),
        "last_week": (sunday - timedelta(6), sunday),
        "last_month": (end_of_month.replace(day=1), end_of_month),
        **{f"last_{days}_days": (today - timedelta(days - 1), today) for days in (7, 30, 90)},
    }[period]


def period_of(scope: Scope) -> str:
    """Blank if its days have no name."""
    today = datetime.now(scope.zone).date()
    return next((one for one in PERIODS if days_of(one, today) == (scope.first, scope.last)), "")


class ScopeForm(forms.Form):
    rubric = forms.CharField(required=False)
    team = forms.CharField(required=False)
    period = forms.ChoiceField(choices=PERIODS, required=False)
    to = DayField(required=False)
    tz = forms.CharField(required=False, max_length=64)
    tag = forms.CharField(required=False, strip=False)
    tool = forms.CharField(required=False, strip=False)
    model = forms.CharField(required=False)
    version = forms.IntegerField(required=False, min_value=1, max_value=10**6)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["from"] = DayField(required=False)

    def clean_tz(self) -> ZoneInfo:
        name = self.cleaned_data["tz"]
        try:
            return ZoneInfo(name or settings.TIME_ZONE)
        except (KeyError, ValueError, OSError):
            city = f"/{name}".lower().replace(" ", "_")
            like = next((zone for zone in zones() if f"/{zone}".lower().endswith(city)), "Europe/Berlin")
            raise forms.ValidationError(f'"{name}" is not a time zone, such as {like}') from None

    def clean(self) -> None:
        asked = self.cleaned_data
        if not self.errors:
            today = datetime.now(asked["tz"]).date()
            if asked["period"]:
                asked["from"], asked["to"] = days_of(asked["period"], today)
            asked["to"] = asked["to"] or today
            asked["from"] = asked["from"] or asked["to"] - timedelta(DEFAULT_DAYS - 1)
            if asked["from"] > asked["to"]:
                self.add_error("from", "This is later than the end.")


def scope_from(query: Mapping[str, Any], user: User) -> Scope:
    asked = cleaned(ScopeForm(query))
    rubric = Rubric.named(asked["rubric"], user) if asked["rubric"] else None
    team = known_team(asked["team"], user) if asked["team"] and not rubric else ""
    return Scope(
        rubric,
        asked["from"],
        asked["to"],
        asked["tz"],
        asked["tag"],
        asked["model"],
        asked["version"],
        user,
        team,
        asked["tool"],
    )


@cache
def zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
