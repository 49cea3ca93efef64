"""What a JSON Schema says of each field, as far as a label or a form needs it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from reviewloop.engine.data.fields import ANY_KEY, Path

_MOST_PARTS, _DEEPEST = 2_000, 12  # which also end a schema that refers to itself
_KINDS = {"integer": "number"}
_NAME = re.compile(r"[^\W\d]\w{0,63}")


@dataclass(frozen=True)
class Shape:
    kind: str | None = None  # object, array, string, number or boolean, where the schema settles it
    title: str | None = None
    description: str | None = None
    format: str | None = None
    choices: list[Any] | None = None
    nullable: bool = False
    properties: dict[str, "Shape"] = field(default_factory=dict)
    required: list[str] = field(default_factory=list)
    items: "Shape | None" = None
    unforeseen: bool = False  # the schema lists the keys of the object around it, and not this one

    def of(self, key: str | int) -> "Shape":
        return (self.items if isinstance(key, int) else self.properties.get(key)) or _UNKNOWN

    def at(self, path: Path) -> "Shape":
        return self.of(path[0]).at(path[1:]) if path and self is not _UNKNOWN else self

    def label(self, key: str | int) -> str:
        return str(key + 1) if isinstance(key, int) else self.of(key).title or key_in_words(key)

    def labels(self, path: Path) -> str:
        """Such as "Lines › 2 › Unit price"."""
        return " › ".join(self.at(path[:depth]).label(key) for depth, key in enumerate(path))

    def general_name(self, path: Path) -> str:
        """The same for all rows of a list. A key that may be a customer's data, and no name, is left out."""

        def kept(depth: int, key: str | int) -> bool:
            return key in self.at(path[:depth]).properties or bool(_NAME.fullmatch(str(key)))

        return ".".join(str(key) if kept(depth, key) else ANY_KEY for depth, key in enumerate(path))

    def fitted_to(self, values: Sequence[Any], typed: Sequence[Any] = ()) -> "Shape":
        """What the schema leaves open is taken from a field's values, as given and as typed.

        It has a kind only if they agree on one. A typed text may be a slip for a number, so it counts last.
        """
        keys = (key for one in (*values, *typed) if isinstance(one, dict) for key in one)
        properties = {
            key: replace(
                self.of(key).fitted_to(_under(key, values), _under(key, typed)),
                title=self.label(key),
                unforeseen=bool(self.properties) and key not in self.properties,
            )
            for key in dict.fromkeys([*self.properties, *keys])
        }
        rows = _rows(values), _rows(typed)
        kinds = (_kinds(values) | (_kinds(typed) - {"string"})) or _kinds(typed)
        return replace(
            self,
            kind=self.kind or (kinds.pop() if len(kinds) == 1 else None),
            properties=properties,
            items=self.of(0).fitted_to(*rows) if any(rows) or self.items else None,
        )


_UNKNOWN = Shape()


def _under(key: str, values: Sequence[Any]) -> list[Any]:
    return [value[key] for value in values if isinstance(value, dict) and key in value]


def _rows(values: Sequence[Any]) -> list[Any]:
    return [row for value in values if isinstance(value, list) for row in value]


def _kinds(values: Sequence[Any]) -> set[str]:
    kinds = {dict: "object", list: "array", str: "string", bool: "boolean"}
    return {kinds.get(type(value), "number") for value in values if value is not None}


def key_in_words(key: str) -> str:
    """Both unit_price and unitPrice are "Unit price"."""
    words = re.sub(r"(?<=[a-z])[A-Z](?![A-Z])", lambda capital: f" {capital[0].lower()}", key).replace(
        "_", " "
    )
    return words[:1].upper() + words[1:]


def shape_of(schema: dict[str, Any] | None) -> Shape:
    root = schema or {}
    parts = count(1)

    def shape(written: Any, depth: int) -> Shape:
        if depth > _DEEPEST or next(parts) > _MOST_PARTS:
            return _UNKNOWN
        node = _flattened(written, root)
        types = _types(node)
        kinds = {_KINDS.get(type, type) for type in types} - {"null"}
        implied = "object" if "properties" in node else "array" if "items" in node else None
        choices = node.get("enum", [node["const"]] if "const" in node else None)
        return Shape(
            kind=kinds.pop() if len(kinds) == 1 else None if kinds else implied,
            title=node.get("title"),
            description=node.get("description"),
            format=node.get("format"),
            choices=choices,
            nullable="null" in types or None in (choices or ()),
            properties={name: shape(one, depth + 1) for name, one in node.get("properties", {}).items()},
            required=list(node["required"]) if isinstance(node.get("required"), list) else [],
            items=shape(node["items"], depth + 1) if "items" in node else None,
        )

    return shape(root, 0)


def _flattened(node: Any, root: dict[str, Any], depth: int = 0) -> dict[str, Any]:
    """With its reference followed, its `allOf` joined, and "this or null" as one."""
    if not isinstance(node, dict) or depth > 3:
        return {}
    either = [_flattened(one, root, depth + 1) for one in node.get("anyOf") or node.get("oneOf") or ()]
    others = [one for one in either if one.get("type") != "null"]
    joined = [_flattened(one, root, depth + 1) for one in (_referred(node, root), *node.get("allOf", ()))]
    if others and all("const" in one for one in others):
        joined.append({"enum": [one.get("const") for one in either]})
    elif len(others) == 1:
        joined.append(others[0] | {"type": [type for one in either for type in _types(one)]})
    flat: dict[str, Any] = {}
    for one in (*joined, node):
        both = {key: flat[key] | one[key] for key in ["properties"] if key in flat and key in one}
        both |= {key: [*flat[key], *one[key]] for key in ["required"] if key in flat and key in one}
        flat |= one | both
    return flat


def _referred(node: dict[str, Any], root: dict[str, Any]) -> Any:
    reference = node.get("$ref")
    if not isinstance(reference, str) or not re.match(r"#(/|\Z)", reference):
        return None
    target: Any = root
    for key in reference.split("/")[1:]:
        target = target.get(key.replace("~1", "/").replace("~0", "~")) if isinstance(target, dict) else None
    return target


def _types(node: dict[str, Any]) -> list[str]:
    return given if isinstance(given := node.get("type", []), list) else [given]
