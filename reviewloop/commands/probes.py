"""`doctor --models`: one small real call of each kind that what is published will make."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial

from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.judge import verdicts
from reviewloop.engine.loop import prompts
from reviewloop.engine.loop.history import Role
from reviewloop.engine.pipelines import prompts as step_prompts
from reviewloop.engine.pipelines.steps import Prompt, Step
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.rubrics.rubric import Criterion
from reviewloop.pipelines.endpoints import tools_named
from reviewloop.pipelines.models import Pipeline
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.brakes import CallContext, Meter
from reviewloop.runs.models import Spend
from reviewloop.runtime.llm.models import can_ask, model_name

TIMEOUT_S = 120
_TEXT = "Thank you for your message."
_TASK = "This only tests the connection. Call no tool, and give the shortest answer that fits."


@dataclass(frozen=True)
class Probe:
    owner: str
    rubric_id: int | None
    team: str
    request: prompts.Request
    read: Callable[[str], object] = str  # raises Unusable

    @property
    def model(self) -> str:
        return model_name(self.request.role, self.request.use.model)

    @property
    def kind(self) -> str:
        """What a server might refuse. The judges' schemas differ only in their criteria's ids."""
        use = self.request.use
        request = self.request
        shape = request.schema if request.role == Role.WRITER else None
        return json.dumps([request.role, self.model, use.effort, use.max_tokens, shape, repr(request.tools)])

    def send(self) -> None:
        """Raises ModelFailure or Unusable."""
        reply = Meter(CallContext(), Spend.Kind.OTHER, self.rubric_id, team=self.team)(
            self.request, TIMEOUT_S
        )
        if reply.ending != "finished" and not reply.turn:
            raise verdicts.Unusable(
                "it refused" if reply.ending == "refused" else "it was cut off; raise max_tokens"
            )
        self.read(reply.text)


def probes() -> Iterator[Probe]:
    """What cannot be read, or has no model set, `doctor` reports anyway."""
    found: list[Probe] = []
    for rubric in Rubric.objects.select_related("current"):
        with suppress(BadInput):
            found += _of_rubric(rubric)
    for pipeline in Pipeline.objects.select_related("current"):
        with suppress(BadInput):
            found += (
                _of_prompt(pipeline, one)
                for step in pipeline.version.rules.all_steps()
                for one in _prompts(step)
            )
    return (probe for probe in found if can_ask(probe.request))


def _of_rubric(rubric: Rubric) -> Iterator[Probe]:
    rules = rubric.version.rules
    probe = partial(Probe, rubric.slug, rubric.pk, rubric.team_id)
    if rules.writer:
        yield probe(prompts.Request(Role.WRITER, rules.writer, 1, _TASK, "Say OK."))
    if judged := list(map(_with_sample_sources, rules.judged)):
        judge = rules.judge.model_copy(update={"diff_against": None})
        facts = Facts.to_check(
            rules.model_copy(update={"judge": judge, "context": None, "format": "text"}),
            Subject.new({}, date.today()),
        )
        draft = Draft(_TEXT, facts)
        yield probe(
            prompts.judge_request(facts, 1, _TEXT, judged),
            lambda said: verdicts.read_verdicts(said, judged, draft),
        )
        if judge.cross_review and (worded := [one for one in judged if one.judge]):
            findings = [Finding("is too short", criterion=worded[0].id)]
            request = prompts.cross_review_request(facts, 1, _TEXT, findings)
            yield probe(request, lambda said: verdicts.read_cross_review(said, [], draft))


def _with_sample_sources(criterion: Criterion) -> Criterion:
    if not criterion.claims:
        return criterion
    check = criterion.claims.model_copy(update={"sources": Expression.parse(repr(_TEXT))})
    return criterion.model_copy(update={"check": check})


def _prompts(step: Step) -> list[Prompt]:
    if task := step.orchestrate:
        parts = (step_prompts.planner(task), step_prompts.subtask(task), step_prompts.merger(task))
        return [part.prompt for part in parts if part.prompt]
    if step.route and step.route.asks_model:
        return [step_prompts.as_prompt(step.route)]
    return [step.prompt] if step.prompt else []


def _of_prompt(pipeline: Pipeline, prompt: Prompt) -> Probe:
    tools = tuple(tool for _, tool in tools_named(prompt.tools).values())
    ask = f"Answer in JSON, by this schema: {prompts.as_json(prompt.shape)}" if prompt.shape else "Say OK."
    return Probe(
        pipeline.slug,
        None,
        pipeline.team_id,
        prompts.Request(Role.WRITER, prompt, 1, _TASK, ask, prompt.shape, tools=tools),
    )
