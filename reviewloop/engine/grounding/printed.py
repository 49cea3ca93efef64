"""Finds a field's value in the sources, however they write that number, date or text."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, chain, islice
from typing import Any

import babel
from babel.numbers import get_currency_name, get_currency_symbol

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.values import iso_date_in, iso_moment_in
from reviewloop.engine.grounding.source import Source, Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.grounding.times import Times
from reviewloop.engine.grounding.values import to_cents
from reviewloop.engine.reading.cells import read_cells, set_apart
from reviewloop.engine.reading.currencies import is_currency
from reviewloop.engine.reading.figures import read_figures
from reviewloop.engine.reading.locales import Locale, get_locale
from reviewloop.engine.reading.printed_dates import PrintedDate, printed_dates
from reviewloop.engine.reading.printed_numbers import (
    PrintedNumber,
    decimal_mark_of,
    printed_numbers,
    readings_of_printed,
)
from reviewloop.engine.reading.signs import Sign
from reviewloop.engine.reading.spans import overlapping
from reviewloop.engine.reading.times import read_times
from reviewloop.engine.reading.words import Word, keys_of, read_words

_MOST_PLACES = 200
_AMOUNT = re.compile(
    r"(?P<minus>[-−]?)(?P<sign>[^\w\s.#]|[A-Z]{3} )? ?(?P<number>\d[\d.,'’\s]*?) ?"
    r"(?P<unit>[^\w\s.]| [A-Z]{3})?"
)
_CLOCK = re.compile(r"(?:[01]\d|2[0-3])(?::[0-5]\d){1,2}", re.ASCII)
_ADDRESS = re.compile(r"\S+@\S+|\w+://\S+|www\.\S+")
_GOES_ON_BEFORE = re.compile(r"\d[-/.,]\Z")
_GOES_ON_AFTER = re.compile(r"[-/.,]\d")
_SHORTEST_REGROUPED = 8  # characters. 12345 is not 123.45, but an IBAN is the same with and without spaces
_SIGNS = {"USD": "$", "CAD": "$", "AUD": "$", "INR": "Rs", "CNY": "元", "JPY": "円", "CHF": "Fr."}


class Printed:
    def __init__(self, sources: Sources) -> None:
        self._all = [_with_cells_apart(source, sources.locale) for source in sources.all]
        self._sources = sources
        self._locale = sources.locale
        self._texts = [source for source in self._all if isinstance(source.value, str)]

    def places_of(self, value: Any, *, unsigned: bool = False) -> list[Where]:
        """With `unsigned`, 50 is also found as -50, as a document prints a discount."""
        if not isinstance(value, str):
            return self._of_number(Decimal(value), unsigned) or self._in_words.get(Decimal(value), [])
        value = value.strip()
        if days := days_of(value):
            return self._of_moment(value, days) or self._of_text(value)
        if _CLOCK.fullmatch(value):
            clock = time.fromisoformat(value)
            return self._of_text(value) or self._sources.index(Times).get(clock, [])[:_MOST_PLACES]
        if (amount := _AMOUNT.fullmatch(value)) and not re.match(r"0\d", amount["number"]):
            as_number = [
                place
                for reading in readings_of_printed(amount["number"], ".")
                for place in self._of_number(-reading if amount["minus"] else reading, unsigned)
                if not (value.isdecimal() and re.match(r"0\d", place.evidence(0, 0).quote))
            ]
            if as_number or re.fullmatch(r"\d+[.,]\d\d?", amount["number"]) or amount["minus"]:
                return as_number
        return self._of_text(value) or self._of_currency(value) or self._of_each_line(value)

    @cached_property
    def dates(self) -> list[tuple[Source, PrintedDate]]:
        found = [
            (source, PrintedDate(0, len(source.text), (day,)))
            for source in self._all
            if isinstance(source.value, date) and (day := iso_date_in(source.value))
        ]
        for source in self._texts:
            day_first = not self._locale.month_first or decimal_mark_of(source.text) == ","
            found += [(source, one) for one in printed_dates(source.text, day_first=day_first)]
        return found

    @cached_property
    def numbers(self) -> list[tuple[Source, PrintedNumber]]:
        """The 7 of a date vouches for no quantity. Its year still does for a year."""
        found = []
        dates = defaultdict(list)
        for source, one in self.dates:
            if not source.text[one.start : one.end].isdecimal():
                dates[source.name].append(one)
        for source in self._all:
            if isinstance(value := source.value, Decimal):
                readings = tuple(dict.fromkeys([value.copy_abs(), _less_float_noise(value)]))
                found.append(
                    (
                        source,
                        PrintedNumber(0, len(source.text), readings, Sign.MINUS if value < 0 else Sign.PLUS),
                    )
                )
        for source in self._texts:
            for number in printed_numbers(source.text):
                if number.end - number.start == 4 or not overlapping(
                    dates[source.name], number.start, number.end
                ):
                    found.append((source, number))
        return found

    @cached_property
    def _by_value(self) -> dict[Decimal, list[tuple[Source, PrintedNumber]]]:
        found = defaultdict(list)
        for source, number in self.numbers:
            for reading in (*number.readings, *(one / 100 for one in number.readings if number.is_percent)):
                found[reading].append((source, number))
        return dict(found)

    @cached_property
    def _by_day(self) -> dict[date, list[Where]]:
        found = defaultdict(list)
        for source, one in self.dates:
            for day in one.readings:
                found[day].append(Where(source, (one.start, one.end)))
        return dict(found)

    @cached_property
    def _in_words(self) -> dict[Decimal, list[Where]]:
        """Such as "two" and "1.2 million", in the rubric's language."""
        found = defaultdict(list)
        with suppress(CheckError):
            for source in self._texts:
                for figure in read_figures(source.text, self._locale):
                    if figure.is_claim and (
                        figure.scale > 1 or not re.search(r"\d", source.text[figure.start : figure.end])
                    ):
                        found[figure.value].append(Where(source, (figure.start, figure.end)))
        return dict(found)

    @cached_property
    def _words(self) -> list[tuple[Source, list[Word], str, list[int]]]:
        """Each source's words, all their letters in a row, and where in that row each word starts."""
        each = ((source, read_words(source.text)) for source in self._all)
        return [
            (source, words, "".join(word.key for word in words), [0, *accumulate(len(w.key) for w in words)])
            for source, words in each
        ]

    def _of_number(self, value: Decimal, unsigned: bool) -> list[Where]:
        same = self._by_value.get(value.copy_abs(), [])
        wrong_sign = Sign.PLUS if value < 0 else None if unsigned else Sign.MINUS
        fitting = (one for one in same if one[1].sign is not wrong_sign)
        return [Where(source, (number.start, number.end)) for source, number in islice(fitting, _MOST_PLACES)]

    def _of_moment(self, value: str, days: tuple[date, ...]) -> list[Where]:
        places = [place for day in days for place in self._by_day.get(day, [])][:_MOST_PLACES]
        moment = iso_moment_in(value)
        if not moment or (clock := time(moment.hour, moment.minute)) == time():
            return places

        def has_the_time(place: Where) -> bool:
            start, end = place.span or (0, 0)
            around = place.source.text[max(start - 40, 0) : end + 40]
            return f"{clock:%H:%M}" in around or any(
                clock in one.readings for one in read_times(around, get_locale("en"))
            )

        return list(filter(has_the_time, places))

    def _of_text(self, value: str) -> list[Where]:
        keys = keys_of(value)
        found = self._literally(value) if not keys or _ADDRESS.fullmatch(value) else self._as_words(keys)
        return list(islice(found, _MOST_PLACES))

    def _literally(self, value: str) -> Iterator[Where]:
        before, after = (
            r"(?<![\w.+-])" if value[0].isalnum() else "",
            r"(?!\w|[./-]\w)" if value[-1].isalnum() else "",
        )
        return self._matching(re.compile(f"{before}{re.escape(value)}{after}", re.IGNORECASE))

    def _matching(self, pattern: re.Pattern[str]) -> Iterator[Where]:
        return (
            Where(source, found.span()) for source in self._texts for found in pattern.finditer(source.text)
        )

    def _as_words(self, keys: list[str]) -> Iterator[Where]:
        letters = "".join(keys)
        may_regroup = len(letters) >= _SHORTEST_REGROUPED or not any(map(str.isdigit, keys))
        for source, words, row, starts in self._words:
            at = -1
            while (at := row.find(letters, at + 1)) >= 0:
                first, after = bisect_left(starts, at), bisect_left(starts, at + len(letters))
                if (starts[first], starts[after]) != (at, at + len(letters)):
                    continue
                span = words[first].start, words[after - 1].end
                if (may_regroup or [word.key for word in words[first:after]] == keys) and _is_whole(
                    source.text, *span
                ):
                    yield Where(source, span)

    def _of_currency(self, code: str) -> list[Where]:
        """Also by its sign or short name, unless the sources name another currency with that sign."""
        if not (len(code) == 3 and is_currency(code)):
            return []
        signs = {get_currency_symbol(code, "en"), _SIGNS.get(code, code), *_at_home(code)}
        if named := self._naming(code):
            return named
        if any(self._naming(other) for other, sign in _SIGNS.items() if sign in signs):
            return []
        any_sign = "|".join(re.escape(sign.rstrip(".")) for sign in sorted(signs))
        signed = self._matching(re.compile(rf"(?<![^\W\d])(?:{any_sign})(?![^\W\d])|(?:{any_sign})(?<!\w)"))
        short = (place for name in _names(code) for place in self._of_text(name.split()[-1]))
        return list(islice(chain(signed, short), _MOST_PLACES))

    def _naming(self, code: str) -> list[Where]:
        return [place for name in (code, *_names(code)) for place in self._of_text(name)]

    def _of_each_line(self, value: str) -> list[Where]:
        """An address that stands beside another column is not in one piece."""
        parts = [part.strip() for part in re.split(r"\n|, (?!\d{3}\b)", value) if part.strip()]
        places = [self._of_text(part) for part in parts] if len(parts) > 1 else [[]]
        return places[0] if all(places) else []


