"""Cents that follow an amount without being named."""

from collections.abc import Container
from decimal import Decimal

from reviewloop.engine.reading.currencies import CENT, Kind, Marker
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.number_words import VOCABULARIES, cardinal, evaluate, is_number_word
from reviewloop.engine.reading.numerals import Numeral
from reviewloop.engine.reading.tokens import Tokens

_MOST_WORDS = 4


def bare_cents(
    tokens: Tokens, marker: Marker, marker_starts: Container[int], locale: Locale
) -> Numeral | None:
    """The end of "12€50", "twelve dollars fifty", "mil pesos 50/100" and "a dollar and a half"."""
    first = last = marker.last + 1
    word = tokens.word(first)
    if not tokens.gap(first) and not tokens.gap(marker.first):
        return Numeral(first, first, int(word) * CENT) if _is_two_digits(word) else None
    is_spoken = marker.currency.kind is Kind.NAME or (locale.language, tokens.word(marker.last)) == (
        "fr",
        "€",
    )
    if not is_spoken or tokens.gap(first) != " ":
        return None
    if _is_two_digits(word) and (tokens.gap(first + 1), tokens.word(first + 1)) == ("/", "100"):
        return Numeral(first, first + 1, int(word) * CENT)
    while (
        last + 1 < first + _MOST_WORDS
        and tokens.gap(last + 1) in (" ", "-")
        and last + 1 not in marker_starts
        and is_number_word(tokens.word(last + 1), locale.language)
    ):
        last += 1
    # With more words to come it is something else: "12 dollars 30 years ago".
    value = _value(tokens.words[first : last + 1], locale) if word and tokens.ends_clause(last) else None
    return Numeral(first, last, value) if value is not None and value < 1 else None


def _value(words: list[str], locale: Locale) -> Decimal | None:
    vocabulary = VOCABULARIES[locale.language]
    if words[0] == vocabulary.plus and words[-1] in vocabulary.fractions:
        return evaluate(words[1:], locale)
    written = " ".join(words[1:] if words[0] in ("con", "e") else words)
    if _is_two_digits(written):
        return int(written) * CENT
    cents = cardinal(written, locale.language)
    return cents * CENT if cents and cents > 9 else None


def _is_two_digits(word: str) -> bool:
    return len(word) == 2 and word.isdecimal()
