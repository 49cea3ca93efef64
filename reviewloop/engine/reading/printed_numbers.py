"""Numbers as documents print them: 4.904,94 and 4,904.94 and 4 904,94 alike, each only as a whole."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from reviewloop.engine.reading.currencies import is_currency
from reviewloop.engine.reading.signs import Sign, sign_at

_RUN = re.compile(r"(?:(?<![\w.,])\.(?=\d))?\d+(?:(?:[.,'’](?=\d)|[\xa0\u202f\u2009](?=\d{3}(?!\d)))\d+)*")
_SPACED = re.compile(r"[1-9]\d{0,2}(?: \d{3}){1,5}(?:[.,]\d+)?(?![.,]?\d)")
_WHOLE = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}([{groups}])(?:\d\d\2)*\d{{3}}(?:\2\d{{3}})*)(?:[{mark}](\d+))?")
    for mark, groups in ((".", ",'’\\s"), (",", ".'’\\s"))
}
_TWO_PLACES = re.compile(r"(?<![\d.,/-])\d[\d.,']*?([.,])\d\d(?![\d/]|[.,-]\d)")
_MARKED_GROUP = re.compile(r"\d[.,'’]\d{3}[.,]\d\d(?!\d)")
_JOINED_BEFORE = re.compile(r"\d[-/:]\Z")
_JOINED_AFTER = re.compile(r"[-/:]\d")
_CAPITALS_BEFORE = re.compile(r"[A-Z]{2,}\Z")
_PHONE_OR_IBAN = re.compile(
    r"\+\d{1,3}(?: \(?\d+\)?){3,8}(?![.,]?\d)|\b[A-Z]{2}\d\d(?: \d{4}){2,7}(?: \d{1,3})?(?![.,]?\d)"
)
_LONGEST = 60


class PrintedNumber(NamedTuple):
    start: int
    end: int
    readings: tuple[Decimal, ...]  # 1.234 has two, where nothing shows which mark the decimals take
    sign: Sign
    is_percent: bool = False


def decimal_mark_of(text: str) -> str | None:
    """The one that its amounts have, if they agree well enough."""
    marks = Counter(_TWO_PLACES.findall(text))
    return next((mark for mark, other in (".,", ",.") if marks[mark] > 2 * marks[other]), None)


def readings_of_printed(printed: str, mark: str | None = None) -> tuple[Decimal, ...]:
    if len(printed) > _LONGEST:
        return ()
    found = {}
    for each, pattern in _WHOLE.items():
        if whole := pattern.fullmatch(printed):
            found[each] = Decimal(f"0{''.join(filter(str.isdecimal, whole[1]))}.{whole[3] or ''}")
    return (found[mark],) if mark in found else tuple(dict.fromkeys(found.values()))


def printed_numbers(text: str) -> Iterator[PrintedNumber]:
    text = _PHONE_OR_IBAN.sub(lambda found: "_" * len(found[0]), text)  # their groups are no numbers
    mark = decimal_mark_of(text)
    spaces_may_group = not _MARKED_GROUP.search(text)
    at = 0
    while found := _RUN.search(text, at):
        start, at = found.span()
        spans = [(start, at)]
        if (spaced := _SPACED.match(text, start)) and not _JOINED_BEFORE.search(
            text, max(start - 2, 0), start
        ):
            # "2 450,00" is one number, unless the text groups in another way or the line shows a product.
            end = spaced.end()
            spans = [(start, end)]
            if not spaces_may_group or _is_a_count_and_a_price(text, start, at, end, mark):
                spans.append((start, at))
            else:
                at = end
        yield from filter(None, (_standing_alone(text, *span, mark) for span in spans))


def _is_a_count_and_a_price(text: str, start: int, between: int, end: int, mark: str | None) -> bool:
    count = int(text[start:between])
    prices = readings_of_printed(text[between + 1 : end], mark)
    rest = text[end : end + 200].partition("\n")[0]
    later = {
        value
        for one in (*_RUN.findall(rest), *_SPACED.findall(rest))
        for value in readings_of_printed(one, mark)
    }
    return any(count * price in later for price in prices)


def _standing_alone(text: str, start: int, end: int, mark: str | None) -> PrintedNumber | None:
    """None for a part of a code, a time or a date."""
    before = text[max(start - 8, 0) : start]
    printed = text[start:end]
    if printed.isdecimal():
        capitals = _CAPITALS_BEFORE.search(before)
        if _JOINED_BEFORE.search(before) or _JOINED_AFTER.match(text, end):
            return None
        if capitals and not is_currency(capitals[0][-3:]):
            return None
    if not (readings := readings_of_printed(printed, mark)):
        return None
    is_percent = text[end : end + 2].lstrip().startswith("%")
    return PrintedNumber(start, end, readings, sign_at(text, start, end), is_percent)
