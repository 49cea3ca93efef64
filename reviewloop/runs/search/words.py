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
_WORD = regex.compile(rf"(?V1)[{_UNSPACED}]\p{{M}}*|[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]+")
_ACCENT = regex.compile(r"[\u0300-\u036f]")
_TERM = regex.compile(r'["“”„]([^"“”„]*)["“”„]|(\S+)')


def words_in(text: str) -> list[str]:
    """Without their case and accents."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return [word[:_LONGEST_WORD] for word in _WORD.findall(unicodedata.normalize("NFC", bare))]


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
