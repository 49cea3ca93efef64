"""Changing one's password, and getting a new one by email."""

import logging
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import forms, update_session_auth_hash, views
from django.core.cache import cache
from django.core.mail import get_connection, send_mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from reviewloop.core import actions
from reviewloop.core.access import allow, public
from reviewloop.core.models import PEOPLE
from reviewloop.signing_in.views import ways_in

log = logging.getLogger(__name__)


class _ResetForm(forms.PasswordResetForm):
    def send_mail(self, subject: str, template: str, context: dict[str, Any], *_: Any, **__: Any) -> None:  # type: ignore[override]
        """Sent at once rather than through the outbox, where admins could read the link."""
        if not (settings.SENDS_EMAIL and settings.PASSWORDS) or not cache.add(
            f"reset:{context['uid']}", True, timeout=60
        ):
            return
        link = settings.BASE_URL + reverse("new_password", args=[context["uid"], context["token"]])
        body = f"To choose a new password for {context['user']}, open this within an hour:\n\n{link}\n"
        try:
            send_mail(
                "Your reviewloop password",
                body,
                None,
                [context["email"]],
                connection=get_connection(timeout=10),
            )
        except OSError:  # the page must not tell which addresses are known
            log.exception("a password reset could not be mailed")


class _Forgotten(views.PasswordResetView):
    form_class = _ResetForm
    template_name = "accounts/forgotten.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(sends_email=settings.SENDS_EMAIL, **context)

    def get_success_url(self) -> str:
        messages.success(self.request, "If that address belongs to someone here, a link is on its way.")
        return reverse("sign_in")


class _SetsPassword:
    """Goes through the action, which also logs the change and ends a lockout."""

    request: HttpRequest
    template_name: Any = "accounts/password.html"

    def form_valid(self, form: Any) -> HttpResponse:
        signed_in = self.request.user == form.user
        actions.set_password(form.user, form.cleaned_data["new_password1"], actor=form.user)
        messages.success(self.request, "Your password is changed.")
        if signed_in:
            update_session_auth_hash(self.request, form.user)
        return redirect("password" if signed_in else "sign_in")


class _NewPassword(_SetsPassword, views.PasswordResetConfirmView):
    pass


class _Change(_SetsPassword, views.PasswordChangeView):
    template_name = "accounts/account.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**ways_in(), **context)


forgotten = public(_Forgotten.as_view())
new_password = public(_NewPassword.as_view())
change = allow(PEOPLE)(_Change.as_view())
