"""Words, in a form that is the same whatever their case, accents and width."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from reviewloop.engine.reading.folding import UNSPACED_LETTERS

_STEM = 5  # letters, which is crude but the same in every language
# Where there are no spaces, each letter counts as a word.
_WORD = regex.compile(
    rf"\d+|[{UNSPACED_LETTERS}]|[\p{{L}}--[{UNSPACED_LETTERS}]][\p{{L}}\p{{M}}\p{{Cf}}--[{UNSPACED_LETTERS}]]*+",
    regex.V1,
)
_WORD_BREAK = re.compile(r"_|(?<=[A-Za-z][a-z])(?=[A-Z][a-zA-Z])")


class Word(NamedTuple):
    start: int
    end: int
    key: str


def read_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """Letters and digits are apart, so INV-1042 and INV1042 are the same two words."""
    return [
        Word(*found.span(), key_of(found[0])) for found in _WORD.finditer(text, start, end, concurrent=False)
    ]


def spans_of(text: str) -> Iterator[tuple[int, int]]:
    return (found.span() for found in _WORD.finditer(text, concurrent=False))


def keys_of(text: str) -> list[str]:
    return list(map(key_of, _WORD.findall(text, concurrent=False)))


def in_words(key: str) -> str:
    """Both unit_price and unitPrice are two words."""
    return _WORD_BREAK.sub(" ", key)


def abbreviates(short: str, word: str) -> bool:
    """As "ste" does "suite", and "gov" does "governor"."""
    letters = iter(word)
    return (
        0 < len(short) <= min(len(word) - 1, 4)
        and short[0] == word[0]
        and all(one in letters for one in short)
    )


def stem(key: str) -> str:
    return key if key.isdigit() else key.removesuffix("s")[:_STEM] or key


def stems_of(text: str) -> set[str]:
    return set(map(stem, keys_of(text)))


def key_of(word: str) -> str:
    return word.lower() if word.isascii() else _without_marks(word)


@lru_cache(maxsize=8192)
def _without_marks(word: str) -> str:
    plain = regex.sub(r"[\u0300-\u036f\p{Cf}]", "", unicodedata.normalize("NFKD", word))
    return plain.casefold()
