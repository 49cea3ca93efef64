"""What people corrected, and the changes that would spare them that."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render

from escalations.corrections import export
from reviewloop.core.access import Request, allow
from reviewloop.core.downloads import lines_download
from reviewloop.core.errors import OutOfDate
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ADMINS, JobStatus
from reviewloop.core.sending import confirm
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.tags import about
from reviewloop.studio import drafts, trials
from reviewloop.studio.learning.comparing import FEWEST, PAIRS, compare
from reviewloop.studio.learning.improving import MOST_CHANGES, MOST_GROUPS, PLAN, Lessons
from reviewloop.studio.learning.offers import Offer, Way, apply_all, title_of
from reviewloop.studio.models import Trial


class OfferForm(forms.Form):
    way = forms.TypedChoiceField(choices=Way.choices, coerce=Way)
    text = forms.CharField(max_length=1000, label="The wording")
    criterion = forms.CharField(required=False, max_length=64)
    origin = forms.CharField(required=False, max_length=64)

    def offer(self) -> Offer:
        given = cleaned(self)
        return Offer(given["way"], " ".join(given["text"].split()), given["criterion"], given["origin"])


class CountForm(forms.Form):
    count = forms.TypedChoiceField(
        choices=[(n, f"Up to {n}") for n in (30, 60, 120)], coerce=int, label="Inputs to replay"
    )


@allow(ADMINS)
def corrections(request: Request, slug: str) -> HttpResponse:
    lessons = Lessons(Rubric.named(slug, request.user), request.user)
    if request.method == "POST":
        _accept([OfferForm(request.POST).offer()], lessons)
        messages.success(request, "It is in your draft. Nothing changes until you publish that.")
        return redirect("corrections", slug)
    groups = lessons.corrections()
    largest = groups[:MOST_GROUPS]
    titles = [title_of(group, lessons.rules) for group in largest]
    context = {
        "editor_state": lessons.editor_state,
        "groups": list(zip(titles, largest, lessons.offers(largest), strict=True)),
        "more": len(groups) - len(largest),
    }
    return render(request, "studio/corrections.html", context)


@allow(ADMINS)
def export_corrections(request: Request, slug: str) -> StreamingHttpResponse:
    lines = export(Rubric.named(slug, request.user), actor=request.user)
    return lines_download(f"{slug}-corrections.jsonl", lines)


@allow(ADMINS)
def improve(request: Request, slug: str) -> HttpResponse:
    lessons = Lessons(Rubric.named(slug, request.user), request.user)
    if request.method == "POST":
        return redirect(_start(request, lessons))
    earlier = Trial.visible_to(request.user).filter(slug=slug, kind=Trial.Kind.IMPROVE).select_related("by")
    context: dict[str, Any] = {
        "editor_state": lessons.editor_state,
        "earlier": earlier.defer("source", "result").order_by("-id")[:20],
    }
    if lessons.editor_state.rules:
        proposal = lessons.proposal()
        offers = [offer for offer, _ in proposal]
        inputs = len(lessons.held_out(offers))
        context |= {
            "proposal": [(offer, title_of(group, lessons.rules), group) for offer, group in proposal],
            "form": CountForm({"count": 30}),
            "inputs": inputs,
            "count": min(inputs, 30),
            "fewest": FEWEST,
            "price": lessons.price(offers, 30),
            "why_not": lessons.why_no_replay(offers),
        }
    return render(request, "studio/improve.html", context)


@allow(ADMINS)
def replay(request: Request, slug: str, id: int) -> HttpResponse:
    trial = Trial.find(request.user, slug=slug, pk=id, kind=Trial.Kind.IMPROVE)
    lessons = Lessons(Rubric.named(slug, request.user), request.user)
    editor_state = lessons.editor_state
    plan = PLAN.validate_python(trial.given)
    if request.method == "POST":
        _accept(plan.offers, lessons)
        return redirect("publish", slug)
    pairs = PAIRS.validate_python(trial.result.get("pairs", []))
    # A part of the inputs may be unlike the rest.
    rows = compare(pairs) if trial.status == JobStatus.DONE else []
    errors = trial.result.get("errors", [])
    context = {
        "editor_state": editor_state,
        "trial": trial,
        "plan": plan,
        "rows": rows,
        "compared": len(pairs),
        "fewest": FEWEST,
        "errors": errors,
        "causes": list(dict.fromkeys(errors)),
        "left_out": trial.done - len(pairs) - len(errors),
        "old_source": editor_state.at_version(str(plan.version)).source,
        "verdicts": {row.verdict for row in rows},
        "stricter": any(one.way in (Way.CONTAINS, Way.FORBIDS, Way.JUDGED, Way.FAILS) for one in plan.offers),
        "taken": editor_state.rules and all(one.is_in(editor_state.rules) for one in plan.offers),
    }
    return render(request, "studio/replay.html", context)


def _start(request: Request, lessons: Lessons) -> Trial:
    editor_state = lessons.editor_state
    seen = request.POST.get("version"), request.POST.get("draft")
    if seen != (str(lessons.rubric.version.number), editor_state.fingerprint):
        raise OutOfDate("The rubric or your draft has changed meanwhile. Load the page again.")
    editor_state.require_rules()
    chosen = [n for n in map(str, range(MOST_CHANGES)) if n in request.POST.getlist("chosen")]
    offers = [OfferForm(request.POST, prefix=n).offer() for n in chosen]
    for offer in offers:
        lessons.vet(offer)
    if why := lessons.why_no_replay(offers):
        raise BadInput(why)
    count = cleaned(CountForm(request.POST))["count"]
    earlier = trials.latest(lessons.rubric.slug, Trial.Kind.IMPROVE, by=request.user)
    ends = "Your replay that is under way would be cancelled." if earlier and earlier.under_way else ""
    if (price := lessons.price(offers, count)).calls or ends:
        question = f"Replay {len(lessons.held_out(offers)[:count])} inputs under both versions?"
        confirm(
            request,
            "Replay",
            question,
            f"That takes up to {price.calls:,} model calls, {about(price)}.",
            ends,
        )
    return lessons.start(offers, count)


def _accept(offers: Sequence[Offer], lessons: Lessons) -> None:
    """The one way from an offer into the admin's draft."""
    for offer in offers:
        lessons.vet(offer)
    drafts.amend(lessons.editor_state, lambda data: apply_all(offers, data))
