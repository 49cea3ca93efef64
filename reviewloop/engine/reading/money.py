"""Pairs each currency in a text with its number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import compress, count
from typing import NamedTuple

from reviewloop.engine.reading.cents import bare_cents
from reviewloop.engine.reading.currencies import CENT, Kind, Marker, find_markers
from reviewloop.engine.reading.false_friends import is_money, is_vague, is_year, looks_like_money
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.number_words import VOCABULARIES
from reviewloop.engine.reading.numerals import Numeral, numeral_from, numeral_in_words, numeral_until
from reviewloop.engine.reading.ranges import range_from, range_until
from reviewloop.engine.reading.tokens import Tokens

_AFTER_CURRENCY = re.compile(r" {0,12}[-+(~]?")
_BEFORE_CURRENCY = re.compile(r"(?:[.,](?:--?|–)|\+)? {0,3}|-| ?\n")
_LABEL_END = re.compile(r"\)?: {1,12}|\)(?:\t| \| )")
_FILLERS = {"more", "extra", "additional", "weitere"}
_ALSO_OF_OTHER_THINGS = {"total", "due", "balance", "amount"}
_PAYING = {"owe", "owes", "pay", "refund", "refunded", "charge", "charged", "cost", "costs", "price", "fee"}
_PAYING |= {
    "schulden",
    "zahlen",
    "kostet",
    "devez",
    "payer",
    "coute",
    "debe",
    "pagar",
    "cuesta",
    *_ALSO_OF_OTHER_THINGS,
}
_AFTER_PAYING = {"is", "of", "you", "us", "uns", "ihnen"}
_ENDS_A_SUM = re.compile(r"[*_]*(?:[.,;!]?(?:\n|\Z)|[.,;!] (?!\d)| (?:by|for|today|now|in total)\b)")
_LEADING_NAMES = {"euro", "rupees"}
_LAKH = 100_000
_CENTS_JOINERS = {"and", "und", "et", "y", "con", "with", "en", "e"}


@dataclass
class Money:
    """An amount at tokens `first` to `last`, both included."""

    first: int
    last: int
    value: Decimal
    currencies: frozenset[str]
    malformed: bool = False
    in_cents: bool = False


class FoundMoney(NamedTuple):
    money: list[Money]
    has_loose_currency: bool  # one with no number, which may head a column


def find_money(tokens: Tokens, locale: Locale) -> FoundMoney:
    pairing = _Pairing(tokens, locale)
    found = pairing.run()
    if bare := list(_without_currency(tokens, locale)):
        taken = {at for money in found for at in range(money.first, money.last + 1)}
        found += [one for one in bare if taken.isdisjoint((one.first, one.last))]
        found.sort(key=lambda money: money.first)
    return FoundMoney(found, pairing.loose is not None)


def _without_currency(tokens: Tokens, locale: Locale) -> Iterator[Money]:
    """The number in "You owe 999.", which the words before it call money, and those after it nothing else."""
    for at in compress(count(), map(_PAYING.__contains__, tokens.words)):
        first = at + 1 + (tokens.word(at + 1) in _AFTER_PAYING)
        if not tokens.is_digits(first) or not all(
            tokens.gap(index) in (" ", ": ") for index in range(at + 1, first + 1)
        ):
            continue
        numeral = numeral_from(tokens, first, locale)
        if not numeral or numeral.malformed or not _ENDS_A_SUM.match(tokens.folded, tokens.end(numeral.last)):
            continue
        has_cents = re.search(r"[.,]\d\d$", tokens.word(numeral.last))
        if has_cents or (tokens.word(at) not in _ALSO_OF_OTHER_THINGS and not is_year(numeral)):
            yield Money(first, numeral.last, numeral.value, frozenset())


class _Pairing:
    """One pass over the currencies of a text, from left to right."""

    def __init__(self, tokens: Tokens, locale: Locale) -> None:
        self.tokens = tokens
        self.locale = locale
        self.vocabulary = VOCABULARIES[locale.language]
        self.markers = list(find_markers(tokens, locale))
        self.marker_at = {marker.first: marker for marker in self.markers}
        self.found: list[Money] = []
        self.loose: Marker | None = None  # the last that had no number
        self.floor = 0  # tokens before this one are spoken for

    def run(self) -> list[Money]:
        for marker in self.markers:
            if marker.first < self.floor:
                continue
            after = self._number_after(marker)
            if self._qualifies_previous(marker, after):
                _extend(self.found[-1], marker)
            elif self._is_bracketed_after_previous(marker):
                self.found[-1].currencies = marker.currency.codes
            elif numeral := self._own_number(marker, after):
                self._add(marker, numeral)
            else:
                self.loose = marker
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
        return numeral if numeral and is_money(tokens, marker, numeral, self.locale) else None

    def _number_after(self, marker: Marker) -> Numeral | None:
        tokens = self.tokens
        index = marker.last + 1
        kind = marker.currency.kind
        gap = tokens.gap(index)
        word = tokens.word(marker.last)
        if not tokens.is_digits(index):
            return self._spelled_after(marker) if gap in (" ", ". ", ": ") else None
        if kind is Kind.NAME:
            # "Euro 120,00" is a price, and "Euro 2028" is not.
            if word not in _LEADING_NAMES or (tokens.word(index).isalnum() and word == "euro"):
                return None
        elif kind is Kind.SIGN and word.isalpha():  # "Rs. 500", "S/ 20"
            gap = gap.lstrip("./")
        elif kind is Kind.CODE and gap == "-":  # an id
            return None
        numeral = numeral_from(tokens, index, self.locale) if _AFTER_CURRENCY.fullmatch(gap) else None
        if numeral and "INR" in marker.currency.codes and self._is_in_lakhs(numeral):
            return numeral._replace(last=numeral.last + 1, value=numeral.value * _LAKH)
        return numeral

    def _is_in_lakhs(self, numeral: Numeral) -> bool:
        """The L of "₹35L", which after any other currency would be litres."""
        return self.tokens.word(numeral.last + 1) == "l" and self.tokens.gap(numeral.last + 1) in ("", " ")

    def _spelled_after(self, marker: Marker) -> Numeral | None:
        """As on a cheque: "Rupees Five Lakh Only". With more words to come it is "in dollars two times"."""
        tokens = self.tokens
        if marker.currency.kind is Kind.NAME and tokens.word(marker.first - 1) in ("in", "of", "en", "de"):
            return None
        numeral = numeral_in_words(tokens, marker.last + 1, self.locale)
        if not numeral or numeral.value <= 1 or self._number_before(marker):
            return None
        return (
            numeral if tokens.word(numeral.last + 1) == "only" or tokens.ends_clause(numeral.last) else None
        )

    def _number_after_label(self, marker: Marker) -> Numeral | None:
        """The number in "Total (USD): 120"."""
        tokens = self.tokens
        index = marker.last + 1
        if marker.currency.kind is Kind.NAME or not _LABEL_END.fullmatch(tokens.gap(index)):
            return None
        numeral = numeral_from(tokens, index, self.locale)
        if not numeral or numeral.malformed or not tokens.ends_clause(numeral.last):
            return None
        return None if numeral.last + 1 in self.marker_at and tokens.gap(index + 1) == " " else numeral

    def _number_before(self, marker: Marker) -> Numeral | None:
        tokens = self.tokens
        last = marker.first - 1
        gap = tokens.gap(marker.first)
        scales = self.vocabulary.scales
        if tokens.word(last) in ("de", "d", "di", "of") and gap in (" ", "'", "\n"):
            last -= 1  # "2 millions d'euros"
            if tokens.word(last) not in scales and tokens.word(last) not in self.vocabulary.fractions:
                return None
            gap = " "
        elif tokens.word(last) in ("mio", "mrd", "tsd", "mill", "mia", "bio", "mln", "mld"):
            gap = gap.removeprefix(".")
        elif tokens.word(last) in _FILLERS and marker.currency.kind is Kind.NAME and tokens.gap(last) == " ":
            last -= 1
        elif gap == ") " and marker.currency.kind is Kind.NAME:  # "twenty (20) dollars"
            gap = " "
        if not _BEFORE_CURRENCY.fullmatch(gap) or (gap == "-" and marker.currency.kind is not Kind.NAME):
            return None
        numeral = numeral_until(tokens, last, self.floor, self.locale)
        return None if numeral and is_vague(tokens, marker, numeral, self.locale) else numeral

    def _likelier(self, marker: Marker, before: Numeral, after: Numeral) -> Numeral:
        """Which number a currency between two belongs to."""
        tokens = self.tokens
        gap_before, gap_after = tokens.gap(marker.first), tokens.gap(after.first)
        if marker.currency.kind is Kind.NAME and tokens.word(marker.last) != "euro":
            return before
        if "\n" in gap_before or not tokens.is_digits(before.first):
            return after
        if not gap_before or gap_after.strip() or after.malformed:  # "120 € (1,5 kg)", "120 € 14.03.2027"
            return before
        following = self.marker_at.get(after.last + 1)
        if following and tokens.gap(following.first) in ("", " ") and not self._number_after(following):
            return before  # "10 € 20 €"
        if looks_like_money(tokens, before) != looks_like_money(tokens, after):
            return before if looks_like_money(tokens, before) and not before.malformed else after
        if len(gap_before) != len(gap_after):
            return before if len(gap_before) < len(gap_after) else after
        if marker.currency.kind is Kind.CODE and not tokens.ends_clause(after.last):
            return after if is_year(before) else before  # "120 USD 30 days after delivery"
        return after if self.locale.symbol_first else before

    def _qualifies_previous(self, marker: Marker, after: Numeral | None) -> bool:
        """Whether this is the "USD" of "$5 USD" or the "dólar" of "5 centavos de dólar"."""
        if not self.found or marker.currency.unit != 1:
            return False
        previous = self.found[-1]
        tokens = self.tokens
        between = tokens.words[previous.last + 1 : min(marker.first, previous.last + 3)]
        if between not in ([], ["de"], ["d"]) or tokens.gap(marker.first) not in ("", " ", "'"):
            return False
        if between and tokens.gap(marker.first - 1) != " ":
            return False
        if marker.currency.codes < previous.currencies:
            return not after or not (looks_like_money(tokens, after) or not tokens.gap(after.first))
        compatible = bool(marker.currency.codes & previous.currencies)
        return not after and (
            compatible or (marker.currency.kind is Kind.CODE and not marker.currency.doubtful)
        )

    def _is_bracketed_after_previous(self, marker: Marker) -> bool:
        """Whether this is the "CAD" of "$5 (CAD)"."""
        return (
            bool(self.found)
            and self.found[-1].last + 1 == marker.first
            and self.tokens.gap(marker.first) == " ("
            and self.tokens.gap(marker.last + 1).startswith(")")
            and marker.currency.codes < self.found[-1].currencies
        )

    def _add(self, marker: Marker, numeral: Numeral) -> None:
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
            if self.loose and self._leads(self.loose, marker):
                _extend(money, self.loose)
            self.found.append(money)
            if ends := range_from(self.tokens, numeral, self.locale):
                low, high = ends
                money.value = low.value * currency.unit
                self.found.append(
                    replace(money, first=high.first, last=high.last, value=high.value * currency.unit)
                )
        elif self._completes_previous(money):
            previous = self.found[-1]
            previous.last = money.last
            previous.value = previous.value + money.value
            previous.malformed |= money.malformed
        else:
            if opening := range_until(self.tokens, numeral, self.floor, self.locale):
                self.found.append(
                    replace(
                        money, first=opening.first, last=opening.last, value=opening.value * currency.unit
                    )
                )
            takes_cents = currency.unit == 1 and money.value == money.value.to_integral_value()
            if takes_cents and (cents := bare_cents(self.tokens, marker, self.marker_at, self.locale)):
                money.last = cents.last
                money.value = money.value + cents.value
            self.found.append(money)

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
        previous = self.found[-1]
        tokens = self.tokens
        between = range(previous.last + 1, cents.first + 1)
        return (
            not previous.in_cents
            and previous.value == previous.value.to_integral_value()
            and bool(previous.currencies & cents.currencies)
            and (len(between) == 1 or (len(between) == 2 and tokens.word(between[0]) in _CENTS_JOINERS))
            and all(tokens.gap(index) in (" ", ", ", "\n") for index in between)
        )


def _extend(money: Money, marker: Marker) -> None:
    money.first, money.last = min(money.first, marker.first), max(money.last, marker.last)
    money.currencies = money.currencies & marker.currency.codes or marker.currency.codes
