"""The signs, codes and names by which a text says that a number is money."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto
from functools import cache
from itertools import chain, compress, count

import babel
from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_precision

from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.tokens import Tokens

CENT = Decimal("0.01")


class Kind(Enum):
    SIGN = auto()  # on either side of its number
    CODE = auto()  # likewise
    NAME = auto()  # after its number
    REGION = auto()  # only narrows another, as in "US $5"


@dataclass(frozen=True)
class Currency:
    """One way to write a currency."""

    codes: frozenset[str]
    kind: Kind
    unit: Decimal = Decimal(1)
    doubtful: bool = False  # it is also an everyday word
    spelling: str | None = None  # the letter case that it must have


@dataclass(frozen=True)
class Marker:
    """A currency at tokens `first` to `last`, both included."""

    first: int
    last: int
    currency: Currency


@dataclass
class _Node:
    """The currencies that some tokens spell, and the tokens that can come next."""

    currencies: list[Currency] = field(default_factory=list)
    next: dict[str, "_Node"] = field(default_factory=dict)


# Everyday names, by a word in the English names of the currencies that they can mean. "?" marks the doubtful.
_NAMES = {
    "dollar": "dollar dollars dolar dolares buck bucks",
    "euro": "euro euros",
    "pound": "pound pounds quid sterling pfund libra libras livre? livres?",
    "franc": "franc francs franken franco? francos",
    "peso": "peso pesos",
    "yen": "yen yens yenes",
    "yuan": "yuan yuans yuanes renminbi",
    "rupee": "rupee rupees rupie rupien roupie roupies rupia rupias",
    "ruble": "ruble rubles rouble roubles rubel rublo rublos",
    "krona|krone|koruna": "krona kronor krone? kroner kronen koruna couronnes? coronas?",
    "lira": "lira liras lire?",
    "real": "reais reales?",
    "sol": "soles?",
    "won": "won? wons wones",
    "rand": "rand? rands",
    "mark": "mark? marks? marcos?",
    "zloty": "zloty zlotys",
    "forint": "forint forints",
    "shekel": "shekel shekels",
    "dirham": "dirham dirhams",
    "dinar": "dinar dinars dinares",
    "riyal|rial": "riyal riyals rial rials",
    "shilling": "shilling shillings",
    "baht": "baht",
    "naira": "naira",
    "ringgit": "ringgit",
    "rupiah": "rupiah",
    "peseta": "peseta pesetas",
    "bolivar": "bolivar bolivares",
    "quetzal": "quetzal quetzales",
    "colon": "colones",
}
_NAMES_OF_ONE = {
    "AUD": "aussie dollar, aussie dollars",
    "DEM": "deutsche mark, deutsche marks, deutschmarks, d mark",
    "XBT": "bitcoin, bitcoins",
    "XOF": "f cfa",
    "GBP": "pound sterling, pounds sterling, british pounds sterling, pfund sterling",
    "USD": "u s dollar, u s dollars, american dollar, american dollars, united states dollars, "
    "dollar us, dollars us, dollar americain, dollars americains, dolares americanos, "
    "amerikanische dollar, amerikanischen dollar",
}
_TYPICAL = {"USD": "dollar", "GBP": "pound", "CHF": "franc", "JPY": "yen", "INR": "rupee", "BRL": "real"}
_NOUN_AT = {"nl": -1, "it": 0, "pt": 0}
_CENTS = "cent cents centime centimes centavo centavos centimo centimos centesimo centesimi centen ¢"
_SIGNS = {
    "USD": "US$ U$ U$S U$D $US",
    "CAD": "C$ CA$ CAN$ CDN$ Can$ $CA $CAN",
    "AUD": "A$ AU$ $A $AU",
    "NZD": "NZ$ $NZ",
    "HKD": "HK$ $HK",
    "TWD": "NT$",
    "SGD": "S$ SG$ $SG",
    "MXN": "MX$ Mex$ $MX",
    "BRL": "R$",
    "DOP": "RD$",
    "EUR": "€",
    "CNY": "元 RMB rmb CN¥",
    "JPY": "円 JP¥",
    "CNY JPY": "¥",
    "INR": "₹",
    "INR LKR MUR NPR PKR": "Rs ₨",
    "CHF": "SFr sFr",
    "DKK ISK NOK SEK": "kr",
    "KRW": "₩",
    "RUB": "₽",
    "TRY": "₺ TL",
    "UAH": "₴",
    "NGN": "₦",
    "PHP": "₱",
    "THB": "฿",
    "CRC": "₡",
    "PYG": "₲",
    "GHS": "₵",
    "KZT": "₸",
    "CZK": "Kč",
    "PLN": "zł",
    "XAF XOF": "FCFA CFA",
    "XBT": "₿ BTC",
}
_REGIONS = {"US": "USD", "CA": "CAD", "CAN": "CAD", "AU": "AUD", "NZ": "NZD", "HK": "HKD", "MX": "MXN"}
_CODES_IN_ANY_CASE = "USD EUR GBP CHF CAD AUD NZD JPY CNY INR MXN BRL SEK NOK DKK PLN CZK HKD SGD ZAR"
DOUBTFUL_CODES = "ALL AMD BAM BOB CUP CVE GEL KGS MAD MOP PEN PHP SOS SSP TOP TRY"


def is_currency(code: str) -> bool:
    """Whether this is an ISO 4217 code, in capitals."""
    return code in get_global("all_currencies")


def find_markers(tokens: Tokens, locale: Locale) -> Iterator[Marker]:
    """Every currency that the text writes, whether or not a number goes with it."""
    root = _tree(locale)
    reached = 0
    for first in compress(count(), map(root.next.__contains__, tokens.words)):
        node = root.next[tokens.words[first]]
        may_be_one = node.currencies or tokens.word(first + 1) in node.next  # unlike "new", in most texts
        if may_be_one and first >= reached and (marker := _longest_marker(tokens, first, root)):
            reached = marker.last + 1
            yield marker


def _longest_marker(tokens: Tokens, first: int, node: _Node) -> Marker | None:
    marker = None
    last = first
    while following := node.next.get(tokens.word(last)):
        node = following
        for currency in node.currencies:
            if _is_written_so(tokens, first, last, currency):
                marker = Marker(first, last, currency)
                break
        last += 1
    return marker


def _is_written_so(tokens: Tokens, first: int, last: int, currency: Currency) -> bool:
    if currency.spelling:
        written = tokens.text[tokens.start(first) : tokens.end(last)].replace("\\", "")
        if len(currency.spelling) > 2 and written.isupper():  # "US-$" and "US $", but not "A $"
            written = written.replace("-", "").replace(" ", "")
        return written == currency.spelling or (last > first and written == currency.spelling.lower())
    return all(tokens.gap(index) in (" ", "-", "'", ".", ". ", "\n") for index in range(first + 1, last + 1))


@cache
def _tree(locale: Locale) -> _Node:
    """Every way to write a currency. Of two with the same tokens, the earlier wins."""
    root = _Node()
    for text, currency in chain(
        _local_signs(locale),
        _signs(),
        _codes(),
        _everyday_names(),
        _small_units(locale.language),
        _full_names(locale.language),
        _short_names(locale.language),
        _other_names(),
    ):
        node = root
        for word in Tokens(text).words:
            node = node.next.setdefault(word, _Node())
        node.currencies.append(currency)
    return root


def _sign(text: str, codes: frozenset[str]) -> tuple[str, Currency]:
    has_letters = any(character.isascii() and character.isalpha() for character in text)
    return text, Currency(codes, Kind.SIGN, spelling=text if has_letters else None)


def _signs() -> Iterator[tuple[str, Currency]]:
    yield _sign("$", _named("dollar|peso") - {"PHP"} | {"BRL", "CVE", "MOP", "NIO", "TOP", "WST"})
    yield _sign("£", _named("pound"))
    for codes, signs in _SIGNS.items():
        for sign in signs.split():
            yield _sign(sign, frozenset(codes.split()))
    for code, sign in babel.Locale("en").currency_symbols.items():
        if not sign.isascii() or "$" in sign[1:]:
            yield _sign(sign, frozenset({code}))
    yield "T€", Currency(frozenset({"EUR"}), Kind.SIGN, Decimal(1000), spelling="T€")
    for region, code in _REGIONS.items():
        yield region, Currency(frozenset({code}), Kind.REGION, spelling=region)


def _local_signs(locale: Locale) -> Iterator[tuple[str, Currency]]:
    """The locale's own, such as the R of South Africa, which would be too loose elsewhere."""
    for code, sign in locale.cldr.currency_symbols.items():
        if sign != code and (code in locale.own_currencies or "$" in sign) and sign not in "$£¥€":
            yield _sign(sign.rstrip("./"), frozenset({code}))
    if "CHF" in locale.own_currencies:
        yield _sign("Fr", frozenset({"CHF"}))
        yield _sign("fr", frozenset({"CHF"}))


