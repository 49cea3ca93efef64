"""What the providers can be told of a JSON Schema.

The prompt states the whole schema and the answer is checked against it. So what is sent may allow more than
the schema does, or be left out, but it never allows less.
"""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from reviewloop.engine.loop.prompts import Tool

Schema = dict[str, Any]

_NOTES = {"$schema", "$comment", "$defs", "definitions", "title", "description", "default", "examples"}
_BOUNDS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "pattern", "format"}
_BOUNDS |= {"minLength", "maxLength", "minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties"}
_STRUCTURE = {"type", "enum", "const", "properties", "required", "additionalProperties", "items"}
_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")
_NOT_ATOP_A_TOOL = {"anyOf", "oneOf", "allOf", "not", "enum", "const"}
# OpenAI's limits, which also end the unfolding of a schema that refers to itself.
_DEEPEST, _MOST_PARTS = 10, 5000


class _NoOutline(Exception):
    pass


def outline(schema: Schema | None, bounds: Collection[str] = _BOUNDS) -> Schema | None:
    """An object's schema with its references unfolded, in the few keywords that every provider knows."""
    parts = count(1)

    def pared(node: Any, depth: int) -> Schema:
        if not isinstance(node, dict) or depth > _DEEPEST or next(parts) > _MOST_PARTS:
            raise _NoOutline
        notes = {"description": node["description"]} if "description" in node else {}
        match [*(node.keys() - _NOTES - _BOUNDS)]:
            case ["$ref"]:
                return pared(_definition(schema or {}, node["$ref"]), depth + 1) | notes
            case ["anyOf" | "oneOf" as either]:
                return notes | {"anyOf": [pared(one, depth + 1) for one in node[either]]}
            case keywords if not (_STRUCTURE.issuperset(keywords) and _is_definite(node)):
                raise _NoOutline
        kept = {key: node[key] for key in node if key in _STRUCTURE or key in bounds} | notes
        if "properties" in kept:
            kept["properties"] = {name: pared(one, depth + 1) for name, one in kept["properties"].items()}
        return kept | ({"items": pared(kept["items"], depth + 1)} if "items" in kept else {})

    try:
        whole = pared(schema, 1) if schema else None
    except _NoOutline:
        return None
    return whole if whole and whole.get("type") == "object" else None


def anthropic_enforces(outlined: Schema) -> bool:
    parts = list(_parts(outlined))
    optional = sum(len(part.get("properties", ())) - len(part.get("required", ())) for part in parts)
    unions = sum("anyOf" in part or len(_types(part)) > 1 for part in parts)
    return all(map(_is_closed, parts)) and optional <= 24 and unions <= 16


def openai_enforces(outlined: Schema) -> bool:
    """In strict mode. Otherwise it takes the schema as a hint, and a local server still enforces it."""
    parts = list(_parts(outlined))
    enums = [part["enum"] for part in parts if "enum" in part]
    return (
        all(map(_is_strict, parts))
        and sum(map(len, enums)) <= 1000
        and all(len(enum) <= 250 or len(str(enum)) <= 15_000 for enum in enums)
        and len(str(outlined)) <= 120_000
    )


def acceptable_tool(tool: Tool) -> Tool:
    """What a provider would refuse in the parameters is said in the description instead."""
    whole = {"type": "object", "properties": {}} | tool.parameters
    sent = {key: value for key, value in whole.items() if key not in _NOT_ATOP_A_TOOL}
    if not _describes_arguments(sent):
        sent = {"type": "object", "properties": {}}
    stated = "" if sent == whole else f"\n\nThe arguments follow this JSON Schema: {json.dumps(whole)}"
    return replace(tool, description=(tool.description + stated).strip(), parameters=sent)


def _describes_arguments(schema: Schema) -> bool:
    from jsonschema import Draft202012Validator as Validator  # slow to import, and few calls have tools

    return (
        Validator(Validator.META_SCHEMA).is_valid(schema)
        and schema["type"] == "object"
        and all(re.fullmatch(r"[A-Za-z0-9_.-]{1,64}", name) for name in schema["properties"])
        and all("items" in part for part in _parts(schema) if "array" in _types(part))
    )


def _definition(root: Schema, reference: Any) -> Any:
    named = re.fullmatch(r"#/(\$defs|definitions)/([^/~%]+)", str(reference))
    return named and isinstance(known := root.get(named[1]), dict) and known.get(named[2])


def _is_definite(node: Schema) -> bool:
    """It lists its values, or has a type and says what that holds. A map's keys cannot be listed."""
    types, listed = _types(node), node.get("enum", [node["const"]] if "const" in node else [])
    names, required = node.get("properties", {}), node.get("required", [])
    return (
        bool(types or listed)
        and all(one in _TYPES for one in types)
        and not any(isinstance(value, dict | list) for value in listed)
        and not (listed and "object" in types)
        and ("array" in types) == ("items" in node)
        and ("object" in types) == ("properties" in node)
        and isinstance(node.get("additionalProperties", True), bool)
        and isinstance(required, list)
        and set(required) <= set(names)
    )


def _is_closed(part: Schema) -> bool:
    return "properties" not in part or part.get("additionalProperties") is False


def _is_strict(part: Schema) -> bool:
    if "anyOf" in part:
        first_keys = [next(iter(one["properties"]), None) for one in part["anyOf"] if "properties" in one]
        return len(set(first_keys)) == len(first_keys)
    all_required = "properties" not in part or set(part.get("required", [None])) == set(part["properties"])
    return "type" in part and _is_closed(part) and all_required


def _types(part: Schema) -> list[Any]:
    return given if isinstance(given := part.get("type", []), list) else [given]


def _parts(schema: Any) -> Iterator[Schema]:
    if isinstance(schema, dict):
        yield schema
        named = (one for key in ("properties", "$defs") for one in schema.get(key, {}).values())
        either = (one for key in ("anyOf", "oneOf", "allOf") for one in schema.get(key, ()))
        for inner in (*named, *either, schema.get("items")):
            yield from _parts(inner)
