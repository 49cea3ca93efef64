"""Every table of the trends. The page, its charts, the CSV files and the API all show these."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from escalations.models import Action
from reviewloop.engine.history import StopReason
from reviewloop.runs.wording import STOP_LABELS
from reviewloop.trends.counting import CRITERION_MEASURES, EDIT_SIZES, NANO, Counts
from reviewloop.trends.figures import Figure, Row, Table, count, names_in, rate, ratio
from reviewloop.trends.scope import Period, Scope, add_up, backlog_before

Line = Callable[[Counts, str], list[Figure]]

_MOST_FIELDS = 20


def criteria_in(counts: Counts) -> list[str]:
    return sorted(names_in(counts, "verdict"), key=lambda name: (-counts[f"failed_first:{name}"], name))


def stopping_after(counts: Counts, turn: int) -> list[Figure]:
    """What the loop would have passed and cost, had it been cut off after this round."""
    turns = range(1, turn + 1)
    passed = rate(counts, "|".join(f"passed_in:{n}" for n in turns), "finished")
    cost = sum(counts[f"cost_in:{n}"] for n in turns) / NANO if counts["priced"] else None
    return [passed, Figure("priced", cost, "usd")]


class Report:
    def __init__(self, scope: Scope) -> None:
        self.scope, earlier = scope, scope.before.periods()
        periods = add_up(earlier + scope.periods())
        self.earlier, self.periods = periods[: len(earlier)], periods[len(earlier) :]
        self.before, self.now = Counter[str](), Counter[str]()
        for total, parts in ((self.before, self.earlier), (self.now, self.periods)):
            for period in parts:
                total.update(period.counts)

    @cached_property
    def tables(self) -> dict[str, Table]:
        made = [self._criteria(), self._failure_rates(), self._outcomes(), self._rounds(), self._cost()]
        made += [self._queue_flow(), self._queue(), *self._decisions(), self._quality()]
        return {table.key: table for table in made}

    def _criteria(self) -> Table:
        def line(counts: Counts, name: str) -> list[Figure]:
            return [count(counts, f"{measure}:{name}") for measure in ("verdict", *CRITERION_MEASURES)]

        columns = ["Criterion", "Runs", "Failed at first", "Fixed", "Broken", "Left open", "Overruled"]
        rows = self._rows({name: name for name in criteria_in(self.now)}, line)
        note = "Fixed and broken are the work of revisions. Overruled: a person released it unchanged."
        return Table("criteria", "Findings per criterion", columns, rows, note, charted=[1, 2, 3, 4, 5])

    def _failure_rates(self) -> Table:
        names = [name for name in criteria_in(self.now) if self.now[f"failed_first:{name}"]]
        earlier, rows = self._over_time(
            lambda c: [rate(c, f"failed_first:{n}", f"verdict:{n}") for n in names]
        )
        title, charted = "How often first drafts fail", list(range(len(names)))
        return Table("failure_rates", title, ["Day", *names], rows if names else [], "", charted, earlier)

    def _outcomes(self) -> Table:
        reasons = {STOP_LABELS[r]: r.value for r in StopReason if (self.now + self.before)[f"stop:{r}"]}
        rows = self._rows(reasons, lambda counts, reason: [rate(counts, f"stop:{reason}", "runs")])
        observed = self.now["observed"]
        note = f"{observed:,} of these runs were only observed: each had one round, and went out unchanged."
        return Table(
            "outcomes", "Why loops stopped", ["Stop reason", "Runs"], rows, note if observed else "", [0]
        )

    def _rounds(self) -> Table:
        turns = {f"Round {turn}": turn for turn in sorted(names_in(self.now, "reached"), key=int)}
        rows = self._rows(turns, lambda counts, turn: stopping_after(counts, int(turn)))
        return Table(
            "rounds", "Pass rate after each round", ["After", "Passed", "Cost so far"], rows, charted=[0]
        )

    def _cost(self) -> Table:
        figures: dict[str, Callable[[Counts], Figure]] = {
            "Released texts": lambda c: count(c, "released"),
            "Cost for each released text": lambda c: ratio(c, "cost", "priced_released", "usd", NANO),
            "Mean time to release": lambda c: ratio(c, "release_ms", "released", "seconds", 1000),
            "Loop's cost, in first drafts": lambda c: ratio(c, "written_cost", "first_draft_cost", "times"),
        }
        unpriced = self.now["unpriced"]
        note = f"Costs leave out {unpriced:,} runs on models with no known price." if unpriced else ""
        return Table("cost", "Cost and time", ["Measure", "Value"], self._named(figures), note)

    def _queue_flow(self) -> Table:
        backlog = backlog_before(self.scope.before)

        def line(counts: Counts) -> list[Figure]:
            nonlocal backlog
            backlog += counts["arrived"] - counts["closed"]
            return [count(counts, "arrived"), count(counts, "closed"), Figure("backlog", backlog)]

        earlier, rows = self._over_time(line)
        columns = ["Day", "Arrived", "Closed", "Backlog"]
        return Table("queue_flow", "The queue", columns, rows, charted=[0, 1, 2], earlier=earlier)

    def _queue(self) -> Table:
        figures: dict[str, Callable[[Counts], Figure]] = {
            "Arrivals": lambda c: count(c, "arrived"),
            "Mean time to a decision": lambda c: ratio(c, "wait_ms", "decided", "seconds", 1000),
            "Decided when overdue": lambda c: rate(c, "late", "decided"),
            "Held drafts approved unchanged": lambda c: rate(c, "held_unchanged", "held"),
        }
        return Table("queue", "Waiting", ["Measure", "Value"], self._named(figures))

    def _decisions(self) -> list[Table]:
        def shares(
            key: str, title: str, prefix: str, names: dict[str, str], of: str, kind: str = "Kind"
        ) -> Table:
            rows = self._rows(names, lambda counts, name: [rate(counts, f"{prefix}:{name}", of)])
            return Table(key, title, [kind, "Share"], rows if self.now[of] else [])

        actions = {str(action.label).capitalize(): action.value for action in Action}
        reasons = {name: name for name in names_in(self.now, "reject")}
        fields = {name: name for name in names_in(self.now, "field")[:_MOST_FIELDS]}
        return [
            shares(
                "corrected_fields", "Fields that people correct most", "field", fields, "decided", "Field"
            ),
            shares("decisions", "Decisions", "decision", actions, "decided"),
            shares("reject_reasons", "Reject reasons", "reject", reasons, "decision:reject"),
            shares(
                "edit_sizes", "Size of edits", "edit", {size: size for size in EDIT_SIZES}, "decision:edit"
            ),
        ]

    def _quality(self) -> Table:
        rows = self._named({"Escaped errors, in the audit sample": lambda c: rate(c, "escaped", "audited")})
        judged = {f"People agree with the judge on {name}": name for name in names_in(self.now, "compared")}
        rows += self._rows(judged, lambda counts, name: [rate(counts, f"agreed:{name}", f"compared:{name}")])
        note = (
            ""
            if self.now["audited"]
            else "Nothing was audited. Set review.audit_rate in the rubric to sample."
        )
        return Table("quality", "Is the review right?", ["Measure", "Value"], rows, note, intervals=True)

    def _rows(self, names: dict[str, str], line: Line) -> list[Row]:
        rows = [Row(label, line(self.now, name)) for label, name in names.items()]
        for row, name in zip(rows, names.values(), strict=True):
            for figure, before in zip(row.figures, line(self.before, name), strict=True):
                figure.before = before if self.before else None
        return rows

    def _named(self, figures: dict[str, Callable[[Counts], Figure]]) -> list[Row]:
        return self._rows({label: label for label in figures}, lambda counts, label: [figures[label](counts)])

    def _over_time(self, line: Callable[[Counts], list[Figure]]) -> tuple[list[Row], list[Row]]:
        def rows(periods: list[Period]) -> list[Row]:
            return [
                Row(period.scope.first.isoformat(), line(period.counts), period.scope) for period in periods
            ]

        return rows(self.earlier), rows(self.periods)
