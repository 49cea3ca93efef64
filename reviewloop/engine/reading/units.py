"""What a number counts, where that is a share, a time or a measure. The names are CLDR's."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import product

from babel.units import format_unit

from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.tokens import Tokens

PERCENT, BASIS_POINT, MONEY = "concentr-percent", "concentr-permyriad", "money"
# Each unit's size among those that it can be turned into.
_SCALES: tuple[dict[str, int], ...] = (
    {PERCENT: 100, BASIS_POINT: 1},
    {"duration-second": 1, "duration-minute": 60, "duration-hour": 3600, "duration-day": 86400},
    {"duration-day": 1, "duration-week": 7, "duration-month": 30, "duration-year": 365},
    {"duration-month": 1, "duration-year": 12, "duration-decade": 120},
    {"length-millimeter": 1, "length-centimeter": 10, "length-meter": 1000, "length-kilometer": 10**6},
    {"length-inch": 1, "length-foot": 12, "length-mile": 63360},
    {"mass-milligram": 1, "mass-gram": 1000, "mass-kilogram": 10**6},
    {"volume-milliliter": 1, "volume-liter": 1000},
    {"digital-megabyte": 1, "digital-gigabyte": 1000, "digital-terabyte": 10**6},
)
_MORE = {
    PERCENT: "per cent, per cento, pct, percentage point, percentage points, prozentpunkte, por cento",
    BASIS_POINT: "basis point, basis points, bps, bp",
    "duration-day": "tagen, werktage, werktagen, werkdagen, night, nights",
    "duration-month": "monaten",
    "duration-year": "jahren",
}
# What may stand between a number and its unit, as in "5 business days" and "the 2nd year".
_BETWEEN = {"business", "working", "calendar", "full", "whole", "more", "extra", "additional", "free"}
_BETWEEN |= {"consecutive", "straight", "st", "nd", "rd", "th"}
_ALSO_WORDS = {"in", "a", "an", "d", "m", "s", "j", "t", "mi", "second"}


@dataclass(frozen=True)
class Unit:
    name: str
    end: int  # in the text


def unit_after(tokens: Tokens, last: int, locale: Locale) -> Unit | None:
    end = tokens.end(last)
    if sign := next(
        (
            sign
            for sign in ("%", " %", "パーセント")
            if tokens.text.startswith(sign, end) or tokens.folded.startswith(sign, end)
        ),
        None,
    ):
        return Unit(PERCENT, end + len(sign))
    names = _names(locale.language)
    if tokens.gap(last + 1) in ("", " ", "-"):
        for count in (2, 1):
            if name := names.get(" ".join(map(tokens.word, range(last + 1, last + 1 + count)))):
                return Unit(name, tokens.end(last + count))
        if tokens.word(last + 1) in _BETWEEN and (name := names.get(tokens.word(last + 2))):
            return Unit(name, tokens.end(last + 2))
    return None


def conversions(value: Decimal, unit: str) -> list[tuple[Decimal, str]]:
    """The same quantity in other units."""
    return [
        (value * scale[unit] / size, other)
        for scale in _SCALES
        if unit in scale
        for other, size in scale.items()
        if other != unit
    ]


@cache
def _names(language: str) -> dict[str, str]:
    units = sorted({unit for scale in _SCALES for unit in scale})
    names = {
        " ".join(Tokens(format_unit(count, unit, length, locale=language)).words[1:]): unit  # type: ignore[arg-type]
        for unit, count, length in product(units, (1, 2), ("short", "long"))
    }
    names |= {name: unit for unit, more in _MORE.items() for name in more.split(", ")}
    return {name: unit for name, unit in names.items() if name and name not in _ALSO_WORDS}
