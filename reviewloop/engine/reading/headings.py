"""What a heading or a field's name says of its numbers, as "Revenue ($m)" and `order_id` do."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from reviewloop.engine.reading.currencies import Kind, Marker, find_markers
from reviewloop.engine.reading.locales import LANGUAGES, Locale, get_locale
from reviewloop.engine.reading.number_words import VOCABULARIES, is_number_word
from reviewloop.engine.reading.tokens import Tokens
from reviewloop.engine.reading.units import kind_of, unit_named

Role = Literal["id", "count", "numbering"]

LONGEST = 160  # characters
_LONGEST_KEY = 24
_ROLES: dict[Role, re.Pattern[str]] = {
    "numbering": re.compile(r"#|no\.?|nr\.?|pos\.?|step|rank|option"),
    "id": re.compile(
        r".*\b(?:ids?|no|nr|\w*nummer|number|code|sku|zip|postcode|phone|ref|reference|version)\.?|.*#|order|year"
    ),
    "count": re.compile(r".*\b(?:qty|quantity|count|stock|points|menge|anzahl)|(?:number of|num) .*"),
}
_THOUSANDS = re.compile(r"(?:['’($€£]|\bin )000s?\b|\b000s\b")
_LAST_WORDS = re.compile(r"[(\[](?:in )?([^()\[\]]+)[)\]]\W*\Z|([^\W_]{2,}|%)\Z")
_A_PRICE_FOR_THE_UNIT = re.compile(r"\d|\b(?:per|pro|price|cost|fee|rate|amount)\b")
_LEADS_TO_A_SCALE = ("in", "en", "em")


class Heading(NamedTuple):
    scale: Decimal = Decimal(1)
    currencies: frozenset[str] = frozenset()
    unit: str | None = None
    role: Role | None = None

    @property
    def may_be_money(self) -> bool:
        return self.unit is None and self.role is None

    def values_of(self, printed: Decimal) -> list[Decimal]:
        """Statements "in millions" exempt the prices for one share, which alone have cents."""
        if self.scale == 1:
            return [printed]
        may_be_exempt = self.scale > 1 and printed.as_tuple().exponent == -2
        return [printed * self.scale, printed] if may_be_exempt else [printed * self.scale]

    def under(self, wider: "Heading") -> "Heading":
        """A column under its table's caption. What the column itself says goes first."""
        if not self.may_be_money:
            return self
        if self == NO_HEADING:
            return wider
        return Heading(self.scale if self.scale != 1 else wider.scale, self.currencies or wider.currencies)


NO_HEADING = Heading()


def read_heading(words: str, locale: Locale) -> Heading:
    """Keys come again with every input. Longer lines are customers' texts, and are not kept."""
    return _of_a_key(words, locale) if len(words) <= _LONGEST_KEY else _heading(words, locale)


def _heading(words: str, locale: Locale) -> Heading:
    words = words.replace("*", "").strip(" :")
    if len(words) > LONGEST:
        return NO_HEADING
    tokens = Tokens(words)
    locale = locale.alphabetic if locale.language in LANGUAGES else get_locale("en")  # keys often are
    markers = [one for one in find_markers(tokens, locale) if _names_the_currency(tokens, one)]
    scale = _scale(tokens, markers, locale)
    if markers:
        return Heading(scale * markers[0].currency.unit, markers[0].currency.codes)
    if scale != 1:
        return Heading(scale)
    role = next((role for role, pattern in _ROLES.items() if pattern.fullmatch(tokens.folded)), None)
    return Heading(role=role) if role else Heading(unit=_unit(words, locale))


_of_a_key = lru_cache(maxsize=1024)(_heading)


def _names_the_currency(tokens: Tokens, marker: Marker) -> bool:
    """Unlike "Under $50", "Dollar Tree" and "TOP"."""
    currency = marker.currency
    beside = tokens.word(marker.first - 1), tokens.word(marker.last + 1)
    if currency.doubtful or currency.kind is Kind.REGION or tokens.written(marker.first) == "p":
        return False
    if any(word[:1].isdigit() and word != "000" and not re.fullmatch(r"20\d\d", word) for word in beside):
        return False
    return currency.kind is not Kind.NAME or not beside[1] or beside[0] in ("in", "of", "en", "de")


def _scale(tokens: Tokens, markers: list[Marker], locale: Locale) -> Decimal:
    """A short word such as the m of "$m" is one only beside a currency."""
    scales = VOCABULARIES[locale.language].scales
    beside_a_currency = {at for marker in markers for at in (marker.first - 1, marker.last + 1)}
    for at, word in enumerate(tokens.words):
        before = tokens.word(at - 1)
        if word not in scales or word == "grand" or before == "per":
            continue
        if (
            is_number_word(before, locale.language)
            and before not in _LEADS_TO_A_SCALE
            and tokens.gap(at) in " "
        ):
            continue
        is_set_off = before in _LEADS_TO_A_SCALE or "(" in tokens.gap(at) or at + 1 == len(tokens.words)
        if at in beside_a_currency or ((len(word) > 2 or word == "bn") and is_set_off):
            return Decimal(scales[word])
    return Decimal(1000 if _THOUSANDS.search(tokens.text) else 1)


def _unit(words: str, locale: Locale) -> str | None:
    """`return_days` is in days, while `price_per_kg` and `sales_this_month` are money."""
    found = _LAST_WORDS.search(words)
    unit = found and unit_named(found[1] or found[2], locale.language)
    if not found or not unit or _A_PRICE_FOR_THE_UNIT.search(words.lower()):
        return None
    return None if kind_of(unit) == "duration" and not (found[1] or found[2].endswith("s")) else unit
