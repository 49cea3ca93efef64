"""Finds a phrase however its spaces, quotes and accents were typed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

import regex

# Scripts that put no spaces between words have no word boundaries to respect.
_WORD = r"[[\p{L}\p{N}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]"
_INSIDE_WORD = regex.compile(_WORD * 2, regex.V1)
_GAP = r"[*_`]{0,3}\s+[*_`]{0,3}"  # markdown may stand between the words
_ALIKE = {character: f"[{group}]" for group in ("'’‘ʼ", '"“”„', "‐‑-") for character in group}


def find_phrase(
    phrase: str, text: str, *, case_sensitive: bool = False, whole_words: bool = True
) -> Iterator[tuple[int, int]]:
    if _anchor(phrase) not in text.casefold():  # far quicker than a search that ignores case
        return
    # Handing the interpreter's lock to another thread would take longer than the search.
    for found in _pattern(phrase, case_sensitive).finditer(text, overlapped=whole_words, concurrent=False):
        if not whole_words or not (_joined(text, found.start()) or _joined(text, found.end())):
            yield found.span()


def may_be_begun(phrase: str, text: str) -> bool:
    """Whether the text ends with the phrase's first words, in any letter case."""
    end = text[-4 * len(phrase) :]
    return any(one.partial and one[0] for one in _pattern(phrase, False).finditer(end, partial=True))


def find_phrases(phrases: Iterable[str], text: str) -> list[tuple[int, int]]:
    return sorted(span for phrase in phrases for span in find_phrase(phrase, text))


@lru_cache(maxsize=1024)
def _anchor(phrase: str) -> str:
    """Plain letters that every spelling of the phrase holds."""
    runs: list[str] = regex.findall(r"[a-z0-9]+", unicodedata.normalize("NFC", phrase).casefold())
    return max(runs, key=len, default="")


@lru_cache(maxsize=1024)
def _pattern(phrase: str, case_sensitive: bool) -> regex.Pattern[str]:
    forms = {unicodedata.normalize(form, phrase.strip()) for form in ("NFC", "NFD")}
    spelled = (
        _GAP.join("".join(_ALIKE.get(c) or regex.escape(c) for c in word) for word in form.split())
        for form in forms
    )
    return regex.compile("|".join(spelled), 0 if case_sensitive else regex.IGNORECASE | regex.FULLCASE)


def _joined(text: str, at: int) -> bool:
    """Whether this offset lies inside a word or a number."""
    before, after = text[max(at - 2, 0) : at], text[at : at + 2]
    if _INSIDE_WORD.match(before[-1:] + after[:1], concurrent=False):
        return True
    return any(re.fullmatch(r"\d[.,]\d", three) for three in (before + after[:1], before[-1:] + after))
