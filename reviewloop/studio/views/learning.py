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
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.learning.comparing import PAIRS, compare
from reviewloop.studio.learning.improving import MOST_CHANGES, PLAN, Lessons
from reviewloop.studio.learning.offers import Offer, Way, offers_for, title_of
from reviewloop.studio.models import Trial

_MOST_GROUPS = 30


class OfferForm(forms.Form):
    way = forms.TypedChoiceField(choices=Way.choices, coerce=Way)
    text = forms.CharField(max_length=1000, label="The wording")
    criterion = forms.CharField(required=False, max_length=64)

    def offer(self) -> Offer:
        given = cleaned(self)
        return Offer(given["way"], " ".join(given["text"].split()), given["criterion"])


class CountForm(forms.Form):
    count = forms.TypedChoiceField(
        choices=[(n, f"Up to {n}") for n in (30, 60, 120)], coerce=int, label="Inputs to replay"
    )


@allow(ADMINS)
def corrections(request: Request, slug: str) -> HttpResponse:
    editor_state = EditorState.of(slug, request.user)
    lessons = Lessons(Rubric.named(slug, request.user), request.user)
    if request.method == "POST":
        offer = OfferForm(request.POST).offer()
        if not (offer.way == Way.ACCEPT and lessons.privacy.is_the_firms_term(offer.text)):
            lessons.privacy.require_none_in(offer.text)
        drafts.amend(editor_state, offer.apply)
        messages.success(request, "It is in your draft. Nothing changes until you publish that.")
        return redirect("corrections", slug)
    rules = editor_state.rules or lessons.rules
    groups = lessons.corrections(rules)
    shown = [(title_of(group, rules), group, offers_for(group, rules)) for group in groups[:_MOST_GROUPS]]
    context = {"editor_state": editor_state, "groups": shown, "more": len(groups[_MOST_GROUPS:])}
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
    form = CountForm({"count": 30})
    source = lessons.source_with(list(lessons.proposal))
    earlier = Trial.visible_to(request.user).filter(slug=slug, kind=Trial.Kind.IMPROVE).select_related("by")
    context = {
        "editor_state": EditorState.of(slug, request.user),
        "lessons": lessons,
        "proposal": [
            (offer, title_of(group, lessons.rules), group) for offer, group in lessons.proposal.items()
        ],
        "form": form,
        "count": len(lessons.held_out[:30]),
        "price": lessons.price(source, 30),
        "why_not": lessons.why_no_replay(source),
        "earlier": earlier.defer("source", "result").order_by("-id")[:20],
    }
    return render(request, "studio/improve.html", context)


@allow(ADMINS)
def replay(request: Request, slug: str, id: int) -> HttpResponse:
    trial = Trial.find(request.user, slug=slug, pk=id, kind=Trial.Kind.IMPROVE)
    editor_state = EditorState.of(slug, request.user)
    plan = PLAN.validate_python(trial.given)
    if request.method == "POST":
        drafts.amend(editor_state, lambda data: _apply(plan.offers, data))
        return redirect("publish", slug)
    pairs = PAIRS.validate_python(trial.result.get("pairs", []))
    rows = (
        compare(pairs) if trial.status == JobStatus.DONE else []
    )  # a part of the inputs may be unlike the rest
    context = {
        "editor_state": editor_state,
        "trial": trial,
        "plan": plan,
        "rows": rows,
        "compared": len(pairs),
        "left_out": trial.done - len(pairs),
        "verdicts": {row.verdict for row in rows},
        "stricter": any(one.way in (Way.CONTAINS, Way.FORBIDS, Way.JUDGED, Way.FAILS) for one in plan.offers),
        "taken": editor_state.rules and all(one.is_in(editor_state.rules) for one in plan.offers),
    }
    return render(request, "studio/replay.html", context)


def _start(request: Request, lessons: Lessons) -> Trial:
    if request.POST.get("version") != str(lessons.rubric.version.number):
        raise OutOfDate("Another version was published meanwhile. Load the page again for a new proposal.")
    chosen = [n for n in map(str, range(MOST_CHANGES)) if n in request.POST.getlist("chosen")]
    offers = [OfferForm(request.POST, prefix=n).offer() for n in chosen]
    if not offers:
        raise BadInput("Choose at least one change.")
    for offer in offers:
        lessons.privacy.require_none_in(offer.text)
    count = cleaned(CountForm(request.POST))["count"]
    earlier = trials.latest(lessons.rubric.slug, Trial.Kind.IMPROVE, by=request.user)
    ends = "Your replay that is under way would be cancelled." if earlier and earlier.under_way else ""
    if (price := lessons.price(lessons.source_with(offers), count)).calls or ends:
        question = f"Replay {len(lessons.held_out[:count])} inputs under both versions?"
        confirm(
            request,
            "Replay",
            question,
            f"That takes up to {price.calls:,} model calls, {about(price)}.",
            ends,
        )
    return lessons.start(offers, count)


def _apply(offers: Sequence[Offer], data: dict[str, Any]) -> None:
    for offer in offers:
        offer.apply(data)
