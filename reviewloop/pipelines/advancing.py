"""Moves a pipeline run on: starts the steps that are due, and settles it when none is left.

The callers hold the run's lock, so that a step's result and what follows from it are one transaction.
"""

from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from reviewloop.core.db import assign, wake_sweeper
from reviewloop.core.models import Event
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.pipelines.plan import Node, Plan, Progress
from reviewloop.engine.requests.item import require_object, storable
from reviewloop.pipelines import reviews
from reviewloop.pipelines.models import PipelineRun, PipelineStatus, StepRun, StepStatus


def advance(run: PipelineRun) -> None:
    if not run.unsettled:
        return None
    plan = run.plan()
    while _start_due_steps(run, plan):  # a step that failed as it started may let another begin
        plan = run.plan()
    if plan.status in (Progress.RUNNING, Progress.WAITING):
        return _go_on(run, PipelineStatus(plan.status))
    try:
        require_object("the output", {"output": plan.output})
    except BadInput as error:
        return settle(run, PipelineStatus.FAILED, error=str(error))
    return settle(
        run, PipelineStatus(plan.status), output=plan.output, checked=plan.checked, error=storable(plan.error)
    )


def settle(run: PipelineRun, status: PipelineStatus, **changes: Any) -> None:
    _change(run, status=status, finished_at=timezone.now(), deadline=None, **changes)
    if not run.is_trial:
        Event.objects.create(type=f"pipeline.{status}", pipeline_run_id=run.pk, state={})
    wake_sweeper()


def end_step(step: StepRun, status: StepStatus, **changes: Any) -> None:
    now = timezone.now()
    StepRun.objects.filter(pk=step.pk).update(
        status=status, fence=F("fence") + 1, finished_at=now, updated_at=now, **changes
    )


def _go_on(run: PipelineRun, status: PipelineStatus) -> None:
    """Its clock stands still while only people are awaited."""
    now = timezone.now()
    deadline = run.deadline
    left = run.seconds_left
    if status == PipelineStatus.WAITING and deadline:
        left = (deadline - now).total_seconds()
        deadline = None
    elif status == PipelineStatus.RUNNING and not deadline and left is not None:
        deadline = now + timedelta(seconds=left)
    _change(run, status=status, deadline=deadline, seconds_left=left)
    wake_sweeper()


def _start_due_steps(run: PipelineRun, plan: Plan) -> list[StepRun]:
    """Returns those that failed at once."""
    started = [_start(run, node) for node in plan.nodes() if node.status == Progress.DUE]
    return [step for step in started if step.status == StepStatus.FAILED]


def _start(run: PipelineRun, node: Node) -> StepRun:
    step = StepRun(pipeline_run=run, path=node.path, trial=run.is_trial)
    if node.step.review and not run.is_trial:
        step.started_at = timezone.now()
        try:
            step.run = reviews.submit(run, node)
            step.status = StepStatus.REVIEWING
        except (BadInput, CheckError) as error:
            step.status = StepStatus.FAILED
            step.error = storable(str(error))
            step.finished_at = step.started_at
    step.save()
    return step


def _change(run: PipelineRun, **changes: Any) -> None:
    assign(run, **changes, updated_at=timezone.now())
    run.save(update_fields=[*changes, "updated_at"])
