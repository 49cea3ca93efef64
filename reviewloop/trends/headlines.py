"""The six figures that lead the overview, each of its rows, and a rubric's page."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from reviewloop.runs.billing.spend import NANO
from reviewloop.trends.counting import Counts
from reviewloop.trends.figures import TOO_FEW, Figure, compared, count, rate, ratio, spent
from reviewloop.trends.scope import Scope


@dataclass(frozen=True)
class Headline:
    title: str
    figure: Figure
    note: str = ""
    line: list[Figure] = field(default_factory=list)  # over time


def headlines(scope: Scope, now: Counts, before: Counts, periods: Sequence[Counts] = ()) -> list[Headline]:
    shown = _headlines(scope, now)
    earlier = [one.figure for one in _headlines(scope, before)] if +before else None
    compared([one.figure for one in shown], earlier)
    for counts in periods:
        for headline, then in zip(shown, _headlines(scope, counts), strict=True):
            headline.line.append(then.figure)
    return shown


def _headlines(scope: Scope, counts: Counts) -> list[Headline]:
    stopped = count(counts, "stopped", "enforced")
    wait = ratio(counts, "wait_ms", "decided", "seconds", 1000)
    audited = counts["audited"]
    escaped = (
        f"{counts['escaped']:,} of {audited:,} " if audited >= TOO_FEW else ""
    )  # or the figure says that
    runs = f"{stopped.comparable} of" if counts["enforced"] >= TOO_FEW else stopped.comparable
    return [
        Headline(
            "Released without a person",
            rate(counts, "unaided", "for_release"),
            f"{counts['unaided']:,} of {counts['for_release']:,} runs",
        ),
        Headline("Errors stopped", stopped, f"in {runs} runs" if stopped.of else ""),
        Headline(
            "Escaped errors",
            rate(counts, "escaped", "audited"),
            f"{escaped}audited" if audited else "Nothing was audited",
        ),
        Headline(
            "Backlog", count(counts, "backlog"), f"{wait.text} to decide" if wait.value else "in the queue"
        ),
        Headline("Overdue", count(counts, "overdue"), "of the backlog"),
        _cost_of_runs(counts) if scope.narrowed else _spend(counts),
    ]


def _spend(counts: Counts) -> Headline:
    unpriced = f", {counts['unpriced_calls']:,} unpriced" if counts["unpriced_calls"] else ""
    return Headline("Spend", spent(counts), f"{counts['calls']:,} calls{unpriced}")


def _cost_of_runs(counts: Counts) -> Headline:
    usd = counts["cost"] / NANO if counts["priced"] else None
    return Headline("Cost of these runs", Figure("priced", usd, "usd"), f"{counts['priced']:,} runs")
