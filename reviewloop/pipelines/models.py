import uuid
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import Any

from django.db import models
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from reviewloop.core.db import VerbatimJson
from reviewloop.core.models import Job, Linked, User
from reviewloop.core.published import Published
from reviewloop.core.visibility import ALL, NONE, Guarded
from reviewloop.engine.pipelines import steps as engine
from reviewloop.engine.pipelines.file import parse_pipeline
from reviewloop.engine.pipelines.plan import Memo, Plan, Progress, Record, plan
from reviewloop.runs.models import ModelCall, Run, own_if_a_client

_parsed = lru_cache(maxsize=256)(parse_pipeline)


@lru_cache(maxsize=32)
def _memo_of(run: uuid.UUID) -> Memo:
    return {}


class Pipeline(Published):
    current = models.OneToOneField("PipelineVersion", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["name"]

    def get_absolute_url(self) -> str:
        return reverse("pipeline", args=[self.slug])

    @property
    def version(self) -> "PipelineVersion":
        assert self.current, "a pipeline is created with its first version"
        return self.current


class PipelineVersion(Guarded):
    """Never changes. The newest need not be the current one: it may be saved only to be compared."""

    PART_OF = "pipeline"

    pipeline = models.ForeignKey(Pipeline, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    note = models.CharField(max_length=500, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)
    source = models.TextField()

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["pipeline", "number"], name="one_pipeline_version")]

    @property
    def rules(self) -> engine.Pipeline:
        return _parsed(self.source)


class Comparison(Guarded):
    """Two versions, tried on the same items."""

    first = models.ForeignKey(PipelineVersion, models.PROTECT, related_name="+")
    second = models.ForeignKey(PipelineVersion, models.PROTECT, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    @classmethod
    def open_to(cls, user: User) -> Q:
        return Q(first__pipeline__in=Pipeline.visible_to(user)) if user.is_admin else NONE

    def get_absolute_url(self) -> str:
        return reverse("comparison", args=[self.first.pipeline.slug, self.pk])


class PipelineStatus(models.TextChoices):
    RUNNING = "running"
    WAITING = "waiting"  # for a person
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNSETTLED = [PipelineStatus.RUNNING, PipelineStatus.WAITING]


class PipelineRun(Linked):
    """Lock it before its steps, and those before their runs.

    It holds copies of its reviews' texts. So once their rubric has moved to another team, it is *closed*: it
    takes both teams to see it, either can erase it, and it is never delivered, resumed or compared again.
    """

    ROUTE = "pipeline_run"
    PART_OF = "pipeline"

    holder: str  # only on those that `erasable_by` gives

    pipeline = models.ForeignKey(Pipeline, models.PROTECT, related_name="runs")
    version = models.ForeignKey(PipelineVersion, models.PROTECT, related_name="+")
    comparison = models.ForeignKey(Comparison, models.PROTECT, null=True, related_name="runs")
    copy_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")  # whose input it tries
    submitter = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=PipelineStatus, default=PipelineStatus.RUNNING)
    checked = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    erased_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True, db_index=True)  # null while its clock stands still
    seconds_left = models.FloatField(null=True)
    spent_before = models.DecimalField(max_digits=18, decimal_places=9, default=0)  # it was last resumed

    # Last, so that a list need not read past them.
    error = models.TextField(blank=True)
    metadata = VerbatimJson(default=dict)
    output = VerbatimJson(null=True)
    input = VerbatimJson()

    @classmethod
    def open_to(cls, user: User) -> Q:
        own = super().open_to(user) & own_if_a_client(user) & (ALL if user.is_admin else Q(comparison=None))
        if user.is_owner:
            return own
        return own & ~Q(Exists(cls.its_reviews().exclude(user.in_teams("rubric__team"))))

    @classmethod
    def erasable_by(cls, user: User | None, team: str | None) -> QuerySet["PipelineRun"]:
        """Those with a text of the user's teams, each under its `holder`. `team` narrows them to one."""
        if user and user.only_rubrics is not None:
            return cls.visible_to(user)
        moved = cls._moved_reviews().filter(user.in_teams("rubric__team") if user else ALL).order_by("pk")
        new_team = Subquery(moved.values("rubric__team")[:1])
        runs: QuerySet[Any] = cls._in_scope("visible")
        runs = runs.annotate(holder=Coalesce(new_team, "pipeline__team", output_field=models.CharField()))
        return runs.filter(user.in_teams("holder") if user else ALL, Q(holder=team) if team else ALL)

    @staticmethod
    def its_reviews() -> QuerySet[Run]:
        """For a subquery. A copy goes by those of its original."""
        return Run.of_all_teams().filter(pipeline_run=Coalesce(OuterRef("copy_of"), OuterRef("pk")))

    @classmethod
    def _moved_reviews(cls) -> QuerySet[Run]:
        return cls.its_reviews().exclude(rubric__team=OuterRef("pipeline__team"))

    @classmethod
    def closed(cls) -> Exists:
        return Exists(cls._moved_reviews())

    @property
    def is_closed(self) -> bool:
        return PipelineRun.of_all_teams().filter(self.closed(), pk=self.pk).exists()

    @property
    def team(self) -> str:
        return self.pipeline.team_id

    @property
    def unsettled(self) -> bool:
        return self.status in UNSETTLED

    @property
    def can_be_cancelled(self) -> bool:
        """A failed one may have left a review with a person."""
        return self.unsettled or (
            self.status == PipelineStatus.FAILED and not (self.erased_at or self.is_closed)
        )

    @property
    def is_trial(self) -> bool:
        return self.comparison_id is not None

    def usage(self) -> dict[str, Any]:
        return usage_of(self.steps.all(), ModelCall.objects.filter(run__pipeline_run=self))

    def over_budget(self) -> bool:
        """One budget covers the steps and their reviews. A call of unknown price may have cost anything."""
        if not (budget := self.version.rules.max_cost_usd):
            return False
        self.refresh_from_db(fields=["spent_before"])
        spent = self.usage()["cost_usd"]
        return spent is None or Decimal(spent) - self.spent_before >= budget

    def locked(self) -> "PipelineRun":
        return PipelineRun.objects.select_for_update(no_key=True).get(pk=self.pk)

    @property
    def cancelled(self) -> bool:
        return self.status == PipelineStatus.CANCELLED

    def plan(self) -> Plan:
        rows = self.steps.values_list("path", "status", "output", "error", "tool_results")
        records = {row[0]: Record(StepStatus(row[1]).progress, *row[2:]) for row in rows}
        today = timezone.localdate(self.created_at, timezone.get_default_timezone())
        return plan(self.version.rules, self.input, today, records, _memo_of(self.uid))


class StepStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    REVIEWING = "reviewing"  # its run loops
    WAITING = "waiting"  # a person has its run
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def progress(self) -> Progress:
        return Progress.RUNNING if self in (StepStatus.QUEUED, StepStatus.REVIEWING) else Progress(self)


IN_REVIEW = [StepStatus.REVIEWING, StepStatus.WAITING]
UNDER_WAY = [StepStatus.QUEUED, StepStatus.RUNNING, *IN_REVIEW]


class StepRun(Job):
    """A step that calls a model or an endpoint, and is leased; or a review, which holds no worker."""

    TAKEN_BY = "trial, pipeline_run_id, id"  # older pipelines first, so that they finish
    PART_OF = "pipeline_run"

    pipeline_run = models.ForeignKey(PipelineRun, models.CASCADE, related_name="steps", db_index=False)
    path = models.CharField(max_length=400)
    trial = models.BooleanField(default=False)
    run = models.ForeignKey(Run, models.PROTECT, null=True, related_name="steps")
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)  # that count against its retries
    waits = models.PositiveIntegerField(default=0)
    calls = models.PositiveIntegerField(default=0)
    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)
    cost_usd = models.DecimalField(max_digits=18, decimal_places=9, default=0, null=True)
    stalled = models.BooleanField(default=False)  # it waits for someone to mend its `error`
    recorded = models.BooleanField(default=False)  # the demo replayed its replies
    needs_person = models.BooleanField(default=False)  # in a trial, where nobody is asked

    error = models.TextField(blank=True)  # why it failed, or what it waits for
    output = VerbatimJson(null=True)
    tool_results = VerbatimJson(default=list)
    progress: Any = VerbatimJson(default=dict)  # its checkpoints

    class Meta:
        indexes = [models.Index(fields=["status"], name="steps_by_status")]
        constraints = [models.UniqueConstraint(fields=["pipeline_run", "path"], name="one_step_per_path")]


def usage_of(steps: QuerySet[StepRun], review_calls: QuerySet[ModelCall]) -> dict[str, Any]:
    sums = {name: Sum(name, default=0) for name in ("input_tokens", "output_tokens", "cost_usd")}
    odd = {"unpriced": Count("pk", filter=Q(cost_usd=None)), "replayed": Count("pk", filter=Q(recorded=True))}
    own = steps.aggregate(**odd, count=Sum("calls", default=0), **{f"all_{k}": v for k, v in sums.items()})
    reviews = review_calls.aggregate(**odd, count=Count("pk"), **{f"all_{k}": v for k, v in sums.items()})
    both = {name: own[name] + reviews[name] for name in own}
    return {
        "calls": both["count"],
        "input_tokens": both["all_input_tokens"],
        "output_tokens": both["all_output_tokens"],
        "cost_usd": None if both["unpriced"] else f"{round(Decimal(both['all_cost_usd']), 9).normalize():f}",
        "recorded": bool(both["replayed"]),
    }
