"""What a run adds to the trends, as named whole numbers. Money is in nanodollars and time in milliseconds."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise, permutations, product

from escalations.audits import Audit
from escalations.models import Action, Decision, Disagreement, Escalation, Kind
from reviewloop.engine.loop.history import StopReason
from reviewloop.runs.models import RELEASED, Run, Status

Counts = Counter[str]

CRITERION_MEASURES = ("failed_first", "fixed", "broken", "open", "overruled")
EDIT_SIZES = {"1 to 3 words": 3, "4 to 10 words": 10, "11 to 50 words": 50, "over 50 words": 10**9}


@dataclass
class Record:
    """All that is known of one run, but for its texts."""

    run: Run
    verdicts: dict[str, dict[int, bool]] = field(
        default_factory=dict
    )  # whether it passed, by criterion and round
    examining: set[str] = field(default_factory=set)  # the criteria that had something to check
    turns: dict[int, int] = field(default_factory=dict)  # by round; first drafts side by side share turn 1
    mended: set[int] = field(default_factory=set)  # the rounds by code, each in the turn of what it mended
    blocked: set[int] = field(default_factory=set)  # the rounds that a blocker failed
    calls: list[tuple[str, str, int, int | None]] = field(default_factory=list)  # role, model, round, cost
    items: list[Escalation] = field(default_factory=list)
    decisions: dict[int, Decision] = field(default_factory=dict)  # by item
    labels: set[tuple[str, str, int]] = field(default_factory=set)  # verdict, criterion, round
    tags: list[str] = field(default_factory=list)
    judged: frozenset[str] = frozenset()
    settled: Disagreement | None = None

    def model(self, role: str) -> str:
        return next((model for asked, model, *_ in self.calls if asked == role), "")

    @property
    def audit(self) -> Audit | None:
        """Once it has ended, since no auditor may learn of another's answer."""
        items = [item for item in self.items if item.kind == Kind.AUDIT]
        answers = [self.decisions[item.pk] for item in items if item.pk in self.decisions]
        if not (answers and items[-1].closed_at):
            return None
        best = self.run.best_round or 0
        judged = {
            id: rounds[best] for id, rounds in self.verdicts.items() if id in self.judged and best in rounds
        }
        return Audit(answers, judged, self.settled)

    @property
    def released_as_written(self) -> int | None:
        """The round that a person released unchanged."""
        released = [d for d in self.decisions.values() if d.releases]
        return released[-1].round if self.run.status == Status.APPROVED and released[-1].unchanged else None


def loop_counts(record: Record) -> Counts:
    run = record.run
    counts = Counter({"runs": 1, f"stop:{run.stop_reason}": 1})
    if not run.releases:
        counts["observed"] = 1
    if run.finished_at is None:  # cancelled before its loop ended
        return counts + _costs(record)
    counts.update(
        ["finished", *_headlines(record), *_criteria(record), *set(_trades(record)), *_disputes(record)]
    )
    turns = max(record.turns.values(), default=0)
    counts.update(f"reached:{turn}" for turn in range(1, turns + 1))
    if run.stop_reason == StopReason.PASSED and run.best_round:
        turn = record.turns[run.best_round]
        counts.update(
            ["mended", f"mended_in:{turn}"] if run.best_round in record.mended else [f"passed_in:{turn}"]
        )
    if run.status in RELEASED:
        reviews = [item.closed_at for item in record.items if item.closed_at and item.kind != Kind.AUDIT]
        counts.update(released=1, release_ms=_ms(max([run.finished_at, *reviews]) - run.created_at))
    return counts + _costs(record)


def queue_counts(record: Record) -> Iterator[tuple[datetime, Counts]]:
    audit = record.audit
    for item in record.items:
        yield item.opened_at, Counter(["arrived"])
        if not item.closed_at:
            continue
        counts = Counter(["closed"])
        decision = record.decisions.get(item.pk)
        if decision and item.kind != Kind.AUDIT:
            counts += _decided(item, decision) + _workload(decision)
        elif decision and audit:
            counts += _workload(decision)
            if decision == audit.answers[-1]:
                counts += _audited(record, audit)
        yield item.closed_at, counts


def _headlines(record: Record) -> Iterator[str]:
    run = record.run
    escalated = any(item.kind != Kind.AUDIT for item in record.items)
    measures = {
        "enforced": True,
        "escalated": escalated,
        "unaided": run.status == Status.PASSED and not escalated,
        "stopped": bool(record.blocked) and record.released_as_written not in record.blocked,
    }
    return (measure for measure, holds in measures.items() if holds and run.releases)


