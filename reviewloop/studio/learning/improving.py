"""What corrections teach, and the replay of a change on inputs that it did not learn from."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter

from escalations.corrections import Correction, decided
from reviewloop.core.db import writing
from reviewloop.core.errors import OutOfDate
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
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.learning.groups import Group, grouped
from reviewloop.studio.learning.offers import Offer, Way, apply_all, candidates_for
from reviewloop.studio.learning.privacy import Privacy, customer_of
from reviewloop.studio.learning.remarks import LATEST, Remark, first_failures, latest_corrections, remarks_on
from reviewloop.studio.learning.terms import FalseAlarms
from reviewloop.studio.learning.trying import PeoplesTexts, Tried
from reviewloop.studio.models import Trial

MOST_CHANGES = 5
MOST_GROUPS = 30
_ENOUGH = 5  # customers, whose remarks show the usual wording
_PRICED = 10  # inputs, which stand for the rest


@dataclass(frozen=True)
class Plan:
    """What a trial of this kind is given. Its source is the admin's draft with the offers in it."""

    version: int
    offers: list[Offer]
    runs: list[int]
    own_changes: bool = False  # the draft differed from that version


PLAN = TypeAdapter(Plan)


class Lessons:
    """What one admin can learn from a rubric's latest runs, for their draft of it."""

    def __init__(self, rubric: Rubric, user: User) -> None:
        self.rubric = rubric
        self.user = user
        self.editor_state = EditorState.of(rubric.slug, user)
        self.rules = self.editor_state.rules or rubric.version.rules

    @cached_property
    def runs(self) -> list[Run]:
        runs = Run.visible_to(self.user).filter(rubric=self.rubric, erased_at=None, is_interim=False)
        ended = runs.filter(best_round__isnull=False).select_related("texts")
        return list(ended.order_by("-pk")[:LATEST])

    @cached_property
    def edits(self) -> list[Correction]:
        return latest_corrections(self.rubric, self.user)

    @cached_property
    def remarks(self) -> list[Remark]:
        return remarks_on(self.rubric, self.user, self.rules, self.edits)

    @cached_property
    def privacy(self) -> Privacy:
        return Privacy(self.rubric.version, self.runs, self.remarks)

    def corrections(self) -> list[Group]:
        """The largest first."""
        decisions = decided(self.rubric, self.user).order_by("-pk")[:LATEST]
        terms, others = FalseAlarms(self.rules, self.privacy, decisions).sifted(self.remarks)
        return sorted(terms + grouped(others, self.privacy), key=lambda group: -len(group.remarks))

    def offers(self, groups: Sequence[Group]) -> list[list[Tried]]:
        """Each group's. Of a check's wordings, the first that stands the test, or else the first."""
        candidates = [candidates_for(group, self.rules) for group in groups]
        wordings = [[offer for offer in some if offer.is_a_check] for some in candidates]
        # The first wording mostly stands, and each try reviews hundreds of texts.
        tried = self._tried([offer for some in wordings for offer in some[:1]])
        tried |= self._tried([offer for some in wordings for offer in some[1:] if not tried[some[0]].stands])
        offers = []
        for some, checks in zip(candidates, wordings, strict=True):
            kept = [Tried(**vars(offer), record=None) for offer in some if not offer.is_a_check]
            results = [tried[offer] for offer in checks if offer in tried]
            kept += [one for one in results if one.stands][:1] or results[:1]
            offers.append([one for one in kept if not one.is_in(self.rules)])
        return offers

    def vet(self, offer: Offer) -> None:
        """As the admin has worded it."""
        if not (offer.way == Way.ACCEPT and self.privacy.is_the_firms_term(offer.text)):
            self.privacy.require_none_in(offer.text)
        if offer.is_a_check and not (tried := self._tried([offer])[offer]).stands:
            raise BadInput(f"“{offer.text}” will not do as a criterion. {tried.note}")

    def proposal(self) -> list[tuple[Tried, Group]]:
        """The first offer of each of the largest groups that recur, worded from a part of that group."""
        recurring = [group for group in self._groups if group.customers > 1][:MOST_GROUPS]
        parts = list(map(_to_learn_from, recurring))
        proposal: dict[str, tuple[Tried, Group]] = {}
        for group, offers in zip(recurring, self.offers(parts), strict=True):
            if first := next((one for one in offers if one.stands and one.is_whole), None):
                proposal.setdefault(first.text, (first, group))
        return list(proposal.values())[:MOST_CHANGES]

    def held_out(self, offers: Sequence[Offer]) -> list[Run]:
        """One run for each input that taught them nothing.

        Offers learn from the lowest digests. The highest are thus a fair sample, and go first.
        """
        taught = {_digest(one.run) for one in self._taught(offers)}
        by_input = {_digest(run): run for run in self.runs}
        return [by_input[digest] for digest in sorted(by_input.keys() - taught, reverse=True)]

    def source_with(self, offers: Sequence[Offer]) -> str:
        source = self.editor_state.source
        data = read_document(source).data
        apply_all(offers, data)
        return rewritten(source, data)

    def price(self, offers: Sequence[Offer], count: int) -> Estimate:
        """Of both versions, if every round is used."""
        prices = current_prices()
        runs = self.held_out(offers)[:count]
        both = (self.rubric.version.rules, vetted_rubric(self.source_with(offers), prices))
        each = [whole_loop(*replay_of(run, rules), prices) for run in runs[:_PRICED] for rules in both]
        return sum(each, Estimate()).times(len(runs) / max(len(runs[:_PRICED]), 1))

    def why_no_replay(self, offers: Sequence[Offer]) -> str | None:
        if self.editor_state.outdated:
            return "Merge the current version into your draft first."
        if not (offers or self.editor_state.changed):
            return "Choose at least one change."
        if not self.held_out(offers):
            return "No past input is left to replay it on."
        rules = vetted_rubric(self.source_with(offers), current_prices())
        return why_unavailable(*models_of(rules).values())

    def start(self, offers: Sequence[Offer], count: int) -> Trial:
        source = self.source_with(offers)
        runs = [run.pk for run in self.held_out(offers)[:count]]
        plan = Plan(self.rubric.version.number, list(offers), runs, self.editor_state.changed)
        given = PLAN.dump_python(plan, mode="json")
        quoted = {one.run.pk for one in self._taught(offers) if one.words or one.removed}
        with writing():
            trial = trials.start(
                self.rubric.slug, Trial.Kind.IMPROVE, source, given, len(runs), actor=self.user
            )
            trial.learned_from.set(quoted)
        return trial

    @cached_property
    def _texts(self) -> PeoplesTexts:
        return PeoplesTexts(self.rubric, self.user, self.rules, self.edits)

    @cached_property
    def _groups(self) -> list[Group]:
        return grouped(self.remarks + first_failures(self.runs, self.user), self.privacy)

    @cached_property
    def _groups_by_remark(self) -> dict[str, Group]:
        return {remark.key: group for group in self._groups for remark in group.remarks}

    def _tried(self, checks: list[Offer]) -> dict[Offer, Tried]:
        records = self._texts.records([(offer, self._origin_of(offer)) for offer in checks])
        return {one: Tried(**vars(one), record=record) for one, record in zip(checks, records, strict=True)}

    def _origin_of(self, offer: Offer) -> Group:
        if offer.origin not in self._groups_by_remark:
            raise OutOfDate("The corrections behind this offer are no longer at hand. See Corrections.")
        return self._groups_by_remark[offer.origin]

    def _taught(self, offers: Sequence[Offer]) -> list[Remark]:
        return [remark for offer in offers for remark in _to_learn_from(self._origin_of(offer)).remarks]


