"""The list of rubrics, beginning one, and what belongs to a rubric rather than to a version."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from reviewloop.conversations.turns import lock_turns_of
from reviewloop.core.access import Request, allow
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, NotFound
from reviewloop.core.forms import JsonObject, cleaned, offer_teams
from reviewloop.core.models import ADMINS, DECIDERS, User
from reviewloop.core.sending import confirm
from reviewloop.core.sharing import SharedForm
from reviewloop.core.teams import SLUG
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import Item
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.rubrics import actions
from reviewloop.rubrics.examples import examples
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing import limits
from reviewloop.runtime.files.items import MAX_FILE_BYTES
from reviewloop.runtime.files.text import decode
from reviewloop.studio import cases, drafts, suggesting
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import RubricDraft, team_of
from reviewloop.studio.moving import Move
from reviewloop.studio.views.suggestions import LogsForm

_EMPTY = "criteria: []\n"


class FromLogsForm(LogsForm):
    name = forms.CharField(max_length=200, widget=forms.TextInput({"autofocus": True}))

    field_order = ["name"]


class NewRubricForm(forms.Form):
    name = forms.CharField(max_length=200)
    slug = forms.RegexField(
        SLUG,
        required=False,
        strip=True,
        help_text="What programs call it. It cannot change. If empty, it is made from the name.",
        error_messages={"invalid": "Use up to 64 letters, digits, - and _."},
    )
    example = forms.ChoiceField(
        required=False,
        label="Start from",
        choices=lambda: [("", "Nothing"), *((slug, f"The example {slug}") for slug in examples())],
        help_text="An example brings its made-up drafts along as test cases.",
    )
    input = JsonObject(
        required=False,
        label="Sample input",
        help_text="The facts of one real item, as JSON. Its fields are offered wherever an expression goes.",
    )


class SettingsForm(SharedForm):
    reviewers: Any = forms.ModelMultipleChoiceField(None, required=False, widget=forms.CheckboxSelectMultiple)
    daily_limit_usd = forms.DecimalField(
        required=False, min_value=0, max_digits=12, decimal_places=4, label="Daily spend limit, in dollars"
    )
    paused = forms.BooleanField(required=False)
    team = forms.ChoiceField(required=False, help_text="Its runs, queue, test cases and trends go with it.")

    def __init__(self, data: QueryDict | None, rubric: Rubric, user: User) -> None:
        names = ("paused", "daily_limit_usd")
        current = {name: getattr(rubric, name) for name in names} | {
            "reviewers": list(rubric.reviewers.all())
        }
        super().__init__(data, current | {"team": rubric.team_id})
        fields: Any = self.fields
        fields["reviewers"].queryset = User.active_in(DECIDERS, rubric.team_id)
        fields["team"].choices = [(team, team) for team in user.teams_in_sight]


def _import_form(request: Request) -> forms.Form:
    offer_teams(form := forms.Form(request.POST if request.method == "POST" else None), request.user)
    return form


@allow(ADMINS)
def rubric_list(request: Request) -> HttpResponse:
    rubrics = {
        rubric.slug: rubric for rubric in Rubric.visible_to(request.user).select_related("current__author")
    }
    editors: dict[str, list[str]] = {slug: [] for slug in rubrics}
    teams = {slug: rubric.team_id for slug, rubric in rubrics.items()}
    begun = RubricDraft.visible_to(request.user).exclude(source=None)
    for slug, name, team in begun.values_list("slug", "author__username", "team"):
        editors.setdefault(slug, []).append(name)
        teams.setdefault(slug, team)
    rows = [(slug, rubrics.get(slug), teams[slug], names) for slug, names in editors.items()]
    context = {"rows": rows, "examples": examples(), "importing": _import_form(request)}
    return render(request, "studio/list.html", context | {"several_teams": request.user.sees_several_teams})


@allow(ADMINS)
def new_rubric(request: Request) -> HttpResponse:
    form = NewRubricForm(request.POST or None, initial={"example": request.GET.get("example")})
    offer_teams(form, request.user)
    if form.is_valid():
        given = form.cleaned_data
        slug = given["slug"] or _slug_for(given["name"])
        example = examples().get(given["example"])
        sample = Item(given["input"]) if given["input"] else example.bad[0] if example else None
        try:
            source = example.source if example else _EMPTY
            drafts.begin(slug, given["name"], source, sample, given["team"], actor=request.user)
        except Conflict as error:
            form.add_error("slug", str(error))
        else:
            if example:
                cases.add(slug, cases.from_example(example), actor=request.user)
            return redirect("rubric", slug)
    logs_form = FromLogsForm(auto_id="logs_%s")
    offer_teams(logs_form, request.user)
    by_hand = form.is_bound or "example" in request.GET
    return render(request, "studio/new.html", {"form": form, "logs_form": logs_form, "by_hand": by_hand})


@allow(ADMINS)
@require_POST
def new_from_logs(request: Request) -> HttpResponse:
    form = FromLogsForm(request.POST, request.FILES)
    offer_teams(form, request.user)
    given, content = form.read()
    name, team = form.cleaned_data["name"], form.cleaned_data["team"]
    if team_of(slug := _slug_for(name)):
        raise Conflict(f'There is already a rubric "{slug}". Choose another name.')
    drafts.begin(slug, name, _EMPTY, None, team, actor=request.user)
    suggesting.start(slug, given, content, actor=request.user)
    return redirect("suggestions", slug)


def _slug_for(name: str) -> str:
    return slugify(name).replace("_", "-").strip("-")[:64] or "rubric"


@allow(ADMINS)
@require_POST
def import_file(request: Request) -> HttpResponse:
    """The file becomes a draft, so that it passes the gate like any other."""
    if not (file := request.FILES.get("file")):
        raise BadInput("Choose a rubric file.")
    source = decode(str(file.name), file.read(MAX_FILE_BYTES)).replace("\r\n", "\n")
    try:
        slug = parse_rubric(source).slug
    except BadInput as error:
        raise error.at(str(file.name)) from None
    try:
        editor_state = EditorState.of(slug, request.user)
    except NotFound:
        drafts.begin(slug, None, source, None, cleaned(_import_form(request))["team"], actor=request.user)
    else:
        if editor_state.draft.source not in (None, source):
            raise Conflict(f'You have a draft of "{slug}". Publish or discard it, and import the file again.')
        drafts.save(editor_state, source, editor_state.based_on, seen=editor_state.draft.revision)
    return redirect("publish", slug)


@allow(ADMINS)
def settings_page(request: Request, slug: str) -> HttpResponse:
    rubric = Rubric.named(slug, request.user)
    if request.method == "POST":
        with writing():
            lock_turns_of(rubric.team_id)  # for a move. The gateway takes this lock before the rubric's
            rubric.hold()
    form = SettingsForm(request.POST or None, rubric, request.user)
    if form.is_valid():
        given = form.cleaned_data
        limits.set_paused(rubric, given["paused"], actor=request.user)
        actions.name_reviewers(rubric, given["reviewers"], actor=request.user)
        limits.set_daily_limit(rubric, given["daily_limit_usd"], actor=request.user)
        if given["team"] not in ("", rubric.team_id):
            move = Move.of(rubric, given["team"])
            confirm(request, "Move", f"Move {rubric} to the team {move.team}?", *move.consequences)
            move.make(actor=request.user)
        messages.success(request, "Saved.")
        return redirect("rubric_settings", slug)
    return render(
        request, "studio/settings.html", {"editor_state": EditorState.of(slug, request.user), "form": form}
    )
