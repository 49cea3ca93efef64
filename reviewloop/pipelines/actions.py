"""What people, programs and the sweeper do to pipeline runs."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, Forbidden, OutOfDate
from reviewloop.core.models import User
from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.pipelines.plan import Progress
from reviewloop.engine.requests.item import Item, require_object
from reviewloop.lifecycle import actions as lifecycle
from reviewloop.pipelines import reviews
from reviewloop.pipelines.advancing import advance, end_step, settle
from reviewloop.pipelines.models import (
    IN_REVIEW,
    UNDER_WAY,
    Comparison,
    PipelineRun,
    PipelineStatus,
    PipelineVersion,
    StepRun,
    StepStatus,
)
from reviewloop.pipelines.versions import models_in
from reviewloop.runs import actions as runs
from reviewloop.runs import models as ordinary
from reviewloop.runtime import tracing
from reviewloop.runtime.llm.models import why_unavailable

MAX_COMPARED = 200

_NOT_MOVED_ON = Q(status=StepStatus.REVIEWING, run__status__in=ordinary.LOOPING) | Q(
    status=StepStatus.WAITING, run__status=ordinary.Status.ESCALATED
)


def start(
    version: PipelineVersion, item: Item, metadata: dict[str, Any] | None = None, *, actor: User | None
) -> PipelineRun:
    require_models(version)
    require_object("metadata", metadata or {})
    with writing():
        run = _begin(version, item, metadata=metadata or {}, submitter=actor)
        record("pipeline.started", run, actor)
    return run


def compare(
    first: PipelineVersion, second: PipelineVersion, items: Sequence[Item | PipelineRun], *, actor: User
) -> Comparison:
    """A run stands for its input."""
    if first == second or not items:
        raise BadInput("Choose two different versions, and at least one item.")
    if len(items) > MAX_COMPARED:
        raise TooLarge(f"A comparison takes {MAX_COMPARED} items at most.")
    require_models(first, second)
    with writing():
        comparison = Comparison.objects.create(first=first, second=second, by=actor)
        for item in items:  # side by side, so that both meet the same load
            original = item if isinstance(item, PipelineRun) else None
            tried = item if isinstance(item, Item) else Item(item.input, None, item.reference)
            for version in (first, second):
                _begin(version, tried, comparison=comparison, copy_of=original, submitter=actor)
        audit.record(
            "pipeline.compared",
            actor=actor,
            team=first.pipeline.team_id,
            subject=f"{first.rules.slug} v{first.number}, v{second.number}",
        )
    return comparison


def may_cancel(run: PipelineRun, user: User) -> bool:
    """Cancelling it cancels its open reviews, so it takes the right to cancel each of them."""
    reviews = run.reviews.filter(status__in=ordinary.UNSETTLED)
    return run.submitter_id == user.pk or (
        user.decides and all(lifecycle.may_cancel(one, user) for one in reviews)
    )


def cancel(run: PipelineRun, *, actor: User) -> None:
    with writing():
        run = run.locked()
        if not may_cancel(run, actor):
            raise Forbidden("Only whoever started a pipeline run, or may review its drafts, can cancel it.")
        if run.status == PipelineStatus.DONE:
            raise OutOfDate("This pipeline run is done, so it cannot be cancelled.")
        if run.status != PipelineStatus.CANCELLED:
            call_off_pipeline(run, actor=actor)


def cancel_all(some: Iterable[PipelineRun], *, actor: User) -> None:
    for run in some:
        with suppress(Conflict):  # it finished meanwhile
            cancel(run, actor=actor)


def note_seen(run: PipelineRun, *, actor: User) -> None:
    audit.record_once("pipeline.seen", actor=actor, team=run.team, subject=str(run.uid))


def record(action: str, run: PipelineRun, actor: User | None) -> None:
    audit.record(action, actor=actor, team=run.team, subject=str(run.uid))


def call_off_pipeline(run: PipelineRun, *, actor: User | None) -> None:
    """Cancels a locked run with its steps, their runs and their items in the queue."""
    for step in run.steps.filter(status__in=UNDER_WAY):
        end_step(step, StepStatus.CANCELLED, error="")
    _call_off_reviews(run, ordinary.UNSETTLED, actor)
    settle(run, PipelineStatus.CANCELLED)
    record("pipeline.cancelled", run, actor)


def why_not_resumed(run: PipelineRun) -> str:
    if run.status != PipelineStatus.FAILED or run.erased_at:
        return "Only a failed pipeline run whose texts are still stored can be resumed."
    if run.is_closed:
        return "A rubric that reviewed it has moved to another team. Start a new run."
    if not (steps := _stopped(run)) and run.plan().status == Progress.FAILED:
        return "It would fail the same way. Mend the pipeline or the input, and start a new run."
    for step in steps:
        if (
            step.status == StepStatus.FAILED
            and step.run
            and reviews.latest(step.run).status == ordinary.Status.REJECTED
        ):
            return f"{step.path} was rejected, and that is never retried. Run that review again first."
    return ""


def resume(run: PipelineRun, *, actor: User) -> None:
    """From the failed steps, with a fresh budget and deadline. Whatever had finished stands."""
    with writing():
        run = run.locked()
        if why := why_not_resumed(run):
            raise OutOfDate(why)
        for step in _stopped(run):
            _revive(step)
        run.status = PipelineStatus.RUNNING
        run.error = ""
        run.finished_at = None
        run.seconds_left = run.version.rules.timeout_s
        run.spent_before = Decimal(run.usage()["cost_usd"] or 0)
        run.save()
        record("pipeline.resumed", run, actor)
        advance(run)


def follow_reviews() -> None:
    """The sweeper's: wakes the pipelines whose reviews have moved on."""
    moved_on = StepRun.objects.filter(~_NOT_MOVED_ON, status__in=IN_REVIEW)
    for id, pipeline_run in moved_on.values_list("pk", "pipeline_run"):
        with writing():
            run = PipelineRun(pk=pipeline_run).locked()
            if step := run.steps.filter(pk=id, status__in=IN_REVIEW).first():
                _follow(step)
                advance(run)


