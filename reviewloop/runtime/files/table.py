"""Items from the rows of a table, whether CSV or xlsx."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.requests.item import Item
from reviewloop.runtime.files.date_order import settle_dates
from reviewloop.runtime.files.decimal_marks import settle_numbers
from reviewloop.runtime.files.header import FIELDS, Record, column_names, find_header
from reviewloop.runtime.files.limits import MAX_COLUMNS, MAX_ROWS
from reviewloop.runtime.files.row import Row, located, quoted

TOTAL_LABEL = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)

# A row with its cells by column name.
Named = tuple[Record, dict[str, str]]


def read_table(source: Iterable[Record], locale: Locale | None) -> Iterator[Row]:
    records = list(islice(source, MAX_ROWS + 2))
    if not records:
        return
    if len(records) > MAX_ROWS + 1:
        raise TooLarge(f"{records[-1].place}: the table is over the limit of {MAX_ROWS:,} rows; split it")
    header, *body = records[find_header(records) :]
    with located(header.place):
        if len(header.filled) > MAX_COLUMNS:
            raise TooLarge(f"the table is over the limit of {MAX_COLUMNS} columns")
        names = column_names(header)
        if not body:
            raise BadInput("there is a header, but no items under it")
    named = [(record, _cells_by_name(record, header, names)) for record in body]
    for name in names.values():
        if locale and name not in FIELDS:
            settle_dates(named, name, month_first=locale.month_first)
    if locale and locale.decimal_mark == "." and header.separator == ";":
        settle_numbers(named)
    has_lists = any("." in name for name in names.values())
    groups = _by_reference(named) if has_lists else ([row] for row in named)
    for group in groups:
        yield _row(group)


def _cells_by_name(record: Record, header: Record, names: dict[int, str]) -> dict[str, str]:
    _require_item(record, header)
    for index, cell in enumerate(record.cells):
        if cell.strip() and index not in names:
            quoting = ", put quotes around a value that holds the separator" if record.unit == "line" else ""
            raise BadInput(
                f"{record.place}: {quoted(cell)} is in column {index + 1}, which has no name in the header "
                f"on {header.position}; name the column{quoting}, or delete any title above the header"
            )
    if len(record.cells) <= (last := max(names)):
        # Nothing says which value was left out, so the others may be under the wrong names.
        raise BadInput(
            f"{record.place}: values for only {len(record.cells)} of the {last + 1} columns in the header "
            f"on {header.position}; keep the separator of an empty value, and delete any note below the table"
        )
    cells = {name: record.cells[index] for index, name in names.items()}
    if "reference" in cells:
        cells["reference"] = cells["reference"].strip()  # a stray space must not split an order in two
    return cells


def _require_item(record: Record, header: Record) -> None:
    """Refuses the rows that reports add to a table, each of which would become a run."""
    first, *rest = values = [cell.strip() for cell in record.filled]
    sparse = len(values) < len(header.filled)
    if values == [cell.strip() for cell in header.filled]:
        cause = "the header appears again"
    elif sparse and rest and TOTAL_LABEL.fullmatch(first) and not re.search(r"[^\W\d]{4}", " ".join(rest)):
        cause = "this is a row of totals, not an item"
    elif sparse and not re.search(r"\w", "".join(values)):
        cause = f"this holds only signs, such as {quoted(first)}, and is not an item"
    else:
        return
    raise BadInput(f"{record.place}: {cause}; delete the {record.unit}")


def _by_reference(rows: list[Named]) -> Iterable[list[Named]]:
    groups: dict[str | int, list[Named]] = {}
    for record, cells in rows:
        shared = [cell for name, cell in cells.items() if "." not in name]
        if shared and not any(map(str.strip, shared)):
            raise BadInput(
                f"{record.place}: only list columns are filled in; "
                'give each row of an item the same value in a column named "reference"'
            )
        groups.setdefault(cells.get("reference") or record.number, []).append((record, cells))
    return groups.values()


def _row(group: list[Named]) -> Row:
    first, cells = group[0]
    facts: dict[str, Any] = {}
    for name in cells:
        list_name, dot, _ = name.partition(".")
        if not dot:
            facts[name] = _shared_value(name, group)
        elif list_name not in facts:
            facts[list_name] = _entries(f"{list_name}.", group)
    draft = facts.pop("draft", "")
    reference = facts.pop("reference", "")
    with located(first.place):
        return Row(first.place, Item(facts, draft if draft.strip() else None, reference or None))


def _shared_value(name: str, group: list[Named]) -> str:
    given = [(record, cells[name]) for record, cells in group if cells[name].strip()]
    if not given:
        return ""
    first, value = given[0]
    for record, other in given[1:]:
        if other.strip() != value.strip():
            raise BadInput(
                f"{record.place}: {name} is {quoted(other)}, but {quoted(value)} on {first.position}, "
                "which has the same reference; make them agree, or leave one empty"
            )
    return value


def _entries(prefix: str, group: list[Named]) -> list[dict[str, str]]:
    entries = (
        {name.removeprefix(prefix): cell for name, cell in cells.items() if name.startswith(prefix)}
        for _, cells in group
    )
    return [entry for entry in entries if any(map(str.strip, entry.values()))]
