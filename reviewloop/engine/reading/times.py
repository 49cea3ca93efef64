"""Times of day: reading them in prose, and writing them."""

import datetime
import re
from dataclasses import dataclass

import babel.dates

from reviewloop.engine.reading import ideographic
from reviewloop.engine.reading.locales import IDEOGRAPHIC, Locale
from reviewloop.engine.reading.spans import without_overlaps
from reviewloop.engine.reading.time_phrases import find_times

_IN_DIGITS = re.compile(
    r"(?P<hour>\d{1,2})(?:(?P<mark>[:.]|\s?h\s?)(?P<minute>\d\d)(?P<second>:\d\d)?)?"
    r"(?P<gap>\s?)(?:(?P<half>[ap])(?P<m>\.?\s?m\.?)|(?P<unit>Uhr|uur|h))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class TimeMention:
    """A time as written. It has two readings if it could be before or after noon."""

    start: int
    end: int
    text: str
    readings: tuple[datetime.time, ...]


def read_times(text: str, locale: Locale) -> list[TimeMention]:
    phrases = find_times(text, locale.alphabetic.language)
    if locale.language in IDEOGRAPHIC:
        phrases = without_overlaps(list(ideographic.find_times(text, locale)), phrases)
    return [TimeMention(start, end, text[start:end], readings) for start, end, readings in phrases]


def format_time(moment: datetime.time, locale: Locale) -> str:
    """The short form, such as "2:30 PM", with seconds only if there are some."""
    pattern = locale.cldr.time_formats["medium" if moment.second else "short"].pattern
    written = " ".join(babel.dates.format_time(moment, pattern, locale=locale.cldr).split())
    return (
        written
        if _says(written, moment, locale)
        else moment.isoformat("seconds" if moment.second else "minutes")
    )


def restyle_time(like: TimeMention, moment: datetime.time, locale: Locale) -> str:
    """The text to put in place of `like` so that it gives `moment`, in the same style where that can be."""
    old = _IN_DIGITS.fullmatch(like.text)
    if not old:
        return format_time(moment, locale)
    twelve_hour = old["half"] or len(like.readings) == 2
    hour = moment.hour % 12 or 12 if twelve_hour else moment.hour
    padded = old["hour"].startswith("0") or (not twelve_hour and locale.language != "fr" and old["minute"])
    written = f"{hour:0{2 if padded else 1}}"
    unit = old["gap"] + old["unit"] if old["unit"] else ""
    if old["minute"] or moment.minute or moment.second:
        mark = old["mark"] or ":"
        if not old["mark"] and old["unit"] == "h":
            mark = unit + old["gap"]
            unit = ""
        written += f"{mark}{moment.minute:02}"
    if old["second"] or moment.second:
        written += f":{moment.second:02}"
    if old["half"]:
        half = "a" if moment.hour < 12 else "p"
        unit = old["gap"] + (half.upper() if old["half"].isupper() else half) + old["m"]
    return written + unit if _says(written + unit, moment, locale) else format_time(moment, locale)


def _says(text: str, moment: datetime.time, locale: Locale) -> bool:
    read = read_times(text, locale)
    return len(read) == 1 and read[0].text == text and moment.replace(microsecond=0) in read[0].readings
