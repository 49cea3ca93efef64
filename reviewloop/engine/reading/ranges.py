"""Price ranges in which only one end has the currency. A scale after the high end counts for both."""

from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.number_words import VOCABULARIES
from reviewloop.engine.reading.numerals import Numeral, numeral_from, numeral_until
from reviewloop.engine.reading.tokens import Tokens

_DASHES = ("-", "–")
_JOINERS = ("to", "bis", "tot")
# These join a range only after their opener: "3 à 15 €" is three at that price.
_JOINERS_BY_OPENER = {
    "between": ("and",),
    "zwischen": ("und",),
    "entre": ("et", "y", "e"),
    "tussen": ("en",),
    "tra": ("e",),
    "da": ("a",),
    "de": ("a",),
    "desde": ("a", "hasta"),
}
_RATES = ("per", "each", "a", "pro")


def range_from(tokens: Tokens, low: Numeral, locale: Locale) -> tuple[Numeral, Numeral] | None:
    """Both ends of "$10-20", given the low one."""
    index = low.last + 1
    dashed = tokens.gap(index) in _DASHES
    if not dashed and not (tokens.word(index) in _JOINERS and _is_spaced(tokens, index)):
        return None
    high = numeral_from(tokens, index if dashed else index + 1, locale)
    if not high or high.malformed or tokens.gap(high.last + 1).lstrip(" ").startswith(("%", "-")):
        return None
    scaled = _scaled(tokens, low, high, locale)
    priced = tokens.ends_clause(high.last) or tokens.word(high.last + 1) in _RATES  # not "$10 to 20 people"
    return (scaled, high) if scaled.value < high.value and (dashed or priced or scaled != low) else None


def range_until(tokens: Tokens, high: Numeral, floor: int, locale: Locale) -> Numeral | None:
    """The low end of "10-20 €" or "between 10 and 20 euros"."""
    dashed = tokens.gap(high.first) in _DASHES and tokens.is_digits(high.first)
    if not dashed and not _is_spaced(tokens, high.first - 1):
        return None
    low = numeral_until(tokens, high.first - (1 if dashed else 2), floor, locale)
    if not low or low.malformed or tokens.gap(low.first).endswith(("-", "/")):
        return None
    joiners = _JOINERS + _JOINERS_BY_OPENER.get(tokens.word(low.first - 1), ())
    low = _scaled(tokens, low, high, locale)
    return low if (dashed or tokens.word(high.first - 1) in joiners) and low.value < high.value else None


def _is_spaced(tokens: Tokens, index: int) -> bool:
    return tokens.gap(index) == tokens.gap(index + 1) == " "


def _scaled(tokens: Tokens, low: Numeral, high: Numeral, locale: Locale) -> Numeral:
    scales = VOCABULARIES[locale.language].scales
    value = low.value * scales.get(tokens.word(high.last), 1)
    return low._replace(value=value) if tokens.word(low.last) not in scales and value < high.value else low
