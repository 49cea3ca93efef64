"""Decides which amounts a draft has worked out from others that it states.

With enough terms some sum equals any number. So each amount is tried against a bounded number of
workings, made of the terms nearest to it: a few dozen always, and more only while a wrong amount
would still match by chance about once in a hundred times.
"""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, islice, permutations, takewhile
from math import isqrt

from reviewloop.engine.grounding.values import to_cents
from reviewloop.engine.reading.amounts import Amount
from reviewloop.engine.reading.figures import Figure
from reviewloop.engine.reading.quantities import read_quantities
from reviewloop.engine.reading.units import PERCENT
from reviewloop.engine.reviews.draft import Draft

MIN_WORKINGS = 64
MAX_WORKINGS = 1024
CHANCE = 100
LONGEST_LIST = 500
MOST_UNKNOWN = 300  # a draft with more ungrounded amounts than this is not showing its working
QUANTITY_REACH = 600  # characters
NEIGHBOURS = 3  # on either side, of which a percentage may be worked out
PASSES = 3  # one pass follows a chain downwards; the others find a total that stands above its parts


@dataclass(frozen=True, order=True)
class _Term:
    start: int
    cents: int
    derived: bool
    ends_line: bool


# The lists whose running totals count: subtotals may stand among prices, and unit prices beside line totals.
_COLUMNS: tuple[Callable[[_Term], bool], ...] = (
    lambda term: True,
    lambda term: term.derived,
    lambda term: not term.derived,
    lambda term: term.ends_line,
)


def worked_out(amounts: Sequence[Amount | Figure], grounded: set[Decimal], draft: Draft) -> set[Decimal]:
    """The values, among these amounts of the draft, that follow from its grounded ones."""
    following = [amount.start for amount in amounts[1:]] + [len(draft.text)]
    placed = [
        (
            amount,
            _Term(amount.start, _cents(amount), amount.value not in grounded, _breaks(draft, amount, end)),
        )
        for amount, end in zip(amounts, following, strict=False)
        if amount.value in grounded or amount.value == to_cents(amount.value)
    ]
    terms = [term for _, term in placed if not term.derived]
    unknown = [(amount, term) for amount, term in placed if term.derived][:MOST_UNKNOWN]
    unit = 1 if any(term.cents % 100 for term in terms) else 100
    accepted: set[Decimal] = set()
    for _ in range(PASSES):
        left = []
        for amount, term in unknown:
            if amount.value in accepted or _follows(term, terms, unit, draft):
                accepted.add(amount.value)
                insort(terms, term)
            else:
                left.append((amount, term))
        if len(left) == len(unknown):
            break
        unknown = left
    return accepted


def shares_worked_out(figures: list[Figure], grounded: set[Decimal]) -> set[Decimal]:
    """Percentages between the grounded figures nearby, and what a grounded percentage makes of one."""
    accepted = set()
    for at, target in enumerate(figures):
        near = [
            one for one in figures[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1] if one.value in grounded
        ]
        plain = [one.value for one in near if one.unit != PERCENT and one.value]
        if target.unit == PERCENT:
            results = [
                100 * part / whole for a, whole in permutations(plain, 2) for part in (a, abs(a - whole))
            ]
        else:
            shares = [one.value / 100 for one in near if one.unit == PERCENT]
            results = [
                whole * part for whole in plain for share in shares for part in (share, 1 - share, 1 + share)
            ]
        if any(abs(result - target.value) <= target.step / 2 for result in results):
            accepted.add(target.value)
    return accepted


def _follows(target: _Term, terms: list[_Term], unit: int, draft: Draft) -> bool:
    at = bisect_left(terms, target)
    above, below = terms[max(at - LONGEST_LIST, 0) : at][::-1], terms[at : at + LONGEST_LIST]
    if any(_totals(target.cents, filter(column, side)) for side in (above, below) for column in _COLUMNS):
        return True

    workings = min(max(target.cents // unit // CHANCE, MIN_WORKINGS), MAX_WORKINGS)
    nearest = [
        term.cents for term in sorted(above[:50] + below[:50], key=lambda t: abs(t.start - target.start))
    ]
    sums = {0}
    for cents in islice((cents for cents in nearest if cents < target.cents), workings.bit_length() - 1):
        sums |= {total + cents for total in sums}
    if target.cents and target.cents in sums:
        return True

    pair = list(dict.fromkeys(nearest))[: isqrt(workings)]
    for cents in pair:
        if cents + target.cents in pair and (target.cents or nearest.count(cents) > 1):
            return True
        if target.cents - cents in pair and target.cents != 2 * cents:
            return True
    multiples = {target.cents // cents for cents in pair if cents and target.cents % cents == 0}
    around = draft.text[max(target.start - QUANTITY_REACH, 0) : target.start + QUANTITY_REACH]
    return bool(multiples and multiples & read_quantities(around, draft.facts.locale))


def _totals(target: int, terms: Iterable[_Term]) -> bool:
    return target in takewhile(lambda total: total <= target, accumulate(term.cents for term in terms))


def _cents(amount: Amount | Figure) -> int:
    return int(to_cents(amount.value) * 100)


def _breaks(draft: Draft, amount: Amount | Figure, next_start: int) -> bool:
    return next_start == len(draft.text) or "\n" in draft.text[amount.end : next_start]
