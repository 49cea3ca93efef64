"""The words that HTML shows, laid out as plain text, and those that it holds but does not show."""

import html
import re

from reviewloop.engine.visible_text import css
from reviewloop.engine.visible_text.elements import Part, parts_of
from reviewloop.engine.visible_text.rewriting import Parted, Rewriter, Rewritten

_BLOCKS = (
    "p div h1 h2 h3 h4 h5 h6 ul ol dl dt dd table tr blockquote pre hr section article header footer center"
)
_GAPS = dict.fromkeys(_BLOCKS.split(), "\n\n") | {"li": "\n", "td": "\t", "th": "\t"}
_WIDENING = ["", " ", "\t", "\n", "\n\n"]
_WORDY = re.compile(
    r"""(?<![\w-])(?:alt|title|href|src|value|placeholder|aria-label)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""",
    re.IGNORECASE,
)
_ENTITY = r"&(?:#[0-9]{1,9};?|#[xX][0-9a-fA-F]{1,9};?|[A-Za-z][A-Za-z0-9]{1,32};?)"
_PIECE = re.compile(rf"(?P<space>[ \t\r\n\f]+)|(?P<entity>{_ENTITY})|.[^& \t\r\n\f]*(?: [^& \t\r\n\f]+)*")
_COMMENT = re.compile(r"(?s)<[!?](?:--)?(?:\[if[^\]]*\]>?)?(.*?)(?:(?:<!)?\[endif\])?(?:<!)?-{0,2}>?\Z")
# A finding needs the exact place of its words, and tinycss2 does not say where a token ends.
_WORDS_IN_CSS = re.compile(r"""content\s*:\s*["']([^"']*+)|/\*([^*]*+)""")


def part_html(source: Rewritten, *, with_links: bool = False) -> Parted:
    """`with_links` writes each link's address after its words."""
    layout = _Layout(source, with_links)
    for part in parts_of(source.text):
        layout.add(part)
    concealed = [source.as_written(part.start, part.end) for part in layout.concealed]
    unshown = [span for part, span in zip(layout.concealed, concealed, strict=True) if part.kind == "text"]
    return Parted(layout.shown.rewriter.done(), layout.hidden.rewriter.done(), concealed, unshown)


class Flow:
    """Words with the widest gap that was asked for between them, and none at either end."""

    def __init__(self, source: Rewritten) -> None:
        self.source = source.text
        self.rewriter = Rewriter(source)
        self.gap = ""
        self._end = 0

    def widen(self, gap: str) -> None:
        self.gap = max(self.gap, gap, key=_WIDENING.index)

    def put(self, words: str, start: int, end: int) -> None:
        if self.rewriter.length:
            self.rewriter.put(self.gap, self._end, self._end)
        self.rewriter.put(words, start, end)
        self.gap = ""
        self._end = end

    def write(self, start: int, end: int, *, verbatim: bool = False) -> None:
        for piece in _PIECE.finditer(self.source, start, end):
            if piece["space"] and not verbatim:
                self.widen(" ")
            else:
                self.put(html.unescape(piece[0]) if piece["entity"] else piece[0], *piece.span())

    def write_apart(self, start: int, end: int) -> None:
        self.widen("\n\n")
        self.write(start, end)
        self.widen("\n\n")


class _Layout:
    def __init__(self, source: Rewritten, with_links: bool) -> None:
        self.source = source.text
        self.shown = Flow(source)
        self.hidden = Flow(source)
        self.concealed: list[Part] = []
        self._with_links = with_links
        self._link = ""
        self._verbatim = False
        self._lists: list[int | None] = []  # the next number of each open list
        self._bullet = ""

    def add(self, part: Part) -> None:
        if part.hidden:
            self.concealed.append(part)
        if part.kind == "comment":
            self._comment(part)
        elif part.kind == "text":
            self._text(part)
        else:
            self._tag(part)

    def _text(self, part: Part) -> None:
        if part.tag == "style":
            for words in _WORDS_IN_CSS.finditer(self.source, part.start, part.end):
                self.hidden.write_apart(*words.span(words.lastindex or 0))
        elif part.hidden:
            self.hidden.write(part.start, part.end)
        else:
            if self.source[part.start : part.end].strip():
                self.hidden.widen("\n\n")
                if self._bullet:
                    self.shown.put(self._bullet, part.start, part.start)
                    self._bullet = ""
                    self.shown.widen(" ")
            if part.tag == "sup" and (digits := self.source[part.start : part.end]).isdecimal():
                # The cents of $32<sup>99</sup>, or else a footnote's mark
                is_cents = (
                    len(digits) == 2
                    and self.source[max(part.start - 300, 0) : part.start].rpartition("<")[0][-1:].isdecimal()
                )
                self.shown.put(f".{digits}" if is_cents else f"[{digits}]", part.start, part.end)
            else:
                self.shown.write(part.start, part.end, verbatim=self._verbatim)

    def _comment(self, part: Part) -> None:
        inner = _COMMENT.match(self.source, part.start, part.end)
        start, end = inner.span(1) if inner else (part.start, part.end)
        self.hidden.widen("\n\n")
        for piece in parts_of(self.source[start:end]):  # Outlook's conditions hold more HTML
            piece.start = start + piece.start
            piece.end = start + piece.end
            piece.hidden = True
            if piece.kind == "text" and piece.tag[:2] != "o:":
                self._text(piece)
            elif piece.kind != "comment":
                self._tag(piece)
        self.hidden.widen("\n\n")

    def _tag(self, part: Part) -> None:
        if not part.is_known:
            self.hidden.write_apart(part.start, part.end)
            return
        for value in _WORDY.finditer(self.source, part.start, part.end):
            self.hidden.write_apart(*value.span(value.lastindex or 0))
        flow = self.hidden if part.hidden else self.shown
        flow.widen(("\n\n" if "\n" in flow.gap else "\n") if part.tag == "br" else _GAPS.get(part.tag, ""))
        style = css.style_of(part.attributes.get("style", ""))
        if ("display", "block") in style:
            flow.widen("\n\n")
        elif ("display", "inline-block") in style:
            flow.widen(" ")
        if not part.hidden:
            self._shown_tag(part)

    def _shown_tag(self, part: Part) -> None:
        match part.kind, part.tag:
            case _, "pre":
                self._verbatim = part.kind == "open"
            case "open", "ul":
                self._lists.append(None)
            case "open", "ol":
                first = part.attributes.get("start", "")
                self._lists.append(int(first) if first.isdecimal() and len(first) < 10 else 1)
            case "close", "ul" | "ol":
                del self._lists[-1:]
            case "open", "li":
                number = self._lists[-1] if self._lists else None
                self._bullet = "-" if number is None else f"{number}."
                self._lists[-1:] = [number if number is None else number + 1]
            case "open", "a" if self._with_links:
                self._link = part.attributes.get("href", "")
            case "close", "a" if self._link:
                if not html.unescape(self.source[max(part.start - 2000, 0) : part.start]).endswith(
                    self._link
                ):
                    self.shown.put(f" ({self._link})", part.start, part.start)
                self._link = ""
