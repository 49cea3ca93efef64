"""The form and the YAML: two views of one draft, which is saved as the admin types.

A post holds the text that its page began from, so its result does not depend on which posts came before.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from reviewloop.core.access import Request, allow
from reviewloop.core.db import assign
from reviewloop.core.errors import ChangedElsewhere
from reviewloop.core.forms import JsonObject, TextArea, cleaned, pretty
from reviewloop.core.models import ADMINS, User
from reviewloop.core.sending import confirm
from reviewloop.core.sharing import WindowForm
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.requests.item import MAX_DRAFT_CHARACTERS, MAX_INPUT_BYTES, Item
from reviewloop.engine.requests.request import WRITER_REVISES, ReviewRequest, Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.review import check_draft
from reviewloop.engine.rubrics.conversation_fields import unknown_fields
from reviewloop.engine.streaming.eligibility import obstacles_to_sentences
from reviewloop.engine.yaml_files.merging import THEIRS
from reviewloop.engine.yaml_files.writing import rewritten
from reviewloop.rubrics.actions import warnings_in_service
from reviewloop.runtime.llm.models import models_of, why_unavailable
from reviewloop.runtime.rubric_testing.estimates import whole_loop
from reviewloop.runtime.vetting import require_draft_or_writer
from reviewloop.studio import drafts, outline, trials
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import Trial
from reviewloop.studio.sample_form import filled_in, sample_fields
from reviewloop.studio.samples import judge_alone
from reviewloop.studio.spelling import fields_at_hand, fields_read, fields_so_far, misspelt
from reviewloop.studio.tool_choices import rubrics_to_name, tool_rows
from reviewloop.studio.views.trials import shown

# The part to come back to after each button.
_ANCHORS = {"value": "values", "tool": "gateway.tools", "field": "sample", "fields": "sample"}


class Posted(WindowForm):
    source = TextArea(required=False)
    copied = TextArea(required=False)
    based_on = forms.IntegerField(min_value=0, max_value=10**9)
    sample_input = TextArea(required=False, max_length=MAX_INPUT_BYTES)
    sample_draft = TextArea(required=False, max_length=MAX_DRAFT_CHARACTERS)
    new_field = forms.CharField(required=False)
    do = forms.CharField(required=False)
    adding = forms.CharField(required=False)


@allow(ADMINS)
def as_form(request: Request, slug: str) -> HttpResponse:
    return _editor(request, EditorState.of(slug, request.user), form=True)


@allow(ADMINS)
def as_yaml(request: Request, slug: str) -> HttpResponse:
    return _editor(request, EditorState.of(slug, request.user), form=False)


@allow(ADMINS)
@require_POST
def discard(request: Request, slug: str) -> HttpResponse:
    editor_state = EditorState.of(slug, request.user)
    never_published = (
        "This rubric has never been published. Its test cases go too, unless another admin has a draft."
    )
    left = (
        f"You go back to version {editor_state.current.number}. The test cases stay."
        if editor_state.current
        else never_published
    )
    confirm(request, "Discard", "Discard your draft?", left)
    drafts.discard(editor_state)
    messages.success(request, "Your draft is discarded.")
    return redirect("rubric", slug) if editor_state.current else redirect("rubrics")


def _editor(request: Request, editor_state: EditorState, *, form: bool) -> HttpResponse:
    if request.method != "POST":
        editor_state.fill_sample()
        return _page(request, editor_state, form)
    posted = cleaned(Posted(request.POST))
    if posted["keep"] == THEIRS:
        return redirect(request.path)
    source, anchor = _edited(request, posted) if form else (posted["source"], "")
    sample = {"sample_input": _typed_input(request, posted), "sample_draft": posted["sample_draft"]}
    assign(editor_state.draft, **sample)
    editor_state = replace(editor_state, source=source, based_on=posted["based_on"], copied=posted["copied"])
    try:
        drafts.save(
            editor_state,
            source,
            editor_state.based_on,
            seen=posted["seen"],
            window=posted["window"],
            **sample,
        )
    except ChangedElsewhere as elsewhere:
        if not request.htmx:
            raise
        return _page(request, editor_state, form, elsewhere)
    if request.htmx:
        return _page(request, editor_state, form)
    drafts.close_window(editor_state)
    if posted["do"] in (Trial.Kind.JUDGE, Trial.Kind.LOOP):
        _try(editor_state, posted["do"], request.user)
    anchor = anchor or ("sample" if posted["new_field"] else "")
    as_json = posted["do"] == "json" or ("json" in request.GET and posted["do"] != "fields")
    query = urlencode({name: value for name, value in {"at": anchor, "json": as_json and 1}.items() if value})
    return redirect(f"{request.path}?{query}".removesuffix("?"))


def _try(editor_state: EditorState, kind: str, actor: User) -> None:
    given: dict[str, Any] = {
        "input": _read_input(editor_state.draft.sample_input),
        "draft": _sample_draft(editor_state),
    }
    rules = editor_state.require_rules()
    require_draft_or_writer(judge_alone(rules) if kind == Trial.Kind.JUDGE else rules, Item(**given).draft)
    trials.start(editor_state.slug, kind, editor_state.source, given, actor=actor)


def _typed_input(request: Request, posted: dict[str, Any]) -> str:
    """The sample's JSON, with what was typed into its form."""
    with suppress(BadInput):  # then it was shown as JSON, and is kept as typed
        was = _read_input(posted["sample_input"])
        now = filled_in(was, request.POST)
        if posted["new_field"] and not request.htmx:
            now.setdefault(posted["new_field"], "")
        if repr(now) != repr(was):
            return pretty(now)
    return str(posted["sample_input"])


