"""Two versions on the same inputs, and whether they differ by more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, quantiles
from typing import Literal, Self

from pydantic import TypeAdapter

from reviewloop.engine.loop.history import Author, History, StopReason
from reviewloop.engine.loop.steps import Stop
from reviewloop.engine.reviews.results import Outcome
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runs.tags import dollars
from reviewloop.trends.figures import Figure

_DRAWS = 2000
FEWEST = 6  # inputs; on fewer, no difference could be significant
MOST_ERRORS = 0.1  # a share of the inputs; with more, the rest are no fair sample


@dataclass(frozen=True)
class Replayed:
    """How one input fared under one version. It holds no text."""

    first_passed: bool
    escalated: bool
    calls: int
    usd: float | None

    @classmethod
    def of(cls, history: History, stop: Stop) -> Self:
        firsts = [one for one in history.rounds if one.number == 1 or (one.angle and one.by != Author.CODE)]
        costs = [call.cost_usd for call in history.calls]
        usd = None if None in costs else float(sum(filter(None, costs)))
        return cls(any(one.review.passed for one in firsts), stop.output is None, len(costs), usd)


class Errored(Exception):
    """An input has no outcome to compare. The words are the cause."""


def require_no_error(rules: Rubric, history: History, stop: Stop) -> None:
    """An error escalates a run under both versions alike, which would pass for no difference."""
    for round in history.rounds:
        for result in round.review.having(Outcome.ERRORED):
            raise Errored(f"{rules.label_of(result.criterion)}: {result.note}")
    if stop.reason == StopReason.MODEL_ERROR:
        raise Errored(f"the writer gave no draft: {stop.detail}")
    if stop.held and stop.detail.startswith("hold_when: "):
        raise Errored(stop.detail)


@dataclass(frozen=True)
class Side:
    text: str
    low: str
    high: str


@dataclass(frozen=True)
class Compared:
    title: str
    old: Side
    new: Side
    values: tuple[float, float]
    verdict: Literal["better", "worse", "noise"]


PAIRS = TypeAdapter(list[tuple[Replayed, Replayed]])
_MEASURES = {
    "first_passed": "First drafts that pass",
    "escalated": "Escalations",
    "calls": "Model calls for each run",
    "usd": "Cost for each run",
}


def compare(pairs: Sequence[tuple[Replayed, Replayed]]) -> list[Compared]:
    if not pairs:
        return []
    rows = []
    for name, title in _MEASURES.items():
        old, new = ([getattr(pair[side], name) for pair in pairs] for side in (0, 1))
        if None in old + new:
            continue
        gains = [(b - a) * (1 if name == "first_passed" else -1) for a, b in zip(old, new, strict=True)]
        verdict: Literal["better", "worse"] = "better" if sum(gains) > 0 else "worse"
        sides = _side(name, old), _side(name, new)
        rows.append(
            Compared(title, *sides, (fmean(old), fmean(new)), "noise" if is_noise(gains) else verdict)
        )
    return rows


def is_noise(differences: Sequence[float]) -> bool:
    """If the versions were alike, each pair could as well be the other way round. Two-sided, at 5%."""
    chance = Random(0)
    seen = abs(sum(differences)) * (1 - 1e-9)
    swapped = (abs(sum(one * chance.choice((-1, 1)) for one in differences if one)) for _ in range(_DRAWS))
    return sum(total >= seen for total in swapped) >= 0.05 * _DRAWS


def _side(name: str, values: list[float]) -> Side:
    """With a 95% interval: Wilson's for a share, and the bootstrap's for a mean."""
    if name in ("first_passed", "escalated"):
        figure = Figure("", fmean(values), "rate", int(sum(values)), len(values))
        return Side(figure.text, *(f"{end:.0%}" for end in figure.interval or ()))
    chance = Random(0)
    low, *_, high = quantiles([fmean(chance.choices(values, k=len(values))) for _ in range(_DRAWS)], n=40)
    return Side(
        *(dollars(f"{one:f}") if name == "usd" else f"{one:.1f}" for one in (fmean(values), low, high))
    )
