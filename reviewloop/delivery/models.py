import uuid
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from reviewloop.core.db import VerbatimJson
from reviewloop.core.models import Event, Team, User
from reviewloop.core.visibility import ALL, NONE, Guarded, of_teams
from reviewloop.pipelines.models import PipelineRun
from reviewloop.runs.models import Run

EVENTS = {
    "run.passed": "A run passes",
    "run.escalated": "A run is escalated",
    "run.approved": "A run is approved",
    "run.resumable": "A tool call is approved, and waits for its caller to ask again",
    "run.rejected": "A run is rejected",
    "run.cancelled": "A run is cancelled",
    "run.awaiting_draft": "A run awaits its caller's next draft",
    "pipeline.done": "A pipeline is done",
    "pipeline.failed": "A pipeline fails",
    "pipeline.cancelled": "A pipeline is cancelled",
}
USUAL_EVENTS = tuple(event for event in EVENTS if event != "run.awaiting_draft")


class Webhook(Guarded):
    team = models.ForeignKey(Team, models.PROTECT, related_name="+", db_index=False)
    url = models.CharField(max_length=2000)
    secret = models.CharField(max_length=100)  # signing needs it in the clear
    created_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True)
    old_secret = models.CharField(max_length=100, blank=True, default="")  # signs too, while receivers change
    old_secret_until = models.DateTimeField(null=True)
    resting_until = models.DateTimeField(null=True)  # as its Retry-After asked
    gone_at = models.DateTimeField(null=True)  # it answered 410, so its deliveries wait for an admin
    events = VerbatimJson(default=list)  # the types that it gets

    @classmethod
    def open_to(cls, user: User) -> Q:
        return of_teams(user) if user.is_admin else NONE

    @property
    def is_resting(self) -> bool:
        return self.resting_until is not None and self.resting_until > timezone.now()

    @property
    def secrets(self) -> list[str]:
        overlapping = self.old_secret_until and self.old_secret_until > timezone.now()
        return [self.secret, self.old_secret] if overlapping else [self.secret]

    def wants(self, event_type: str, at: datetime) -> bool:
        return self.created_at <= at and event_type in self.events


class Channel(models.TextChoices):
    WEBHOOK = "webhook"
    EMAIL = "email"  # the released text, to its reader
    NOTICE = "notice"  # to one of the team, by email
    APPRISE = "apprise"


class State(models.TextChoices):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"
    CLOSED = "closed"  # its text moved to another team, and the row no longer leads to it


FAILING = Q(state=State.FAILED, webhook__removed_at=None) | Q(state=State.PENDING, failures__gt=0)
UNDELIVERED = Q(state__in=[State.PENDING, State.FAILED], webhook__removed_at=None)


class Delivery(Guarded):
    """One message to one receiver, however many attempts it takes."""

    uid = models.UUIDField(default=uuid.uuid4)
    channel = models.CharField(max_length=10, choices=Channel)
    event = models.ForeignKey(Event, models.PROTECT, null=True, db_index=False)
    run = models.ForeignKey(Run, models.PROTECT, null=True, related_name="deliveries")
    webhook = models.ForeignKey(Webhook, models.PROTECT, null=True, db_index=False)
    # Its receiver's. A mailed text has none, since it goes with its run; nor has a notice to several teams.
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+", db_index=False)
    # Of a text that is mailed to several: which of its addresses, from 1. The address is erased with the run.
    recipient = models.PositiveIntegerField(null=True)
    notice = VerbatimJson(null=True)  # to, subject and body; never a draft's text
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    tries = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)  # since it was last sent on its way
    not_before = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["state", "webhook", "not_before"], name="deliveries_due")]

    @classmethod
    def open_to(cls, user: User) -> Q:
        return cls.of_teams_of(user) if user.is_admin else NONE

    @property
    def is_astray(self) -> bool:
        """Whether its text has left the team of its webhook."""
        if not (self.webhook and self.event):
            return False
        team = self.run.rubric.team_id if self.run else teams_of([self.event])[self.event.pk]
        return team != self.webhook.team_id

    @classmethod
    def of_teams_of(cls, user: User) -> Q:
        """Once a rubric has moved, its old team can no longer have its texts sent again."""
        if user.sees_all:
            return ALL
        about_theirs = (
            Q(event=None) | Run.seen_at("run", user) | PipelineRun.seen_at("event__pipeline_run_id", user)
        )
        return about_theirs & (of_teams(user) | Q(channel=Channel.EMAIL))


def teams_of(events: Sequence[Any]) -> dict[int, str | None]:
    """By each event's id, the team whose webhooks may have it. A closed pipeline run's has none."""
    runs = Run.of_all_teams().filter(pk__in={event.run_id for event in events})
    pipeline_runs = PipelineRun.of_all_teams().filter(pk__in={event.pipeline_run_id for event in events})
    of_run = dict(runs.values_list("pk", "rubric__team"))
    of_pipeline_run = dict(pipeline_runs.exclude(PipelineRun.closed()).values_list("pk", "pipeline__team"))
    return {
        event.pk: of_run.get(event.run_id) or of_pipeline_run.get(event.pipeline_run_id) for event in events
    }


class Attempt(Guarded):
    PART_OF = "delivery"

    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="attempts")
    at = models.DateTimeField()
    seconds = models.FloatField()
    succeeded = models.BooleanField()
    outcome = models.CharField(max_length=300)
