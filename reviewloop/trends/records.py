"""What is known of each attempt of many runs, but for their texts. It is read all at once."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from escalations.audits import Audit
from escalations.models import Decision, Disagreement, Escalation, Kind, Label
from reviewloop.engine.loop.history import Author
from reviewloop.engine.reviews.results import INCOMPLETE, Outcome
from reviewloop.runs.billing.spend import NANO
from reviewloop.runs.models import RELEASED, ModelCall, Result, Round, Run, Status, Tag


@dataclass
class Record:
    """One attempt. Nothing that a later attempt does changes it."""

    run: Run
    attempt: int
    tags: list[str]
    began_at: datetime
    finished_at: datetime | None = None  # None if it is under way, or was cancelled while it was
    stop_reason: str = ""  # blank while it is under way
    best_round: int | None = None
    # Whether it passed, by criterion and round.
    verdicts: dict[str, dict[int, bool]] = field(default_factory=dict)
    examining: set[str] = field(default_factory=set)  # the criteria that had something to check
    turns: dict[int, int] = field(default_factory=dict)  # by round; first drafts side by side share turn 1
    mended: set[int] = field(default_factory=set)  # the rounds by code, each in the turn of what it mended
    blocked: set[int] = field(default_factory=set)  # the rounds that a blocker failed
    calls: list[tuple[str, str, int, int | None]] = field(default_factory=list)  # role, model, round, cost
    items: list[Escalation] = field(default_factory=list)
    decisions: dict[int, Decision] = field(default_factory=dict)  # by item
    labels: list[tuple[datetime, str]] = field(default_factory=list)  # when, and on which criterion
    settled: Disagreement | None = None

    def model(self, role: str) -> str:
        return next((model for asked, model, *_ in self.calls if asked == role), "")

    @property
    def is_first(self) -> bool:
        """No person has sent its text back or run it again."""
        return self.attempt == 1 and not self.run.rerun_of_id

    @property
    def reviews(self) -> list[Escalation]:
        return [item for item in self.items if item.kind != Kind.AUDIT]

    @property
    def status(self) -> str:
        return self.run.status if self.attempt == self.run.attempt else Status.ESCALATED

    @property
    def is_released(self) -> bool:
        return self.status in RELEASED

    @property
    def audit(self) -> Audit | None:
        """Once it has ended, since no auditor may learn of another's answer."""
        items = [item for item in self.items if item.kind == Kind.AUDIT]
        answers = [self.decisions[item.pk] for item in items if item.pk in self.decisions]
        if not (answers and items[-1].closed_at):
            return None
        best = self.best_round or 0
        judged = self.run.version.judged_ids
        verdicts = {
            id: rounds[best] for id, rounds in self.verdicts.items() if id in judged and best in rounds
        }
        return Audit(answers, verdicts, self.settled)

    @property
    def released_as_written(self) -> int | None:
        """The round that a person released unchanged."""
        released = [d for d in self.decisions.values() if d.releases]
        return released[-1].round if self.status == Status.APPROVED and released[-1].unchanged else None


def load_records(runs: list[Run]) -> list[Record]:
    of_runs = {"run__in": [run.pk for run in runs]}
    records = {
        (run.pk, attempt): Record(run, attempt, [], run.created_at)
        for run in runs
        for attempt in range(1, run.attempt + 1)
    }
    # A run may have been sent back since it was read. It is then counted again.
    spare = Record(Run(), 0, [], datetime.min)

    def of(run: int, attempt: int) -> Record:
        return records.get((run, attempt), spare)

    by_round = {}
    rounds = Round.objects.filter(**of_runs).order_by("number")
    for id, attempt, number, angle, by in rounds.values_list("run", "attempt", "number", "angle", "by"):
        record = by_round[id, number] = of(id, attempt)
        record.turns[number] = 1 if angle else record.turns.get(number - 1, 0) + (by != Author.CODE)
        if by == Author.CODE:
            record.mended.add(number)

    results = Result.objects.filter(**of_runs, outcome__in=[Outcome.PASSED, Outcome.FAILED])
    columns = ("run", "criterion", "round", "outcome", "examined", "severity")
    for id, criterion, round, outcome, examined, severity in results.order_by("round", "pk").values_list(
        *columns
    ):
        record = by_round.get((id, round), spare)
        if examined != 0 or outcome == Outcome.FAILED:
            record.examining.add(criterion)
        if (outcome, severity) == (Outcome.FAILED, "blocker"):
            record.blocked.add(round)
        if criterion != INCOMPLETE:
            record.verdicts.setdefault(criterion, {})[round] = outcome == Outcome.PASSED

    calls = ModelCall.objects.filter(**of_runs).order_by("pk")
    columns = ("run", "attempt", "role", "model", "round", "cost_usd")
    for id, attempt, role, model, round, usd in calls.values_list(*columns):
        of(id, attempt).calls.append((role, model, round, None if usd is None else int(usd * NANO)))
    for id, tag in Tag.objects.filter(**of_runs).values_list("run", "name"):
        of(id, 1).tags.append(tag)

    by_item = {}
    for item in Escalation.objects.filter(**of_runs).order_by("pk"):
        by_item[item.pk] = of(item.run_id, item.attempt)
        by_item[item.pk].items.append(item)
    for decision in Decision.objects.filter(**of_runs, commit_at=None).defer("text", "reason").order_by("pk"):
        by_item.get(decision.escalation_id, spare).decisions[decision.escalation_id] = decision
    settled = {one.run_id: one for one in Disagreement.objects.filter(**of_runs, settled_by__isnull=False)}
    for id, round, at, criterion in Label.objects.filter(**of_runs).values_list(
        "run", "round", "at", "criterion"
    ):
        by_round.get((id, round), spare).labels.append((at, criterion))

    for run in runs:
        records[run.pk, run.attempt].settled = settled.get(run.pk)
    return [record for run in runs for record in _with_stops(run, records)]


def _with_stops(run: Run, records: dict[tuple[int, int], Record]) -> Iterator[Record]:
    """An item remembers how its attempt stopped. The run forgets when it is sent back or cancelled."""
    began_at = run.created_at
    for attempt in range(1, run.attempt + 1):
        record = records[run.pk, attempt]
        record.tags = records[run.pk, 1].tags
        record.began_at = began_at
        if reviews := record.reviews:
            record.finished_at = reviews[0].opened_at
            record.stop_reason = reviews[0].stop_reason
            record.best_round = reviews[0].best_round
            began_at = reviews[-1].closed_at or began_at
        else:
            record.finished_at = run.finished_at
            record.stop_reason = run.stop_reason
            record.best_round = run.best_round
        yield record
