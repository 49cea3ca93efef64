"""Stores the engine's rounds and calls as rows, and reads them back."""

from collections import defaultdict
from dataclasses import fields
from typing import Any

from django.utils import timezone

from reviewloop.core import sql
from reviewloop.engine.loop import history as engine
from reviewloop.engine.reviews import results
from reviewloop.runs.models import Finding, ModelCall, Result, Round, Run

_FINDING = [field.name for field in fields(results.Finding)]
_RESULT = ["criterion", "severity", "outcome", "note", "judge_failed", "examined"]
_CALL = [field.name for field in fields(engine.Call)]


def load_history(run: Run, *, new: bool = False) -> engine.History:
    texts = run.texts
    return engine.History(
        texts.first_draft,
        [] if new else load_rounds(run),
        [] if new else load_calls(run),
        run.attempt,
        texts.sent_back and engine.SentBack(**texts.sent_back),
        run.input_since,
        offered=texts.offered and engine.Offered(**texts.offered),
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
            r.number,
            r.attempt,
            r.draft,
            review(r.number),
            engine.Stage(r.stage),
            r.angle,
            r.repeats,
            engine.Author(r.by),
        )
        for r in rounds
    ]


def _result(row: Any, found: dict[tuple[int, str, bool], list[results.Finding]]) -> results.Result:
    standing, refuted = (tuple(found[row.round, row.criterion, flag]) for flag in (False, True))
    return results.Result(
        row.criterion,
        row.severity,
        results.Outcome(row.outcome),
        standing,
        row.note,
        refuted,
        row.judge_failed,
        row.examined,
        tuple(results.Evidence(**one) for one in row.evidence or ()),
    )


def save_round(run_id: int, round: engine.Round, *, new: bool) -> None:
    if new:
        own = {name: value for name, value in vars(round).items() if name != "review"}
        sql.insert(Round, [{"run_id": run_id, **own}])
    else:
        sql.update(Round, {"stage": round.stage}, run_id=run_id, number=round.number)
        Result.objects.filter(run_id=run_id, round=round.number).delete()
        Finding.objects.filter(run_id=run_id, round=round.number).delete()
    place, reviewed = {"run_id": run_id, "round": round.number}, round.review.results
    sql.insert(Result, [place | _row_of(result) for result in reviewed])
    standing = [vars(finding) | {"refuted": False} for result in reviewed for finding in result.findings]
    refuted = [vars(finding) | {"refuted": True} for result in reviewed for finding in result.refuted]
    sql.insert(Finding, [place | finding for finding in standing + refuted])


def _row_of(result: results.Result) -> dict[str, Any]:
    evidence = [vars(one) for one in result.evidence]
    return {name: getattr(result, name) for name in _RESULT} | {"evidence": evidence or None}


def save_call(run_id: int, call: engine.Call) -> None:
    sql.insert(ModelCall, [{"run_id": run_id, "at": timezone.now(), **vars(call)}])
