"""A text as words, runs of digits and currency signs, with what stands between them."""

import re
from itertools import accumulate

from reviewloop.engine.reading.folding import fold

_SIGNS = "$¢£¥฿₠-⃀元円"

# A run keeps its marks, its markup and letters mistyped for digits, so that no part is read as the whole.
_TYPO = r"[oi](?![a-hjkmnp-z]|l[a-z])|l(?=[.,]?[0-9o])|[.,]o+(?![a-z ])|e[0-9]"
_HIDDEN = r"(?>\*\*++|`++)?+"
_DIGITS = rf"[0-9](?>[0-9]+|{_HIDDEN}[.,']{{0,2}}{_HIDDEN}[0-9]|{_TYPO})*+"
_TOKEN = re.compile(
    rf"((?=[.0-9a-zß-ÿœ{_SIGNS}½¼¾])(?:[a-zß-ÿœ]++(?![0-9.])|(?<![0-9])(?:[oli]|o\.){_DIGITS}|[a-zß-ÿœ]+|{_DIGITS}"
    rf"|(?<![\w.)])\.{_DIGITS}|[{_SIGNS}½¼¾]))"
)
_DEGREES = re.compile(r"(?<=\d)[°º]")  # folded, it would pass for a mistyped zero
_JOINING = {"and", "or", "but", "in", "on", "at", "to", "for", "by", "with", "from", "is", "was", "when", "a"}
_JOINING |= {"the", "each", "per", "now", "today", "only"}
_PLAIN_GAPS = {"", " ", ", ", ". ", ": ", "\n", ".\n\n", " | "}  # most are, and need no translating
_MARKUP = str.maketrans("", "", "*_`\\")


class Tokens:
    """`words[i]` is a folded token. Past either end, tokens and gaps are empty."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = fold(_DEGREES.sub("\x01", text) if "°" in text or "º" in text else text)
        parts = _TOKEN.split(self.folded)
        self.words: list[str] = parts[1::2]
        if "**" in self.folded or "`" in self.folded:
            self.words = " ".join(self.words).replace("*", "").replace("`", "").split()
        self._gaps: list[str] = parts[::2]
        self._offsets = list(accumulate(map(len, parts)))

    def start(self, index: int) -> int:
        return self._offsets[2 * index]

    def end(self, index: int) -> int:
        return self._offsets[2 * index + 1]

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def written(self, index: int) -> str:
        return self.text[self.start(index) : self.end(index)]

    def gap(self, index: int) -> str:
        """What stands before a token, less markdown emphasis and escapes."""
        gap = self._gaps[index] if 0 <= index < len(self._gaps) else ""
        return gap if gap in _PLAIN_GAPS else gap.translate(_MARKUP).replace("\r\n", "\n")

    def is_digits(self, index: int) -> bool:
        return 0 <= index < len(self.words) and has_digits(self.words[index])

    def counted_after(self, index: int) -> str:
        """The word after a number, unless it is one that no number counts."""
        word = self.word(index + 1)
        return (
            word if self.gap(index + 1) in ("", " ", "-") and word.isalpha() and word not in _JOINING else ""
        )

    def ends_clause(self, index: int) -> bool:
        """Whether punctuation or the end of a line follows a token, and not more of the same phrase."""
        gap = self.gap(index + 1)
        if index + 1 == len(self.words) and not gap.strip():
            return True
        if gap == ":" or gap.startswith(("%", " %", "-", "/")):
            return False
        return bool(gap.strip(" "))


def has_digits(word: str) -> bool:
    return word[:1].isdigit() or word[1:2].isdigit() or word[1:2] == "."
