"""Amounts of money: reading them in prose, and writing them."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from decimal import Decimal

from babel.numbers import format_currency, format_decimal, get_currency_name, get_currency_precision

from reviewloop.engine.reading.cells import Cell, read_cells
from reviewloop.engine.reading.currencies import find_markers
from reviewloop.engine.reading.digits import read_number
from reviewloop.engine.reading.headings import Heading
from reviewloop.engine.reading.ideographic import money_in_digits
from reviewloop.engine.reading.locales import IDEOGRAPHIC, Locale
from reviewloop.engine.reading.money import find_money
from reviewloop.engine.reading.number_words import VOCABULARIES
from reviewloop.engine.reading.signs import Sign, sign_at
from reviewloop.engine.reading.spans import without_overlaps
from reviewloop.engine.reading.tokens import Tokens

_SLIVER = Decimal("0.000001")
_DIGITS = re.compile(r"\.?\d(?:\d|[.,'’\s]\d)*")
_ONE_NUMBER = re.compile(rf"[(\s−–▲△$€£¥₹+-]*(?P<digits>{_DIGITS.pattern})[)\s$€£-]*")
_NO_CENTS = re.compile(r"[.,](?:--?|–|—)")


@dataclass(frozen=True)
class Amount:
    """`value` is unsigned and in the main unit. `currencies` are the ISO codes that the words could mean,
    and are none in "You owe 999."

    A malformed amount, such as "$1,20.00", is worth its likeliest reading plus a millionth. It so counts
    toward a limit, and yet equals no real price.
    """

    start: int
    end: int
    text: str
    value: Decimal
    currencies: frozenset[str]
    malformed: bool = False
    sign: Sign = Sign.PLUS


def read_amounts(text: str, locale: Locale) -> list[Amount]:
    """Every number that a currency sign, code or name makes money, beside it or in its column's heading."""
    amounts, may_have_headings = _in_prose(text, locale)
    if not may_have_headings:  # looking for tables would take as long again
        return amounts
    cells = [cell for cell in read_cells(text, locale) if cell.heading.currencies or cell.heading.scale != 1]
    return without_overlaps(list(filter(None, (_in_cell(cell, text, locale) for cell in cells))), amounts)


def amounts_in_prose(text: str, locale: Locale) -> list[Amount]:
    return _in_prose(text, locale)[0]


def _in_prose(text: str, locale: Locale) -> tuple[list[Amount], bool]:
    """And whether it has a currency or a scale that may be a heading's."""
    if locale.language in IDEOGRAPHIC:
        digits = money_in_digits(text, locale)
        found, may_have_headings = _in_prose(digits.text, locale.alphabetic)
        placed = ((one, *digits.as_written(one.start, one.end)) for one in found)
        amounts = [replace(one, start=start, end=end, text=text[start:end]) for one, start, end in placed]
        return amounts, may_have_headings
    tokens = Tokens(text)
    all_money, has_loose_currency = find_money(tokens, locale.alphabetic)
    amounts = []
    for money in all_money:
        start, end = tokens.start(money.first), tokens.end(money.last)
        if (
            tokens.is_digits(money.last)
            and (dash := _NO_CENTS.match(text, end))
            and "–" not in text[start:end]
        ):
            end = dash.end()
        value = money.value + _SLIVER if money.malformed else money.value
        number = _DIGITS.search(text, start, end)
        sign = sign_at(text, number.start() if number else start, end)
        amounts.append(Amount(start, end, text[start:end], value, money.currencies, money.malformed, sign))
    has_a_scale = "000" in tokens.words or not VOCABULARIES[locale.language].scales.keys().isdisjoint(
        tokens.words
    )
    return amounts, has_loose_currency or has_a_scale


def amount_under(heading: Heading, text: str, locale: Locale) -> Amount | None:
    """What a cell is worth, if it is one number with no scale of its own, and perhaps a currency's sign."""
    found = _ONE_NUMBER.fullmatch(text)
    number = found and read_number(found["digits"], locale)
    if not found or number is None:
        return None
    bare = Amount(*found.span("digits"), found["digits"], number, heading.currencies)
    amount = next(iter(amounts_in_prose(text, locale)), bare)
    return replace(amount, value=number * heading.scale, sign=sign_at(text, *found.span("digits")))


