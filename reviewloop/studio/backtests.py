"""A changed rubric over stored drafts: of each run, the one that was released or shown to a person.

It only reads the runs. What a judge or an outside check said then still counts if its criterion is unchanged.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, Max, Min, OuterRef, QuerySet
from django.utils import timezone
from pydantic import TypeAdapter

from escalations.models import RELEASING, Decision
from reviewloop.core.prices import current_prices
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rules import why_held
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.results import INCOMPLETE, Outcome, Result, Review
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runs import models as stored
from reviewloop.runs.models import Run, RunTexts
from reviewloop.runtime.reviewing import Reviewed, Reviewer, facts_for, never_ask
from reviewloop.runtime.rubric_testing.agreement import Agreement
from reviewloop.runtime.rubric_testing.estimates import Estimate, estimate
from reviewloop.studio.models import Change

REVIEW = TypeAdapter(Review)
_SAMPLED = 100


@dataclass(frozen=True)
class Scope:
    slug: str
    since: datetime
    last_run: int
    judge: bool = False

    @classmethod
    def of_last(cls, days: int, slug: str, *, judge: bool = False) -> "Scope":
        last_run = Run.of_all_teams().aggregate(last=Max("id", default=0))["last"]
        return cls(slug, timezone.now() - timedelta(days), last_run, judge)

    @property
    def runs(self) -> QuerySet[Run]:
        runs = Run.objects.filter(rubric__slug=self.slug, created_at__gte=self.since, pk__lte=self.last_run)
        cut_off = stored.Result.objects.filter(
            run=OuterRef("pk"), round=OuterRef("best_round"), criterion=INCOMPLETE
        )
        return runs.filter(~Exists(cut_off), erased_at=None, best_round__isnull=False).order_by("pk")

    @property
    def days(self) -> float:
        """From its first run, which may be later than `since`."""
        first = self.runs.aggregate(first=Min("created_at", default=self.since))["first"]
        return max(float((timezone.now() - first) / timedelta(days=1)), 1)


@dataclass(frozen=True)
class StoredDraft:
    run: Run
    subject: Subject
    text: str
    then: Review
    accepted: bool | None

    def review(self, rules: Rubric, reviewer: Reviewer) -> tuple[Reviewed, bool]:
        """The new review, and whether hold_when would keep a draft that passes."""
        facts = facts_for(rules, self.subject)
        return reviewer(facts, self.text, known=self._still_valid(rules)), bool(why_held(facts, self.text))

    def _still_valid(self, rules: Rubric) -> list[Result]:
        old = self.run.version.rules
        same_judge = (old.judge, old.context, old.values) == (rules.judge, rules.context, rules.values)
        return [
            replace(result, severity=now.severity)
            for result in self.then.having(Outcome.PASSED) + self.then.having(Outcome.FAILED)
            if (now := rules.by_id.get(result.criterion)) and (was := old.by_id.get(result.criterion))
            if (was.check, was.judge, old.format) == (now.check, now.judge, rules.format)
            if same_judge or not (now.asks_judge or now.claims)
        ]


@dataclass
class Summary:
    days: float = 1
    newly_pass: int = 0
    newly_fail: int = 0
    undecided: int = 0
    up_to_the_judge: int = 0  # of those, the ones that were held back, and that code now lets through
    failing: dict[str, int] = field(default_factory=dict)  # of the newly failing, by criterion
    queued_before: int = 0
    queued_after: int = 0
    before: Agreement = field(default_factory=Agreement)
    after: Agreement = field(default_factory=Agreement)

    def count(self, draft: StoredDraft, now: Reviewed, held: bool) -> Change | None:
        """A draft that needs the judge, where none is asked, is taken to fare as it did."""
        passed, against = draft.then.passed, now.failed + now.errored
        undecided = not (against or now.review.passed)
        passes = passed if undecided else now.review.passed
        self.undecided += undecided
        freed = undecided and not passed and not draft.then.blocked_by(Outcome.ERRORED)
        self.up_to_the_judge += freed
        self.queued_before += not passed or bool(draft.run.stop_detail)
        self.queued_after += not passes or held
        if draft.accepted is not None:
            self.before.count(flawed=not draft.accepted, flagged=not passed)
            self.after.count(flawed=not draft.accepted, flagged=not passes)
        if passes == passed and not freed:
            return None
        self.newly_pass += passes
        self.newly_fail += passed
        self.failing |= {id: self.failing.get(id, 0) + 1 for id in against}
        formerly = [r.criterion for r in draft.then.results if r.blocks and r.outcome != Outcome.NOT_REACHED]
        return Change(
            run=draft.run,
            round=draft.run.best_round or 0,
            passes=None if freed else passes,
            criteria=against or formerly,
            accepted=draft.accepted,
            review=REVIEW.dump_python(now.review, mode="json"),
        )

    @property
    def queue_a_day(self) -> tuple[float, float]:
        return self.queued_before / self.days, self.queued_after / self.days


SCOPE, SUMMARY = TypeAdapter(Scope), TypeAdapter(Summary)


def load(runs: QuerySet[Run]) -> list[StoredDraft]:
    chunk = list(runs.prefetch_related("version"))
    # Not joined: a run and its texts would hold each other, and wait in memory for the cycle collector.
    given = RunTexts.objects.only(*RunTexts.OF_THE_INPUT, "model_written").in_bulk([run.pk for run in chunk])
    best: dict[str, Any] = {"run__in": [run.pk for run in chunk], "run__erased_at": None}
    texts = dict(stored.Round.objects.filter(**best, number=F("run__best_round")).values_list("run", "draft"))
    best["round"] = F("run__best_round")
    results = defaultdict(list)
    rows = stored.Result.objects.filter(**best).order_by("pk")
    for id, criterion, severity, outcome, note in rows.values_list(
        "run", "criterion", "severity", "outcome", "note"
    ):
        results[id].append(Result(criterion, severity, Outcome(outcome), note=note))  # type: ignore[arg-type]
    decisions = Decision.objects.filter(**best, commit_at=None, in_bulk=False).order_by("-pk")
    accepted = {  # the first decision, since a second look is at the edit
        id: unchanged and action in RELEASING
        for id, action, unchanged in decisions.values_list("run", "action", "unchanged")
    }
    return [
        StoredDraft(
            run,
            run.subject_with(given[run.pk]),
            texts[run.pk],
            Review(tuple(results[run.pk])),
            accepted.get(run.pk),
        )
        for run in chunk
        if run.pk in texts
    ]


def judging_cost(scope: Scope, rules: Rubric, total: int) -> Estimate:
    """From the latest drafts: how many of them the judge would have to see, and how long they are."""
    drafts = load(scope.runs.reverse()[:_SAMPLED]) if rules.judged else []
    hopeful = Reviewer(
        never_ask, lambda criterion, *_: Result(criterion.id, criterion.severity, Outcome.PASSED)
    )
    pending = [draft.review(rules, hopeful)[0].pending for draft in drafts]
    requests = [about for about in pending if isinstance(about, Request)]
    return estimate(requests, current_prices()).times(total / max(len(drafts), 1))
