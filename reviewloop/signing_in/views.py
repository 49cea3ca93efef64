import secrets
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET, require_POST

from reviewloop.core.access import Request, allow, public
from reviewloop.core.errors import NotFound
from reviewloop.core.models import PEOPLE, User
from reviewloop.engine.errors import BadInput
from reviewloop.runtime.config import current_config
from reviewloop.signing_in import accounts, links, provider, vouched

# In the session, for each attempt: the page to go on to, and whose account is to be joined.
_ERRAND = "sign-on {}"


def ways_in() -> dict[str, Any]:
    return {"passwords": settings.PASSWORDS, "provider": settings.SIGN_ON and current_config().sign_on.name}


class _SignIn(views.LoginView):
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**ways_in(), **context)


sign_in = public(_SignIn.as_view())
sign_out = public(views.LogoutView.as_view(next_page="sign_in"))


@public
@require_GET
def sign_on(request: HttpRequest) -> HttpResponse:
    going_to = request.GET.get("next", "")
    return _to_provider(request, going_to if url_has_allowed_host_and_scheme(going_to, None) else "", None)


@allow(PEOPLE)
@require_POST
def join(request: Request) -> HttpResponse:
    """Only someone who is signed in to an account can tie it to who they are at the provider."""
    return _to_provider(request, reverse("password"), request.user.pk)


@public
@require_GET
def signed_on(request: HttpRequest) -> HttpResponse:
    _require_sign_on()
    errand = request.session.pop(_ERRAND.format(request.GET.get("state")), None)
    if not errand and request.user.is_authenticated:  # as after Back
        return redirect("home")
    going_to, joining = errand or ("", None)
    own = request.user if isinstance(request.user, User) and request.user.pk == joining else None
    try:
        vouched.sign_in(request, accounts.account_for(provider.claims_of(request), own))
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("password" if own else "sign_in")
    return redirect(going_to if going_to.startswith("/") else "home")


@public
def by_link(request: HttpRequest, id: int, token: str) -> HttpResponse:
    """It takes a click, so that a chat's preview does not use the link up."""
    user = links.user_of(id, token)
    if request.method != "POST":
        return render(request, "accounts/by_link.html", {"person": user})
    vouched.sign_in(request, user)
    return redirect("home")


def _to_provider(request: HttpRequest, going_to: str, joining: int | None) -> HttpResponse:
    _require_sign_on()
    state = secrets.token_urlsafe()
    request.session[_ERRAND.format(state)] = going_to, joining
    return provider.begin(request, state)


def _require_sign_on() -> None:
    if not settings.SIGN_ON:
        raise NotFound("Single sign-on is not set up here.")
