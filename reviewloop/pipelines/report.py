"""A pipeline run as JSON, for the API and for webhooks."""

from typing import Any

from reviewloop.core.models import Event
from reviewloop.engine.pipelines.plan import Node, Plan, Progress
from reviewloop.lifecycle.report import moment
from reviewloop.pipelines.models import PipelineRun, PipelineStatus


def shown_plan(run: PipelineRun) -> Plan:
    """In a run that has stopped, nothing is about to start. A person may still have one of its reviews."""
    if run.erased_at:
        return Plan([], Progress(run.status))
    plan = run.plan()
    for node in plan.nodes():
        if node.status == Progress.DUE:
            node.status = Progress.RUNNING if run.unsettled else Progress.PENDING
        elif node.status == Progress.RUNNING and not run.unsettled:
            node.status = Progress.CANCELLED
        elif node.status == Progress.WAITING and not run.unsettled and any(node.causes()):
            node.status = Progress.FAILED
    return plan


def summary_json(run: PipelineRun) -> dict[str, Any]:
    return {
        "id": str(run.uid),
        "pipeline": run.pipeline.slug,
        "pipeline_version": run.version.number,
        "reference": run.reference,
        "status": run.status,
        "checked": run.checked,
        "erased": run.erased_at is not None,
        "url": run.url,
        "created_at": moment(run.created_at),
        "updated_at": moment(run.updated_at),
    }


def run_json(run: PipelineRun) -> dict[str, Any]:
    reviews = dict(run.steps.exclude(run=None).values_list("path", "run__uid"))

    def step_json(node: Node) -> dict[str, Any]:
        review = reviews.get(node.path)
        about = {"id": node.step.id, "path": node.path, "kind": node.step.kind, "status": node.status}
        return about | {"error": node.error or None, "run": review and str(review)}

    return summary_json(run) | {
        "input": run.input,
        "output": run.output,
        "error": run.error or None,
        "metadata": run.metadata,
        "steps": [step_json(node) for node in shown_plan(run).nodes()],
        "usage": run.usage(),
    }


def event_json(event: Event) -> dict[str, Any]:
    """A receiver that sends on whatever `output` it gets must never get an unchecked one there."""
    assert event.pipeline_run_id
    run = PipelineRun.objects.get(pk=event.pipeline_run_id)
    status = event.type.removeprefix("pipeline.")
    output, checked = (run.output, run.checked) if status == PipelineStatus.DONE else (None, False)
    as_then = {"status": status, "checked": checked, "updated_at": moment(event.at)}
    return (
        run_json(run)
        | as_then
        | {"output": output if checked else None, "unchecked_output": None if checked else output}
    )
