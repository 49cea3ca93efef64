from django.http import HttpRequest
from ninja.security import HttpBearer

from reviewloop.core.actions import live_token
from reviewloop.core.errors import Forbidden
from reviewloop.core.models import Role, User


class Request(HttpRequest):
    auth: User


class Token(HttpBearer):
    """Admits the tokens of users with one of these roles."""

    def __init__(self, roles: frozenset[Role]) -> None:
        super().__init__()
        self.roles = roles

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if (found := live_token(token.strip())) is None:
            return None
        if found.user.role not in self.roles:
            raise Forbidden(f"This is not open to the {found.user.role} role.")
        return found.user
