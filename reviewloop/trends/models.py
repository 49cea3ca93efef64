from django.db import models

from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run

MEASURES = ("failed_first", "fixed", "broken", "open", "overruled")


class CriterionOutcome(models.Model):
    """How a criterion fared over one finished loop, in which it got a verdict. It holds no text."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="outcomes")
    rubric = models.ForeignKey(Rubric, models.PROTECT, db_index=False)
    at = models.DateTimeField()
    criterion = models.CharField(max_length=64)
    failed_first = models.BooleanField()
    fixed = models.BooleanField()
    broken = models.BooleanField()
    open = models.BooleanField()
    overruled = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["rubric", "at"], name="outcomes_by_time")]
