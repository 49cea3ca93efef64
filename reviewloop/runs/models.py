import uuid
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property  # Python 3.11's takes one lock for all runs

from reviewloop.conversations.models import Turn
from reviewloop.conversations.turns import Reader, Thread
from reviewloop.core import sql
from reviewloop.core.db import VerbatimJson, assign, release_connection
from reviewloop.core.errors import NotFound
from reviewloop.core.models import PEOPLE, Job, Linked, Team, User
from reviewloop.core.visibility import ALL, Guarded, of_teams
from reviewloop.engine.requests import conversation_input
from reviewloop.engine.requests.attachments import Attachment
from reviewloop.engine.requests.item import storable_input
from reviewloop.engine.requests.ledger import Share
from reviewloop.engine.requests.request import ReviewRequest, Reviser, Subject, Terms
from reviewloop.engine.reviews.facts import Facts
from reviewloop.rubrics.models import Rubric, RubricVersion


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    AWAITING_DRAFT = "awaiting_draft"
    PASSED = "passed"
    ESCALATED = "escalated"
    APPROVED = "approved"
    REJECTED = "rejected"
    CANCELLED = "cancelled"
    OBSERVED = "observed"


AT_WORK = [Status.QUEUED, Status.RUNNING]
LOOPING = [*AT_WORK, Status.AWAITING_DRAFT]
UNSETTLED = [*LOOPING, Status.ESCALATED]
RELEASED = [Status.PASSED, Status.APPROVED]
GATEWAYS = [Reviser.RELAYED_MODEL, Reviser.NOBODY]  # the revisers that only a gateway's runs have


def own_if_a_client(user: User) -> Q:
    return ALL if user.role in PEOPLE else Q(submitter=user)


class Batch(Guarded):
    PART_OF = "rubric"

    uid = models.UUIDField(default=uuid.uuid4, unique=True)
    rubric = models.ForeignKey(Rubric, models.PROTECT)
    name = models.CharField(max_length=200, blank=True)
    submitter = models.ForeignKey(User, models.PROTECT, null=True)
    created_at = models.DateTimeField(default=timezone.now)

    @classmethod
    def open_to(cls, user: User) -> Q:
        return super().open_to(user) & own_if_a_client(user)

    def get_absolute_url(self) -> str:
        return reverse("batch", args=[self.uid])

    @property
    def url(self) -> str:
        return f"{settings.BASE_URL}{self.get_absolute_url()}"


