"""The example pipeline that comes with the package, and its sample items."""

from functools import cache

from reviewloop.engine.requests.item import Item
from reviewloop.paths import EXAMPLES
from reviewloop.runtime.files.items import read_items
from reviewloop.runtime.files.text import read_text

SLUG = "support-ticket"


@cache
def source() -> str:
    return read_text(EXAMPLES / SLUG / "pipeline.yaml")


@cache
def tickets() -> list[Item]:
    return [row.item for row in read_items("tickets.jsonl", (EXAMPLES / SLUG / "tickets.jsonl").read_bytes())]
