"""Gathers the numbers and dates that a set of sources vouches for."""

from collections.abc import Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from reviewloop.engine.expressions.values import iso_date_in, leaves, readings_of
from reviewloop.engine.reading.amounts import read_amounts
from reviewloop.engine.reading.dates import read_dates
from reviewloop.engine.reading.locales import Locale

CENT = Decimal("0.01")
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)  # any float fits


def to_cents(number: Decimal) -> Decimal:
    """Tools return floats such as 35.52999999999997, and drafts rightly round them."""
    return _WIDE.quantize(number.copy_abs(), CENT) if number.adjusted() < 350 else number.copy_abs()


def source_numbers(sources: Any, locale: Locale) -> set[Decimal]:
    found: set[Decimal] = set()
    for leaf in _distinct(sources):
        if numbers := readings_of(leaf, locale):
            found.update(number.copy_abs() for number in numbers)
        elif isinstance(leaf, str):
            found.update(amount.value for amount in read_amounts(leaf, locale))
    return found | {to_cents(number) for number in found}


def source_dates(sources: Any, locale: Locale) -> dict[tuple[int, int], set[int | None]]:
    """The years known for each month and day. None stands for a source that gives no year."""
    years: dict[tuple[int, int], set[int | None]] = {}
    for leaf in _distinct(sources):
        if day := iso_date_in(leaf):
            years.setdefault((day.month, day.day), set()).add(day.year)
        if isinstance(leaf, str) and not (day and len(leaf) <= len("2027-03-14T10:00:00.000000+00:00")):
            for mention in read_dates(leaf, locale):
                if mention.exists:
                    years.setdefault((mention.month, mention.day), set()).add(mention.year)
    return years


def _distinct(sources: Any) -> Iterator[Any]:
    return iter({leaf for leaf in leaves(sources) if isinstance(leaf, str | Decimal | date)})
