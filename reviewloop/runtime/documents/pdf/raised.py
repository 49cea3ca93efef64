"""Digits that stand above their line, which are no part of the number beside them."""

from itertools import groupby, pairwise

import regex

from reviewloop.runtime.documents.pdf.glyphs import Glyph, Word

_DIGITS = "0123456789"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LONGEST_MARK = 8  # glyphs
_CURRENCY = regex.compile(r"\D*\p{Sc}\D*$|(?:[A-Z]{3}|kr|Rs|Fr)\W?$")
_PRICE = regex.compile(
    rf"(?P<lead>\D*)(?P<whole>\d+(?:(?P<group>[.,'’])\d{{3}})*)(?P<mark>[.,])?(?P<cents>[{_RAISED}]{{2}})"
    rf"(?P<rest>[^\d{_RAISED}]*)"
)


def mark_raised(line: list[Glyph]) -> None:
    """The 1 after $480 becomes ¹. Letters stay plain, as in 14th."""
    shown = (glyph for glyph in line if not glyph.text.isspace())
    runs = [list(run) for _, run in groupby(shown, lambda glyph: (round(glyph.baseline, 1), glyph.size))]
    for left, right in pairwise(runs):
        one, other = left[-1], right[0]
        if abs(other.start - one.end) > 0.3 * max(one.size, other.size):
            continue
        is_small_print = (one.text + other.text).isdecimal() and other.size < 0.8 * one.size
        mark = right if is_small_print or _is_above(other, one) else left if _is_above(one, other) else []
        for glyph in mark if len(mark) <= _LONGEST_MARK else ():
            glyph.text = glyph.text.translate(str.maketrans(_DIGITS, _RAISED))


def lower_cents(words: list[Word]) -> None:
    """$24⁹⁵ becomes $24.95, unless the page has a footnote 95."""
    footnotes = {word.text[:2] for word in words if word.before == "\n"}
    for at, word in enumerate(words):
        price = None if word.text.isascii() else _PRICE.fullmatch(word.text)
        if not price or price["cents"] in footnotes:
            continue
        near = [price["lead"], price["rest"], *(one.text for one in words[max(at - 1, 0) : at + 2])]
        if price["mark"] or any(map(_CURRENCY.match, near)):
            mark = price["mark"] or ("," if price["group"] == "." else ".")
            cents = price["cents"].translate(str.maketrans(_RAISED, _DIGITS))
            word.text = price["lead"] + price["whole"] + mark + cents + price["rest"]


def _is_above(mark: Glyph, base: Glyph) -> bool:
    return mark.size < 0.9 * base.size and mark.baseline - base.baseline > 0.15 * base.size
