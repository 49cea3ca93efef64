"""The number that stands directly before or after a token."""

import re
from decimal import Decimal
from typing import NamedTuple

from reviewloop.engine.reading.digits import guess_digits
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.number_words import VOCABULARIES, evaluate, is_number_word
from reviewloop.engine.reading.tokens import Tokens

_MOST_TOKENS = 24
_MOST_WORDS = 12
_MOST_DIGITS = 40
_GROUP = re.compile(r"[0-9]{3}(?![0-9])")  # of thousands, after a space
_SCALES_APART = ("M", "MM", "B", "Cr", "cr")  # in capitals, CR is a credit
_WORD_GAPS = ("", " ", "-", "\n", " \n")


class Numeral(NamedTuple):
    """Tokens `first` to `last`, both included."""

    first: int
    last: int
    value: Decimal
    malformed: bool = False


def numeral_from(tokens: Tokens, first: int, locale: Locale) -> Numeral | None:
    """The longest number that starts with digits at `first`."""
    if not tokens.is_digits(first):
        return None
    scales = VOCABULARIES[locale.language].scales
    last = first
    while last - first < _MOST_TOKENS and _continues_digits(tokens, last + 1, scales):
        last += 1
    for end in range(last, first - 1, -1):
        # Digits after a scale start something else in "$5 million 20 years ago".
        dangling = tokens.is_digits(end) and any(word in scales for word in tokens.words[first:end])
        if not dangling and (numeral := _read(tokens, first, end, locale)):
            return numeral
    return _malformed(tokens, first, last, locale)


def numeral_in_words(tokens: Tokens, first: int, locale: Locale) -> Numeral | None:
    """The longest number that starts with a word at `first`."""
    vocabulary = VOCABULARIES[locale.language]
    last = first
    if not is_number_word(tokens.word(first), locale.language) or tokens.word(first) == vocabulary.plus:
        return None
    while (
        last - first < _MOST_WORDS
        and tokens.gap(last + 1) in (" ", "-", " - ")
        and not tokens.is_digits(last + 1)
        and is_number_word(tokens.word(last + 1), locale.language)
        and not _is_grand_as_a_word(tokens, last + 1)
    ):
        last += 1
    for end in range(last, first - 1, -1):
        dangles = end > first and tokens.words[end] in (*vocabulary.articles, vocabulary.of)
        if not dangles and (value := evaluate(tokens.words[first : end + 1], locale)) is not None:
            return Numeral(first, end, value)
    return None


def numeral_until(tokens: Tokens, last: int, floor: int, locale: Locale) -> Numeral | None:
    """The longest number that ends at `last` and starts no earlier than `floor`."""
    if last < floor or not is_number_word(tokens.word(last), locale.language):
        return None
    if fraction := _slashed_fraction(tokens, last, floor, locale):
        return fraction
    first = last
    while (
        first > max(floor, last - _MOST_TOKENS)
        and _joins_previous(tokens, first, locale)
        and is_number_word(tokens.word(first - 1), locale.language)
    ):
        first -= 1
    for start in range(first, last + 1):
        if is_inside_id(tokens, start, floor):
            continue
        if numeral := _read(tokens, start, last, locale):
            return numeral
        if numeral := _malformed(tokens, start, last, locale):
            return numeral if numeral.last == last else numeral_until(tokens, last, start + 1, locale)
    return None


def is_inside_id(tokens: Tokens, index: int, floor: int = 0) -> bool:
    """Whether digits are the tail of something else, as in "A12", "#12" and "14:30"."""
    if not tokens.is_digits(index):
        return False
    gap = tokens.gap(index)
    if index > floor and tokens.folded[tokens.end(index - 1) : tokens.start(index)] in ("", "_"):
        return tokens.word(index - 1) != "x"
    return gap.endswith("#") or (index > floor and gap in (":", "/") and tokens.is_digits(index - 1))


def _read(tokens: Tokens, first: int, last: int, locale: Locale) -> Numeral | None:
    words = tokens.words[first : last + 1]
    if any(len(word) > _MOST_DIGITS and not word.isalpha() for word in words):
        return None
    value = evaluate(words, locale)
    return None if value is None else Numeral(first, last, value)


def _malformed(tokens: Tokens, first: int, last: int, locale: Locale) -> Numeral | None:
    """Digits that are no number by themselves, with the scale that follows them."""
    if not tokens.is_digits(first) or _read(tokens, first, first, locale):
        return None
    scale = VOCABULARIES[locale.language].scales.get(tokens.word(first + 1)) if last > first else None
    value = guess_digits(tokens.words[first]) * (scale or 1)
    return Numeral(first, first + 1 if scale else first, value, malformed=True)


def _continues_digits(tokens: Tokens, index: int, scales: dict[str, int]) -> bool:
    word = tokens.word(index)
    gap = tokens.gap(index)
    if gap not in _WORD_GAPS or not word:
        return False
    following = tokens.gap(index + 1)
    touches_next = not following and bool(tokens.word(index + 1))
    if word == "hundred" or (word in scales and len(word) > 2):
        return not _is_grand_as_a_word(tokens, index)
    if word in scales:  # a letter is a scale in "$5m" and "$5 M", but not in "$5 T-shirt" or "$5 m²"
        apart = gap == " " and (word in ("k", "bn", "mn", "tn") or tokens.written(index) in _SCALES_APART)
        if following == "." and tokens.word(index + 1) == "n":  # the Mexican "M.N." is moneda nacional
            return False
        return (not gap or apart) and not touches_next and not following.startswith(("²", "³", "&", "-s"))
    if tokens.is_digits(index):
        if tokens.is_digits(index - 1) and not _GROUP.match(word):
            return False
        unit_follows = following.startswith(("%", "-", "/", ":")) or touches_next
        return gap == " " and not (unit_follows and not word.startswith("0"))
    return word in ("½", "¼", "¾")


def _is_grand_as_a_word(tokens: Tokens, index: int) -> bool:
    """As in "three grand prizes"."""
    return tokens.word(index) == "grand" and bool(tokens.counted_after(index))


def _joins_previous(tokens: Tokens, index: int, locale: Locale) -> bool:
    gap = tokens.gap(index)
    if tokens.is_digits(index):
        return gap == " "
    return gap in _WORD_GAPS or (gap == ", " and _is_spelled_scale(tokens, index - 1, locale))


def _is_spelled_scale(tokens: Tokens, index: int, locale: Locale) -> bool:
    """A comma may follow one, as in "one thousand, two hundred"."""
    return tokens.word(index) in VOCABULARIES[locale.language].scales and not tokens.is_digits(index - 1)


def _slashed_fraction(tokens: Tokens, last: int, floor: int, locale: Locale) -> Numeral | None:
    """A number such as "2 1/2", or the "twenty and 50/100" of a cheque."""
    top, bottom = tokens.word(last - 1), tokens.word(last)
    if last - 1 < floor or tokens.gap(last) != "/" or bottom not in ("2", "4", "8", "100"):
        return None
    if not (top in ("no", "xx") or (top.isdecimal() and len(top) < 3 and int(top) < int(bottom))):
        return None
    fraction = Decimal(top if top.isdecimal() else 0) / int(bottom)
    end = last - 3 if tokens.word(last - 2) in (VOCABULARIES[locale.language].plus, "con") else last - 2
    stands_before = tokens.gap(last - 1) == " " and tokens.gap(end) != "/"
    if whole := numeral_until(tokens, end, floor, locale) if stands_before else None:
        return whole._replace(last=last, value=whole.value + fraction)
    return Numeral(last - 1, last, fraction)
