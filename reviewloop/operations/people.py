"""Users and their tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from reviewloop.core import actions
from reviewloop.core.access import Request, allow
from reviewloop.core.models import ADMINS, Role, Token, User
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


class ChangedUser(_Account):
    active = forms.BooleanField(
        required=False, help_text="Without it, the user's password and tokens stop working."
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
@never_cache
def user_page(request: Request, id: int) -> HttpResponse:
    person = User.find(request.user, pk=id)
    secret = actions.add_token(person, actor=request.user) if "add_token" in request.POST else None
    initial = {"role": person.role, "email": person.email, "active": person.is_active}
    form = ChangedUser(None if secret else request.POST or None, initial=initial)
    if form.is_valid():
        given = form.cleaned_data
        try:
            actions.change_user(person, given["role"], given["email"], given["active"], actor=request.user)
            if given["password"]:
                actions.set_password(person, given["password"], actor=request.user)
            messages.success(request, "Saved.")
            return redirect("user", id)
        except BadInput as error:
            form.add_error(None, str(error))
    context = {"person": person, "form": form, "secret": secret, "tokens": person.tokens.order_by("-pk")}
    return render(request, "operations/user.html", context)


@allow(ADMINS)
@require_POST
def revoke_token(request: Request, id: int) -> HttpResponse:
    token = Token.find(request.user, pk=id)
    actions.revoke_token(token, actor=request.user)
    return redirect("user", token.user_id)
