"""An item with its place in a file, and errors that name a place."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import Item


@dataclass(frozen=True)
class Row:
    place: str  # such as "orders.csv, line 7"
    item: Item
    extra: dict[str, Any] = field(default_factory=dict)  # the keys that the caller asked for beside it


@contextmanager
def located(place: str) -> Iterator[None]:
    """Puts the place in front of any refusal, which keeps its class."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{place}: {error}") from None


def quoted(text: str) -> str:
    """A value for a one-line message, where a whole draft would bury the cause."""
    shown = "".join(character if character.isprintable() else " " for character in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'
