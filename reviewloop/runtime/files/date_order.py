"""A column's dates have one order, which one such as 14/03/2027 gives away for the others."""

import re
from collections.abc import Iterable

from reviewloop.engine.errors import BadInput
from reviewloop.engine.reading.date_parts import full_year
from reviewloop.runtime.files.header import Record

_DATE = re.compile(r"\s*(\d\d?)([/.-])(\d\d?)\2((?:19|20)\d\d|(?<=/)\d\d)(?![\d./-])(.*)", re.DOTALL)


def settle_dates(rows: Iterable[tuple[Record, dict[str, str]]], name: str, *, month_first: bool) -> None:
    """Where the locale would misread some of a column's dates, they all become year-month-day."""
    dates = [(record, cells, found) for record, cells in rows if (found := _DATE.fullmatch(cells[name]))]
    by_order = {_is_month_first(found): (record, found) for record, _, found in reversed(dates)}
    doubtful = [
        found for *_, found in dates if _is_month_first(found) is None and int(found[1]) != int(found[3])
    ]
    if not doubtful or (not month_first) not in by_order:
        return
    if month_first in by_order:
        (one, day_first), (other, with_month_first) = by_order[False], by_order[True]
        raise BadInput(
            f"{one.place}: {name} is {day_first.string}, with the day first, but {with_month_first.string} "
            f"on {other.position}, so {doubtful[0].string} could be either; write the dates as year-month-day"
        )
    for _, cells, found in dates:
        month, day = (found[3], found[1]) if month_first else (found[1], found[3])
        cells[name] = f"{full_year(found[4])}-{month:0>2}-{day:0>2}{found[5]}"


def _is_month_first(date: re.Match[str]) -> bool | None:
    first, second = int(date[1]), int(date[3])
    return None if (first > 12) == (second > 12) else second > 12
