"""Users and their tokens."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from reviewloop.core import actions
from reviewloop.core.access import Request, allow
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ADMINS, EVERYONE, Role, Token, User
from reviewloop.core.sending import DONE, confirm
from reviewloop.core.sharing import SharedForm
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric

LIFETIMES = [("", "Never"), *((days, f"In {days} days") for days in (7, 30, 90, 365))]


class _Account(forms.Form):
    role = forms.ChoiceField(choices=Role, help_text="A client is a program: it has tokens and no password.")
    teams = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    email = forms.EmailField(required=False, help_text="For notices and password resets.")
    password = forms.CharField(
        required=False, strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def fit(self, admin: User, person: User | None = None) -> None:
        """Leaves out what there is no choice about."""
        teams: Any = self.fields["teams"]
        teams.choices = [(team, team) for team in admin.teams_in_sight]
        teams.help_text = "An admin with none ticked owns the whole installation." if admin.is_owner else ""
        if not admin.sees_several_teams:
            teams.widget = forms.MultipleHiddenInput()
        if not settings.PASSWORDS or (person and person.signs_on):
            del self.fields["password"]

    def chosen_teams(self, request: Request, person: User | None = None) -> list[str]:
        admin = request.user
        teams = self.cleaned_data["teams"]
        role = self.cleaned_data["role"]
        if person and person.is_unplaced and not (teams or self.cleaned_data["active"]):
            return []
        if not admin.sees_several_teams:  # then an owner's new admins are owners too
            return person.team_slugs if person and person.role == role else admin.team_slugs
        if not teams and not (admin.is_owner and role == Role.ADMIN):
            raise BadInput("Choose at least one team.")
        if not teams and not (person and person.is_owner):
            sees = "They will see and manage every team, and all its texts."
            confirm(request, "Make an owner", "Make this admin an owner of the whole installation?", sees)
        return list(teams)


class NewUser(_Account):
    name = forms.CharField(max_length=150)
    field_order = ["name"]


class ChangedUser(_Account, SharedForm):
    active = forms.BooleanField(
        required=False, help_text="Without it, the user cannot sign in, and their tokens stop working."
    )


class NewToken(forms.Form):
    add_token = forms.CharField(
        required=False,
        max_length=100,
        label="What a new token is for",
        widget=forms.TextInput({"placeholder": "Billing, in production"}),
    )
    days = forms.TypedChoiceField(
        required=False, choices=LIFETIMES, coerce=int, empty_value=None, label="Expires"
    )
    rubrics = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: QueryDict | None, person: User) -> None:
        super().__init__(data)
        rubrics: Any = self.fields["rubrics"]
        rubrics.choices = Rubric.visible_to(person).values_list("slug", "name")


@allow(ADMINS)
def users(request: Request) -> HttpResponse:
    admin = request.user
    form = NewUser(request.POST or None)
    form.fit(admin)
    if form.is_valid():
        try:
            given: dict[str, Any] = {
                "password": None,
                **form.cleaned_data,
                "teams": form.chosen_teams(request),
            }
            return redirect("user", actions.add_user(**given, actor=admin).pk)
        except BadInput as error:
            form.add_error(None, str(error))
    managed = set(User.visible_to(admin).prefetch_related("teams"))
    in_sight = admin.teams_in_sight
    people = sorted(
        managed | set(admin.colleagues(EVERYONE)), key=lambda one: (not one.is_active, one.username)
    )
    rows = [(one, [t.slug for t in one.teams.all() if t.slug in in_sight], one in managed) for one in people]
    context = {"form": form, "rows": rows, "several_teams": len(in_sight) > 1}
    return render(request, "operations/users.html", context)


@allow(ADMINS)
def user_page(request: Request, id: int) -> HttpResponse:
    person = User.find(request.user, pk=id)
    secret = None
    if "add_token" in request.POST:
        asked = cleaned(NewToken(request.POST, person))
        secret = actions.add_token(
            person, asked["add_token"], asked["days"], asked["rubrics"], actor=request.user
        )
    elif request.method == "POST":
        person.hold()
    current = {
        "role": person.role,
        "teams": person.team_slugs,
        "email": person.email,
        "active": person.is_active,
    }
    form = ChangedUser(None if secret else request.POST or None, current)
    form.fit(request.user, person)
    if form.is_valid():
        given = form.cleaned_data
        try:
            teams = form.chosen_teams(request, person)
            actions.change_user(
                person, given["role"], given["email"], given["active"], teams, actor=request.user
            )
            if given.get("password"):
                actions.set_password(person, given["password"], actor=request.user)
            messages.success(request, "Saved.")
            return redirect("user", id)
        except BadInput as error:
            form.add_error(None, f"Nothing was changed. {error}")
    context = {"person": person, "form": form, "secret": secret, "new_token": NewToken(None, person)}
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
