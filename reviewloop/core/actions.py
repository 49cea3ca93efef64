"""Changes to users and their tokens."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core import signing
from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils import timezone

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, NotFound, Unauthorised
from reviewloop.core.guard import reach
from reviewloop.core.models import EVERYONE, Role, Token, User
from reviewloop.core.teams import place, standing
from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.requests.item import require_text

SETUP_LINK_HOURS = 24
MOST_TOKEN_DAYS = 3_650


def add_user(
    name: str,
    role: str,
    password: str | None,
    email: str = "",
    teams: Collection[str] = (),
    *,
    actor: User | None,
) -> User:
    user = User(username=name, role=role, email=email)
    if role != Role.CLIENT and settings.PASSWORDS and not password:
        raise BadInput("a password is needed for anyone but a client")
    user.set_password(None if role == Role.CLIENT else password or None)
    try:
        user.full_clean(exclude=["identity"], validate_unique=False)
        if role != Role.CLIENT and password:
            validate_password(password, user)
    except ValidationError as error:
        raise BadInput(" ".join(error.messages)) from None
    with writing():
        if name_is_taken(name):
            raise Conflict(f'there is already a user named "{name}"')
        user.save()
        place(user, teams, actor=actor)
        _record("user.added", user, f"{name} ({standing(user)})", actor)
    return user


def name_is_taken(name: str) -> bool:
    return User.of_all_teams().filter(username__iexact=name).exists()


def change_user(
    user: User, role: str, email: str, active: bool, teams: Collection[str], *, actor: User
) -> None:
    if user == actor and (role != Role.ADMIN or not active or (actor.is_owner and teams)):
        raise BadInput("You cannot take away your own access. Another admin can.")
    if (role == Role.CLIENT) != (user.role == Role.CLIENT):
        raise BadInput("A program cannot become a person, nor a person a program. Add a new user.")
    with writing():
        epoch = F("session_epoch") + int(active != user.is_active)
        User.objects.filter(pk=user.pk).update(role=role, email=email, is_active=active, session_epoch=epoch)
        user.role = role
        if active or teams or not user.is_unplaced:  # or being deactivated would give them a team, or all
            place(user, teams, actor=actor)
        _record("user.changed", user, f"{user} ({standing(user) if active else 'deactivated'})", actor)


def set_password(user: User, password: str, *, actor: User | None) -> None:
    """Also ends a lockout, and the user's sessions."""
    if user.role == Role.CLIENT:
        raise BadInput("A client has tokens, and no password.")
    if user.signs_on:
        raise BadInput(f"{user} uses single sign-on, and has no password.")
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise BadInput(" ".join(error.messages)) from None
    user.set_password(password)
    with writing():
        user.save(update_fields=["password"])
        AccessAttempt.objects.filter(username=user.username).delete()
        _record("user.password_set", user, user.username, actor)


def add_first_admin(name: str, password: str) -> User:
    with writing():
        if has_owner():
            raise Conflict("This link has been used.")
        return add_user(name, Role.ADMIN, password, actor=None)


def has_owner() -> bool:
    return User.objects.filter(is_owner=True).exists()


def setup_code() -> str:
    return signing.dumps(secrets.token_hex(4), salt="first-admin")


def setup_code_is_valid(code: str) -> bool:
    try:
        signing.loads(code, salt="first-admin", max_age=SETUP_LINK_HOURS * 3600)
    except signing.BadSignature:
        return False
    return settings.PASSWORDS and not has_owner()


def user_named(name: str, asker: User | None = None) -> User:
    users = asker.colleagues(EVERYONE) if asker else User.objects.filter(is_active=True)
    if user := users.filter(username=name).first():
        return user
    raise NotFound(f'there is no user "{name}"{suggest(name, users.values_list("username", flat=True))}')


def add_token(
    user: User,
    name: str = "",
    days: float | None = None,
    rubrics: Collection[str] = (),
    *,
    actor: User | None,
) -> str:
    """Only its hash is kept, so this is the one time that it can be shown. `rubrics` are slugs."""
    require_text("name", name, 100)
    if days is not None and not 0 < days <= MOST_TOKEN_DAYS:
        raise BadInput(f"A token lasts for more than 0 days, and {MOST_TOKEN_DAYS:,} at most.")
    limits = {
        "expires_at": timezone.now() + timedelta(days) if days else None,
        "rubrics": sorted(set(rubrics)) or None,
        "teams": actor.team_slugs if actor and not actor.is_owner else None,
    }
    secret = "rl_" + secrets.token_urlsafe(32)
    with writing():
        token = Token.objects.create(
            user=user, digest=token_digest(secret), hint=secret[:9], name=name, **limits
        )
        _record("token.added", user, f"{token} for {user}", actor)
    return secret


def revoke_token(token: Token, *, actor: User) -> None:
    with writing():
        if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
            _record("token.revoked", token.user, f"{token} for {token.user}", actor)


def live_token(digest: str) -> Token | None:
    """Every request of a program begins here."""
    try:
        token = Token.of_all_teams().select_related("user").get(digest=digest, revoked_at=None)
    except Token.DoesNotExist:
        return None
    if token.expired:
        raise Unauthorised(f"This token expired on {token.expires_at:%Y-%m-%d}. Ask an admin for a new one.")
    reach(token)
    user = token.user
    user.only_rubrics = token.rubrics
    if token.teams is not None:
        user.team_slugs = [team for team in token.teams if user.is_owner or team in user.team_slugs]
        user.is_owner = False
    return token if user.is_active else None


def _record(action: str, user: User, subject: str, actor: User | None) -> None:
    audit.record(action, actor=actor, team=user.sole_team, subject=subject)


def token_digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
