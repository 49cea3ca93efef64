"""The form and the YAML: two views of one draft, which is saved as the admin types.

A post holds the text that its page began from, so its result does not depend on which posts came before.
"""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from reviewloop.core.access import Request, allow
from reviewloop.core.db import assign
from reviewloop.core.forms import JsonObject, TextArea, cleaned
from reviewloop.core.models import ADMINS
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.facts import Facts
from reviewloop.engine.item import MAX_DRAFT_CHARACTERS, MAX_INPUT_BYTES, Item
from reviewloop.engine.review import check_draft
from reviewloop.engine.writing import rewritten
from reviewloop.runtime.llm.models import models_of, why_unavailable
from reviewloop.runtime.proving.estimates import whole_loop
from reviewloop.runtime.proving.remedies import fields_of
from reviewloop.runtime.vetting import require_draft_or_writer, warnings_about
from reviewloop.studio import drafts, outline, trials
from reviewloop.studio.bench import Bench
from reviewloop.studio.models import Trial
from reviewloop.studio.samples import judge_alone
from reviewloop.studio.views.trials import shown


class Posted(forms.Form):
    source = TextArea(required=False)
    based_on = forms.IntegerField(min_value=0, max_value=10**9)
    seen = forms.IntegerField()
    window = forms.CharField(max_length=32)
    sample_input = TextArea(required=False, max_length=MAX_INPUT_BYTES)
    sample_draft = TextArea(required=False, max_length=MAX_DRAFT_CHARACTERS)
    do = forms.CharField(required=False)
    adding = forms.CharField(required=False)
    then = forms.CharField(required=False)  # the link that was followed while typing was still unsaved


@allow(ADMINS)
def as_form(request: Request, slug: str) -> HttpResponse:
    return _editor(request, Bench.of(slug, request.user), form=True)


@allow(ADMINS)
def as_yaml(request: Request, slug: str) -> HttpResponse:
    return _editor(request, Bench.of(slug, request.user), form=False)


@allow(ADMINS)
@require_POST
def discard(request: Request, slug: str) -> HttpResponse:
    bench = Bench.of(slug, request.user)
    drafts.discard(bench)
    messages.success(request, "Your draft is discarded.")
    return redirect("rubric", slug) if bench.current else redirect("rubrics")


@allow(ADMINS)
@require_POST
def catch_up(request: Request, slug: str) -> HttpResponse:
    if clashes := drafts.catch_up(Bench.of(slug, request.user)):
        messages.warning(request, f"You both changed {', '.join(clashes)}. There, your draft keeps your own.")
    return redirect("publish", slug)


def _editor(request: Request, bench: Bench, *, form: bool) -> HttpResponse:
    if request.method != "POST":
        bench.fill_sample()
        return _page(request, bench, form)
    posted = cleaned(Posted(request.POST))
    source, anchor = _edited(request, posted) if form else (posted["source"], "")
    sample = {name: posted[name] for name in ("sample_input", "sample_draft")}
    assign(bench.draft, **sample)
    bench = replace(bench, source=source, based_on=posted["based_on"])
    seen = None if posted["do"] == "overwrite" else posted["seen"]
    try:
        drafts.save(bench, source, bench.based_on, seen=seen, window=posted["window"], **sample)
    except BadInput as error:
        bench.draft.revision = posted["seen"]
        return _page(request, bench, form, unsaved=str(error))
    if request.htmx:
        return _page(request, bench, form)
    drafts.close_window(bench)
    if posted["do"] in (Trial.Kind.JUDGE, Trial.Kind.LOOP):
        given: dict[str, Any] = {"input": _sample_input(bench), "draft": _sample_draft(bench)}
        rules = bench.require_rules()
        require_draft_or_writer(
            judge_alone(rules) if posted["do"] == Trial.Kind.JUDGE else rules, Item(**given)
        )
        trials.start(bench.slug, posted["do"], source, given, actor=request.user)
    onward = (
        posted["then"]
        if url_has_allowed_host_and_scheme(posted["then"], None) and posted["then"][0] == "/"
        else ""
    )
    return redirect(onward or f"{request.path}?at={anchor}".removesuffix("?at="))


def _edited(request: Request, posted: dict[str, Any]) -> tuple[str, str]:
    """The file as the form has it, and the part to come back to."""
    data = outline.Outline(posted["source"]).read(request.POST)
    action, _, position = posted["do"].partition(":")
    anchor = "values" if action == "value" else ""
    if action == "add":
        kind = posted["adding"]
        written = {"id": kind, "judge": ""} if kind == outline.JUDGE else {"id": kind, "check": kind}
        anchor = f"criteria.{outline.add_criterion(data, written)}"
    elif action in ("remove", "up", "down") and position.isdecimal() and len(position) < 5:
        anchor = f"criteria.{outline.rearrange(data, action, int(position))}"
    return rewritten(posted["source"], data), anchor


def _page(request: Request, bench: Bench, form: bool, unsaved: str = "") -> HttpResponse:
    context: dict[str, Any] = {"bench": bench, "rules": bench.rules, "unsaved": unsaved, **_sample(bench)}
    parts = None
    with suppress(BadInput):
        parts = outline.Outline(bench.source)
    context["faults"] = [
        (fault, parts.field_at(fault.path) if parts and form else "") for fault in bench.faults
    ]
    context["warnings"] = warnings_about(bench.rules) if bench.rules else []
    values = [name for name, _ in parts.values if name] if parts else []
    context["names"] = [*values, *context["fields"], "today()"]
    if request.htmx:
        return render(request, "studio/sample.html#live", context)
    context |= shown(trials.latest(bench.slug, Trial.Kind.JUDGE, Trial.Kind.LOOP, by=request.user))
    context |= {"outline": parts if form else None, "kinds": outline.kinds_of_criteria()}
    if form and not parts:
        messages.warning(request, "The form cannot show this file until its YAML is mended.")
        return redirect("rubric_yaml", bench.slug)
    return render(request, "studio/editor.html", context | {"window": secrets.token_hex(8)})


def _sample(bench: Bench) -> dict[str, Any]:
    try:
        input = _sample_input(bench)
    except BadInput as error:
        return {"bad_input": str(error), "fields": []}
    context: dict[str, Any] = {"fields": list(fields_of(input))}
    if not (rules := bench.rules):
        return context
    facts, text = Facts(rules, input, timezone.localdate()), _sample_draft(bench)
    context |= {"facts": facts, "review": text and check_draft(facts, text)}
    context["no_model"] = why_unavailable(*models_of(rules).values())
    with suppress(CheckError):  # the review shows it
        if text and rules.judged:
            context["judge_cost"] = whole_loop(replace(facts, rubric=judge_alone(rules)), text, bench.prices)
        if rules.writer or (text and any(criterion.slow_check for criterion in rules.criteria)):
            context["loop_cost"] = whole_loop(facts, text, bench.prices)
    return context


def _sample_draft(bench: Bench) -> str | None:
    return bench.draft.sample_draft if bench.draft.sample_draft.strip() else None


def _sample_input(bench: Bench) -> dict[str, Any]:
    try:
        return JsonObject(required=False).clean(bench.draft.sample_input) or {}
    except forms.ValidationError as error:
        raise BadInput(f"Sample input: {error.messages[0]}") from None
