"""How each of two versions did on the same items."""

from dataclasses import dataclass
from decimal import Decimal
from statistics import median

from django.db.models import Count, Min, Q, Sum

from reviewloop.core.models import User
from reviewloop.pipelines.models import Comparison, PipelineRun, PipelineStatus, PipelineVersion


@dataclass(frozen=True)
class Tried:
    run: PipelineRun
    outcome: str  # running, passed, unchecked, escalated, failed or cancelled
    cost: Decimal | None
    seconds: float | None  # from its first step, so that the wait for a worker is left out


@dataclass(frozen=True)
class Side:
    version: PipelineVersion
    tried: list[Tried]

    @property
    def ended(self) -> list[Tried]:
        return [one for one in self.tried if one.outcome not in ("running", "cancelled")]

    @property
    def counts(self) -> dict[str, int]:
        outcomes = [one.outcome for one in self.ended]
        return {name: outcomes.count(name) for name in ("passed", "unchecked", "escalated", "failed")}

    @property
    def pass_rate(self) -> float | None:
        return self.counts["passed"] / len(self.ended) if self.ended else None

    @property
    def cost_an_item(self) -> Decimal | None:
        known = [one.cost for one in self.ended if one.cost is not None]
        return sum(known, Decimal(0)) / len(known) if known and len(known) == len(self.ended) else None

    @property
    def median_seconds(self) -> float | None:
        return median(one.seconds or 0 for one in self.ended) if self.ended else None


def sides_of(comparison: Comparison, user: User) -> list[Side]:
    runs = PipelineRun.visible_to(user).filter(comparison=comparison)
    runs = runs.defer("input", "output", "metadata").order_by("pk")
    tried = [
        Tried(
            run,
            _outcome(run, bool(run.escalations)),
            None if run.unpriced else run.cost,
            (run.finished_at - run.began).total_seconds() if run.finished_at and run.began else None,
        )
        for run in runs.annotate(
            cost=Sum("steps__cost_usd", default=0),
            unpriced=Count("steps", filter=Q(steps__cost_usd=None)),
            escalations=Count("steps", filter=Q(steps__needs_person=True)),
            began=Min("steps__started_at"),
        )
    ]
    versions = (comparison.first, comparison.second)
    return [Side(version, [one for one in tried if one.run.version_id == version.pk]) for version in versions]


def _outcome(run: PipelineRun, needs_person: bool) -> str:
    if needs_person and run.status in (PipelineStatus.DONE, PipelineStatus.FAILED):
        return "escalated"
    return ("passed" if run.checked else "unchecked") if run.status == PipelineStatus.DONE else run.status
