"""Gathers the numbers and dates that a set of sources vouches for."""

from collections.abc import Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from reviewloop.engine.expressions.values import iso_date_in, leaves, readings_of
from reviewloop.engine.reading.amounts import read_amounts
from reviewloop.engine.reading.dates import read_dates
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.visible_text.rewriting import Span

CENT = Decimal("0.01")
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)  # any float fits


def to_cents(number: Decimal) -> Decimal:
    """Tools return floats such as 35.52999999999997, and drafts rightly round them."""
    return _WIDE.quantize(number.copy_abs(), CENT) if number.adjusted() < 350 else number.copy_abs()


def amounts_in(leaf: Any, locale: Locale) -> Iterator[tuple[Decimal, Span | None]]:
    """Each with where it stands, unless it is the whole leaf."""
    if numbers := readings_of(leaf, locale):
        yield from ((number.copy_abs(), None) for number in numbers)
    elif isinstance(leaf, str):
        yield from ((amount.value, (amount.start, amount.end)) for amount in read_amounts(leaf, locale))


def dates_in(leaf: Any, locale: Locale) -> Iterator[tuple[tuple[int, int], int | None, Span | None]]:
    """Each as its month and day, its year if it gives one, and where it stands."""
    if day := iso_date_in(leaf):
        yield (day.month, day.day), day.year, None
    if isinstance(leaf, str) and not (day and len(leaf) <= len("2027-03-14T10:00:00.000000+00:00")):
        for mention in read_dates(leaf, locale):
            if mention.exists:
                yield (mention.month, mention.day), mention.year, (mention.start, mention.end)


def source_numbers(sources: Any, locale: Locale) -> set[Decimal]:
    found = {number for leaf in _distinct(sources) for number, _ in amounts_in(leaf, locale)}
    return found | {to_cents(number) for number in found}


def source_dates(sources: Any, locale: Locale) -> dict[tuple[int, int], set[int | None]]:
    """The years known for each month and day. None stands for a source that gives no year."""
    years: dict[tuple[int, int], set[int | None]] = {}
    for leaf in _distinct(sources):
        for month_day, year, _ in dates_in(leaf, locale):
            years.setdefault(month_day, set()).add(year)
    return years


def _distinct(sources: Any) -> Iterator[Any]:
    return iter({leaf for leaf in leaves(sources) if isinstance(leaf, str | Decimal | date)})
