"""A document that comes with an item."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

MAX_FILES = 10
PDF, PLAIN_TEXT = "application/pdf", "text/plain"


@dataclass(frozen=True)
class Attachment:
    name: str
    media_type: str
    text: str | None  # None for a scan
    pages: int
    content: Callable[[], bytes] = field(compare=False, repr=False)  # fetched only when a model is to get it
    id: int | None = None  # of its row, once the service has stored it


def as_names(files: Sequence[Attachment]) -> list[dict[str, Any]]:
    """As expressions and outside checks see them."""
    return [{"name": file.name, "text": file.text} for file in files]
