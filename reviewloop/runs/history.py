"""Stores the engine's rounds and calls as rows, and reads them back."""

from collections import defaultdict
from dataclasses import fields
from typing import Any

from reviewloop.engine import history as engine
from reviewloop.engine import results
from reviewloop.runs.models import Finding, ModelCall, Result, Round, Run

_FINDING = [field.name for field in fields(results.Finding)]
_CALL = [field.name for field in fields(engine.Call)]


def load_history(run: Run) -> engine.History:
    sent_back = run.texts.sent_back and engine.SentBack(**run.texts.sent_back)
    return engine.History(
        run.texts.first_draft, load_rounds(run), load_calls(run), run.attempt, sent_back, run.input_since
    )


def load_calls(run: Run) -> list[engine.Call]:
    rows = ModelCall.objects.filter(run=run).order_by("id").values(*_CALL)
    return [engine.Call(**{**row, "role": engine.Role(row["role"])}) for row in rows]


def load_rounds(run: Run) -> list[engine.Round]:
    # Rounds are read first: whatever a worker adds meanwhile, each of these has its results.
    rounds = list(Round.objects.filter(run=run).order_by("number"))
    rows = list(Result.objects.filter(run=run).order_by("id"))
    found: dict[tuple[int, str, bool], list[results.Finding]] = defaultdict(list)
    for row in Finding.objects.filter(run=run).order_by("id").values("round", "refuted", *_FINDING):
        key = row.pop("round"), row["criterion"], row.pop("refuted")
        found[key].append(results.Finding(**row))

    def review(number: int) -> results.Review:
        return results.Review(tuple(_result(row, found) for row in rows if row.round == number))

    return [
        engine.Round(
            r.number, r.attempt, r.draft, review(r.number), engine.Stage(r.stage), r.angle, r.repeats
        )
        for r in rounds
    ]


def _result(row: Any, found: dict[tuple[int, str, bool], list[results.Finding]]) -> results.Result:
    standing, refuted = (tuple(found[row.round, row.criterion, flag]) for flag in (False, True))
    return results.Result(
        row.criterion, row.severity, results.Outcome(row.outcome), standing, row.note, refuted
    )


def save_round(run_id: int, round: engine.Round, *, new: bool) -> None:
    if new:
        Round.objects.create(
            run_id=run_id,
            number=round.number,
            attempt=round.attempt,
            stage=round.stage,
            repeats=round.repeats,
            angle=round.angle,
            draft=round.draft,
        )
    else:
        Round.objects.filter(run_id=run_id, number=round.number).update(stage=round.stage)
        Result.objects.filter(run_id=run_id, round=round.number).delete()
        Finding.objects.filter(run_id=run_id, round=round.number).delete()
    place: dict[str, Any] = {"run_id": run_id, "round": round.number}
    Result.objects.bulk_create(
        Result(**place, criterion=r.criterion, severity=r.severity, outcome=r.outcome, note=r.note)
        for r in round.review.results
    )
    Finding.objects.bulk_create(
        Finding(**place, **vars(finding), refuted=refuted)
        for result in round.review.results
        for refuted, findings in ((False, result.findings), (True, result.refuted))
        for finding in findings
    )


def save_call(run_id: int, call: engine.Call) -> None:
    ModelCall.objects.create(run_id=run_id, **vars(call))
