"""Changes to users and their tokens."""

import hashlib
import secrets

from axes.models import AccessAttempt
from django.contrib.auth.password_validation import validate_password
from django.core import signing
from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils import timezone

from reviewloop.core import audit, sql
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, NotFound
from reviewloop.core.models import Role, Token, User
from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.item import require_text

SETUP_LINK_HOURS = 24


def add_user(name: str, role: str, password: str | None, email: str = "", *, actor: User | None) -> User:
    user = User(username=name, role=role, email=email)
    if role != Role.CLIENT and not password:
        raise BadInput("a password is needed for anyone but a client")
    user.set_password(None if role == Role.CLIENT else password)
    try:
        user.full_clean(validate_unique=False)
        if role != Role.CLIENT and password:
            validate_password(password, user)
    except ValidationError as error:
        raise BadInput(" ".join(error.messages)) from None
    with writing():
        if User.objects.filter(username__iexact=name).exists():
            raise Conflict(f'there is already a user named "{name}"')
        user.save()
        audit.record("user.added", actor=actor, subject=f"{name} ({role})")
    return user


def change_user(user: User, role: str, email: str, active: bool, *, actor: User) -> None:
    if user == actor and (role != Role.ADMIN or not active):
        raise BadInput("You cannot take away your own access. Another admin can.")
    if (role == Role.CLIENT) != (user.role == Role.CLIENT):
        raise BadInput("A program cannot become a person, nor a person a program. Add a new user.")
    with writing():
        epoch = F("session_epoch") + int(active != user.is_active)
        User.objects.filter(pk=user.pk).update(role=role, email=email, is_active=active, session_epoch=epoch)
        audit.record("user.changed", actor=actor, subject=f"{user} ({role if active else 'deactivated'})")


def set_password(user: User, password: str, *, actor: User | None) -> None:
    """Also ends a lockout, and the user's sessions."""
    if user.role == Role.CLIENT:
        raise BadInput("A client has tokens, and no password.")
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise BadInput(" ".join(error.messages)) from None
    user.set_password(password)
    with writing():
        user.save(update_fields=["password"])
        AccessAttempt.objects.filter(username=user.username).delete()
        audit.record("user.password_set", actor=actor, subject=user.username)


def add_first_admin(name: str, password: str) -> User:
    with writing():
        if has_admin():
            raise Conflict("This link has been used.")
        return add_user(name, Role.ADMIN, password, actor=None)


def has_admin() -> bool:
    return User.objects.filter(role=Role.ADMIN).exists()


def setup_code() -> str:
    return signing.dumps(secrets.token_hex(4), salt="first-admin")


def setup_code_is_valid(code: str) -> bool:
    try:
        signing.loads(code, salt="first-admin", max_age=SETUP_LINK_HOURS * 3600)
    except signing.BadSignature:
        return False
    return not has_admin()


def user_named(name: str) -> User:
    users = User.objects.filter(is_active=True)
    if user := users.filter(username=name).first():
        return user
    raise NotFound(f'there is no user "{name}"{suggest(name, users.values_list("username", flat=True))}')


def add_token(user: User, name: str = "", *, actor: User | None) -> str:
    """Only its hash is kept, so this is the one time that it can be shown."""
    require_text("name", name, 100)
    secret = "rl_" + secrets.token_urlsafe(32)
    with writing():
        token = Token.objects.create(user=user, digest=_digest(secret), hint=secret[:9], name=name)
        audit.record("token.added", actor=actor, subject=f"{token} for {user}"[:250])
    return secret


def revoke_token(token: Token, *, actor: User) -> None:
    with writing():
        if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
            audit.record("token.revoked", actor=actor, subject=f"{token} for {token.user}"[:250])


def live_token(secret: str) -> Token | None:
    """Every request of a program begins here."""
    unrevoked = "SELECT {columns} FROM {table} WHERE digest = %s AND revoked_at IS NULL"
    if token := sql.first(Token, unrevoked, _digest(secret)):
        token.user = sql.get(User, token.user_id)
    return token if token and token.user.is_active else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
