"""A proposal from half of the past inputs, and its replay on the other half."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter

from escalations.corrections import decided
from reviewloop.core.db import writing
from reviewloop.core.models import User
from reviewloop.core.prices import current_prices
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import Author
from reviewloop.engine.requests.request import Reviser
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.engine.yaml_files.writing import rewritten
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Round, Run
from reviewloop.runtime.llm.models import models_of, why_unavailable
from reviewloop.runtime.rubric_testing.estimates import Estimate, whole_loop
from reviewloop.runtime.vetting import vetted_rubric
from reviewloop.studio import trials
from reviewloop.studio.learning.groups import Group, grouped
from reviewloop.studio.learning.offers import Offer, offers_for
from reviewloop.studio.learning.privacy import Privacy
from reviewloop.studio.learning.remarks import LATEST, Remark, first_failures, remarks_on
from reviewloop.studio.learning.terms import FalseAlarms
from reviewloop.studio.models import Trial

MOST_CHANGES = 5
_PRICED = 10  # inputs, which stand for the rest


@dataclass(frozen=True)
class Plan:
    """What a trial of this kind is given. Its source is the version with the offers in it."""

    version: int
    offers: list[Offer]
    runs: list[int]


PLAN = TypeAdapter(Plan)


class Lessons:
    """What one admin can learn from a rubric's latest runs."""

    def __init__(self, rubric: Rubric, user: User) -> None:
        self.rubric = rubric
        self.user = user
        self.rules = rubric.version.rules

    @cached_property
    def runs(self) -> list[Run]:
        runs = Run.visible_to(self.user).filter(rubric=self.rubric, erased_at=None, is_interim=False)
        ended = runs.filter(best_round__isnull=False).select_related("texts")
        return list(ended.order_by("-pk")[:LATEST])

    @cached_property
    def remarks(self) -> list[Remark]:
        return remarks_on(self.rubric, self.user)

    @cached_property
    def privacy(self) -> Privacy:
        return Privacy(self.rubric.version, self.runs, self.remarks)

    def corrections(self, rules: engine.Rubric) -> list[Group]:
        """The largest first. `rules` are those of the admin's draft."""
        decisions = decided(self.rubric, self.user).order_by("-pk")[:LATEST]
        terms, others = FalseAlarms(rules, self.privacy, decisions).sifted(self.remarks)
        return sorted(terms + grouped(others, self.privacy), key=lambda group: -len(group.remarks))

    @cached_property
    def proposal(self) -> dict[Offer, Group]:
        """The first offer of each of the largest groups that recur."""
        remarks = [
            one for one in self.remarks + first_failures(self.runs, self.user) if not is_held_out(one.run)
        ]
        proposal: dict[Offer, Group] = {}
        for group in grouped(remarks, self.privacy):
            offers = [one for one in offers_for(group, self.rules) if one.is_whole]
            if offers and group.customers > 1 and len(proposal) < MOST_CHANGES:
                proposal.setdefault(offers[0], group)
        return proposal

    @cached_property
    def held_out(self) -> list[Run]:
        """One run for each input."""
        return list({_digest(run): run for run in self.runs if is_held_out(run)}.values())

    def source_with(self, offers: Sequence[Offer]) -> str:
        source = self.rubric.version.source
        data = read_document(source).data
        for offer in offers:
            offer.apply(data)
        return rewritten(source, data)

    def price(self, source: str, count: int) -> Estimate:
        """Of both versions, if every round is used."""
        prices = current_prices()
        runs = self.held_out[:count]
        both = (self.rules, vetted_rubric(source, prices))
        each = [whole_loop(*replay_of(run, rules), prices) for run in runs[:_PRICED] for rules in both]
        return sum(each, Estimate()).times(len(runs) / max(len(runs[:_PRICED]), 1))

    def why_no_replay(self, source: str) -> str | None:
        if not self.held_out:
            return "No past input is left to replay it on."
        return why_unavailable(*models_of(vetted_rubric(source, current_prices())).values())

    def start(self, offers: list[Offer], count: int) -> Trial:
        source = self.source_with(offers)
        runs = [run.pk for run in self.held_out[:count]]
        if why := self.why_no_replay(source):
            raise BadInput(why)
        plan = PLAN.dump_python(Plan(self.rubric.version.number, offers, runs), mode="json")
        taught = {
            one.run.pk
            for group in self.proposal.values()
            for one in group.remarks
            if one.words or one.removed
        }
        with writing():
            trial = trials.start(
                self.rubric.slug, Trial.Kind.IMPROVE, source, plan, len(runs), actor=self.user
            )
            trial.learned_from.set(taught)
        return trial


def replay_of(run: Run, rules: engine.Rubric) -> tuple[Facts, str | None]:
    """The run's facts under other rules, and the first draft if that was not the writer's to write."""
    first = Round.objects.filter(run=run, number=1)
    given = first.filter(by=Author.CALLER) if rules.writer else first
    request = run.request
    if request.terms.reviser != Reviser.NOBODY:  # no caller is here, so the writer stands in for it
        request = replace(request, terms=replace(request.terms, reviser=Reviser.WRITER))
    facts = Facts(rules, request)
    return facts, given.values_list("draft", flat=True).first()


def is_held_out(run: Run) -> bool:
    """By its input, so that one which was run twice is never on both sides."""
    return _digest(run)[0] % 2 == 1


def _digest(run: Run) -> bytes:
    given: list[Any] = [run.texts.input, run.texts.first_draft, [file.pk for file in run.files]]
    return hashlib.sha256(json.dumps(given if any(given) else run.pk, sort_keys=True).encode()).digest()
