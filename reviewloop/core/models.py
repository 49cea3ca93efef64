import uuid
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from reviewloop.core.db import VerbatimJson, assign
from reviewloop.core.guard import GuardedManager
from reviewloop.core.visibility import ALL, NONE, RUBRIC_SLUG, Guarded, of_teams


class Role(models.TextChoices):
    OPERATOR = "operator"
    MANAGER = "manager"
    ADMIN = "admin"
    CLIENT = "client"


ADMINS = frozenset({Role.ADMIN})
DECIDERS = ADMINS | {Role.OPERATOR}
ANALYSTS = ADMINS | {Role.MANAGER}
PEOPLE = DECIDERS | ANALYSTS
EVERYONE = PEOPLE | {Role.CLIENT}

DEFAULT_TEAM = "default"


class Team(Guarded):
    slug = models.CharField(max_length=64, primary_key=True)
    daily_limit_usd = models.DecimalField(max_digits=12, decimal_places=4, null=True)

    class Meta:
        ordering = ["slug"]

    def __str__(self) -> str:
        return self.slug

    @classmethod
    def open_to(cls, user: "User") -> Q:
        return user.in_teams("slug")


class _Users(GuardedManager["User"], UserManager["User"]):
    use_in_migrations = False


class User(AbstractUser, Guarded):
    """Deactivated, never deleted, so that the audit log keeps its names."""

    role = models.CharField(max_length=10, choices=Role)
    session_epoch = models.PositiveIntegerField(default=0)  # raising it ends every sign-in
    teams = models.ManyToManyField(Team, related_name="members")
    # An admin of the whole installation. It is stored, so that losing one's last team makes nobody an owner.
    is_owner = models.BooleanField(default=False)
    identity = models.CharField(max_length=64, null=True, unique=True)  # a digest of who they are at sign-on

    only_rubrics: list[str] | None = None  # while they call with a token that is limited to these slugs

    objects: ClassVar[_Users] = _Users()

    @classmethod
    def open_to(cls, user: "User") -> Q:
        """Whoever manages a user can act as them, so it takes every one of their teams."""
        if user.sees_all or not user.is_admin or user.only_rubrics is not None:
            return super().open_to(user)
        memberships = cls.teams.through.objects.values("user")
        elsewhere = memberships.exclude(team__in=user.team_slugs)
        return Q(pk__in=memberships.filter(team__in=user.team_slugs)) & ~Q(pk__in=elsewhere)

    @classmethod
    def lock(cls, id: int) -> None:
        """Until the transaction ends. It is taken before any run's or item's lock."""
        cls.objects.select_for_update(no_key=True).get(pk=id)

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}{self.session_epoch or ''}"

    @classmethod
    def active_in(cls, roles: frozenset[Role], *teams: str) -> "models.QuerySet[User]":
        """The members of any of these teams, and the owners. Colleagues may know of each other."""
        members = cls.teams.through.objects.filter(team__in=teams).values("user")
        users = cls._in_scope("visible").filter(Q(pk__in=members) | Q(is_owner=True))
        return users.filter(is_active=True, role__in=roles).order_by("username")

    def colleagues(self, roles: frozenset[Role]) -> "models.QuerySet[User]":
        return User.active_in(roles, *self.teams_in_sight)

    def in_teams(self, field: str = "team") -> Q:
        return ALL if self.is_owner else Q((f"{field}__in", self.team_slugs))

    @cached_property
    def team_slugs(self) -> list[str]:
        return list(self.teams.values_list("slug", flat=True))

    @property
    def teams_in_sight(self) -> list[str]:
        return (
            list(Team.visible_to(self).values_list("slug", flat=True)) if self.is_owner else self.team_slugs
        )

    @property
    def usual_team(self) -> str:
        """That of what they make, unless they name another."""
        teams = self.teams_in_sight
        return DEFAULT_TEAM if DEFAULT_TEAM in teams else teams[0]

    @property
    def sees_several_teams(self) -> bool:
        """Otherwise no page speaks of teams."""
        return len(self.teams_in_sight) > 1

    @property
    def sole_team(self) -> str | None:
        """The team that a row about this user is filed under. With none, only owners see that row."""
        return self.team_slugs[0] if len(self.team_slugs) == 1 else None

    @property
    def is_unplaced(self) -> bool:
        """As after they have left their groups at the sign-on provider."""
        return not (self.is_owner or self.team_slugs)

    @property
    def signs_on(self) -> bool:
        """Then they have no password, which would let them in after they had left their groups."""
        return bool(self.identity and settings.SIGN_ON)

    @property
    def sees_all(self) -> bool:
        return self.is_owner and self.only_rubrics is None

    @property
    def decides(self) -> bool:
        return self.role in DECIDERS

    @property
    def reads_trends(self) -> bool:
        return self.role in ANALYSTS

    @property
    def is_admin(self) -> bool:
        return self.role in ADMINS


