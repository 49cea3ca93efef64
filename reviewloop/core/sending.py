"""The server's side of sending a form: it acts once however often it is sent, and wholly or not at all.

A view needs no code for this. What it writes is kept only if it answers with a redirect, or with `DONE`.
static/forms/ is the browser's side, and docs/architecture.md describes both.
"""

import hashlib
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.contrib import messages
from django.contrib.messages.storage import default_storage
from django.http import HttpResponse
from django.shortcuts import redirect

from reviewloop.core.access import Request
from reviewloop.core.answers import CONFIRMED, Unconfirmed, from_script, refusal
from reviewloop.core.db import RequestTransaction
from reviewloop.core.errors import Conflict
from reviewloop.core.models import SentForm, User

DONE = HTTPStatus.CREATED  # for a page that shows, once, what was made
ASKS_ONLY = "Form-Outcome"  # the header of a script that lost an answer, and asks what became of its form
_NOT_CONTENT = ("csrfmiddlewaretoken", CONFIRMED)


def confirm(request: Request, verb: str, question: str, *consequences: str) -> None:
    """Returns only if the person has agreed to these very words, so a change meanwhile is asked anew."""
    said = [sentence for sentence in consequences if sentence]
    token = _digest(question, said)
    if request.POST.get(CONFIRMED) != token:
        raise Unconfirmed(verb, question, said, token)


class SendingMiddleware:
    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        # What is saved or previewed as one types is a single write, which may well be repeated.
        if request.method != "POST" or request.htmx or request.path.startswith("/api/"):
            return self.get_response(request)
        answer = self._once(request, _sent_form(request))
        if from_script(request) and answer.status_code == HTTPStatus.FOUND:
            answer.status_code = HTTPStatus.NO_CONTENT  # or the script would follow it, and not the window
        return answer

    def _once(self, request: Request, sent: SentForm | None) -> HttpResponse:
        if sent and (earlier := sent.earlier()):
            return _again(request, sent, earlier)
        if ASKS_ONLY in request.headers and request.user.is_authenticated:
            return refusal(request, Conflict("That has not gone through."))
        # One form at a time for each person, which makes the second of a double click wait for the first.
        with RequestTransaction(on_begin=lambda: sent and User.lock(sent.user_id)) as transaction:
            answer = self.get_response(request)
            done = answer.status_code in (HTTPStatus.FOUND, DONE)
            if done and transaction.begun and sent and not sent.earlier():
                sent.led_to = _without_references(answer.get("Location", ""))
                sent.save()
                return answer
            if sent or not done:
                transaction.take_back()
        if sent and (earlier := sent.earlier()):
            request._messages = default_storage(request)  # type: ignore[attr-defined]  # they were taken back too
            return _again(request, sent, earlier)
        return answer


def _sent_form(request: Request) -> SentForm | None:
    """The script names each attempt. Without it, the page does: its CSRF token differs each time."""
    named = request.headers.get("Form-Key")
    page = request.POST.get("csrfmiddlewaretoken")
    if not request.user.is_authenticated or not (named or page):
        return None
    fields = sorted((name, values) for name, values in request.POST.lists() if name not in _NOT_CONTENT)
    content = _digest(
        fields, [(file.name, file.size) for _, files in request.FILES.lists() for file in files]
    )
    return SentForm(user=request.user, key=_digest(request.path, named or (page, content)), content=content)


def _again(request: Request, sent: SentForm, earlier: SentForm) -> HttpResponse:
    if sent.content != earlier.content and ASKS_ONLY not in request.headers:
        why = "This went through when you first sent it, without what you have changed since. "
        return refusal(request, Conflict(f"{why}Send it again only if you want it done a second time."))
    lost = "" if earlier.led_to else " Its secret cannot be shown again, so replace it if you have no copy."
    messages.info(request, f"That had already gone through, so it was not done twice.{lost}")
    return redirect(earlier.led_to or request.path)


def _without_references(url: str) -> str:
    """A filter or a search may name a customer, and erasure does not look here."""
    parts = urlsplit(url)
    query = urlencode([pair for pair in parse_qsl(parts.query) if pair[0] not in ("reference", "q")])
    return f"{parts.path}?{query}".removesuffix("?")


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
