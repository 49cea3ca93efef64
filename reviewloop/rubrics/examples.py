"""The example rubrics that come with the package, and their sample items."""

from dataclasses import dataclass
from functools import cache

from reviewloop.engine.item import Item
from reviewloop.paths import EXAMPLES
from reviewloop.runtime.files.items import read_items
from reviewloop.runtime.files.text import read_text


@dataclass(frozen=True)
class Example:
    slug: str
    source: str
    good: list[Item]
    bad: list[Item]
    new: list[Item]  # with no draft, for the writer

    @property
    def items(self) -> list[Item]:
        return self.bad + self.good + self.new


@cache
def examples() -> dict[str, Example]:
    found = {}
    for file in sorted(EXAMPLES.glob("*/rubric.yaml")):
        good, bad, new = (
            [
                row.item
                for path in file.parent.glob(f"{kind}.*")
                for row in read_items(path.name, path.read_bytes())
            ]
            for kind in ("good", "bad", "new")
        )
        found[file.parent.name] = Example(file.parent.name, read_text(file), good, bad, new)
    return found
