"""The way back in from the command line. A link lasts an hour, or until its user next signs in."""

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse

from reviewloop.core import audit
from reviewloop.core.errors import NotFound
from reviewloop.core.models import PEOPLE, User
from reviewloop.engine.errors import BadInput


class _Tokens(PasswordResetTokenGenerator):
    key_salt = __name__  # so that a mailed password reset is no such link

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.last_login}"  # to the microsecond


def link_for(user: User) -> str:
    if user.role not in PEOPLE:
        raise BadInput("A client has tokens, and cannot sign in.")
    audit.record("user.link_made", actor=None, team=user.sole_team, subject=user.username)
    return settings.BASE_URL + reverse("sign_in_link", args=[user.pk, _Tokens().make_token(user)])


def user_of(id: int, token: str) -> User:
    user = User.objects.filter(pk=id, is_active=True).first()
    if not (user and _Tokens().check_token(user, token)):
        raise NotFound("This link has been used or has expired.")
    return user
