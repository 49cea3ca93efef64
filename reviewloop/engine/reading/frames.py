"""Numbers that only frame what a text says: references, numbering, and remarks on the text itself."""

import re

from reviewloop.engine.reading.numerals import Numeral
from reviewloop.engine.reading.tokens import Tokens
from reviewloop.engine.reading.units import unit_at

# What an answer numbers by itself, or was given in numbered pieces. "Order 7" and "page 7" are facts.
NUMBERED = (
    "source passage document doc context excerpt snippet reference ref citation result review reviewer "
    "option step method tip point question example approach reason scenario "
    "quelle dokument schritt etape fuente paso opcion bron stap optie fonte passo"
)
_LENGTH = r"(?:words?|sentences?|paragraphs?|bullets?|characters)\b"
_THE_TEXT = r"(?:summar\w+|overview|answer|response|version|here)\b"
_FRAMES = {
    "a reference": r"\[\^?\d{1,3}(?: ?[,–-] ?\d{1,3})*\]|【[^】\n]{1,60}】|(?<![\d)] )\([1-9]\)",
    "Passages 1 and 2": rf"\b(?:{NUMBERED.replace(' ', '|')})s?\.? #?(?:\d\d?|one|two|three)"
    r"(?:(?:, ?|,? (?:and|&|or) |[-–])\d\d?)*"
    r"(?=[^\w%.,/ -]|[.,](?!\d)|\Z| (?!time|star))",
    "(95 words)": rf"[(\[](?:[~≈] ?|about |approx\.? )?\d+ {_LENGTH}[)\]]|\bword count[*: ~≈]+\d+",
    "a summary in 95 words:": rf"\b{_THE_TEXT}[^.:\n]{{0,60}}?\w[ -]{_LENGTH}(?=[^.\n]{{0,40}}[:)\n])",
    "a 95-word summary": rf"\b\d+-{_LENGTH} {_THE_TEXT}",
    "three passages": r"\b(?:two|three|four|five|[2-9]) (?:given |provided )?(?:passages|key points)",
}
_FRAME = re.compile("|".join(_FRAMES.values()))
# The 5 of "4.5 out of 5 stars" goes without saying.
_SCALE = re.compile(
    r"(?:out of (?:a possible )?|(?<=[\d*] )/ |(?<=\d)/)(?:5|10|five|ten)(?:\.0)?\b(?![/,.]\d)"
)
_RATING = re.compile(r"\b(?:stars?|rat(?:ed?|ings?)|scor\w+|review\w*)\b|[★⭐]")
_LIST_NUMBER = re.compile(r"(?:\A|\n)[ \t#*>]*\(?\Z|[:;,.] \(?\Z")
_AFTER_LIST_NUMBER = re.compile(r"(?:\.\d\d?)*[.):、][ *]|`*⃣")
_CODE_BEFORE = re.compile(r"[a-z_]\Z")


class Frames:
    def __init__(self, tokens: Tokens, language: str) -> None:
        self._tokens = tokens
        self._language = language
        folded = tokens.folded
        self._framed = bytearray(len(folded))
        scales = _SCALE.finditer(folded) if _RATING.search(folded) else ()
        spans = [found.span() for found in (*_FRAME.finditer(folded), *scales)]
        for start, end in spans:
            self._framed[start:end] = b"\1" * (end - start)

    def hold(self, numeral: Numeral) -> bool:
        tokens = self._tokens
        if self._framed[tokens.start(numeral.first)]:
            return (
                unit_at(tokens.text, tokens.end(numeral.last), self._language) is None
            )  # unlike "Result 5 mg"
        return tokens.is_digits(numeral.first) and (
            _is_in_a_code(tokens, numeral) or _numbers_a_list(tokens, numeral)
        )


def _is_in_a_code(tokens: Tokens, numeral: Numeral) -> bool:
    """The names' check looks those up."""
    start = tokens.start(numeral.first)
    if tokens.word(numeral.first - 1) in ("q", "v", "x") and not tokens.gap(numeral.first):
        return False
    if tokens.gap(numeral.first) == "-" and numeral.first:
        letters = tokens.written(numeral.first - 1)
        return letters[-2:].isupper() and len(letters) > 1 and letters not in ("AM", "PM")
    return bool(_CODE_BEFORE.search(tokens.folded, max(start - 1, 0), start))


def _numbers_a_list(tokens: Tokens, numeral: Numeral) -> bool:
    start, end = tokens.start(numeral.first), tokens.end(numeral.last)
    if numeral.value >= 100 or not _AFTER_LIST_NUMBER.match(tokens.folded, end):
        return False
    lead = _LIST_NUMBER.search(tokens.folded, max(start - 20, 0), start)
    is_within_a_line = lead and lead[0].startswith((":", ";", ",", "."))  # "Left: 5. Next"
    return bool(lead) and (not is_within_a_line or tokens.folded[end] == ")")
