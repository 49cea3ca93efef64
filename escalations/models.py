from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from reviewloop.core.db import VerbatimJson
from reviewloop.core.models import User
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


class Escalation(models.Model):
    run = models.ForeignKey(Run, models.PROTECT, related_name="escalations")
    rubric = models.ForeignKey(Rubric, models.PROTECT, db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    version = models.PositiveIntegerField(default=1)  # rises with each change of state
    held_by_rule = models.BooleanField(default=False)  # the draft passed, and hold_when kept it
    priority = models.IntegerField()
    opened_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    assignee = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    holder = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    held_until = models.DateTimeField(null=True)
    edit = models.ForeignKey(
        "Decision", models.PROTECT, null=True, related_name="+"
    )  # what a second look is at

    class Meta:
        indexes = [
            models.Index(fields=["state", *QUEUE_ORDER], name="queue_order"),
            models.Index(fields=["state", "rubric", *QUEUE_ORDER], name="queue_order_by_rubric"),
            models.Index(fields=["state", "due_at"], name="queue_by_due_time"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["run"], condition=~Q(state=State.CLOSED), name="one_open_escalation"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("desk", args=[self.pk])

    @property
    def overdue(self) -> bool:
        return self.state == State.OPEN and self.due_at < timezone.now()

    @property
    def held_by(self) -> User | None:
        return self.holder if self.held_until and self.held_until > timezone.now() else None


class Decision(models.Model):
    escalation = models.OneToOneField(Escalation, models.PROTECT, related_name="decision")
    run = models.ForeignKey(Run, models.PROTECT, related_name="decisions")
    action = models.CharField(max_length=10, choices=Action)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    commit_at = models.DateTimeField(null=True, db_index=True)  # when it takes effect; null once it has
    override = models.BooleanField(default=False)
    round = models.PositiveIntegerField(null=True)  # the draft that the person started from
    unchanged = models.BooleanField(default=True)
    four_eyes = models.BooleanField(default=False)  # the text is their own, so they cannot release this run
    words_changed = models.PositiveIntegerField(default=0)
    listed_reason = models.TextField(
        blank=True
    )  # from the rubric's list; unlike the reason, it is never erased
    reason = models.TextField(blank=True)
    text = models.TextField(null=True)
    input_patch = VerbatimJson(null=True)

    @property
    def seconds_to_undo(self) -> float:
        return (self.commit_at - timezone.now()).total_seconds() if self.commit_at else 0


class SavedEdit(models.Model):
    """What someone has typed so far."""

    escalation = models.ForeignKey(Escalation, models.CASCADE, related_name="saved_edits", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    round = models.PositiveIntegerField(null=True)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["escalation", "user"], name="one_saved_edit")]


class Skip(models.Model):
    escalation = models.ForeignKey(Escalation, models.CASCADE, related_name="skips")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)


class Label(models.Model):
    """A person's word on the review itself: this finding is wrong, or this one was missed."""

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