User._meta.base_manager_name = "objects"  # as for Guarded, which is not its first parent


class Token(Guarded):
    PART_OF = "user"

    user = models.ForeignKey(User, models.PROTECT, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=12)  # its first characters, to tell tokens apart
    name = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)
    rubrics = VerbatimJson(null=True)  # the slugs of those that it is limited to
    # Those of the team's admin who made it, and may have kept it. It does not follow its user into others.
    teams = VerbatimJson(null=True)

    def __str__(self) -> str:
        return f"{self.name} ({self.hint}…)" if self.name else f"{self.hint}…"

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()


class SentForm(Guarded):
    """A form that has been acted on. See core/sending.py."""

    PART_OF = "user"

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    content = models.CharField(max_length=64)  # a digest
    led_to = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="a_form_acts_once")]

    def earlier(self) -> "SentForm | None":
        return SentForm.objects.filter(user=self.user_id, key=self.key).first()


class SavedAsTyped(models.Model):
    """One person's unfinished text, which they may have open in several windows."""

    revision = models.PositiveIntegerField(default=0)
    window = models.CharField(max_length=32, blank=True)  # the open page that saved it last

    class Meta:
        abstract = True

    def follows(self, seen: int | None, window: str) -> bool:
        """Whether a page that opened at the revision `seen` knows of every save since. None is any."""
        return seen in (None, self.revision) or bool(window and window == self.window)

    def revise(self, window: str = "", **changes: Any) -> None:
        assign(self, **changes, window=window, revision=self.revision + 1)
        self.save()


class AuditEvent(Guarded):
    """Only ever added. It holds ids rather than texts, so that erasing a run's texts leaves it whole."""

    LOOSE_KEYS = {"run_id": "runs.Run", "decision_id": "escalations.Decision", "rubric": RUBRIC_SLUG}

    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(User, models.PROTECT, null=True)  # null is the service or a command
    by_command = models.BooleanField(null=True)  # which of the two. Rows from before 0.4 do not say
    action = models.CharField(max_length=40)
    run_id = models.BigIntegerField(null=True, db_index=True)
    decision_id = models.BigIntegerField(null=True)
    subject = models.CharField(max_length=250, blank=True)
    # A row goes with its run, or else with its rubric or its team. One that has none is for owners.
    rubric = models.CharField(max_length=64, blank=True, default="")  # a slug, since a draft has no row
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+", db_index=False)

    @classmethod
    def open_to(cls, user: User) -> Q:
        if user.sees_all or not user.is_admin:
            return ALL if user.sees_all else NONE
        runs: type[Guarded] = apps.get_model("runs.Run")  # by name, since they import this module
        rubrics: type[Guarded] = apps.get_model("rubrics.Rubric")
        return of_teams(user) | runs.seen_at("run_id", user) | rubrics.seen_at("rubric", user, "slug")

    @property
    def who(self) -> str:
        nobody = {True: "the command line", False: "the service", None: "the service or the command line"}
        return self.actor.username if self.actor else nobody[self.by_command]


