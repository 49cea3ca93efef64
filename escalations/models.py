from datetime import datetime

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from reviewloop.core.db import VerbatimJson
from reviewloop.core.models import Job, SavedAsTyped, Team, User
from reviewloop.core.visibility import ALL, NONE, Guarded
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run

QUEUE_ORDER = ("-priority", "due_at", "id")


class Kind(models.TextChoices):
    REVIEW = "review"
    SECOND_LOOK = "second_look"
    AUDIT = "audit"


class State(models.TextChoices):
    OPEN = "open"
    DECIDING = "deciding"  # decided in the browser, and still open to undo
    CLOSED = "closed"


class Action(models.TextChoices):
    APPROVE = "approve"
    EDIT = "edit"
    REJECT = "reject"
    SEND_BACK = "send_back"


RELEASING = (Action.APPROVE, Action.EDIT)


class Escalation(Guarded):
    run = models.ForeignKey(Run, models.PROTECT, related_name="escalations")
    rubric = models.ForeignKey(Rubric, models.PROTECT, db_index=False)
    # Its rubric's, copied so that an index gives one team's queue without reading the others'.
    team = models.ForeignKey(Team, models.PROTECT, related_name="+", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    version = models.PositiveIntegerField(default=1)  # rises with each change of state
    held_by_rule = models.BooleanField(default=False)  # the draft passed, and hold_when kept it
    priority = models.IntegerField()
    opened_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    assignee = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    claimant = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True)
    claimed_until = models.DateTimeField(null=True)
    came_back_at = models.DateTimeField(null=True)  # to its assignee, whose release a slow criterion stopped
    awaited_until = models.DateTimeField(null=True)  # by a caller at the gateway
    # What a second look is at, unless that is the writer's answer to a send-back.
    edit = models.ForeignKey("Decision", models.PROTECT, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["state", *QUEUE_ORDER], name="queue_order"),
            models.Index(fields=["state", "rubric", *QUEUE_ORDER], name="queue_order_by_rubric"),
            models.Index(fields=["state", "due_at"], name="queue_by_due_time"),
            models.Index(fields=["state", "team", *QUEUE_ORDER], name="queue_order_by_team"),
            models.Index(fields=["state", "team", "due_at"], name="queue_due_by_team"),
            models.Index(fields=["assignee", "came_back_at"], name="queue_came_back"),
            models.Index(fields=["closed_at", "rubric", "opened_at", "due_at"], name="queue_at_any_time"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["run"], condition=~Q(state=State.CLOSED), name="one_open_escalation"
            )
        ]

    @classmethod
    def open_to(cls, user: User) -> Q:
        if user.sees_all or not user.decides:
            return ALL if user.sees_all else NONE
        closed = Rubric.of_all_teams().filter(user.in_teams()).exclude(pk__in=Rubric.reviewed_by(user))
        return user.in_teams() & ~Q(rubric__in=list(closed.order_by().values_list("pk", flat=True)))

    def get_absolute_url(self) -> str:
        return reverse("desk", args=[self.pk])

    @property
    def overdue(self) -> bool:
        return self.state == State.OPEN and self.due_at < timezone.now()

    @property
    def awaited(self) -> bool:
        return self.awaited_until is not None and self.awaited_until > timezone.now()

    @property
    def has_a_caller(self) -> bool:
        """At the gateway, whether it still waits or not."""
        return self.run.through_gateway and self.kind != Kind.AUDIT

    @property
    def seconds_awaited(self) -> int:
        return int((self.deadline - timezone.now()).total_seconds()) if self.awaited else 0

    @property
    def deadline(self) -> datetime:
        return self.awaited_until if self.awaited_until and self.awaited else self.due_at

    @property
    def claimed_by(self) -> User | None:
        return self.claimant if self.claimed_until and self.claimed_until > timezone.now() else None


class Decision(Job):
    """As a job, it is the slow criteria that its text still needs. It takes effect only once that is done."""

    PART_OF = "run"

    escalation = models.OneToOneField(Escalation, models.PROTECT, related_name="decision")
    run = models.ForeignKey(Run, models.PROTECT, related_name="decisions")
    action = models.CharField(max_length=10, choices=Action)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    commit_at = models.DateTimeField(null=True, db_index=True)  # when it takes effect; null once it has
    handling_s = models.FloatField(null=True)  # since they claimed the item, if they did
    override = models.BooleanField(default=False)
    # The blockers that were waived, by id.
    overridden = VerbatimJson(default=list)  # checks that did not pass
    unjudged = VerbatimJson(default=list)  # slow criteria with no verdict
    overruled = VerbatimJson(default=list)  # the judge's objections
    round = models.PositiveIntegerField(null=True)  # the draft that the person started from
    unchanged = models.BooleanField(default=True)
    four_eyes = models.BooleanField(default=False)  # they changed something, so they cannot release this run
    words_changed = models.PositiveIntegerField(default=0)
    fields_changed = VerbatimJson(default=list)  # of a text that is data, such as lines.*.amount
    listed_reason = models.TextField(blank=True)  # from the rubric's list, and so never erased
    reason = models.TextField(blank=True)
    text = models.TextField(null=True)
    input_patch = VerbatimJson(null=True)
    input_replaced = VerbatimJson(null=True)  # the patch that would take the input back

    class Meta:
        indexes = [models.Index(fields=["status"], name="decisions_to_check")]

    @property
    def releases(self) -> bool:
        return self.action in RELEASING

    @property
    def waivers(self) -> str:
        lists = {"overridden": self.overridden, "unjudged": self.unjudged, "overruled": self.overruled}
        return "; ".join(f"{how}: {', '.join(ids)}" for how, ids in lists.items() if ids)


class Verdicts(Guarded):
    """What the slow criteria said of one exact text that a person wanted to release."""

    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="verdicts")
    digest = models.CharField(max_length=64)  # of the text, and of which input the run had
    results = VerbatimJson()
    told = models.ForeignKey(User, models.PROTECT, related_name="+")  # whose release they answered


class Editor(Guarded):
    """Under four eyes, someone who changed a run. Only someone else can then release it."""

    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="editors")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    mended_input = models.BooleanField(default=False)  # which, unlike a text, goes along when it is run again


class SavedEdit(Guarded, SavedAsTyped):
    """What someone has typed so far."""

    PART_OF = "escalation"

    escalation = models.ForeignKey(Escalation, models.CASCADE, related_name="saved_edits", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    round = models.PositiveIntegerField(null=True)
    text = models.TextField(null=True)  # null while it is the text that the item shows
    # Of their decision that was undone, or came back.
    action = models.CharField(max_length=10, choices=Action, default=Action.EDIT)
    reason = models.TextField(blank=True)
    input_patch = VerbatimJson(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["escalation", "user"], name="one_saved_edit")]


class Skip(Guarded):
    PART_OF = "escalation"

    escalation = models.ForeignKey(Escalation, models.CASCADE, related_name="skips")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)


class Label(Guarded):
    """A person's word on the review itself: this finding is wrong, or this one was missed."""

    PART_OF = "run"

    class Verdict(models.TextChoices):
        WRONG = "wrong"
        MISSED = "missed"

    run = models.ForeignKey(Run, models.PROTECT, related_name="labels")
    round = models.PositiveIntegerField()
    verdict = models.CharField(max_length=10, choices=Verdict)
    criterion = models.CharField(max_length=64, blank=True)  # blank if the rubric has none for it
    finding = models.PositiveIntegerField(null=True)  # its position among the round's findings
    detail = models.TextField(blank=True)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
