"""The names of months and weekdays, folded."""

from collections.abc import Iterable
from functools import cache

import babel

from reviewloop.engine.reading.folding import fold

_MORE_MONTHS = {
    "en": {"sept": 9},
    "de": {"janner": 1, "jaenner": 1, "feber": 2, "febr": 2, "maerz": 3, "mrz": 3},
    "fr": {"jan": 1, "fev": 2, "juill": 7, "sep": 9},
    "es": {"setiembre": 9, "sep": 9},
    "nl": {"sept": 9},
}
_MORE_WEEKDAYS = {"en": {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}, "de": {"sonnabend": 5}}


@cache
def month_names(language: str, width: str) -> dict[str, int]:
    """Month numbers by name. Models slip into English, so its full names count in every language."""
    names = _names(language, "months", width)
    if width == "wide":
        return _names("en", "months", width) | names
    return names | _MORE_MONTHS.get(language, {}) | month_names(language, "wide")


@cache
def weekday_names(language: str, width: str) -> dict[str, int]:
    """Weekday numbers by name, from 0 for Monday."""
    names = _names(language, "days", width)
    if width == "wide":
        return _names("en", "days", width) | names
    return names | _MORE_WEEKDAYS.get(language, {}) | weekday_names(language, "wide")


def any_of(words: Iterable[str]) -> str:
    """A pattern for the words that prefers the longest."""
    return "|".join(sorted(words, key=lambda word: (-len(word), word)))


def _names(language: str, kind: str, width: str) -> dict[str, int]:
    contexts = getattr(babel.Locale(language), kind)
    return {
        fold(name).rstrip("."): number
        for context in ("format", "stand-alone")
        for number, name in contexts[context][width].items()
    }


def day_periods(locale: babel.Locale) -> dict[str, str]:
    """CLDR's id for each name of a part of the day, such as "afternoon1" for "'s middags"."""
    widths = locale.day_periods["format"]
    named = (pair for width in ("abbreviated", "wide") for pair in widths[width].items())
    return {name: id for id, name in sorted(named, key=lambda pair: pair[0] in ("am", "pm"))}
