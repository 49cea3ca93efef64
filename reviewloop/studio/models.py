"""These belong to a rubric by its slug, since a rubric has no row until its first version is published."""

from contextlib import suppress
from dataclasses import replace

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from reviewloop.core.db import VerbatimJson
from reviewloop.core.models import LEASABLE, Job, SavedAsTyped, Team, User
from reviewloop.core.visibility import ALL, NONE, RUBRIC_SLUG, Guarded, of_teams
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.rubrics import models as published
from reviewloop.runs.models import Run
from reviewloop.runtime.rubric_testing.expectations import Expectation


class OfRubric(Guarded):
    """For the admins of the rubric's team. Before its first version, that is the team of its drafts."""

    LOOSE_KEYS = {"slug": RUBRIC_SLUG}

    class Meta:
        abstract = True

    @classmethod
    def open_to(cls, user: User) -> Q:
        if user.sees_all or not user.is_admin:
            return ALL if user.sees_all else NONE
        drafts = RubricDraft.of_all_teams().filter(of_teams(user))
        begun = drafts.exclude(slug__in=published.Rubric.of_all_teams().values("slug"))
        return Q(slug__in=published.Rubric.visible_to(user).values("slug")) | Q(slug__in=begun.values("slug"))


def team_of(slug: str) -> str | None:
    drafts = RubricDraft.of_all_teams().filter(slug=slug)
    return published.Rubric.team_of(slug) or drafts.values_list("team", flat=True).first()


class RubricDraft(OfRubric, SavedAsTyped):
    """One admin's unpublished changes, and the sample that they try them on."""

    slug = models.CharField(max_length=64)
    team = models.ForeignKey(Team, models.PROTECT, related_name="+", db_index=False)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    source = models.TextField(null=True)  # null while nothing is changed, so that it follows new versions
    based_on = models.PositiveIntegerField(default=0)
    sample_input = models.TextField(blank=True)  # as typed, which need not be JSON yet
    sample_draft = models.TextField(blank=True)
    copied = models.TextField(blank=True)  # another admin's draft that it began as, before any version
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["slug", "author"], name="one_draft_per_admin")]

    @property
    def is_only_begun(self) -> bool:
        """Of a new rubric that has a name, and nothing else yet."""
        with suppress(BadInput):
            data = read_document(self.source or "").data
            if isinstance(data, dict) and not self.based_on:
                return {key for key, value in data.items() if value} <= {"slug", "name"}
        return False


class Case(OfRubric):
    slug = models.CharField(max_length=64, db_index=True)
    reference = models.CharField(max_length=200, null=True)
    # The reference that it first had, or that the case it was copied from had. Erasure goes by this too.
    about = models.CharField(max_length=200, null=True)
    input = VerbatimJson()
    draft = models.TextField()
    # The rest of its subject. Without the day, its verdict would change with the calendar.
    today = models.DateField(default=timezone.localdate)
    model_written = VerbatimJson(default=list)
    is_interim = models.BooleanField(default=False)
    needs_json = models.BooleanField(default=False)
    should_fail = VerbatimJson(default=list)
    should_pass = VerbatimJson(default=list)
    should_hold = models.BooleanField(null=True)  # null if the case does not say
    run = models.ForeignKey(Run, models.PROTECT, null=True, related_name="+")  # erasing that removes this
    sample = models.BooleanField(default=False)  # made up, from an example

    class Meta:
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.slug, self.pk])

    @property
    def title(self) -> str:
        return self.reference or f"Case {self.pk}"

    @property
    def subject(self) -> Subject:
        return replace(
            Subject.new(self.input, self.today),
            model_written=self.model_written,
            is_interim=self.is_interim,
            needs_json=self.needs_json,
        )

    @property
    def expectation(self) -> Expectation:
        return Expectation(self.should_fail, self.should_pass, self.should_hold)


class Answer(Guarded):
    """What a judge or an outside check said about a case or a copy of it."""

    PART_OF = "case"

    case = models.ForeignKey(Case, models.CASCADE, related_name="answers", db_index=False)
    question = models.CharField(max_length=64)  # a digest of all that was asked
    said = VerbatimJson()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "question"], name="one_answer_per_question")]


class Trial(OfRubric, Job):
    """The studio's work for a worker. It makes no run, so nothing of it is charted, queued or delivered."""

    class Kind(models.TextChoices):
        JUDGE = "judge"  # on the sample
        LOOP = "loop"
        CASES = "cases"
        PLANTED = "planted"
        GATE = "gate"
        BACKTEST = "backtest"
        IMPROVE = "improve"
        SUGGEST = "suggest"

    slug = models.CharField(max_length=64, db_index=True)
    kind = models.CharField(max_length=10, choices=Kind)
    source = models.TextField()
    given = VerbatimJson(default=dict)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    learned_from = models.ManyToManyField(Run, related_name="+")  # its source may have their words

    total = models.PositiveIntegerField(default=1)
    done = models.PositiveIntegerField(default=0)
    cursor = models.BigIntegerField(default=0)  # the last case or run that is done
    result = VerbatimJson(default=dict)
    calls = models.PositiveIntegerField(default=0)
    cost_usd = models.DecimalField(max_digits=18, decimal_places=9, default=0, null=True)
    failures = models.PositiveIntegerField(default=0)  # waits for the model since the last progress
    trouble = models.TextField(blank=True)  # what it waits for, or why it failed

    class Meta:
        indexes = [models.Index(fields=["status"], name="trials_to_take")]

    def get_absolute_url(self) -> str:
        return reverse("replay" if self.kind == self.Kind.IMPROVE else "backtest", args=[self.slug, self.pk])

    @property
    def under_way(self) -> bool:
        return self.status in LEASABLE


class Logs(Guarded):
    """The file that a trial draws its suggestions from. It is apart, since a page polls the trial."""

    PART_OF = "trial"

    trial = models.OneToOneField(Trial, models.CASCADE, primary_key=True, related_name="logs")
    content = models.BinaryField()


class Change(Guarded):
    """A stored draft on which a backtest reached another verdict."""

    PART_OF = "trial"

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="changes")
    run = models.ForeignKey(Run, models.PROTECT, related_name="+")
    round = models.PositiveIntegerField()
    passes = models.BooleanField(null=True)  # null if that now depends on a judge, who was not asked
    criteria = VerbatimJson()  # those that hold it back now, or did then
    accepted = models.BooleanField(null=True)  # by the person who saw it, if one did
    review = VerbatimJson()
