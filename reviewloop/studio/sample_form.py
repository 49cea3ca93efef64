"""The editor's sample input as a form: a field for each of its values, and for each that the rubric reads."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any
from urllib.parse import quote, unquote

from django.http import QueryDict

from reviewloop.engine.rubrics.rubric import in_words

MOST_FIELDS = 100
_PREFIX = "in:"

Place = tuple[str | int, ...]


@dataclass(frozen=True)
class SampleField:
    place: Place
    value: Any

    @property
    def name(self) -> str:
        return _PREFIX + quote(json.dumps(self.place), safe="")  # a browser would mangle a quotation mark

    @property
    def label(self) -> str:
        return in_words(" ".join(str(step + 1) if isinstance(step, int) else step for step in self.place))

    @property
    def shown(self) -> str:
        return self.value if isinstance(self.value, str) else json.dumps(self.value, ensure_ascii=False)


def sample_fields(input: dict[str, Any], read: Iterable[str]) -> list[SampleField] | None:
    """None if there are too many for a form."""
    whole = deepcopy(input)
    for path in sorted(read, key=lambda path: -path.count(".")):
        with suppress(LookupError, TypeError, AttributeError):  # the sample has something else there
            holder, key = _holder(whole, tuple(path.split(".")))
            holder.setdefault(key, "")
    fields = list(islice(_leaves((), whole), MOST_FIELDS + 1))
    return fields if len(fields) <= MOST_FIELDS else None


def filled_in(input: dict[str, Any], posted: QueryDict) -> dict[str, Any]:
    """What is typed is read as JSON where it can be, unless it replaces a text."""
    was = {field.name: field for field in _leaves((), input)}
    filled = deepcopy(input)
    for name in (name for name in posted if name.startswith(_PREFIX)):
        typed = str(posted[name]).replace("\r\n", "\n")
        old = was.get(name)
        if typed == (old.shown.replace("\r\n", "\n") if old else ""):
            continue
        value: Any = typed
        if not (old and old.value and isinstance(old.value, str)):
            with suppress(ValueError, RecursionError):
                value = json.loads(typed, parse_constant=str)
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # not a name that a page gave out
            place = tuple(json.loads(unquote(name.removeprefix(_PREFIX))))
            if not old and not all(isinstance(step, str) for step in place):
                continue
            holder, key = _holder(filled, place)
            holder[key] = value
    return filled


def _leaves(place: Place, value: Any) -> Iterator[SampleField]:
    if isinstance(value, dict | list) and (value or not place):
        children = value.items() if isinstance(value, dict) else enumerate(value)
        for key, child in children:
            yield from _leaves((*place, key), child)
    else:
        yield SampleField(place, value)


def _holder(data: Any, place: Place) -> tuple[Any, Any]:
    for step in place[:-1]:
        data = data[step] if isinstance(step, int) else data.setdefault(step, {})
    return data, place[-1]
