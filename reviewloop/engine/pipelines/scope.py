"""What a step sees: the input and the results so far, each with the part of it that may ground a draft."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.functions import Setting
from reviewloop.engine.expressions.interpreter import evaluate
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import exact, truth
from reviewloop.engine.requests.provenance import Place, agreed, blanked


@dataclass(frozen=True)
class Value:
    data: Any = None
    grounds: Any = None  # the same shape, with whatever a model wrote blanked

    @classmethod
    def of_code(cls, data: Any) -> Self:
        return cls(data, data)

    @classmethod
    def of_model(cls, data: Any) -> Self:
        return cls(data, blanked(data))

    @classmethod
    def of_named(cls, values: Mapping[str, "Value"]) -> Self:
        return cls({k: v.data for k, v in values.items()}, {k: v.grounds for k, v in values.items()})

    @classmethod
    def of_listed(cls, values: list["Value"]) -> Self:
        return cls([value.data for value in values], [value.grounds for value in values])

    @cached_property
    def exact(self) -> "Value":
        return Value(exact(self.data), exact(self.grounds))

    @cached_property
    def fields(self) -> dict[str, "Value"]:
        return {name: Value(data, self.grounds[name]) for name, data in self.data.items()}

    def model_written(self, within: tuple[str | int, ...] = ()) -> Iterator[Place]:
        if self.data == self.grounds:
            return
        if self.grounds == blanked(self.data):
            yield list(within)
            return
        keys = self.data if isinstance(self.data, dict) else range(len(self.data))
        for key in keys:
            yield from Value(self.data[key], self.grounds[key]).model_written((*within, key))


@dataclass(frozen=True)
class Scope:
    input: Value
    setting: Setting
    results: dict[str, Value] = field(default_factory=dict)
    tool_results: tuple[Any, ...] = ()
    copies: int = 1  # how many times the for_each steps around it repeat it

    def after(self, name: str, value: Value, tool_results: tuple[Any, ...] = ()) -> Self:
        return replace(
            self, results=self.results | {name: value}, tool_results=self.tool_results + tool_results
        )

    @property
    def shown(self) -> dict[str, Any]:
        return {"input": self.input.data, "results": Value.of_named(self.results).data}

    @property
    def merged(self) -> dict[str, Value]:
        """Every name but `input`."""
        own = self.input.data.get("tool_results", [])
        answers = (
            [*(own if isinstance(own, list) else [own]), *self.tool_results] if self.tool_results else own
        )
        return self.input.fields | self.results | {"tool_results": Value.of_code(answers)}

    def holds(self, expression: Expression) -> bool:
        return truth(self.evaluate(expression).data)

    def evaluate(self, expression: Expression) -> Value:
        known = self.merged | {"input": self.input}
        wanted = {node.id for node in ast.walk(expression.tree) if isinstance(node, ast.Name)} & known.keys()

        def on(side: str) -> Any:
            read = dict.fromkeys(known) | {name: getattr(known[name].exact, side) for name in wanted}
            return _as_json(evaluate(expression, read, self.setting))

        data = on("data")
        grounds = None
        if all(known[name].data == known[name].grounds for name in wanted):
            return Value.of_code(data)
        with suppress(CheckError):
            grounds = on("grounds")
        return Value(data, agreed(data, grounds))


def _as_json(value: Any) -> Any:
    if type(value) is dict:
        return {key: _as_json(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(_as_json, value))
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return value.isoformat() if isinstance(value, date) else value
