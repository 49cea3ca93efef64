"""Numbers beside a currency word that are not money."""

import re

from reviewloop.engine.reading.calendar_words import month_names
from reviewloop.engine.reading.currencies import CENT, Kind, Marker
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.number_words import VOCABULARIES, evaluate
from reviewloop.engine.reading.numerals import Numeral
from reviewloop.engine.reading.tokens import Tokens

_WEIGHTS = {"pound", "pounds", "pfund", "libra", "libras", "livre", "livres", "pond"}
_WEIGHING = re.compile(r"\b(?:weigh|heav|lift|capacity|holds|load|wieg|gewicht|pes[ae]|poids)[^.\n$£€]*\Z")
_WEIGHED = {"of", "heavier", "lighter", "overweight", "bag", "bags", "box", "weight", "dumbbell", "schwer"}
_VAGUE = {"few", "several", "couple", "paar", "einige", "mehrere", "quelques", "plusieurs", "varios"}
_AFTER_A_PRICE = {"and", "or", "per", "each", "a", "an", "for", "off", "more", "less", "to", "in", "on"}


def is_money(tokens: Tokens, marker: Marker, numeral: Numeral, locale: Locale) -> bool:
    name = tokens.word(marker.last)
    if name in _WEIGHTS and marker.first == marker.last and _is_weight(tokens, marker, numeral, locale):
        return False
    if name == "p":  # "50p", but not "1080p", "3p.m." or "7:30p"
        is_time = tokens.word(marker.last + 1) == "m" and tokens.gap(marker.last + 1).startswith(".")
        is_pence = tokens.written(marker.last) == "p" and not tokens.gap(marker.first)
        return is_pence and numeral.value < 100 and not is_time
    if name == "fr":  # also Friday
        month_follows = tokens.word(numeral.last + 1) in month_names(locale.language, "abbreviated")
        return not month_follows and not re.fullmatch(r"\d\d?\.\d\d?\.\d+", tokens.word(numeral.first))
    if name in ("cent", "cents") and locale.language == "fr" and not tokens.is_digits(numeral.last):
        return evaluate(tokens.words[numeral.first : marker.last + 1], locale) is None  # "deux cents" is 200
    if marker.currency.doubtful and not marker.currency.codes & locale.own_currencies:  # "TOP 10"
        return looks_like_money(tokens, numeral) or (numeral.value > 100 and not is_year(numeral))
    return True


def is_vague(tokens: Tokens, marker: Marker, numeral: Numeral, locale: Locale) -> bool:
    """Whether words name no sum, as in "a few hundred dollars" and "a dollar amount"."""
    vocabulary = VOCABULARIES[locale.language]
    word = tokens.word(numeral.last)
    if word.isalpha() and tokens.word(numeral.first - 1) in _VAGUE and tokens.gap(numeral.first) == " ":
        return True
    if numeral.first != numeral.last or not (word in vocabulary.articles or word in vocabulary.fractions):
        return False
    if marker.currency.kind is not Kind.NAME or tokens.word(marker.last) in _WEIGHTS:
        return True
    if locale.language != "en":
        return tokens.gap(marker.last + 1) == "-"
    is_idiom = marker.currency.unit == CENT  # "not a penny more"
    return is_idiom or not (tokens.ends_clause(marker.last) or tokens.word(marker.last + 1) in _AFTER_A_PRICE)


def looks_like_money(tokens: Tokens, numeral: Numeral) -> bool:
    """Whether digits come with marks or a scale, as a count, a year or an id would not."""
    return tokens.is_digits(numeral.first) and (
        numeral.last > numeral.first or not tokens.words[numeral.first].isalnum()
    )


def is_year(numeral: Numeral) -> bool:
    return 1900 < numeral.value < 2100


def _is_weight(tokens: Tokens, marker: Marker, numeral: Numeral, locale: Locale) -> bool:
    start = tokens.start(numeral.first)
    if _WEIGHING.search(tokens.folded, max(0, start - 40), start):
        return True
    is_scaled = tokens.word(numeral.last) in VOCABULARIES[locale.language].scales
    return tokens.word(marker.last + 1) in _WEIGHED and tokens.gap(marker.last + 1) == " " and not is_scaled
