from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum

from reviewloop.core.errors import NotFound
from reviewloop.core.models import Role, User
from reviewloop.engine.errors import suggest
from reviewloop.engine.item import storable
from reviewloop.pipelines.models import Pipeline, PipelineRun, StepRun
from reviewloop.runs.models import ModelCall

TEXTS = ("input", "output", "metadata", "error", "version__source")


def pipeline_named(slug: str) -> Pipeline:
    slug = storable(slug[:100])
    if pipeline := Pipeline.objects.select_related("current").filter(slug=slug).first():
        return pipeline
    raise NotFound(
        f'there is no pipeline "{slug}"{suggest(slug, Pipeline.objects.values_list("slug", flat=True))}'
    )


def visible_runs(user: User) -> QuerySet[PipelineRun]:
    runs = PipelineRun.objects.select_related("pipeline", "version")
    runs = runs if user.is_admin else runs.filter(comparison=None)
    return runs.filter(submitter=user) if user.role == Role.CLIENT else runs


def run_for(user: User, uid: UUID | str) -> PipelineRun:
    try:
        return visible_runs(user).get(uid=UUID(str(uid)))
    except (PipelineRun.DoesNotExist, ValueError):
        raise NotFound("There is no such pipeline run.") from None


def usage_of(steps: QuerySet[StepRun], review_calls: QuerySet[ModelCall]) -> dict[str, Any]:
    sums = {name: Sum(name, default=0) for name in ("input_tokens", "output_tokens", "cost_usd")}
    odd = {"unpriced": Count("pk", filter=Q(cost_usd=None)), "replayed": Count("pk", filter=Q(recorded=True))}
    own = steps.aggregate(**odd, count=Sum("calls", default=0), **{f"all_{k}": v for k, v in sums.items()})
    reviews = review_calls.aggregate(**odd, count=Count("pk"), **{f"all_{k}": v for k, v in sums.items()})
    both = {name: own[name] + reviews[name] for name in own}
    return {
        "calls": both["count"],
        "input_tokens": both["all_input_tokens"],
        "output_tokens": both["all_output_tokens"],
        "cost_usd": None if both["unpriced"] else f"{round(Decimal(both['all_cost_usd']), 9).normalize():f}",
        "recorded": bool(both["replayed"]),
    }


def usage(run: PipelineRun) -> dict[str, Any]:
    return usage_of(run.steps.all(), ModelCall.objects.filter(run__pipeline_run_id=run.pk))


def over_budget(id: int) -> bool:
    """One budget covers the steps and their reviews. A call of unknown price may have cost anything."""
    run = PipelineRun.objects.select_related("version").defer("input").get(pk=id)
    if not (budget := run.version.rules.max_cost_usd):
        return False
    spent = usage(run)["cost_usd"]
    return spent is None or Decimal(spent) - run.spent_before >= budget


def hold_reasons() -> list[str]:
    held = StepRun.objects.filter(status__in=["queued", "running"], held=True)
    return list(held.values_list("error", flat=True).distinct()[:10])
