"""Finds a table's header, and the name that each of its columns stands for."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reviewloop.engine.errors import BadInput
from reviewloop.runtime.files.row import quoted

FIELDS = ("draft", "reference")
MAX_TITLE_ROWS = 10
MAX_NAME_CHARACTERS = 200

# One dot, with a letter right after it: "items.qty", but not "No. of guests" or "P.O. box".
LIST_COLUMN = re.compile(r"([^.]*\w)\.([^\W\d][^.]*)")


@dataclass(frozen=True)
class Record:
    """A row of a table that is not empty."""

    file: str
    unit: str  # "line" or "row"
    number: int
    cells: Sequence[str]
    separator: str | None = None  # of a text file

    @property
    def position(self) -> str:
        return f"{self.unit} {self.number}"

    @property
    def place(self) -> str:
        return f"{self.file}, {self.position}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


def find_header(records: Sequence[Record]) -> int:
    """The header's index. Rows above it are dropped, so it takes evidence that they are a title."""
    for index, record in enumerate(records[: MAX_TITLE_ROWS + 1]):
        if len(record.filled) > 1 or names_a_field(record.filled):
            if index and not _is_title(records[index - 1], record):
                raise BadInput(
                    f"{record.place}: this may be the header, or a value in a table of one column; "
                    f"if {records[0].position} is a title, delete it, and if not, put each value in quotes"
                )
            return index
    return 0


def names_a_field(cells: Iterable[str]) -> bool:
    return any(column_name(cell) in FIELDS for cell in cells)


def _is_title(above: Record, header: Record) -> bool:
    """Tells a title and a header from the first rows of a single column of prose."""
    padded = len(above.cells) > 1  # as a spreadsheet saves it
    set_apart = header.number > above.number + 1
    under_a_phrase = " " in above.cells[0].strip() and len(header.filled) > 2
    return padded or set_apart or under_a_phrase or names_a_field(header.filled)


def column_names(header: Record) -> dict[int, str]:
    """The name of each column that has one, by its index."""
    indexes: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if not (name := column_name(cell)):
            continue
        if len(name) > MAX_NAME_CHARACTERS or re.fullmatch(r"[\d_]*\d", name):
            raise BadInput(f"{quoted(cell)} is not a column name; the table must start with a row of names")
        if name in indexes:
            other = header.cells[indexes[name]]
            raise BadInput(f'the columns {quoted(other)} and {quoted(cell)} are both "{name}"; rename one')
        indexes[name] = index
    for name in indexes:
        list_name, dot, _ = name.partition(".")
        if dot and (list_name in indexes or list_name in FIELDS):
            raise BadInput(f'the column "{name}" makes a list of "{list_name}", which is taken; rename it')
    return {index: name for name, index in indexes.items()}


def column_name(cell: str) -> str:
    """`Unit Price` is `unit_price`, and `Items.Unit Price` is `items.unit_price`."""
    text = unicodedata.normalize("NFKC", cell).strip().lower()
    if len(text) <= MAX_NAME_CHARACTERS and (parts := LIST_COLUMN.fullmatch(text)):
        return f"{_words(parts[1])}.{_words(parts[2])}"
    return _words(text) or text.replace(".", "_")  # a name such as "#" has no words


def _words(text: str) -> str:
    return "_".join(re.findall(r"\w+", text))
