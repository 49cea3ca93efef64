"""Turns what the provider says of a person into their account, role and teams."""

import hashlib
import logging
import re
from itertools import count
from typing import Any, NamedTuple

from django.db.models import F
from django.utils import timezone

from reviewloop.core import audit
from reviewloop.core.actions import name_is_taken
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, Forbidden
from reviewloop.core.models import DEFAULT_TEAM, Mark, Role, Team, User
from reviewloop.core.teams import place, standing
from reviewloop.engine.requests.item import storable
from reviewloop.runtime.config import Group, current_config

log = logging.getLogger(__name__)


class Grant(NamedTuple):
    role: Role
    teams: set[str]  # none for an owner


def account_for(claims: dict[str, Any], joining: User | None = None) -> User:
    """A person is known by the issuer and their subject alone, never by a name or an email address.

    `joining` is an account that they have signed in to in another way, and want to be theirs from now on.
    """
    identity = hashlib.sha256(repr((claims["iss"], claims["sub"])).encode()).hexdigest()
    _require_enough(claims)
    grant = granted_by(claims)
    with writing():
        Mark.locked("sign-on")
        user = User.objects.filter(identity=identity).first()
        if joining and user not in (None, joining):
            raise Conflict(f"You already sign on as {user}, so this account cannot be yours as well.")
        if user and not user.is_active:
            raise Forbidden("Your account here has been deactivated.")
        if joining and joining.is_owner and grant and grant.teams:
            raise Conflict("Your groups would not make you an owner, so this account stays as it is.")
        if grant:
            return _brought_up_to_date(user or joining or _new_user(claims), identity, grant, claims)
        if user:
            _shut_out(user)
    sent = claims.get(current_config().sign_on.groups_claim)
    log.warning("single sign-on gave nothing to the subject %r, whose groups are %r", claims["sub"], sent)
    raise Forbidden("None of your groups gives access to reviewloop. Ask an admin to add you to one.")


def _require_enough(claims: dict[str, Any]) -> None:
    """Silence takes nothing, as the set-up may be at fault. It gives nothing, as it may mean no groups."""
    lacking = current_config().sign_on.lacking_in(claims)
    if not lacking:
        return
    log.warning(
        "single sign-on sent no %r for the subject %r, only %r", lacking, claims["sub"], sorted(claims)
    )
    pointers = claims.get("_claim_names")  # Entra's, in place of more than 200 groups
    if isinstance(pointers, dict) and lacking[0] in pointers:
        raise Forbidden(
            "You are in too many groups for the sign-on provider to list them. "
            "Ask an admin to have it send only the groups that are assigned to reviewloop."
        )
    raise Forbidden(
        f'The sign-on provider did not send the claim "{lacking[0]}", which decides your access. '
        "Check that you chose your work account, or ask an admin."
    )


def granted_by(claims: dict[str, Any]) -> Grant | None:
    """The highest role, in the teams that give that role. An admin in one team is not made one in another."""
    existing = set(Team.objects.values_list("slug", flat=True))
    groups = _mapped_groups(claims)
    for role in (Role.ADMIN, Role.MANAGER, Role.OPERATOR):
        giving = [group for group in groups if group.role == role]
        if role == Role.ADMIN and any(group.teams is None for group in giving):
            return Grant(role, set())
        if teams := existing & {team for group in giving for team in group.teams or [DEFAULT_TEAM]}:
            return Grant(role, teams)
    return None


def _mapped_groups(claims: dict[str, Any]) -> list[Group]:
    """A listed person is a group of one."""
    sign_on = current_config().sign_on
    sent = claims[sign_on.groups_claim]
    names = sent if isinstance(sent, list) else [sent]
    groups = [group for name, group in sign_on.groups.items() if name in names]
    if claims.get("email_verified") in (True, "true"):
        groups += [one for email, one in sign_on.people.items() if email.lower() == claims["email"].lower()]
    return groups


def detach(user: User) -> None:
    """The next time that person signs on, they can join another account, or else get a new one."""
    with writing():
        User.objects.filter(pk=user.pk).update(identity=None, session_epoch=F("session_epoch") + 1)
        audit.record("user.detached", actor=None, team=user.sole_team, subject=user.username)


def _new_user(claims: dict[str, Any]) -> User:
    said = claims.get("preferred_username") or claims.get("email") or claims.get("name") or claims["sub"]
    name = re.sub(r"[^\w.@+-]+", "-", str(said))[:140]
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return User(username=next(one for one in names if not name_is_taken(one)))


def _brought_up_to_date(user: User, identity: str, grant: Grant, claims: dict[str, Any]) -> User:
    if user.identity != identity or user.has_usable_password():
        user.set_unusable_password()
    if claims.get("email") and claims.get("email_verified") not in (False, "false"):
        user.email = storable(str(claims["email"]))[:254]
    user.identity = identity
    user.role = grant.role
    user.save()
    place(user, grant.teams, actor=None)
    audit.record("user.signed_on", actor=user, team=user.sole_team, subject=f"{user} ({standing(user)})")
    return user


def _shut_out(user: User) -> None:
    audit.record("user.shut_out", actor=None, team=user.sole_team, subject=f"{user} (in no mapped group)")
    user.teams.clear()
    user.tokens.filter(revoked_at=None).update(revoked_at=timezone.now())
    user.set_unusable_password()
    user.is_owner = False
    user.session_epoch = F("session_epoch") + 1
    user.save()
