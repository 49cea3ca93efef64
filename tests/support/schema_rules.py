"""What each hosted API finds wrong with a JSON Schema. It uses no product code."""

import re

_NOTES = {"title", "description", "default", "$defs", "definitions", "$schema"}
_COMMON = _NOTES | {"type", "enum", "const", "anyOf", "$ref", "pattern", "format", "items", "minItems"}
_COMMON |= {"properties", "required", "additionalProperties"}
_NUMERIC = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
_FORMATS = {"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}


def anthropic_faults(root):
    nodes = [node for node, _ in _walk(root)]
    for node in nodes:
        yield from _grammar_faults(root, node, _COMMON | {"allOf"}, _FORMATS | {"uri"})
        if "anyOf" in node and node.keys() - _NOTES - {"anyOf"}:
            yield "anyOf cannot stand beside other keywords"
        if len(both := node.get("allOf", ())) > 1 and any(
            one.keys() & {"$ref", "anyOf", "allOf"} for one in both
        ):
            yield "allOf cannot hold $ref, anyOf or allOf"
        if node.get("minItems", 0) > 1:
            yield "minItems may only be 0 or 1"
        if any(isinstance(value, dict | list) for value in [*node.get("enum", ()), node.get("const")]):
            yield "enum and const take no complex values"
        if not node.keys() & {"type", "enum", "const", "anyOf", "allOf", "$ref"}:
            yield "a schema needs a type"
    if _recurs(root, root, []):
        yield "recursive schemas are not supported"
    fields = [(key in node.get("required", ()), one) for node in nodes for key, one in _fields(node).items()]
    if sum(not required for required, _ in fields) > 24:
        yield "too many optional parameters"
    if sum("anyOf" in one or isinstance(one.get("type"), list) for _, one in fields) > 16:
        yield "too many parameters with union types"


def openai_faults(root, strict, model):
    if root.get("type") != "object" or root.keys() & {"anyOf", "oneOf", "allOf", "enum", "const", "not"}:
        yield "the top level must be a plain object"
    nodes = [node for node, _ in _walk(root)]
    if any(_is(node, "array") and "items" not in node for node in nodes):
        yield "array schema missing items"
    if not strict:
        return
    known = (
        _COMMON - {"minItems", "pattern", "format"}
        if model.startswith("ft:")
        else _COMMON | _NUMERIC | {"maxItems"}
    )
    for node in nodes:
        yield from _grammar_faults(root, node, known - {"default"}, _FORMATS)
        if _is(node, "object") and sorted(node.get("required", ["?"])) != sorted(_fields(node)):
            yield "'required' must list every key of 'properties'"
        if not node.keys() & {"type", "anyOf", "$ref"}:
            yield "schema must have a 'type' key"
        firsts = [[*_fields(one)][:1] for one in node.get("anyOf", ()) if _is(one, "object")]
        if any(firsts.count(first) > 1 for first in firsts):
            yield "objects in anyOf must not share their first key"
        if len(enum := node.get("enum", ())) > 250 and sum(len(str(value)) for value in enum) > 15_000:
            yield "an enum is too long"
    names = [name for node in nodes for name in _fields(node)]
    values = [str(value) for node in nodes for value in node.get("enum", ())]
    if len(names) > 5000 or len(values) > 1000 or len("".join(names + values)) > 120_000:
        yield "the schema is too large"
    if any(depth > 10 for node, depth in _walk(root) if _is(node, "object")):
        yield "more than 10 levels of nesting"


def _grammar_faults(root, node, keywords, formats):
    yield from (f"'{keyword}' is not supported" for keyword in node.keys() - keywords)
    if _is(node, "object") and node.get("additionalProperties") is not False:
        yield "'additionalProperties' must be false"
    if node.get("format", "date") not in formats:
        yield "that format is not supported"
    if re.search(r"\(\?<?[=!]|\\[1-9bB]", node.get("pattern", "")):
        yield "that pattern is not supported"
    if "$ref" in node and _target(root, node["$ref"]) is None:
        yield "a reference leads nowhere"


def _is(node, kind):
    return node.get("type") == kind or (isinstance(node.get("type"), list) and kind in node["type"])


def _fields(node):
    return node.get("properties", {})


def _children(node):
    listed = [one for key in ("anyOf", "oneOf", "allOf") for one in node.get(key, ())]
    return [one for one in [*_fields(node).values(), *listed, node.get("items")] if isinstance(one, dict)]


def _walk(node, depth=1):
    yield node, depth
    for child in [*_children(node), *node.get("$defs", {}).values(), *node.get("definitions", {}).values()]:
        yield from _walk(child, depth + _is(node, "object"))


def _target(root, reference):
    origin, *steps = reference.split("/")
    node = root if origin == "#" else None
    for step in steps:
        node = node and node.get(step)
    return node


def _recurs(root, node, above):
    if any(node is one for one in above):
        return True
    target = _target(root, node["$ref"]) if "$ref" in node else None
    return any(_recurs(root, one, [*above, node]) for one in [*_children(node), *filter(None, [target])])
