"""Opening hours that the sources keep under each weekday's name. A time holds only for its own days."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from reviewloop.engine.grounding.source import Source, Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.calendar_words import weekday_names
from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.times import TimeMention, read_times
from reviewloop.engine.reading.weekdays import read_weekdays
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Finding, Report

_A_TIMETABLE = 4  # days. With fewer, one that is missing need not be closed
_OPEN = re.compile(r"\b(?:open|operat|hours|geoffnet|offnungs|ouvert|abiert|horari|apert|geopend)")
_UNLIKE_DAYS = re.compile(
    r"\b(?:var[yi]|differ|most|general|typical|usual|rang(?:e|ing)|short|long|earl|late\b|later|extend|reduc|depend|between)"
)
_SHUT = re.compile(
    r"\b(?:closed?\b|except|but\b|not?\b|geschlossen|ausser|ferme|sauf|cerrad|chius|gesloten)|n't"
)
_SOME_DAYS = re.compile(r"\bweek ?(?:days|ends)")  # need not mean each of them
_ONLY_DAYS_AND_TIMES = re.compile(r"\W*+[a-z]++(?>\W++[a-z]++){0,2}(?>[\W\d]++|[ap]\.?m|to|uhr)++")
_HEADING_REACH = 300  # characters
_THROUGH = re.compile(r"[* ]*(?:[-–→]|to|until|till|and|bis|a|tot)[* ]*")


class _Day(NamedTuple):
    source: Source
    times: list[TimeMention]


class Hours:
    def __init__(self, sources: Sources) -> None:
        self._locale = sources.locale.alphabetic
        names = weekday_names(self._locale.language, "abbreviated")
        self.days: dict[int, list[_Day]] = {}  # several places may each have their own
        for source in sources.all:
            weekday = names.get(fold(source.key))
            if weekday is not None and not source.is_prose:
                self.days.setdefault(weekday, []).append(
                    _Day(source, read_times(source.text, sources.locale))
                )
        timed = [weekday for weekday, days in self.days.items() if any(day.times for day in days)]
        if len(timed) < _A_TIMETABLE:
            self.days = {}

    def misstated_in(self, draft: Draft) -> Iterator[Report]:
        """An exception may follow in another sentence, so a day's times count anywhere in the draft."""
        for start, end in draft.sentences if self.days else ():
            sentence = fold(draft.text[start:end])
            is_listed = _ONLY_DAYS_AND_TIMES.fullmatch(sentence) is not None  # so its heading counts
            about = fold(draft.text[max(start - _HEADING_REACH * is_listed, 0) : end])
            if not _OPEN.search(about) or _SHUT.search(sentence):
                continue
            gives_hours = self._gives_hours(draft, start, end) and not _UNLIKE_DAYS.search(sentence)
            for weekday in sorted(read_weekdays(draft.text[start:end], self._locale.language)):
                name = self._locale.cldr.days["format"]["wide"][weekday]
                days = self.days.get(weekday)
                if not days and not _SOME_DAYS.search(sentence):
                    detail = f"says that it is open on {name}, for which the sources give no hours"
                    yield Finding(detail, f"Leave out {name}.", start, end)
                    break
                if days and gives_hours and not any(_is_stated(day, draft) for day in days):
                    hours = days[0].source.text
                    yield Where(days[0].source).evidence(start, end, supports=False)
                    detail = f"gives other hours for {name} than the sources' {hours}"
                    yield Finding(detail, f"Give {name}'s own hours: {hours}.", start, end)
                    break

    def _gives_hours(self, draft: Draft, start: int, end: int) -> bool:
        """It has a span of time that begins or ends as some day does, unlike an appointment's."""
        known = {
            reading
            for days in self.days.values()
            for day in days
            for one in day.times
            for reading in one.readings
        }
        return any(
            _THROUGH.fullmatch(fold(draft.text[opens.end : closes.start]))
            and not known.isdisjoint([*opens.readings, *closes.readings])
            for opens, closes in pairwise(one for one in draft.times if start <= one.start < end)
        )


def _is_stated(day: _Day, draft: Draft) -> bool:
    """Of a day that opens and closes at once, as 0:00-0:00, nothing can be told."""
    said = {reading for one in draft.times for reading in one.readings}
    is_unclear = len({one.readings for one in day.times}) == 1
    return is_unclear or bool(day.times and all(said.intersection(one.readings) for one in day.times))
