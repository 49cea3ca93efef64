"""One value of the sources, under the name that leads to it in the input, and a place in it."""

from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from reviewloop.engine.exact_json import data_in
from reviewloop.engine.expressions.values import Lasting
from reviewloop.engine.reading.signs import Sign
from reviewloop.engine.reading.words import in_words
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Evidence
from reviewloop.engine.visible_text.rewriting import Span

LONGEST_QUOTE = 600
_PROSE = 60  # characters, past which a text is not a field's value


class Source(NamedTuple):
    name: str
    value: str | Decimal | date | bool
    is_computed: bool = False  # then its name is an expression

    @property
    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value
        if isinstance(self.value, Decimal) and abs(self.value.adjusted()) < 100:
            return f"{self.value:f}"
        return str(self.value).lower() if isinstance(self.value, bool) else str(self.value)

    @property
    def is_prose(self) -> bool:
        return isinstance(self.value, str) and len(self.value) > _PROSE

    @property
    def label(self) -> str:
        """What its keys call it, such as "order total"."""
        return in_words(" ".join(self._keys[-2:]))

    @property
    def key(self) -> str:
        """The last of them, such as "total"."""
        last = "" if self.is_computed else self.name.rpartition(".")[2]
        return "".join(self._keys[-1:]) if last.isdigit() else last

    @property
    def _keys(self) -> list[str]:
        return [key for key in self.name.split(".") if not key.isdigit()]


class Where(NamedTuple):
    source: Source
    span: Span | None = None  # None for all of it
    sign: Sign = Sign.EITHER
    is_doubtful: bool = False

    @property
    def text(self) -> str:
        return self.source.text[slice(*self.span)] if self.span else self.source.text

    def evidence(self, start: int, end: int, *, supports: bool = True) -> Evidence:
        text = self.source.text
        first, last = self.span or (0, len(text))
        quote = text[first : min(last, first + LONGEST_QUOTE)]
        return Evidence(start, end, self.source.name, first, last, quote, supports)


def parts_of(whole: Any, facts: Facts, unnamed: str) -> Iterator[Any]:
    """Its sources and its lasting parts, each once.

    A value is named after what holds it, if that has a name, since every `true` is the same object.
    """
    seen = set()
    pending: list[tuple[str | None, Any]] = [(None, whole)]
    while pending:
        name, part = pending.pop()
        name = name or facts.paths.get(id(part))
        if part is None or (name, id(part)) in seen:
            continue
        seen.add((name, id(part)))
        if isinstance(part, Lasting) and part is not whole:
            yield part
        elif isinstance(part, (dict, list)):
            pending += reversed([(name and f"{name}.{key}", value) for key, value in _keyed(part)])
        elif name and isinstance(part, str) and not name.startswith("files.") and (data := data_in(part)):
            yield from _fields_of(name, data)
        else:
            yield Source(name or unnamed, part, is_computed=name is None)


def _keyed(whole: dict[str, Any] | list[Any]) -> Iterable[tuple[Any, Any]]:
    return whole.items() if isinstance(whole, dict) else enumerate(whole)


def _fields_of(name: str, data: Any) -> Iterator[Source]:
    """Of JSON that came as a text. A key with a digit, such as a date, says something itself."""
    pending = [(name, data)]
    while pending:
        path, value = pending.pop()
        if isinstance(value, dict):
            yield from (Source(path, key) for key in value if any(map(str.isdigit, key)))
        if isinstance(value, dict | list):
            pending += reversed([(f"{path}.{key}", part) for key, part in _keyed(value)])
        elif value is not None:
            yield Source(path, Decimal(value) if type(value) is int else value)
