"""HTML as a series of tags, texts and comments, each with its place and whether it shows."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import pairwise
from typing import Literal

import nh3

from reviewloop.engine.visible_text import css
from reviewloop.engine.visible_text.colours import Look, Palette

VOID = frozenset(
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"]
)
_NEVER_SHOWN = frozenset(
    ["script", "style", "template", "title", "noscript", "iframe", "object", "datalist", "desc"]
)
_KNOWN = {
    *nh3.ALLOWED_TAGS,
    *VOID,
    *_NEVER_SHOWN,
    *["html", "head", "body", "font", "main", "section", "address", "tfoot"],
}
_KNOWN |= {
    *[
        "form",
        "label",
        "button",
        "select",
        "option",
        "textarea",
        "fieldset",
        "legend",
        "picture",
        "svg",
        "path",
        "xml",
        "big",
    ]
}
_ENDED_BY_ITS_LIKE = ("p", "li", "td", "th", "tr", "dt", "dd")
_STYLE = re.compile(r"(?is)<style[^<>]*+>([^<]*+)")


@dataclass
class Part:
    kind: Literal["open", "close", "text", "comment"]
    start: int
    tag: str = ""  # for a text, the element that it is in
    attributes: dict[str, str] = field(default_factory=dict)
    hidden: bool = False
    end: int = 0

    @property
    def is_known(self) -> bool:
        """`<insert link>` and `<think>` are not, and Office's `<o:p>` is."""
        return self.tag in _KNOWN or bool(re.fullmatch(r"[a-z]:\w+", self.tag))


def parts_of(html: str) -> list[Part]:
    parser = _Parser(html)
    # It is never closed, which takes quadratic time on unfinished tags. A browser shows none of those either.
    parser.feed(f"{html}<br>")
    parts = [part for part in parser.parts if part.start < len(html)]
    if (rest := len(html) + len("<br>") - len(parser.rawdata)) < len(html):
        parts.append(Part("text", rest, parser.cdata_elem or "", hidden=True))
    for part, following in pairwise([*parts, Part("close", len(html))]):
        part.end = following.start
    return parts


@dataclass(frozen=True)
class _Open:
    look: Look
    tag: str = ""
    hidden: bool = False
    sizeless: bool = False  # unlike being hidden, an inner element can undo this


class _Parser(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.parts: list[Part] = []
        self._lines = [0, *(found.end() for found in re.finditer("\n", html))]
        rules = [rule for sheet in _STYLE.findall(html) for rule in css.rules_in(sheet)]
        self._hiding_selectors = css.hiding_selectors(rules)
        self._palette = Palette(html, rules)
        self._open = [_Open(self._palette.page)]
        self._depths = Counter[str]()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _ENDED_BY_ITS_LIKE and self._open[-1].tag == tag:
            self._close(tag)
        attributes = {name: value or "" for name, value in reversed(attrs)}
        outer = self._open[-1]
        hidden = outer.hidden or self._hides(tag, attributes)
        self._add("open", tag, hidden, attributes)
        if tag not in VOID:
            style = css.style_of(attributes.get("style", ""))
            sizes = [value for name, value in style if name == "font-size"]
            look = self._palette.look_of(tag, attributes, outer.look)
            self._open.append(_Open(look, tag, hidden, 0 in sizes if sizes else outer.sizeless))
            self._depths[tag] += 1

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)  # browsers ignore the slash

    def handle_endtag(self, tag: str) -> None:
        self._add("close", tag, self._open[-1].hidden)
        self._close(tag)

    def handle_data(self, data: str) -> None:
        within = self._open[-1]
        is_unreadable = within.look.is_unreadable and not data.isspace()  # a space parts words in any colour
        self._add("text", within.tag, within.hidden or within.sizeless or is_unreadable)

    def handle_comment(self, data: str) -> None:
        self._add("comment", "", True)

    handle_pi = handle_comment

    def handle_decl(self, decl: str) -> None:
        self._add("close", "html", False)

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """Browsers take `<![endif]>` for a comment, while the library raises on some such."""
        return self.parse_bogus_comment(i, bool(report))

    def _hides(self, tag: str, attributes: dict[str, str]) -> bool:
        return (
            tag in _NEVER_SHOWN
            or "hidden" in attributes
            or css.hides(css.style_of(attributes.get("style", "")))
            or not self._hiding_selectors.isdisjoint(css.selectors_of(tag, attributes))
        )

    def _close(self, tag: str) -> None:
        while self._depths[tag]:
            self._depths[closed := self._open.pop().tag] -= 1
            if closed == tag:
                return

    def _add(self, kind: str, tag: str, hidden: bool, attributes: dict[str, str] | None = None) -> None:
        line, column = self.getpos()
        self.parts.append(Part(kind, self._lines[line - 1] + column, tag, attributes or {}, hidden))  # type: ignore[arg-type]
