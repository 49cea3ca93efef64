"""Running totals. Whoever releases a run decides them again, under a lock that lasts until it is counted."""

from collections.abc import Iterator
from decimal import ROUND_UP
from typing import Any

from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Result
from reviewloop.engine.reviews.review import check_totals, shares_of
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run, TotalShare

_MOST_SHOWN = 10


def decided_again(run: Run, text: str) -> list[Result]:
    """Within the transaction that would release the text."""
    if not run.version.rules.totals:
        return []
    Rubric.lock(run.rubric_id)
    return check_totals(run.facts(), text)


def count(run: Run, text: str) -> None:
    for share in shares_of(run.facts(), text) if run.version.rules.totals else ():
        billionths = int((share.amount * TotalShare.BILLION).to_integral_value(ROUND_UP))
        whole, billionths = divmod(billionths, TotalShare.BILLION)
        run.shares.create(
            rubric_id=run.rubric_id,
            criterion=share.criterion,
            key=share.key,
            whole=whole,
            billionths=billionths,
            observed=not run.releases,
        )


def released_before(run: Run, facts: Facts, text: str) -> Iterator[dict[str, Any]]:
    """For the desk: each total that the text would add to, with the latest that count toward it."""
    for share in shares_of(facts, text):
        shares = run.ledger.shares_before(share)
        yield {
            "criterion": share.criterion,
            "amount": run.ledger.total_before(share),
            "count": shares.count(),
            "latest": list(shares.select_related("run").order_by("-pk")[:_MOST_SHOWN]),
        }


def stop_counting(run: Run) -> None:
    run.shares.all().delete()
