"""Words that take a capital and name nobody, such as "Sunday", unless they are used as a name."""

import re
from functools import cache

import babel

from reviewloop.engine.reading.calendar_words import month_names, weekday_names
from reviewloop.engine.reading.currencies import is_currency
from reviewloop.engine.reading.locales import LANGUAGES
from reviewloop.engine.reading.names import BEFORE_A_NAME, NAMED_IN, NOBODY, is_common
from reviewloop.engine.reading.words import in_words, key_of, keys_of


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FEASTS = _set("christmas xmas easter thanksgiving halloween hanukkah diwali weihnachten ostern navidad")
_GIVEN_NAMES_TOO = _set("april may june august abril avril mai mei juni juli julio marco her iva lei eta")
_BEFORE_A_MONTH = _set("in until till since during next last early late mid every month im en em")
_BEFORE_A_PERSON = BEFORE_A_NAME | _set("name named called customer client patient guest user recipient")
_DAY_OR_YEAR = re.compile(r"(?:\d\d?(?:st|nd|rd|th)?|20\d\d)")
_LAST_WORD = re.compile(r"(\w+)\.? $")
_NEXT_WORD = re.compile(r" (\w+)")


def is_everyday(token: re.Match[str], language: str, field: str = "") -> bool:
    """`field` is the input's key for the token's text, and stands for the word before that text."""
    if _is_nobody(token[0]):
        return True
    keys = [key_of(part) for part in re.split("[-–/]", re.sub("['’]s$", "", token[0]))]
    if not _general(language).issuperset(keys):
        return False
    before, after = _neighbours(token)
    lead = keys_of(before if token.start() else in_words(field))[-1:]
    if _BEFORE_A_PERSON.intersection(lead) or any(_is_a_name(one, language) for one in (before, after)):
        return False
    is_dated = bool(_BEFORE_A_MONTH.intersection(lead)) or any(map(_DAY_OR_YEAR.fullmatch, (before, after)))
    return is_dated or _GIVEN_NAMES_TOO.isdisjoint(keys)


def is_greeted(token: re.Match[str]) -> bool:
    before, _ = _neighbours(token)
    return key_of(before) in BEFORE_A_NAME


def _neighbours(token: re.Match[str]) -> tuple[str, str]:
    before = _LAST_WORD.search(token.string, max(token.start() - 30, 0), token.start())
    after = _NEXT_WORD.match(token.string, token.end())
    return before[1] if before else "", after[1] if after else ""


def _is_nobody(word: str) -> bool:
    """Such as "Customer", "PDF" and "EUR"."""
    key = key_of(word)
    return is_currency(word) or (key in NOBODY and (word.isupper() or key not in _GIVEN_NAMES_TOO))


def _is_a_name(word: str, language: str) -> bool:
    if len(word) < 2 or not word.istitle() or key_of(word) in _general(language):
        return False
    return not (language in NAMED_IN and is_common(word, language))


@cache
def _general(language: str) -> frozenset[str]:
    """Short forms are left out, since Jan and Sun are people too."""
    days = weekday_names(language, "wide")
    tongues = (key_of(babel.Locale(language).languages[code]) for code in LANGUAGES)
    return _FEASTS.union(days, (f"{day}s" for day in days), month_names(language, "wide"), tongues)
