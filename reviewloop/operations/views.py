"""The status page, the metrics and erasure."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from reviewloop.core.access import Request, allow, public
from reviewloop.core.actions import live_token, token_digest
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ADMINS
from reviewloop.operations.erasure import erase_reference, stored_under
from reviewloop.operations.health import Metrics, health, why_not_ready


class ErasureForm(forms.Form):
    reference = forms.CharField(required=False, max_length=200, strip=False)


@allow(ADMINS)
def status(request: Request) -> HttpResponse:
    return render(
        request,
        "operations/status.html" + ("#figures" if request.htmx else ""),
        {"health": health(request.user), "not_ready": why_not_ready()},
    )


@public
def readyz(request: HttpRequest) -> HttpResponse:
    if why := why_not_ready():
        return JsonResponse({"status": "not ready", "detail": why}, status=503)
    return JsonResponse({"status": "ok"})


@public
def metrics(request: HttpRequest) -> HttpResponse:
    token = live_token(token_digest(request.headers.get("Authorization", "").removeprefix("Bearer ").strip()))
    if token is None or not token.user.reads_trends:
        return HttpResponse(
            "Send a manager's or an admin's token.", "text/plain", status=403 if token else 401
        )
    return HttpResponse(generate_latest(Metrics(token.user)), content_type=CONTENT_TYPE_LATEST)


@allow(ADMINS)
def erasure(request: Request) -> HttpResponse:
    form = ErasureForm(request.POST or request.GET)
    reference = cleaned(form)["reference"]
    if request.method == "POST":
        messages.success(request, erase_reference(reference, actor=request.user).report)
        return redirect("erasure")
    stored = stored_under(reference, request.user) if reference else None
    context = {"form": form, "reference": reference, "stored": stored, "retention": settings.RETENTION_DAYS}
    return render(request, "operations/erasure.html", context)