def _criteria(record: Record) -> Iterator[str]:
    run = record.run
    # Cancelled after being sent back, a run has no best draft but the one that the person saw.
    best = run.best_round or next((d.round for d in reversed(record.decisions.values())), None)
    agent_settled_it = run.stop_reason == StopReason.AGENT_TOLD
    for criterion, by_round in record.verdicts.items():
        passes = list(by_round.values())
        in_best = by_round.get(best or 0)
        revised = not passes[0] and len({record.turns[round] for round in by_round}) > 1
        measures = {
            "verdict": True,
            "failed_first": not passes[0],
            "fixed": not passes[0] and (in_best is True or agent_settled_it),
            "broken": True in passes and False in passes[passes.index(True) :],
            "open": in_best is False and not agent_settled_it,
            "overruled": by_round.get(record.released_as_written or 0) is False,
            "nothing_to_check": criterion not in record.examining,
            "revised": revised,
            "survived": revised and True not in passes,
        }
        yield from (f"{measure}:{criterion}" for measure, holds in measures.items() if holds)


def _trades(record: Record) -> Iterator[str]:
    """Revisions that mended one criterion and broke another."""
    for before, after in pairwise(record.turns):
        changes = {name: (rounds.get(before), rounds.get(after)) for name, rounds in record.verdicts.items()}
        for mended in (name for name, change in changes.items() if change == (False, True)):
            if record.turns[after] > 1:
                yield from (
                    f"trade:{mended}:{name}" for name, change in changes.items() if change == (True, False)
                )


def _disputes(record: Record) -> Iterator[str]:
    """People label a verdict, or overrule it, only if they disagree. So these say nothing of agreement."""
    labelled = {criterion for _, criterion, _ in record.labels}
    overruled = {criterion for decision in record.decisions.values() for criterion in decision.overruled}
    return (f"disputed:{criterion}" for criterion in (labelled | overruled) & record.judged)


def _audited(record: Record, audit: Audit) -> Counts:
    """Each text counts once. An observed one that failed its review was no error that escaped."""
    if record.run.stop_reason != StopReason.PASSED:
        return answer_counts(audit)
    return Counter(audited=1, escaped=int(audit.found_an_error)) + answer_counts(audit)


def answer_counts(audit: Audit) -> Counts:
    """As pairs of yes-or-no answers, which agreement.py weighs."""
    counts: Counts = Counter()
    for criterion, verdict in audit.of_the_judge.items():
        counts += _pairs("judge", criterion, list(product([verdict], audit.standing(criterion))))
        # In both orders, since neither person is the first. Cohen's kappa of these is Fleiss's.
        counts += _pairs("people", criterion, list(permutations(audit.of_people(criterion), 2)))
        silent = [answer for answer in audit.answers if criterion not in answer.verdicts]
        if not audit.settled and any(answer.action != Action.APPROVE for answer in silent):
            counts[f"unanswered:{criterion}"] = 1
    return counts


def _pairs(between: str, criterion: str, pairs: list[tuple[bool, bool]]) -> Counts:
    measures = {
        "texts": int(bool(pairs)),
        "differ": int(any(first != second for first, second in pairs)),
        "pairs": len(pairs),
        "alike": sum(first == second for first, second in pairs),
        "first_yes": sum(first for first, _ in pairs),
        "second_yes": sum(second for _, second in pairs),
    }
    return Counter({f"{between}_{measure}:{criterion}": count for measure, count in measures.items()})


def _costs(record: Record) -> Counts:
    counts: Counts = Counter()
    if any(cost is None for *_, cost in record.calls):
        return Counter(["unpriced"])
    for role, _, round, cost in record.calls:
        turn = record.turns.get(round, len(set(record.turns.values())) + 1)
        counts.update({"cost": cost or 0, f"cost_in:{turn}": cost or 0})
        if (role, turn) == ("writer", 1) and not counts["first_draft_cost"]:
            counts["first_draft_cost"] = cost or 0
    if counts["first_draft_cost"]:
        counts["written_cost"] = counts["cost"]
    counts.update(priced=1, priced_released=int(record.run.status in RELEASED))
    return counts


def _decided(item: Escalation, decision: Decision) -> Counts:
    counts = Counter(["decided", f"decision:{decision.action}"])
    counts.update(wait_ms=_ms(decision.at - item.opened_at), late=int(decision.at > item.due_at))
    if decision.action == Action.REJECT:
        counts[f"reject:{decision.listed_reason or 'Other'}"] = 1
    if decision.action == Action.EDIT:
        counts[f"edit:{list(EDIT_SIZES)[bisect_left(list(EDIT_SIZES.values()), decision.words_changed)]}"] = 1
        counts.update(f"field:{name}" for name in decision.fields_changed)
    if item.held_by_rule:
        counts.update(held=1, held_unchanged=int(decision.action == Action.APPROVE))
    return counts


def _workload(decision: Decision) -> Counts:
    by = decision.by_id
    seconds = decision.handling_s
    counts = Counter(["handled", f"handled_by:{by}"])
    counts[f"changed_by:{by}"] = int(decision.action != Action.APPROVE)
    if seconds is not None:
        counts.update({f"timed_by:{by}": 1, f"handling_ms:{by}": _ms(timedelta(seconds=seconds))})
    return counts


def measures_in(measure: str) -> list[str]:
    """Several, joined by "|", mean any of them. One that ends in people's own words stands alone."""
    return [measure] if measure.startswith(("reject:", "field:")) else measure.split("|")


def _ms(span: timedelta) -> int:
    return max(round(span.total_seconds() * 1000), 0)
