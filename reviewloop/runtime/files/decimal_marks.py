"""A spreadsheet saves with semicolons where the comma marks decimals. There, 1.200 is twelve hundred."""

import re
from collections.abc import Sequence

from reviewloop.engine.errors import BadInput
from reviewloop.engine.reading.printed_numbers import readings_of_printed
from reviewloop.runtime.files.header import FIELDS, Record

_NUMBER = re.compile(
    r"(?P<before>[^\w]*(?:[A-Z]{3} ?)?)(?P<digits>\d[\d.,]*\d)(?P<after>[^\w]*(?:[A-Z]{3})?\s*)"
)


def settle_numbers(rows: Sequence[tuple[Record, dict[str, str]]]) -> None:
    """For a rubric whose decimal mark is the point. The file's other numbers say which one the file has."""
    doubtful = []
    marks = set()
    for record, cells in rows:
        for name, cell in cells.items():
            number = _NUMBER.fullmatch(cell)
            readings = readings_of_printed(number["digits"]) if number and name not in FIELDS else ()
            if number and len(readings) == 2:
                doubtful.append((record, cells, name, number))
            elif number and readings and (decimals := re.search(r"([.,])\d\d?$", number["digits"])):
                marks.add(decimals[1])
    for record, cells, name, number in doubtful:
        if marks == {","}:
            [value] = readings_of_printed(number["digits"], ",")
            cells[name] = f"{number['before']}{value:f}{number['after']}"
        elif marks != {"."}:
            small, large = sorted(readings_of_printed(number["digits"]))
            raise BadInput(
                f"{record.place}: {name} is {number['digits']}, which in a file with semicolons could be "
                f"{large} or {small.normalize():f}; write it so that it cannot, as {large} or {small:.4f}"
            )
