"""Counts runs that have finished or been decided. The sweeper calls it, so that no run waits for it."""

from collections import defaultdict
from collections.abc import Iterator

from escalations.models import Action, Decision, Kind
from reviewloop.core.db import writing
from reviewloop.engine.results import INCOMPLETE, Outcome
from reviewloop.runs.models import Result, Run, Status
from reviewloop.trends.models import CriterionOutcome

_AT_ONCE = 200

Verdicts = dict[str, dict[int, bool]]  # by criterion and round: whether it passed


def tally() -> None:
    while Run.objects.filter(untallied=True).exists() and _tally_some():
        pass


def _tally_some() -> int:
    with writing():
        runs = list(
            Run.objects.filter(untallied=True).select_for_update(skip_locked=True, no_key=True)[:_AT_ONCE]
        )
        Run.objects.filter(pk__in=[run.pk for run in runs]).update(untallied=False)
        finished = [run for run in runs if run.finished_at and not run.looping]
        verdicts: dict[int, Verdicts] = defaultdict(lambda: defaultdict(dict))
        results = Result.objects.filter(run__in=finished, outcome__in=[Outcome.PASSED, Outcome.FAILED])
        rows = results.exclude(criterion=INCOMPLETE).values_list("run", "criterion", "round", "outcome")
        for run_id, criterion, round, outcome in rows:
            verdicts[run_id][criterion][round] = outcome == Outcome.PASSED
        approvals = Decision.objects.filter(
            run__in=finished, action__in=[Action.APPROVE, Action.EDIT], unchanged=True
        )
        as_written = dict(approvals.exclude(escalation__kind=Kind.AUDIT).values_list("run", "round"))
        CriterionOutcome.objects.filter(run__in=finished).delete()
        CriterionOutcome.objects.bulk_create(
            outcome
            for run in finished
            for outcome in _outcomes(run, verdicts[run.pk], as_written.get(run.pk))
        )
    return len(runs)


def _outcomes(run: Run, verdicts: Verdicts, approved_round: int | None) -> Iterator[CriterionOutcome]:
    assert run.finished_at
    for criterion, by_round in verdicts.items():
        passes = [by_round[round] for round in sorted(by_round)]
        in_best = by_round.get(run.best_round or 0)
        yield CriterionOutcome(
            run=run,
            rubric_id=run.rubric_id,
            at=run.finished_at,
            criterion=criterion,
            failed_first=not passes[0],
            fixed=not passes[0] and in_best is True,
            broken=True in passes and False in passes[passes.index(True) :],
            open=in_best is False,
            overruled=run.status == Status.APPROVED and by_round.get(approved_round or 0) is False,
        )
