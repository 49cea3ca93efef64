"""Saving a pipeline's text, once this installation has been seen to have what it names."""

from collections.abc import Iterator

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, NotFound
from reviewloop.core.models import DEFAULT_TEAM, User
from reviewloop.core.prices import current_prices, why_it_would_stall
from reviewloop.engine.errors import suggest
from reviewloop.engine.loop.history import Role
from reviewloop.engine.pipelines import steps as engine
from reviewloop.engine.pipelines.file import Faults, parse_pipeline
from reviewloop.pipelines.endpoints import endpoints_of
from reviewloop.pipelines.models import Pipeline, PipelineVersion
from reviewloop.rubrics.models import Rubric
from reviewloop.runtime.llm.models import model_name, models_of


def vetted_pipeline(source: str, team: str | None = None) -> engine.Pipeline:
    """With no team named, it is vetted for the one that it has, or would get."""
    return parse_pipeline(
        source, lambda rules, step: _needs(rules, step, team or Pipeline.team_of(rules.slug) or DEFAULT_TEAM)
    )


def models_in(step: engine.Step, team: str) -> Iterator[str]:
    if step.use:
        yield model_name(Role.WRITER, step.use.model)
    if step.review:
        yield from models_of(Rubric.of_team(step.review.rubric, team).version.rules).values()


def save(
    source: str,
    note: str = "",
    *,
    use: bool = True,
    newest: int | None = None,
    team: str | None = None,
    actor: User | None,
) -> tuple[PipelineVersion, bool]:
    """The version with this text, and whether anything changed. `newest` is the last its editor knew."""
    source = source.replace("\r\n", "\n")
    rules = vetted_pipeline(source, team)
    with writing():
        pipeline = Pipeline.locked_for(rules.slug, team)
        latest = pipeline.versions.first()
        if pipeline.current and pipeline.current.source.strip() == source.strip():
            return pipeline.current, False
        if latest and newest == 0:
            raise Conflict(
                f'There is already a pipeline "{rules.slug}". Choose another slug, or edit that one.'
            )
        if latest and newest not in (None, latest.number):
            raise Conflict(
                f"{latest.author or 'Someone'} saved version {latest.number} while you were editing."
            )
        if not latest or latest.source != source:
            number = latest.number + 1 if latest else 1
            latest = pipeline.versions.create(number=number, source=source, author=actor, note=note)
            audit.record(
                "pipeline.saved", actor=actor, team=pipeline.team_id, subject=f"{rules.slug} v{number}"
            )
        if use or not pipeline.current:
            make_current(latest, actor=actor)
    return latest, True


def make_current(version: PipelineVersion, *, actor: User | None) -> None:
    rules = vetted_pipeline(version.source)
    with writing():
        Pipeline.objects.filter(pk=version.pipeline_id).update(current=version, name=rules.title)
        audit.record(
            "pipeline.published",
            actor=actor,
            team=version.pipeline.team_id,
            subject=f"{rules.slug} v{version.number}",
        )


def _needs(pipeline: engine.Pipeline, step: engine.Step, team: str) -> Faults:
    endpoints = endpoints_of(team)
    for name in step.endpoints:
        if name not in endpoints:
            key = "name" if step.http else "tools"
            yield (step.kind, key), f'REVIEWLOOP_CONFIG names no endpoint "{name}"{suggest(name, endpoints)}'
        elif step.orchestrate and not endpoints[name].read_only:
            yield ("orchestrate", "tools"), f'"{name}" is not read-only, and every subtask might call it'
    if step.review:
        try:
            writer = Rubric.of_team(step.review.rubric, team).version.rules.writer
        except NotFound as error:
            foreign = (
                f'the rubric "{step.review.rubric}" is not one of the team {team}, whose pipeline this is'
            )
            yield ("review", "rubric"), foreign if Rubric.team_of(step.review.rubric) else str(error)
            return
        if not (writer or step.review.draft):
            yield ("review",), f'the rubric "{step.review.rubric}" has no writer, so give it a "draft"'
    if pipeline.max_cost_usd and (model := current_prices().first_unknown(models_in(step, team))):
        yield (step.kind,), f'the model "{model}" has no known price, which max_cost_usd needs'
    elif step.use and (why := why_it_would_stall(models_in(step, team), team)):
        yield (step.kind,), why
