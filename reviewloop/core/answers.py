"""Telling a browser why nothing was done: as a page, or as JSON for the script that sends forms."""

from dataclasses import asdict, dataclass
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from reviewloop.core.errors import NotFound, OutOfDate, http_status
from reviewloop.engine.errors import BadInput

PAGE_USER = "Page-User"  # the header in which a page says for whom it was made
CONFIRMED = "confirmed"


@dataclass
class Unconfirmed(Exception):
    verb: str
    question: str
    consequences: list[str]
    token: str


def from_script(request: HttpRequest) -> bool:
    return request.method == "POST" and PAGE_USER in request.headers


def refusal(request: HttpRequest, error: BadInput) -> HttpResponse:
    if from_script(request):
        said = {"message": str(error), "outOfDate": isinstance(error, OutOfDate | NotFound)}
        return JsonResponse(said, status=http_status(error))
    if getattr(request, "htmx", False):  # a part of a page that was keeping itself up to date
        messages.error(request, str(error))
        return HttpResponseClientRefresh()
    return render(request, "refused.html", {"message": str(error)}, status=http_status(error))


def question(request: HttpRequest, asked: Unconfirmed) -> HttpResponse:
    status = HTTPStatus.PRECONDITION_REQUIRED
    if from_script(request):
        return JsonResponse({"ask": asdict(asked)}, status=status)
    fields = [(name, one) for name, values in request.POST.lists() for one in values if name != CONFIRMED]
    return render(request, "confirm.html", {"asked": asked, "fields": fields}, status=status)
