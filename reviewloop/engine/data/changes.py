"""How two drafts that are data differ, field by field."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import zip_longest
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from reviewloop.engine.data.fields import Path
from reviewloop.engine.exact_json import data_in
from reviewloop.engine.requests.item import MAX_DEPTH

ABSENT: Any = object()


class Change(NamedTuple):
    path: Path
    before: Any
    after: Any


def changes_between(before: str | None, after: str | None) -> list[Change] | None:
    """None unless both are data."""
    old, new = data_in(before), data_in(after)
    return None if old is None or new is None else list(_changes((), old, new))


def _changes(path: Path, old: Any, new: Any) -> Iterator[Change]:
    if len(path) > MAX_DEPTH:
        yield from [Change(path, "…", "…")] if old != new else []
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes((*path, key), old.get(key, ABSENT), new.get(key, ABSENT))
    elif isinstance(old, list) and isinstance(new, list):
        for was, now in _paired(old, new):
            pair = ABSENT if was is None else old[was], ABSENT if now is None else new[now]
            yield from _changes((*path, (was or 0) if now is None else now), *pair)
    elif _essence(old) != _essence(new):
        yield Change(path, old, new)


def _paired(old: list[Any], new: list[Any]) -> Iterator[tuple[int | None, int | None]]:
    """The rows that differ. Removing the first is no change to the others."""
    was = now = 0
    for same in Indel.editops([*map(_essence, old)], [*map(_essence, new)]).as_matching_blocks():
        gone, come = list(range(was, same.a)), list(range(now, same.b))
        while len(gone) != len(come) and gone and come:
            # Of a row that was changed beside one that was removed, the least alike is the removed one.
            if len(gone) > len(come):
                gone.remove(odd := min(gone, key=lambda at: _likeness(old[at], new[come[0]])))
                yield odd, None
            else:
                come.remove(odd := min(come, key=lambda at: _likeness(new[at], old[gone[0]])))
                yield None, odd
            if len(gone) + len(come) > 20:  # too many to weigh each against the others
                break
        yield from zip_longest(gone, come)
        was, now = same.a + same.size, same.b + same.size


def _likeness(one: Any, other: Any) -> float:
    return Indel.normalized_similarity(_essence(one)[:500], _essence(other)[:500])


def _essence(value: Any, depth: int = 0) -> str:
    """1.50 is 1.5, and true is not 1."""
    if isinstance(value, dict) and depth < MAX_DEPTH:
        return f"{{{', '.join(f'{key!r}: {_essence(value[key], depth + 1)}' for key in sorted(value))}}}"
    if isinstance(value, list) and depth < MAX_DEPTH:
        return f"[{', '.join(_essence(part, depth + 1) for part in value)}]"
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        digits = str(value)
        return digits.rstrip("0").rstrip(".") if "." in digits and "E" not in digits else digits
    return repr(value)
