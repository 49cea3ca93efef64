"""Numbers written in words, or in digits and words: "two and a half million", "1,2 Mio."."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import product

from babel.numbers import format_compact_decimal
from text_to_num import alpha2digit, text2num

from reviewloop.engine.reading.digits import parse_digits
from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.tokens import has_digits


@dataclass(frozen=True)
class Vocabulary:
    """The folded words of one language that text2num leaves to us."""

    scales: dict[str, int]
    fractions: dict[str, Decimal]
    articles: frozenset[str]
    plus: str
    point: str
    of: str


def _scales(powers: dict[int, str]) -> dict[str, int]:
    shared = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "mln": 10**6, "mio": 10**6, "bn": 10**9}
    return shared | {word: 10**power for power, words in powers.items() for word in words.split()}


def _scales_in_cldr(*locales: str) -> dict[str, int]:
    """From how the locales shorten large numbers, as in "2 milioni" and "2 mln"."""
    forms = product(locales, ("long", "short"), (1, 2), (10**3, 10**6, 10**9, 10**12))
    written = (
        (fold(format_compact_decimal(count * scale, format_type=length, locale=locale)), scale)  # type: ignore[arg-type]
        for locale, length, count, scale in forms
    )
    return {word[1]: scale for text, scale in written if (word := re.fullmatch(r"[12] ([a-z]+)\.?", text))}


def _fractions(halves: str, quarters: str) -> dict[str, Decimal]:
    return (
        dict.fromkeys(f"½ {halves}".split(), Decimal("0.5"))
        | dict.fromkeys(f"¼ {quarters}".split(), Decimal("0.25"))
        | {"¾": Decimal("0.75")}
    )


VOCABULARIES = {
    "en": Vocabulary(
        scales=_scales(
            {
                3: "thousand thousands grand",
                5: "lakh lakhs lac lacs",
                6: "million millions mil",
                7: "crore crores cr",
                9: "billion billions b bln",
                12: "trillion trillions tn t",
            }
        ),
        fractions=_fractions("half", "quarter quarters"),
        articles=frozenset({"a", "an"}),
        plus="and",
        point="point",
        of="of",
    ),
    "de": Vocabulary(
        scales=_scales(
            {
                3: "tausend tsd",
                6: "million millionen mill",
                9: "milliarde milliarden mrd mia",
                12: "billion billionen bio",
            }
        ),
        fractions=_fractions("halb halbe halben halber einhalb", "viertel")
        | {"anderthalb": Decimal("1.5"), "dreiviertel": Decimal("0.75")},
        articles=frozenset({"ein", "eine", "einen", "einem", "einer"}),
        plus="und",
        point="komma",
        of="",
    ),
    "fr": Vocabulary(
        scales=_scales(
            {3: "mille", 6: "million millions", 9: "milliard milliards md mds mrd g", 12: "billion billions"}
        ),
        fractions=_fractions("demi demie", "quart quarts"),
        articles=frozenset({"un", "une"}),
        plus="et",
        point="virgule",
        of="de",
    ),
    "es": Vocabulary(
        scales=_scales({3: "mil", 6: "millon millones mill", 9: "millardo millardos", 12: "billon billones"}),
        fractions=_fractions("medio media", "cuarto cuartos"),
        articles=frozenset({"un", "una"}),
        plus="y",
        point="coma",
        of="de",
    ),
    "nl": Vocabulary(
        scales=_scales({}) | _scales_in_cldr("nl"),
        fractions=_fractions("half halve", "kwart") | {"anderhalf": Decimal("1.5")},
        articles=frozenset({"een"}),
        plus="en",
        point="komma",
        of="",
    ),
    "it": Vocabulary(
        scales=_scales({3: "mille"}) | _scales_in_cldr("it"),
        fractions=_fractions("mezzo mezza", "quarto quarti"),
        articles=frozenset({"un", "una"}),
        plus="e",
        point="virgola",
        of="di",
    ),
    "pt": Vocabulary(
        scales=_scales({}) | _scales_in_cldr("pt_PT", "pt"),
        fractions=_fractions("meio meia", "quarto quartos"),
        articles=frozenset({"um", "uma"}),
        plus="e",
        point="virgula",
        of="de",
    ),
}

_THOUSANDS = ("thousand", "tausend", "mille", "mil", "duizend")
_LONGEST_WORD = 80  # German writes everything below a million as one


@lru_cache(maxsize=8192)
def _text2num(words: str, language: str) -> int | None:
    try:
        return int(text2num(words, language))
    except ValueError:
        return None


def cardinal(words: str, language: str) -> int | None:
    """The whole number that folded words spell."""
    if len(words) > _LONGEST_WORD or words == "o":  # text2num hears a zero in "o'clock"
        return None
    return _text2num(_respelled(words), language)


@lru_cache(maxsize=1024)
def ordinal(words: str, language: str) -> int | None:
    """The place that folded words such as "twenty-first" spell."""
    digits = alpha2digit(_respelled(words), language, 0)
    number = digits.rstrip("stndrhe.ºª")
    return int(number) if number != digits and number.isdecimal() else None


def _respelled(words: str) -> str:
    """Folded words as text2num knows them."""
    words = words.replace("fuenf", "fünf").replace("funf", "fünf").replace("zwolf", "zwölf")
    words = words.replace("tweeen", "tweeën").replace("drieen", "drieën")
    return f"{words}o" if words.endswith("veintiun") else words


def is_number_word(word: str, language: str) -> bool:
    """Whether a token can be part of a number."""
    vocabulary = VOCABULARIES[language]
    return (
        has_digits(word)
        or word in vocabulary.scales
        or word in vocabulary.fractions
        or word in vocabulary.articles
        or word in (vocabulary.plus, vocabulary.point, vocabulary.of)
        or cardinal(word.removesuffix("einhalb"), language) is not None
    )


def evaluate(words: Sequence[str], locale: Locale) -> Decimal | None:
    """The value of tokens that together are exactly one number."""
    if len(words) == 1 and words[0][:1].isdigit():  # as nearly all are
        return parse_digits(words[0], locale)
    vocabulary = VOCABULARIES[locale.language]
    terms: list[tuple[int, Decimal]] = []  # each scale so far, largest first, with what it came to
    group: list[str] = []
    for word in words:
        scale = vocabulary.scales.get(word)
        if scale is None:
            group.append(word)
            continue
        if not terms and not group and word not in _THOUSANDS and words[-1] not in vocabulary.fractions:
            return None  # "millones de euros" names no number, though "millón y medio" does
        if terms and group[:1] == [vocabulary.plus]:
            del group[0]
        times = _below_scale(group, locale) if group else Decimal(0)
        if times is None:
            return None
        while terms and terms[-1][0] < scale:  # "dos mil quinientos millones"
            times += terms.pop()[1]
        if terms and terms[-1][0] == scale:
            return None
        terms.append((scale, (times if group or times else Decimal(1)) * scale))
        group = []
    if not terms:
        return _below_scale(group, locale)
    total = sum((value for _, value in terms), Decimal(0))
    if not group:
        return total
    last_scale = terms[-1][0]
    rest = _below_scale(group[1:] if group[0] == vocabulary.plus else group, locale)
    if rest is None or rest >= last_scale:
        return None
    return total + (rest * last_scale if group[-1] in vocabulary.fractions else rest)  # "millón y medio"


def _below_scale(words: list[str], locale: Locale) -> Decimal | None:
    vocabulary = VOCABULARIES[locale.language]
    if not words:
        return None
    if all(map(has_digits, words)):
        return parse_digits(" ".join(words), locale)
    if any(word in vocabulary.fractions for word in words):
        return _with_fraction(words, locale)
    if vocabulary.point in words:
        at = words.index(vocabulary.point)
        whole = _whole(words[:at], locale)
        places = [cardinal(word, locale.language) for word in words[at + 1 :]]
        if whole is None or not places or None in places:
            return None
        together = _whole(words[at + 1 :], locale) if places[0] else None  # "virgule vingt-cinq"
        return Decimal(f"{whole}.{together or ''.join(map(str, places))}")
    if words[-1].endswith("einhalb"):
        return _with_fraction([*words[:-1], words[-1].removesuffix("einhalb"), "½"], locale)
    whole = _whole(words, locale)
    return None if whole is None else Decimal(whole)


def _with_fraction(words: list[str], locale: Locale) -> Decimal | None:
    vocabulary = VOCABULARIES[locale.language]
    at = next(index for index, word in enumerate(words) if word in vocabulary.fractions)
    before = words[:at]
    fraction = vocabulary.fractions[words[at]]
    if any(word != vocabulary.of and word not in vocabulary.articles for word in words[at + 1 :]):
        return None
    if not words[at].isalpha():  # "2½"
        whole_words, count_words = before, []
    elif vocabulary.plus in before[-2:]:  # "two and three quarters"
        split = len(before) - 1 - before[::-1].index(vocabulary.plus)
        whole_words, count_words = before[:split] or [""], before[split + 1 :]
    else:
        whole_words, count_words = [], before
    whole = _whole(whole_words, locale) if whole_words else 0
    count = _whole(count_words, locale) if count_words else 1
    if whole is None or count is None or (count > 1 and count * fraction >= 1):
        return None
    return whole + count * fraction


def _whole(words: list[str], locale: Locale) -> int | None:
    vocabulary = VOCABULARIES[locale.language]
    if len(words) == 1 and words[0].isdecimal() and len(words[0]) < 10:
        return int(words[0])
    if len(words) == 1 and words[0] in vocabulary.articles:
        return 1
    if words[1:2] == ["hundred"] and words[0] == "a":
        words = ["one", *words[1:]]
    if words[1:] == ["hundred"] and (hundreds := _whole(words[:1], locale)):
        return hundreds * 100
    if not words or vocabulary.plus in (words[0], words[-1]):
        return None
    return cardinal(" ".join(words), locale.language)
