"""The filters above the queue's list."""

from typing import Any
from urllib.parse import urlencode

from django import forms

from escalations.models import Kind
from escalations.queries import Filters
from reviewloop.core.access import Request
from reviewloop.core.forms import cleaned
from reviewloop.core.models import DECIDERS, User
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.forms import STOP_CHOICES


def _menu(choices: Any) -> forms.CharField:
    """Accepts any value, so that a bookmark outlives the criterion or the person that it names."""
    return forms.CharField(required=False, widget=forms.Select(choices=choices))


class QueueFilters(forms.Form):
    q = forms.CharField(required=False, widget=forms.SearchInput, label="Words")
    reference = forms.CharField(required=False, widget=forms.SearchInput)
    rubric = _menu([])
    criterion = _menu([])
    stop_reason = _menu(STOP_CHOICES)
    kind = _menu([("", "Any"), *Kind.choices])
    assignee = _menu([])
    tag = forms.CharField(required=False)
    cause = forms.IntegerField(required=False, min_value=1, max_value=2**62, widget=forms.HiddenInput)

    def offer_choices(self, user: User) -> None:
        rubrics = Rubric.visible_to(user).select_related("current")
        criteria = {id: name for rubric in rubrics for id, name in rubric.version.criterion_labels.items()}
        self.fields["rubric"].widget.choices = [("", "Any"), *((one.slug, one.name) for one in rubrics)]
        people = user.colleagues(DECIDERS).values_list("username", "username")
        self.fields["assignee"].widget.choices = [("", "Anyone"), ("-", "Nobody"), *people]
        self.fields["criterion"].widget.choices = [
            ("", "Any"),
            *sorted(criteria.items(), key=lambda pair: pair[1]),
        ]

    def filters(self) -> Filters:
        return Filters(**cleaned(self))


def filter_query(request: Request, without: tuple[str, ...] = ()) -> str:
    """The filters and the page travel in the address, from the list to each item and back."""
    names = (name for name in (*QueueFilters.base_fields, "cursor") if name not in without)
    kept = {name: request.GET[name] for name in names if request.GET.get(name)}
    return f"?{urlencode(kept)}" if kept else ""