def _in_cell(cell: Cell, text: str, locale: Locale) -> Amount | None:
    amount = amount_under(cell.heading, text[cell.start : cell.end], locale)
    if amount and amount.currencies:
        return replace(amount, start=cell.start + amount.start, end=cell.start + amount.end)
    return None


def format_amount(value: Decimal, currency: str | None, locale: Locale) -> str:
    """The locale's way to write an amount, with every digit that it has and no decimals if it is whole."""
    places = _places(value)
    if places:
        places = max(places, get_currency_precision(currency) if currency else 2)
    digits = _digits(value, places, locale)
    if currency is None:
        return f"-{digits}" if value < 0 else digits
    choices = [frame.replace("1", digits) for frame in _frames(currency, locale)]
    written = next(
        (each for each in choices if _says(each, value.copy_abs(), {currency}, locale)), choices[1]
    )
    return f"-{written}" if value < 0 else written


def restyle_amount(like: Amount, value: Decimal, locale: Locale) -> str:
    """The text to put in place of `like` so that it says `value`, in the same style where that can be."""
    value = value.copy_abs()
    if read_number(like.text, locale) is not None:  # one end of a range
        return format_amount(value, None, locale)
    for written in _restylings(like, value, locale):
        if _says(written, value, like.currencies, locale):
            return written
    usual = [*sorted(locale.own_currencies), "USD", "EUR", "GBP", *sorted(like.currencies)]
    return format_amount(value, next((code for code in usual if code in like.currencies), None), locale)


def _says(text: str, value: Decimal, currencies: Set[str], locale: Locale) -> bool:
    read = read_amounts(text, locale)
    return (
        len(read) == 1
        and (read[0].text, read[0].value) == (text, value)
        and bool(read[0].currencies & currencies)
    )


def _restylings(like: Amount, value: Decimal, locale: Locale) -> Iterator[str]:
    """Ways to write the value, the closest to `like` first."""
    if old := _DIGITS.search(like.text):
        before, after = like.text[: old.start()], like.text[old.end() :]
        had_cents = bool(re.search(r"[.,]\d\d$", old[0]))
        places = max(_places(value), 2) if had_cents or _places(value) else 0
        digits = _digits(value, places, locale)
        if re.match(r"\d{4}", old[0]):
            digits = digits.replace(locale.group_mark, "")
        after = after.lstrip("万萬億亿兆千")  # the digits now say it all
        yield before + digits + (_NO_CENTS.sub("", after) if places else after)
    digits = format_amount(value, None, locale)
    tokens = Tokens(like.text)
    for marker in find_markers(tokens, locale.alphabetic):
        currency = like.text[tokens.start(marker.first) : tokens.end(marker.last)]
        space = " " if currency[-1].isalpha() else ""
        yield f"{currency}{space}{digits}" if marker.first == 0 else f"{digits} {currency}"


def _frames(currency: str, locale: Locale) -> Iterator[str]:
    """The amount 1 with the locale's sign, and then in plainer ways, in case that does not read back."""
    frame = format_currency(
        1, currency, locale=locale.cldr, currency_digits=False, decimal_quantization=False
    )
    frame = re.sub(r"1[.,]0+", "1", frame).replace("\xa0", " ")
    yield re.sub(r"(?<=[A-Z]{3})1", " 1", frame)
    yield f"{currency} 1" if locale.symbol_first else f"1 {currency}"
    yield f"1 {get_currency_name(currency, 2, locale.cldr)}"


def _places(value: Decimal) -> int:
    return len(f"{value:f}".partition(".")[2].rstrip("0"))


def _digits(value: Decimal, places: int, locale: Locale) -> str:
    whole, _, fraction = f"{value.copy_abs():f}".partition(".")
    # Babel works to 28 digits, and takes Swiss apostrophes for quoting, so it groups with English commas.
    pattern = locale.cldr.decimal_formats[None]
    grouped = format_decimal(Decimal(whole), pattern, "en") if len(whole) < 25 else whole
    grouped = grouped.replace(",", locale.group_mark)
    return grouped + (locale.decimal_mark + fraction.ljust(places, "0")[:places] if places else "")
