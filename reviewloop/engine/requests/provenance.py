"""What a model wrote grounds nothing, even once it has become part of a run's input."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

Place = list[str | int]  # the keys that lead to a part of the input


class Blanked(dict[str, Any]):
    """An object that a model wrote. Its keys still lead somewhere, but they too are the model's words."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blanked) and super().__eq__(other)


def blanked(data: Any) -> Any:
    """The same shape with nothing in it, so that an expression can still walk it."""
    if isinstance(data, dict):
        return Blanked({key: blanked(part) for key, part in data.items()})
    return list(map(blanked, data)) if isinstance(data, list) else None


def without(places: Sequence[Place], data: Any) -> Any:
    if not all(places):
        return blanked(data)
    if not places or not isinstance(data, dict | list):
        return data
    within = defaultdict(list)
    for first, *rest in places:
        within[first].append(rest)
    parts = data.items() if isinstance(data, dict) else enumerate(data)
    kept = {key: without(within.get(key, ()), part) for key, part in parts}
    return kept if isinstance(data, dict) else list(kept.values())


def agreed(data: Any, grounds: Any) -> Any:
    """A result, as far as it comes out the same without what models wrote."""
    if data is grounds:
        return data
    if isinstance(data, dict) and type(grounds) is dict:
        return {key: agreed(part, grounds.get(key)) for key, part in data.items()}
    if isinstance(data, list) and isinstance(grounds, list) and len(data) == len(grounds):
        return list(map(agreed, data, grounds))
    return data if data == grounds else blanked(data)
