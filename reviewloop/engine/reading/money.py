"""Pairs each currency in a text with its number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from reviewloop.engine.reading.currencies import CENT, Kind, Marker, find_markers
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.number_words import VOCABULARIES, cardinal, evaluate, is_number_word
from reviewloop.engine.reading.numerals import Numeral, numeral_from, numeral_until
from reviewloop.engine.reading.tokens import Tokens

_AFTER_CURRENCY = re.compile(r" {0,12}[-+(~]?")
_BEFORE_CURRENCY = re.compile(r"(?:[.,](?:--?|–)|\+)? {0,3}|-| ?\n")
_LABEL_END = re.compile(r"\)?: {1,12}")
_MONEY_LIKE = re.compile(r"[.,'][0-9]")
_WEIGHT_NAMES = {"pound", "pounds", "pfund", "libra", "libras", "livre", "livres"}
_WEIGHING = re.compile(r"\b(?:weigh|heav|lift|capacity|holds|load|wieg|gewicht|pes[ae]|poids)[^.\n$£€]*$")
_WEIGHED = {"of", "heavier", "lighter", "overweight", "bag", "bags", "box", "weight", "dumbbell", "schwer"}
_CENTS_JOINERS = {"and", "und", "et", "y", "con", "with"}
_RANGE_OPENERS = {"between": "and", "zwischen": "und", "entre": "et y", "de": "a", "desde": "a hasta"}
_AFTER_A_PRICE = {"and", "or", "per", "each", "a", "an", "for", "off", "more", "less", "to", "in", "on"}


@dataclass
class Money:
    """An amount at tokens `first` to `last`, both included."""

    first: int
    last: int
    value: Decimal
    currencies: frozenset[str]
    malformed: bool = False
    in_cents: bool = False


def find_money(tokens: Tokens, locale: Locale) -> list[Money]:
    return _Pairing(tokens, locale).run()


class _Pairing:
    """One pass over the currencies of a text, from left to right."""

    def __init__(self, tokens: Tokens, locale: Locale) -> None:
        self.tokens = tokens
        self.locale = locale
        self.vocabulary = VOCABULARIES[locale.language]
        self.markers = list(find_markers(tokens, locale))
        self.marker_at = {marker.first: marker for marker in self.markers}
        self.found: list[Money] = []
        self.floor = 0  # tokens before this one are spoken for

    def run(self) -> list[Money]:
        loose: Marker | None = None
        for marker in self.markers:
            if marker.first < self.floor:
                continue
            after = self._number_after(marker)
            if self._qualifies_previous(marker, after):
                _extend(self.found[-1], marker)
            elif numeral := self._own_number(marker, after):
                self._add(marker, numeral, loose)
            else:
                loose = marker
                continue
            self.floor = self.found[-1].last + 1
        return self.found

    def _own_number(self, marker: Marker, after: Numeral | None) -> Numeral | None:
        if marker.currency.kind is Kind.REGION:
            return None
        tokens = self.tokens
        if after and not tokens.gap(after.first) and tokens.gap(marker.first):
            numeral: Numeral | None = after
        else:
            before = self._number_before(marker)
            numeral = self._likelier(marker, before, after) if before and after else before or after
        numeral = numeral or self._number_after_label(marker)
        return numeral if numeral and self._is_money(marker, numeral) else None

    def _number_after(self, marker: Marker) -> Numeral | None:
        tokens, index = self.tokens, marker.last + 1
        kind, gap = marker.currency.kind, tokens.gap(index)
        word = tokens.word(marker.last)
        if kind is Kind.NAME:
            # "Euro 120,00" is a price, and "Euro 2028" is not.
            if word != "euro" or not _MONEY_LIKE.search(tokens.word(index)):
                return None
        elif kind is Kind.SIGN and word.isalpha():  # "Rs. 500", "S/ 20"
            gap = gap.lstrip("./")
        elif kind is Kind.CODE and gap == "-":  # an id
            return None
        return numeral_from(tokens, index, self.locale) if _AFTER_CURRENCY.fullmatch(gap) else None

    def _number_after_label(self, marker: Marker) -> Numeral | None:
        """The number in "Total (USD): 120"."""
        tokens, index = self.tokens, marker.last + 1
        if marker.currency.kind is Kind.NAME or not _LABEL_END.fullmatch(tokens.gap(index)):
            return None
        numeral = numeral_from(tokens, index, self.locale)
        if not numeral or numeral.malformed or not tokens.ends_clause(numeral.last):
            return None
        return None if numeral.last + 1 in self.marker_at and tokens.gap(index + 1) == " " else numeral

    def _number_before(self, marker: Marker) -> Numeral | None:
        tokens, last = self.tokens, marker.first - 1
        gap, scales = tokens.gap(marker.first), self.vocabulary.scales
        if tokens.word(last) in ("de", "d", "of") and gap in (" ", "'", "\n"):
            last -= 1  # "2 millions d'euros"
            if tokens.word(last) not in scales and tokens.word(last) not in self.vocabulary.fractions:
                return None
        elif gap in (". ", ".") and tokens.word(last) in ("mio", "mrd", "tsd", "mill", "mia", "bio"):
            pass
        elif not _BEFORE_CURRENCY.fullmatch(gap) or (gap == "-" and marker.currency.kind is not Kind.NAME):
            return None
        numeral = numeral_until(tokens, last, self.floor, self.locale)
        if numeral and numeral.first == numeral.last and not tokens.is_digits(last):
            return numeral if self._counts(marker, tokens.word(last)) else None
        return numeral

    def _counts(self, marker: Marker, word: str) -> bool:
        """Whether a lone word counts money: it does in "costs a dollar", and not in "a dollar amount"."""
        if word not in self.vocabulary.articles and word not in self.vocabulary.fractions:
            return True
        name, following = self.tokens.word(marker.last), self.tokens.word(marker.last + 1)
        if marker.currency.kind is not Kind.NAME or name in _WEIGHT_NAMES:
            return False
        if self.locale.language != "en":
            return self.tokens.gap(marker.last + 1) != "-"
        is_idiom = marker.currency.unit == CENT  # "won't pay a penny"
        return not is_idiom and (self.tokens.ends_clause(marker.last) or following in _AFTER_A_PRICE)

    def _likelier(self, marker: Marker, before: Numeral, after: Numeral) -> Numeral:
        """Which number a currency between two belongs to."""
        tokens = self.tokens
        gap_before, gap_after = tokens.gap(marker.first), tokens.gap(after.first)
        if "\n" in gap_before or not tokens.is_digits(before.first):
            return after
        if not gap_before:
            return before
        following = self.marker_at.get(after.last + 1)
        if following and tokens.gap(following.first) in ("", " ") and not self._number_after(following):
            return before  # "10 € 20 €"
        if self._looks_like_money(before) != self._looks_like_money(after):
            return before if self._looks_like_money(before) and not before.malformed else after
        if len(gap_before) != len(gap_after):
            return before if len(gap_before) < len(gap_after) else after
        if marker.currency.kind is Kind.CODE and not tokens.ends_clause(after.last):
            return after if 1900 < before.value < 2100 else before  # "120 USD 30 days after delivery"
        return after if self.locale.symbol_first else before

    def _looks_like_money(self, numeral: Numeral) -> bool:
        return numeral.last > numeral.first or bool(_MONEY_LIKE.search(self.tokens.words[numeral.first]))

    def _is_money(self, marker: Marker, numeral: Numeral) -> bool:
        """Weeds out "TOP 10", "weighs 5 pounds", "1080p" and the French for two hundred."""
        tokens, currency = self.tokens, marker.currency
        name, following = tokens.word(marker.last), tokens.word(marker.last + 1)
        if name in _WEIGHT_NAMES and marker.first == marker.last:
            start = tokens.start(numeral.first)
            weighed = following in _WEIGHED and tokens.gap(marker.last + 1) == " "
            scaled = tokens.word(numeral.last) in self.vocabulary.scales
            if (weighed and not scaled) or _WEIGHING.search(tokens.folded, max(0, start - 40), start):
                return False
        if name == "p":
            is_time = following == "m" and tokens.gap(marker.last + 1).startswith(".")
            is_pence = tokens.written(marker.last) == "p" and not tokens.gap(marker.first)
            return is_pence and numeral.value < 100 and not is_time
        if name in ("cent", "cents") and self.locale.language == "fr" and not tokens.is_digits(numeral.last):
            return evaluate(tokens.words[numeral.first : marker.last + 1], self.locale) is None
        if currency.doubtful and not currency.codes & self.locale.own_currencies:
            is_year = 1900 < numeral.value < 2100
            return self._looks_like_money(numeral) or (numeral.value > 100 and not is_year)
        return True

    def _qualifies_previous(self, marker: Marker, after: Numeral | None) -> bool:
        """Whether this is the "USD" of "$5 USD" or the "dólar" of "5 centavos de dólar"."""
        if not self.found or marker.currency.unit != 1:
            return False
        previous, tokens = self.found[-1], self.tokens
        between = tokens.words[previous.last + 1 : min(marker.first, previous.last + 3)]
        if between not in ([], ["de"], ["d"]) or tokens.gap(marker.first) not in ("", " ", "'"):
            return False
        if between and tokens.gap(marker.first - 1) != " ":
            return False
        if marker.currency.codes < previous.currencies:
            return not after or not (self._looks_like_money(after) or not tokens.gap(after.first))
        compatible = bool(marker.currency.codes & previous.currencies)
        return not after and (
            compatible or (marker.currency.kind is Kind.CODE and not marker.currency.doubtful)
        )

    def _add(self, marker: Marker, numeral: Numeral, loose: Marker | None) -> None:
        currency = marker.currency
        money = Money(
            first=min(marker.first, numeral.first),
            last=max(marker.last, numeral.last),
            value=numeral.value if currency.unit == 1 else numeral.value * currency.unit,
            currencies=currency.codes,
            malformed=numeral.malformed,
            in_cents=currency.unit == CENT,
        )
        if numeral.first > marker.last:
            if loose and self._leads(loose, marker):
                _extend(money, loose)
            self.found += [money, *self._range_end(money, numeral)]
        elif self._completes_previous(money):
            previous = self.found[-1]
            previous.last, previous.value = money.last, previous.value + money.value
            previous.malformed |= money.malformed
        else:
            self._take_bare_cents(money, marker)
            self.found += [*self._range_start(money, numeral, currency.unit), money]

    def _leads(self, loose: Marker, marker: Marker) -> bool:
        """Whether this is the "USD" of "USD $5"."""
        adjacent = loose.last + 1 == marker.first and self.tokens.gap(marker.first) in ("", " ")
        return (
            adjacent and loose.currency.kind is not Kind.NAME and loose.currency.codes < marker.currency.codes
        )

    def _completes_previous(self, cents: Money) -> bool:
        """Whether these are the cents of "13 dollars and 45 cents"."""
        if not (cents.in_cents and cents.value < 1 and self.found):
            return False
        previous, tokens = self.found[-1], self.tokens
        between = range(previous.last + 1, cents.first + 1)
        return (
            not previous.in_cents
            and previous.value == previous.value.to_integral_value()
            and bool(previous.currencies & cents.currencies)
            and (len(between) == 1 or (len(between) == 2 and tokens.word(between[0]) in _CENTS_JOINERS))
            and all(tokens.gap(index) in (" ", ", ", "\n") for index in between)
        )

    def _take_bare_cents(self, money: Money, marker: Marker) -> None:
        """Adds the end of "12€50", "twelve dollars fifty" and "a dollar and a half"."""
        tokens, language = self.tokens, self.locale.language
        first = money.last + 1
        if money.in_cents or money.value != money.value.to_integral_value():
            return
        touching = not tokens.gap(first) and not tokens.gap(marker.first)
        if not touching and (marker.currency.kind is not Kind.NAME or tokens.gap(first) != " "):
            return
        last = first
        while last < first + 3 and tokens.gap(last + 1) in (" ", "-") and last + 1 not in self.marker_at:
            if not tokens.word(last + 1) or not is_number_word(tokens.word(last + 1), language):
                break
            last += 1
        words = tokens.words[first : last + 1]
        if touching:
            last, words = first, words[:1]
        elif not tokens.ends_clause(last):
            return
        if words[:1] == [self.vocabulary.plus] and words[-1] in self.vocabulary.fractions:
            rest = evaluate(words[1:], self.locale)
        else:
            spelled = " ".join(words[1:] if words[:1] == ["con"] else words)
            cents = int(spelled) if spelled.isdecimal() and len(spelled) == 2 else cardinal(spelled, language)
            rest = cents * CENT if cents is not None and (cents > 9 or spelled.isdecimal()) else None
        if rest is not None and rest < 1:
            money.last, money.value = last, money.value + rest

    def _range_end(self, money: Money, low: Numeral) -> Iterator[Money]:
        """The 20 of "$10-20". A scale after it counts for both ends."""
        tokens, index = self.tokens, money.last + 1
        dashed = tokens.gap(index) in ("-", "–")
        if not dashed:
            if (
                tokens.word(index) not in ("to", "bis")
                or not tokens.gap(index) == tokens.gap(index + 1) == " "
            ):
                return
            index += 1
        high = numeral_from(tokens, index, self.locale)
        if not high or high.malformed or tokens.gap(high.last + 1).lstrip(" ").startswith(("%", "-")):
            return
        scale = self._shared_scale(low, high)
        priced = tokens.ends_clause(high.last) or tokens.word(high.last + 1) in ("per", "each", "a", "pro")
        if high.value > money.value * scale and (dashed or priced or scale > 1):
            money.value *= scale
            yield Money(high.first, high.last, high.value, money.currencies)

    def _range_start(self, money: Money, high: Numeral, unit: Decimal) -> Iterator[Money]:
        """The 10 of "10-20 €" and of "between 10 and 20 euros"."""
        tokens = self.tokens
        dashed = tokens.gap(high.first) in ("-", "–") and tokens.is_digits(high.first)
        joiner = tokens.word(high.first - 1)
        if not dashed and (tokens.gap(high.first) != " " or tokens.gap(high.first - 1) != " "):
            return
        low = numeral_until(tokens, high.first - (1 if dashed else 2), self.floor, self.locale)
        if not low or low.malformed or tokens.gap(low.first).endswith(("-", "/")):
            return
        opened = joiner in _RANGE_OPENERS.get(tokens.word(low.first - 1), "").split()
        value = low.value * self._shared_scale(low, high)
        if (dashed or opened or joiner in ("to", "bis")) and value < high.value:
            yield Money(low.first, low.last, value * unit, money.currencies, in_cents=money.in_cents)

    def _shared_scale(self, low: Numeral, high: Numeral) -> int:
        scales = self.vocabulary.scales
        scale = scales.get(self.tokens.word(high.last), 1)
        shares = self.tokens.word(low.last) not in scales and low.value * scale < high.value
        return scale if shares else 1


def _extend(money: Money, marker: Marker) -> None:
    money.first, money.last = min(money.first, marker.first), max(money.last, marker.last)
    money.currencies = money.currencies & marker.currency.codes or marker.currency.codes
