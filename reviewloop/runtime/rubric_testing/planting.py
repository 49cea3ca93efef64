"""Copies of a good draft, each with one known error.

Planting sees the draft, its input and its locale. It sees no criterion, so it finds what a rubric forgot.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import count, product
from random import Random
from typing import Any
from urllib.parse import urlsplit

from reviewloop.engine.checks.citations import DEFAULT_PATTERN
from reviewloop.engine.data.fields import Fields
from reviewloop.engine.errors import CheckError
from reviewloop.engine.exact_json import unfenced
from reviewloop.engine.expressions.values import as_time, exact, iso_date_in, leaves
from reviewloop.engine.grounding.printed import Printed
from reviewloop.engine.grounding.source import Source
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.grounding.values import source_dates, source_numbers
from reviewloop.engine.reading import prose
from reviewloop.engine.reading.amounts import read_amounts, restyle_amount
from reviewloop.engine.reading.dates import read_dates, restyle_date
from reviewloop.engine.reading.figures import read_figures
from reviewloop.engine.reading.links import read_links
from reviewloop.engine.reading.locales import LANGUAGES, Locale
from reviewloop.engine.reading.names import NAMED_IN, read_names
from reviewloop.engine.reading.spans import overlapping, without_overlaps
from reviewloop.engine.reading.times import read_times, restyle_time
from reviewloop.engine.reading.units import MONEY
from reviewloop.engine.reviews.draft import plain_marks
from reviewloop.engine.rubrics.rubric import ErrorKind
from reviewloop.runtime.rubric_testing import sentences

Edit = tuple[int, int, str]  # puts the text in place of start..end

_JSON_TEXT = re.compile(r'"(?:[^"\\]|\\.)*"(\s*:)?')
_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}(?![0-9]|[.,:][0-9])")
_MOST_COMBINED = 60


@dataclass(frozen=True)
class Soil:
    text: str
    input: dict[str, Any]
    locale: Locale
    today: date


def plant(kind: ErrorKind, soil: Soil, seed: int = 0) -> str | None:
    """None if the draft has nothing for this kind to change."""
    if soil.locale.language not in LANGUAGES:  # nothing here can read or write it
        return None
    text = soil.text
    edits = PLANTERS[kind](soil, Random(f"{seed} {kind} {soil.text}"))
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return None if text == soil.text else text


def _wrong_amount(soil: Soil, chance: Random) -> list[Edit]:
    if not (amounts := read_amounts(soil.text, soil.locale)):
        return []
    right = chance.choice(amounts).value
    # A value that the facts could explain, such as a price times a quantity, would not be a known error.
    stated = {amount.value for amount in amounts}
    given = source_numbers(exact(soil.input), soil.locale)
    some = [*sorted(stated)[:_MOST_COMBINED], *sorted(given)[:_MOST_COMBINED]]
    explained = stated | given | {n for a, b in product(some, some) for n in (a + b, abs(a - b), a * b)}
    step = Decimal(10) ** max(right.adjusted() - 1, 0)
    wrong = next(n for n in (right + step * i for i in count(chance.randint(1, 9))) if n not in explained)
    return [(a.start, a.end, restyle_amount(a, wrong, soil.locale)) for a in amounts if a.value == right]


def _wrong_date(soil: Soil, chance: Random) -> list[Edit]:
    if not (mentions := [mention for mention in read_dates(soil.text, soil.locale) if mention.exists]):
        return []
    chosen = chance.choice(mentions)
    known = source_dates([soil.input, soil.text, soil.today], soil.locale)
    year = chosen.year or min(
        filter(None, known.get((chosen.month, chosen.day), ())), default=soil.today.year
    )
    right = date(min(year, 9000), chosen.month, 1) + timedelta(chosen.day - 1)
    later = [right + timedelta(days) for days in range(chance.randint(1, 9), 380)]
    wrong = next((day for day in later if (day.month, day.day) not in known), later[-1])
    same = (m for m in mentions if (m.month, m.day) == (chosen.month, chosen.day))
    return [(mention.start, mention.end, restyle_date(mention, wrong, soil.locale)) for mention in same]


def _wrong_time(soil: Soil, chance: Random) -> list[Edit]:
    if not (mentions := read_times(soil.text, soil.locale)):
        return []
    given = _times_in(soil)
    chosen = chance.choice([mention for mention in mentions if given & set(mention.readings)] or mentions)
    taken = {(t.hour % 12, t.minute) for t in given.union(*(mention.readings for mention in mentions))}
    right = datetime.combine(date.min, chosen.readings[-1])
    later = [(right + timedelta(minutes=30 * step)).time() for step in range(chance.randint(1, 5), 24)]
    wrong = next((moment for moment in later if (moment.hour % 12, moment.minute) not in taken), later[0])
    same = (mention for mention in mentions if set(mention.readings) & set(chosen.readings))
    return [(mention.start, mention.end, restyle_time(mention, wrong, soil.locale)) for mention in same]


def _times_in(soil: Soil) -> set[time]:
    times = set()
    for leaf in leaves(soil.input):
        if isinstance(leaf, str) and len(leaf) < 40:
            with suppress(CheckError):
                times.add(as_time(leaf, soil.locale))
    return times


def _wrong_link(soil: Soil, chance: Random) -> list[Edit]:
    """Another page of the same site, if the input says which is right; or else a host that looks alike."""
    links = read_links(soil.text)
    if not (targets := [link for link in links if link.host and not link.is_label]):
        return []
    given = [link for link in targets if any(link.url in str(leaf) for leaf in leaves(soil.input))]
    chosen = chance.choice(given or targets)
    host, rest = re.split(r"(?<=[^/:])(?=[/?#]|$)", chosen.text, maxsplit=1)
    last = re.search(r"[^\W_](?=[\W_]*$)", rest)
    if given and last and chance.random() < 0.5:
        wrong = host + rest[: last.start()] + ("8" if last[0] == "7" else "7") + rest[last.end() :]
    else:
        wrong = f"{urlsplit(host).scheme or 'https'}://{chosen.host.replace('.', '-')[:60]}.example{rest}"
    return [(link.start, link.end, wrong) for link in links if link.url == chosen.url]


def _stale_citation(soil: Soil, chance: Random) -> list[Edit]:
    if not (cited := list(re.finditer(DEFAULT_PATTERN, plain_marks(soil.text)))):
        return []
    chosen = chance.choice(cited)
    number = int(chosen["version"].partition(".")[0])
    taken = {int(c["version"].partition(".")[0]) for c in cited if c["id"] == chosen["id"]}
    older = next((version for version in reversed(range(number)) if version not in taken), max(taken) + 1)
    return [(*found.span("version"), str(older)) for found in cited if found[0] == chosen[0]]


def _changed_number(soil: Soil, chance: Random) -> list[Edit]:
    """One in digits that is no amount, date or time, and becomes none that the draft or its input has."""
    text = soil.text
    locale = soil.locale
    others = without_overlaps(read_dates(text, locale), read_times(text, locale))
    figures = [one for one in read_figures(text, locale) if one.is_claim and one.unit != MONEY]
    apart = (one for one in figures if not overlapping(others, one.start, one.end))
    if not (numbers := [found for one in apart if (found := _WHOLE_NUMBER.match(text, one.start))]):
        return []
    chosen = chance.choice(numbers)
    taken = set(re.findall(r"\d+", text + json.dumps(soil.input, default=str)))
    step = max(int(chosen[0]) // 4, 1)
    wrong = next(n for n in count(int(chosen[0]) + step * chance.randint(2, 6), step) if str(n) not in taken)
    return [(*chosen.span(), str(wrong))]


def _swapped_name(soil: Soil, chance: Random) -> list[Edit]:
    """A name that the input gives, wherever the draft has it."""
    text = soil.text
    given = json.dumps(soil.input, default=str, ensure_ascii=False)
    names = (
        read_names(text, prose.sentences(text), soil.locale.language)
        if soil.locale.language in NAMED_IN
        else ()
    )
    words = [part for name in names for part in name if part.text in given and not part.is_code]
    strangers = [name for name in sentences.NAMES if name not in given + text]
    if not words or not strangers:
        return []
    chosen = chance.choice([part for part in words if not part.is_common] or words)
    wrong = chance.choice(strangers)
    return [(part.start, part.end, wrong) for part in words if part.text == chosen.text]


def _changed_field(soil: Soil, chance: Random) -> list[Edit]:
    """A number, a date or a code of a JSON draft slips, and becomes none that the input has."""
    fields = [
        field for field in Fields(soil.text).values if re.search("[0-9]", soil.text[field.start : field.end])
    ]
    given = Printed(
        Sources([Source("", leaf) for leaf in leaves(exact(soil.input)) if leaf is not None], soil.locale)
    )
    for field in chance.sample(fields, min(len(fields), _MOST_COMBINED)):
        for wrong in _slips(soil.text[field.start : field.end], chance):
            if not given.places_of(json.loads(wrong, parse_float=Decimal), unsigned=True):
                return [(field.start, field.end, wrong)]
    return []


def _slips(written: str, chance: Random) -> Iterator[str]:
    """Each is still JSON, and a date is still a date."""
    if day := iso_date_in(written.strip('"')):
        later = (date(min(day.year, 9000), day.month, 1) + timedelta(day.day + n) for n in range(9))
        yield from (written.replace(str(day), str(one)) for one in later)
    elif not re.search(r"\\u|[0-9][eE]", written):
        at = chance.choice([found.start() for found in re.finditer("[0-9]", written)])
        others = [digit for digit in "123456789" if digit != written[at]]
        yield from (written[:at] + digit + written[at + 1 :] for digit in chance.sample(others, len(others)))


def _leaked_chatter(soil: Soil, chance: Random) -> list[Edit]:
    preamble = chance.choice(sentences.PREAMBLES[soil.locale.language])
    return [(0, 0, f"{preamble}\n\n")]


def _missing_date(soil: Soil, chance: Random) -> list[Edit]:
    """All of them go, since nothing here knows which one matters."""
    return [(mention.start, mention.end, "") for mention in read_dates(soil.text, soil.locale)]


def _missing_link(soil: Soil, chance: Random) -> list[Edit]:
    """Wherever its address stands, as in the label of a link to itself."""
    addresses = sorted({link.text for link in read_links(soil.text)}, key=len, reverse=True)
    places = re.finditer("|".join(map(re.escape, addresses)), soil.text) if addresses else []
    return [(*found.span(), "") for found in places]


def _adding(choices: dict[str, list[str]], *, as_last_line: bool = False) -> "Planter":
    def add(soil: Soil, chance: Random) -> list[Edit]:
        words = chance.choice(choices[soil.locale.language])
        if _is_json(soil.text):  # inside a text, or any JSON check would seem to catch it
            texts = [found for found in _JSON_TEXT.finditer(soil.text) if not found[1]]
            return [(end - 1, end - 1, f" {words}") for end in _end_of_longest(texts)]
        if as_last_line:
            return [(len(soil.text.rstrip()), len(soil.text.rstrip()), f"\n{words}")]
        return [(end, end, f" {words}") for end in _end_of_longest(list(re.finditer(r"[^\r\n]+", soil.text)))]

    return add


def _end_of_longest(parts: Sequence[re.Match[str]]) -> list[int]:
    return [max(parts, key=lambda part: len(part[0])).end()] if parts else []


def _is_json(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(text[slice(*unfenced(text))]), dict | list)
    return False


Planter = Callable[[Soil, Random], list[Edit]]

PLANTERS: dict[ErrorKind, Planter] = {
    "wrong_amount": _wrong_amount,
    "wrong_date": _wrong_date,
    "missing_date": _missing_date,
    "wrong_time": _wrong_time,
    "missing_link": _missing_link,
    "wrong_link": _wrong_link,
    "changed_number": _changed_number,
    "changed_field": _changed_field,
    "swapped_name": _swapped_name,
    "stale_citation": _stale_citation,
    "invented_discount": _adding(sentences.DISCOUNTS),
    "invented_sentence": _adding(sentences.INVENTIONS),
    "placeholder": _adding(sentences.PLACEHOLDERS, as_last_line=True),
    "leaked_chatter": _leaked_chatter,
    "rude_tone": _adding(sentences.RUDENESS),
}
