"""Reads a pipeline's text, and refuses what could not run: each fault with its place."""

import ast
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.pipelines.steps import Pipeline, Step
from reviewloop.engine.yaml_files.documents import Document, Path, read_document
from reviewloop.engine.yaml_files.faults import Faulty, worded

MAX_NESTING = 3
MAX_STEPS = 100
GIVEN = ("input", "tool_results", "true", "false", "null")

Faults = Iterator[tuple[Path, str]]
Visible = dict[str, Step | None]  # None for the item of a for_each
# What a step needs from the installation. Its paths begin within the step.
Vet = Callable[[Pipeline, Step], Faults]


def parse_pipeline(text: str, vet: Vet = lambda pipeline, step: iter(())) -> Pipeline:
    document = read_document(text)
    if not isinstance(document.data, dict):
        raise BadInput('a pipeline is a set of keys, with at least "slug" and "steps"')
    try:
        pipeline = Pipeline.model_validate(document.data)
        found = list(_Inspection(pipeline, vet).faults())
    except ValidationError as invalid:
        found = worded(invalid)
    if found:
        raise Faulty.of(found, document, lambda path: _place(path, document))
    return pipeline


class _Inspection:
    def __init__(self, pipeline: Pipeline, vet: Vet) -> None:
        self.pipeline = pipeline
        self.vet = vet
        self.ids = [step.id for step in pipeline.all_steps()]

    def faults(self) -> Faults:
        steps = self.pipeline.steps
        output = self.pipeline.output
        if len(self.ids) > MAX_STEPS:
            yield ("steps",), f"a pipeline may have {MAX_STEPS} steps at most"
            return
        yield from self._steps(steps, ("steps",), {}, depth=0, in_order=True)
        results: Visible = {step.id: step for step in steps}
        if (
            output
            and isinstance(output.tree, ast.Name)
            and output.source not in (*results, *GIVEN, *self.ids, *(self.pipeline.input or ()))
        ):
            yield ("output",), f'there is no step "{output.source}"{suggest(output.source, results)}'
        elif output:
            yield from self._expression(output, ("output",), results)

    def _steps(self, steps: list[Step], path: Path, visible: Visible, depth: int, in_order: bool) -> Faults:
        for position, step in enumerate(steps):
            here = (*path, str(position))
            earlier = {one.id: one for one in steps[:position]}
            if step.id in (*earlier, *GIVEN, *(self.pipeline.input or ())):
                yield (*here, "id"), f'the name "{step.id}" is taken'
            yield from self._step(step, here, visible | earlier if in_order else visible, depth)

    def _step(self, step: Step, path: Path, visible: Visible, depth: int) -> Faults:
        for within, expression in _expressions(step):
            yield from self._expression(expression, (*path, *within), visible)
        yield from (((*path, *within), message) for within, message in self.vet(self.pipeline, step))
        if (step.inner or step.orchestrate) and depth == MAX_NESTING:
            yield (*path, step.kind), f"steps may be nested {MAX_NESTING} deep at most"
        elif step.for_each and step.for_each.name in GIVEN:
            yield (*path, "for_each", "as"), f'the name "{step.for_each.name}" is taken'
        elif loop := step.for_each:
            yield from self._steps(
                loop.steps, (*path, "for_each", "steps"), visible | {loop.name: None}, depth + 1, True
            )
        else:
            yield from self._steps(step.inner, (*path, step.kind), visible, depth + 1, not step.parallel)

    def _expression(self, expression: Expression, path: Path, visible: Visible) -> Faults:
        for id in visible:
            if "-" in id and id in expression.source and id.partition("-")[0] in expression.names:
                yield path, f'"{id}" would read as a subtraction; name it {id.replace("-", "_")}'
        for name in expression.names:
            if name not in visible and name not in GIVEN and (fault := self._unknown(name, visible)):
                yield path, fault
        for node in ast.walk(expression.tree):
            match node:
                case ast.Attribute(ast.Name(name), key) if (step := visible.get(name)) and step.parallel:
                    yield from _among(
                        key, (branch.id for branch in step.parallel), path, f"{name} has no branch"
                    )
                case ast.Compare(ast.Name(name), [ast.Eq() | ast.NotEq()], [ast.Constant(str(choice))]):
                    if (step := visible.get(name)) and step.route:
                        yield from _among(choice, step.route.names, path, f"{name} has no choice")

    def _unknown(self, name: str, visible: Visible) -> str | None:
        """Unless the input's fields are declared, any name may be one, but for a step's or a slip in that."""
        declared = self.pipeline.input
        escape = f"For a field of the input, write input.{name}"
        if name in (declared or ()):
            return None
        if name in self.ids:
            why = "it comes later, runs alongside, or is inside another"
            return f'the step "{name}" has no result here: {why}. {escape}'
        if declared:
            return f'unknown name "{name}"{suggest(name, [*visible, *declared])}'
        # `order_id` and `orders` are no slips beside a step `order`.
        near = (id for id in get_close_matches(name, visible, cutoff=0.8) if not _akin(id, name))
        return next((f'unknown name "{name}"; did you mean the step "{id}"? {escape}' for id in near), None)


def _akin(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return (
        long == f"{short}s"
        or short in long.split("_")
        or short.rstrip("0123456789") == long.rstrip("0123456789")
    )


def _among(name: str, known: Iterable[str], path: Path, lacks: str) -> Faults:
    if name not in (names := list(known)):
        yield path, f'{lacks} "{name}"{suggest(name, names)}'


def _expressions(step: Step) -> Iterator[tuple[Path, Expression]]:
    single = {
        ("when",): step.when,
        ("value",): step.value,
        ("for_each", "in"): step.for_each.items if step.for_each else None,
        ("review", "draft"): step.review.draft if step.review else None,
    }
    named = {
        ("route", "rules"): step.route.rules if step.route else None,
        ("http", "body"): step.http.body if step.http else None,
        ("review", "with"): step.review.more if step.review else None,
    }
    yield from ((path, expression) for path, expression in single.items() if expression)
    yield from (((*path, key), one) for path, many in named.items() for key, one in (many or {}).items())


def _place(path: Path, document: Document) -> str:
    """The innermost step by its id, and the keys within it."""
    part: Any = document.data
    step = ""
    rest = list(path)
    for depth, key in enumerate(path):
        if isinstance(part, list) and key.isdigit() and int(key) < len(part):
            part = part[int(key)]
            if path[depth - 1] in ("steps", "chain", "parallel"):
                id = part.get("id") if isinstance(part, dict) else None
                step = f'step "{id}"' if id else f"step {int(key) + 1}"
                rest = list(path[depth + 1 :])
        else:
            part = part.get(key) if isinstance(part, dict) else None
    return ", ".join(filter(None, [step, ".".join(rest)]))
