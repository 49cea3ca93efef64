"""Reads many runs' records at once."""

from escalations.models import Decision, Disagreement, Escalation, Label
from reviewloop.engine.loop.history import Author
from reviewloop.engine.reviews.results import INCOMPLETE, Outcome
from reviewloop.runs.billing.spend import NANO
from reviewloop.runs.models import ModelCall, Result, Round, Run, Tag
from reviewloop.trends.counting import Record


def load_records(runs: list[Run]) -> list[Record]:
    records = {run.pk: Record(run, judged=run.version.judged_ids) for run in runs}
    of_runs = {"run__in": list(records)}

    results = Result.objects.filter(**of_runs, outcome__in=[Outcome.PASSED, Outcome.FAILED]).order_by(
        "round", "pk"
    )
    columns = ("run", "criterion", "round", "outcome", "examined", "severity")
    for id, criterion, round, outcome, examined, severity in results.values_list(*columns):
        if examined != 0 or outcome == Outcome.FAILED:
            records[id].examining.add(criterion)
        if (outcome, severity) == (Outcome.FAILED, "blocker"):
            records[id].blocked.add(round)
        if criterion != INCOMPLETE:
            records[id].verdicts.setdefault(criterion, {})[round] = outcome == Outcome.PASSED
    rounds = Round.objects.filter(**of_runs).order_by("number")
    for id, number, angle, by in rounds.values_list("run", "number", "angle", "by"):
        records[id].turns[number] = 1 if angle else records[id].turns.get(number - 1, 0) + (by != Author.CODE)
        if by == Author.CODE:
            records[id].mended.add(number)
    calls = ModelCall.objects.filter(**of_runs).order_by("pk")
    for id, role, model, round, usd in calls.values_list("run", "role", "model", "round", "cost_usd"):
        records[id].calls.append((role, model, round, None if usd is None else int(usd * NANO)))
    for id, tag in Tag.objects.filter(**of_runs).values_list("run", "name"):
        records[id].tags.append(tag)

    for item in Escalation.objects.filter(**of_runs).order_by("pk"):
        records[item.run_id].items.append(item)
    for decision in Decision.objects.filter(**of_runs, commit_at=None).defer("text", "reason").order_by("pk"):
        records[decision.run_id].decisions[decision.escalation_id] = decision
    for settled in Disagreement.objects.filter(**of_runs, settled_by__isnull=False):
        records[settled.run_id].settled = settled
    for id, verdict, criterion, on in Label.objects.filter(**of_runs).values_list(
        "run", "verdict", "criterion", "round"
    ):
        records[id].labels.add((verdict, criterion, on or 0))
    return list(records.values())
