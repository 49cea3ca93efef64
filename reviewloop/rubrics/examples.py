"""The example rubrics that come with the package, and their sample items."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from reviewloop.engine.requests.item import Item
from reviewloop.paths import EXAMPLES
from reviewloop.runtime.documents.local_attachments import items_with_files
from reviewloop.runtime.files.text import read_text


@dataclass(frozen=True)
class Example:
    """Its items are read only when they are wanted, since some come with documents."""

    slug: str
    source: str

    @property
    def folder(self) -> Path:
        return EXAMPLES / self.slug

    @cached_property
    def good(self) -> list[Item]:
        return self._items("good")

    @cached_property
    def bad(self) -> list[Item]:
        return self._items("bad")

    @cached_property
    def new(self) -> list[Item]:
        """With no draft, for the writer."""
        return self._items("new")

    @property
    def items(self) -> list[Item]:
        return self.bad + self.good + self.new

    def _items(self, kind: str) -> list[Item]:
        return [row.item for path in self.folder.glob(f"{kind}.*") for row in items_with_files(path, None)]


@cache
def examples() -> dict[str, Example]:
    files = sorted(EXAMPLES.glob("*/rubric.yaml"))
    return {file.parent.name: Example(file.parent.name, read_text(file)) for file in files}
