"""Who may open which page. A view that does not say is open to nobody."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlencode, urlsplit

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from reviewloop.core.answers import PAGE_USER, Unconfirmed, from_script, question, refusal
from reviewloop.core.errors import Forbidden, Unavailable
from reviewloop.core.guard import reach, start_guard, stop_guard
from reviewloop.core.models import ADMINS, Role, User
from reviewloop.engine.errors import BadInput
from reviewloop.runtime.turn_taking import working_for

log = logging.getLogger(__name__)

View = TypeVar("View", bound=Callable[..., Any])


class Request(HttpRequest):
    """What a view gets once access is granted."""

    user: User
    htmx: HtmxDetails


def allow(roles: frozenset[Role]) -> Callable[[View], View]:
    def mark(view: View) -> View:
        view.roles = roles  # type: ignore[attr-defined]
        return view

    return mark


def for_owners(view: View) -> View:
    """For what all teams share."""
    view.owners_only = True  # type: ignore[attr-defined]
    return allow(ADMINS)(view)


def public(view: View) -> View:
    view.public = True  # type: ignore[attr-defined]
    return view


def admit_probes(answer: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """An orchestrator asks by an address or a service's name, and these answers do not use the host."""

    def admit(request: HttpRequest) -> HttpResponse:
        if request.path in ("/healthz", "/readyz", "/metrics"):
            request.META["HTTP_HOST"] = "localhost"
        return answer(request)

    return admit


class AccessMiddleware(MiddlewareMixin):
    def process_view(self, request: Request, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        for_api = request.path.startswith("/api/")
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):  # PostgreSQL cannot take it
            detail = "The address holds a character that is not text."
            return (
                JsonResponse({"detail": detail}, status=422)
                if for_api
                else refusal(request, BadInput(detail))
            )
        if getattr(view, "public", False):
            return None
        if for_api:  # which asks for a token
            start_guard()
            return None
        if not request.user.is_authenticated:
            return _to_sign_in(request)
        start_guard()
        reach(request.user)
        working_for.set(request.user.sole_team or "")
        if request.headers.get(PAGE_USER, str(request.user.pk)) != str(request.user.pk):
            return HttpResponseClientRefresh()  # someone else has signed in on that browser
        if request.user.role not in getattr(view, "roles", ()):
            return refusal(request, Forbidden(f"This page is not open to the {request.user.role} role."))
        if getattr(view, "owners_only", False) and not request.user.is_owner:
            return refusal(request, Forbidden("This page is for admins of the whole installation."))
        return None

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, Unconfirmed):
            return question(request, error)
        if isinstance(error, OperationalError):
            log.error("the database failed on %s", request.path, exc_info=error)
            return refusal(
                request, Unavailable("The database is not available, so nothing was done. Try again.")
            )
        return refusal(request, error) if isinstance(error, BadInput) else None

    def process_response(self, request: Request, response: HttpResponse) -> HttpResponse:
        stop_guard()
        if response.get("Content-Type", "").startswith("text/html"):
            add_never_cache_headers(response)  # or Back would show an old page, perhaps to the next user
        return response


def _to_sign_in(request: Request) -> HttpResponse:
    if from_script(request):
        return JsonResponse({"message": "Your sign-in has expired.", "signedOut": True}, status=401)
    if not request.htmx:
        came_from = urlsplit(request.headers.get("Referer", "/"))._replace(scheme="", netloc="").geturl()
        back = request.get_full_path() if request.method in ("GET", "HEAD") else came_from
        return redirect(f"{reverse('sign_in')}?{urlencode({'next': back})}")
    # The whole window goes to sign-in, and comes back to the page rather than to the fragment.
    back = request.htmx.current_url_abs_path or "/"
    return HttpResponseClientRedirect(f"{reverse('sign_in')}?{urlencode({'next': back})}")