def _to_learn_from(group: Group) -> Group:
    """Half of its customers' remarks, but those of two at least, since a wording needs two."""
    ordered = sorted(group.remarks, key=lambda one: _digest(one.run))
    customers = list(dict.fromkeys(customer_of(one.run) for one in ordered))
    half = set(customers[: min(max(len(customers) // 2, 2), _ENOUGH)])
    return Group(group.privacy, [one for one in ordered if customer_of(one.run) in half])


def replay_of(run: Run, rules: engine.Rubric) -> tuple[Facts, str | None]:
    """The run's facts under other rules, and the first draft if that was not the writer's to write."""
    first = Round.objects.filter(run=run, number=1)
    given = first.filter(by=Author.CALLER) if rules.writer else first
    request = run.request
    if request.terms.reviser != Reviser.NOBODY:  # no caller is here, so the writer stands in for it
        request = replace(request, terms=replace(request.terms, reviser=Reviser.WRITER))
    facts = Facts(rules, request)
    return facts, given.values_list("draft", flat=True).first()


def _digest(run: Run) -> bytes:
    """Of its input, so that one which was run twice is never on both sides."""
    given: list[Any] = [run.texts.input, run.texts.first_draft, [file.pk for file in run.files]]
    return hashlib.sha256(json.dumps(given if any(given) else run.pk, sort_keys=True).encode()).digest()