class Run(Linked, Job):
    """A run's state. Its texts are in other tables, so that lists and charts never read them."""

    ROUTE = "run"
    PART_OF = "rubric"

    rubric = models.ForeignKey(Rubric, models.PROTECT)
    version = models.ForeignKey(RubricVersion, models.PROTECT, db_index=False)
    priority = models.IntegerField(default=0)
    submitter = models.ForeignKey(User, models.PROTECT, null=True)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="runs")
    rerun_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="reruns")
    # Whose review step it is. Its budget and its being cancelled bind the run.
    pipeline_run = models.ForeignKey(
        "pipelines.PipelineRun",
        models.DO_NOTHING,
        null=True,
        related_name="reviews",
        db_index=False,
        db_constraint=False,
    )
    sample = models.BooleanField(default=False)  # made up for the demo
    created_at = models.DateTimeField(default=timezone.now)

    # Its request, less what is in its texts and files. See engine/requests/request.py.
    today = models.DateField()
    is_interim = models.BooleanField()
    needs_json = models.BooleanField()
    has_files = models.BooleanField()  # which spares most runs a query
    reviser = models.CharField(max_length=10)
    releases = models.BooleanField()
    input_is_fixed = models.BooleanField()

    # Where it came through the gateway. See lifecycle/callers.py.
    request_key = models.CharField(max_length=64, null=True)  # a digest, which a repeat of the request shares
    tool = models.CharField(max_length=200, blank=True)  # if the draft is the arguments of a call
    call_number = models.PositiveIntegerField(
        default=0
    )  # among the reply's calls of that tool, or a Piece's number
    withheld = models.BooleanField(default=False)  # it is a call that has not been handed to a caller
    awaits_handover = models.BooleanField(default=False)  # it is released, and that is not yet announced
    resumes = models.BooleanField(default=False)  # a late approval is kept for when its caller asks again
    resumable_until = models.DateTimeField(null=True)

    conversation = models.CharField(max_length=200, null=True)  # within its team. See runs/conversations.py

    status = models.CharField(max_length=14, choices=Status, default=Status.QUEUED)
    attempt = models.PositiveIntegerField(default=1)
    input_since = models.PositiveIntegerField(default=1)
    stop_reason = models.CharField(max_length=20, blank=True)
    stop_detail = models.TextField(blank=True)
    stuck_at = models.CharField(max_length=10, blank=True)
    best_round = models.PositiveIntegerField(null=True)
    held = models.BooleanField(default=False)  # its draft passed and needs a person, or would if enforced
    finished_at = models.DateTimeField(null=True)  # when this attempt's loop stopped
    erased_at = models.DateTimeField(null=True)
    # It has changed since the trends counted it. Whoever sets this moves `updated_at` too.
    untallied = models.BooleanField(default=False)
    unindexed = models.BooleanField(default=True)  # the same, for search

    deadline = models.DateTimeField(null=True)
    seconds_left = models.FloatField()  # in place of the deadline while the run's clock stands still
    failures = models.PositiveIntegerField(default=0)
    waiting_for = models.CharField(max_length=300, blank=True)
    stalled_by = models.CharField(max_length=250, blank=True)  # a code for what someone must mend first

    class Meta:
        indexes = [
            models.Index(fields=["status", "stalled_by", "rubric", "-priority", "id"], name="runs_to_take"),
            models.Index(fields=["status", "id"], name="runs_by_status"),
            models.Index(fields=["id"], condition=Q(untallied=True), name="runs_to_tally"),
            models.Index(fields=["id"], condition=Q(unindexed=True), name="runs_to_index"),
            models.Index(fields=["id"], condition=Q(awaits_handover=True), name="runs_to_hand_over"),
            models.Index(
                fields=["request_key"], condition=Q(request_key__isnull=False), name="runs_by_request"
            ),
            models.Index(
                fields=["conversation", "id"],
                condition=Q(conversation__isnull=False),
                name="runs_by_conversation",
            ),
            models.Index(fields=["created_at"], condition=Q(erased_at=None), name="runs_with_texts"),
            models.Index(
                fields=["pipeline_run_id"],
                condition=Q(pipeline_run_id__isnull=False),
                name="runs_of_pipelines",
            ),
        ]

    @classmethod
    def open_to(cls, user: User) -> Q:
        return super().open_to(user) & own_if_a_client(user)

    @property
    def looping(self) -> bool:
        return self.status in LOOPING

    @property
    def unsettled(self) -> bool:
        return self.status in UNSETTLED

    @property
    def can_be_cancelled(self) -> bool:
        """A late approval can be, until its caller has asked again."""
        return self.unsettled or bool(self.resumable_until and self.awaits_handover and self.withheld)

    @property
    def is_first_attempt(self) -> bool:
        """No person has sent it back or run it again."""
        return self.attempt == 1 and not self.rerun_of_id

    @property
    def through_gateway(self) -> bool:
        return self.reviser in GATEWAYS

    @property
    def is_users_text(self) -> bool:
        """Which a gateway's screen reviews."""
        return bool(self.call_number) and not self.tool

    @property
    def in_a_trace(self) -> dict[str, object]:
        return {"reviewloop.run.id": self.uid, "reviewloop.run.attempt": self.attempt}

    @classmethod
    def for_request(cls, request: ReviewRequest, thread: Thread | None = None, **more: Any) -> "Run":
        """Unsaved, with its texts. `thread` has the turns that its input was made from."""
        subject = request.subject
        run = cls(
            today=subject.today,
            is_interim=subject.is_interim,
            needs_json=subject.needs_json,
            has_files=bool(subject.files),
            **vars(request.terms),
            **more,
        )
        texts = RunTexts(own_input=subject.input, model_written=subject.model_written or None)
        if thread and thread.last:
            own = {
                name: part for name, part in subject.input.items() if name not in conversation_input.FIELDS
            }
            assign(texts, own_input=own, opening_id=thread.last_of_opening, turn_id=thread.last)
            assign(texts, amended=thread.amended or None, input=subject.input)
        run.keep_texts(texts)
        return run

    def keep_texts(self, texts: "RunTexts") -> None:
        """Assigning them would point them back here, and the cycle would keep a large input in memory."""
        self._state.fields_cache["texts"] = texts

    @property
    def request(self) -> ReviewRequest:
        terms = Terms(Reviser(self.reviser), self.releases, self.input_is_fixed)
        return ReviewRequest(self.subject_with(self.texts), terms)

    @property
    def ledger(self) -> "StoredLedger":
        return StoredLedger(self.rubric_id, self.pk, observes=not self.releases)

    def subject_with(self, texts: "RunTexts") -> Subject:
        return Subject(
            input=texts.input,
            today=self.today,
            files=[file.attachment for file in self.files],
            model_written=texts.model_written or (),
            is_interim=self.is_interim,
            needs_json=self.needs_json,
            ledger=self.ledger,
        )

    def facts(self) -> Facts:
        """As they are outside the gateway's call, if it had one."""
        request = self.request
        return Facts(self.version.rules, replace(request, terms=request.terms.once_the_caller_has_gone()))

    def load_for_work(self) -> None:
        self.keep_texts(sql.get(RunTexts, self.pk))
        self.version = sql.get(RubricVersion, self.version_id)
        self.deadline = self.deadline or self.updated_at + timedelta(seconds=self.seconds_left)

    @cached_property
    def files(self) -> list["File"]:
        return list(File.objects.filter(uses__run=self).order_by("uses__pk")) if self.has_files else []


