"""What CSS hides."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import tinycss2

_HIDING: dict[str, set[str | int]] = {
    "display": {"none"},
    "visibility": {"hidden", "collapse"},
    "color": {"transparent"},
    "opacity": {0},
    "max-height": {0},
}

Style = frozenset[tuple[str, Any]]  # each property, with the keyword or the number that its value begins with


@lru_cache(maxsize=256)  # a mail repeats a few styles many times
def style_of(attribute: str) -> Style:
    return _style(_tokens(attribute))


def hides(style: Style) -> bool:
    """Even if a later declaration says otherwise, since a browser may drop that one."""
    return any(value in _HIDING.get(name, ()) for name, value in style)


def hiding_selectors(sheet: str) -> Iterator[str]:
    """The last part of each, in the rules that hold on every screen."""
    for rule in tinycss2.parse_stylesheet(_tokens(sheet)):
        if rule.type == "qualified-rule" and hides(_style(rule.content)):
            for selector in "".join(map(_spelling, rule.prelude)).split(","):
                yield from selector.split()[-1:]


def _tokens(css: str) -> Any:
    # Python refuses to read an integer of thousands of digits.
    css = re.sub(r"\d{100,}", lambda digits: digits[0].lstrip("0")[:9] or "0", css)
    return tinycss2.parse_component_value_list(css, skip_comments=True)


def _style(tokens: Any) -> Style:
    style = set()
    for declaration in tinycss2.parse_declaration_list(tokens):
        if declaration.type == "declaration":
            first = next((token for token in declaration.value if token.type != "whitespace"), None)
            style.add((declaration.lower_name, getattr(first, "lower_value", getattr(first, "value", None))))
    return frozenset(style)


def _spelling(token: Any) -> str:
    return f"#{token.value}" if token.type == "hash" else str(getattr(token, "value", "?"))
