"""A conversation's page. Its address has a run's id, since a caller's own id for it may name someone."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render

from reviewloop.core.access import Request, allow
from reviewloop.core.models import PEOPLE
from reviewloop.core.paging import page_of
from reviewloop.runs import queries
from reviewloop.runs.actions import note_seen
from reviewloop.runs.display.thread import with_verdicts
from reviewloop.runs.models import Run

RUNS_ON_A_PAGE = 200


@allow(PEOPLE)
def conversation_page(request: Request, uid: UUID) -> HttpResponse:
    run = queries.run_for(request.user, uid)
    if run.conversation is None:
        return redirect(run)
    note_seen(run, actor=request.user)
    runs = Run.visible_to(request.user).filter(conversation=run.conversation, rubric__team=run.rubric.team_id)
    page = page_of(
        runs.select_related("texts", "rubric", "version"), ("id",), request.GET.get("cursor"), RUNS_ON_A_PAGE
    )
    context = {
        "run": run,
        "page": page,
        "entries": with_verdicts(page.items),
        "counts": queries.status_counts(runs),
        "system": run.texts.input.get("system"),
    }
    return render(request, "runs/conversation.html", context)
