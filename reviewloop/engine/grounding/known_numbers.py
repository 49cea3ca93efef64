"""The numbers that the sources give, each with what its place says of it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from reviewloop.engine.grounding.source import Source, Where
from reviewloop.engine.grounding.sources import found_in
from reviewloop.engine.grounding.values import Spot, whole_numbers_in
from reviewloop.engine.reading.calendar_words import month_names
from reviewloop.engine.reading.figures import Figure, figures_in_prose
from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.headings import NO_HEADING, Heading, Role
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.units import PERCENT

AS_PRINTED = "printed"  # as a unit, which fits only a bare number
_BEFORE_A_PART = re.compile(r"(?:\d:|\d{4}-(?:\d\d-)?|\d{4}/(?:\d\d?/)?|\d-\d\dt|\d/\d\d?/)\Z")
_AFTER_A_PART = re.compile(r"(?i):\d| ?[ap]\.?m\b|/\d\d?/\d|/\d{4}|[月時点]|(?<=\d)[日号](?=\s|$|[(（])")
_SHORT_YEAR = re.compile(r"(?i)(?:['’]|fy ?|fiscal )\Z")


class Known(NamedTuple):
    value: Decimal
    figure: Figure
    is_field: bool  # a bare number in data, which may be of any unit unless its name gives one
    role: Role | None
    where: Where

    @property
    def is_of_something_else(self) -> bool:
        """It counts what is no unit, or numbers a list, or is part of a code."""
        return bool(self.figure.counted) or not self.figure.is_claim


_Number = tuple[Figure, bool, Role | None]


def known_numbers(sources: list[Source], locale: Locale) -> list[Known]:
    """In order of value, so that a later turn has only to merge the batches."""
    found = found_in(sources, locale, _numbers_in)
    return sorted(
        (Known(number[0].value, *number, place) for number, place in found), key=lambda one: one.value
    )


def _numbers_in(leaf: Any, heading: Heading, locale: Locale) -> Iterator[tuple[_Number, Spot]]:
    if whole := whole_numbers_in(leaf, heading, locale):
        for value, spot in whole:
            role = heading.role if value == value.to_integral_value() else None
            yield from (((figure, True, role), spot) for figure in _under(heading, Figure(0, 0, value)))
        return
    text = Source("", leaf).text
    figures = figures_in_prose(text, locale)
    is_a_cell = heading != NO_HEADING and len(figures) == 1 and not re.search(r"[^\W\d]", text)
    for figure in figures:
        if not _is_part_of_a_moment(figure, text, locale):
            readings = _under(heading, figure) if is_a_cell else _readings(figure, text)
            yield from (((one, False, None), Spot((figure.start, figure.end), one.sign)) for one in readings)


def _under(heading: Heading, figure: Figure) -> list[Figure]:
    """4,218 under "in millions" may be repeated as it is printed, but not as $4,218."""
    headed = figure.under(heading)
    if headed.otherwise is None:
        return [headed]
    is_exempt = figure.value in heading.values_of(figure.value)
    return [headed, figure if is_exempt else replace(figure, unit=AS_PRINTED)]


def _readings(figure: Figure, text: str) -> Iterator[Figure]:
    yield from figure.readings
    if not figure.is_claim and figure.unit is None and figure.value in (Decimal("0.5"), Decimal("0.25")):
        yield Figure(figure.start, figure.end, figure.value * 100, unit=PERCENT)  # "half", "a quarter"
    if figure.end - figure.start == 2 and _SHORT_YEAR.search(text, max(figure.start - 7, 0), figure.start):
        yield Figure(figure.start, figure.end, figure.value + 2000)


def _is_part_of_a_moment(figure: Figure, text: str, locale: Locale) -> bool:
    """The 40 of 00:10:40 and the 14 of March 14 vouch for no other number. A year still does."""
    if figure.unit or figure.value > 59:
        return False
    before = fold(text[max(figure.start - 12, 0) : figure.start])
    word = re.search(r"([a-z]+)\.? \Z", before)
    if word and word[1] != "may" and word[1] in month_names(locale.alphabetic.language, "wide"):
        return not figure.counted or text[figure.end].isalpha()
    return bool(_BEFORE_A_PART.search(before) or _AFTER_A_PART.match(text, figure.end))
