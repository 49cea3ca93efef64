"""Every number that a text gives, in digits or in words, with its unit and its precision."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from reviewloop.engine.reading.amounts import amounts_in_prose
from reviewloop.engine.reading.cells import Cell, read_cells
from reviewloop.engine.reading.digits import parse_digits
from reviewloop.engine.reading.frames import Frames
from reviewloop.engine.reading.headings import NO_HEADING, Heading
from reviewloop.engine.reading.ideographic import numerals_in_digits
from reviewloop.engine.reading.locales import IDEOGRAPHIC, Locale
from reviewloop.engine.reading.number_words import VOCABULARIES, cardinal, ordinal
from reviewloop.engine.reading.numerals import Numeral, numeral_from, numeral_in_words
from reviewloop.engine.reading.quantities import COUNT_WORDS
from reviewloop.engine.reading.signs import Sign, sign_at
from reviewloop.engine.reading.spans import overlapping
from reviewloop.engine.reading.tokens import Tokens
from reviewloop.engine.reading.units import MONEY, PERCENT, POUND, is_temperature, rate_at, unit_at

Hedge = Literal["about", "over", "under"]

_HEDGES: dict[Hedge, str] = {
    "about": "about|around|approximately|approx|roughly|some|circa|ca|etwa|rund|ungefahr|environ|unos|unas"
    "|alrededor de|cerca de|ongeveer",
    "over": "over|more than|above|at least|exceeding|uber|mehr als|plus de|mas de|meer dan|oltre"
    "|piu di|mais de",
    "under": "under|nearly|almost|less than|close to|fast|knapp|pres de|casi|bijna|quasi|quase",
}
_HEDGE = re.compile(
    r"(?:\b(?:{})\.? |[~≈] ?)[*_]*\Z".format(
        "|".join(f"(?P<{name}>{words})" for name, words in _HEDGES.items())
    )
)
_RANGE = re.compile(r" ?[-–] ?| (?:to|and|or|bis|und|a|et|y|tot|en|e) ")
_COUNTED = re.compile(r"(?<!一)[年月日天週周個个件人回次倍本枚歳岁折かヶ]|時間|小时")
_ALSO_WORDS = {"sei", "acht", "neuf"}  # "you are", "heed", "new"
_BEFORE_A_DURATION = {
    "in",
    "within",
    "for",
    "after",
    "than",
    "only",
    "just",
    "take",
    "takes",
    "have",
    "is",
    "to",
}
_AFTER_A_DURATION = {"before", "after", "later", "earlier", "ago", "of", "to", "shipping", "delivery"}
_MORE_COUNTS = {"couple": 2, "double": 2, "doubled": 2, "triple": 3, "tripled": 3, "single": 1, "once": 1}


@dataclass(frozen=True, slots=True)
class Figure:
    start: int
    end: int
    value: Decimal
    step: Decimal = Decimal(1)  # of its last digit: 100,000 for "1.2 million"
    unit: str | None = None
    per: str | None = None  # the second unit of "25 mg/kg" and "$49 a month"
    scale: Decimal = Decimal(1)
    hedge: Hedge | None = None
    counted: str = ""  # the word that follows it
    currencies: frozenset[str] = frozenset()
    sign: Sign = Sign.EITHER  # of money and temperatures. Of anything else, words such as "fell" give it
    is_claim: bool = True  # unlike a list's number, a code's digits, or the "one" of "one of them"
    otherwise: "Figure | None" = None  # 100m may be metres, and a cell may be exempt from its table's scale

    @property
    def readings(self) -> tuple["Figure", ...]:
        return (self, self.otherwise) if self.otherwise else (self,)

    def under(self, heading: Heading) -> "Figure":
        """As a cell of a table, or the value of a field."""
        if heading.role == "numbering" and self.value < 100:
            return replace(self, is_claim=False)
        if heading == NO_HEADING or self.scale != 1 or self.unit not in (None, MONEY):
            return self
        headed = replace(
            self,
            value=self.value * heading.scale,
            step=self.step * heading.scale,
            scale=heading.scale,
            unit=self.unit or heading.unit or (MONEY if heading.currencies else None),
            currencies=self.currencies or heading.currencies,
        )
        return replace(headed, otherwise=replace(self, scale=heading.scale)) if heading.scale != 1 else headed


def read_figures(text: str, locale: Locale) -> list[Figure]:
    figures = figures_in_prose(text, locale)
    if cells := read_cells(text, locale) if figures else []:
        return [_in_its_cell(figure, cells, text) for figure in figures]
    return figures


def figures_in_prose(text: str, locale: Locale) -> list[Figure]:
    if locale.language in IDEOGRAPHIC:
        return _ideographic(text, locale)
    locale = locale.alphabetic
    tokens = Tokens(text)
    if locale.language == "en":  # as it is spoken
        tokens.words = ["point" if word == "dot" else word for word in tokens.words]
    figures = list(_numbers(tokens, locale))
    if not figures:
        return []
    figures = list(_with_money(figures, text, locale))
    for at in reversed(range(len(figures) - 1)):
        if _RANGE.fullmatch(tokens.folded, figures[at].end, figures[at + 1].start):
            figures[at] = _opening_a_range(figures[at], figures[at + 1])
    return [replace(one, hedge=hedge) if (hedge := _hedge(tokens.folded, one)) else one for one in figures]


def _in_its_cell(figure: Figure, cells: list[Cell], text: str) -> Figure:
    cell = overlapping(cells, figure.start, figure.end)
    if not cell or any(map(str.isalnum, text[cell.start : figure.start] + text[figure.end : cell.end])):
        return figure
    headed = figure.under(cell.heading)
    is_signed = headed.unit == MONEY != figure.unit
    return replace(headed, sign=sign_at(text, figure.start, figure.end)) if is_signed else headed


def _ideographic(text: str, locale: Locale) -> list[Figure]:
    """One or two characters that count nothing, as in 一緒 and 五十嵐, are part of a word."""
    digits = numerals_in_digits(text)
    figures = []
    for one in figures_in_prose(digits.text, locale.alphabetic):
        start, end = digits.as_written(one.start, one.end)
        if shown := re.search(r"(?:\.(\d+))?([万萬億亿兆])\D*$", text[start:end]):
            scale = Decimal(numerals_in_digits(f"1{shown[2]}").text)
            one = replace(one, scale=scale, step=scale.scaleb(-len(shown[1] or "")))
        unit = PERCENT if text.endswith("百分之", 0, start) else one.unit
        is_word = end - start < 3 and text[start:end].isalpha() and not (unit or _COUNTED.match(text, end))
        figures.append(replace(one, start=start, end=end, unit=unit, is_claim=one.is_claim and not is_word))
    return figures


def _numbers(tokens: Tokens, locale: Locale) -> Iterator[Figure]:
    frames = Frames(tokens, locale.language)
    at = 0
    while at < len(tokens.words):
        if tokens.is_digits(at):
            numeral = numeral_from(tokens, at, locale)
            assert numeral
            yield from _in_digits(tokens, numeral, locale, is_claim=not frames.hold(numeral))
        elif numeral := numeral_in_words(tokens, at, locale):
            figure = _figure(tokens, numeral, locale)
            yield replace(
                figure, is_claim=_words_claim(tokens, numeral, figure, locale) and not frames.hold(numeral)
            )
        else:
            yield from _implied(tokens, at, locale)
        at = numeral.last + 1 if numeral else at + 1


def _in_digits(tokens: Tokens, numeral: Numeral, locale: Locale, *, is_claim: bool) -> Iterator[Figure]:
    if numeral.malformed:  # such as the version 1.2.3
        start = tokens.start(numeral.first)
        for run in re.finditer(r"[0-9]{1,40}", tokens.folded[start : tokens.end(numeral.first)]):
            yield Figure(start + run.start(), start + run.end(), Decimal(run[0]), is_claim=is_claim)
        return
    figure = _figure(tokens, numeral, locale, is_claim=is_claim)
    if tokens.word(numeral.last) in ("m", "mm", "t") and figure.scale > 1:
        unscaled = numeral._replace(last=numeral.last - 1, value=numeral.value / figure.scale)
        figure = replace(figure, otherwise=_figure(tokens, unscaled, locale))
    yield figure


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
    start, end = tokens.start(numeral.first), tokens.end(numeral.last)
    unit = unit_at(tokens.text, end, locale.language)
    return Figure(
        start,
        unit.end if unit else end,
        numeral.value,
        step=scale.scaleb(min(int(shown.as_tuple().exponent), 0)),
        unit=unit.name if unit else None,
        per=rate_at(tokens.text, unit.end, locale.language) if unit else None,
        scale=scale,
        counted=tokens.counted_after(numeral.last),
        sign=sign_at(tokens.text, start, end) if unit and is_temperature(unit.name) else Sign.EITHER,
        is_claim=is_claim,
    )


def _words_claim(tokens: Tokens, numeral: Numeral, figure: Figure, locale: Locale) -> bool:
    vocabulary = VOCABULARIES[locale.language]
    words = tokens.words[numeral.first : numeral.last + 1]
    if not any(cardinal(word, locale.language) is not None or word in vocabulary.scales for word in words):
        return False  # "a", "half"
    if len(words) == 1 and words[0] in (*vocabulary.articles, "hundreds"):
        return False
    if words == ["one"] and tokens.word(numeral.last + 1) == "day":  # also "some day"
        return (
            tokens.word(numeral.first - 1) in _BEFORE_A_DURATION
            or tokens.word(numeral.last + 2) in _AFTER_A_DURATION
        )
    is_percent_sign = tokens.word(numeral.first - 1) in ("per", "por", "pour") and figure.value == 100
    return figure.unit is not None or not (figure.value <= 1 or is_percent_sign or set(words) <= _ALSO_WORDS)


def _with_money(figures: list[Figure], text: str, locale: Locale) -> Iterator[Figure]:
    """The numbers of one amount, as in "13 dollars and 45 cents", become one figure."""
    amounts = amounts_in_prose(text, locale)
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
                per=rate_at(text, amount.end, locale.language),
                scale=scale,
                currencies=amount.currencies,
                sign=amount.sign,
                is_claim=is_claim,
                otherwise=figure if figure.unit == POUND else None,
            )


def _opening_a_range(low: Figure, high: Figure) -> Figure:
    """The 4 of "4 to 7%" and the 3 of "3 or 4 million" take the other end's unit and scale."""
    if low.unit not in (None, high.unit) or low.scale != 1 or low.value * high.scale >= high.value:
        return low
    return replace(
        low,
        unit=high.unit,
        per=high.per,
        value=low.value * high.scale,
        step=low.step * high.scale,
        scale=high.scale,
    )


def _hedge(folded: str, figure: Figure) -> Hedge | None:
    if found := _HEDGE.search(folded, max(figure.start - 16, 0), figure.start):
        return found.lastgroup or "about"  # type: ignore[return-value]
    return "over" if folded.startswith("+", figure.end) else None
