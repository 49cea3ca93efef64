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
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose, stored_of
from reviewloop.operations.health import Metrics, health, why_not_ready


class ErasureForm(forms.Form):
    reference = forms.CharField(label="Reference, or a run's id", required=False, max_length=200)
    run = forms.CharField(required=False, widget=forms.HiddenInput)
    team = forms.CharField(required=False, widget=forms.HiddenInput)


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
    asked = cleaned(form)
    if request.method == "POST":
        messages.success(request, erase(Whose(**asked), actor=request.user).report)
        return redirect("erasure")
    stored = stored_of(Whose(**asked), request.user) if asked["reference"] or asked["run"] else None
    context = {"form": form, **asked, "stored": stored, "retention": settings.RETENTION_DAYS}
    return render(request, "operations/erasure.html", context)
