"""What enforcing would have done with the runs that were only observed."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from django.utils import timezone

from reviewloop.trends.counting import Counts
from reviewloop.trends.figures import Figure, Row, Table, count, rate
from reviewloop.trends.scope import Scope, add_up

_OUTCOMES = {
    "would_stop": "Would be stopped",
    "would_repair": "Stopped, and sent back for repair",
    "would_escalate": "Stopped, and sent to a person",
    "would_hold": "Would be held",
}


@dataclass(frozen=True)
class Worth:
    scope: Scope
    counts: Counts
    fewest_items: float  # a day, if every repair works
    most_items: float  # and if none does

    @classmethod
    def of(cls, scope: Scope, counts: Counts) -> Self:
        """Over the days from its first observed run to its last, since it may have begun only lately."""
        observed = [one.scope for one in add_up(scope.periods()) if one.counts["observed"]] or [scope]
        last = min(observed[-1].last, timezone.localdate(timezone=scope.zone))
        days = max((last - observed[0].first).days + 1, 1)
        certain = counts["would_escalate"] + counts["would_hold"]
        return cls(scope, counts, certain / days, (certain + counts["would_repair"]) / days)

    @classmethod
    def of_all(cls, worths: list[Self], scope: Scope) -> Self:
        counts: Counts = sum((one.counts for one in worths), Counter())
        return cls(scope, counts, sum(w.fewest_items for w in worths), sum(w.most_items for w in worths))

    @property
    def outcomes(self) -> dict[str, Figure]:
        return {measure: count(self.counts, measure, "observed") for measure in _OUTCOMES}

    @property
    def items_a_day(self) -> str:
        ends = (Figure("", items, "a_day").text for items in (self.fewest_items, self.most_items))
        return " to ".join(dict.fromkeys(ends))


def table(worths: list[Worth]) -> Table:
    rows = []
    for worth in worths:
        assert worth.scope.rubric
        figures = [
            count(worth.counts, "observed"),
            *worth.outcomes.values(),
            Figure("", worth.fewest_items, "a_day"),
            Figure("", worth.most_items, "a_day"),
            rate(worth.counts, "would_escape", "would_audit"),
        ]
        rows.append(Row(worth.scope.rubric.slug, figures, worth.scope, worth.scope.rubric.name))
    columns = [
        "Rubric",
        "Observed",
        *_OUTCOMES.values(),
        "Items a day, if every repair works",
        "Items a day, if none does",
        "Passed, but wrong in an audit",
    ]
    note = (
        "No repair was tried, so the items that enforcing would bring to the queue are a range. "
        "A tool call that fails counts as going to a person. With revise_calls, its agent is told first."
    )
    return Table("observing", "What enforcing would have done", columns, rows, note)
