"""Writes docs/checks.md from the checks themselves: python -m reviewloop.engine.checks.reference"""

import inspect
import json
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from reviewloop.engine.checks import BUILT_IN
from reviewloop.engine.expressions.syntax import Expression

_HEAD = """\
# Checks

<!-- Written by `python -m reviewloop.engine.checks.reference`. Edit the checks' docstrings instead. -->

This page lists the built-in checks. To use one, name it in a [criterion](glossary.md#criterion), with the
check's own keys beside it:

```yaml
criteria:
  - {id: total, check: states_amount, value: total}
```

If the input's `total` is 120, the draft "You owe $140." fails this criterion, with the
[finding](glossary.md#finding) "says $140; the total is $120".

Each entry below says **when the check fails**, and then lists the check's keys. A key that takes an
[expression](rubrics.md#expressions) is worked out from the [input](glossary.md#input). A check whose name
ends in `_grounded` [looks up](grounding.md) what the draft says in the `sources` that you give it.

[Rubrics](rubrics.md#criteria) has the keys that every criterion takes, and [Reading](reading.md) says how
amounts, dates and links are found.
"""
_KINDS = {
    Expression: "expression",
    bool: "true or false",
    int: "number",
    float: "number",
    str: "text",
    dict: "object",
}


def reference() -> str:
    return _HEAD + "".join(f"{line}\n" for line in _lines())


def _lines() -> Iterator[str]:
    for name, check in BUILT_IN.items():
        yield from ("", f"## `{name}`", "", inspect.getdoc(check) or "")
        if check.model_fields:
            yield from ("", "| Key | Takes | Default | Notes |", "| --- | --- | --- | --- |")
        for key, field in check.model_fields.items():
            cells = (
                f"`{field.alias or key}`",
                _kind(field.annotation),
                _default(field),
                field.description or "",
            )
            yield f"| {' | '.join(cells)} |"


def _kind(annotation: Any) -> str:
    origin = get_origin(annotation)
    parts = get_args(annotation)
    if origin is Literal:
        return ", ".join(f"`{choice}`" for choice in parts)
    if origin is list:
        return f"a list of {_kind(parts[0])}"
    return _KINDS.get(origin or annotation) or _kind(parts[0])


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    return "" if field.default is None else f"`{json.dumps(field.default)}`"


if __name__ == "__main__":
    print(reference(), end="")
