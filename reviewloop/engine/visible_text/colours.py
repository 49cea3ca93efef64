"""The colour of an element's text, and what lies behind it. Where either is in doubt, the text shows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from tinycss2.color4 import Color, parse_color

from reviewloop.engine.visible_text import css


class Colour(NamedTuple):
    channels: tuple[float, ...]  # red, green and blue, from 0 to 1
    alpha: float = 1


class Setting(NamedTuple):
    rank: tuple[int, ...]  # whether it is important, its selector's weight, and its order
    colour: Colour | None  # None for a picture, or whatever else is not known


Settings = dict[str, Setting]  # by property

_BLACK, _WHITE, _CLEAR = Colour((0, 0, 0)), Colour((1, 1, 1)), Colour((0, 0, 0), 0)
_ALIKE = 0.07  # in each channel, as #eee is to white
_IN_DOUBT, _INLINE = 200, 300  # above any plain selector's weight
# What else may come between a text and its background. Whatever is placed freely may lie on a picture.
_LAYERS = ("background-color", "background-image", "text-shadow", "-webkit-text-stroke", "position")
_NO_LAYER = ("none", "static", "relative")
_ATTRIBUTES = {
    "color": "color",
    "text": "color",
    "bgcolor": "background-color",
    "fillcolor": "background-color",
    "background": "background-image",
}
_BROWSERS_OWN = {"a": ["color"]} | {
    tag: ["color", "background-color"] for tag in ("button", "mark", "select", "textarea", "svg")
}
_PLAIN = re.compile(r"[\w-]*(?:[.#][\w-]+)?")
_OUTSIDE_SHEET = re.compile(r"(?i)rel=[\"']?stylesheet|@import")


@dataclass(frozen=True)
class Look:
    text: Colour | None
    behind: Colour | None

    @property
    def is_unreadable(self) -> bool:
        if not (self.text and self.behind):
            return False
        pairs = zip(self.text.channels, self.behind.channels, strict=True)
        return max(abs(one - other) for one, other in pairs) * self.text.alpha <= _ALIKE


class Palette:
    """The colours that a page's style sheets set."""

    def __init__(self, html: str, rules: list[css.Rule]) -> None:
        self.page = Look(None, None) if _OUTSIDE_SHEET.search(html) else Look(_BLACK, _WHITE)
        self._by_selector: dict[str, Settings] = defaultdict(dict)
        for order, rule in enumerate(rules):
            colours = list(_colours_in(rule.declarations))
            for selector in rule.selectors:
                self._add(selector, order, colours, always=rule.always)

    def look_of(self, tag: str, attributes: dict[str, str], outer: Look) -> Look:
        settings = {name: Setting((), None) for name in _BROWSERS_OWN.get(tag, ())}
        for attribute in _ATTRIBUTES.keys() & attributes.keys():
            settings[_ATTRIBUTES[attribute]] = Setting((), _of_attribute(attributes[attribute]))
        for selector in css.selectors_of(tag, attributes):
            _cascade(settings, self._by_selector.get(selector, {}))
        _cascade(settings, _inline(attributes.get("style", "")))
        behind = outer.behind
        for layer in (settings[name].colour for name in _LAYERS if name in settings):
            behind = _over(layer, behind)
        return Look(settings["color"].colour if "color" in settings else outer.text, behind)

    def _add(
        self, selector: str, order: int, colours: list[tuple[str, bool, Colour | None]], *, always: bool
    ) -> None:
        """A rule such as `.dark p` or `a:link` puts in doubt the colours of all that it may apply to."""
        is_plain = always and _PLAIN.fullmatch(selector)
        subject = _PLAIN.match(re.split(r"[\s>+~]", selector)[-1])
        weight = 100 * ("#" in selector) + 10 * ("." in selector) + selector[:1].isalpha()
        for name, important, colour in colours:
            setting = Setting(
                (important, weight if is_plain else _IN_DOUBT, order), colour if is_plain else None
            )
            _cascade(self._by_selector[subject[0] if subject else ""], {name: setting})


def _cascade(settings: Settings, later: Settings) -> None:
    for name, setting in later.items():
        if name not in settings or setting.rank >= settings[name].rank:
            settings[name] = setting


@lru_cache(maxsize=256)
def _inline(style: str) -> Settings:
    settings: Settings = {}
    for name, important, colour in _colours_in(css.declarations_in(style)):
        _cascade(settings, {name: Setting((important, _INLINE), colour)})
    return settings


def _colours_in(declarations: list[Any]) -> Iterator[tuple[str, bool, Colour | None]]:
    for one in declarations:
        tokens = [token for token in one.value if token.type != "whitespace"]
        if one.lower_name == "background":
            has_picture = any(token.type in ("url", "function") and not _colour(token) for token in tokens)
            yield "background-color", one.important, next(filter(None, map(_colour, tokens)), _CLEAR)
            yield "background-image", one.important, None if has_picture else _CLEAR
        elif tokens and one.lower_name in ("color", *_LAYERS):
            is_none = one.lower_name != "color" and getattr(tokens[0], "lower_value", "") in _NO_LAYER
            yield one.lower_name, one.important, _CLEAR if is_none else _colour(tokens[0])


def _of_attribute(value: str) -> Colour | None:
    """Browsers take `bgcolor="ffffff"` too."""
    return _colour(value[:30]) or _colour(f"#{value[:30]}")


def _colour(written: Any) -> Colour | None:
    try:
        if isinstance(colour := parse_color(written), Color):
            return Colour(
                tuple(min(max(one or 0, 0), 1) for one in colour.to("srgb").coordinates), colour.alpha
            )
    except (NotImplementedError, ArithmeticError, ValueError):  # a space such as lab(), or an endless number
        pass
    return None


def _over(layer: Colour | None, behind: Colour | None) -> Colour | None:
    if layer is None or layer.alpha == 1:
        return layer
    if behind is None:
        return None
    pairs = zip(layer.channels, behind.channels, strict=True)
    return Colour(tuple(one * layer.alpha + other * (1 - layer.alpha) for one, other in pairs))
