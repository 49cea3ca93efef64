"""How often the readers agree with labelled sentences."""

import json
from collections.abc import Callable, Iterator
from datetime import time
from decimal import Decimal
from pathlib import Path
from typing import Any

from reviewloop.engine.reading.amounts import read_amounts
from reviewloop.engine.reading.dates import DateMention, read_dates
from reviewloop.engine.reading.locales import LANGUAGES, get_locale
from reviewloop.engine.reading.times import TimeMention, read_times

Row = dict[str, Any]


def measure(data: Path) -> list[tuple[str, int, int]]:
    """For each kind of sentence: its label, how many were read wholly right, and how many there are."""
    amounts = list(_rows(data / "amounts.jsonl"))
    kinds: list[tuple[str, Callable[[Row], bool], list[Row]]] = [
        *(
            (f"Amounts, {name}", amounts_right, [row for row in amounts if row["lang"] == language])
            for language, name in LANGUAGES.items()
        ),
        ("Dates", dates_right, list(_rows(data / "dates.jsonl"))),
        ("Times", times_right, list(_rows(data / "times.jsonl"))),
    ]
    return [(label, sum(map(is_right, rows)), len(rows)) for label, is_right, rows in kinds if rows]


def amounts_right(row: Row) -> bool:
    """The same values in the same order, each with the labelled currency among its possible ones."""
    found = read_amounts(row["text"], get_locale(row["lang"]))
    return len(found) == len(row["amounts"]) and all(
        amount.value == Decimal(label["value"]) and label["currency"] in (None, *amount.currencies)
        for amount, label in zip(found, row["amounts"], strict=True)
    )


def dates_right(row: Row) -> bool:
    found = [
        (f"{date.year or ''}-{date.month:02}-{date.day:02}".lstrip("-"), date.exists)
        for date in read_dates(row["text"], get_locale(row["locale"]))
        if _is_scored(date, row)
    ]
    return found == [(label.get("date") or label["month_day"], label["valid"]) for label in row["mentions"]]


def times_right(row: Row) -> bool:
    mentions = read_times(row["text"], get_locale(row["locale"]))
    found = [set(mention.readings) for mention in mentions if _is_scored(mention, row)]
    return found == [set(map(time.fromisoformat, label["times"])) for label in row["mentions"]]


def _is_scored(mention: DateMention | TimeMention, row: Row) -> bool:
    written = mention.text.lower()
    is_labelled = any(written in label["text"].lower() for label in row["mentions"])
    return is_labelled or not any(written in phrase.lower() for phrase in row["unscored"])


def _rows(path: Path) -> Iterator[Row]:
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)
