"""Markdown as HTML whose words know their place in the markdown. The parser itself tells only lines."""

import html
import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from reviewloop.engine.visible_text.rewriting import Rewriter, Rewritten

Rule = Callable[[StateInline, bool], bool]

_TO_ESCAPE = re.compile(r'[&<>"]|[^&<>"]+')


def markdown_parser(**options: bool) -> MarkdownIt:
    """A line's end is a break, as in a chat or a mail."""
    return MarkdownIt("commonmark", {"breaks": True, **options}).enable(["table", "strikethrough"])


def as_html(source: Rewritten) -> Rewritten:
    renderer = _Renderer(source)
    for token in _placing_parser().parse(source.text):
        renderer.block(token)
    return renderer.html.done()


@cache
def _placing_parser() -> MarkdownIt:
    def noting_end(rule: Rule) -> Rule:
        def noted(state: StateInline, silent: bool) -> bool:
            if (matched := rule(state, silent)) and not silent:
                state.tokens[-1].meta["end"] = state.pos
            return matched

        return noted

    parser = markdown_parser(inline_definitions=True).disable("text_join")
    for name in ("link", "image", "autolink"):
        parser.inline.ruler.at(name, noting_end(getattr(rules_inline, name)))
    return parser


class _Renderer:
    def __init__(self, source: Rewritten) -> None:
        self.source = source
        self.html = Rewriter(source)
        self._lines = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", source.text)), len(source.text)]
        self._target = ""
        self._at, self._limit = 0, 0  # the part of the source that the next words are in

    def block(self, token: Token) -> None:
        if token.map:
            first, last = (self._lines[min(line, len(self._lines) - 1)] for line in token.map)
            self._at, self._limit = max(self._at, first), last
        match token.type:
            case "inline":
                self._inline(token)
            case "html_block":
                self._words(self._located(token.content), escaped=False)
            case "fence" | "code_block":
                if token.map and token.type == "fence":
                    self._at = self._lines[token.map[0] + 1]
                self._markup("<pre>")
                self._words(self._located(token.content.rstrip("\n")))
                self._markup("</pre>")
            case "definition":  # such as `[//]: # (a comment)`
                self._markup("<template>")
                self._words(self._located(self.source.text[self._at : self._limit]))
                self._markup("</template>")
            case _ if not token.hidden:
                numbered = f' start="{token.attrs["start"]}"' if "start" in token.attrs else ""
                self._markup(f"<{'/' * (token.nesting < 0)}{token.tag}{numbered}>")

    def _inline(self, token: Token) -> None:
        content = self._located(token.content)
        at = 0
        one_line = content.text.replace("\n", " ")  # as code between backticks has it
        for child in token.children or ():
            start = at
            if child.type in ("text", "text_special", "code_inline", "html_inline"):
                written = child.markup if child.type == "text_special" else child.content
                found = one_line.find(written.replace("\n", " "), at)
                start, at = (found, found + len(written)) if found >= 0 else (at, at)
                if found < 0 or child.type == "text_special":
                    self.html.put(html.escape(child.content), *content.as_written(start, at))
                else:
                    self._words(content, start, at, escaped=child.type != "html_inline")
                continue
            at = child.meta.get("end", at)
            place = content.as_written(start, at)
            if child.type == "link_close" and child.markup != "autolink":  # the target is written here
                self.html.put("</a>", *place)
                self.html.put(f'<wbr href="{self._target}">', *place)
            else:
                self.html.put(self._tag(child), *place)

    def _tag(self, token: Token) -> str:
        given = {name: html.escape(str(value)) for name, value in token.attrs.items()}
        if token.type == "link_open":
            self._target = " ".join(given.values())
            return f'<a data-to="{given["href"]}">'
        given |= {"alt": html.escape(token.content)} if token.type == "image" else {}
        attributes = "".join(f' {name}="{value}"' for name, value in given.items())
        return f"<{'/' * (token.nesting < 0)}{token.tag}{attributes}>"

    def _located(self, content: str) -> Rewritten:
        """A block's content, whose lines have lost their indents and their quoting."""
        lines = Rewriter(self.source)
        for line in re.findall(r"[^\n]+|\n", content):
            found = -1 if line == "\n" else self.source.text.find(line, self._at, self._limit)
            start, self._at = (found, found + len(line)) if found >= 0 else (self._at, self._at)
            lines.put(line, start, self._at)
        return lines.done()

    def _words(
        self, content: Rewritten, start: int = 0, end: int | None = None, *, escaped: bool = True
    ) -> None:
        for line in re.compile(r"[^\n]+|\n").finditer(
            content.text, start, len(content.text) if end is None else end
        ):
            for piece in _TO_ESCAPE.finditer(content.text, *line.span()):
                words = html.escape(piece[0]) if escaped and piece[0] in '&<>"' else piece[0]
                self.html.put(words, *content.as_written(*piece.span()))

    def _markup(self, tag: str) -> None:
        self.html.put(tag, self._at, self._at)
