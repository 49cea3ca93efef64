"""Every table of the trends. The page, its charts, the CSV files and the API all show these."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial
from operator import itemgetter

from django.db.models import Count

from escalations.models import Action, Escalation
from reviewloop.core.errors import NotFound
from reviewloop.core.models import User
from reviewloop.engine.errors import suggest
from reviewloop.engine.loop.history import StopReason
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.spend import NANO
from reviewloop.runs.display.wording import STOP_LABELS
from reviewloop.runs.models import Spend
from reviewloop.trends import agreement, observing
from reviewloop.trends.counting import CRITERION_MEASURES, EDIT_SIZES, Counts
from reviewloop.trends.figures import Figure, Row, Table, a_day, compared, count, names_in, rate, ratio, spent
from reviewloop.trends.headlines import Headline, headlines
from reviewloop.trends.lines import Point, points_of
from reviewloop.trends.scope import Period, Scope, add_up, totals_by_rubric

Line = Callable[[Counts, str], list[Figure]]

_MOST_FIELDS = 20
_WAITING: dict[str, Callable[[Counts], Figure]] = {
    "Arrivals": lambda c: count(c, "arrived", "looped"),
    "Mean time to a decision": lambda c: ratio(c, "wait_ms", "decided", "seconds", 1000),
    "Decided when overdue": lambda c: rate(c, "late", "decided"),
}


def criteria_in(counts: Counts) -> list[str]:
    return sorted(names_in(counts, "verdict"), key=lambda name: (-counts[f"failed_first:{name}"], name))


def stopping_after(counts: Counts, turn: int, *, mended: bool = True) -> list[Figure]:
    """What the loop would have passed and cost, had it been cut off after this round, or before its mend."""
    turns = range(1, turn + 1)
    by_code = [f"mended_in:{n}" for n in turns if counts[f"mended_in:{n}"] and (mended or n < turn)]
    passed = rate(counts, "|".join([*(f"passed_in:{n}" for n in turns), *by_code]), "finished")
    cost = sum(counts[f"cost_in:{n}"] for n in turns) / NANO if counts["priced"] else None
    return [passed, Figure("priced", cost, "usd")]


class Report:
    """Reads only what the tables that are asked for need."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.by_rubric, self.by_rubric_before = totals_by_rubric(scope), totals_by_rubric(scope.before)
        self.now, self.before = _sum(self.by_rubric.values()), _sum(self.by_rubric_before.values())

    def table(self, key: str) -> Table:
        makers: dict[str, Callable[[], Table]] = {
            "headlines": self._headlines,
            "rubrics": self._rubrics,
            "criteria": self._criteria,
            "failure_rates": lambda: self.failure_rates(*self.periods),
            "outcomes": self._outcomes,
            "rounds": self._rounds,
            "unreleased": self._unreleased,
            "cost": self._cost,
            "spend": self._spend,
            "queue_flow": self._queue_flow,
            "queue": self._queue,
            "waiting": self._waiting,
            "observing": lambda: observing.table(self.worths),
            "operators": self._operators,
            "quality": self._quality,
            "judge_agreement": lambda: agreement.judge_table(self.now, self._judged),
            "people_agreement": lambda: agreement.people_table(self.now, self._judged),
        } | {table.key: partial(replace, table) for table in self._decisions()}
        if key not in makers:
            raise NotFound(f"There is no such table{suggest(key, makers)}")
        return makers[key]()

    @cached_property
    def headlines(self) -> list[Headline]:
        """Each with its line over time."""
        return headlines(self.scope, self.now, self.before, [point.counts for point in self._points])

    @cached_property
    def _points(self) -> list[Point]:
        return points_of(self.scope, self.now)

    @cached_property
    def worths(self) -> list[observing.Worth]:
        """Of the rubrics that have observed runs."""
        return [
            observing.Worth.of(replace(self.scope, rubric=rubric), self.by_rubric[rubric.pk])
            for rubric in self.scope.rubrics
            if self.by_rubric[rubric.pk]["observed"]
        ]

    @cached_property
    def periods(self) -> tuple[list[Period], list[Period]]:
        """Those before, and its own."""
        earlier = self.scope.before.periods()
        periods = add_up(earlier + self.scope.periods())
        return periods[: len(earlier)], periods[len(earlier) :]

    def name_of(self, criterion: str) -> str:
        return self.scope.rubric.name_of(criterion) if self.scope.rubric else criterion

    def _headlines(self) -> Table:
        rows = [Row(one.title, [one.figure]) for one in self.headlines]
        return Table("headlines", "At a glance", ["Measure", "Value"], rows)

    def _rubrics(self) -> Table:
        """Those with the most overdue first, and then the busiest."""
        rows = []
        for rubric in self.scope.rubrics:
            scope, now, before = replace(self.scope, rubric=rubric), *self._counts_of(rubric)
            runs = compared([count(now, "runs")], [count(before, "runs")] if before else None)
            figures = runs + [one.figure for one in headlines(scope, now, before)]
            if self.now["observed"]:
                figure, earlier = (rate(counts, "would_stop", "observed") for counts in (now, before))
                figures.insert(3, replace(figure, before=earlier))
            line = [point.errors_of(rubric.pk) for point in self._points]
            rows.append(
                ((-now["overdue"], -now["runs"]), Row(rubric.slug, figures, scope, rubric.name, line))
            )
        columns = ["Rubric", "Runs", *(one.title for one in self.headlines)]
        if self.now["observed"]:
            columns.insert(4, "Would be stopped")  # beside the errors that were
        return Table("rubrics", "Rubrics", columns, [row for _, row in sorted(rows, key=itemgetter(0))])

    def _counts_of(self, rubric: Rubric) -> tuple[Counts, Counts]:
        return self.by_rubric[rubric.pk], self.by_rubric_before[rubric.pk]

    def _criteria(self) -> Table:
        def line(counts: Counts, name: str) -> list[Figure]:
            shares = (count(counts, f"{measure}:{name}", f"verdict:{name}") for measure in CRITERION_MEASURES)
            return [count(counts, f"verdict:{name}"), *shares]

        columns = ["Criterion", "Runs", "Failed at first", "Fixed", "Broken", "Left open", "Overruled"]
        rows = self._rows({name: name for name in criteria_in(self.now) + criteria_in(self.before)}, line)
        note = (
            "Fixed and broken are the work of revisions and mends. Overruled: a person released it unchanged."
        )
        named = [replace(row, name=self.name_of(row.label)) for row in rows]
        return Table("criteria", "Findings per criterion", columns, named, note)

    def failure_rates(self, earlier: list[Period], periods: list[Period]) -> Table:
        names = {
            name: self.name_of(name) for name in criteria_in(self.now) if self.now[f"failed_first:{name}"]
        }
        before, rows = _over_time(
            lambda counts: [rate(counts, f"failed_first:{n}", f"verdict:{n}") for n in names],
            earlier,
            periods,
        )
        title = "How often first drafts fail"
        columns = ["Day", *names]
        charted = list(range(len(names)))
        return Table("failure_rates", title, columns, rows if names else [], "", charted, before, names=names)

    def _outcomes(self) -> Table:
        reasons = {STOP_LABELS[r]: r.value for r in StopReason if (self.now + self.before)[f"stop:{r}"]}
        rows = self._rows(reasons, lambda counts, reason: [rate(counts, f"stop:{reason}", "looped")])
        observed = self.now["observed"]
        note = f"This leaves out {observed:,} runs that were only observed."
        return Table(
            "outcomes", "Why loops stopped", ["Stop reason", "Runs"], rows, note if observed else "", [0]
        )

    def _unreleased(self) -> Table:
        figures: dict[str, Callable[[Counts], Figure]] = {
            "Runs that went to a person": lambda c: rate(c, "escalated", "finished")
        }
        if self.now["tool_calls"]:
            figures["Tool calls that were refused"] = lambda c: rate(c, "refused", "tool_calls")
        return Table(
            "unreleased", "What the loop did not release", ["Measure", "Value"], self._named(figures)
        )

    def _rounds(self) -> Table:
        rows = []
        for turn in sorted(map(int, names_in(self.now, "reached"))):
            stages = [False, True] if self.now[f"mended_in:{turn}"] else [False]
            for mended in stages:
                now, before = (
                    stopping_after(counts, turn, mended=mended) for counts in (self.now, self.before)
                )
                rows.append(
                    Row(f"Round {turn}{', mended' * mended}", compared(now, before if self.before else None))
                )
        return Table(
            "rounds", "Pass rate after each round", ["After", "Passed", "Cost so far"], rows, charted=[0]
        )

    def _cost(self) -> Table:
        figures: dict[str, Callable[[Counts], Figure]] = {
            "Released texts": lambda c: count(c, "released", "looped"),
            "Calls saved by mending in code": lambda c: count(c, "mended", "finished"),
            "Cost for each released text": lambda c: ratio(c, "loop_cost", "priced_released", "usd", NANO),
            "Mean time to release": lambda c: ratio(c, "release_ms", "released", "seconds", 1000),
            "Loop's cost, in first drafts": lambda c: ratio(c, "written_cost", "first_draft_cost", "times"),
        }
        unpriced = self.now["unpriced"]
        note = f"Costs leave out {unpriced:,} runs on models with no known price." if unpriced else ""
        return Table("cost", "Cost and time", ["Measure", "Value"], self._named(figures), note)

    def _spend(self) -> Table:
        def line(counts: Counts, kind: str) -> list[Figure]:
            return [spent(counts, kind), Figure("", counts[f"calls:{kind}"])]

        kinds = {
            str(k.label): k.value for k in Spend.Kind if self.now[f"calls:{k}"] + self.before[f"calls:{k}"]
        }
        notes = {
            f"That is {a_day(self.now['nano_usd'] / NANO / self.scope.days)}.": True,
            "It is of all calls, whatever their tag, model or version.": self.scope.narrowed,
            f"It leaves out {self.now['unpriced_calls']:,} calls with no known price.": self.now[
                "unpriced_calls"
            ],
        }
        note = " ".join(note for note, holds in notes.items() if holds)
        return Table("spend", "Spend by kind", ["Kind", "Spend", "Calls"], self._rows(kinds, line), note)

    def _operators(self) -> Table:
        def line(counts: Counts, id: str) -> list[Figure]:
            timed = f"timed_by:{id}"
            return [
                count(counts, f"handled_by:{id}", "handled"),
                rate(counts, f"changed_by:{id}", f"handled_by:{id}"),
                ratio(counts, f"handling_ms:{id}", timed, "seconds", 1000),
                Figure(timed, counts[f"handling_ms:{id}"] / 1000 if counts[timed] else None, "seconds"),
            ]

        items = Escalation.objects.filter(
            rubric__in=self.scope.rubrics, closed_at=None, assignee__isnull=False
        )
        assigned = {str(id): n for id, n in items.values_list("assignee").annotate(Count("pk"))}
        ids = names_in(self.now, "handled_by") + list(assigned)
        counted = User.of_all_teams().filter(pk__in=ids)  # some may have left the team since
        names = {str(id): name for id, name in counted.values_list("pk", "username")}
        people = {names[id]: id for id in ids}
        rows = self._rows(people, line)
        for row in rows:
            row.figures.append(Figure("", assigned.get(people[row.label], 0)))
        columns = [
            "Operator",
            "Decisions",
            "Changed or refused",
            "Time for each",
            "Time in all",
            "Assigned now",
        ]
        note = "Time runs from opening an item to deciding it. Decisions in bulk have none."
        return Table("operators", "Operators", columns, rows, note)

    def _queue_flow(self) -> Table:
        periods = [*self.periods[0], *self.periods[1]]
        backlog = self.now["backlog"] - sum(one.counts["arrived"] - one.counts["closed"] for one in periods)

        def line(counts: Counts) -> list[Figure]:
            nonlocal backlog
            backlog += counts["arrived"] - counts["closed"]
            return [count(counts, "arrived"), count(counts, "closed"), Figure("backlog", backlog)]

        earlier, rows = _over_time(line, *self.periods)
        columns = ["Day", "Arrived", "Closed", "Backlog"]
        return Table("queue_flow", "The queue", columns, rows, charted=[0, 1, 2], earlier=earlier)

    def _queue(self) -> Table:
        held = {"Held drafts approved unchanged": lambda c: rate(c, "held_unchanged", "held")}
        return Table("queue", "Waiting", ["Measure", "Value"], self._named(_WAITING | held))

    def _waiting(self) -> Table:
        """The longest waits first."""
        rows = []
        for rubric in self.scope.rubrics:
            now, before = ([figure(one) for figure in _WAITING.values()] for one in self._counts_of(rubric))
            if any(figure.value for figure in now):
                scope = replace(self.scope, rubric=rubric)
                rows.append(Row(rubric.slug, compared(now, before), scope, rubric.name))
        rows.sort(key=lambda row: -(row.figures[1].value or 0))
        return Table("waiting", "Waiting, by rubric", ["Rubric", *_WAITING], rows)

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
                "corrected_fields",
                "Fields that people correct most",
                "field",
                fields,
                "decision:edit",
                "Field",
            ),
            shares("decisions", "Decisions", "decision", actions, "decided"),
            shares("reject_reasons", "Reject reasons", "reject", reasons, "decision:reject"),
            shares(
                "edit_sizes", "Size of edits", "edit", {size: size for size in EDIT_SIZES}, "decision:edit"
            ),
        ]

    def _quality(self) -> Table:
        rows = self._named({"Escaped errors, in the audit sample": lambda c: rate(c, "escaped", "audited")})
        agree = "People agree with the judge on"
        judged = {id: id for id in names_in(self.now, "judge_texts")}
        shares = self._rows(judged, lambda counts, id: [agreement.Agreement(counts, "judge", id).share])
        rows += [
            Row(f"{agree} {r.label}", r.figures, name=f"{agree} {self.name_of(r.label)}") for r in shares
        ]
        note = "Nothing was audited. Set review.audit_rate in the rubric to sample."
        if self.now["audited"] or judged:
            note = ""
        return Table("quality", "Is the review right?", ["Measure", "Value"], rows, note, intervals=True)

    @property
    def _judged(self) -> dict[str, str]:
        """The judged criteria's names, also of those that nobody has answered."""
        ids = set(self.scope.rubric.version.judged_ids if self.scope.rubric else ())
        for measure in ("judge_texts", "unanswered", "disputed"):
            ids.update(names_in(self.now, measure))
        return {id: self.name_of(id) for id in sorted(ids)}

    def _rows(self, names: dict[str, str], line: Line) -> list[Row]:
        return [
            Row(label, compared(line(self.now, name), line(self.before, name) if self.before else None))
            for label, name in names.items()
        ]

    def _named(self, figures: dict[str, Callable[[Counts], Figure]]) -> list[Row]:
        return self._rows({label: label for label in figures}, lambda counts, label: [figures[label](counts)])


def _over_time(line: Callable[[Counts], list[Figure]], *stretches: list[Period]) -> list[list[Row]]:
    return [
        [Row(period.scope.first.isoformat(), line(period.counts), period.scope) for period in periods]
        for periods in stretches
    ]


def _sum(parts: Iterable[Counts]) -> Counts:
    total = Counter[str]()
    for part in parts:
        total.update(part)
    return +total
