from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone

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
    tool = models.CharField(max_length=200, blank=True)
    counts = VerbatimJson()

    class Meta:
        abstract = True


class Entry(Counted):
    """What one run added at one moment. The runs behind a figure are found here."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="entries")
    at = models.DateTimeField()
    tags = VerbatimJson()
    unwatched = models.BooleanField(default=False)  # the alerts have yet to see its verdicts

    def traits(self, is_judged: bool) -> list[str]:
        """What an alert may name, as in past.py. Of two that explain a rise equally, it takes the first.

        A model that only revised the draft, or judged other criteria, had no part in a first verdict.
        """
        models = [self.writer if "written" in self.counts else "", self.judge if is_judged else ""]
        named = [
            *(("tag", tag) for tag in self.tags),
            ("tool", self.tool),
            *(("model", one) for one in models),
        ]
        return [*dict.fromkeys(f"{kind}:{name}" for kind, name in named if name), f"version:{self.version}"]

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
                fields=["rubric", "tag", "span", "start", "version", "writer", "judge", "tool"],
                name="one_rollup_per_block",
            )
        ]


class Watch(Guarded):
    PART_OF = "rubric"

    rubric = models.OneToOneField(Rubric, models.CASCADE, primary_key=True)
    detectors = VerbatimJson(default=dict)  # a detector.Detector for each watching.Topic


class Alert(Guarded):
    class Kind(models.TextChoices):
        CRITERION = "criterion"
        ESCALATIONS = "escalations"
        REFUSED_CALLS = "refused_calls"
        SPEND = "spend"

    class Closing(models.TextChoices):
        RECOVERED = "recovered"
        ACKNOWLEDGED = "acknowledged"
        REMOVED = "removed", "Criterion removed"

    PART_OF = "rubric"

    rubric = models.ForeignKey(Rubric, models.CASCADE)
    kind = models.CharField(max_length=14, choices=Kind, default=Kind.CRITERION)
    criterion = models.CharField(max_length=64, blank=True)
    trait = models.CharField(max_length=210, blank=True, default="")  # with one, it is about those runs alone
    baseline = models.FloatField()  # a share of the runs, or dollars a day
    # The days for which the tables show that baseline. Null if it is of less than a day, or of other runs.
    baseline_from = models.DateField(null=True)
    baseline_to = models.DateField(null=True)
    is_new_work = models.BooleanField(default=False)  # its trait had no past, so the baseline is of all runs
    began_at = models.DateTimeField()
    lasted_until = models.DateTimeField(null=True)  # the rise. It takes more runs to be sure that it is over
    raised_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    closed_as = models.CharField(max_length=12, choices=Closing, blank=True, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["rubric", "kind", "criterion", "trait"],
                condition=Q(closed_at=None),
                name="one_open_alert",
            )
        ]

    @property
    def until(self) -> datetime:
        return self.lasted_until or self.closed_at or timezone.now()

    @property
    def measures(self) -> tuple[str, str]:
        """What has risen, and of which runs it is a share. Spend is no share."""
        return MEASURES.get(
            self.Kind(self.kind), (f"failed_first:{self.criterion}", f"verdict:{self.criterion}")
        )


MEASURES = {
    Alert.Kind.ESCALATIONS: ("escalated", "finished"),
    Alert.Kind.REFUSED_CALLS: ("refused", "tool_calls"),
    Alert.Kind.SPEND: ("runs", "runs"),
}
