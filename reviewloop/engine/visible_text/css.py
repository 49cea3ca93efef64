"""Reads CSS, and says what it hides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Rule:
    selectors: list[str]
    declarations: list[Any]
    always: bool  # unlike one that holds only on some screens


@lru_cache(maxsize=256)  # a mail repeats a few styles many times
def style_of(attribute: str) -> Style:
    return _style(declarations_in(attribute))


def hides(style: Style) -> bool:
    """Even if a later declaration says otherwise, since a browser may drop that one."""
    return any(value in _HIDING.get(name, ()) for name, value in style)


def declarations_in(attribute: str) -> list[Any]:
    return _declarations(_tokens(attribute))


def rules_in(sheet: str) -> Iterator[Rule]:
    for outer in tinycss2.parse_stylesheet(_tokens(sheet)):
        is_group = outer.type == "at-rule" and outer.content
        for rule in tinycss2.parse_rule_list(outer.content) if is_group else [outer]:
            if rule.type == "qualified-rule":
                selectors = [one.strip() for one in "".join(map(_spelling, rule.prelude)).split(",")]
                yield Rule(selectors, _declarations(rule.content), always=not is_group)


def hiding_selectors(rules: list[Rule]) -> set[str]:
    """The last part of each."""
    hiding = (rule for rule in rules if rule.always and hides(_style(rule.declarations)))
    return {selector.split()[-1] for rule in hiding for selector in rule.selectors if selector}


def selectors_of(tag: str, attributes: dict[str, str]) -> set[str]:
    """The plain ones that match an element. The empty one stands for any element."""
    own = ["", f"#{attributes.get('id')}", *(f".{name}" for name in attributes.get("class", "").split())]
    return {*own, *(tag + selector for selector in own)}


def _tokens(css: str) -> Any:
    # Python refuses to read an integer of thousands of digits.
    css = re.sub(r"\d{100,}", lambda digits: digits[0].lstrip("0")[:9] or "0", css)
    return tinycss2.parse_component_value_list(css, skip_comments=True)


def _declarations(tokens: Any) -> list[Any]:
    return [one for one in tinycss2.parse_declaration_list(tokens) if one.type == "declaration"]


def _style(declarations: list[Any]) -> Style:
    style = set()
    for declaration in declarations:
        first = next((token for token in declaration.value if token.type != "whitespace"), None)
        style.add((declaration.lower_name, getattr(first, "lower_value", getattr(first, "value", None))))
    return frozenset(style)


def _spelling(token: Any) -> str:
    return f"#{token.value}" if token.type == "hash" else str(getattr(token, "value", "?"))
