"""Names and references in a rubric that could never lead anywhere, whatever the input."""

from collections.abc import Iterator
from typing import Any

from reviewloop.engine.checks.fields import FieldsGrounded
from reviewloop.engine.checks.json_schema import Json, dangling_references
from reviewloop.engine.data.fields import ANY_KEY
from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.reviews.conditions import OF_THE_DRAFT, placeholders_in
from reviewloop.engine.reviews.results import SCHEMA
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.engine.rubrics.schema import Part
from reviewloop.engine.streaming.eligibility import obstacles_to_sentences
from reviewloop.engine.yaml_files.documents import Path

_SEE_THE_DRAFT = ("when", "hold_when", "two_approvals_when", "that")


def dead_ends(rubric: Rubric) -> Iterator[tuple[Path, str]]:
    shapes = []
    for position, criterion in enumerate(rubric.criteria):
        if isinstance(criterion.check, Json) and (shape := criterion.check.shape):
            shapes += [shape] if criterion.severity == "blocker" and not criterion.when else []
            place = ("schema",) if criterion.id == SCHEMA else ("criteria", str(position), "schema")
            for reference in dangling_references(shape):
                yield place, f"it refers to {reference}, which is not part of it"
    for position, criterion in enumerate(rubric.criteria):
        for field in criterion.check.fields or () if isinstance(criterion.check, FieldsGrounded) else ():
            place = ("criteria", str(position), "fields")
            yield from ((place, why) for shape in shapes for why in _outside(shape, field.split(".")))
    if rubric.gateway and rubric.gateway.stream == "sentences":
        for obstacle in obstacles_to_sentences(rubric):
            yield ("gateway", "stream"), f"{obstacle}, so a reply cannot go out by sentences. Choose whole"
    if rubric.review.summary:
        try:
            placeholders_in(rubric.review.summary)
        except BadInput as error:
            yield ("review", "summary"), str(error)
    for path, expression in expressions_in(rubric):
        is_of_a_total = path[0] == "criteria" and rubric.criteria[int(path[1])] in rubric.totals
        if is_of_a_total or (path[-1] in _SEE_THE_DRAFT and path[0] != "values"):
            read = [keys for first, *keys in (one.split(".") for one in expression.paths) if first == "data"]
            yield from ((path, why) for shape in shapes for keys in read for why in _outside(shape, keys))
        elif rubric.format == "json" and (
            name := next((n for n in expression.names if n in OF_THE_DRAFT), None)
        ):
            yield (
                path,
                f"`{name}` is the draft, which only a condition, an expression check and a total see",
            )


def expressions_in(part: Any, path: Path = ()) -> Iterator[tuple[Path, Expression]]:
    if isinstance(part, Expression):
        yield path, part
    elif isinstance(part, Part):
        for name, value in part:
            yield from expressions_in(value, path if name == "check" else (*path, name))
    elif isinstance(part, dict | list):
        for key, value in part.items() if isinstance(part, dict) else enumerate(part):
            yield from expressions_in(value, (*path, str(key)))


def _outside(shape: Any, keys: list[str]) -> Iterator[str]:
    for key in keys:
        if not isinstance(shape, dict):
            return
        if key == ANY_KEY or (key.isdecimal() and "items" in shape):
            shape = shape.get("items")
            continue
        known = shape.get("properties", {})
        if (
            key not in known
            and shape.get("additionalProperties") is False
            and "patternProperties" not in shape
        ):
            yield f'the draft\'s schema has no "{key}"{suggest(key, known)}'
        shape = known.get(key)
