"""The times of day that the sources give."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import time
from itertools import chain
from typing import Any

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.values import as_time
from reviewloop.engine.grounding.source import Source, Where
from reviewloop.engine.grounding.sources import Sources, found_in
from reviewloop.engine.grounding.values import Spot
from reviewloop.engine.reading.headings import Heading
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.times import read_times


class Times(dict[time, list[Where]]):
    def __init__(self, sources: Sources) -> None:
        for moment, place in chain.from_iterable(sources.read(_times)):
            self.setdefault(moment, []).append(place)


def _times(sources: list[Source], locale: Locale) -> list[tuple[time, Where]]:
    return list(found_in(sources, locale, _times_in))


def _times_in(leaf: Any, _: Heading, locale: Locale) -> Iterator[tuple[time, Spot]]:
    if not isinstance(leaf, str):
        return
    with suppress(CheckError):
        if not Source("", leaf).is_prose:
            yield as_time(leaf, locale), Spot()
    for mention in read_times(leaf, locale):
        moments = {moment for one in mention.readings for moment in (one, one.replace(second=0))}
        yield from ((moment, Spot((mention.start, mention.end))) for moment in sorted(moments))
