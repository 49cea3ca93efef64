"""Dates in digits alone: "2027-03-14", "14.03.2027", "3/14"."""

import re
from collections.abc import Iterator

from reviewloop.engine.reading.date_parts import Part, Parts, full_year, weekday_before
from reviewloop.engine.reading.locales import Locale

_FULL = r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}"
_CANDIDATE = re.compile(
    rf"""(?P<a>[0-9](?<![^\W_][0-9])[0-9]{{0,3}})
    (?: (?P<mark>[-/.]) (?P<b>[0-9]{{1,2}}) (?P=mark) (?P<c>[0-9]{{1,4}})
      | (?:\.|[ ]/)[ ] (?P<spaced_b>[0-9]{{1,2}}) (?:\.|[ ]/)[ ] (?P<spaced_c>(?:19|20)[0-9]{{2}})
      | / (?P<slashed_b>[0-9]{{1,2}})
      | - (?P<dashed_b>[0-9]{{2}})
      | \. (?P<dotted_b>[0-9]{{1,2}}) \.
    )
    (?: (?=t[0-9]{{2}}|-{_FULL}|-[0-9]{{1,2}}[/.][0-9]) | (?![^\W_]|[-/.,][0-9]|/\w|[ ]?[%€]) )""",
    re.VERBOSE,
)
_PART_OF_ID = re.compile(r"(?:[0-9][-/.,:]|[A-Z][-_]|\w/|[#$€£+=])\Z")
_OTHER_NUMBER = re.compile(
    r"\b(?:v|version|release|build|firmware|section|clause|abschnitt|kapitel|ziffer|punkt|sort code|tel|phone"
    r"|sku|ref)[.:]? ?[*_]*\Z"
)
_INTRODUCTION = re.compile(
    r"\b(?:on|by|due|until|till|through|thru|from|before|after|since|starting|effective|dated?|deadline"
    r"|am|bis|vom|zum|ab|den|seit|datum|le|du|au|el|del|al|dia|fecha"
    r"|op|tot|voor|vanaf|il|dal|em|ate)(?: is)?[*_]*:?[ *_]+\Z"
)
_RATIO = re.compile(
    r"\b(?:rat(?:ed|ing)|scor(?:e|ed|es)|page|step|size|part|exp[a-z]*|note|seite|nota|pagina|ratio|split|got"
    r"|passed|valid thru|vision|pressure)\b[^.\n]{0,12}\Z"
)
_MEASURE = re.compile(
    r"""["”]|[ -](?:of|cups?|inch(?:es)?|tsp|tbsp|teaspoons?|tablespoons?|lbs?|oz|kg|l|miles?|hours?|stars?"""
    r"|points?|off|price|tasse|taza|litres?|liters?|litros?|tests?|items?|uhr)\b"
)
_LISTED = re.compile(r"[*_]*(?:,| ?[-–] ?|,? (?:or|and|to|und|oder|et|ou|y|o) )[ *_]*")
_WORD_FOLLOWS = re.compile(r" (?!at |and |or |to |for |from |with |is |a |um )[a-z]")


def find_numeric_dates(text: str, folded: str, locale: Locale) -> Iterator[Parts]:
    previous_end = -1
    for match in _CANDIDATE.finditer(folded):
        start = match.start()
        listed = previous_end >= 0 and bool(
            _LISTED.fullmatch(folded, previous_end, min(start, previous_end + 20))
        )
        if not listed and _PART_OF_ID.search(text, max(0, start - 2), start):
            continue
        if _OTHER_NUMBER.search(folded, max(0, start - 16), start):
            continue
        a, b, *c = (
            Part(*match.span(group), int(digits))
            for group, digits in match.groupdict().items()
            if digits and group != "mark"
        )
        parts = _with_year(match, a, b, c[0], locale) if c else _without_year(match, a, b, locale)
        if parts and (c or (listed and not match["dashed_b"]) or _reads_as_date(text, match, a, b, locale)):
            previous_end = match.end()
            yield parts


def _with_year(match: re.Match[str], a: Part, b: Part, c: Part, locale: Locale) -> Parts | None:
    widths = [part.end - part.start for part in (a, b, c)]
    if widths[0] == 4:
        plausible = widths[2] <= 2 and 1900 <= a.number < 2300 and b.number < 20 and c.number < 40
        return {"year": a, "month": b, "day": c} if plausible else None
    if widths[0] > 2 or widths[2] not in (2, 4):
        return None
    year = c._replace(number=full_year(match.string[c.start : c.end]))
    month, day = _month_and_day(a, b, locale)
    if widths[2] == 4:
        plausible = 1800 <= year.number < 3000 and max(a.number, b.number) < 40
    else:
        like_version = match["mark"] == "." and not locale.dotted_dates and widths != [2, 2, 2]
        plausible = _is_possible(month, day) and not like_version
    return {"year": year, "month": month, "day": day} if plausible else None


def _without_year(match: re.Match[str], a: Part, b: Part, locale: Locale) -> Parts | None:
    if a.end - a.start > 2 or (match["dotted_b"] and locale.language != "de") or match[0] == "24/7":
        return None
    if match["dotted_b"]:  # the closing dot belongs to the date
        month, day = b._replace(end=b.end + 1), a
    else:
        month, day = _month_and_day(a, b, locale)
    return {"month": month, "day": day} if _is_possible(month, day) else None


def _month_and_day(a: Part, b: Part, locale: Locale) -> tuple[Part, Part]:
    month, day = (a, b) if locale.month_first else (b, a)
    return (day, month) if month.number > 12 >= day.number else (month, day)


def _is_possible(month: Part, day: Part) -> bool:
    return 1 <= month.number <= 12 and 1 <= day.number <= 31


def _reads_as_date(text: str, match: re.Match[str], a: Part, b: Part, locale: Locale) -> bool:
    """Whether two numbers are a date, and not a fraction, a score or a time."""
    folded = match.string
    start, end = match.span()
    lead = max(0, start - 30), start
    if match["dashed_b"]:  # mostly a range
        return folded.endswith(" on ", *lead) and b.number > 12 and not _WORD_FOLLOWS.match(folded, end)
    if weekday_before(text, folded, start, 0, locale.language):
        return True
    if _MEASURE.match(folded, end):
        return False
    if _INTRODUCTION.search(folded, *lead):
        return True
    if _RATIO.search(folded, *lead) or folded.endswith("um ", *lead):
        return False
    padded = "0" in (folded[a.start], folded[b.start])
    if match["dotted_b"]:
        return padded and len(match[0]) == 6
    in_order = (a if locale.month_first else b).number <= 12
    return in_order and (padded or (max(a.number, b.number) > 12 and not _WORD_FOLLOWS.match(folded, end)))
