from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from escalations.forms import REVIEWERS
from reviewloop.core.access import Request, allow
from reviewloop.core.forms import TextArea, cleaned
from reviewloop.core.models import ADMINS
from reviewloop.driver.vetting import vetted_rubric, warnings_about
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics import actions
from reviewloop.rubrics.examples import examples
from reviewloop.rubrics.models import Rubric
from reviewloop.rubrics.queries import rubric_named
from reviewloop.runs import limits

STARTER = """\
slug: my-rubric
name: My rubric
criteria:
  - {id: placeholders, check: no_placeholders}
"""


class SourceForm(forms.Form):
    source = TextArea(label="YAML", widget=forms.Textarea({"class": "code tall", "spellcheck": "false"}))
    note = forms.CharField(required=False, max_length=500, label="What changed")
    based_on = forms.IntegerField(widget=forms.HiddenInput)


class RulesForm(forms.Form):
    reviewers = forms.ModelMultipleChoiceField(REVIEWERS, required=False, widget=forms.CheckboxSelectMultiple)
    daily_limit_usd = forms.DecimalField(
        required=False, min_value=0, max_digits=12, decimal_places=4, label="Daily spend limit, in dollars"
    )
    paused = forms.BooleanField(required=False)


@allow(ADMINS)
def rubric_list(request: Request) -> HttpResponse:
    context = {"rubrics": Rubric.objects.select_related("current__author"), "examples": examples()}
    return render(request, "studio/list.html", context)


@allow(ADMINS)
def editor(request: Request, slug: str | None = None) -> HttpResponse:
    rubric = rubric_named(slug) if slug else None
    example = examples().get(request.GET.get("example", ""))
    source = rubric.version.source if rubric else example.source if example else STARTER
    form = SourceForm(
        request.POST or None, initial={"source": source, "based_on": rubric.version.number if rubric else 0}
    )
    context: dict[str, Any] = {"form": form, "rubric": rubric}
    try:
        given: dict[str, Any] = cleaned(form) if form.is_bound else {"source": source}
        rules = vetted_rubric(given["source"])
        if rubric and rules.slug != rubric.slug:
            raise BadInput(
                f'slug: clients know this rubric as "{rubric.slug}". For another slug, make a new rubric.'
            )
        context |= {"rules": rules, "warnings": warnings_about(rules)}
        if form.is_bound and not request.htmx:
            version, new = actions.publish(
                given["source"], given["note"], based_on=given["based_on"], actor=request.user
            )
            messages.success(
                request, f"Published version {version.number}." if new else "Nothing has changed."
            )
            return redirect("rubric", rules.slug)
    except BadInput as error:
        context["faults"] = str(error).splitlines()
    if rubric:
        context["settings"] = RulesForm(initial=vars(rubric) | {"reviewers": rubric.reviewers.all()})
    return render(request, "studio/editor.html#verdict" if request.htmx else "studio/editor.html", context)


@allow(ADMINS)
@require_POST
def rubric_settings(request: Request, slug: str) -> HttpResponse:
    rubric, given = rubric_named(slug), cleaned(RulesForm(request.POST))
    limits.set_paused(rubric, given["paused"], actor=request.user)
    actions.name_reviewers(rubric, given["reviewers"], actor=request.user)
    limits.set_daily_limit(rubric, given["daily_limit_usd"], actor=request.user)
    messages.success(request, "Saved.")
    return redirect("rubric", slug)
