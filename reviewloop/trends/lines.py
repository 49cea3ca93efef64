"""The counts behind the small lines over time.

A line has no dates and no links, so it takes its days in UTC. Those are one stored block each, where a day
of another time zone is up to a dozen, for every rubric.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from zoneinfo import ZoneInfo

from reviewloop.trends.counting import Counts
from reviewloop.trends.figures import Figure, rate
from reviewloop.trends.scope import Scope, rollups_in, spend_of

_MOST_POINTS = 15
_DRAWN = (
    *("unaided", "for_release", "stopped", "enforced", "would_stop", "observed", "escaped", "audited"),
    *("arrived", "closed", "fell_due", "closed_late", "cost", "priced"),
)


@dataclass
class Point:
    counts: Counts = field(default_factory=Counter)
    by_rubric: defaultdict[int, Counts] = field(default_factory=lambda: defaultdict(Counter))

    def errors_of(self, rubric_id: int) -> Figure:
        """The share of its runs with an error that was stopped, or would have been."""
        own = self.by_rubric[rubric_id]
        either = Counter(errors=own["stopped"] + own["would_stop"], runs=own["enforced"] + own["observed"])
        return rate(either, "errors", "runs")


def points_of(scope: Scope, at_the_end: Counts) -> list[Point]:
    """`at_the_end` has the backlog then, and what of it was overdue."""
    scope = replace(scope, zone=ZoneInfo("UTC"))
    parts = scope.in_parts(_MOST_POINTS)
    points = [Point() for _ in parts]
    for position, counts, rubric_id in rollups_in(parts, "rubric"):
        point = points[position]
        own = point.by_rubric[rubric_id]
        for measure in counts.keys() & _DRAWN:
            own[measure] += counts[measure]
            point.counts[measure] += counts[measure]
    queue: Counts = sum(scope.before.waiting().values(), Counter())
    for point, part, spend in zip(points, parts, spend_of(parts), strict=True):
        counts = point.counts
        queue["backlog"] += counts["arrived"] - counts["closed"]
        queue["overdue"] += counts["fell_due"] - counts["closed_late"]
        counts.update(queue + spend)
        for usd in ("nano_usd", "cost"):  # for each day, since parts may differ in length
            counts[usd] //= part.days
    for measure in ("backlog", "overdue"):  # counted, since items may yet fall due today
        points[-1].counts[measure] = at_the_end[measure]
    return points
