"""Which line of a document each row of a draft's list was copied from."""

from collections import Counter
from collections.abc import Iterable

from reviewloop.engine.data.fields import Field, Path
from reviewloop.engine.grounding.source import Where

Line = tuple[str, int]  # a text and the line's offset, or a record


class Rows:
    def __init__(self, rows: Iterable[list[tuple[Field, list[Where]]]]) -> None:
        self._values_by_line: dict[Path, Counter[Line]] = {}
        self._taken: set[Line] = set()  # the lines that have all of some row's values
        for row in filter(None, rows):
            lines = Counter(line for _, places in row for line in set(map(_line_of, places)))
            self._values_by_line[row[0][0].path[:-1]] = lines
            whole = [line for line, values in lines.items() if values == len(row)]
            self._taken.update(whole if len(row) > 2 else ())

    def has_borrowed(self, field: Field, places: list[Where]) -> bool:
        """Whether the rest of its row stands on one line, and it stands on the line of another row."""
        lines = self._values_by_line[field.path[:-1]]
        own = set(map(_line_of, places))
        most = max(lines.values())
        free = {line for line, values in lines.items() if values == most > 1 and line not in self._taken}
        return bool(free) and own.isdisjoint(free) and not own.isdisjoint(self._taken)


def _line_of(place: Where) -> Line:
    source = place.source
    if not source.is_prose:
        return source.name.rpartition(".")[0], 0
    return source.name, source.text.rfind("\n", 0, place.span[0] if place.span else 0)
