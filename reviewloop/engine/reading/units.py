"""What a number counts, if that is a share, a time or a measure. CLDR names units, and pint converts."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import babel
from babel.units import format_unit

from reviewloop.engine.reading.words import key_of

PERCENT, BASIS_POINT, DEGREE, MONEY = "concentr-percent", "concentr-permyriad", "angle-degree", "money"
CELSIUS, FAHRENHEIT = "temperature-celsius", "temperature-fahrenheit"
DAY, YEAR, POUND = "duration-day", "duration-year", "mass-pound"

# How the ids of everyday units end. The rest of CLDR's are too often other words, as "bar" and "point" are.
_EVERYDAY = re.compile(
    r"^duration-(?:\w*second|minute|hour|day|night|week|month|year|decade)$|^angle-degree|^concentr-percent"
    r"|^(?:length|area|volume|speed|mass|digital|power|energy|electric|frequency|pressure|temperature)-"
    r"(?!pico|megaliter|acre-foot|light).*(?:meter|\binch|foot|yard|mile|acre|hectare|liter|gallon|quart|pint|cup"
    r"|[ae]spoon|hour|second|gram|\bton|tonne|pound|ounce|byte|[aeo]bit|watt|horsepower|joule|calorie|\bvolt|ampere"
    r"|hertz|pascal|celsius|fahrenheit)$"
)
_SPELLINGS = {"en": ("en", "en_GB")}
# What people mean by these is the other.
_SAME = {
    "duration-night": DAY,
    "energy-calorie": "energy-kilocalorie",
    "energy-foodcalorie": "energy-kilocalorie",
    "mass-ton": "mass-tonne",
    "volume-fluid-ounce": "mass-ounce",
}
_NOT_IN_CLDR = {
    PERCENT: "per cent, per cento, pct, percentage, percentage point, percentage points, prozentpunkte, "
    "por cento",
    BASIS_POINT: "basis point, basis points, bps, bp",
    DAY: "tagen, werktage, werktagen, werkdagen",
    "duration-month": "monaten",
    YEAR: "jahren",
    "mass-microgram": "mcg, ug",
    "concentr-millimole": "mmol",
    "mass-international-unit": "IU",
    "speed-kilometer-per-hour": "kph, kmh",
    CELSIUS: "C, celsius, degrees C, ° celsius",
    FAHRENHEIT: "F, fahrenheit, degrees F, ° fahrenheit",
    "energy-watt-hour": "Wh",
    "energy-megawatt-hour": "MWh",
    "electric-milliampere-hour": "mAh",
}
_LETTERS = {"g", "h", "l", "L", "m", "C", "F", "V", "W", "%", "°"}  # no other is a unit by itself
_ALSO_WORDS = {"in", "an", "mi", "second", "dec", "tn", "pt", "ac", "pa", "ma", "ha"}
_ALSO_WORDS |= {"wo", "nachts", "to", "el", "sem", "once", "julio", "cuarto", "quarto"}  # in other languages

_PIECE = r"(?:[%％°º℃℉]|[^\W\d_º]+)"
_PIECES = re.compile(rf"(?:(/)|\.?\s?|-)({_PIECE})")
# What may stand between a number and its unit, as in "5 business days" and "the 2nd year".
_BETWEEN = re.compile(
    r"[*_`]{0,3}(?:st|nd|rd|th)?\\?[ \xa0\u2009\u202f‐‑-]?(?:\\[,; ])?(?:\\(?:text|mathrm)\{ ?)?[*_]{0,3}"
    r"(?:(?i:business|working|calendar|full|whole|more|extra|additional|free|consecutive|straight)[ -])?"
    rf"(?={_PIECE})"
)
_PER = re.compile(r"[*_]{0,2}(?: ?/ ?|\s(?:per|an?|pro|par|por)\s)")
_MOST_PIECES = 3


class Unit(NamedTuple):
    name: str
    end: int  # in the text


def unit_at(text: str, at: int, language: str) -> Unit | None:
    """The longest that follows a number which ends at this offset."""
    if text.startswith("パーセント", at):
        return Unit(PERCENT, at + len("パーセント"))
    if between := _BETWEEN.match(text, at):
        for written, end in reversed(list(_beginnings(text, between.end()))):
            if name := _named(written, language):
                return Unit(name, end)
    return None


def rate_at(text: str, at: int, language: str) -> str | None:
    """The unit of a "/kg" or a "per month" that follows a quantity."""
    per = _PER.match(text, at)
    unit = per and unit_at(text, per.end(), language)
    return unit.name if unit else None


def unit_named(words: str, language: str) -> str | None:
    unit = unit_at(words, 0, language)
    return unit.name if unit and unit.end == len(words) else None


def kind_of(unit: str | None) -> str:
    """Such as "mass"."""
    return "temperature" if unit == DEGREE else (unit or "").partition("-")[0]


def is_temperature(unit: str | None) -> bool:
    return kind_of(unit) == "temperature"


def converted(value: Decimal, unit: str, other: str) -> Decimal | None:
    """None for the same unit. Degrees with no scale are taken to be on the one that `other` is not."""
    if unit == DEGREE:
        unit = FAHRENHEIT if other == CELSIUS else CELSIUS
    if unit == other or other == DEGREE or not (line := _conversion(unit, other)):
        return None
    at_zero, slope = line
    return at_zero + slope * value


@cache
def _conversion(unit: str, other: str) -> tuple[Decimal, Decimal] | None:
    import pint

    source, target = map(_in_pint, (unit, other))
    try:
        at_zero, at_one = (_registry().Quantity(Decimal(value), source).m_as(target) for value in (0, 1))
    except pint.PintError:
        return None
    return Decimal(at_zero), Decimal(at_one) - Decimal(at_zero)


def _in_pint(unit: str) -> str:
    name = unit.partition("-")[2].replace("-per-", "/").replace("-", " ")
    return "decayear" if name == "decade" else name  # its own decade is of frequencies


@cache
def _registry() -> Any:
    import pint  # it takes half a second, and few drafts change a unit

    registry: Any = pint.UnitRegistry(non_int_type=Decimal)
    registry.define("permyriad = 0.01 percent")
    return registry


def _beginnings(text: str, at: int) -> Iterator[tuple[str, int]]:
    """Its first word, its first two, and so on, each in one spelling and with its end."""
    written = ""
    for _ in range(_MOST_PIECES):
        if not (piece := _PIECES.match(text, at)):
            return
        at = piece.end()
        word = piece[2] if piece[2].isascii() else unicodedata.normalize("NFKC", piece[2].replace("º", "°"))
        written += (piece[1] or " " * bool(written)) + word.replace("°", "° ", len(word) > 1)
        yield written, at


def _named(written: str, language: str) -> str | None:
    """Letter case tells Mb from MB, and otherwise does not matter."""
    exact, in_any_case = _names(language)
    return exact.get(written) or in_any_case.get(key_of(written))


@cache
def _names(language: str) -> tuple[dict[str, str], dict[str, str]]:
    exact: dict[str, str] = {}
    for name, unit in _spellings(language):
        *_, (written, end) = ("", 0), *_beginnings(name, 0)
        is_whole = end >= len(name.rstrip("."))
        if is_whole and written.lower() not in _ALSO_WORDS and (len(written) > 1 or written in _LETTERS):
            exact.setdefault(written, _SAME.get(unit, unit))
    return exact, {key_of(name): unit for name, unit in reversed(exact.items()) if len(name) > 1}


def _spellings(language: str) -> Iterator[tuple[str, str]]:
    yield from ((name, unit) for unit, names in _NOT_IN_CLDR.items() for name in names.split(", "))
    units = filter(_EVERYDAY.search, babel.Locale("en").unit_display_names)
    forms = product(units, _SPELLINGS.get(language, [language]), ("long", "short"), (1, 2))
    for unit, locale, length, count in forms:
        name = format_unit(count, unit, length, locale=locale).removeprefix(str(count)).strip()
        yield name, unit
        if length == "short" and kind_of(unit) == "digital":
            yield from ((f"{name}{rate}", f"{unit}-per-second") for rate in ("ps", "/s", "it/s"))
        elif length == "short" and len(name) > 1 and kind_of(unit) in ("mass", "duration"):
            yield f"{name}s", unit  # lbs