def enforce_deadlines() -> None:
    """The sweeper's. A review that is already with a person stays there, for a resumed run to take up."""
    late = PipelineRun.objects.filter(deadline__lte=timezone.now())
    for id in list(late.values_list("pk", flat=True)):
        with writing():
            run = PipelineRun(pk=id).locked()
            if late.filter(pk=id).exists():
                for step in run.steps.filter(status__in=UNDER_WAY):
                    end_step(
                        step,
                        StepStatus.CANCELLED,
                        error=f"the pipeline's time ran out. {step.error}".strip(". "),
                    )
                _call_off_reviews(run, ordinary.LOOPING, None)
                settle(
                    run,
                    PipelineStatus.FAILED,
                    error=f"its time ran out after {run.version.rules.timeout_s:g} seconds",
                )


def require_input(input: dict[str, Any], *versions: PipelineVersion) -> None:
    if lacking := [name for version in versions for name in version.rules.input or () if name not in input]:
        raise BadInput(f'input: the pipeline needs "{lacking[0]}"')


def _begin(version: PipelineVersion, item: Item, **more: Any) -> PipelineRun:
    require_input(item.input, version)
    run = PipelineRun(
        pipeline_id=version.pipeline_id,
        version=version,
        input=item.input if item.draft is None else item.input | {"draft": item.draft},
        reference=item.reference,
        seconds_left=version.rules.timeout_s,
        **more,
    )
    with tracing.span(
        f"start {version.rules.slug}", {"reviewloop.pipeline_run.id": run.uid}, kind="PRODUCER"
    ):
        run.trace = tracing.here()
    run.save()
    advance(run)
    return run


def require_models(*versions: PipelineVersion) -> None:
    steps = (step for version in versions for step in version.rules.all_steps())
    team = versions[0].pipeline.team_id
    if not settings.DEMO and (
        why := why_unavailable(*(model for step in steps for model in models_in(step, team)))
    ):
        raise BadInput(f'The pipeline "{versions[0].rules.slug}" needs a model. {why}')


def _follow(step: StepRun) -> None:
    assert step.run
    run = reviews.latest(step.run)
    if run.unsettled:
        StepRun.objects.filter(pk=step.pk).update(
            run=run,
            status=StepStatus.REVIEWING if run.looping else StepStatus.WAITING,
            error="",
            finished_at=None,
        )
    elif run.texts.output is not None:
        end_step(step, StepStatus.DONE, run=run, output=run.texts.output, error="")
    else:
        end_step(
            step,
            StepStatus.FAILED,
            run=run,
            error=f"its review was {'erased' if run.erased_at else run.status}",
        )


def _stopped(run: PipelineRun) -> list[StepRun]:
    stopped = Q(path__in=[node.path for node in run.plan().causes]) | Q(status=StepStatus.CANCELLED)
    return list(run.steps.filter(stopped).select_related("run"))


def _revive(step: StepRun) -> None:
    review = step.run and reviews.latest(step.run)
    if review and review.status != ordinary.Status.CANCELLED:
        _follow(step)
    elif review or not (step.fence > 1 or step.calls or step.progress):
        step.delete()  # it is then simply due
    else:
        fresh = {
            "failures": 0,
            "waits": 0,
            "takeovers": 0,
            "error": "",
            "finished_at": None,
            "started_at": None,
        }
        progress = step.progress | {
            "sending": None,
            "busy_since": None,
        }  # this person's word is what allows it to be sent again
        StepRun.objects.filter(pk=step.pk).update(
            status=StepStatus.QUEUED, not_before=timezone.now(), progress=progress, **fresh
        )


def _call_off_reviews(run: PipelineRun, statuses: Sequence[str], actor: User | None) -> None:
    """One whose rubric has moved is for its new team to end."""
    own = run.reviews.filter(status__in=statuses, rubric__team=run.team)
    for id in own.values_list("pk", flat=True):
        if (review := runs.locked(id)).status in statuses:
            lifecycle.call_off(review, actor=actor)
