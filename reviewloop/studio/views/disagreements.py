"""Audits on which people differ, from each other or from the judge. An admin settles each."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from escalations import comments
from escalations.actions import auditing
from escalations.audits import Audit, audited_round, verdicts_in
from escalations.grouping import openings_of
from escalations.models import Disagreement
from reviewloop.core.access import Request, allow
from reviewloop.core.models import ADMINS
from reviewloop.core.paging import page_of
from reviewloop.engine.errors import BadInput
from reviewloop.runs.actions import note_seen
from reviewloop.runs.display.timeline import chapters
from reviewloop.runs.history import load_history
from reviewloop.studio import cases


@allow(ADMINS)
def disagreement_list(request: Request) -> HttpResponse:
    unsettled = Disagreement.visible_to(request.user).filter(settled_by=None).select_related("run__rubric")
    page = page_of(unsettled, ("id",), request.GET.get("cursor"))
    openings = openings_of([one.run_id for one in page.items])
    rows = [(one, openings.get(one.run_id, "")) for one in page.items]
    return render(request, "queue/disagreements.html", {"page": page, "rows": rows})


@allow(ADMINS)
def settle(request: Request, id: int) -> HttpResponse:
    disagreement = Disagreement.find(request.user, "run__rubric", "run__version", "run__texts", pk=id)
    run = disagreement.run
    audit = Audit.of(run)
    if request.method == "POST":
        _settle(request, disagreement, audit)
        following = Disagreement.visible_to(request.user).filter(settled_by=None).order_by("pk").first()
        return redirect(following or "disagreements")
    if request.method == "GET":
        note_seen(run, actor=request.user)
    facts = run.facts()
    history = load_history(run)
    context = {
        "disagreement": disagreement,
        "run": run,
        "facts": facts,
        "rules": facts.rubric,
        "round": audited_round(run, history.rounds),
        "chapters": chapters(facts, history, []),
        "audit": audit,
        "questions": [_question(audit, disagreement, id) for id in audit.criteria],
        "comments": comments.on(run, reader=request.user),
    }
    return render(request, "queue/disagreement.html", context)


def _question(audit: Audit, disagreement: Disagreement, id: str) -> dict[str, object]:
    """What everyone agrees on is filled in."""
    said = [
        ("The judge", audit.of_the_judge.get(id)),
        *((one.by, one.verdicts.get(id)) for one in audit.answers),
    ]
    given = {verdict for _, verdict in said if verdict is not None}
    return {
        "id": id,
        "criterion": disagreement.run.version.rules.by_id.get(id),
        "said": said,
        "answer": disagreement.verdicts.get(id, given.pop() if len(given) == 1 else None),
    }


def _settle(request: Request, disagreement: Disagreement, audit: Audit) -> None:
    run = disagreement.run
    verdicts = verdicts_in(request.POST)
    if verdicts.keys() != set(audit.criteria) or request.POST.get("was_right") not in ("yes", "no"):
        raise BadInput("Answer each question.")
    was_right = request.POST["was_right"] == "yes"
    auditing.settle(disagreement, was_right, verdicts, actor=request.user)
    said = f"{run.title} is settled."
    if "keep" in request.POST:
        cases.add(run.rubric.slug, [cases.from_audit(run, was_right, verdicts)], actor=request.user)
        said = f"{run.title} is settled, and is now a test case."
    messages.success(request, said)
