"""Which stretches of a text are times of day, and what they can mean."""

import datetime
import re
from typing import NamedTuple

from reviewloop.engine.reading.calendar_words import any_of, month_names
from reviewloop.engine.reading.clocks import CLOCKS, Clock, spelled_as_digits
from reviewloop.engine.reading.folding import fold

_PART_OF_NUMBER = re.compile(r"(?:[0-9][.,:/]|[#$€£])\Z")
_ZONE_OFFSET = re.compile(r"(?::[0-9]{2}(?:\.[0-9]{1,9})?\+|[0-9]t[0-9:.]{8,18}-|(?:utc|gmt) ?[-+])\Z")
_RANGE = re.compile(
    r"[*_]* ?(?:[-–]|to|until|bis|tot"
    r"|(?P<loose>and|or|und|oder|et|ou|en|alle|as|e(?: le| as)?|[aoy](?: las?)?)) ?[*_]*"
)
_LABEL = re.compile(r"(?:\b([a-z]+)\.? |-)\Z")
_RATIO = "(?:ratio|scale|score|maßstab|verhaltnis|echelle|escala)(?: of| is| was| de| von)?"
_IN_A_RANGE = re.compile(r"\d:\d\d?(?: ?[-–] ?| to )\d\d?:\d")
_AFTER_NOON = re.compile(r"(?:1[3-9]|2\d):\d+")
_LABELS = {"room", "week", "day", "raum", "salle", "sala"}


class Phrase(NamedTuple):
    start: int
    end: int
    readings: tuple[datetime.time, ...]


def find_times(text: str, language: str) -> list[Phrase]:
    clock = CLOCKS[language]
    folded = spelled_as_digits(fold(text), language)
    phrases: list[Phrase] = []
    # From the right, because the "pm" of "2-4 pm" tells about both.
    for match in reversed(list(clock.pattern.finditer(folded))):
        lead = max(0, match.start() - 24), match.start()
        follows_a_label = match.groupdict().get("meridiem") and folded.endswith(":", *lead)  # "day 2:9am"
        if (_PART_OF_NUMBER.search(folded, *lead) and not follows_a_label) or _ZONE_OFFSET.search(
            folded, *lead
        ):
            continue
        opens_range = bool(phrases) and _opens_range(match, phrases[-1], language)
        if not (opens_range or _is_time(match, clock)):
            continue
        readings = _readings(match, clock)
        if opens_range and len(readings) == 2 and len(phrases[-1].readings) == 1:
            earlier = tuple(moment for moment in readings if moment < phrases[-1].readings[0])
            is_on_the_24_hour_clock = match["colon"] and _AFTER_NOON.fullmatch(folded, *phrases[-1][:2])
            readings = (
                readings[:1]
                if is_on_the_24_hour_clock and match["hour"] != "12"
                else (earlier or readings)[-1:]
            )
        if readings:
            phrases.append(Phrase(*match.span(), readings))
    return phrases[::-1]


def _follows(words: str, match: re.Match[str]) -> re.Match[str] | None:
    pattern = re.compile(rf"(?<!\w)(?:{words}):? [*_]*\Z")
    return pattern.search(match.string, max(0, match.start() - 36), match.start())


def _precedes(pattern: str, match: re.Match[str]) -> bool:
    return bool(re.compile(pattern).match(match.string, match.end()))


def _opens_range(match: re.Match[str], later: Phrase, language: str) -> bool:
    clock = CLOCKS[language]
    folded = match.string
    joiner = _RANGE.fullmatch(folded, match.end(), later.start)
    if not joiner:
        return False
    if _follows(f"{clock.range_opener}|{clock.introduction}", match):
        return True
    if joiner["loose"]:
        return False
    label = _LABEL.search(folded, max(0, match.start() - 12), match.start())
    is_labelled = label and label[1] in (None, *_LABELS, *month_names(language, "abbreviated"))
    return bool(match["colon"]) or (folded[later.start].isdigit() and not is_labelled)  # not "May 3 - 2 pm"


def _is_time(match: re.Match[str], clock: Clock) -> bool:
    """Whether more than a bare number speaks for a time."""
    found = {name for name, value in match.groupdict().items() if value}
    if found & {"meridiem", "unit", "named", "toward", "early_offset"}:
        return True
    if match["minute"] == "0":  # programs write 17:0-21:0, but 2:0 alone is a score
        return bool(_IN_A_RANGE.search(match.string, max(match.start() - 8, 0), match.end() + 8))
    if "colon" in found:
        return not _follows(_RATIO, match)
    if _follows(clock.other_number, match):
        return False
    introduced = bool(_follows(f"{clock.introduction}|@", match))
    if "hours" in found:  # "2 h" is as often a duration
        if found & {"minute", "late_minute", "offset", "period"}:
            return True
        hour = int(match["hour"].rstrip("~"))
        usual = (hour > 12 or match["hours"] in ("h", "u")) and hour < 24
        return introduced or (usual and not _precedes(rf"/| (?:{clock.duration_tail})\b", match))
    if "period" in found:
        return introduced or "offset" in found or "~" not in match[0]
    if "offset" in found and (match["way"] == "past" or not match["offset"][0].isdigit()):
        return True
    return introduced and _precedes(rf"[*_]*(?:[.,;!?)]|\r?\n|\Z| (?:{clock.closing})\b)", match)


def _readings(match: re.Match[str], clock: Clock) -> tuple[datetime.time, ...]:
    found = {name: value.replace("~", "") for name, value in match.groupdict().items() if value}
    hour = clock.named_hours[found["named"]] if "named" in found else int(found["hour"])
    minute = int(found.get("minute") or found.get("late_minute") or 0)
    second = int(found.get("second", 0))
    if hour > 24 or minute > 59 or second > 59:
        return ()
    shift = _shift(found, clock)
    period = f"{found['meridiem'][0]}m" if "meridiem" in found else clock.periods.get(found.get("period", ""))
    period = period or _leading_period(match, clock)
    if "named" in found or not 1 <= hour <= 12:
        hours = [hour]
    elif period:
        is_late = {"am": False, "pm": True, "midday": hour not in (10, 11), "night": 6 <= hour < 12}[period]
        hours = [hour % 12 + 12 * is_late]
    else:
        is_spoken = bool(shift) or "~" in match[0]
        is_digital = not clock.twelve_hour or found["hour"].startswith("0") or "hours" in found
        hours = [hour] if is_digital and not is_spoken else [hour % 12, hour % 12 + 12]
    moments = sorted((each * 60 + minute + shift) % (24 * 60) for each in hours)
    return tuple(datetime.time(*divmod(moment, 60), second) for moment in moments)


def _leading_period(match: re.Match[str], clock: Clock) -> str | None:
    phrases = any_of(clock.leading_periods)
    lead = _follows(f"({phrases})(?: (?:{clock.introduction}))?", match)
    return clock.leading_periods[lead[1]] if lead else None


def _shift(found: dict[str, str], clock: Clock) -> int:
    """The minutes that words add to the hour, or take from it."""

    def minutes(group: str) -> int:
        words = found.get(group, "0")
        named = {name.replace("~", ""): minutes for name, minutes in clock.named_minutes.items()}
        return int(words) if words.isdigit() else named[words]

    direction = -1 if found.get("way") in clock.backward else 1
    return direction * minutes("offset") - minutes("early_offset") - minutes("toward")
