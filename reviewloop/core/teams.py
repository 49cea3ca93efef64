"""Adding teams, and putting users into them."""

import re
from collections.abc import Collection

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, Forbidden, NotFound
from reviewloop.core.models import DEFAULT_TEAM, Team, User
from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.requests.item import storable

SLUG = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}\Z"


def add_team(slug: str, *, actor: User | None) -> Team:
    if not re.match(SLUG, slug):
        raise BadInput("A team's slug has up to 64 letters, digits, - and _.")
    with writing():
        if taken := Team.of_all_teams().filter(slug__iexact=slug).first():
            raise Conflict(f'There is already a team "{taken}".')
        team = Team.objects.create(slug=slug)
        audit.record("team.added", actor=actor, team=slug, subject=slug)
    return team


def known_team(slug: str, user: User | None) -> str:
    known = list(Team.visible_to(user).values_list("slug", flat=True))
    if slug not in known:
        shown = storable(slug[:100])
        raise NotFound(f'there is no team "{shown}"{suggest(shown, known)}')
    return slug


def place(user: User, teams: Collection[str], *, actor: User | None) -> None:
    """Within a transaction. With no team named, an admin owns the installation, and others join `default`."""
    if actor and not actor.is_owner and not teams:
        raise Forbidden("Choose at least one team.")
    user.is_owner = user.is_admin and not teams
    user.team_slugs = (
        [] if user.is_owner else sorted({known_team(one, actor) for one in teams or [DEFAULT_TEAM]})
    )
    user.teams.set(Team.objects.filter(slug__in=user.team_slugs))
    user.save(update_fields=["is_owner"])


def standing(user: User) -> str:
    """As the audit log and the commands say it."""
    return (
        user.role
        if user.team_slugs in ([], [DEFAULT_TEAM])
        else f"{user.role} in {', '.join(user.team_slugs)}"
    )
