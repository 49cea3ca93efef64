"""Finds a draft's figures, dates and times among those of the sources."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, cached_property
from itertools import chain, islice

from reviewloop.engine.grounding.counts import Counts
from reviewloop.engine.grounding.known_numbers import AS_PRINTED, Known, known_numbers
from reviewloop.engine.grounding.source import Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.grounding.times import Times
from reviewloop.engine.reading.dates import DateMention
from reviewloop.engine.reading.figures import Figure
from reviewloop.engine.reading.headings import read_heading
from reviewloop.engine.reading.signs import (
    Sign,
    are_opposed,
    words_sign_the_money,
    words_sign_the_temperature,
)
from reviewloop.engine.reading.spans import overlapping, without_overlaps
from reviewloop.engine.reading.times import TimeMention
from reviewloop.engine.reading.units import (
    BASIS_POINT,
    DEGREE,
    MONEY,
    PERCENT,
    YEAR,
    converted,
    is_temperature,
    kind_of,
)
from reviewloop.engine.reading.words import abbreviates, stem
from reviewloop.engine.reviews.draft import Draft

_SHARES = (PERCENT, BASIS_POINT)
_MOST_PLACES = 20
_HOLDS_A_PART = re.compile(r"(?i)day|month|year|hour|minute|time|date")
_AN_AGE = re.compile(r"s?[ ‑-]old\b")


@dataclass(frozen=True)
class Stated:
    """A number of the draft, and the places that vouch for it."""

    start: int
    end: int
    places: list[Where]
    figure: Figure | None = None  # unless it is a date or a time


class Numbers:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._known = sorted(chain.from_iterable(sources.read(known_numbers)), key=lambda one: one.value)
        self._values = [one.value for one in self._known]

    def stated_in(self, draft: Draft) -> list[Stated]:
        """A date or a time counts as one, and is also grounded if each of its numbers stands alone."""
        wholes: list[DateMention | TimeMention] = without_overlaps(draft.dates, draft.times)
        parts: dict[int, list[list[Where]]] = {whole.start: [] for whole in wholes}
        stated = []
        places_of_part = cache(self._places_of_part)  # a table may have one year in every row
        for figure in draft.figures:
            if whole := overlapping(wholes, figure.start, figure.end):
                parts[whole.start].append(places_of_part(figure.value))
            elif figure.is_claim and (places := self._places_of(figure, draft)) is not None:
                stated.append(Stated(figure.start, figure.end, places, figure))
        for whole in (whole for whole in wholes if parts[whole.start]):
            by_parts = parts[whole.start][0] if all(parts[whole.start]) else []
            stated.append(Stated(whole.start, whole.end, self._places_of_whole(whole) or by_parts))
        return sorted(stated, key=lambda one: one.start)

    def _places_of(self, figure: Figure, draft: Draft) -> list[Where] | None:
        """None if it only counts what the draft itself goes on to list."""
        readings = list(figure.readings)
        if figure.unit == YEAR and _AN_AGE.match(draft.text, figure.end):  # as in "Ana, 23, said"
            readings.append(replace(figure, unit=None))
        matches = chain.from_iterable(map(self._matches, readings))
        agreeing = (one.where for one in matches if _signs_agree(figure, one.where, draft))
        if places := list(dict.fromkeys(islice(agreeing, _MOST_PLACES))):
            return places
        in_other_units = chain.from_iterable(map(self._in_other_units, readings))
        if places := [one.where for one in islice(in_other_units, _MOST_PLACES)]:
            return places
        return self._sources.index(Counts).places_of(figure, draft, self._counted)

    def _places_of_part(self, value: Decimal) -> list[Where]:
        def may_be_a_part(known: Known) -> bool:
            if known.is_field:
                return value > 59 or bool(_HOLDS_A_PART.search(known.where.source.key))
            return known.figure.unit is None and (value > 59 or not known.is_of_something_else)

        return [one.where for one in self._equal_to(value) if may_be_a_part(one)]

    def _places_of_whole(self, whole: DateMention | TimeMention) -> list[Where]:
        if isinstance(whole, TimeMention):
            times = self._sources.index(Times)
            return [place for reading in whole.readings for place in times.get(reading, [])]
        years = self._sources.dates.get((whole.month, whole.day), {})
        return [place for year, places in years.items() if whole.year in (None, year) for place in places]

    def _matches(self, figure: Figure) -> Iterator[Known]:
        """The exact ones first."""
        low, high = _range_of(figure)
        yield from (one for one in self._equal_to(figure.value) if _fits(figure, one, exactly=True))
        yield from (one for one in self._between(low, high) if _fits(figure, one, exactly=False))
        if figure.unit == PERCENT:  # a field may hold 15% as 0.15
            fractions = self._between(low / 100, high / 100)
            yield from (
                one
                for one in fractions
                if one.is_field and one.figure.unit in (None, PERCENT) and one.value != int(one.value)
            )
        for scale in self._scales_of_fields if figure.scale > 1 else ():
            unscaled = self._between(low / scale, high / scale)
            yield from (
                one for one in unscaled if one.is_field and not one.figure.unit and one.figure.scale == 1
            )

    def _in_other_units(self, figure: Figure) -> Iterator[Known]:
        """74°C is 165°F, as far as its digits go. But a month is no rounding of 20 days."""
        if figure.unit is None or figure.unit == MONEY:
            return
        last_digit = Decimal(10) ** int(figure.value.normalize().as_tuple().exponent)
        leeway = max(min(figure.step / 2, figure.value / 20), min(last_digit / 2, figure.value / 50))
        if is_temperature(figure.unit):
            leeway = max(leeway, figure.step / 2, figure.value / 100)  # ovens' dials go in fives
        said = -figure.value if figure.sign is Sign.MINUS else figure.value
        low, high = _range_of(figure) if figure.hedge else (said - leeway, said + leeway)
        for known in self._by_kind.get(kind_of(figure.unit), ()):
            given = -known.value if known.where.sign is Sign.MINUS else known.value
            value = converted(given, known.figure.unit or "", figure.unit)
            if value is not None and low <= value <= high and _rates_agree(figure, known.figure):
                yield known

    def _equal_to(self, value: Decimal) -> Iterator[Known]:
        return self._between(value, value)

    def _between(self, low: Decimal, high: Decimal) -> Iterator[Known]:
        first, last = bisect_left(self._values, low), bisect_right(self._values, high)
        return (self._known[at] for at in range(first, last))

    @cached_property
    def _by_kind(self) -> dict[str, list[Known]]:
        """One of each quantity."""
        distinct = {
            (one.figure.unit, one.figure.per, one.value, one.where.sign): one for one in reversed(self._known)
        }
        by_kind: dict[str, list[Known]] = {}
        for known in distinct.values():
            by_kind.setdefault(kind_of(known.figure.unit), []).append(known)
        return by_kind

    @cached_property
    def _counted(self) -> set[str]:
        """The things of which the sources give a number."""
        figures = (one.figure for one in self._known if one.value < 1900)
        return {stem(one.counted) for one in figures if one.counted and one.is_claim}

    @cached_property
    def _scales_of_fields(self) -> set[Decimal]:
        """As a record's `"unit": "USD millions"` gives one to its other fields."""
        texts = {one.value for one in self._sources.all if isinstance(one.value, str) and not one.is_prose}
        scales = {read_heading(text, self._sources.locale).scale for text in texts if not text[:1].isdigit()}
        return {scale for scale in scales if scale > 1}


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


