"""A date as the finders see it: each of its parts, and where that part is written."""

import re
from functools import cache
from typing import Literal, NamedTuple

from reviewloop.engine.reading.calendar_words import any_of, weekday_names

Unit = Literal["year", "month", "day", "weekday"]

# Space within a date, which may hold markdown or one wrapped line.
SPACE = r"[ *_`]{0,20}+(?>\r?\n[ *_`]{0,4}+)?+"


class Part(NamedTuple):
    start: int
    end: int
    number: int


Parts = dict[Unit, Part]


def span(parts: Parts) -> tuple[int, int]:
    return min(part.start for part in parts.values()), max(part.end for part in parts.values())


def full_year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def weekday_before(text: str, folded: str, start: int, floor: int, language: str) -> Part | None:
    """The weekday that leads up to a date at `start`."""
    match = _leading_weekday(language).search(folded, max(floor, start - 36), start)
    if not match:
        return None
    name = match["name"]
    if name not in weekday_names(language, "wide"):
        # "sat", "so" and "mar" are words too.
        capital = text[match.start()].isupper()
        marked = bool(match["mark"])
        if not (
            capital and marked if name in ("so", "do", "zo", "ter") else capital or marked or language != "en"
        ):
            return None
    return Part(*match.span("name"), weekday_names(language, "abbreviated")[name])


def weekday_after(folded: str, end: int, language: str) -> Part | None:
    """The weekday of "March 14 (Sunday)" or "March 14, a Sunday"."""
    match = _trailing_weekday(language).match(folded, end)
    return Part(*match.span(1), weekday_names(language, "abbreviated")[match[1]]) if match else None


@cache
def _leading_weekday(language: str) -> re.Pattern[str]:
    names = any_of(weekday_names(language, "abbreviated"))
    article = "the|den|dem|der|le|el|dia|il"
    return re.compile(
        rf"(?<![^\W_])(?P<name>{names})(?P<mark>\.?[*_]*,|\.(?<![a-z]{{5}}\.))?"
        rf"[ *_]*(?:[-–(][ *_]*)?(?:(?<=,)\r?\n)?(?:(?:{article}) [*_]*)?\Z"
    )


@cache
def _trailing_weekday(language: str) -> re.Pattern[str]:
    names = any_of(weekday_names(language, "abbreviated"))
    return re.compile(rf"[*_]{{0,3}}(?: ?\((?:a |ein |un )?|, (?:a|ein|einem|un) )({names})(?=\.?[),]|\.|\Z)")
