"""Finds a draft's figures, dates and times among those of the sources."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import time
from decimal import Decimal
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.values import as_time, readings_of
from reviewloop.engine.grounding.sources import Source, Sources, Where, found_in
from reviewloop.engine.reading.calendar_words import month_names
from reviewloop.engine.reading.dates import DateMention
from reviewloop.engine.reading.figures import Figure, read_figures
from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.spans import overlapping, without_overlaps
from reviewloop.engine.reading.times import TimeMention, read_times
from reviewloop.engine.reading.units import BASIS_POINT, MONEY, PERCENT, conversions
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.visible_text.rewriting import Span

_ANY = "any"  # the unit of a field's bare number, whose key may name one
_SHARES = (PERCENT, BASIS_POINT)
_MOST_PLACES = 20
_NO_CURRENCY: frozenset[str] = frozenset()
_BEFORE_A_PART = re.compile(r"(?:\d:|\d{4}-(?:\d\d-)?|\d-\d\dt|\d/\d\d?/)\Z")
_AFTER_A_PART = re.compile(r"(?i):\d\d| ?[ap]\.?m\b|/\d\d?/\d|/\d{4}|[月時点]|(?<=\d)[日号](?=\s|$|[(（])")
_SHORT_YEAR = re.compile(r"(?i)(?:['’]|fy ?|fiscal )\Z")


class _Known(NamedTuple):
    value: Decimal
    unit: str | None
    is_of_something_else: bool  # it counts what is no unit, or numbers a list, or is part of a code
    currencies: frozenset[str]
    span: Span | None
    source: Source

    @property
    def where(self) -> Where:
        return Where(self.source, self.span)


_Number = tuple[Decimal, str | None, bool, frozenset[str], Span | None]  # a `_Known` less its source


@dataclass(frozen=True)
class Stated:
    """A number of the draft, and the places that vouch for it."""

    start: int
    end: int
    places: list[Where]
    figure: Figure | None = None  # unless it is a date or a time


class Numbers:
    def __init__(self, sources: Sources) -> None:
        self._known = sorted(chain.from_iterable(sources.read(_numbers)), key=lambda one: one.value)
        self._values = [one.value for one in self._known]

    def stated_in(self, draft: Draft, sources: Sources) -> list[Stated]:
        """A date or a time counts as one, and is also grounded if each of its numbers stands alone."""
        wholes: list[DateMention | TimeMention] = without_overlaps(draft.dates, draft.times)
        parts: dict[int, list[list[Where]]] = {whole.start: [] for whole in wholes}
        stated = []
        places_of_part = cache(self._places_of_part)  # a table may have one year in every row
        for figure in draft.figures:
            if whole := overlapping(wholes, figure.start, figure.end):
                parts[whole.start].append(places_of_part(figure.value))
            elif figure.is_claim:
                stated.append(Stated(figure.start, figure.end, self.places_of(figure), figure))
        for whole in (whole for whole in wholes if parts[whole.start]):
            by_parts = parts[whole.start][0] if all(parts[whole.start]) else []
            stated.append(Stated(whole.start, whole.end, self._places_of_whole(whole, sources) or by_parts))
        return sorted(stated, key=lambda one: one.start)

    def places_of(self, figure: Figure) -> list[Where]:
        return list(dict.fromkeys(one.where for one in islice(self._matches(figure), _MOST_PLACES)))

    def _places_of_part(self, value: Decimal) -> list[Where]:
        same = self._equal_to(value)
        return [
            one.where
            for one in same
            if one.unit in (None, _ANY) and (value > 59 or not one.is_of_something_else)
        ]

    def _matches(self, figure: Figure) -> Iterator[_Known]:
        """The exact ones first."""
        low, high = _range_of(figure)
        yield from (one for one in self._equal_to(figure.value) if _fits(figure, one, exactly=True))
        yield from (one for one in self._between(low, high) if _fits(figure, one, exactly=False))
        for value, unit in conversions(figure.value, figure.unit or ""):
            yield from (one for one in self._equal_to(value) if one.unit == unit)
        if figure.unit == PERCENT:  # a field may hold 15% as 0.15
            fractions = self._between(low / 100, high / 100)
            yield from (one for one in fractions if one.unit == _ANY and one.value % 1)
        shown = figure.value / figure.scale
        if figure.scale > 1 and len(shown.normalize().as_tuple().digits) > 2:  # a table "in millions"
            yield from (one for one in self._equal_to(shown) if one.unit in (None, _ANY, MONEY))

    def _equal_to(self, value: Decimal) -> Iterator[_Known]:
        return self._between(value, value)

    def _between(self, low: Decimal, high: Decimal) -> Iterator[_Known]:
        first, last = bisect_left(self._values, low), bisect_right(self._values, high)
        return (self._known[at] for at in range(first, last))

    def _places_of_whole(self, whole: DateMention | TimeMention, sources: Sources) -> list[Where]:
        if isinstance(whole, TimeMention):
            return [place for reading in whole.readings for place in sources.index(_Times).get(reading, [])]
        years = sources.dates.get((whole.month, whole.day), {})
        return [place for year, places in years.items() if whole.year in (None, year) for place in places]


class _Times(dict[time, list[Where]]):
    def __init__(self, sources: Sources) -> None:
        for moment, place in chain.from_iterable(sources.read(_times)):
            self.setdefault(moment, []).append(place)


def _times(sources: list[Source], locale: Locale) -> list[tuple[time, Where]]:
    return [(moment, Where(source, span)) for source, (moment, span) in found_in(sources, locale, _times_in)]


def _times_in(leaf: Any, locale: Locale) -> Iterator[tuple[time, Span | None]]:
    if not isinstance(leaf, str):
        return
    with suppress(CheckError):
        if not Source("", leaf).is_prose:
            yield as_time(leaf, locale), None
    for mention in read_times(leaf, locale):
        yield from ((reading, (mention.start, mention.end)) for reading in mention.readings)


def _numbers(sources: list[Source], locale: Locale) -> list[_Known]:
    """In order of value, so that a later turn has only to merge the batches."""
    known = (_Known(*number, source) for source, number in found_in(sources, locale, _numbers_in))
    return sorted(known, key=lambda one: one.value)


def _numbers_in(leaf: Any, locale: Locale) -> Iterator[_Number]:
    if whole := readings_of(leaf, locale):
        yield from ((value.copy_abs(), _ANY, False, _NO_CURRENCY, None) for value in whole)
        return
    text = Source("", leaf).text
    for figure in read_figures(text, locale):
        if _is_part_of_a_moment(figure, text, locale):
            continue
        span = figure.start, figure.end
        is_of_something_else = figure.counts_something or not figure.is_claim
        yield figure.value, figure.unit, is_of_something_else, figure.currencies, span
        if not figure.is_claim and figure.unit is None and figure.value in (Decimal("0.5"), Decimal("0.25")):
            yield figure.value * 100, PERCENT, False, _NO_CURRENCY, span  # "half", "a quarter"
        before = text[max(figure.start - 7, 0) : figure.start]
        if figure.end - figure.start == 2 and _SHORT_YEAR.search(before):
            yield figure.value + 2000, None, False, _NO_CURRENCY, span


def _is_part_of_a_moment(figure: Figure, text: str, locale: Locale) -> bool:
    """The 40 of 00:10:40 and the 14 of March 14 vouch for no other number. A year still does."""
    if figure.unit or figure.value > 59:
        return False
    before = fold(text[max(figure.start - 12, 0) : figure.start])
    word = re.search(r"([a-z]+)\.? \Z", before)
    if word and word[1] != "may" and word[1] in month_names(locale.alphabetic.language, "wide"):
        return not figure.counts_something or text[figure.end].isalpha()
    return bool(_BEFORE_A_PART.search(before) or _AFTER_A_PART.match(text, figure.end))


def _range_of(figure: Figure) -> tuple[Decimal, Decimal]:
    """The values that it is a rounding of. After "about" or "over", its closing zeros tell nothing either."""
    value = figure.value
    step = figure.step
    if figure.hedge and value and not 1900 < value < 2100:
        step = max(step, Decimal(10) ** int(value.normalize().as_tuple().exponent))
    match figure.hedge:
        case "over":
            return value, value + step
        case "under":
            return value - step, value
    return value - step / 2, value + step / 2


def _fits(figure: Figure, known: _Known, *, exactly: bool) -> bool:
    """5% is not five days, and five candles are no rounding of $4.90."""
    if known.currencies and figure.currencies and not known.currencies & figure.currencies:
        return False
    if known.unit in (_ANY, figure.unit):
        return True
    if known.unit in _SHARES or (figure.unit not in (None, MONEY) and known.is_of_something_else):
        return False
    return None in (figure.unit, known.unit) and (exactly or figure.value >= 1000)