def days_of(value: str) -> tuple[date, ...]:
    """What a text means, if it is a date and nothing else."""
    if day := iso_date_in(value):
        return (day,) if len(value) == len("2014-05-07") or iso_moment_in(value) else ()
    dates = printed_dates(value, day_first=False) if len(value) < 40 and not value.isdecimal() else []
    return dates[0].readings if dates and dates[0][:2] == (0, len(value)) else ()


def _with_cells_apart(source: Source, locale: Locale) -> Source:
    if not isinstance(source.value, str) or "," not in source.value:
        return source
    return source._replace(value=set_apart(source.value, read_cells(source.value, locale)))


def _is_whole(text: str, start: int, end: int) -> bool:
    """Whether it is more than a part of a longer number or code."""
    before = text[max(start - 4, 0) : start]
    after = text[end : end + 3]
    inner = text[start:end]
    in_groups = re.search(r"\d \d", inner)
    if inner[0].isdecimal() and (
        _GOES_ON_BEFORE.search(before)
        or (re.search(r"[A-Z]\Z", before) and not is_currency(before[-3:]))
        or (in_groups and re.search(r"\d \Z", before))
    ):
        return False
    if inner[-1].isdecimal():
        return not (
            _GOES_ON_AFTER.match(after)
            or re.match(r"[A-Z](?![a-z])", after)
            or (in_groups and re.match(r" \d", after))
        )
    return not (re.search(r"\d", inner) and after[:1].isdecimal())


def _names(code: str) -> list[str]:
    return [get_currency_name(code, count, "en") for count in (1, 2)]


def _at_home(code: str) -> Iterator[str]:
    """Its sign in its own country, such as zł. A currency's code begins with its country's."""
    with suppress(babel.UnknownLocaleError, ValueError):
        yield get_currency_symbol(code, babel.Locale.parse(f"und_{code[:2]}"))


def _less_float_noise(value: Decimal) -> Decimal:
    """A tool's 35.52999999999997 is 35.53."""
    cents = to_cents(value)
    return (
        cents
        if len(value.as_tuple().digits) > 14 and abs(cents - value.copy_abs()) < Decimal("1e-9")
        else value.copy_abs()
    )
