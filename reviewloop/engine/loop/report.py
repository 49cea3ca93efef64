"""A loop's rounds and usage as JSON, in one shape for the command line and the API."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from reviewloop.engine.loop.history import Call, Round
from reviewloop.engine.loop.rules import why_held
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Review, finding_json


def round_json(round: Round) -> dict[str, Any]:
    review = round.review.as_json()
    return {
        "number": round.number,
        "attempt": round.attempt,
        "by": round.by.value,
        "angle": round.angle,
        "draft": round.draft,
        "findings": review["findings"],
        "errors": review["errors"],
        "refuted": [finding_json(finding) for result in round.review.results for finding in result.refuted],
        "criteria": {result.criterion: result.outcome.value for result in round.review.results},
        "examined": round.review.examined,
    }


def usage_json(calls: Sequence[Call]) -> dict[str, Any]:
    costs = [call.cost_usd for call in calls if call.cost_usd is not None]
    return {
        "calls": len(calls),
        "input_tokens": sum(call.input_tokens for call in calls),
        "output_tokens": sum(call.output_tokens for call in calls),
        "cost_usd": f"{sum(costs, Decimal(0)).normalize():f}" if len(costs) == len(calls) else None,
        "recorded": any(call.recorded for call in calls),
    }


def evaluation_json(facts: Facts, draft: str, review: Review) -> dict[str, Any]:
    releasable = review.passed and not why_held(facts, draft)
    return review.as_json() | {"releasable": releasable, "evidence": review.evidence_json}
