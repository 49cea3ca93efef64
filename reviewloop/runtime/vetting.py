"""What a valid rubric still needs from this installation."""

from collections.abc import Collection

from reviewloop.engine.checks.outside import Command, Http
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import Role
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.rubrics.conversation_fields import unknown_fields
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.engine.rubrics.rubric_file import parse_rubric, require_no_dead_ends
from reviewloop.engine.yaml_files.documents import Document
from reviewloop.engine.yaml_files.faults import Faulty
from reviewloop.runtime import entailment
from reviewloop.runtime.config import current_config
from reviewloop.runtime.llm.models import models_of, why_unavailable
from reviewloop.runtime.llm.prices import Prices


def vetted_rubric(text: str, prices: Prices) -> Rubric:
    rubric = parse_rubric(text)
    if rubric.loop.max_cost_usd and (model := prices.first_unknown(models_of(rubric).values())):
        why = f'the model "{model}" has no known price'
        why += "; give it one under Prices or in the REVIEWLOOP_CONFIG file, or remove the limit"
        raise Faulty.of([(("loop", "max_cost_usd"), why)], Document(), ".".join)
    language = get_locale(rubric.locale).language
    if rubric.entailed and language != "en" and entailment.model_name() == entailment.DEFAULT_MODEL:
        why = "the default model reads only English; use `by: judge`, or set REVIEWLOOP_CLAIMS_MODEL"
        raise Faulty.of([(("criteria", rubric.entailed[0].id), why)], Document(), ".".join)
    require_no_dead_ends(rubric, text)
    return rubric


def require_available_models(rubric: Rubric) -> None:
    if why := why_unavailable(*models_of(rubric).values()):
        raise BadInput(f'The rubric "{rubric.slug}" needs a model. {why}')


def warnings_about(rubric: Rubric, named_as: Collection[str] = ()) -> list[str]:
    """`named_as` has the keys of any `gateway` that name it."""
    warnings = [warning for _, warning in unknown_fields(rubric, named_as)]
    models = models_of(rubric)
    config = current_config()
    if Role.JUDGE in models and models[Role.JUDGE] == models.get(Role.WRITER):
        warnings.append(
            f"The writer and the judge are the same model, {models[Role.JUDGE]}, "
            "and a model tends to approve of its own writing."
        )
    if rubric.entailed and (why := entailment.why_uninstalled()):
        warnings.append(f"{rubric.entailed[0].id}: {why}.")
    if rubric.gateway and rubric.gateway.provider not in (None, *config.providers):
        warnings.append(f'gateway.provider: REVIEWLOOP_CONFIG names no provider "{rubric.gateway.provider}".')
    for criterion in rubric.criteria:
        match criterion.check:
            case Command(name=name) if name not in config.programs:
                warnings.append(f'{criterion.id}: REVIEWLOOP_CONFIG names no program "{name}".')
            case Http(name=name) if name not in config.endpoints:
                warnings.append(f'{criterion.id}: REVIEWLOOP_CONFIG names no endpoint "{name}".')
    return warnings


def require_draft_or_writer(rubric: Rubric, draft: str | None) -> None:
    if draft is None and rubric.writer is None:
        raise BadInput(f'there is no draft, and the rubric "{rubric.slug}" has no writer to write one')
