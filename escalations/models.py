from datetime import datetime
from math import ceil

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from reviewloop.core.db import VerbatimJson
from reviewloop.core.models import PEOPLE, Job, SavedAsTyped, Team, User
from reviewloop.core.visibility import ALL, NONE, Guarded
from reviewloop.engine.loop.history import StopReason
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.display.wording import STOP_LABELS
from reviewloop.runs.models import Run

QUEUE_ORDER = ("-rank", "-priority", "due_at", "id")


class Kind(models.TextChoices):
    REVIEW = "review"
    SECOND_LOOK = "second_look"
    AUDIT = "audit"


class State(models.TextChoices):
    OPEN = "open"
    DECIDING = "deciding"  # decided in the browser, and still open to undo
    IN_BULK = "in_bulk"  # set aside for a bulk action that has yet to reach it
    CLOSED = "closed"


class Rank(models.IntegerChoices):
    ANSWERED = -1  # a text whose caller has had its answer
    USUAL = 0
    AWAITED = 1  # its caller is waiting

    @classmethod
    def of(cls, run: Run, awaited_until: datetime | None = None) -> "Rank":
        """A tool call keeps its place once its caller has gone, since it may still be made."""
        if awaited_until:
            return cls.AWAITED
        return cls.ANSWERED if run.through_gateway and not run.tool else cls.USUAL


class Action(models.TextChoices):
    APPROVE = "approve"
    EDIT = "edit"
    REJECT = "reject"
    SEND_BACK = "send_back"


RELEASING = (Action.APPROVE, Action.EDIT)


def reason_in_words(kind: str, stop_reason: str) -> str:
    """Why an item is in the queue."""
    if kind != Kind.REVIEW:
        return Kind(kind).label.capitalize()
    return "Held for a person" if stop_reason == StopReason.PASSED else STOP_LABELS[StopReason(stop_reason)]


class Cause(Guarded):
    """Why items are in the queue. Many with one cause are one problem."""

    PART_OF = "rubric"

    rubric = models.ForeignKey(Rubric, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    criteria = VerbatimJson()  # the ids of the blockers that the best draft fails, sorted
    stop_reason = models.CharField(max_length=20, blank=True)  # where it fails none
    answered = models.BooleanField()  # so that a chat's flood takes no invoice with it

    @property
    def criterion_names(self) -> list[str]:
        return [self.rubric.name_of(id) for id in self.criteria]

    @property
    def in_words(self) -> str:
        """Where no criterion fails."""
        return reason_in_words(self.kind, self.stop_reason)


class Bulk(Guarded):
    """One action on many items, which a worker carries out once the time to undo is over."""

    class Verb(models.TextChoices):
        ASSIGN = "assign", "Assign"
        REJECT = "reject", "Reject"
        RUN_AGAIN = "run_again", "Run again"

    action = models.CharField(max_length=10, choices=Verb)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField(blank=True)  # until it ends. Each decision has a copy
    assignee = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    starts_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)
    size = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    undone = models.BooleanField(default=False)
    refusal = models.TextField(blank=True)  # why the last of those that it could not be done to

    @classmethod
    def open_to(cls, user: User) -> Q:
        return Q(by=user)

    @property
    def seconds_to_start(self) -> int:
        return max(ceil((self.starts_at - timezone.now()).total_seconds()), 0)

    @property
    def not_done(self) -> int:
        return self.size - self.done


class Escalation(Guarded):
    run = models.ForeignKey(Run, models.PROTECT, related_name="escalations")
    rubric = models.ForeignKey(Rubric, models.PROTECT, db_index=False)
    # Its rubric's, copied so that an index gives one team's queue without reading the others'.
    team = models.ForeignKey(Team, models.PROTECT, related_name="+", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    version = models.PositiveIntegerField(default=1)  # rises with each change of state
    held_by_rule = models.BooleanField(default=False)  # the draft passed, and hold_when kept it
    # Its run's, as it opened. The run's own change when it is sent back or cancelled.
    attempt = models.PositiveIntegerField(default=1)
    stop_reason = models.CharField(max_length=20, blank=True)
    best_round = models.PositiveIntegerField(null=True)
    cause = models.ForeignKey(Cause, models.PROTECT, null=True, db_index=False)  # null in old, closed items
    rank = models.SmallIntegerField(choices=Rank, default=Rank.USUAL)
    priority = models.IntegerField()
    opened_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField()
    lapses = models.BooleanField(default=False)  # when it is overdue. False again once it is closed
    closed_at = models.DateTimeField(null=True)
    assignee = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    claimant = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True)
    claimed_until = models.DateTimeField(null=True)
    came_back_at = models.DateTimeField(null=True)  # to its assignee, whose release a slow criterion stopped
    awaited_until = models.DateTimeField(null=True)  # by a caller at the gateway
    wait_announced = models.BooleanField(default=False)  # its reviewers have had a notice of that
    bulk = models.ForeignKey(Bulk, models.PROTECT, null=True, related_name="items", db_index=False)
    # What a second look is at, unless that is the writer's answer to a send-back.
    edit = models.ForeignKey("Decision", models.PROTECT, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["state", *QUEUE_ORDER], name="queue_order"),
            models.Index(fields=["state", "rubric", *QUEUE_ORDER], name="queue_order_by_rubric"),
            models.Index(fields=["state", "due_at"], name="queue_by_due_time"),
            models.Index(fields=["state", "team", *QUEUE_ORDER], name="queue_order_by_team"),
            models.Index(fields=["state", "team", "due_at"], name="queue_due_by_team"),
            # With all that `queue_for` tests, so that a flood is counted without reading its rows.
            models.Index(fields=["cause", "state", *QUEUE_ORDER, "team", "run"], name="queue_by_cause"),
            models.Index(fields=["due_at"], condition=Q(lapses=True), name="queue_lapsing"),
            models.Index(fields=["bulk", "id"], condition=Q(bulk__isnull=False), name="queue_in_bulk"),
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
    def url(self) -> str:
        return settings.BASE_URL + self.get_absolute_url()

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


