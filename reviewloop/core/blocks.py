"""Time in aligned blocks. Every time zone's day starts on a quarter hour, so any day is a few blocks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db.models import Q

DAY = 96
SPANS = (16 * DAY, 4 * DAY, DAY, 16, 4, 1)  # in quarter hours

Block = tuple[int, int]  # span and start


def quarter(at: datetime) -> int:
    return int(at.timestamp() // 900)


def blocks_around(at: int) -> list[Block]:
    return [(span, at // span * span) for span in SPANS]


def blocks_between(start: datetime, end: datetime) -> Iterator[Block]:
    """The fewest blocks that fill this time exactly."""
    at, stop = quarter(start), quarter(end)
    while at < stop:
        span = next(span for span in SPANS if at % span == 0 and at + span <= stop)
        yield span, at
        at += span


def lookups(blocks: Iterable[Block]) -> Iterator[Q]:
    """One for each span. That for the longest is a range, since there may be any number of those."""
    starts = defaultdict(list)
    for span, start in blocks:
        starts[span].append(start)
    for span, wanted in starts.items():
        yield Q(span=span) & (
            Q(start__range=(wanted[0], wanted[-1])) if span == SPANS[0] else Q(start__in=wanted)
        )
