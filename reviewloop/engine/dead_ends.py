"""Names and references in a rubric that could never lead anywhere, whatever the input."""

from collections.abc import Iterator
from typing import Any

from reviewloop.engine.checks.json_schema import Json, dangling_references
from reviewloop.engine.conditions import OF_THE_DRAFT
from reviewloop.engine.documents import Path
from reviewloop.engine.errors import suggest
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.rubric import Rubric
from reviewloop.engine.schema import Part

_SEE_THE_DRAFT = ("when", "hold_when", "that")


def dead_ends(rubric: Rubric) -> Iterator[tuple[Path, str]]:
    shapes = []
    for position, criterion in enumerate(rubric.criteria):
        if isinstance(criterion.check, Json) and (shape := criterion.check.shape):
            shapes += [shape] if criterion.severity == "blocker" and not criterion.when else []
            for reference in dangling_references(shape):
                yield (
                    ("criteria", str(position), "schema"),
                    f"it refers to {reference}, which is not part of it",
                )
    for path, expression in _expressions(rubric, ()):
        if path[-1] in _SEE_THE_DRAFT and path[0] != "values":
            yield from ((path, why) for shape in shapes for why in _outside(shape, expression))
        elif rubric.format == "json" and (
            name := next((n for n in expression.names if n in OF_THE_DRAFT), None)
        ):
            yield path, f"`{name}` is the draft, which only when, hold_when and an expression check see"


def _expressions(part: Any, path: Path) -> Iterator[tuple[Path, Expression]]:
    if isinstance(part, Expression):
        yield path, part
    elif isinstance(part, Part):
        for name, value in part:
            yield from _expressions(value, path if name == "check" else (*path, name))
    elif isinstance(part, dict | list):
        for key, value in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _expressions(value, (*path, str(key)))


def _outside(shape: Any, expression: Expression) -> Iterator[str]:
    for first, *keys in (path.split(".") for path in expression.paths):
        within = shape
        for key in keys if first == "data" else ():
            if not isinstance(within, dict):
                break
            known = within.get("properties", {})
            if (
                key not in known
                and within.get("additionalProperties") is False
                and "patternProperties" not in within
            ):
                yield f'the draft\'s schema has no "{key}"{suggest(key, known)}'
            within = known.get(key)