class RunTexts(Guarded):
    PART_OF = "run"

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="texts")
    own_input = VerbatimJson(db_column="input")  # all of it, but for the fields that its turns give
    # The fields of its Thread, if it has one.
    opening = models.ForeignKey(Turn, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    turn = models.ForeignKey(Turn, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    amended = VerbatimJson(null=True)
    is_mended = models.BooleanField(null=True)  # by a person, so that `own_input` is all of it
    metadata = VerbatimJson(default=dict)
    first_draft = models.TextField(null=True)
    sent_back = VerbatimJson(null=True)  # the fields of the engine's SentBack
    output = models.TextField(null=True)
    streamed = models.TextField(null=True)  # what a live stream showed, unless its reply passed at once
    model_written = VerbatimJson(null=True)  # the parts of the input that ground nothing
    # Where the caller revises, the fields of the engine's latest Feedback and Offered.
    feedback = VerbatimJson(null=True)
    offered = VerbatimJson(null=True)

    OF_THE_INPUT = ("own_input", "opening", "turn", "amended", "is_mended")

    class Meta:
        indexes = [
            models.Index(fields=["turn", "run"], condition=Q(turn__isnull=False), name="texts_by_turn"),
            models.Index(fields=["opening"], condition=Q(opening__isnull=False), name="texts_by_opening"),
        ]

    @cached_property
    def input(self) -> dict[str, Any]:
        return self.input_by(Reader())

    def input_by(self, reader: Reader) -> dict[str, Any]:
        if self.turn_id is None or self.is_mended:
            return self.own_input  # type: ignore[no-any-return]
        messages = reader.messages(self.opening_id, self.turn_id, self.amended)
        return storable_input(conversation_input.as_input(messages) | self.own_input)


class SearchEntry(Guarded):
    """A run's words. On SQLite, a migration that rebuilds this table must make its triggers again."""

    PART_OF = "run"

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="+")
    words = models.TextField()  # with a space before and after each


class TotalShare(Guarded):
    """What a released run has added to a running total. It holds no words, so erasure leaves it."""

    PART_OF = "run"
    BILLION = 10**9

    run = models.ForeignKey(Run, models.CASCADE, related_name="shares")
    rubric = models.ForeignKey(Rubric, models.PROTECT, related_name="+", db_index=False)
    criterion = models.CharField(max_length=64)
    key = models.CharField(max_length=64)
    # In two whole numbers, since SQLite would add decimals up as floats.
    whole = models.PositiveBigIntegerField()
    billionths = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    observed = models.BooleanField()  # it would have been released, so it counts for observed runs alone

    class Meta:
        indexes = [models.Index(fields=["rubric", "criterion", "key", "at"], name="shares_of_a_total")]

    @property
    def amount(self) -> Decimal:
        return self.whole + Decimal(self.billionths) / self.BILLION


@dataclass(frozen=True)
class StoredLedger:
    """As one run sees it. A run that has been counted is held only against those before it."""

    rubric_id: int
    run_id: int | None = None
    observes: bool = False

    def shares_before(self, share: Share) -> QuerySet[TotalShare]:
        shares = TotalShare.of_all_teams().filter(
            rubric=self.rubric_id, criterion=share.criterion, key=share.key
        )
        own = (
            TotalShare.of_all_teams().filter(run=self.run_id).order_by("pk").first() if self.run_id else None
        )
        if own:
            shares = shares.filter(pk__lt=own.pk)
        if share.within_hours:
            now = own.at if own else timezone.now()
            shares = shares.filter(at__gt=now - timedelta(hours=share.within_hours))
        return shares if self.observes else shares.filter(observed=False)

    def total_before(self, share: Share) -> Decimal:
        sums = {name: Sum(name, default=0) for name in ("whole", "billionths")}
        return TotalShare(**self.shares_before(share).aggregate(**sums)).amount


class WaitingCaller(Guarded):
    """A caller at the gateway who would take this run. Its process keeps the row from lapsing."""

    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="waiting_callers")
    caller = models.UUIDField(db_index=True)
    gives_up_at = models.DateTimeField(null=True)  # null unless it is waiting for a person
    lapses_at = models.DateTimeField()


