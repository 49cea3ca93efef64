"""A review step is an ordinary run, whose input is the pipeline's plus the results so far."""

import json
from dataclasses import replace

from django.utils import timezone

from reviewloop.core.prices import current_prices
from reviewloop.engine.errors import BadInput
from reviewloop.engine.pipelines.plan import Node
from reviewloop.engine.pipelines.scope import Value
from reviewloop.engine.requests.item import Item
from reviewloop.engine.requests.request import WRITER_REVISES, ReviewRequest
from reviewloop.pipelines.models import PipelineRun
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions as runs
from reviewloop.runs.models import Run
from reviewloop.runtime import tracing
from reviewloop.runtime.llm.models import models_of


def submission_for(run: PipelineRun, node: Node) -> runs.Submission:
    """Raises BadInput or CheckError."""
    review = node.step.review
    scope = node.scope
    assert review and scope
    for name, result in scope.results.items():  # the rubric may take that field for a fact
        if name in scope.input.data and name not in review.more and result.data != result.grounds:
            raise BadInput(f'what a model wrote would replace the input\'s "{name}"; rename that step')
    input = Value.of_named(scope.merged | {name: scope.evaluate(one) for name, one in review.more.items()})
    draft = scope.evaluate(review.draft).data if review.draft else None
    text = draft if draft is None or isinstance(draft, str) else json.dumps(draft, ensure_ascii=False)
    subject = Item(input.data, text, run.reference).subject(timezone.localdate())
    return runs.Submission(
        ReviewRequest(replace(subject, model_written=list(input.model_written())), WRITER_REVISES),
        text,
        run.reference,
        metadata={"pipeline_run": str(run.uid), "step": node.path},
        pipeline_run_id=run.pk,
        timeout_s=node.step.timeout_s,
    )


def submit(run: PipelineRun, node: Node) -> Run:
    assert node.step.review
    rubric = Rubric.of_team(node.step.review.rubric, run.team)
    models = models_of(rubric.version.rules).values()
    if run.version.rules.max_cost_usd and (model := current_prices().first_unknown(models)):
        raise BadInput(f'the model "{model}" has no known price, which the budget needs')
    with tracing.span(f"step {node.step.id}", within=run.trace):
        return runs.submit(rubric, [submission_for(run, node)], actor=run.submitter)[0]


def latest(run: Run) -> Run:
    """Whoever runs a review again means the new run to take its place."""
    while rerun := run.reruns.first():
        run = rerun
    return run
