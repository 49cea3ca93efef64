"""Getting in: the first admin, and each role's own first page."""

from django import forms
from django.contrib.auth import login
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from reviewloop.core import actions
from reviewloop.core.access import Request, allow, public
from reviewloop.core.errors import NotFound
from reviewloop.core.models import PEOPLE, Role
from reviewloop.engine.errors import BadInput

LANDING = {Role.OPERATOR: "queue", Role.MANAGER: "trends", Role.ADMIN: "rubrics"}


class FirstAdminForm(forms.Form):
    username = forms.CharField(max_length=150, widget=forms.TextInput({"autofocus": True}))
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"}))


@allow(PEOPLE)
def home(request: Request) -> HttpResponse:
    return redirect(LANDING[Role(request.user.role)])


@public
def first_admin(request: HttpRequest, code: str) -> HttpResponse:
    if not actions.setup_code_is_valid(code):
        raise NotFound("This link has been used or has expired.")
    form = FirstAdminForm(request.POST or None)
    if form.is_valid():
        try:
            admin = actions.add_first_admin(form.cleaned_data["username"], form.cleaned_data["password"])
        except BadInput as error:
            form.add_error(None, str(error))
        else:
            login(request, admin, backend="django.contrib.auth.backends.ModelBackend")
            return redirect("home")
    return render(request, "accounts/first_admin.html", {"form": form})


@public
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        actions.has_owner()  # any query would do: it shows that the database answers
    except Error:
        return JsonResponse({"status": "down", "detail": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ok"})
