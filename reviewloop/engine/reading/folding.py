"""A plainer copy of a text with the same offsets, so that patterns need only one spelling."""

import re
import unicodedata
from functools import lru_cache

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_INLINE_HTML = re.compile(
    r"</?(?:b|i|u|em|strong|span|mark|code)(?: [^<>]{0,200})?>|<sup>(?=[a-z])|</sup>|&nbsp;"
)
# Two patterns, because `re` skips ahead quickly only to a literal opening.
_URLS = [re.compile(rf"""{opening}[^\s<>"()\[\]|*$€£]+""") for opening in ("https?://", r"www\.")]
# The dollars around a formula, which as in Pandoc have no space inside them and no digit after them.
_FORMULA = re.compile(
    r"(?<![\w\\$])(\$\$?)((?=[^\n]{1,200}?\$)(?:\\\$|\$(?=\d)|[^$\n]){1,200}?)(?<![\s\\])\1(?![\w$])"
)
_IS_MATH = re.compile(r"[\\%=^×]|\A\$")
_PROSE = re.compile(r"(?<![\\a-z{])(?<!\{ )[a-z]{3}")
_LATEX = re.compile(r"\\(?:text(?:bf|rm)?|math(?:bf|rm)|boxed)\{|(?<=\d)\\[,;!]|\{(?=[,.]\})|(?<=[\w,.%])\}")
UNSPACED_LETTERS = (
    r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f"
)
UNSPACED = re.compile(f"[{UNSPACED_LETTERS}]")  # of scripts that put no spaces between words
_PLAIN = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "−": "-", "—": "–", "⁄": "/", "°": "o", "ł": "l"}


def fold(text: str) -> str:
    """Lower case, without accents, special spaces or URLs. Inline HTML and LaTeX become markdown's marks."""
    folded = (text if text.isascii() else _NOT_ASCII.sub(lambda match: _plain(match[0]), text)).lower()
    if "<" in folded or "&" in folded:
        folded = _INLINE_HTML.sub(_as_stars, folded)
    if "\\" in folded or "{" in folded or ("%" in folded and "%$" in folded):
        folded = _without_latex(folded)
    for url in _URLS:
        folded = url.sub(lambda match: "\0" * len(match[0]), folded)
    return folded


def _without_latex(folded: str) -> str:
    """Only marks go. A library would drop the commands that it does not know, with their words."""

    def without_dollars(formula: re.Match[str]) -> str:
        is_formula = _IS_MATH.search(formula[2]) and not _PROSE.search(formula[2])
        return formula[2].center(len(formula[0]), "`") if is_formula else formula[0]

    folded = _FORMULA.sub(without_dollars, folded)
    return _LATEX.sub(lambda mark: "` " if mark[0] in ("\\,", "\\;") else "`" * len(mark[0]), folded)


def _as_stars(match: re.Match[str]) -> str:
    return (" " if match[0][0] == "&" else "").ljust(len(match[0]), "*")


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if (
        character not in "元円" and not character.isdecimal() and UNSPACED.match(character)
    ):  # so that it bounds a number or a word
        return "\1"
    category = unicodedata.category(character)
    if category in ("Cf", "Mn"):  # invisible, so passed over as markup is
        return "`"
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "No":  # m² is not m2
        return character
    base = [part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part)]
    return base[0] if len(base) == 1 else character