def _codes() -> Iterator[tuple[str, Currency]]:
    for code in _in_use():
        currency = Currency(frozenset({code}), Kind.CODE, doubtful=code in DOUBTFUL_CODES, spelling=code)
        yield code, replace(currency, spelling=None) if code in _CODES_IN_ANY_CASE else currency
    for code in ("USD", "EUR", "GBP", "CHF", "SEK", "NOK", "DKK"):
        for letter, unit in (("k", 10**3), ("K", 10**3), ("T", 10**3), ("M", 10**6), ("B", 10**9)):
            yield letter + code, Currency(frozenset({code}), Kind.CODE, Decimal(unit), spelling=letter + code)


def _everyday_names() -> Iterator[tuple[str, Currency]]:
    for english, names in _NAMES.items():
        codes = frozenset({"EUR"}) if english == "euro" else _named(english)
        for name in names.split():
            yield name, Currency(codes, Kind.NAME, doubtful=name.endswith("?"))
    for code, names in _NAMES_OF_ONE.items():
        for name in names.split(", "):
            yield name, Currency(frozenset({code}), Kind.NAME)


def _small_units(language: str) -> Iterator[tuple[str, Currency]]:
    with_cents = frozenset(code for code in _in_use() if get_currency_precision(code) == 2)
    units = [
        (_CENTS.split() + (["ct", "cts"] if language != "en" else []), with_cents | _named("peso")),
        (["penny", "pennies"], _named("pound|dollar")),
        (["pence", "penique", "peniques"] + (["p"] if language == "en" else []), _named("pound")),
        (["eurocent", "eurocents", "euro cent", "euro cents"], frozenset({"EUR"})),
        (["us cent", "us cents"], frozenset({"USD"})),
        (["rappen"], frozenset({"CHF"})),
        (["paisa", "paise"], _named("rupee")),
    ]
    for names, codes in units:
        for name in names:
            yield name, Currency(codes, Kind.NAME, CENT)


