"""Dates as documents print them, in whatever language. A rubric's locale says little about its suppliers'."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from typing import NamedTuple

import babel

from reviewloop.engine.reading.date_parts import full_year
from reviewloop.engine.reading.folding import fold

_LANGUAGES = "en de de_AT fr es nl it pt da sv nb fi pl cs sk sl hr hu ro bg el tr ru uk lt lv et ca id"
_MORE_MONTHS = {"sept": 9, "mrz": 3, "maerz": 3, "setiembre": 9, "fev": 2, "juil": 7}

_MONTH = r"(?P<name>[^\W\d_]{3,12})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|ste|de|e|o)?"
_YEAR = r"(?P<year>(?:19|20)\d\d|'?\d\d(?![.,:]\d))(?!\d)"
_GAP = r"[\s.,/-]{0,4}(?:(?:de|del|of) )?"
_NO_NUMBER_BEFORE = r"(?<!\d)(?<!\d[.,])"
_NAMED = [
    re.compile(rf"(?=({_NO_NUMBER_BEFORE}{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}))"),
    re.compile(rf"(?=((?<![^\W\d_]){_MONTH}[\s./-]{{0,3}}{_DAY}[\s.,/-]{{1,4}}{_YEAR}))"),
    re.compile(
        rf"(?=((?<!\d)(?P<year>(?:19|20)\d\d)[ .-]{{1,2}}{_MONTH}[ .-]{{1,2}}{_DAY}(?![\d]|[.,:]\d)))"
    ),
]
_NUMERIC = re.compile(
    r"(?<!\d)(?<!\d[./,])(\d{1,4}) ?([-/.]) ?(\d\d?) ?\2 ?(\d{1,4})(?!\d|[.,/]\d|-\d{3})"
    r"|(?<![\d.,/-])((?:19|20)\d\d)(\d\d)(\d\d)(?![\d/-]|[.,]\d)"
)
_IDEOGRAPHIC = re.compile(r"(?<!\d)(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일号]?")


class PrintedDate(NamedTuple):
    start: int
    end: int
    readings: tuple[date, ...]  # two, where nothing says whether the day or the month comes first


def printed_dates(text: str, *, day_first: bool) -> list[PrintedDate]:
    """Without `day_first`, the order is taken from the text's other dates, or else left open."""
    folded = fold(text)
    named = [*_named(folded), *_ideographic(text)]
    numeric = list(_NUMERIC.finditer(folded))
    triples = [(int(found[1]), int(found[3])) for found in numeric if found[1] and len(found[1]) <= 2]
    shown_day_first = any(second <= 12 < first <= 31 for first, second in triples)
    shown_month_first = any(first <= 12 < second <= 31 for first, second in triples)
    if shown_day_first != shown_month_first:
        orders = [shown_day_first]
    else:
        orders = [True] if day_first else [True, False]
    spelt = {day for one in named for day in one.readings}
    found = [*named, *(_numeric(one, orders, spelt) for one in numeric)]
    return sorted(one for one in found if one.readings)


def _named(folded: str) -> Iterator[PrintedDate]:
    taken: set[int] = set()  # in "7 May 14, 2020", the first pattern's reading stands
    for pattern in _NAMED:
        for found in pattern.finditer(folded):
            year = full_year(found["year"].lstrip("'"))
            day = int(found["day"])
            days = _existing(*((year, month, day) for month in sorted(_months_named(found["name"]))))
            is_whole = len(found["year"]) == 4
            if days and (
                is_whole
                or not re.match(r"(?:st|nd|rd|th)?[ ,]{1,3}(?:19|20)\d\d", folded[found.end(1) :][:9])
            ):
                if found.start("name") not in taken:
                    yield PrintedDate(*found.span(1), days)
                taken.add(found.start("name"))


def _ideographic(text: str) -> Iterator[PrintedDate]:
    for found in _IDEOGRAPHIC.finditer(text):
        yield PrintedDate(*found.span(), _existing((int(found[1]), int(found[2]), int(found[3]))))


def _numeric(found: re.Match[str], orders: list[bool], spelt: set[date]) -> PrintedDate:
    first, mark, second, third = found.groups()[:4] if found[1] else (found[5], "", found[6], found[7])
    if len(first) == 4:
        return PrintedDate(
            *found.span(), _existing((int(first), int(second), int(third))) if len(third) < 3 else ()
        )
    if len(first) > 2 or len(third) not in (2, 4):
        return PrintedDate(*found.span(), ())
    year = full_year(third)
    by_order = {True: (year, int(second), int(first)), False: (year, int(first), int(second))}
    both = _existing(*by_order.values())
    likely_orders = [True] if mark == "." else orders
    likely = _existing(*(by_order[day_first] for day_first in likely_orders))
    also_spelt = tuple(day for day in likely if day in spelt)
    return PrintedDate(*found.span(), also_spelt or likely or both)


def _existing(*days: tuple[int, int, int]) -> tuple[date, ...]:
    found = []
    for day in days:
        with suppress(ValueError):
            found.append(date(*day))
    return tuple(dict.fromkeys(found))


def _months_named(name: str) -> set[int]:
    """English goes first: it is the likeliest, and spares loading the others."""
    return _months("en").get(name) or _months(_LANGUAGES).get(name) or set()


@cache
def _months(languages: str) -> dict[str, set[int]]:
    months = {name: {number} for name, number in _MORE_MONTHS.items()}
    for language in languages.split():
        for widths in babel.Locale.parse(language).months.values():
            for number, name in (*widths["wide"].items(), *widths["abbreviated"].items()):
                months.setdefault(fold(name).split()[-1].removeprefix("d'").rstrip("."), set()).add(number)
    return months
