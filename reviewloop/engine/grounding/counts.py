"""A count is grounded by the things counted: "two orders", where the sources list two."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import cached_property
from itertools import islice

from reviewloop.engine.grounding.hours import Hours
from reviewloop.engine.grounding.passages import Passages
from reviewloop.engine.grounding.source import Source, Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.figures import Figure
from reviewloop.engine.reading.lists import lengths_of_lists
from reviewloop.engine.reading.units import DAY
from reviewloop.engine.reading.weekdays import read_weekdays
from reviewloop.engine.reading.words import in_words, stem, stems_of
from reviewloop.engine.reviews.draft import Draft

_MOST_LISTED = 12  # in prose
_NEARBY = 200  # characters
_CLOSEST = 2  # passages
_THINGS = re.compile(r"(?: of the \w+)?(?:[ *-]+[^\W\d]+){1,3}")  # as in "3 recent customer reviews"
_ANY_THINGS = stems_of("items things options results entries records people")
_DEFINITE = re.compile(r"(?i)\b(?:the|these|those|all) \Z")


class Counts:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def places_of(self, figure: Figure, draft: Draft, numbered: Set[str]) -> list[Where] | None:
        """None if the draft lists them itself. `numbered` are the things that the sources count."""
        if figure.hedge or figure.value != figure.value.to_integral_value() or figure.unit not in (None, DAY):
            return []
        count = int(figure.value)
        if figure.unit == DAY:
            return self._days_of_the_week(count) if "week" in draft.text[figure.end : figure.end + 12] else []
        things = _THINGS.match(draft.text, figure.end)
        is_definite = _DEFINITE.search(draft.text, max(figure.start - 8, 0), figure.start) is not None
        if places := self._in_data(count, stems_of(things[0] if things else ""), is_definite=is_definite):
            return places
        if not 1 < count <= _MOST_LISTED or stem(figure.counted) in numbered:
            return []
        if (is_definite and count == 2) or _lists(draft, figure) or self._picks_some(figure, draft):
            return None
        start, end = draft.sentence_at(figure.start)
        nearby = draft.text[max(start, figure.start - _NEARBY) : min(end, figure.end + _NEARBY)]
        return self._in_prose(count, nearby) if things else []

    def _in_data(self, count: int, things: set[str], *, is_definite: bool) -> list[Where]:
        lists = self._lists.get(count, [])
        named = [Where(first) for names, first in lists if things & names]
        return named or [Where(first) for _, first in lists if is_definite or things & _ANY_THINGS]

    def _picks_some(self, figure: Figure, draft: Draft) -> bool:
        """A count such as "Two of them" or "Two reviewers praise it" says nothing of how many there are."""
        is_partitive = draft.text[figure.start].isupper() or figure.counted == "of"
        return is_partitive and any(length > figure.value for length in self._lists)

    def _in_prose(self, count: int, sentence: str) -> list[Where]:
        for passage in islice(self._sources.index(Passages).about(sentence), _CLOSEST):
            source, span = passage.where.source, passage.where.span
            if count in lengths_of_lists(source.text, *(span or (0, len(source.text)))):
                return [passage.where]
        return []

    def _days_of_the_week(self, count: int) -> list[Where]:
        timetable = self._sources.index(Hours).days
        if timetable:
            open_days = [days[0].source for days in timetable.values() if any(day.times for day in days)]
            return [Where(open_days[0])] if len(open_days) == count else []
        language = self._sources.locale.alphabetic.language
        naming = (one for one in self._sources.all if len(read_weekdays(one.text, language)) == count)
        return [Where(one) for one in islice(naming, 1)]

    @cached_property
    def _lists(self) -> dict[int, list[tuple[set[str], Source]]]:
        """By their length: the words that name each, and its first value. An object of records is one too."""
        entries: dict[str, dict[str, Source]] = defaultdict(dict)
        for source in self._sources.all:
            for path, key in _entries_on_the_way(source):
                entries[path].setdefault(key, source)
        lists = defaultdict(list)
        for path, by_key in entries.items():
            first = next(iter(by_key.values()))
            lists[len(by_key)].append((stems_of(in_words(f"{path.rpartition('.')[2]} {first.key}")), first))
        return dict(lists)


def _entries_on_the_way(source: Source) -> Iterator[tuple[str, str]]:
    """Each list or object that leads to it by a position or an id, with that key."""
    keys = [] if source.is_computed else source.name.split(".")
    for at, key in enumerate(keys):
        if at and key[-1:].isdigit():
            yield ".".join(keys[:at]), key


def _lists(draft: Draft, figure: Figure) -> bool:
    """As in "There are three ways: …". A fourth may follow after a stream has sent the first three."""
    _, end = draft.sentence_at(figure.start)
    return figure.value <= max(lengths_of_lists(draft.text, figure.end, end), default=0)
