from typing import Any

from django import forms
from django.db.models import Case, When
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from reviewloop.core.access import Request, allow
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ADMINS
from reviewloop.core.paging import page_of
from reviewloop.engine.errors import BadInput
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.runs.actions import note_seen
from reviewloop.runtime.llm.models import why_no_judge
from reviewloop.studio import backtests, trials
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import Change, Trial

SPANS = {7: "The last 7 days", 30: "The last 30 days", 90: "The last 90 days", 36_500: "All time"}
VERDICTS = {"pass": True, "fail": False, "judge": None}


class SpanForm(forms.Form):
    days = forms.TypedChoiceField(choices=SPANS.items(), coerce=int, label="Runs of")


@allow(ADMINS)
def backtest_list(request: Request, slug: str) -> HttpResponse:
    editor_state = EditorState.of(slug, request.user)
    form = SpanForm({"days": request.GET.get("days", 30)})
    scope = backtests.Scope.of_last(cleaned(form)["days"], slug, judge="judge" in request.POST)
    total = scope.runs.count()
    if request.method == "POST":
        no_judge = why_no_judge(editor_state.require_rules())
        if scope.judge and no_judge:
            raise BadInput(no_judge)
        given = backtests.SCOPE.dump_python(scope, mode="json")
        return redirect(
            trials.start(slug, Trial.Kind.BACKTEST, editor_state.source, given, total, actor=request.user)
        )
    earlier = (
        Trial.visible_to(request.user)
        .filter(slug=slug, kind=Trial.Kind.BACKTEST)
        .defer("source")
        .select_related("by")
    )
    context: dict[str, Any] = {
        "editor_state": editor_state,
        "form": form,
        "total": total,
        "earlier": earlier.order_by("-id")[:20],
    }
    if editor_state.rules:
        context |= {
            "cost": backtests.judging_cost(scope, editor_state.rules, total),
            "no_judge": why_no_judge(editor_state.rules),
        }
    return render(request, "studio/backtests.html", context)


@allow(ADMINS)
def backtest(request: Request, slug: str, id: int) -> HttpResponse:
    trial = Trial.find(request.user, slug=slug, pk=id, kind=Trial.Kind.BACKTEST)
    changes = trial.changes.select_related("run")
    if (only := request.GET.get("only")) in VERDICTS:
        changes = changes.filter(passes=VERDICTS[only])
    changes = changes.annotate(known=Case(When(passes=None, then=0), default=1))
    context: dict[str, Any] = {
        "editor_state": EditorState.of(slug, request.user),
        "rules": parse_rubric(trial.source),
        "trial": trial,
        "summary": backtests.SUMMARY.validate_python(trial.result),
        "page": page_of(changes.defer("review"), ("known", "id"), request.GET.get("cursor")),
    }
    if (opened := request.GET.get("change", "")).isdecimal():
        change: Change = get_object_or_404(trial.changes, pk=int(opened[:18]))
        note_seen(change.run, actor=request.user)
        context |= {"change": change, "review": backtests.REVIEW.validate_python(change.review)}
        context["text"] = change.run.rounds.get(number=change.round).draft
    return render(request, "studio/backtest.html", context)
