"""Keeps both of two people's changes to one thing, and names the parts where it cannot.

The entries of a list are told apart by their ids, or else by what they are.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

Data = dict[str, Any]

ABSENT: Any = object()
MINE, THEIRS = "mine", "theirs"
ORDER = "order"


@dataclass(frozen=True)
class Clash:
    path: tuple[str, ...]
    mine: Any
    theirs: Any

    @property
    def name(self) -> str:
        return ".".join(self.path)


@dataclass
class Merge:
    chosen: Mapping[str, str] = field(default_factory=dict)  # a side for a clash, by the clash's name
    clashes: list[Clash] = field(default_factory=list)  # those still without one, where mine stands so far

    def of(self, base: Any, mine: Any, theirs: Any, path: tuple[str, ...] = ()) -> Any:
        if repr(theirs) in (repr(base), repr(mine)):  # unlike ==, it tells one order of keys from another
            return mine
        if repr(mine) == repr(base):
            return theirs
        for kind, merge in ((dict, self._mappings), (list, self._lists)):
            if all(isinstance(side, kind) for side in (mine, theirs)):
                return merge(base if isinstance(base, kind) else kind(), mine, theirs, path)
        return self._choose(Clash(path, mine, theirs))

    def _mappings(self, base: Any, mine: Any, theirs: Any, path: tuple[str, ...]) -> Any:
        order = _woven(mine, theirs) if _reordered(base, mine) else _woven(theirs, mine)
        parts = {
            key: self.of(base.get(key, ABSENT), mine.get(key, ABSENT), theirs.get(key, ABSENT), (*path, key))
            for key in order
        }
        return {key: part for key, part in parts.items() if part is not ABSENT}

    def _lists(self, base: Any, mine: Any, theirs: Any, path: tuple[str, ...]) -> Any:
        lists = base, mine, theirs
        old, my, their = keyed = [{key_of(entry): entry for entry in entries} for entries in lists]
        has_twins = any(len(by_key) < len(entries) for by_key, entries in zip(keyed, lists, strict=True))
        # An entry with no id that both have reworded looks like one removed and two added.
        reworded = any(not _has_id(old[key]) for key in old.keys() - my.keys() - their.keys())
        if has_twins or (reworded and my.keys() - old - their.keys() and their.keys() - old - my.keys()):
            return self._choose(Clash(path, mine, theirs))
        merged = self._mappings(old, my, their, path)
        if _reordered(old, my) and _reordered(old, their) and _reordered(my, their):
            first = self._choose(Clash((*path, ORDER), list(my), list(their)))
            return [merged[key] for key in _woven(first, merged) if key in merged]
        return list(merged.values())

    def _choose(self, clash: Clash) -> Any:
        if self.chosen.get(clash.name) not in (MINE, THEIRS):
            self.clashes.append(clash)
        return clash.theirs if self.chosen.get(clash.name) == THEIRS else clash.mine


def key_of(entry: Any) -> str:
    return str(entry["id"]) if _has_id(entry) else str(entry)


def changes(before: Data, after: Data) -> Iterator[str]:
    """Of a rubric, such as "criterion total removed"."""
    old, new = ({key_of(one): one for one in data.get("criteria", [])} for data in (before, after))
    apart: Data = {"criteria": None}
    for label, was, now in (("criterion ", old, new), ("", before | apart, after | apart)):
        for key in was | now:
            if was.get(key) != now.get(key):
                yield f"{label}{key} {'added' if key not in was else 'changed' if key in now else 'removed'}"


def _has_id(entry: Any) -> bool:
    return isinstance(entry, dict) and "id" in entry


def _reordered(before: Data, after: Data) -> bool:
    return [key for key in before if key in after] != [key for key in after if key in before]


def _woven(frame: Data | list[str], other: Data) -> list[str]:
    """The frame's order, with each key that only the other has just before the key that follows it there."""
    order = list(frame)
    following = None
    for key in reversed(other):
        if key not in frame:
            order.insert(len(order) if following is None else order.index(following), key)
        following = key
    return order
