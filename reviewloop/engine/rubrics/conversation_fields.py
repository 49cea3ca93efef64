"""The fields that the gateway gives a rubric, and those that a rubric reads in vain."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

from reviewloop.engine.requests.conversation_input import FIELDS, FIELDS_OF_A_CALL
from reviewloop.engine.rubrics.dead_ends import expressions_in
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.engine.yaml_files.documents import Path

NOT_OF_THE_INPUT = {"input", "draft", "data", "files", "true", "false", "null"}


def fields_given(named_as: Collection[str]) -> dict[str, str]:
    """Each with what it holds. `named_as` has the keys of any `gateway` that name the rubric."""
    return FIELDS | (FIELDS_OF_A_CALL if any(key != "screen" for key in named_as) else {})


def unknown_fields(rubric: Rubric, named_as: Collection[str] = ()) -> Iterator[tuple[Path, str]]:
    """A warning for each, with where it is first read. One that is read by way of `input` is meant."""
    if not (rubric.gateway or named_as):
        return
    given = fields_given(named_as)
    expressions = list(expressions_in(rubric))
    known = {*given, *NOT_OF_THE_INPUT, *rubric.values}
    known.update(key for _, one in expressions if "input" in one.names for key in one.keys)
    for path, expression in expressions:
        for name in expression.names:
            if name not in known:
                known.add(name)
                yield path, _warning(name, given, rubric)


def _warning(name: str, given: Collection[str], rubric: Rubric) -> str:
    if name in rubric.data_shape.properties:
        advice = f"Did you mean “data.{name}”?"
    elif near := get_close_matches(name, given, 1):
        advice = f"Did you mean “{near[0]}”?"
    elif "tool" in given:
        advice = f"An argument of the call is read as “data.{name}”."
    else:
        advice = f"It has {', '.join(given)}."
    return (
        f"A conversation has no field “{name}”, so what reads it gets no verdict. {advice} "
        f"If your application sends it in X-Reviewloop-Input, write “input.{name}”."
    )