def of_an_open_audit(user: User | None) -> Q:
    """What others have said of a run that is still being audited. No auditor may see another's answer."""
    audits = Escalation.of_all_teams().filter(run=OuterRef("run"), kind=Kind.AUDIT, closed_at=None)
    return Q(Exists(audits)) & (~Q(by=user) if user else ALL)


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
    in_bulk = models.BooleanField(default=False)  # so nobody read its text, and nothing is learnt from it
    override = models.BooleanField(default=False)
    # The blockers that were waived, by id.
    overridden = VerbatimJson(default=list)  # checks that did not pass
    unjudged = VerbatimJson(default=list)  # slow criteria with no verdict
    overruled = VerbatimJson(default=list)  # the judge's objections
    round = models.PositiveIntegerField(null=True)  # the draft that the person started from
    unchanged = models.BooleanField(default=True)
    four_eyes = models.BooleanField(default=False)  # they changed something, so they cannot release this run
    first_of_two = models.BooleanField(default=False)  # `two_approvals_when` asks for another approval
    verdicts = VerbatimJson(default=dict)  # an auditor's: whether the text meets each criterion, by id
    words_changed = models.PositiveIntegerField(default=0)
    fields_changed = VerbatimJson(default=list)  # of a text that is data, such as lines.*.amount
    listed_reason = models.TextField(blank=True)  # from the rubric's list, and so never erased
    reason = models.TextField(blank=True)
    text = models.TextField(null=True)
    input_patch = VerbatimJson(null=True)
    input_replaced = VerbatimJson(null=True)  # the patch that would take the input back

    class Meta:
        indexes = [models.Index(fields=["status"], name="decisions_to_check")]

    @classmethod
    def open_to(cls, user: User) -> Q:
        return super().open_to(user) & ~cls.kept_from(user)

    @staticmethod
    def kept_from(user: User | None) -> Q:
        return Q(escalation__kind=Kind.AUDIT) & of_an_open_audit(user)

    @property
    def releases(self) -> bool:
        return self.action in RELEASING

    @property
    def needs_second_look(self) -> bool:
        return self.releases and (self.four_eyes or self.first_of_two)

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


class Exclusion(Guarded):
    """Someone who has had their say on a run, so that its items are for other people."""

    class Why(models.TextChoices):
        CHANGED = "changed", "You changed this text or its input, so someone else has to look at it."
        # These two last only while the next item is open.
        APPROVED = "approved", "You gave the first approval, so someone else has to give the second."
        AUDITED = "audited", "You have audited this text. It now waits for another person's answer."

    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="exclusions")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    why = models.CharField(max_length=10, choices=Why, default=Why.CHANGED)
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
    verdicts = VerbatimJson(default=dict)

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

    @classmethod
    def open_to(cls, user: User) -> Q:
        return super().open_to(user) & ~of_an_open_audit(user)


class Disagreement(Guarded):
    """A run whose auditors differ from each other or the judge. An admin's word then stands for theirs."""

    PART_OF = "run"

    run = models.OneToOneField(Run, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    settled_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    was_right = models.BooleanField(null=True)
    verdicts = VerbatimJson(default=dict)

    @classmethod
    def open_to(cls, user: User) -> Q:
        return super().open_to(user) if user.is_admin else NONE

    def get_absolute_url(self) -> str:
        return reverse("disagreement", args=[self.pk])


class Comment(Guarded):
    """For colleagues alone. No model, caller or webhook ever gets one."""

    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    @classmethod
    def open_to(cls, user: User) -> Q:
        return super().open_to(user) if user.role in PEOPLE else NONE


class Mention(Guarded):
    PART_OF = "comment"

    comment = models.ForeignKey(Comment, models.CASCADE, related_name="mentions")
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    unread = models.BooleanField(default=True)
    unsent = models.BooleanField(default=True)  # its notice has yet to be made out

    class Meta:
        indexes = [
            models.Index(fields=["user"], condition=Q(unread=True), name="mentions_unread"),
            models.Index(fields=["id"], condition=Q(unsent=True), name="mentions_unsent"),
        ]