def _edited(request: Request, posted: dict[str, Any]) -> tuple[str, str]:
    """The file as the form has it, and the part to come back to."""
    parts = outline.Outline(posted["source"])
    data = parts.read(request.POST)
    action, _, position = posted["do"].partition(":")
    anchor = _ANCHORS.get(action, "")
    if action == "add":
        kind = posted["adding"]
        written = {"id": kind, "judge": ""} if kind == outline.JUDGE else {"id": kind, "check": kind}
        anchor = f"criteria.{outline.add_criterion(data, written)}"
    elif action in ("remove", "up", "down") and position.isdecimal() and len(position) < 5:
        if action == "remove" and int(position) < len(parts.criteria):
            question = f"Remove “{parts.criteria[int(position)].label}” from your draft?"
            confirm(request, "Remove", question, "The live rubric changes only when you publish.")
        moved_to = outline.rearrange(data, action, int(position))
        anchor = "" if action == "remove" else f"criteria.{moved_to}"
    return rewritten(posted["source"], data), anchor


def _page(
    request: Request, editor_state: EditorState, form: bool, elsewhere: ChangedElsewhere | None = None
) -> HttpResponse:
    context: dict[str, Any] = {
        "editor_state": editor_state,
        "rules": editor_state.rules,
        "elsewhere": elsewhere,
        **_sample(editor_state),
    }
    parts = editor_state.outline
    input = context.get("input")
    if form and not parts and not request.htmx:
        messages.warning(request, "The form cannot show this file until its YAML is mended.")
        return redirect("rubric_yaml", editor_state.slug)
    shown_as = parts if form else None
    context |= _spelling(editor_state, input or {})
    context |= {
        "outline": shown_as,
        "faults": [
            (fault, shown_as.field_at(fault.path), shown_as.in_words(fault))
            if shown_as
            else (fault, "", fault)
            for fault in editor_state.faults
        ],
        "obstacles": list(obstacles_to_sentences(editor_state.rules)) if editor_state.rules else [],
    }
    if input is not None and "json" not in request.GET:
        context["sample_fields"] = sample_fields(
            input, [path for path, _ in fields_read(parts)] if parts else []
        )
    if request.htmx:
        return render(request, "studio/sample.html#live", context, status=409 if elsewhere else 200)
    context |= shown(trials.latest(editor_state.slug, Trial.Kind.JUDGE, Trial.Kind.LOOP, by=request.user))
    context |= {
        "kinds": outline.kinds_of_criteria(),
        "window": WindowForm.opening_at(editor_state.draft.revision),
    }
    if shown_as:
        titles = rubrics_to_name(editor_state)
        context |= {"tool_rows": tool_rows(editor_state), "slugs": list(titles), "titles": titles.items()}
    return render(request, "studio/editor.html", context)


def _spelling(editor_state: EditorState, input: dict[str, Any]) -> dict[str, Any]:
    """The names to offer, the doubts that belong at a field, and the other warnings."""
    parts = editor_state.outline
    rules = editor_state.rules
    if not parts:
        return {}
    at_hand = fields_at_hand(editor_state, input)
    so_far = fields_so_far(editor_state)
    unknown = unknown_fields(rules, editor_state.named_as) if rules else ()
    placed = {warning: parts.field_at(path) for path, warning in unknown}
    slips = [(at, doubt) for at, doubt in misspelt(parts, at_hand + so_far) if at not in placed.values()]
    names = [*(name for name, _ in parts.values if name), *at_hand]
    if editor_state.conversation_fields:
        names += ["[system, tool_results]", *(field for field in so_far if field.startswith("data."))]
    return {
        "names": list(dict.fromkeys([*names, "today()"])),
        "doubts": [(at, warning) for warning, at in placed.items()] + slips,
        "warnings": [one for one in warnings_in_service(rules) if one not in placed] if rules else [],
    }


def _sample(editor_state: EditorState) -> dict[str, Any]:
    try:
        input = _read_input(editor_state.draft.sample_input)
    except BadInput as error:
        return {"bad_input": str(error)}
    context: dict[str, Any] = {"input": input}
    if not (rules := editor_state.rules):
        return context
    facts = Facts(rules, ReviewRequest(Subject.new(input, timezone.localdate()), WRITER_REVISES))
    text = _sample_draft(editor_state)
    context |= {"facts": facts, "review": text and check_draft(facts, text)}
    context["no_model"] = why_unavailable(*models_of(rules).values())
    with suppress(CheckError):  # the review shows it
        if text and rules.judged:
            context["judge_cost"] = whole_loop(
                replace(facts, rubric=judge_alone(rules)), text, editor_state.prices
            )
        if rules.writer or (text and any(criterion.slow_check for criterion in rules.criteria)):
            context["loop_cost"] = whole_loop(facts, text, editor_state.prices)
    return context


def _sample_draft(editor_state: EditorState) -> str | None:
    return editor_state.draft.sample_draft if editor_state.draft.sample_draft.strip() else None


def _read_input(typed: str) -> dict[str, Any]:
    try:
        return JsonObject(required=False).clean(typed) or {}
    except forms.ValidationError as error:
        raise BadInput(f"Sample input: {error.messages[0]}") from None
