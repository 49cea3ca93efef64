"""A rubric's test cases, and how it fares on them."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from escalations.models import Label
from reviewloop.core import audit
from reviewloop.core.access import Request, allow
from reviewloop.core.downloads import lines_download
from reviewloop.core.forms import JsonObject, TextArea, cleaned, pretty
from reviewloop.core.models import ADMINS
from reviewloop.core.sending import confirm
from reviewloop.core.sharing import SharedForm
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import MAX_DRAFT_CHARACTERS, MAX_REFERENCE_CHARACTERS, Item
from reviewloop.runs.queries import run_for
from reviewloop.runtime.files.items import MAX_FILE_BYTES
from reviewloop.runtime.rubric_testing.expectations import ANY
from reviewloop.studio import cases, trials
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import Case, Trial
from reviewloop.studio.proof import Examiner

LATEST_RELEASED = 10


class CaseForm(SharedForm):
    draft = TextArea(max_length=MAX_DRAFT_CHARACTERS, widget=forms.Textarea({"rows": 6}))
    should_fail = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    should_hold = forms.NullBooleanField(
        required=False,
        label="Should wait for a person",
        help_text="Whether the rubric's hold applies to it, even if it passes.",
        widget=forms.Select(choices=[(None, "Either way"), (True, "Yes"), (False, "No")]),
    )
    input = JsonObject(required=False, help_text="The facts to check against, as a JSON object.")
    reference = forms.CharField(required=False, max_length=MAX_REFERENCE_CHARACTERS, label="Name")
    like = forms.IntegerField(required=False, widget=forms.HiddenInput)  # the case whose input it began with


class RoundForm(forms.Form):
    run = forms.UUIDField()
    round = forms.IntegerField()
    flawed = forms.BooleanField(required=False)


@allow(ADMINS)
def case_list(request: Request, slug: str) -> HttpResponse:
    editor_state = EditorState.of(slug, request.user)
    if request.method == "POST":
        _add_many(request, editor_state)
        return redirect("cases", slug)
    labels = (
        Label.visible_to(request.user)
        .filter(run__rubric__slug=slug, run__erased_at=None)
        .select_related("run", "by")
    )
    context = {
        "editor_state": editor_state,
        "rules": editor_state.rules,
        "proof": editor_state.rules
        and Examiner(editor_state.rules).prove(editor_state.cases.prefetch_related("answers")),
        "trial": trials.latest(slug, Trial.Kind.CASES, by=request.user),
        "labels": labels.exclude(Exists(editor_state.cases.filter(run=OuterRef("run")))).order_by("-id")[:10],
    }
    return render(request, "studio/cases.html", context)


@allow(ADMINS)
def case_page(request: Request, slug: str, id: int | None = None) -> HttpResponse:
    editor_state = EditorState.of(slug, request.user)
    rules, case = editor_state.require_rules(), get_object_or_404(editor_state.cases, pk=id) if id else None
    if case and request.method == "POST":
        case.hold()
    names = ("draft", "should_fail", "should_hold", "input", "reference")
    shared = {name: getattr(case, name) for name in names if case}
    form = CaseForm(request.POST or None, shared, **_initial(request, editor_state, case))
    named = {id: id for id in (case.should_fail if case else [])} | {c.id: c.label for c in rules.criteria}
    form.fields["should_fail"].choices = [*(named | {ANY: "Any criterion: it is flawed"}).items()]  # type: ignore[attr-defined]
    if form.is_valid():
        given = form.cleaned_data
        kept: dict[str, Any] = {"id": case and case.pk, "should_hold": given["should_hold"]}
        if case and set(given["should_fail"]) == set(case.should_fail):
            kept["should_pass"] = case.should_pass
        if original := editor_state.cases.filter(pk=given["like"]).first():
            kept["about"] = original.about
        try:
            item = Item(given["input"] or {}, given["draft"], given["reference"] or None)
            earlier = case or original  # the form shows only the input of its subject
            subject = (
                replace(earlier.subject, input=item.input) if earlier else item.subject(timezone.localdate())
            )
            saved = cases.new_case(
                subject, item.draft, given["should_fail"], rules.by_id, reference=item.reference, **kept
            )
            if twin := cases.twin_of(slug, saved):
                if case:
                    raise BadInput(f"{twin.title} already has this input and draft.")
                replaced = "Its name and what it should fail become these."
                confirm(request, "Replace it", f"{twin.title} already has this input and draft.", replaced)
            cases.add(slug, [saved], actor=request.user)
        except BadInput as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"{saved.title} is saved.")
            again = f"{reverse('new_case', args=[slug])}?like={saved.pk}"
            return redirect(again) if "another" in request.POST else redirect("cases", slug)
    tested = case and Examiner(rules).test(case)
    context = {"editor_state": editor_state, "rules": rules, "form": form, "case": case, "tested": tested}
    return render(request, "studio/case.html", context)


@allow(ADMINS)
@require_POST
def remove(request: Request, slug: str, id: int) -> HttpResponse:
    case = Case.find(request.user, slug=slug, pk=id)
    confirm(request, "Remove", f"Remove the test case {case.title}?", "It is gone for every admin, for good.")
    cases.remove(case, actor=request.user)
    return redirect("cases", slug)


@allow(ADMINS)
@require_POST
def from_run(request: Request, slug: str) -> HttpResponse:
    given = cleaned(RoundForm(request.POST))
    run = run_for(request.user, given["run"])
    case = cases.from_round(run, given["round"], flawed=given["flawed"])
    if not cases.add(run.rubric.slug, [case], replacing=False, actor=request.user):
        messages.info(request, "That draft is already a test case.")
        return redirect("cases", run.rubric.slug)
    messages.success(request, "Added. It expects what the review found, as the operators corrected it.")
    return redirect(case)


@allow(ADMINS)
def export(request: Request, slug: str) -> StreamingHttpResponse:
    lines = cases.as_lines(EditorState.of(slug, request.user).cases)
    audit.record("cases.exported", actor=request.user, rubric=slug, subject=slug)
    return lines_download(f"{slug}-cases.jsonl", lines)


def _add_many(request: Request, editor_state: EditorState) -> None:
    if "released" in request.POST:
        new = cases.from_released(editor_state.slug, LATEST_RELEASED)
    elif file := request.FILES.get("file"):
        new = cases.from_file(str(file.name), file.read(MAX_FILE_BYTES + 1), editor_state.require_rules())
    else:
        raise BadInput("Choose a file first.")
    saved = cases.add(editor_state.slug, new, replacing="released" not in request.POST, actor=request.user)
    messages.success(request, f"Saved {saved} test case{pluralize(saved)}.")


def _initial(request: Request, editor_state: EditorState, case: Case | None) -> dict[str, Any]:
    if case:
        return {"input": pretty(case.input)}
    like = request.GET.get("like", "")
    if like.isdecimal() and (earlier := editor_state.cases.filter(pk=int(like[:18])).first()):
        return {"input": pretty(earlier.input), "like": earlier.pk}
    editor_state.fill_sample()
    draft = editor_state.draft.sample_draft if "sample" in request.GET else ""
    return {"input": editor_state.draft.sample_input, "draft": draft}