class GatewayNote(Guarded):
    """What the gateway has met under a rubric, and has no run to show for."""

    class Kind(models.TextChoices):
        TOOL = "tool"  # a tool that a request offered, or a reply called
        SKIPPED = "skipped"  # a cause for which observed replies were not reviewed
        REFUSED = "refused"  # a cause for which calls got an error

    PART_OF = "rubric"

    rubric = models.ForeignKey(Rubric, models.CASCADE, db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=200)
    count = models.PositiveBigIntegerField(default=0)
    last_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rubric", "kind", "name"], name="one_note_per_name")]


class File(Guarded):
    """An attachment. It is in the database, so that every process has it, and so has every backup."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True)
    uploader = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)
    taken = models.BooleanField(default=False)  # by a run
    name = models.CharField(max_length=200)
    media_type = models.CharField(max_length=30)
    page_count = models.PositiveIntegerField()
    text = models.TextField(null=True)  # null for a scan

    class Meta:
        indexes = [models.Index(fields=["created_at"], condition=Q(taken=False), name="files_not_taken")]

    @classmethod
    def open_to(cls, user: User) -> Q:
        uses = FileUse.objects.filter(Run.seen_at("run", user), file=OuterRef("pk"))
        return Q(uploader=user, taken=False) | Q(Exists(uses))

    def get_absolute_url(self) -> str:
        return reverse("file", args=[self.uid])

    @property
    def attachment(self) -> Attachment:
        return Attachment(self.name, self.media_type, self.text, self.page_count, self.read, self.pk)

    def read(self) -> bytes:
        content = FileContent.objects.filter(file=self.pk).values_list("content", flat=True).first()
        release_connection()  # a model's call or a download follows
        if content is None:
            raise NotFound("The file has been erased.")
        return bytes(content)


class FileContent(Guarded):
    PART_OF = "file"

    file = models.OneToOneField(File, models.CASCADE, primary_key=True)
    content = models.BinaryField()


class FilePage(Guarded):
    """Has the fields of the runtime's Page."""

    PART_OF = "file"

    file = models.ForeignKey(File, models.CASCADE, related_name="pages")
    number = models.PositiveIntegerField()
    width = models.FloatField()
    height = models.FloatField()
    start = models.PositiveIntegerField()
    words = VerbatimJson()


class FileUse(Guarded):
    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="file_uses")
    file = models.ForeignKey(File, models.PROTECT, related_name="uses")


class Intake(Guarded):
    """A part of a large batch that is accepted, and has yet to become runs. See runs/intake.py."""

    PART_OF = "batch"

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="intake")
    version = models.ForeignKey(RubricVersion, models.PROTECT, db_index=False)
    size = models.PositiveIntegerField()
    items = VerbatimJson()


class Tag(Guarded):
    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=100, db_index=True)


