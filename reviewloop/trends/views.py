from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from reviewloop.core.access import Request, allow
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ANALYSTS
from reviewloop.rubrics.models import Rubric
from reviewloop.rubrics.queries import rubric_named
from reviewloop.trends.queries import Scope, by_criterion


class ScopeForm(forms.Form):
    rubric = forms.CharField(required=False)
    tz = forms.CharField(required=False)
    to = forms.DateField(required=False)
    locals()["from"] = forms.DateField(required=False)


@allow(ANALYSTS)
def trends(request: Request) -> HttpResponse:
    asked, rubrics = cleaned(ScopeForm(request.GET)), list(Rubric.objects.all())
    rubric = rubric_named(asked["rubric"]) if asked["rubric"] else next(iter(rubrics), None)
    scope = Scope.of(rubric, asked["from"], asked["to"], asked["tz"])
    return render(
        request, "trends/trends.html", {"scope": scope, "rubrics": rubrics, "rows": by_criterion(scope)}
    )
