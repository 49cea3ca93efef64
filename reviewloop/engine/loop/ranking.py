"""Which draft is the best. Revision can make a draft worse, so it need not be the last."""

from collections.abc import Iterable
from decimal import Decimal

from reviewloop.engine.loop.history import Round
from reviewloop.engine.reviews.results import Outcome, Review
from reviewloop.engine.rubrics.rubric import Rubric


def best_round(rubric: Rubric, rounds: Iterable[Round]) -> Round | None:
    # A draft that calls for a person goes first, so that the person sees the cause.
    return min(
        rounds,
        key=lambda round: (
            not needs_human(rubric, round.review),
            badness(rubric, round.review),
            round.number,
        ),
        default=None,
    )


def badness(rubric: Rubric, review: Review) -> tuple[bool, Decimal, int, int]:
    unpassed = (rubric.by_id.get(result.criterion) for result in review.results if result.blocks)
    weight = sum((criterion.weight for criterion in unpassed if criterion), Decimal(0))
    blockers = sum(finding.severity == "blocker" for finding in review.findings)
    return not review.complete, weight, blockers, len(review.findings) - blockers


def needs_human(rubric: Rubric, review: Review) -> bool:
    failed = (rubric.by_id.get(result.criterion) for result in review.having(Outcome.FAILED))
    return any(criterion and criterion.on_fail == "escalate" for criterion in failed)
