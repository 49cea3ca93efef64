from collections.abc import Iterable
from contextlib import suppress

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict
from reviewloop.core.models import User
from reviewloop.core.prices import current_prices, why_it_would_stall
from reviewloop.engine.checks.outside import Command, Http
from reviewloop.engine.errors import BadInput
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.engine.rubrics.conversation_fields import unknown_fields
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.runtime.config import current_config
from reviewloop.runtime.llm.models import models_of
from reviewloop.runtime.vetting import vetted_rubric, warnings_about


def publish(
    source: str,
    note: str = "",
    *,
    based_on: int | None = None,
    waiver: str = "",
    team: str | None = None,
    actor: User | None,
) -> tuple[RubricVersion, bool]:
    """The current version, and whether it is new. `based_on` is the one that was edited, or 0 for none.

    The studio's gate calls this, with the admin's reason as `waiver` if the tests objected.
    """
    source = source.replace("\r\n", "\n")
    rules = vetted_rubric(source, current_prices())
    with writing():
        rubric = Rubric.locked_for(rules.slug, team)
        require_teams_own(rules, rubric.team_id)
        current = rubric.current
        if current and current.source.strip() == source.strip():
            return current, False
        number = current.number if current else 0
        if based_on == 0 and current:
            raise Conflict(
                f'There is already a rubric "{rules.slug}". Choose another slug, or edit that one.'
            )
        if based_on is not None and based_on != number:
            raise Conflict(f"Version {number} was published while you were editing version {based_on}.")
        version = rubric.versions.create(
            number=number + 1, source=source, author=actor, note=note, waiver=waiver
        )
        Rubric.objects.filter(pk=rubric.pk).update(current=version, name=rules.title)
        audit.record(
            "rubric.published", actor=actor, rubric=rules.slug, subject=f"{rules.slug} v{version.number}"
        )
        if waiver:
            subject = f"{rules.slug} v{version.number}: {waiver}"
            audit.record("rubric.tests_overruled", actor=actor, rubric=rules.slug, subject=subject)
    return version, True


def warnings_in_service(rules: engine.Rubric) -> list[str]:
    """A rubric may name one that is to be imported after it, so that is no fault."""
    warnings = warnings_about(rules, Rubric.named_as(rules.slug))
    for key, slug in rules.gateway.named_rubrics.items() if rules.gateway else ():
        if slug == rules.slug:
            continue
        what = "request" if key == "screen" else f"call of {key.removeprefix('tools.')}"
        named = Rubric.of_all_teams().select_related("current").filter(slug=slug).first()
        if named is None:
            warnings.append(f'There is no rubric "{slug}" yet, so every {what} will be refused.')
        elif _reads_in_vain(named, key):  # it may be another team's, so the field is not named here
            warnings.append(f'The rubric "{slug}" reads a field that no {what} has. Its editor says which.')
    return warnings


def _reads_in_vain(rubric: Rubric, named_as: str) -> bool:
    with suppress(BadInput):  # its plug-in may be gone
        return any(unknown_fields(rubric.version.rules, [named_as]))
    return False


def require_teams_own(rules: engine.Rubric, team: str) -> None:
    """It may name no other team's rubric, provider, program or endpoint, nor a model that it cannot use."""
    if why := why_it_would_stall(models_of(rules).values(), team):
        raise BadInput(why)
    for key, slug in rules.gateway.named_rubrics.items() if rules.gateway else ():
        if Rubric.team_of(slug) not in (None, team):
            raise BadInput(f'gateway.{key}: the rubric "{slug}" is not one of the team {team}')
    require_open_provider(rules, team)
    config = current_config()
    for criterion in rules.criteria:
        if isinstance(check := criterion.check, Command | Http):
            named = (config.programs if isinstance(check, Command) else config.endpoints).get(check.name)
            if named and not named.is_open_to(team):
                raise BadInput(f'{criterion.id}: "{check.name}" is not open to the team {team}')


def require_open_provider(rules: engine.Rubric, team: str) -> None:
    name = rules.gateway.provider if rules.gateway else None
    provider = current_config().providers.get(name or "")
    if provider and not provider.is_open_to(team):
        raise BadInput(f'gateway.provider: "{name}" is not open to the team {team}')


def name_reviewers(rubric: Rubric, reviewers: Iterable[User], *, actor: User) -> None:
    reviewers = list(reviewers)
    with writing():
        if set(rubric.reviewers.all()) != set(reviewers):
            rubric.reviewers.set(reviewers)
            names = ", ".join(map(str, reviewers)) or "any operator"
            audit.record(
                "rubric.reviewers_named", actor=actor, rubric=rubric.slug, subject=f"{rubric.slug}: {names}"
            )
