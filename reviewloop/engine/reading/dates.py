"""Calendar dates: reading them in prose, and writing them."""

import calendar
import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import babel.dates

from reviewloop.engine.reading.calendar_words import month_names, weekday_names
from reviewloop.engine.reading.date_parts import Part, Parts, Unit, span, weekday_after, weekday_before
from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.ideographic import find_dates
from reviewloop.engine.reading.locales import IDEOGRAPHIC, Locale
from reviewloop.engine.reading.named_dates import find_named_dates
from reviewloop.engine.reading.numeric_dates import find_numeric_dates
from reviewloop.engine.reading.spans import without_overlaps

_LEAP_YEAR = 2000
_CLOSING_BRACKET = re.compile(r"[*_.]{0,3}\)")


@dataclass(frozen=True)
class DateMention:
    """A date as written, which may be one that cannot exist. `weekday` counts from 0 for Monday."""

    start: int
    end: int
    text: str
    year: int | None
    month: int
    day: int
    weekday: int | None
    parts: Parts = field(default_factory=dict, compare=False, repr=False)

    @property
    def exists(self) -> bool:
        year = _LEAP_YEAR if self.year is None else self.year
        if not (datetime.MINYEAR <= year <= datetime.MAXYEAR and 1 <= self.month <= 12):
            return False
        return 1 <= self.day <= calendar.monthrange(year, self.month)[1]

    @property
    def may_be_day_first(self) -> bool:
        """Whoever writes 09.03.2027 with dots rarely means September, whatever the drafts' locale."""
        dotted = re.fullmatch(r"(\d\d?)\.\d\d?\.\d+", self.text)
        return dotted is not None and int(dotted[1]) == self.month != self.day <= 12

    def same_day(self, day: datetime.date) -> bool:
        """Whether it names this day, whatever weekday it gives."""
        return (self.month, self.day) == (day.month, day.day) and self.year in (None, day.year)

    def matches(self, day: datetime.date) -> bool:
        return self.same_day(day) and self.weekday in (None, day.weekday())


def read_dates(text: str, locale: Locale) -> list[DateMention]:
    """Every date that gives at least a day and a month."""
    mentions = list(_in_letters_and_digits(text, locale.alphabetic))
    if locale.language in IDEOGRAPHIC:
        return without_overlaps([_mention(text, *found) for found in find_dates(text, locale)], mentions)
    return mentions


def _in_letters_and_digits(text: str, locale: Locale) -> Iterator[DateMention]:
    folded = fold(text)
    floor = 0
    found = [*find_named_dates(text, folded, locale), *find_numeric_dates(text, folded, locale)]
    for parts in sorted(found, key=span):
        start, end = span(parts)
        if start < floor:
            continue
        weekday = weekday_before(text, folded, start, floor, locale.language) or weekday_after(
            folded, end, locale.language
        )
        if weekday:
            parts["weekday"] = weekday
            start, end = span(parts)
        if text.count("(", start, end) > text.count(")", start, end) and (
            bracket := _CLOSING_BRACKET.match(text, end)
        ):
            end = bracket.end()
        yield _mention(text, start, end, parts)
        floor = end


def _mention(text: str, start: int, end: int, parts: Parts) -> DateMention:
    year, weekday = (parts[unit].number if unit in parts else None for unit in ("year", "weekday"))
    return DateMention(
        start, end, text[start:end], year, parts["month"].number, parts["day"].number, weekday, parts
    )


def format_date(day: datetime.date, locale: Locale) -> str:
    """The long form, such as "March 14, 2027"."""
    return babel.dates.format_date(day, "long", locale.cldr)


def weekday_name(day: datetime.date, locale: Locale) -> str:
    return babel.dates.format_date(day, "EEEE", locale.cldr)


def restyle_date(like: DateMention, day: datetime.date, locale: Locale) -> str:
    """The text to put in place of `like` so that it gives `day`, in the same style where that can be."""
    if any(part.start == part.end for part in like.parts.values()):  # one end of a range
        return format_date(day, locale)
    written = like.text
    for unit, part in sorted(like.parts.items(), key=lambda item: item[1], reverse=True):
        start, end = part.start - like.start, part.end - like.start
        new = _restyle_part(like, unit, part, day, locale)
        if written[end : end + 1] == "." and new.isalpha() and _is_full_name(new, locale):
            end += 1  # "Sept." becomes "May", not "May."
        written = written[:start] + new + written[end:]
    read = read_dates(written, locale)
    if len(read) == 1 and read[0].text == written and read[0].matches(day):
        return written
    return format_date(day, locale)


def _restyle_part(like: DateMention, unit: Unit, part: Part, day: datetime.date, locale: Locale) -> str:
    old = _written(like, part)
    if unit == "year":
        return f"{day.year % 100:02}" if len(old) == 2 and day.year // 100 == 20 else str(day.year)
    if unit == "weekday" or (unit == "month" and old.isalpha()):
        abbreviated = not _is_full_name(old, locale)
        pattern = ("E" if unit == "weekday" else "M") * (3 if abbreviated else 4)
        name = babel.dates.format_date(day, pattern, locale.cldr).rstrip(".")
        return name.upper() if old.isupper() else name.capitalize() if old[0].isupper() else name
    number = day.month if unit == "month" else day.day
    if unit == "day" and not old.isdigit():
        return _ordinal(number, locale.language)
    digits = [_written(like, like.parts[unit]).rstrip(".") for unit in ("day", "month")]
    padded = any(each.startswith("0") for each in digits) or all(len(each) == 2 for each in digits)
    return f"{number:0{2 if padded else 1}}" + ("." if old.endswith(".") else "")


def _written(like: DateMention, part: Part) -> str:
    return like.text[part.start - like.start : part.end - like.start]


def _is_full_name(name: str, locale: Locale) -> bool:
    if locale.language in IDEOGRAPHIC:
        return len(name) > 2
    return fold(name) in month_names(locale.language, "wide") | weekday_names(locale.language, "wide")


def _ordinal(number: int, language: str) -> str:
    if language == "en":
        return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    if language == "de":
        return f"{number}."
    return "1er" if language == "fr" and number == 1 else str(number)
