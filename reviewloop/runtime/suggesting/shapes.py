"""What a tool's arguments or results have in common: their fields, and each field's types."""

import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from reviewloop.engine.data.fields import ANY_KEY
from reviewloop.runtime.suggesting.customers_words import SEVERAL, CustomersWords
from reviewloop.runtime.suggesting.traffic import Turn, conversations_in

NEARLY_ALWAYS = 0.95
_DEEPEST = 6
_FIELD_NAME = re.compile(r"[A-Za-z_](?:[A-Za-z_-]|\d(?!\d)){0,63}")
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}


class Seen(NamedTuple):
    turn: Turn
    value: Any


@dataclass(eq=False)
class Shape:
    """One place in the data, with each value that was seen there."""

    path: tuple[str, ...]  # a `*` stands for each entry of a list
    seen: list[Seen]
    expression: str  # for its value, or for one of its values within `loops`
    loops: str = ""
    is_required: bool = True
    fields: dict[str, "Shape"] = field(default_factory=dict)
    entry: "Shape | None" = None  # of a list
    keyed: "Shape | None" = None  # of an object whose keys are data, such as ids

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def key(self) -> str:
        return next((key for key in reversed(self.path) if key != ANY_KEY), "")

    @property
    def values(self) -> list[Any]:
        return [one.value for one in self.seen if one.value is not None]

    @property
    def turns(self) -> list[Turn]:
        return list({id(one.turn): one.turn for one in self.seen}.values())

    @property
    def types(self) -> list[str]:
        """Less any that is so rare as to be a mistake."""
        counts = Counter(_TYPES.get(type(one.value), "number") for one in self.seen)
        usual = (
            name for name, n in counts.items() if n > (1 - NEARLY_ALWAYS) * len(self.seen) or name == "null"
        )
        return sorted(usual)

    def leaves(self) -> Iterator["Shape"]:
        """The places of single values."""
        if any(isinstance(value, str | int | Decimal) and type(value) is not bool for value in self.values):
            yield self
        for inner in filter(None, [*self.fields.values(), self.entry]):
            yield from inner.leaves()

    def keys(self) -> set[str]:
        inner = filter(None, [*self.fields.values(), self.entry, self.keyed])
        return set(self.fields).union(*(one.keys() for one in inner))

    def schema(self) -> dict[str, Any]:
        """It allows further fields, since logs seldom show every optional one."""
        types = self.types
        schema = {
            "type": types[0] if len(types) == 1 else types,
            "required": [key for key, inner in self.fields.items() if inner.is_required],
            "properties": {key: inner.schema() for key, inner in self.fields.items()},
            "items": self.entry and self.entry.schema(),
        }
        return {key: value for key, value in schema.items() if value and types != ["null"]}


def shape_of(seen: list[Seen], customers: CustomersWords) -> Shape:
    return _filled(Shape((), seen, "data"), customers)


def _filled(shape: Shape, customers: CustomersWords) -> Shape:
    if len(shape.path) == _DEEPEST:
        return shape
    objects = [one for one in shape.seen if isinstance(one.value, dict)]
    by_key = defaultdict(list)
    for turn, value in objects:
        for key, part in value.items():
            by_key[key].append(Seen(turn, part))
    keyed = []
    for key, seen in by_key.items():
        share = len(seen) / len(objects)
        if _is_field(key, seen, share, shape, customers):
            is_required = share >= NEARLY_ALWAYS
            expression = _reading(
                shape.expression, key, is_sure=share == 1 and "get(" not in shape.expression
            )
            inner = Shape((*shape.path, key), seen, expression, shape.loops, is_required)
            shape.fields[key] = _filled(inner, customers)
        else:
            keyed += seen
    if keyed:
        shape.keyed = _filled(Shape((*shape.path, ANY_KEY), keyed, ""), customers)
    entries = [Seen(turn, entry) for turn, value in shape.seen if isinstance(value, list) for entry in value]
    if entries:
        name = f"entry{shape.path.count(ANY_KEY) or ''}"
        within = f"({shape.expression} or [])" if "get(" in shape.expression else shape.expression
        loops = f"{shape.loops} for {name} in {within}"
        shape.entry = _filled(Shape((*shape.path, ANY_KEY), entries, name, loops), customers)
    return shape


def _is_field(key: str, seen: list[Seen], share: float, owner: Shape, customers: CustomersWords) -> bool:
    """Rather than a customer's word, as in {"Mia": 2}. A tool's own parameters may be rare."""
    is_usual = share >= 0.5
    is_widespread = conversations_in(one.turn for one in seen) >= SEVERAL
    if not _FIELD_NAME.fullmatch(key) or (owner.path and customers.name_someone(key)):
        return False
    if customers.found_in(key):
        return is_usual and is_widespread
    return is_usual or is_widespread or not owner.path


def _reading(owner: str, key: str, *, is_sure: bool) -> str:
    is_plain = key.isidentifier() and not keyword.iskeyword(key) and not key.startswith("__")
    return f"{owner}.{key}" if is_sure and is_plain else f"get({owner}, '{key}')"
