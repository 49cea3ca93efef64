import time

from django.conf import settings
from django.http import HttpRequest
from ninja.security import HttpBearer

from reviewloop.core.actions import live_token, token_digest
from reviewloop.core.errors import Forbidden, TooManyRequests
from reviewloop.core.models import Role, User
from reviewloop.runtime.turn_taking import working_for


class Request(HttpRequest):
    auth: User


class Token(HttpBearer):
    """Admits the tokens of users with one of these roles."""

    def __init__(self, roles: frozenset[Role]) -> None:
        super().__init__()
        self.roles = roles

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if (user := user_of(token)) and user.role not in self.roles:
            raise Forbidden(f"This is not open to the {user.role} role.")
        return user


def user_of(token: str) -> User | None:
    """Counts the request against the token's allowance."""
    if (found := live_token(token_digest(token.strip()))) is None:
        return None
    spend_allowance(found.pk)
    working_for.set(found.user.sole_team or "")
    return found.user


# For each token, when its allowance will be full again. Each web process keeps its own.
_full_at: dict[int, float] = {}


def spend_allowance(token: int) -> None:
    now = time.monotonic()
    full_at = max(_full_at.get(token, now), now) + 60 / settings.REQUESTS_PER_MINUTE
    if full_at > now + 60:
        raise TooManyRequests(f"This token may make {settings.REQUESTS_PER_MINUTE:g} requests a minute.")
    _full_at[token] = full_at
