"""Gathers the numbers and dates that a set of sources vouches for."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from typing import Any, NamedTuple, TypeVar

from reviewloop.engine.expressions.values import iso_date_in, leaves, readings_of
from reviewloop.engine.reading.amounts import amount_under, amounts_in_prose
from reviewloop.engine.reading.cells import read_cells
from reviewloop.engine.reading.dates import read_dates
from reviewloop.engine.reading.digits import read_number
from reviewloop.engine.reading.headings import NO_HEADING, Heading
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.signs import Sign
from reviewloop.engine.reading.spans import blanked
from reviewloop.engine.visible_text.rewriting import Span

Found = TypeVar("Found")
Day = tuple[tuple[int, int], int | None]  # its month and day, and its year if it gives one

CENT = Decimal("0.01")
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)  # any float fits


def to_cents(number: Decimal) -> Decimal:
    """Tools return floats such as 35.52999999999997, and drafts rightly round them."""
    return _WIDE.quantize(number.copy_abs(), CENT) if number.adjusted() < 350 else number.copy_abs()


class Spot(NamedTuple):
    """Where in a value something was read, and what else is known of it there."""

    span: Span | None = None  # None for all of it
    sign: Sign = Sign.EITHER
    is_doubtful: bool = False  # the same characters may well mean something else


Reader = Callable[[Any, Heading, Locale], Iterable[tuple[Found, Spot]]]


def read_value(
    read: Reader[Found], leaf: Any, heading: Heading, locale: Locale
) -> Iterable[tuple[Found, Spot]]:
    """Each cell of a table inside a text is read as a field would be, and the rest as prose."""
    cells = read_cells(leaf, locale) if isinstance(leaf, str) else []
    if not cells:
        return read(leaf, heading, locale)
    prose = blanked(leaf, ((cell.start, cell.end) for cell in cells))
    found = list(read(prose, NO_HEADING, locale))
    read_once = cache(lambda words, heading: tuple(read(words, heading, locale)))  # cells repeat
    for cell in cells:
        for one, (span, sign, is_doubtful) in read_once(leaf[cell.start : cell.end], cell.heading):
            placed = (cell.start + span[0], cell.start + span[1]) if span else (cell.start, cell.end)
            found.append((one, Spot(placed, sign, is_doubtful)))
    return found


def whole_numbers_in(leaf: Any, heading: Heading, locale: Locale) -> list[tuple[Decimal, Spot]]:
    """If it is a number and nothing else. In German, "1.859" is in doubt as a program would mean it."""
    if isinstance(leaf, Decimal):
        return [(leaf.copy_abs(), Spot(None, Sign.of(leaf)))]
    readings = readings_of(leaf, locale)
    as_typed = read_number(leaf.strip(), locale) if len(readings) > 1 else None
    if as_typed is not None and heading.scale != 1:  # such a table was made for people
        readings = {as_typed}
    return [(one.copy_abs(), Spot(None, Sign.of(one), as_typed not in (None, one))) for one in readings]


def amounts_in(leaf: Any, heading: Heading, locale: Locale) -> Iterator[tuple[Decimal, Spot]]:
    if numbers := whole_numbers_in(leaf, heading, locale):
        for number, spot in numbers:
            if heading.may_be_money or (heading.role and number != number.to_integral_value()):
                yield from ((value, spot) for value in heading.values_of(number))
    elif isinstance(leaf, str):
        in_cell = heading != NO_HEADING and heading.may_be_money and amount_under(heading, leaf, locale)
        for amount in [in_cell] if in_cell else amounts_in_prose(leaf, locale):
            values = heading.values_of(amount.value / heading.scale) if in_cell else [amount.value]
            yield from ((value, Spot((amount.start, amount.end), amount.sign)) for value in values)


def dates_in(leaf: Any, _: Heading, locale: Locale) -> Iterator[tuple[Day, Spot]]:
    if day := iso_date_in(leaf):
        yield ((day.month, day.day), day.year), Spot()
    if isinstance(leaf, str) and not (day and len(leaf) <= len("2027-03-14T10:00:00.000000+00:00")):
        for mention in read_dates(leaf, locale):
            spot = Spot((mention.start, mention.end), is_doubtful=mention.may_be_day_first)
            if mention.exists:
                yield ((mention.month, mention.day), mention.year), spot
            if mention.exists and spot.is_doubtful:
                yield ((mention.day, mention.month), mention.year), spot


def source_numbers(sources: Any, locale: Locale) -> set[Decimal]:
    found = {
        number
        for leaf in _distinct(sources)
        for number, _ in read_value(amounts_in, leaf, NO_HEADING, locale)
    }
    return found | {to_cents(number) for number in found}


def source_dates(sources: Any, locale: Locale) -> dict[tuple[int, int], set[int | None]]:
    """The years known for each month and day. None stands for a source that gives no year."""
    years: dict[tuple[int, int], set[int | None]] = {}
    for leaf in _distinct(sources):
        for (month_day, year), _ in read_value(dates_in, leaf, NO_HEADING, locale):
            years.setdefault(month_day, set()).add(year)
    return years


def _distinct(sources: Any) -> Iterator[Any]:
    return iter({leaf for leaf in leaves(sources) if isinstance(leaf, str | Decimal | date)})