class IdempotencyKey(Guarded):
    PART_OF = "user"
    LOOSE_KEYS = {"pipeline_run_id": "pipelines.PipelineRun"}

    user = models.ForeignKey(User, models.PROTECT, db_index=False)
    key = models.CharField(max_length=255)
    body_digest = models.CharField(max_length=64)
    run = models.ForeignKey(Run, models.CASCADE, null=True)
    batch = models.ForeignKey(Batch, models.CASCADE, null=True)
    pipeline_run_id = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_use_per_key")]


class Round(Guarded):
    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    attempt = models.PositiveIntegerField()
    stage = models.CharField(max_length=20)
    repeats = models.PositiveIntegerField(null=True)
    by = models.CharField(max_length=6, default="writer")
    angle = models.TextField(null=True)
    draft = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_round_per_number")]


class Result(Guarded):
    """How one criterion fared in one round. Passes are stored too, or no rate could be told."""

    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="results")
    round = models.PositiveIntegerField()
    criterion = models.CharField(max_length=64)
    severity = models.CharField(max_length=10)
    outcome = models.CharField(max_length=12)
    note = models.TextField(blank=True)
    judge_failed = models.BooleanField(default=False)
    examined = models.PositiveIntegerField(null=True)
    evidence = VerbatimJson(null=True)  # the fields of each of the engine's Evidence


class Finding(Guarded):
    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="findings")
    round = models.PositiveIntegerField()
    criterion = models.CharField(max_length=64)
    severity = models.CharField(max_length=10)
    refuted = models.BooleanField(default=False)
    start = models.PositiveIntegerField(null=True)
    end = models.PositiveIntegerField(null=True)
    detail = models.TextField()
    fix = models.TextField(blank=True)
    field = models.TextField(null=True)
    replacement = models.TextField(null=True)
    quote = models.TextField(null=True)
    second_opinion = models.TextField(null=True)


class ModelCall(Guarded):
    PART_OF = "run"

    run = models.ForeignKey(Run, models.CASCADE, related_name="calls")
    at = models.DateTimeField(default=timezone.now)
    role = models.CharField(max_length=20)
    model = models.CharField(max_length=200)
    attempt = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    input_tokens = models.PositiveIntegerField()
    output_tokens = models.PositiveIntegerField()
    cost_usd = models.DecimalField(max_digits=15, decimal_places=9, null=True)
    usable = models.BooleanField()
    refused = models.BooleanField()
    recorded = models.BooleanField()


class DailySpend(Guarded):
    """A running total of every call under a rubric, or of a team's calls under none."""

    PART_OF = "rubric"

    rubric = models.ForeignKey(Rubric, models.CASCADE, null=True, db_index=False)
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="+", db_index=False)
    day = models.DateField()
    usd = models.DecimalField(max_digits=18, decimal_places=9, default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rubric", "day"], name="one_spend_per_day"),
            models.UniqueConstraint(fields=["team", "day"], name="one_team_spend_per_day"),
        ]


class Spend(Guarded):
    """What the calls of one kind cost in one block of time. Unlike a trial or a run's texts, it stays."""

    class Kind(models.TextChoices):
        RUN = "run", "Runs"
        DESK = "desk", "Judging what people release"
        PASSED_ON = "passed_on", "Gateway replies with no text to review"
        PIPELINE = "pipeline", "Pipelines' other steps"
        COMPARISON = "comparison", "Comparing pipelines' versions"
        STUDIO = "studio", "Trials in the studio"
        OTHER = "other", "Evaluations and doctor"

    PART_OF = "rubric"

    rubric = models.ForeignKey(Rubric, models.PROTECT, null=True, db_index=False)
    team = models.ForeignKey(
        Team, models.PROTECT, null=True, related_name="+", db_index=False
    )  # if no rubric
    kind = models.CharField(max_length=10, choices=Kind)
    span = models.PositiveIntegerField()  # as in core/blocks.py, or 0 until the sweeper has added it to those
    start = models.BigIntegerField()
    calls = models.PositiveBigIntegerField()
    unpriced_calls = models.PositiveBigIntegerField()
    nano_usd = models.PositiveBigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["span", "start"], name="spend_by_block")]

    @classmethod
    def open_to(cls, user: User) -> Q:
        return ALL if user.sees_all else super().open_to(user) | of_teams(user)
