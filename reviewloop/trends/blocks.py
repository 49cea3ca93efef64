"""Time in aligned blocks. Every time zone's day starts on a quarter hour, so any day is a few blocks."""

from collections.abc import Iterator
from datetime import datetime

DAY = 96
SPANS = (DAY, 16, 4, 1)  # in quarter hours

Block = tuple[int, int]  # span and start


def quarter(at: datetime) -> int:
    return int(at.timestamp() // 900)


def blocks_around(at: datetime) -> list[Block]:
    return [(span, quarter(at) // span * span) for span in SPANS]


def blocks_between(start: datetime, end: datetime) -> Iterator[Block]:
    """The fewest blocks that fill this time exactly."""
    at, stop = quarter(start), quarter(end)
    while at < stop:
        span = next(span for span in SPANS if at % span == 0 and at + span <= stop)
        yield span, at
        at += span
