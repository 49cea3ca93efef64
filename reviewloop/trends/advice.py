"""What to do about the counts. Each piece waits until there is enough evidence for it."""

from collections.abc import Iterator
from dataclasses import dataclass

from reviewloop.trends.counting import Counts
from reviewloop.trends.figures import TOO_FEW, Figure, count, names_in, rate
from reviewloop.trends.scope import Scope
from reviewloop.trends.tables import stopping_after

ENOUGH_CASES = 5
ENOUGH_RUNS = 100
ENOUGH_IDLE_RUNS = 20


@dataclass(frozen=True)
class Advice:
    scope: Scope
    kind: str
    title: str
    remedy: str
    evidence: dict[str, Figure]


def advise(scope: Scope, counts: Counts) -> list[Advice]:
    return [
        piece
        for rule in (_recurring, _conflicts, _loop_does_not_pay, _judges, _examines_nothing)
        for piece in rule(scope, counts)
    ]


def _called(scope: Scope, criterion: str) -> str:
    assert scope.rubric
    return f"“{scope.rubric.name_of(criterion)}”"


def _recurring(scope: Scope, counts: Counts) -> Iterator[Advice]:
    for name in names_in(counts, "survived"):
        survived = rate(counts, f"survived:{name}", f"revised:{name}")
        if counts[f"survived:{name}"] >= ENOUGH_CASES and (survived.value or 0) >= 0.5:
            remedy = (
                "The writer probably lacks a fact or a tool. Put it in the input; more rounds will not help."
            )
            yield Advice(
                scope,
                "recurring",
                f"{_called(scope, name)} survives every round",
                remedy,
                {"Never mended": survived},
            )


def _conflicts(scope: Scope, counts: Counts) -> Iterator[Advice]:
    for first, second in (pair.split(":") for pair in names_in(counts, "trade")):
        one_way, other_way = f"trade:{first}:{second}", f"trade:{second}:{first}"
        if first < second and min(counts[one_way], counts[other_way]) >= 3:
            one, other = _called(scope, first), _called(scope, second)
            evidence = {
                f"Mending {one} broke {other}": count(counts, one_way),
                f"Mending {other} broke {one}": count(counts, other_way),
            }
            remedy = "Loosen one of them, or tell the writer how to meet both."
            yield Advice(scope, "conflict", f"{one} and {other} keep breaking each other", remedy, evidence)


def _loop_does_not_pay(scope: Scope, counts: Counts) -> Iterator[Advice]:
    assert scope.rubric
    rules = scope.rubric.version.rules
    finished = counts["finished"]
    revised = counts["reached:2"]
    if not rules.writer or rules.loop.max_rounds == 1:
        return
    turns = max(map(int, names_in(counts, "reached")), default=1)
    passed = [counts[f"passed_in:{turn}"] + counts[f"mended_in:{turn}"] for turn in range(1, turns + 1)]
    rescued = sum(passed[1:])
    if finished >= ENOUGH_RUNS and passed[0] >= 0.95 * finished:
        title = "First drafts nearly always pass, so the loop does little"
    elif revised >= 2 * TOO_FEW and rescued < 0.2 * revised:
        title = "Revisions seldom help, so the loop does not pay"
    else:
        return
    options = {turns: "As it is", max(turns - 1, 1): "With one round fewer", 1: "Checking once"}
    evidence = {}
    for turn, option in options.items():
        share, cost = stopping_after(counts, turn)
        evidence[f"{option}: escalated"] = Figure("finished", finished - (share.count or 0))
        evidence[f"{option}: cost"] = cost
    yield Advice(
        scope, "loop", title, "Compare the options, and lower loop.max_rounds if one suits.", evidence
    )


def _judges(scope: Scope, counts: Counts) -> Iterator[Advice]:
    assert scope.rubric
    for name in sorted(scope.rubric.version.judged_ids):
        overruled = rate(counts, f"overruled:{name}", f"open:{name}")
        if (
            counts[f"verdict:{name}"] >= ENOUGH_RUNS
            and not counts[f"failed_first:{name}"] + counts[f"broken:{name}"]
        ):
            remedy = "It may approve everything. Test it with planted errors, or drop it and save its cost."
            evidence = {"Verdicts, all passes": count(counts, f"verdict:{name}")}
            yield Advice(
                scope, "never_fails", f"The judge never fails {_called(scope, name)}", remedy, evidence
            )
        elif counts[f"overruled:{name}"] >= ENOUGH_CASES and (overruled.value or 0) >= 0.4:
            remedy = "Reword the criterion, make it a warning, or turn on cross-review."
            yield Advice(
                scope,
                "overruled",
                f"People often overrule the judge on {_called(scope, name)}",
                remedy,
                {"Overruled": overruled},
            )


def _examines_nothing(scope: Scope, counts: Counts) -> Iterator[Advice]:
    for name in names_in(counts, "nothing_to_check"):
        if counts[f"nothing_to_check:{name}"] == counts[f"verdict:{name}"] >= ENOUGH_IDLE_RUNS:
            remedy = (
                "Its passes prove nothing. If these drafts do hold what it looks for, see to the rubric's "
                "format and locale, or use another check, such as numbers_grounded for bare amounts."
            )
            evidence = {"Runs with nothing to check": count(counts, f"nothing_to_check:{name}")}
            yield Advice(
                scope,
                "examines_nothing",
                f"{_called(scope, name)} never finds anything to check",
                remedy,
                evidence,
            )
