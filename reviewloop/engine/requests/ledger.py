"""What earlier releases have added to a rubric's running totals."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Protocol


@dataclass(frozen=True)
class Share:
    """What one draft would add to one total."""

    criterion: str
    key: str  # a digest of its `per`, so that the total outlasts the erasure of the words
    amount: Decimal
    within_hours: float | None


class Ledger(Protocol):
    def total_before(self, share: Share) -> Decimal: ...


class NothingEarlier:
    def total_before(self, share: Share) -> Decimal:
        return Decimal(0)


NOTHING_EARLIER = NothingEarlier()


class LedgerInMemory:
    """For a file's items or a logged conversation, which are taken to lie within any `within_hours`."""

    def __init__(self) -> None:
        self._totals: dict[tuple[str, str], Decimal] = defaultdict(Decimal)

    def total_before(self, share: Share) -> Decimal:
        return self._totals[share.criterion, share.key]

    def add(self, shares: Iterable[Share]) -> None:
        for share in shares:
            self._totals[share.criterion, share.key] += share.amount