def _fits(said: Figure, known: Known, *, exactly: bool) -> bool:
    """5% is not five days, five candles are no rounding of $4.90, and an order's id is no amount."""
    given = known.figure
    if given.currencies and said.currencies and not given.currencies & said.currencies:
        return False
    if not (known.is_field or _rates_agree(said, given)):
        return False
    if given.unit == AS_PRINTED:
        return exactly and said.unit is None and said.scale == 1
    if known.role == "id":
        return exactly and said.unit is None
    if known.role and said.unit in (MONEY, *_SHARES):
        return False
    if said.unit == given.unit or (known.is_field and None in (said.unit, given.unit)):
        return True
    if said.unit and given.unit:
        return DEGREE in (said.unit, given.unit) and is_temperature(said.unit) and is_temperature(given.unit)
    if given.unit in _SHARES:
        return False
    if said.unit not in (None, MONEY) and known.is_of_something_else:  # unless that is the unit, as "tbs" is
        return abbreviates(given.counted, said.unit.rpartition("-")[2] + "s")
    return exactly or said.value >= 1000


def _rates_agree(said: Figure, given: Figure) -> bool:
    """Other words may say "daily", or what a price is for. But 25 mg is never 25 mg/kg."""
    if said.per and given.per:
        return said.per == given.per
    is_a_measure = said.unit not in (None, MONEY) and given.unit is not None
    return not is_a_measure or kind_of(said.per or given.per) in ("", "duration")


def _signs_agree(figure: Figure, place: Where, draft: Draft) -> bool:
    if not are_opposed(figure.sign, place.sign):
        return True
    sentence = draft.text[slice(*draft.sentence_at(figure.start))]
    if figure.unit == MONEY:
        return words_sign_the_money(figure.sign, sentence, place.source.label)
    return words_sign_the_temperature(figure.sign, sentence)
