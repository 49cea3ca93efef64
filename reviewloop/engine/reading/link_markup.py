"""The targets of markdown and HTML links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_TARGET = r"(?:<(?P<angled>[^<>\n]*+)>|(?P<plain>(?>[^\s()\\]|\\.?|\([^\s()]*+\))++))"
_INLINE = re.compile(rf"\]\(\s{{0,20}}+{_TARGET}")
_DEFINITION = re.compile(
    r"""^[ >]{0,8}\[(?!\^)(?P<name>[^\[\]\n]{1,200})\]:\s{0,20}+(?:<(?P<angled>[^<>\n]++)>|(?P<plain>\S++))"""
    r"""(?=[ \t]*+(?:["'(]|\r?$))""",
    re.MULTILINE,
)
_REFERENCE = re.compile(r"\[([^\[\]]++)\](?![:(])(?:\[([^\[\]\n]++)\])?")
_AUTOLINK = re.compile(
    r"<((?:[a-z][a-z0-9+.-]{1,31}://|javascript:|data:|vbscript:)[^\s<>]*+)>", re.IGNORECASE
)
_ATTRIBUTE = re.compile(
    r"""(?<=[\s/"'])(?:href|src|action|formaction)\s{0,20}=\s{0,20}(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>]++))""",
    re.IGNORECASE,
)
_ANCHOR_TEXT = re.compile(r"[^<>]{0,500}+>((?>[^<]|<(?!/?a\b)){0,1000}+)</a", re.IGNORECASE)


@dataclass(frozen=True)
class Target:
    """Where a target is written, and the span of the visible text that leads to it."""

    start: int
    end: int
    label: tuple[int, int] | None = None
    in_markdown: bool = True


def find_targets(text: str) -> list[Target]:
    """In text order. A definition comes once for itself, and again for each label that refers to it."""
    in_html = _html_targets(text) if "=" in text else ()
    in_markdown = _markdown_targets(text) if "]" in text or "<" in text else ()
    return sorted([*in_markdown, *in_html], key=lambda target: target.start)


def _markdown_targets(text: str) -> Iterator[Target]:
    openings = _opening_brackets(text)
    for match in _INLINE.finditer(text):
        start, end = _target_span(match)
        opening = openings.get(match.start())
        is_call = (
            opening and text[opening - 1].isalnum() and text[start:end].isidentifier()
        )  # handlers[name](event)
        if not is_call:
            yield Target(start, end, None if opening is None else (opening, match.start()))
    defined = {}
    for match in _DEFINITION.finditer(text):
        start, end = _target_span(match)
        if re.search(r"[/:]|\w\.\w", text[start:end]):  # not "[Name]: Ada"
            defined[match["name"].lower()] = start, end
            yield Target(start, end, match.span("name"))
    if defined:
        for match in _REFERENCE.finditer(text):
            found = defined.get((match[2] or match[1]).lower())
            if found and "." in match[1] and found[1] - found[0] < 2000:
                yield Target(*found, match.span(1))
    for match in _AUTOLINK.finditer(text):
        yield Target(*match.span(1), in_markdown=False)


def _opening_brackets(text: str) -> dict[int, int]:
    """Where the square bracket opens that closes at each place."""
    openings = {}
    unclosed = []
    for bracket in re.finditer(r"\\.|[\[\]]", text):
        if bracket[0] == "[":
            unclosed.append(bracket.start())
        elif bracket[0] == "]" and unclosed:
            openings[bracket.start()] = unclosed.pop()
    return openings


def _target_span(match: re.Match[str]) -> tuple[int, int]:
    return match.span("plain" if match["plain"] else "angled")


def _html_targets(text: str) -> Iterator[Target]:
    for match in _ATTRIBUTE.finditer(text):
        lead = max(0, match.start() - 2000), match.start()
        value = match[match.lastindex or 0]
        if text.rfind("<", *lead) <= text.rfind(">", *lead) and match[0][0] not in "hH":
            continue  # `src = path` in code
        start = match.start(match.lastindex or 0) + len(value) - len(value.lstrip())
        label = _ANCHOR_TEXT.match(text, match.end())
        yield Target(start, start + len(value.strip()), label.span(1) if label else None, in_markdown=False)
