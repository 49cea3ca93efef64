from django.db import models
from django.db.models import Q

from reviewloop.core.db import VerbatimJson
from reviewloop.core.visibility import Guarded
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run


class Counted(Guarded):
    """Named counts, as counting.py defines them, and what they can be narrowed by. They hold no text."""

    PART_OF = "rubric"

    rubric = models.ForeignKey(Rubric, models.PROTECT, db_index=False)
    version = models.PositiveIntegerField()
    writer = models.CharField(max_length=200)
    judge = models.CharField(max_length=200)
    counts = VerbatimJson()

    class Meta:
        abstract = True


class Entry(Counted):
    """What one run added at one moment. The runs behind a figure are found here."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="entries")
    at = models.DateTimeField()
    tags = VerbatimJson()
    unwatched = models.BooleanField(default=False)  # the alerts have yet to see its verdicts

    class Meta:
        indexes = [
            models.Index(fields=["rubric", "at"], name="entries_by_time"),
            models.Index(fields=["run"], condition=Q(unwatched=True), name="entries_to_watch"),
        ]


class Rollup(Counted):
    """The sum of the entries in one block of time. Figures are read here, so volume does not slow them."""

    tag = models.CharField(max_length=100)  # blank for all runs
    span = models.PositiveIntegerField()  # in quarter hours
    start = models.BigIntegerField()  # in quarter hours since 1970

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["rubric", "tag", "span", "start", "version", "writer", "judge"],
                name="one_rollup_per_block",
            )
        ]


class Watch(Guarded):
    PART_OF = "rubric"

    rubric = models.OneToOneField(Rubric, models.CASCADE, primary_key=True)
    detectors = VerbatimJson(default=dict)  # each criterion's detector.Detector


class Alert(Guarded):
    class Closing(models.TextChoices):
        RECOVERED = "recovered"
        ACKNOWLEDGED = "acknowledged"
        REMOVED = "removed", "Criterion removed"

    PART_OF = "rubric"

    rubric = models.ForeignKey(Rubric, models.CASCADE)
    criterion = models.CharField(max_length=64)
    tag = models.CharField(max_length=100, blank=True, default="")  # with one, it is about those runs alone
    baseline = models.FloatField()
    began_at = models.DateTimeField()
    lasted_until = models.DateTimeField(null=True)  # the rise. It takes more runs to be sure that it is over
    raised_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    closed_as = models.CharField(max_length=12, choices=Closing, blank=True, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["rubric", "criterion", "tag"], condition=Q(closed_at=None), name="one_open_alert"
            )
        ]
