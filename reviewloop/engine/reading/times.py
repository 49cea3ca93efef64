"""Times of day: reading them in prose, and writing them."""

import datetime
import re
from dataclasses import dataclass

import babel.dates

from reviewloop.engine.reading.clock_phrases import CLOCKS, Clock, spelled_as_digits
from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.locales import Locale

_DAY_MINUTES = 24 * 60
_PART_OF_NUMBER = re.compile(
    r"(?:[0-9][.,:/]|[#$€£]|[0-9]{2}:[0-9]{2}(?:\.[0-9]{1,9})?\+|:[0-9]{2}:[0-9]{2}-|(?:utc|gmt) ?[-+])\Z"
)
_RANGE = re.compile(r"[*_]* ?(?:[-–]|to|and|or|until|bis|und|a|et|y) ?[*_]*")
_IN_DIGITS = re.compile(
    r"(?P<hour>\d{1,2})(?:(?P<mark>[:.]|\s?h\s?)(?P<minute>\d\d)(?P<second>:\d\d)?)?"
    r"(?P<gap>\s?)(?:(?P<half>[ap])(?P<m>\.?\s?m\.?)|(?P<unit>Uhr|h))?",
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
    clock = CLOCKS[locale.language]
    folded = spelled_as_digits(fold(text), locale.language)
    mentions: list[TimeMention] = []
    # From the right, because the "pm" of "2-4 pm" tells about both.
    for match in reversed(list(clock.pattern.finditer(folded))):
        start, end = match.span()
        if _PART_OF_NUMBER.search(folded, max(0, start - 20), start):
            continue
        later = mentions[-1] if mentions and _RANGE.fullmatch(folded, end, mentions[-1].start) else None
        if not _is_time(match, clock, later):
            continue
        readings = _readings(match, clock)
        if later and len(readings) == 2 and len(later.readings) == 1:
            readings = (
                tuple(moment for moment in readings if moment < later.readings[0])[-1:] or readings[-1:]
            )
        if readings:
            mentions.append(TimeMention(start, end, text[start:end], readings))
    return mentions[::-1]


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
            mark, unit = unit + old["gap"], ""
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


def _is_time(match: re.Match[str], clock: Clock, later: TimeMention | None) -> bool:
    """Whether more than a bare number speaks for a time."""
    found, folded, (start, end) = match.groupdict(), match.string, match.span()
    lead = max(0, start - 24), start
    if found.get("meridiem") or found.get("unit"):
        return True
    introduced = bool(clock.introduction.search(folded, *lead))
    if found.get("colon"):
        return not clock.not_a_time.search(folded, *lead)
    if found.get("named") or found.get("period"):
        return introduced or bool(found.get("named")) or "~" not in match[0] or bool(found.get("offset"))
    if found.get("hours"):  # "14 h" is as often a duration
        return introduced or bool(later) or not clock.not_a_time.search(folded, *lead)
    if found.get("offset") and not match["offset"][0].isdigit():
        return introduced or bool(found.get("way")) or bool(clock.closing.match(folded, end))
    if later and not found.get("offset"):
        return later.text[0].isdigit() and not clock.numbered.search(folded, *lead)
    return introduced and bool(clock.closing.match(folded, end))


def _readings(match: re.Match[str], clock: Clock) -> tuple[datetime.time, ...]:
    found = {name: value.replace("~", "") for name, value in match.groupdict().items() if value}
    hour = clock.named_hours[found["named"]] if "named" in found else int(found["hour"])
    minute = int(found.get("minute") or found.get("late_minute") or 0)
    second = int(found.get("second", 0))
    if hour > 24 or minute > 59 or second > 59:
        return ()
    shift = 0
    for amount, way in (("offset", "way"), ("late_offset", "late_way")):
        if amount in found:
            minutes = int(found[amount]) if found[amount].isdigit() else clock.minutes[found[amount]]
            shift += -minutes if found.get(way) in clock.backward else minutes
    if "halb" in found:
        shift -= 30
    half_day = found.get("meridiem", "")[:1] or clock.periods.get(found.get("period", ""))
    spoken = "~" in match[0] or "offset" in found or "halb" in found
    if "named" in found or not 1 <= hour <= 12:
        hours = [hour]
    elif half_day:
        after_noon = half_day == "p" or (half_day == "night" and 6 <= hour < 12)
        after_noon = after_noon or (half_day == "midday" and not 10 <= hour < 12)
        hours = [hour % 12 + (12 if after_noon else 0)]
    elif spoken or (clock.twelve_hour and not found["hour"].startswith("0") and "hours" not in found):
        hours = [hour % 12, hour % 12 + 12]
    else:
        hours = [hour]
    moments = sorted((each * 60 + minute + shift) % _DAY_MINUTES for each in hours)
    return tuple(datetime.time(*divmod(moment, 60), second) for moment in moments)
