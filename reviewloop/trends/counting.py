"""What a run's attempt adds to the trends, as named whole numbers.

Money is in nanodollars and time in milliseconds. Each count has the time of what it tells of, so a later
event adds to its own day. An observed run adds to no measure of releases.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise, permutations, product

from escalations.audits import Audit
from escalations.models import Action, Decision, Escalation, Kind
from reviewloop.engine.loop.history import StopReason
from reviewloop.runs.models import Status
from reviewloop.trends.records import Record

Counts = Counter[str]

CRITERION_MEASURES = ("failed_first", "fixed", "broken", "open", "overruled")
EDIT_SIZES = {"1 to 3 words": 3, "4 to 10 words": 10, "11 to 50 words": 50, "over 50 words": 10**9}


def dated_counts(record: Record) -> Iterator[tuple[datetime, Counts]]:
    if record.stop_reason:
        yield record.finished_at or record.began_at, _loop_counts(record)
    yield from _queue_counts(record)
    yield from _disputes(record)


def _loop_counts(record: Record) -> Counts:
    counts = Counter(["runs"]) + _costs(record)
    if record.finished_at:
        counts.update(_criteria(record))
    if any((role, record.turns.get(round)) == ("writer", 1) for role, _, round, _ in record.calls):
        counts["written"] = 1  # its first draft, by the model
    if not record.run.releases:
        return counts + Counter(["observed", *_if_enforced(record)])
    counts.update(["looped", f"stop:{record.stop_reason}"])
    if not record.finished_at:  # cancelled before its loop ended
        return counts
    counts.update(["finished", *_headlines(record), *set(_trades(record))])
    turns = max(record.turns.values(), default=0)
    counts.update(f"reached:{turn}" for turn in range(1, turns + 1))
    if record.stop_reason == StopReason.PASSED and record.best_round in record.turns:
        turn = record.turns[record.best_round]
        by_code = record.best_round in record.mended
        counts.update(["mended", f"mended_in:{turn}"] if by_code else [f"passed_in:{turn}"])
    if record.is_released:
        released_at = max(
            [record.finished_at, *(item.closed_at for item in record.reviews if item.closed_at)]
        )
        counts.update(released=1, release_ms=_ms(released_at - record.run.created_at))
    return counts


def _queue_counts(record: Record) -> Iterator[tuple[datetime, Counts]]:
    audit = record.audit
    for item in record.items:
        yield item.opened_at, Counter(["arrived"])
        overdue_at = max(item.due_at, item.opened_at)
        is_late = not item.closed_at or item.closed_at > overdue_at
        if is_late:  # for an open item, that time may be yet to come
            yield overdue_at, Counter(["fell_due"])
        if not item.closed_at:
            continue
        counts = Counter(closed=1, closed_late=int(is_late))
        decision = record.decisions.get(item.pk)
        if decision and item.kind != Kind.AUDIT:
            counts += _decided(item, decision) + _workload(decision)
        elif decision and audit:
            counts += _workload(decision)
        if audit and item == record.items[-1]:
            counts += _audited(record, audit)
        yield item.closed_at, counts


def _headlines(record: Record) -> Iterator[str]:
    """A text that a person sent round again has been counted with its first attempt."""
    run = record.run
    is_refused = bool(run.tool) and record.status == Status.REJECTED and not record.reviews
    is_enforced = record.is_first and record.stop_reason != StopReason.CANCELLED
    # Neither a user's own words nor a call that its agent went on from was ever to be released.
    is_for_release = is_enforced and not is_refused and not run.is_users_text
    measures = {
        "escalated": bool(record.reviews),
        "tool_calls": bool(run.tool),
        "refused": is_refused,
        "enforced": is_enforced,
        "stopped": is_enforced and bool(record.blocked) and record.released_as_written not in record.blocked,
        "for_release": is_for_release,
        "unaided": is_for_release and record.status == Status.PASSED and not record.reviews,
    }
    return (measure for measure, holds in measures.items() if holds)


def _if_enforced(record: Record) -> Iterator[str]:
    """What would have become of an observed draft. Whether a repair would have worked, nobody can tell."""
    run = record.run
    if not record.finished_at:
        return
    if record.stop_reason == StopReason.PASSED:
        if run.held:
            yield "would_hold"
        return
    yield "would_stop"
    can_be_revised = not (run.tool or run.is_users_text) and run.version.rules.loop.max_rounds > 1
    yield (
        "would_repair" if can_be_revised and record.stop_reason == StopReason.MAX_ROUNDS else "would_escalate"
    )


def _criteria(record: Record) -> Iterator[str]:
    agent_settled_it = record.stop_reason == StopReason.AGENT_TOLD
    for criterion, by_round in record.verdicts.items():
        passes = list(by_round.values())
        in_best = by_round.get(record.best_round or 0)
        revised = not passes[0] and len({record.turns[round] for round in by_round}) > 1
        measures = {
            "verdict": True,
            "failed_first": not passes[0],
            "fixed": not passes[0] and (in_best is True or agent_settled_it),
            "broken": True in passes and False in passes[passes.index(True) :],
            "open": in_best is False and not agent_settled_it and record.run.releases,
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


def _disputes(record: Record) -> Iterator[tuple[datetime, Counts]]:
    """People label a verdict, or overrule it, only if they disagree. So these say nothing of agreement."""
    overruled = [(one.at, criterion) for one in record.decisions.values() for criterion in one.overruled]
    first_at = {criterion: at for at, criterion in sorted([*record.labels, *overruled], reverse=True)}
    for criterion, at in first_at.items():
        if criterion in record.run.version.judged_ids:
            yield at, Counter([f"disputed:{criterion}"])


def _audited(record: Record, audit: Audit) -> Counts:
    """Each text counts once. One that failed its review was no error that escaped."""
    counts = answer_counts(audit)
    if record.stop_reason == StopReason.PASSED:
        audited, escaped = ("audited", "escaped") if record.run.releases else ("would_audit", "would_escape")
        counts.update({audited: 1, escaped: int(audit.found_an_error)})
    return counts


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
    if any(cost is None for *_, cost in record.calls):
        return Counter(["unpriced"])
    counts = Counter(priced=1, cost=sum(cost or 0 for *_, cost in record.calls))
    if not record.run.releases:
        return counts
    for role, _, round, cost in record.calls:
        turn = record.turns.get(round, len(set(record.turns.values())) + 1)
        counts[f"cost_in:{turn}"] += cost or 0
        if (role, turn) == ("writer", 1) and not counts["first_draft_cost"]:
            counts["first_draft_cost"] = cost or 0
    if counts["first_draft_cost"]:
        counts["written_cost"] = counts["cost"]
    counts.update(loop_cost=counts["cost"], priced_released=int(record.is_released))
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