class Linked(Guarded):
    """A row with a page of its own, and a name for people."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True)
    reference = models.CharField(max_length=200, null=True, db_index=True)
    trace = models.TextField(blank=True, default="")  # where its spans go. See runtime/tracing.py
    ROUTE = ""

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        return reverse(self.ROUTE, args=[self.uid])

    @property
    def url(self) -> str:
        return f"{settings.BASE_URL}{self.get_absolute_url()}"

    @property
    def title(self) -> str:
        return self.reference or f"Run {str(self.uid)[:8]}"


class JobStatus(StrEnum):
    """Runs and steps have more of their own."""

    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


LEASABLE = [JobStatus.QUEUED, JobStatus.RUNNING]
MAX_TAKEOVERS = 3


class Job(Guarded):
    """Work that a worker leases while its `status` is queued or running. See core/leases.py."""

    TAKEN_BY = "id"  # the order, in SQL

    is_stored = True  # the gateway works on a run before it has a row

    status = models.CharField(max_length=10, default=JobStatus.QUEUED.value)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)
    # It may be taken from `not_before` on: the end of a wait, or of another worker's lease.
    not_before = models.DateTimeField(default=timezone.now)
    fence = models.PositiveIntegerField(default=0)  # rises with each taking; only its holder can save
    takeovers = models.PositiveIntegerField(default=0)  # from dead workers, since the last progress

    class Meta:
        abstract = True

    @property
    def kills_its_workers(self) -> bool:
        """Then it is given up, rather than tried again."""
        return self.takeovers >= MAX_TAKEOVERS

    def load_for_work(self) -> None:
        """Reads whatever else its worker needs, within the transaction that takes it."""


RELEASES = ["run.passed", "run.approved"]


class Event(Guarded):
    """The outbox. A row is written in the transaction that makes it true."""

    LOOSE_KEYS = {"run_id": "runs.Run", "pipeline_run_id": "pipelines.PipelineRun"}

    uid = models.UUIDField(default=uuid.uuid4)
    type = models.CharField(max_length=20)
    run_id = models.BigIntegerField(null=True)
    pipeline_run_id = models.BigIntegerField(null=True)  # in place of the run
    at = models.DateTimeField(default=timezone.now)
    state = VerbatimJson()  # the run's attempt, stop_reason, stuck_at and best_round at the time
    addressed = models.BooleanField(default=False)  # its deliveries have been made out

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(addressed=False), name="events_to_address")]
        constraints = [
            models.UniqueConstraint(
                fields=["run_id"], condition=models.Q(type__in=RELEASES), name="one_release"
            )
        ]


class Mark(models.Model):
    """A point that all processes share, such as when the last notice went out."""

    name = models.CharField(max_length=100, primary_key=True)
    at = models.DateTimeField(default=timezone.now)
    number = models.BigIntegerField(default=0)

    @classmethod
    def locked(cls, name: str) -> "Mark":
        """Within a transaction, which makes its holder the only one to do that chore."""
        return cls.objects.select_for_update().get_or_create(name=name)[0]


class ModelPrice(models.Model):
    """Dollars for a million tokens."""

    model = models.CharField(max_length=200, primary_key=True)
    input = models.DecimalField(max_digits=12, decimal_places=6)
    output = models.DecimalField(max_digits=12, decimal_places=6)
    cache_read = models.DecimalField(max_digits=12, decimal_places=6, null=True)
    cache_write = models.DecimalField(max_digits=12, decimal_places=6, null=True)


class WorkerSeen(models.Model):
    name = models.CharField(max_length=200, primary_key=True)
    at = models.DateTimeField()
    busy = models.PositiveIntegerField()
    threads = models.PositiveIntegerField()
    without_broker = models.BooleanField(default=False)  # it passes no messages on
