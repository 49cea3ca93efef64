"""Writing a pipeline, and comparing two of its versions."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from reviewloop.core.access import Request, allow
from reviewloop.core.forms import TextArea, cleaned, offer_teams
from reviewloop.core.models import ADMINS, User
from reviewloop.core.sending import confirm
from reviewloop.core.sharing import KEPT, merge_as_chosen
from reviewloop.engine.errors import BadInput
from reviewloop.engine.pipelines.plan import outline
from reviewloop.engine.requests.item import Item
from reviewloop.engine.yaml_files.merging_yaml import merged_yaml
from reviewloop.pipelines import actions, examples, versions
from reviewloop.pipelines.comparing import sides_of
from reviewloop.pipelines.models import UNSETTLED, Comparison, Pipeline, PipelineRun, PipelineVersion
from reviewloop.runtime.files.items import MAX_FILE_BYTES, read_items
from reviewloop.runtime.files.row import located

LATEST_INPUTS = 20
STARTER = """\
slug: my-pipeline
steps:
  - id: summary
    prompt: {instructions: Summarise the input in one sentence.}
"""


class SourceForm(forms.Form):
    source = TextArea(label="YAML", widget=forms.Textarea({"class": "code tall", "spellcheck": "false"}))
    note = forms.CharField(required=False, max_length=500, label="What changed")
    newest = forms.IntegerField(min_value=0, max_value=10**9, widget=forms.HiddenInput(KEPT))

    def __init__(self, *data: Any, new_for: User | None = None, **options: Any) -> None:
        super().__init__(*data, **options)
        if new_for:
            offer_teams(self, new_for)


class CompareForm(forms.Form):
    first: Any = forms.ModelChoiceField(None, to_field_name="number", empty_label=None, label="Version")
    second: Any = forms.ModelChoiceField(
        None, to_field_name="number", empty_label=None, label="Against version"
    )
    file = forms.FileField(
        required=False,
        label="Items",
        help_text=f"An items file. Without one, the inputs of the last {LATEST_INPUTS} runs are used.",
    )

    def __init__(self, pipeline: Pipeline, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name in ("first", "second"):
            field: Any = self.fields[name]
            field.queryset = pipeline.versions.all()
            field.label_from_instance = lambda version: version.number


@allow(ADMINS)
def editor(request: Request, slug: str | None = None) -> HttpResponse:
    pipeline = Pipeline.named(slug, request.user) if slug else None
    source = examples.source() if "example" in request.GET else STARTER
    newest = 0
    if pipeline:
        asked = request.GET.get("version", "")
        chosen = pipeline.versions.filter(number=int(asked[:9])).first() if asked.isdecimal() else None
        source = (chosen or pipeline.version).source
        newest = _newest(pipeline)
    form = SourceForm(
        request.POST or None,
        new_for=None if pipeline else request.user,
        initial={"source": source, "newest": newest},
    )
    context: dict[str, Any] = {"form": form, "pipeline": pipeline}
    try:
        given: dict[str, Any] = cleaned(form) if form.is_bound else {"source": source}
        team = pipeline.team_id if pipeline else given.pop("team", form["team"].initial)
        saving = form.is_bound and not request.htmx
        if saving and pipeline and given["newest"] != newest:
            context |= _caught_up(request, pipeline, given)
            saving = False  # nobody has seen the two together yet
        rules = versions.vetted_pipeline(given["source"], team)
        if pipeline and rules.slug != pipeline.slug:
            raise BadInput(
                f'slug: this pipeline is "{pipeline.slug}". For another slug, make a new pipeline.'
            )
        context["chain"] = outline(rules)
        if saving:
            use = "to_compare" not in request.POST
            version, new = versions.save(**given, use=use, team=team, actor=request.user)
            messages.success(request, f"Saved version {version.number}." if new else "Nothing has changed.")
            return redirect("pipeline" if use else "pipeline_versions", rules.slug)
    except BadInput as error:
        context["faults"] = str(error).splitlines()
    return render(
        request, "pipelines/editor.html#verdict" if request.htmx else "pipelines/editor.html", context
    )


def _caught_up(request: Request, pipeline: Pipeline, given: dict[str, Any]) -> dict[str, Any]:
    """Takes what was saved meanwhile into `given` and the form, unless there are clashes to choose at."""
    base = get_object_or_404(pipeline.versions, number=given["newest"])
    theirs = pipeline.versions.all()[0]
    merge = merge_as_chosen(request.POST, theirs.number)
    source = merged_yaml(base.source, given["source"], theirs.source, merge)
    meanwhile = {"other": theirs.author or "someone else", "against": theirs.number, "clashes": merge.clashes}
    if merge.clashes:
        return meanwhile
    given.update(source=source, newest=theirs.number)
    return meanwhile | {"form": SourceForm(initial=given)}


@allow(ADMINS)
def version_list(request: Request, slug: str) -> HttpResponse:
    pipeline = Pipeline.named(slug, request.user)
    if (number := request.POST.get("use", "")).isdecimal():
        versions.make_current(
            get_object_or_404(pipeline.versions, number=int(number[:9])), actor=request.user
        )
        return redirect("pipeline_versions", slug)
    newest = _newest(pipeline)
    initial = {"first": min(pipeline.version.number, max(newest - 1, 1)), "second": newest}
    form = CompareForm(pipeline, request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        given = form.cleaned_data
        pair = given["first"], given["second"]
        try:
            items = _items_in(given["file"], *pair) if given["file"] else _latest_runs(pipeline, *pair)
            return redirect(actions.compare(*pair, items, actor=request.user))
        except BadInput as error:
            form.add_error(None, str(error))
    stored = list(pipeline.versions.select_related("author")[:51])
    earlier = (
        Comparison.visible_to(request.user)
        .filter(first__pipeline=pipeline)
        .select_related("first__pipeline", "second", "by")
    )
    context = {"pipeline": pipeline, "form": form, "comparisons": earlier.order_by("-id")[:10]}
    return render(
        request,
        "pipelines/versions.html",
        context | {"versions": list(zip(stored[:50], [*stored[1:], None], strict=False))},
    )


@allow(ADMINS)
def comparison_page(request: Request, slug: str, id: int) -> HttpResponse:
    comparison = Comparison.find(request.user, pk=id, first__pipeline__slug=slug)
    runs = PipelineRun.visible_to(request.user).filter(comparison=comparison)
    unsettled = runs.filter(status__in=UNSETTLED).defer("input")
    if request.method == "POST":
        confirm(
            request, "Cancel the rest", "Cancel the rest of this comparison?", "It cannot be taken up again."
        )
        actions.cancel_all(unsettled, actor=request.user)
        return redirect(comparison)
    sides = sides_of(comparison, request.user)
    pairs = list(zip(*(side.tried for side in sides), strict=True))
    context = {
        "pipeline": comparison.first.pipeline,
        "comparison": comparison,
        "sides": sides,
        "pairs": pairs,
    }
    page = "pipelines/comparison.html#figures" if request.htmx else "pipelines/comparison.html"
    return render(request, page, context | {"left": unsettled.count()})


def _newest(pipeline: Pipeline) -> int:
    return int(pipeline.versions.aggregate(newest=Max("number"))["newest"])


def _items_in(file: Any, *compared: PipelineVersion) -> list[Item]:
    rows = read_items(file.name, file.read(MAX_FILE_BYTES + 1))
    for row in rows:
        with located(row.place):
            actions.require_input(row.item.input, *compared)
    return [row.item for row in rows]


def _latest_runs(pipeline: Pipeline, *compared: PipelineVersion) -> list[PipelineRun]:
    usable = pipeline.runs.filter(~PipelineRun.closed(), comparison=None, erased_at=None)
    runs = list(usable.order_by("-id")[:LATEST_INPUTS])
    for run in runs:
        with located(run.title):
            actions.require_input(run.input, *compared)
    return runs
