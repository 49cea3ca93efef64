"""Every number that a text gives, in digits or in words, with its unit and its precision."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from reviewloop.engine.reading.amounts import read_amounts
from reviewloop.engine.reading.digits import parse_digits
from reviewloop.engine.reading.ideographic import numerals_in_digits
from reviewloop.engine.reading.locales import IDEOGRAPHIC, Locale
from reviewloop.engine.reading.number_words import VOCABULARIES, cardinal, evaluate, is_number_word, ordinal
from reviewloop.engine.reading.numerals import Numeral, numeral_from
from reviewloop.engine.reading.quantities import COUNT_WORDS
from reviewloop.engine.reading.spans import overlapping
from reviewloop.engine.reading.tokens import Tokens
from reviewloop.engine.reading.units import MONEY, PERCENT, unit_after

Hedge = Literal["about", "over", "under"]

_MOST_WORDS = 12
_HEDGES: dict[Hedge, str] = {
    "about": "about|around|approximately|approx|roughly|some|circa|ca|etwa|rund|ungefahr|environ|unos|unas"
    "|alrededor de|cerca de|ongeveer",
    "over": "over|more than|above|at least|exceeding|uber|mehr als|plus de|mas de|meer dan|oltre"
    "|piu di|mais de",
    "under": "under|nearly|almost|less than|close to|fast|knapp|pres de|casi|bijna|quasi|quase",
}
_HEDGE = re.compile(
    r"(?:\b(?:{})\.? |[~≈] ?)\Z".format("|".join(f"(?P<{name}>{words})" for name, words in _HEDGES.items()))
)
_RANGE = re.compile(r" ?[-–] ?| (?:to|and|or|bis|und|a|et|y|tot|en|e) ")
_LIST_NUMBER = re.compile(r"(?:\A|\n)[ \t#*>]*(?:(?:step|schritt|etape|paso|stap|passo) )?\(?\Z|[:;,.] \(?\Z")
_AFTER_LIST_NUMBER = re.compile(r"(?:\.\d\d?)*[.):、][ *]")
_REFERENCE = re.compile(r"\[\^?\d{1,3}(?:, ?\d{1,3})*\]|(?<![\d)] )\([1-9]\)")
_CODE_BEFORE = re.compile(r"[a-z_]\Z")
_COUNTED = re.compile(r"(?<!一)[年月日天週周個个件人回次倍本枚歳岁折かヶ]|時間|小时")
_ALSO_WORDS = {"sei", "acht", "neuf"}  # "you are", "heed", "new"
_MORE_COUNTS = {"couple": 2, "double": 2, "doubled": 2, "triple": 3, "tripled": 3, "single": 1, "once": 1}


@dataclass(frozen=True, slots=True)
class Figure:
    start: int
    end: int
    value: Decimal
    step: Decimal = Decimal(1)  # of its last digit: 100,000 for "1.2 million"
    unit: str | None = None
    scale: Decimal = Decimal(1)
    hedge: Hedge | None = None
    counts_something: bool = False  # a word follows it
    currencies: frozenset[str] = frozenset()
    is_claim: bool = True  # unlike a list's number, a code's digits, or the "one" of "one of them"


def read_figures(text: str, locale: Locale) -> list[Figure]:
    if locale.language in IDEOGRAPHIC:
        return _ideographic(text, locale)
    locale = locale.alphabetic
    tokens = Tokens(text)
    if locale.language == "en":  # as it is spoken
        tokens.words = ["point" if word == "dot" else word for word in tokens.words]
    figures = list(_with_money(list(_numbers(tokens, locale)), text, locale))
    for at in reversed(range(len(figures) - 1)):
        if _RANGE.fullmatch(tokens.folded, figures[at].end, figures[at + 1].start):
            figures[at] = _opening_a_range(figures[at], figures[at + 1])
    return [replace(one, hedge=hedge) if (hedge := _hedge(tokens.folded, one)) else one for one in figures]


def _ideographic(text: str, locale: Locale) -> list[Figure]:
    """One or two characters that count nothing, as in 一緒 and 五十嵐, are part of a word."""
    digits = numerals_in_digits(text)
    figures = []
    for one in read_figures(digits.text, locale.alphabetic):
        start, end = digits.as_written(one.start, one.end)
        if shown := re.search(r"(?:\.(\d+))?([万萬億亿兆])\D*$", text[start:end]):
            scale = Decimal(numerals_in_digits(f"1{shown[2]}").text)
            one = replace(one, scale=scale, step=scale.scaleb(-len(shown[1] or "")))
        unit = PERCENT if text.endswith("百分之", 0, start) else one.unit
        is_word = end - start < 3 and text[start:end].isalpha() and not (unit or _COUNTED.match(text, end))
        figures.append(replace(one, start=start, end=end, unit=unit, is_claim=one.is_claim and not is_word))
    return figures


def _numbers(tokens: Tokens, locale: Locale) -> Iterator[Figure]:
    references = {found.start() + 1: found.end() for found in _REFERENCE.finditer(tokens.text)}
    at = 0
    reference_ends = 0
    while at < len(tokens.words):
        if tokens.is_digits(at):
            numeral = numeral_from(tokens, at, locale)
            assert numeral
            reference_ends = references.get(tokens.start(at), reference_ends)
            is_claim = tokens.start(at) >= reference_ends and _digits_claim(tokens, numeral)
            yield from _in_digits(tokens, numeral, locale, is_claim)
        elif numeral := _in_words(tokens, at, locale):
            figure = _figure(tokens, numeral, locale)
            yield replace(figure, is_claim=_words_claim(tokens, numeral, figure, locale))
        else:
            yield from _implied(tokens, at, locale)
        at = numeral.last + 1 if numeral else at + 1


def _in_digits(tokens: Tokens, numeral: Numeral, locale: Locale, is_claim: bool) -> Iterator[Figure]:
    if numeral.malformed:  # such as the version 1.2.3
        start = tokens.start(numeral.first)
        for run in re.finditer(r"[0-9]{1,40}", tokens.folded[start : tokens.end(numeral.first)]):
            yield Figure(start + run.start(), start + run.end(), Decimal(run[0]), is_claim=is_claim)
    else:
        yield _figure(tokens, numeral, locale, is_claim=is_claim)


def _in_words(tokens: Tokens, first: int, locale: Locale) -> Numeral | None:
    vocabulary = VOCABULARIES[locale.language]
    last = first
    if not is_number_word(tokens.words[first], locale.language) or tokens.words[first] == vocabulary.plus:
        return None
    while (
        last - first < _MOST_WORDS
        and tokens.gap(last + 1) in (" ", "-", " - ")
        and not tokens.is_digits(last + 1)
        and is_number_word(tokens.word(last + 1), locale.language)
    ):
        last += 1
    for end in range(last, first - 1, -1):
        dangles = end > first and tokens.words[end] in (*vocabulary.articles, vocabulary.of)
        if not dangles and (value := evaluate(tokens.words[first : end + 1], locale)) is not None:
            return Numeral(first, end, value)
    return None


def _implied(tokens: Tokens, at: int, locale: Locale) -> Iterator[Figure]:
    """Words such as "third" and "both" vouch for a number. Only the like of "third quarter" claims one."""
    word = tokens.words[at]
    language = locale.language
    if count := COUNT_WORDS[language].get(word) or _MORE_COUNTS.get(word):
        yield Figure(tokens.start(at), tokens.end(at), Decimal(count), is_claim=False)
    elif place := ordinal(word, language):
        figure = _figure(tokens, Numeral(at, at, Decimal(place)), locale)
        yield replace(figure, is_claim=tokens.word(at + 1) in ("quarter", "year", "month", "week"))


def _figure(tokens: Tokens, numeral: Numeral, locale: Locale, *, is_claim: bool = True) -> Figure:
    words = tokens.words[numeral.first : numeral.last + 1]
    scales = VOCABULARIES[locale.language].scales
    scale = Decimal(scales.get(words[-1], 1))
    digits = parse_digits(" ".join(word for word in words if word not in scales), locale)
    shown = (numeral.value / scale).normalize() if digits is None else digits
    unit = unit_after(tokens, numeral.last, locale)
    following = tokens.word(numeral.last + 1)
    return Figure(
        tokens.start(numeral.first),
        unit.end if unit else tokens.end(numeral.last),
        numeral.value,
        step=scale.scaleb(min(int(shown.as_tuple().exponent), 0)),
        unit=unit.name if unit else None,
        scale=scale,
        counts_something=tokens.gap(numeral.last + 1) in ("", " ", "-") and following.isalpha(),
        is_claim=is_claim,
    )


def _digits_claim(tokens: Tokens, numeral: Numeral) -> bool:
    start, end = tokens.start(numeral.first), tokens.end(numeral.last)
    if tokens.word(numeral.first - 1) in ("q", "v") and not tokens.gap(numeral.first):
        return True
    if tokens.word(numeral.first - 1) != "x" and _CODE_BEFORE.search(tokens.folded, max(start - 1, 0), start):
        return False
    if re.search(r"[A-Z]{2}-\Z", tokens.text[max(start - 3, 0) : start]):
        return False
    lead = _LIST_NUMBER.search(tokens.folded, max(start - 20, 0), start)
    if not lead or numeral.value >= 100 or not _AFTER_LIST_NUMBER.match(tokens.folded, end):
        return True
    return lead[0].startswith((":", ";", ",", ".")) and tokens.folded[end] != ")"  # "Left: 5. Next"


def _words_claim(tokens: Tokens, numeral: Numeral, figure: Figure, locale: Locale) -> bool:
    vocabulary = VOCABULARIES[locale.language]
    words = tokens.words[numeral.first : numeral.last + 1]
    if not any(cardinal(word, locale.language) is not None or word in vocabulary.scales for word in words):
        return False  # "a", "half"
    if len(words) == 1 and words[0] in vocabulary.articles:
        return False
    is_percent_sign = tokens.word(numeral.first - 1) in ("per", "por", "pour") and figure.value == 100
    return figure.unit is not None or not (figure.value <= 1 or is_percent_sign or set(words) <= _ALSO_WORDS)


def _with_money(figures: list[Figure], text: str, locale: Locale) -> Iterator[Figure]:
    """The numbers of one amount, as in "13 dollars and 45 cents", become one figure."""
    amounts = read_amounts(text, locale)
    done = None
    for figure in figures:
        if not (amount := overlapping(amounts, figure.start, figure.end)):
            yield figure
        elif amount is not done:
            done = amount
            factor = amount.value / figure.value if figure.value else Decimal(1)
            is_scaled = factor == Decimal(10) ** factor.adjusted()  # by "cents", or by a range's other end
            step, scale = (
                (figure.step * factor, figure.scale * factor) if is_scaled else (Decimal("0.01"), Decimal(1))
            )
            is_claim = figure.is_claim or any(map(str.isdigit, amount.text))
            yield Figure(
                amount.start,
                amount.end,
                amount.value,
                step,
                MONEY,
                scale,
                currencies=amount.currencies,
                is_claim=is_claim,
            )


def _opening_a_range(low: Figure, high: Figure) -> Figure:
    """The 4 of "4 to 7%" and the 3 of "3 or 4 million" take the other end's unit and scale."""
    if low.unit not in (None, high.unit) or low.scale != 1 or low.value * high.scale >= high.value:
        return low
    return replace(
        low, unit=high.unit, value=low.value * high.scale, step=low.step * high.scale, scale=high.scale
    )


def _hedge(folded: str, figure: Figure) -> Hedge | None:
    if found := _HEDGE.search(folded, max(figure.start - 16, 0), figure.start):
        return found.lastgroup or "about"  # type: ignore[return-value]
    return "over" if folded.startswith("+", figure.end) else None
