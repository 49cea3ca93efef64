"""Users and their tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from reviewloop.core import actions
from reviewloop.core.access import Request, allow
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ADMINS, Role, Token, User
from reviewloop.core.sending import DONE, confirm
from reviewloop.core.sharing import SharedForm
from reviewloop.engine.errors import BadInput


class _Account(forms.Form):
    role = forms.ChoiceField(choices=Role, help_text="A client is a program: it has tokens and no password.")
    email = forms.EmailField(required=False, help_text="For notices and password resets.")
    password = forms.CharField(
        required=False, strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )


class NewUser(_Account):
    name = forms.CharField(max_length=150)
    field_order = ["name"]


class ChangedUser(_Account, SharedForm):
    active = forms.BooleanField(
        required=False, help_text="Without it, the user's password and tokens stop working."
    )


class NewToken(forms.Form):
    add_token = forms.CharField(
        required=False,
        max_length=100,
        label="What a new token is for",
        widget=forms.TextInput({"placeholder": "Billing, in production"}),
    )


@allow(ADMINS)
def users(request: Request) -> HttpResponse:
    form = NewUser(request.POST or None)
    if form.is_valid():
        try:
            return redirect("user", actions.add_user(**form.cleaned_data, actor=request.user).pk)
        except BadInput as error:
            form.add_error(None, str(error))
    return render(
        request,
        "operations/users.html",
        {"form": form, "people": User.visible_to(request.user).order_by("-is_active", "username")},
    )


@allow(ADMINS)
def user_page(request: Request, id: int) -> HttpResponse:
    person, secret = User.find(request.user, pk=id), None
    if "add_token" in request.POST:
        secret = actions.add_token(person, cleaned(NewToken(request.POST))["add_token"], actor=request.user)
    elif request.method == "POST":
        person.hold()
    current = {"role": person.role, "email": person.email, "active": person.is_active}
    form = ChangedUser(None if secret else request.POST or None, current)
    if form.is_valid():
        given = form.cleaned_data
        try:
            actions.change_user(person, given["role"], given["email"], given["active"], actor=request.user)
            if given["password"]:
                actions.set_password(person, given["password"], actor=request.user)
            messages.success(request, "Saved.")
            return redirect("user", id)
        except BadInput as error:
            form.add_error(None, f"Nothing was changed. {error}")
    context = {"person": person, "form": form, "secret": secret, "new_token": NewToken()}
    context["tokens"] = person.tokens.order_by("-pk")
    return render(request, "operations/user.html", context, status=DONE if secret else 200)


@allow(ADMINS)
@require_POST
def revoke_token(request: Request, id: int) -> HttpResponse:
    token = Token.find(request.user, pk=id)
    stops = f"Every program that calls with it as {token.user} is refused from now on. This cannot be undone."
    confirm(request, "Revoke", f"Revoke the token {token}?", stops)
    actions.revoke_token(token, actor=request.user)
    return redirect("user", token.user_id)