def _full_names(language: str) -> Iterator[tuple[str, Currency]]:
    """Names such as "Swiss francs". One word alone is too often something else."""
    for code in sorted(get_global("all_currencies"), key=lambda code: (code not in _in_use(), code)):
        names = {get_currency_name(code, count, tongue) for count in (1, 2) for tongue in (language, "en")}
        names |= {re.sub(r"isch(e[rs]?)\b", "ischen", name) for name in names}
        for name in names:
            if re.fullmatch(r"[^\d()]+[ -][^\d()]+", name) and not code.startswith(("XX", "XT", "XB")):
                yield name, Currency(frozenset({code}), Kind.NAME)


def _short_names(language: str) -> Iterator[tuple[str, Currency]]:
    """The noun of a name in CLDR, such as the "dollari" of "dollari statunitensi"."""
    if (position := _NOUN_AT.get(language)) is None:
        return
    for code, english in _TYPICAL.items():
        for how_many in (1, 2):
            noun = get_currency_name(code, how_many, language).split()[position]
            yield noun, Currency(_named(english), Kind.NAME)


def _other_names() -> Iterator[tuple[str, Currency]]:
    """The last word of any currency's English plural, such as "guilders"."""
    for history in get_global("territory_currencies").values():
        for code, _, _, tender in history:
            name = get_currency_name(code, 2, "en").partition(" (")[0].split()[-1]
            if tender and name.endswith("s") and name.isascii():
                yield name, Currency(_named(name[:-1]) | {code}, Kind.NAME, doubtful=True)


@cache
def _named(word: str) -> frozenset[str]:
    pattern = re.compile(rf"\b(?:{word})\b")
    return frozenset(code for code, name in _english_names().items() if pattern.search(name))


@cache
def _english_names() -> dict[str, str]:
    return {code: Tokens(name).folded for code, name in babel.Locale("en").currencies.items()}


@cache
def _in_use() -> frozenset[str]:
    """Codes that are legal tender somewhere, or were until lately."""
    return frozenset(
        code
        for history in get_global("territory_currencies").values()
        for code, _, until, tender in history
        if tender and (until is None or until[0] >= 2020)
    )
