"""The owners' pages of teams."""

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reviewloop.core.access import Request, for_owners
from reviewloop.core.models import Team
from reviewloop.core.sharing import SharedForm
from reviewloop.core.teams import add_team
from reviewloop.delivery.actions import notice_urls
from reviewloop.engine.errors import BadInput
from reviewloop.runs.billing import limits


class NewTeam(forms.Form):
    name = forms.CharField(label="Slug", help_text="Such as billing. It cannot change.")


class TeamForm(SharedForm):
    daily_limit_usd = forms.DecimalField(
        required=False,
        min_value=0,
        max_digits=12,
        decimal_places=4,
        label="Daily spend limit, in dollars",
        help_text="For all its model calls together. Once it is reached, its runs wait for the next day.",
    )


@for_owners
def team_list(request: Request) -> HttpResponse:
    form = NewTeam(request.POST or None)
    if form.is_valid():
        try:
            return redirect("team", add_team(form.cleaned_data["name"], actor=request.user).slug)
        except BadInput as error:
            form.add_error("name", str(error))
    counts = {f"{name}_count": Count(name, distinct=True) for name in ("members", "rubrics")}
    teams = Team.visible_to(request.user).annotate(**counts).order_by("slug")
    return render(request, "operations/teams.html", {"form": form, "teams": teams})


@for_owners
def team_page(request: Request, slug: str) -> HttpResponse:
    team = Team.find(request.user, slug=slug)
    if request.method == "POST":
        team.hold()
    form = TeamForm(request.POST or None, {"daily_limit_usd": team.daily_limit_usd})
    if form.is_valid():
        limits.set_team_limit(team, form.cleaned_data["daily_limit_usd"], actor=request.user)
        messages.success(request, "Saved.")
        return redirect("team", slug)
    context = {"team": team, "form": form, "spent": limits.spent_today_by(team)}
    context |= {"members": team.members.order_by("username"), "channels": len(notice_urls(slug))}
    return render(request, "operations/team.html", context)
