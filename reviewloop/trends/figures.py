"""One number, with what is needed to show it honestly and to find the runs behind it."""

from dataclasses import dataclass, field
from math import sqrt
from typing import Any, Literal

from reviewloop.core.tags import duration
from reviewloop.runs.billing.spend import NANO, SUMS
from reviewloop.runs.tags import dollars
from reviewloop.trends.counting import Counts, measures_in
from reviewloop.trends.scope import Scope

Unit = Literal["count", "rate", "usd", "seconds", "times", "kappa", "a_day"]
TOO_FEW = 10  # below this, a percentage would claim more than is known
# The measures that are better for rising, and for falling. The rest are neither.
_BETTER = {
    "up": ("unaided", "released", "stop:passed", "passed_in:"),
    "down": (
        *("stopped", "escaped", "backlog", "overdue", "arrived", "late", "escalated", "refused"),
        *("would_stop", "would_escape"),
        *("failed_first:", "broken:", "open:", "overruled:"),
    ),
}


@dataclass
class Figure:
    measure: str  # finds the runs behind it. Blank if there are none to find
    value: float | None
    unit: Unit = "count"
    count: int | None = None  # the numerator and denominator of a rate, or of a count's share
    of: int | None = None
    before: "Figure | None" = None
    bounds: tuple[float, float] | None = None  # its interval, where that does not follow from its counts
    remark: str = ""  # why it is missing, or says less than it seems to

    @property
    def share(self) -> float | None:
        return min((self.count or 0) / self.of, 1) if self.of else None

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.bounds or not self.of or self.share is None:
            return self.bounds
        return wilson(self.share, self.of)

    @property
    def interval_text(self) -> str:
        ends = (f"{end:.2f}" if self.unit == "kappa" else f"{end:.0%}" for end in self.interval or ())
        return " to ".join(ends)

    @property
    def moved(self) -> Literal["up", "down"] | None:
        """Since the period before, by more than chance would."""
        if self.before and self.measure in ("backlog", "overdue"):
            return _moved_count(self.value or 0, self.before.value or 0)
        if not (self.before and (then := self.before.interval) and (now := self.interval)):
            return None
        return "up" if now[0] > then[1] else "down" if now[1] < then[0] else None

    @property
    def change(self) -> Literal["better", "worse", ""]:
        better = next((way for way, measures in _BETTER.items() if self.measure.startswith(measures)), None)
        if not (better and self.moved):
            return ""
        return "better" if self.moved == better else "worse"

    @property
    def text(self) -> str:
        if self.value is None:
            return "–"
        if self.unit == "rate":
            fraction = f"{self.count:,} of {self.of:,}"
            return fraction if self.comparable == fraction else f"{self.comparable} ({fraction})"
        shown = {
            "usd": dollars(f"{self.value:f}") if self.value else "$0",
            "seconds": duration(self.value),
            "kappa": f"{self.value:.2f}",
            "a_day": f"{self.value:,.0f}" if self.value >= 10 else f"{self.value:.2g}",
            "times": f"{self.value:.1f}×",
        }
        return shown.get(self.unit, f"{self.value:,.0f}")

    @property
    def drawn(self) -> float | None:
        """Its value, unless a chart would make too much of it."""
        return None if self.unit == "rate" and (self.of or 0) < TOO_FEW else self.value

    @property
    def brief(self) -> str:
        return self.text.partition(" (")[0]

    @property
    def comparable(self) -> str:
        """With a period of another volume."""
        if not self.of or self.share is None:
            return self.text
        if self.of < TOO_FEW:
            return f"{self.count:,} of {self.of:,}"
        return percent(self.share)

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
            "remark": self.remark,
            "before": self.before.value if self.before else None,
            "before_count": self.before.count if self.before else None,
            "before_of": self.before.of if self.before else None,
        }


@dataclass
class Row:
    label: str
    figures: list[Figure]
    scope: Scope | None = None  # its own days or rubric
    name: str = ""  # for people, where the label is an id
    line: list[Figure] = field(default_factory=list)  # over time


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
    names: dict[str, str] = field(default_factory=dict)  # for people, where a column is an id

    @property
    def headings(self) -> list[str]:
        return self.columns[:1] + [self.names.get(column, column) for column in self.columns[1:]]

    def records(self, scope: Scope) -> list[dict[str, Any]]:
        """A line for each figure, as the CSV and the API give them."""
        return [
            {"row": row.label, "column": column, **figure.as_json(), **_days(row.scope or scope, figure)}
            for row in self.rows
            for column, figure in zip(self.columns[1:], row.figures, strict=True)
        ]


def _days(scope: Scope, figure: Figure) -> dict[str, str | None]:
    return {
        "from": scope.first.isoformat(),
        "to": scope.last.isoformat(),
        "before_from": scope.before.first.isoformat() if figure.before else None,
        "before_to": scope.before.last.isoformat() if figure.before else None,
        "tz": scope.zone.key,
    }


def a_day(usd: float) -> str:
    return f"{Figure('', usd, 'usd').text} a day"


def percent(share: float) -> str:
    near_an_end = 0 < min(share, 1 - share) < 0.01
    return f"{share:.1%}" if near_an_end else f"{share:.0%}"


def _moved_count(now: float, then: float) -> Literal["up", "down"] | None:
    if abs(now - then) <= 2 * sqrt(now + then):
        return None
    return "up" if now > then else "down"


def wilson(share: float, count: int) -> tuple[float, float]:
    """The interval of a share of so many, at 95%."""
    z = 1.96
    centre = share + z * z / (2 * count)
    spread = z * sqrt(share * (1 - share) / count + z * z / (4 * count * count))
    return max((centre - spread) / (1 + z * z / count), 0), min((centre + spread) / (1 + z * z / count), 1)


def count(counts: Counts, measure: str, of: str = "") -> Figure:
    part = sum(counts[name] for name in measures_in(measure))
    return Figure(measure, part, "count", part, counts[of]) if counts[of] else Figure(measure, part)


def rate(counts: Counts, measure: str, of: str) -> Figure:
    part = sum(counts[name] for name in measures_in(measure))
    whole = counts[of]
    return Figure(measure, part / whole if whole else None, "rate", part, whole)


def spent(counts: Counts, kind: str = "") -> Figure:
    """Unknown if there were calls, and none had a price."""
    calls, unpriced, nano = (counts[f"{name}:{kind}" if kind else name] for name in SUMS)
    return Figure("", None if calls and calls == unpriced else nano / NANO, "usd")


def compared(now: list[Figure], before: list[Figure] | None) -> list[Figure]:
    for figure, earlier in zip(now, before or (), strict=False):
        figure.before = earlier
    return now


def ratio(counts: Counts, total: str, per: str, unit: Unit, scale: int = 1) -> Figure:
    return Figure(per, counts[total] / counts[per] / scale if counts[per] else None, unit)


def names_in(counts: Counts, prefix: str) -> list[str]:
    """What follows `prefix:` in the measures, the largest first."""
    found = {key.removeprefix(f"{prefix}:"): n for key, n in counts.items() if key.startswith(f"{prefix}:")}
    return sorted(found, key=lambda name: (-found[name], name))
