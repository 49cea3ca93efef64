"""How a value breaks a JSON Schema, in words that both a person and the writer can act on."""

from typing import Any

from reviewloop.engine.checks.base import shorten
from reviewloop.engine.data.fields import as_written

_TYPES = {
    "string": "a text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a group of fields",
    "null": "empty",
}
_FORMATS = {"date": "a date, as YYYY-MM-DD", "email": "an email address", "uri": "a link"}
_BOUNDS = {
    "minimum": "be at least {}",
    "maximum": "be at most {}",
    "exclusiveMinimum": "be more than {}",
    "exclusiveMaximum": "be less than {}",
    "multipleOf": "be a multiple of {}",
    "minLength": "have at least {} character{}",
    "maxLength": "have at most {} character{}",
    "minItems": "have at least {} row{}",
    "maxItems": "have at most {} row{}",
    "uniqueItems": "have no row twice",
}


def in_words(error: Any) -> str:
    """Of the library's ValidationError. What has no plain words follows in brackets, as code."""
    rule, wanted, value = error.validator, error.validator_value, error.instance
    if rule == "required":
        return "is missing"
    if rule == "additionalProperties":
        stray = (as_written(key) for key in value if repr(key) in error.message)
        return f"may not have the field {shorten(' or '.join(stray), 300)}"
    if rule == "type":
        must = "be " + " or ".join(_TYPES.get(str(one), str(one)) for one in _listed(wanted))
    elif rule in ("enum", "const"):
        must = "be " + shorten(" or ".join(map(as_written, wanted if rule == "enum" else [wanted])), 300)
    elif rule == "format" and wanted in _FORMATS:
        must = f"be {_FORMATS[wanted]}"
    elif rule in _BOUNDS:
        must = _BOUNDS[rule].format(wanted, "" if wanted == 1 else "s")
    else:
        return f"has the wrong form (`{shorten(error.message, 300)}`)"
    return f"must {must}" if isinstance(value, dict | list) else f"must {must}, but is {_described(value)}"


def _listed(wanted: Any) -> list[Any]:
    return wanted if isinstance(wanted, list) else [wanted]


def _described(value: Any) -> str:
    if value is None:
        return "empty"
    return f"{'the text ' if isinstance(value, str) else ''}{shorten(as_written(value))}"
