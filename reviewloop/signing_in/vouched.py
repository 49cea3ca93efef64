"""Signs in someone whom the provider or a link has vouched for."""

from datetime import timedelta
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest
from django.utils import timezone

from reviewloop.core.models import User

LASTS = timedelta(hours=12)  # so that leaving a group takes effect within a day


class Vouched(ModelBackend):
    def authenticate(self, *_: Any, **__: Any) -> None:
        """It takes no password."""


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend=f"{__name__}.Vouched")
    request.session.set_expiry(timezone.now() + LASTS)
