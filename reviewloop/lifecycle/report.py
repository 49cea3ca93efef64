"""A stored run as JSON, for the API and for webhooks."""

from copy import copy
from datetime import datetime
from typing import Any

from escalations.queries import decisions_on
from reviewloop.core.db import assign
from reviewloop.core.models import Event, User
from reviewloop.engine.exact_json import data_in
from reviewloop.engine.loop.report import round_json, usage_json
from reviewloop.engine.reviews.results import Review, finding_json
from reviewloop.runs.history import load_calls, load_rounds
from reviewloop.runs.models import RELEASED, File, Run, Status


def summary_json(run: Run) -> dict[str, Any]:
    return {
        "id": str(run.uid),
        "rubric": run.rubric.slug,
        "rubric_version": run.version.number,
        "reference": run.reference,
        "conversation": run.conversation,
        "status": run.status,
        "stop_reason": run.stop_reason or None,
        "stuck_at": run.stuck_at or None,
        "best_round": run.best_round,
        "priority": run.priority,
        "waiting_for": run.waiting_for or None,
        "sample": run.sample,
        "erased": run.erased_at is not None,
        "url": run.url,
        "created_at": moment(run.created_at),
        "updated_at": moment(run.updated_at),
    }


def file_json(file: File) -> dict[str, Any]:
    return {"id": str(file.uid), "name": file.name, "pages": file.page_count}


def run_json(run: Run, as_of: Event | None = None, reader: User | None = None) -> dict[str, Any]:
    """The run as it is, or as it was at an event. Only `write_json` can write its `data`."""
    rounds, decisions, calls = load_rounds(run), decisions_on(run, reader), load_calls(run)
    feedback = run.texts.feedback
    if as_of:
        run, state = copy(run), dict(as_of.state)
        latest = state.pop("round", len(rounds))
        state.setdefault("status", as_of.type.removeprefix("run."))
        assign(run, **state, updated_at=as_of.at, waiting_for="")
        rounds = [round for round in rounds[:latest] if round.attempt <= run.attempt]
        feedback = feedback if feedback and feedback["round"] == latest else None  # or it is answered by now
        calls = [call for call in calls if call.attempt <= run.attempt]
        decisions = decisions.filter(at__lte=as_of.at)
    decision = decisions.last()
    best = rounds[run.best_round - 1].review if run.best_round else Review(())
    output = run.texts.output if run.status in RELEASED else None
    return summary_json(run) | {
        "stop_detail": run.stop_detail,
        "input": run.texts.input,
        "files": list(map(file_json, run.files)),
        "output": output,
        "data": data_in(output),
        "streamed": run.texts.streamed,
        "withheld": run.withheld,
        "findings": [finding_json(finding) for finding in best.findings],
        "evidence": best.evidence_json,
        "decision": decision
        and {
            "action": decision.action,
            "by": decision.by.username,
            "at": moment(decision.at),
            "reason": decision.reason,
            "override": decision.override,
            "overridden": decision.overridden,
            "unjudged": decision.unjudged,
            "overruled": decision.overruled,
            "verdicts": decision.verdicts,
        },
        "feedback": feedback if run.status == Status.AWAITING_DRAFT else None,
        "metadata": run.texts.metadata,
        "tags": list(run.tags.order_by("id").values_list("name", flat=True)),
        "rerun_of": str(run.rerun_of.uid) if run.rerun_of else None,
        "rounds": [round_json(round) for round in rounds],
        "usage": usage_json(calls),
    }


def moment(at: datetime) -> str:
    """With "Z", so that it can go into a query string as it is."""
    return at.isoformat(timespec="microseconds").replace("+00:00", "Z")
