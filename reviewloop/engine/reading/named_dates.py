"""Dates that name their month: "March 14th, 2027", "14. März", "le premier mai"."""

import re
from collections.abc import Iterator
from functools import cache

from reviewloop.engine.reading.calendar_words import any_of, month_names
from reviewloop.engine.reading.date_parts import SPACE, Part, Parts, full_year, span
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.number_words import cardinal, ordinal

_DAY = r"(?P<day>(?P<digits>[0-9]{1,2})(?P<suffix>\**(?:st|nd|rd|th| ?er|ro|\.?o|\.?ten|ste|de(?! )|e))?)"
_NOT_MORE_NUMBER = r"(?![^\W_]|[.,:/][0-9]| ?[%€$£](?! ?[0-9])| ?(?:[ap]\.? ?m|uhr|h)\b)"
_DAY_BEFORE = re.compile(
    rf"(?<![^\W_])(?<![#$€£])(?<![$€£] )(?<![0-9][.,:/]){_DAY}"
    rf"(?P<link>[-/]|(?P<dot>\.|(?<=[a-z]),)?{SPACE}(?:(?:day )?of |de |d')?{SPACE})\Z"
)
_DAY_AFTER = re.compile(
    rf"(?P<link>[-/]|[.,]?{SPACE}(?:the )?){_DAY}(?:(?=,[0-9]{{4}}\b|/[0-9]{{2}})|{_NOT_MORE_NUMBER})"
)
_WORDS_BEFORE = re.compile(
    r"(?<![\w-])(?P<day>(?:(?:twenty|thirty|vingt|trente|treinta|vinte|trinta)[ -](?:et[ -]|[ye] )?"
    r"|dix[ -])?[a-zß]+)"
    r"[*_]*+ (?:(?:day )?of |de |d')?[*_]*\Z"
)
_WORDS_AFTER = re.compile(r"[*_]* (?P<the>the )?(?P<day>(?:(?:twenty|thirty)[ -])?[a-z]+(?:st|nd|rd|th))\b")
_YEAR = re.compile(
    r"(?:\.?[-/](?P<joined>[0-9]{4}|[0-9]{2})"
    rf"|\.?[ *_]{{0,8}}+,?{SPACE}(?:(?:of|del?|del ano) [*_]*)?"
    r"(?:(?P<long>[12][0-9]{3}|20[0-9]{3}|2\.0[0-9]{2})|'(?P<short>[0-9]{2}))"
    r"| [0-9]{2}:[0-9]{2}:[0-9]{2}(?:\.[0-9]+)? (?:[a-z]{3,5} |[-+][0-9]{2,4} )?(?P<logged>(?:19|20)[0-9]{2})"
    r"| \((?P<bracketed>20[0-9]{2})(?=\))"
    r"|\.? (?P<bare>[0-9]{2})(?=[.;)]|,(?! ?[0-9]{4})|\r?\n|\Z)"
    rf"){_NOT_MORE_NUMBER}"
)
_YEAR_BEFORE = re.compile(r"(?<![\w-])((?:19|20)[0-9]{2})-\Z")
_WORD_FOLLOWS = re.compile(r"[*_]* [a-z]")
_INTRODUCED = re.compile(
    r"\b(?:on|by|due|until|till|from|to|before|after|since|for|is|[a-z]+day),? (?:the )?\Z"
)
_ARTICLE = re.compile(r"\b(?:le|du|au|[a-z]+di|dimanche) \Z")
_RANGE_DAY = r"(?P<day>(?P<digits>[0-9]{1,2})(?P<suffix>st|nd|rd|th|er|\.(?![0-9]))?)"
_RANGE_JOINER = (
    r"(?:(?P<dash>[-–])| (?:[-–]|to|through|and|or|bis(?: zum)?|und|au|et|al|y|tot(?: en met)?|t/m|en|e|a) )"
)
_RANGE_START = re.compile(
    rf"(?:(?P<opener>\b(?:from|between|vom|du|del|les|los|van|dal) )"
    rf"|(?<![\w#$€£.,:/-])){_RANGE_DAY}{_RANGE_JOINER}\Z"
)
_RANGE_END = re.compile(rf"{_RANGE_JOINER}{_RANGE_DAY}(?<!\.){_NOT_MORE_NUMBER}(?!-[0-9])")
_NOT_A_DATE_FOLLOWS = re.compile(r" (?:be|not|have|also|take|apply)\b")
_OWN_MONTH = re.compile(r" (?:of )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
_VERBS = ("may", "march", "mar")


def find_named_dates(text: str, folded: str, locale: Locale) -> Iterator[Parts]:
    floor = 0
    for month in _month_names_in(folded, locale.language):
        if month.start() >= floor and (parts := _date_around(text, folded, month, floor, locale.language)):
            dates = _with_other_end(folded, parts, floor)
            floor = span(dates[-1])[1]
            yield from dates


def _month_names_in(folded: str, language: str) -> list[re.Match[str]]:
    """Looking for the names' first letters is several times quicker than trying the pattern everywhere."""
    starts = set()
    for opening in _openings(language):
        at = folded.find(opening)
        while at >= 0:
            starts.add(at)
            at = folded.find(opening, at + 1)
    return [month for at in sorted(starts) if (month := _months(language).match(folded, at))]


@cache
def _openings(language: str) -> set[str]:
    return {name[:3] for name in month_names(language, "abbreviated")}


@cache
def _months(language: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{any_of(month_names(language, 'abbreviated'))})(?![a-zß])")


def _date_around(text: str, folded: str, name: re.Match[str], floor: int, language: str) -> Parts | None:
    month = Part(*name.span(), month_names(language, "abbreviated")[name[0]])
    day_first = _day_first(folded, month, floor, language)
    month_first = _month_first(folded, month, language)
    parts = day_first or month_first
    if day_first and month_first and "year" not in day_first:
        # The 2 is no day in "Room 2 March 14, 2027", nor at the end of the line above.
        apart = "\n" in folded[day_first["day"].end : month.start]
        parts = month_first if "year" in month_first or apart else day_first
    if parts and language == "en" and name[0] in _VERBS and _is_verb(text, folded, parts):
        return None
    if (language, name[0]) == ("it", "set") and folded.startswith(" di ", name.end()):  # "3 set di candele"
        return None
    return parts


def _day_first(folded: str, month: Part, floor: int, language: str) -> Parts | None:
    window = max(floor, month.start - 40), month.start
    if match := _DAY_BEFORE.search(folded, *window):
        day = Part(*match.span("day"), int(match["digits"]))
        parts = _with_year({"day": day, "month": month}, folded, month.end, match["link"])
        is_list_number = match["dot"] and (language != "de" or "\n" in match["link"])
        is_glued = not match["link"] and folded[month.end : month.end + 1].isdigit()
        if "year" in parts or not (is_list_number or is_glued or not 0 < day.number < 40):
            return parts
        return None
    if language in ("en", "es", "pt"):
        may_be_spelled = folded[slice(*window)].rstrip("*_").endswith((" of ", " de "))
    else:  # "sept" is also seven
        may_be_spelled = folded[month.start : month.end] in month_names(language, "wide")
    if not may_be_spelled or not (match := _WORDS_BEFORE.search(folded, *window)):
        return None
    number = _spelled_day(folded, match, language)
    if not number or number > 39:
        return None
    return _with_year({"day": Part(*match.span("day"), number), "month": month}, folded, month.end, " ")


def _spelled_day(folded: str, match: re.Match[str], language: str) -> int | None:
    words = match["day"]
    if language == "de":
        return ordinal(words, language)
    if language == "fr":
        counted = _ARTICLE.search(folded, max(0, match.start() - 12), match.start())
        return 1 if words == "premier" else cardinal(words, language) if counted else None
    return ordinal(words, language) or (cardinal(words, language) if language != "en" else None)


def _month_first(folded: str, month: Part, language: str) -> Parts | None:
    is_full_name = folded[month.start : month.end] in month_names(language, "wide")
    if match := _DAY_AFTER.match(folded, month.end):
        day = Part(*match.span("day"), int(match["digits"]))
        link = match["link"]
        parts = _with_year({"day": day, "month": month}, folded, day.end, link if link in ("-", "/") else "")
        if link == "-" and (year := _YEAR_BEFORE.search(folded, max(0, month.start - 5), month.start)):
            parts["year"] = Part(*year.span(1), int(year[1]))
        if link.startswith(".") and is_full_name and folded[month.start : month.end] != "sept":
            return None  # the full stop ends a sentence
        if "year" in parts:
            return parts
        is_list_number = "\n" in link and folded[day.end : day.end + 2] in (". ", ") ")
        usual = language == "en" or (language == "es" and is_full_name)
        if link.startswith(","):  # "In March, 14 people came"
            return None
        return parts if usual and 0 < day.number < 40 and not is_list_number else None
    match = _WORDS_AFTER.match(folded, month.end) if language == "en" else None
    if not match or not (number := ordinal(match["day"], language)) or number > 39:
        return None
    parts = _with_year({"day": Part(*match.span("day"), number), "month": month}, folded, match.end(), "")
    is_adverb = (
        number < 3 and not match["the"] and _WORD_FOLLOWS.match(folded, match.end())
    )  # "May first ask"
    introduced = _INTRODUCED.search(folded, max(0, month.start - 16), month.start)
    return None if is_adverb and not introduced else parts


def _with_other_end(folded: str, parts: Parts, floor: int) -> list[Parts]:
    """The date, and the day that shares its month in "3-5 March" or "March 3-5, 2027"."""
    day = parts["day"]
    if day.start < parts["month"].start:
        match = _RANGE_START.search(folded, max(floor, day.start - 24), day.start)
        if (
            match
            and (match["dash"] or match["suffix"] or match["opener"])
            and 0 < int(match["digits"]) < day.number
        ):
            first = Part(*match.span("day"), int(match["digits"]))
            return [_implied(parts, first.end) | {"day": first}, parts]
    elif "year" not in parts and (match := _RANGE_END.match(folded, day.end)):
        last = Part(*match.span("day"), int(match["digits"]))
        other = _with_year(_implied(parts, last.start) | {"day": last}, folded, last.end, "")
        has_own_month = _OWN_MONTH.match(folded, last.end)
        if (
            (match["dash"] or match["suffix"] or "year" in other)
            and day.number < last.number < 40
            and not has_own_month
        ):
            return [_implied(other, day.end) | parts, other]
    return [parts]


def _implied(parts: Parts, at: int) -> Parts:
    """Parts that a date takes from its neighbour, and which so cover no text."""
    return {unit: Part(at, at, part.number) for unit, part in parts.items()}


def _with_year(parts: Parts, folded: str, end: int, link: str) -> Parts:
    """Adds the year at `end`. Two digits are one only in the style of `link`, as in "14-Mar-27"."""
    match = _YEAR.match(folded, end)
    if not match or not match.lastgroup:
        return parts
    style = match.lastgroup
    digits = match[match.lastgroup].replace(".", "")
    if (style == "joined" and link not in ("-", "/")) or (style == "bare" and link != " "):
        return parts
    if match[0].startswith(".") and parts["month"].end != end:
        return parts  # the full stop ends a sentence
    if style == "long" and not 1900 <= int(digits) < 2300 and _WORD_FOLLOWS.match(folded, match.end()):
        return parts  # "on March 14, 1500 people came"
    return parts | {"year": Part(*match.span(style), full_year(digits))}


def _is_verb(text: str, folded: str, parts: Parts) -> bool:
    """Whether this is the "may" of "section 5 may apply"."""
    start, end = span(parts)
    if "year" in parts or text[parts["month"].start].isupper() or " of " in folded[start:end]:
        return False
    day = folded[parts["day"].start : parts["day"].end]
    if day[0].isdigit() and not day.isdigit() and parts["day"].start > start:
        return False
    if _NOT_A_DATE_FOLLOWS.match(folded, end):
        return True
    introduced = _INTRODUCED.search(folded, max(0, start - 16), start)
    return not introduced and (day.isalpha() or bool(_WORD_FOLLOWS.match(folded, end)))
