"""One number, with what is needed to show it honestly and to find the runs behind it."""

from dataclasses import dataclass, field
from math import sqrt
from typing import Any, Literal

from reviewloop.core.tags import duration
from reviewloop.runs.tags import dollars
from reviewloop.trends.counting import Counts
from reviewloop.trends.scope import Scope

Unit = Literal["count", "rate", "usd", "seconds", "times"]
TOO_FEW = 10  # below this, a percentage would claim more than is known


@dataclass
class Figure:
    measure: str  # several, joined by "|", mean any of them
    value: float | None
    unit: Unit = "count"
    count: int | None = None  # a rate's numerator and denominator
    of: int | None = None
    before: "Figure | None" = None

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's, at 95%."""
        if not self.of or self.value is None:
            return None
        z, n, p = 1.96, self.of, min(self.value, 1)
        centre, spread = p + z * z / (2 * n), z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        return max((centre - spread) / (1 + z * z / n), 0), min((centre + spread) / (1 + z * z / n), 1)

    @property
    def text(self) -> str:
        if self.value is None:
            return "–"
        if self.unit == "rate":
            share = f"{self.count:,} of {self.of:,}"
            return share if (self.of or 0) < TOO_FEW else f"{self.value:.0%} ({share})"
        shown = {
            "usd": dollars(f"{self.value:f}"),
            "seconds": duration(self.value),
            "times": f"{self.value:.1f}×",
        }
        return shown.get(self.unit, f"{self.value:,.0f}")

    @property
    def brief(self) -> str:
        return self.text.partition(" (")[0]

    def as_json(self) -> dict[str, Any]:
        low, high = self.interval or (None, None)
        return {
            "measure": self.measure,
            "unit": self.unit,
            "value": self.value,
            "count": self.count,
            "of": self.of,
            "low": low,
            "high": high,
            "before": self.before.value if self.before else None,
        }


@dataclass
class Row:
    label: str
    figures: list[Figure]
    scope: Scope | None = None  # its own days, in a table over time


@dataclass
class Table:
    key: str
    title: str
    columns: list[str]  # the first names the rows
    rows: list[Row]
    note: str = ""
    charted: list[int] = field(default_factory=list)  # which figures to draw
    earlier: list[Row] = field(default_factory=list)  # the period before, in a table over time
    intervals: bool = False

    def records(self) -> list[dict[str, Any]]:
        """A line for each figure, as the CSV and the API give them."""
        return [
            {"row": row.label, "column": column, **figure.as_json()}
            for row in self.rows
            for column, figure in zip(self.columns[1:], row.figures, strict=True)
        ]


def count(counts: Counts, measure: str) -> Figure:
    return Figure(measure, sum(counts[name] for name in measure.split("|")))


def rate(counts: Counts, measure: str, of: str) -> Figure:
    part, whole = sum(counts[name] for name in measure.split("|")), counts[of]
    return Figure(measure, part / whole if whole else None, "rate", part, whole)


def ratio(counts: Counts, total: str, per: str, unit: Unit, scale: int = 1) -> Figure:
    return Figure(per, counts[total] / counts[per] / scale if counts[per] else None, unit)


def names_in(counts: Counts, prefix: str) -> list[str]:
    """What follows `prefix:` in the measures, the largest first."""
    found = {key.removeprefix(f"{prefix}:"): n for key, n in counts.items() if key.startswith(f"{prefix}:")}
    return sorted(found, key=lambda name: (-found[name], name))
