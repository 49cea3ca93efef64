"""Which line of a document each row of a draft's list was copied from."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from reviewloop.engine.data.fields import Field, Path
from reviewloop.engine.grounding.source import Where

_NUMBER = re.compile(r"(?<![\w.,])\d[\d.,]*")
_LONGEST_LINE = 300  # characters on either side


class _Line(NamedTuple):
    """Of a text, or else a record."""

    source: str
    start: int = 0
    numbers: int = 0


class Rows:
    def __init__(self, rows: Iterable[list[tuple[Field, list[Where]]]]) -> None:
        self._likeliest: dict[Path, set[_Line]] = {}
        self._taken: set[_Line] = set()  # the lines that have all of some row's values
        for row in filter(None, rows):
            found = [(field, set(map(_line_of, places))) for field, places in row]
            if len(row) > 2:
                self._taken |= set.intersection(*(lines for _, lines in found))
            # A row's description says more of where it stands than a number does.
            weights = Counter(
                line for field, lines in found for line in [*lines] * (3 if _is_text(field) else 2)
            )
            most = max(weights.values(), default=0)
            self._likeliest[row[0][0].path[:-1]] = {line for line in weights if weights[line] == most > 2}

    def has_borrowed(self, field: Field, places: list[Where]) -> bool:
        """Whether the rest of its row stands on one line, and it on another row's, or one like it."""
        of_its_row = self._likeliest[field.path[:-1]] - self._taken
        own = set(map(_line_of, places))
        if not of_its_row or own & of_its_row:
            return False
        shapes = {line.numbers for line in of_its_row if line.numbers > 1}
        return bool(own & self._taken) or all(line.numbers in shapes for line in own)


def _is_text(field: Field) -> bool:
    return isinstance(field.value, str) and any(map(str.isalpha, field.value))


def _line_of(place: Where) -> _Line:
    source = place.source
    if not place.span or not (source.is_prose or "\n" in source.text):
        return _Line(source.name.rpartition(".")[0])
    at = place.span[0]
    start = source.text.rfind("\n", 0, at) + 1
    words = source.text[max(start, at - _LONGEST_LINE) : at + _LONGEST_LINE].partition("\n")[0]
    return _Line(source.name, start, len(_NUMBER.findall(words)))
