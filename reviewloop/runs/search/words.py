"""What a word is, for the index and for a query alike. The databases' own parsers disagree about that."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import regex

from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import require_text

MAX_QUERY_CHARACTERS = 500
_LONGEST_WORD = 64

# These scripts put no space between words, or join particles to them. Each character counts as a word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]"
_GROUPED = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])"  # so that 1234 finds 1,234
_WORD = regex.compile(rf"(?V1)[{_UNSPACED}]\p{{M}}*|{_GROUPED}|{_LETTER}+")
# Accents, and the vowel marks that Hebrew and Arabic mostly leave out. In other scripts a mark is a letter.
_OPTIONAL_MARK = regex.compile(r"(?V1)[\p{Mn}&&[\u0300-\u036f\u0591-\u05c7\u064b-\u0670]]")
_WITHOUT_STROKES = str.maketrans("łđøħı", "ldohi")
_TERM = regex.compile(r'["“”„]([^"“”„]*)["“”„]|(\S+)')


def words_in(text: str) -> list[str]:
    """Without their case and accents."""
    bare = _OPTIONAL_MARK.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_WITHOUT_STROKES)
    words = _WORD.findall(unicodedata.normalize("NFC", bare))
    return [word.replace(",", "")[:_LONGEST_WORD] for word in words]


@dataclass(frozen=True)
class Phrase:
    """Words that follow each other: those in quotation marks, or the parts of one such as INV-1042."""

    words: list[str]
    is_prefix: bool  # its last word may go on

    @property
    def as_stored(self) -> str:
        return f" {' '.join(self.words)}{'' if self.is_prefix else ' '}"


@dataclass(frozen=True)
class Query:
    """A run matches if it has every phrase."""

    phrases: list[Phrase]

    @classmethod
    def parse(cls, typed: str) -> Self:
        require_text("q", typed, MAX_QUERY_CHARACTERS)
        terms = (quoted or bare for quoted, bare in _TERM.findall(typed))
        phrases = [Phrase(words_in(term), is_prefix=term.endswith("*")) for term in terms]
        if not any(phrase.words for phrase in phrases):
            raise BadInput("q: there is no word or number to search for")
        return cls([phrase for phrase in phrases if phrase.words])

    def spans_in(self, text: str) -> list[tuple[int, int]]:
        """Where its phrases stand, in order."""
        placed = [(word, match.span()) for match in _WORD.finditer(text) for word in words_in(match[0])]
        words = [word for word, _ in placed]
        return sorted(
            (placed[start][1][0], placed[start + len(phrase.words) - 1][1][1])
            for phrase in self.phrases
            for start in _starts_of(phrase, words)
        )


def _starts_of(phrase: Phrase, words: list[str]) -> Iterator[int]:
    for start in range(len(words)):
        if f" {' '.join(words[start : start + len(phrase.words)])} ".startswith(phrase.as_stored):
            yield start
