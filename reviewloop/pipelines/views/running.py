"""Pipelines and their runs, for everyone who signs in."""

from typing import Any
from uuid import UUID

from django import forms
from django.db.models import Func, Max, Min, OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from escalations.models import Escalation, State
from escalations.queries import in_whose_hands, unclosed
from reviewloop.core.access import Request, allow
from reviewloop.core.forms import JsonObject, pretty
from reviewloop.core.models import DECIDERS, PEOPLE
from reviewloop.core.paging import page_of
from reviewloop.core.sending import confirm
from reviewloop.engine.errors import BadInput
from reviewloop.engine.pipelines.plan import Node, Progress, outline
from reviewloop.engine.requests.item import MAX_REFERENCE_CHARACTERS, Item
from reviewloop.pipelines import actions, examples, queries
from reviewloop.pipelines.models import Pipeline, PipelineRun, PipelineStatus, StepStatus, usage_of
from reviewloop.pipelines.report import shown_plan
from reviewloop.runs.models import ModelCall


class StartForm(forms.Form):
    input = JsonObject(required=False, help_text="A JSON object.")
    reference = forms.CharField(required=False, max_length=MAX_REFERENCE_CHARACTERS)


@allow(PEOPLE)
def pipeline_list(request: Request) -> HttpResponse:
    runs = PipelineRun.visible_to(request.user).filter(pipeline=OuterRef("pk"), comparison=None)
    counts = {
        status: Subquery(runs.filter(status=status).values(count=Func("pk", function="COUNT")))
        for status in ("running", "waiting", "failed")
    }
    return render(
        request,
        "pipelines/list.html",
        {"pipelines": Pipeline.visible_to(request.user).select_related("current").annotate(**counts)},
    )


@allow(PEOPLE)
def pipeline_page(request: Request, slug: str) -> HttpResponse:
    pipeline = Pipeline.named(slug, request.user)
    samples = examples.tickets() if slug == examples.SLUG else []
    chosen = [
        {"input": pretty(s.input), "reference": s.reference}
        for s in samples
        if s.reference == request.GET.get("sample")
    ]
    form = StartForm(request.POST or None, initial=chosen[0] if chosen else None)
    if form.is_valid():
        try:
            item = Item(form.cleaned_data["input"] or {}, None, form.cleaned_data["reference"] or None)
            return redirect(actions.start(pipeline.version, item, actor=request.user))
        except BadInput as error:
            form.add_error(None, str(error))
    runs = PipelineRun.visible_to(request.user).filter(pipeline=pipeline, comparison=None)
    runs = runs.select_related("version").defer(*queries.TEXTS)
    if (status := request.GET.get("status")) in PipelineStatus.values:
        runs = runs.filter(status=status)
    context = {
        "pipeline": pipeline,
        "chain": outline(pipeline.version.rules),
        "form": form,
        "samples": samples,
    }
    page = page_of(runs, ("-id",), request.GET.get("cursor"), 20)
    return render(
        request, "pipelines/pipeline.html", context | {"page": page, "statuses": PipelineStatus.values}
    )


@allow(PEOPLE)
def run_page(request: Request, uid: UUID) -> HttpResponse:
    run = queries.run_for(request.user, uid)
    latest = max(
        run.updated_at, run.steps.aggregate(at=Max("updated_at", default=run.updated_at))["at"]
    ).isoformat()
    if request.htmx and request.GET.get("seen") == latest:
        return HttpResponse(status=204)
    if request.method == "GET" and not request.htmx:
        actions.note_seen(run, actor=request.user)
    plan = shown_plan(run)
    items = Escalation.visible_to(request.user).filter(run__pipeline_run_id=run.pk, state=State.OPEN)
    context = {
        "run": run,
        "seen": latest,
        "chain": plan.chain,
        "usage": run.usage(),
        "items": items[:20],
        "waits": run.steps.filter(status=StepStatus.QUEUED)
        .exclude(error="")
        .values_list("path", "error")[:3],
        "may_cancel": run.can_be_cancelled and actions.may_cancel(run, request.user),
        "no_resume": actions.why_not_resumed(run),
    }
    if node := plan.at(request.GET.get("step", "")):
        context |= _opened(request, run, node)
    return render(request, "pipelines/run.html#run" if request.htmx else "pipelines/run.html", context)


@allow(PEOPLE)
@require_POST
def cancel(request: Request, uid: UUID) -> HttpResponse:
    run = queries.run_for(request.user, uid)
    if run.can_be_cancelled and actions.may_cancel(run, request.user):
        others = in_whose_hands(unclosed(run.reviews.all()), request.user)
        stops = "Its steps stop, and its open reviews are cancelled. This cannot be undone."
        confirm(request, "Cancel the run", f"Cancel {run.title}?", stops, *others)
    actions.cancel(run, actor=request.user)
    return redirect(run)


@allow(DECIDERS)
@require_POST
def resume(request: Request, uid: UUID) -> HttpResponse:
    actions.resume(run := queries.run_for(request.user, uid), actor=request.user)
    return redirect(run)


def _opened(request: Request, run: PipelineRun, node: Node) -> dict[str, Any]:
    """A step that holds others takes their time and cost."""
    steps = run.steps.filter(path__in=[part.path for part in node.walk()])
    span = steps.aggregate(start=Min("started_at"), end=Max("finished_at"))
    ended = node.status in (Progress.DONE, Progress.FAILED) and span["start"] and span["end"]
    return {
        "opened": node,
        "stored": steps.filter(path=node.path).select_related("run").first(),
        "step_usage": usage_of(steps, ModelCall.visible_to(request.user).filter(run__in=steps.values("run"))),
        "seconds": (span["end"] - span["start"]).total_seconds() if ended else None,
    }
