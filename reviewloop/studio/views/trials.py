"""Starting, watching and cancelling the work that a worker does for the studio."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from reviewloop.core.access import Request, allow
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ADMINS
from reviewloop.core.sending import confirm
from reviewloop.runs.display.timeline import chapters
from reviewloop.studio import cases, trials
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import Trial
from reviewloop.studio.samples import Tried

PAGE_OF = {
    "cases": "cases",
    "planted": "planted",
    "gate": "publish",
    "backtest": "backtests",
    "improve": "improve",
    "suggest": "suggestions",
}


class StartForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in ("cases", "planted", "gate")])
    afresh = forms.BooleanField(required=False)


@allow(ADMINS)
@require_POST
def start(request: Request, slug: str) -> HttpResponse:
    editor_state = EditorState.of(slug, request.user)
    given = cleaned(StartForm(request.POST))
    if given["afresh"]:  # the page then tells what asking again would cost
        again = "Asking the judge about those drafts again takes calls, which cost money."
        confirm(request, "Forget", "Forget the stored verdicts?", again)
        cases.forget_answers(slug)
    else:
        editor_state = editor_state.at_version(request.GET.get("version"))
        editor_state.require_rules()
        total = cases.to_test(slug, given["kind"]).count()
        trials.start(slug, given["kind"], editor_state.source, total=total, actor=request.user)
    return redirect(f"{reverse(PAGE_OF[given['kind']], args=[slug])}?{request.GET.urlencode()}".rstrip("?"))


@allow(ADMINS)
def progress(request: Request, slug: str, id: int) -> HttpResponse:
    trial = Trial.find(request.user, slug=slug, pk=id)
    if trial.kind in PAGE_OF and not trial.under_way:
        return HttpResponseClientRefresh()
    return render(request, f"studio/{'trial' if trial.kind in PAGE_OF else 'tried'}.html", shown(trial))


@allow(ADMINS)
@require_POST
def cancel(request: Request, slug: str, id: int) -> HttpResponse:
    trial = Trial.find(request.user, slug=slug, pk=id)
    if trial.under_way and trial.by != request.user:
        confirm(request, "Cancel it", "Cancel this trial?", f"{trial.by} started it.")
    trials.cancel(trial, actor=request.user)
    back = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(back, request.get_host())
    return redirect(back if ours else reverse(PAGE_OF.get(trial.kind, "rubric"), args=[slug]))


def shown(trial: Trial | None) -> dict[str, Any]:
    if trial is None or trial.kind in PAGE_OF:
        return {"trial": trial}
    tried = Tried.of(trial)
    return {"trial": trial, "tried": tried, "chapters": chapters(tried.facts, tried.history)}
