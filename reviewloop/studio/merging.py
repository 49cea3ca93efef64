"""Compares rubrics part by part. Criteria are told apart by their ids."""

from collections.abc import Iterator
from typing import Any

Data = dict[str, Any]

_ABSENT = object()


def merge(base: Data, mine: Data, theirs: Data) -> tuple[Data, list[str]]:
    """Both sides' changes, and the parts that they changed differently. In those, mine stand."""
    clashes: list[str] = []
    merged = _merge((), _keyed(base), _keyed(mine), _keyed(theirs), clashes)
    return merged | {"criteria": list(merged["criteria"].values())}, clashes


def changes(before: Data, after: Data) -> Iterator[str]:
    """Such as "criterion total removed"."""
    old, new = _keyed(before), _keyed(after)
    for label, was, now in (("criterion ", old.pop("criteria"), new.pop("criteria")), ("", old, new)):
        for key in was | now:
            if was.get(key) != now.get(key):
                yield f"{label}{key} {'added' if key not in was else 'changed' if key in now else 'removed'}"


def _merge(path: tuple[str, ...], base: Any, mine: Any, theirs: Any, clashes: list[str]) -> Any:
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    if isinstance(mine, dict) and isinstance(theirs, dict) and (base is not _ABSENT or len(path) < 2):
        base = base if isinstance(base, dict) else {}
        parts = {
            key: _merge(
                (*path, key),
                base.get(key, _ABSENT),
                mine.get(key, _ABSENT),
                theirs.get(key, _ABSENT),
                clashes,
            )
            for key in mine | theirs
        }
        return {key: part for key, part in parts.items() if part is not _ABSENT}
    clashes.append(".".join(path))
    return mine


def _keyed(data: Data) -> Data:
    return data | {"criteria": {str(one["id"]): one for one in data.get("criteria", [])}}
