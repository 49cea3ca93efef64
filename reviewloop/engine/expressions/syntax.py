"""Parses an expression, and refuses whatever lies outside the subset."""

import ast
import re
import warnings
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from types import EllipsisType
from typing import Any, Self

from pydantic_core import core_schema

from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.expressions.functions import FUNCTIONS

MAX_CHARACTERS = 2_000
MAX_DEPTH = 50

_ALLOWED = (
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.IfExp, ast.Load, ast.Store),
    *(ast.List, ast.Tuple, ast.Slice, ast.ListComp, ast.GeneratorExp, ast.comprehension),
    *(ast.JoinedStr, ast.FormattedValue, ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn, ast.Is, ast.IsNot),
)
_CALLED = {ast.Pow: "**", ast.keyword: "a named argument", ast.Dict: "{...}", ast.Set: "{...}"}
_ALSO_METHODS = ("get", "lower", "startswith", "endswith")  # as Python spells them
# Python would read 2027-11-14 as a subtraction.
_BARE_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|\d\d?:\d\d(:\d\d)?")


@dataclass(frozen=True)
class Expression:
    source: str
    tree: ast.expr = field(compare=False, repr=False)

    @classmethod
    def parse(cls, written: object) -> Self:
        source = _source(written)
        if len(source) > MAX_CHARACTERS:
            raise BadInput(f"an expression may have {MAX_CHARACTERS:,} characters at most")
        if _BARE_DATE_OR_TIME.fullmatch(source):
            return cls(source, ast.Constant(source))
        enclosed = f"({source}\n)"  # so that it may run over several lines
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(enclosed, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise BadInput(f"`{source}` is not an expression; put literal text in quotes") from None
        _vet(tree, enclosed, depth=1)
        return cls(source, tree)

    @cached_property
    def names(self) -> list[str]:
        """Those that it reads, less its functions and its comprehensions' own."""
        nodes = list(ast.walk(self.tree))
        called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
        names = [node for node in nodes if isinstance(node, ast.Name) and id(node) not in called]
        own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        return list(dict.fromkeys(name.id for name in names if name.id not in own))

    @cached_property
    def paths(self) -> list[str]:
        """Its names, each as far as dots lead from it: `customer.name`."""
        dotted = [node for node in ast.walk(self.tree) if isinstance(node, ast.Name | ast.Attribute)]
        inner = {id(node.value) for node in dotted if isinstance(node, ast.Attribute)}
        paths = (ast.unparse(node).split(".") for node in dotted if id(node) not in inner)
        plain = (path for path in paths if path[0] in self.names and all(map(str.isidentifier, path)))
        return list(dict.fromkeys(".".join(path) for path in plain))

    @cached_property
    def keys(self) -> set[str]:
        """Those that it spells out, after a dot or as a text."""
        nodes = list(ast.walk(self.tree))
        texts = {
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        }
        return texts | {node.attr for node in nodes if isinstance(node, ast.Attribute)}

    def label(self, otherwise: str) -> str:
        """What a finding calls the result: `order.due_date` is "the due date"."""
        match self.tree:
            case (
                ast.Name(name)
                | ast.Attribute(attr=name)
                | ast.Call(ast.Name("amount" | "date"), [ast.Name(name) | ast.Attribute(attr=name)])
            ):
                return "the " + name.replace("_", " ")
        return otherwise

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parse, json_schema_input_schema=core_schema.str_schema()
        )


def _source(written: object) -> str:
    """YAML reads `120` and `[a, b]` itself, before they get here."""
    if isinstance(written, list):
        return f"[{', '.join(map(_source, written))}]"
    if isinstance(written, str | int | float | Decimal) and str(written).strip():
        return str(written).strip()
    raise BadInput("this must be an expression, such as `total` or `sum(lines)`")


def _vet(node: ast.AST, source: str, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise BadInput(f"an expression may nest {MAX_DEPTH} deep at most")
    match node:
        case ast.Call(ast.Attribute(owner, name)) if name in _ALSO_METHODS:
            node.func = ast.Name(name, ast.Load())
            node.args.insert(0, owner)
    match node:
        case _ if not isinstance(node, _ALLOWED):
            called = _CALLED.get(type(node), type(node).__name__.lower())
            raise BadInput(f"an expression cannot use {called}")
        case ast.Call(ast.Name(name)) if name not in FUNCTIONS:
            raise BadInput(f'unknown function "{name}"{suggest(name, FUNCTIONS)}')
        case ast.Call(ast.Name(name), arguments) if not FUNCTIONS[name].takes(len(arguments)):
            raise BadInput(f"{name}() cannot take {len(arguments)} arguments")
        case ast.Call(function) if not isinstance(function, ast.Name):
            raise BadInput(f"an expression cannot call this method; its functions are {', '.join(FUNCTIONS)}")
        case ast.Attribute(attr=key) if key.startswith("__"):
            raise BadInput(f'write ["{key}"] to read a key that starts with two underscores')
        case ast.comprehension(target) if not isinstance(target, ast.Name) or node.is_async:
            raise BadInput("a comprehension takes one name, as in `for item in items`")
        case ast.FormattedValue() if node.format_spec or node.conversion != -1:
            raise BadInput("an f-string cannot take a format")
        case ast.Constant(bytes() | complex() | EllipsisType()):
            raise BadInput("an expression's literals are numbers and texts")
        case ast.Constant(float()):
            # Read from the digits as written, which a float has already rounded.
            node.value = _literal(ast.get_source_segment(source, node), node.value)  # type: ignore[assignment]
        case ast.Constant(int(number)) if not isinstance(number, bool):
            node.value = Decimal(number)  # type: ignore[assignment]
    for child in ast.iter_child_nodes(node):
        _vet(child, source, depth + 1)


def _literal(digits: str | None, parsed: Any) -> Decimal:
    plain = digits and re.fullmatch(r"[\d_]*\.[\d_]*", digits)
    number = Decimal(digits if digits and plain else repr(parsed))
    if not number.is_finite():
        raise BadInput("a number in the expression is too large")
    return number
