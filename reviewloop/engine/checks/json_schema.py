"""Drafts that are data."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from reviewloop.engine.checks.base import Check
from reviewloop.engine.checks.patterns import occurs
from reviewloop.engine.checks.violations import in_words
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.exact_json import JsonNumber
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding


def _valid(schema: dict[str, Any]) -> dict[str, Any]:
    from jsonschema import SchemaError, validators  # slow to import, and few rubrics need it

    schema = dict(json.loads(json.dumps(schema, default=_as_json), parse_float=JsonNumber))
    try:
        validators.validator_for(schema).check_schema(schema)
    except (SchemaError, TypeError, AttributeError) as error:
        raise BadInput(f"not a valid JSON Schema: {getattr(error, 'message', error)}") from None
    return schema


def _as_json(value: Any) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)


def with_floats(schema: dict[str, Any]) -> dict[str, Any]:
    """As a provider's SDK takes it."""
    return dict(json.loads(json.dumps(schema, default=_as_json)))


JsonSchema = Annotated[dict[str, Any], AfterValidator(_valid)]


class Json(Check):
    """The draft, less one enclosing code fence, is not JSON or breaks the schema. Findings name the field."""

    REQUIRES = True
    READS = "written"

    shape: JsonSchema | None = Field(None, alias="schema")
    """A JSON Schema. References to other documents are not fetched."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        try:
            data = draft.json()
        except json.JSONDecodeError as error:
            yield not_json(error)
            return
        if self.shape is not None:
            yield from violations(data, self.shape)


def not_json(error: json.JSONDecodeError) -> Finding:
    start = min(error.pos, len(error.doc) - 1)
    return Finding(f"is not JSON: {error}", "Answer with valid JSON and nothing else.", start, start + 1)


def violations(data: Any, schema: dict[str, Any]) -> Iterator[Finding]:
    from referencing.exceptions import Unresolvable

    try:
        for error in _validator(schema).iter_errors(data):
            path = list(error.absolute_path)
            if error.validator == "required":
                path += [key for key in error.validator_value if error.message.startswith(repr(key))][:1]
            field = ".".join(map(str, path)) or None
            verb = "Add" if error.validator == "required" else "Correct"
            name = field or "the data"
            yield Finding(f"{name}: {in_words(error)}", f"{verb} {name}.", field=field)
    except Unresolvable as error:
        raise CheckError(f"the schema refers to {error.ref}, which is not part of it") from None


def dangling_references(schema: dict[str, Any]) -> Iterator[str]:
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012, specification_with

    root = specification_with(str(schema.get("$schema")), DRAFT202012).create_resource(schema)
    stack = [(root, Registry().resolver_with_root(root))]
    while stack:
        resource, resolver = stack.pop()
        reference = resource.contents.get("$ref") if isinstance(resource.contents, dict) else None
        try:
            if reference and not reference.startswith(
                ("http://json-schema.org/", "https://json-schema.org/")
            ):
                resolver.lookup(reference)
        except Unresolvable:
            yield str(reference)
        stack += [(inner, resolver.in_subresource(inner)) for inner in resource.subresources()]


def _validator(schema: dict[str, Any]) -> Any:
    """The library's validator, with every pattern run under a timeout."""
    from jsonschema import ValidationError, validators
    from referencing import Registry

    stock = validators.validator_for(schema)

    def pattern(_: Any, wanted: str, instance: Any, __: Any) -> Iterator[Any]:
        if isinstance(instance, str) and not occurs(wanted, instance):
            yield ValidationError(f"{instance!r} does not match {wanted!r}")

    def pattern_properties(validator: Any, shapes: dict[str, Any], instance: Any, _: Any) -> Iterator[Any]:
        if not isinstance(instance, dict):
            return
        for wanted, shape in shapes.items():
            for key in instance:
                if occurs(wanted, key):
                    yield from validator.descend(instance[key], shape, path=key)

    def additional_properties(validator: Any, rule: Any, instance: Any, parent: Any) -> Any:
        keys = instance if isinstance(instance, dict) else ()
        matched = {key: True for key in keys for p in parent.get("patternProperties", ()) if occurs(p, key)}
        named = {"properties": parent.get("properties", {}) | matched}
        return stock.VALIDATORS["additionalProperties"](validator, rule, instance, named)

    timed = {
        "pattern": pattern,
        "patternProperties": pattern_properties,
        "additionalProperties": additional_properties,
    }
    # With "$schema" left in, a reference to the root would switch back to the stock validator.
    own = {key: value for key, value in schema.items() if key != "$schema"}
    extended = validators.extend(stock, timed, type_checker=stock.TYPE_CHECKER.redefine("integer", _is_whole))  # type: ignore[no-untyped-call]
    return extended(own, registry=Registry(), format_checker=stock.FORMAT_CHECKER)


def _is_whole(_: Any, value: Any) -> bool:
    return type(value) is int or (isinstance(value, JsonNumber) and value == value.to_integral_value())
