"""Evaluates a parsed expression within a fixed amount of work."""

import ast
import decimal
import operator
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any

from reviewloop.engine.errors import CheckError, suggest
from reviewloop.engine.expressions.functions import FUNCTIONS, Setting, orderable, whole
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import (
    Lasting,
    as_list,
    as_number,
    as_text,
    describe,
    iso_date_in,
    number_in,
    truth,
)

Names = Mapping[str, Any]

# Counted rather than timed, so that a busy machine gives the same verdict. It lasts about a second.
MAX_WORK = 1_500_000
_ARITHMETIC_CONTEXT = decimal.Context(prec=60, Emax=100)
_WORDS = {"true": True, "false": False, "null": None}
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def evaluate(expression: Expression, names: Names, setting: Setting) -> Any:
    """A name may stand for a CheckError, which is raised when that name is read."""
    try:
        with decimal.localcontext(_ARITHMETIC_CONTEXT):
            return _Interpreter(setting).value(expression.tree, names)
    except ZeroDivisionError:
        raise CheckError(f"`{expression.source}` divides by zero") from None
    except ArithmeticError:
        raise CheckError(f"`{expression.source}` has no result within range") from None


class _Interpreter:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.locale = setting.locale
        self.work = 0
        self.members: set[str] = set()  # the names that its comprehensions give

    def value(self, node: ast.expr, names: Names) -> Any:
        self.spend(3)
        match node:  # the commonest first
            case ast.Name(name):
                return _look_up(name, names)
            case ast.Constant(value):
                return value
            case ast.Attribute(owner, key):
                return self.part(self.value(owner, names), key, owner)
            case ast.Call(ast.Name(name), arguments):
                values = [self.value(argument, names) for argument in arguments]
                if FUNCTIONS[name].reads_all:
                    self.weigh(values)
                if name in ("amount", "amounts", "date", "add_days") and isinstance(values[0], str):
                    self.spend(30 + len(values[0]))  # reading prose costs far more than copying it
                return FUNCTIONS[name].call(self.setting, *values)
            case ast.BinOp(left, kind, right):
                return self.calculate(self.value(left, names), kind, self.value(right, names))
            case ast.Subscript(owner, ast.Slice(start, stop, step)):
                bounds = [
                    bound and whole(self.value(bound, names), self.locale) for bound in (start, stop, step)
                ]
                return self.sliced(self.value(owner, names), slice(*bounds))
            case ast.Subscript(owner, key):
                return self.part(self.value(owner, names), self.value(key, names), owner)
            case ast.List(elements) | ast.Tuple(elements):
                return [self.weigh(self.value(element, names)) for element in elements]
            case ast.ListComp(element, clauses) | ast.GeneratorExp(element, clauses):
                return [self.weigh(self.value(element, scope)) for scope in self.scopes(clauses, names)]
            case ast.JoinedStr(pieces):
                return "".join(self.weigh(self.value(piece, names)) for piece in pieces)
            case ast.FormattedValue(inner):
                return as_text(self.value(inner, names))
            case ast.IfExp(test, then, otherwise):
                return self.value(then if truth(self.value(test, names)) else otherwise, names)
            case ast.BoolOp(kind, operands):
                for operand in operands:
                    result = self.value(operand, names)
                    if truth(result) == isinstance(kind, ast.Or):
                        break
                return result
            case ast.UnaryOp(ast.Not(), operand):
                return not truth(self.value(operand, names))
            case ast.UnaryOp(_, operand):
                return -as_number(self.value(operand, names), self.locale)
            case ast.Compare(ast.Constant(str()), [ast.In() | ast.NotIn() as kind], [ast.Name(name)]) if (
                name in self.members and not isinstance(names.get(name), str | list | dict)
            ):  # a number or a null in a list of objects has none of their keys
                return isinstance(kind, ast.NotIn)
            case ast.Compare(first, kinds, rest):
                before = self.value(first, names)
                for comparison, operand in zip(kinds, rest, strict=True):
                    after = self.value(operand, names)
                    if not self.compare(self.weigh(before), comparison, self.weigh(after)):
                        return False
                    before = after
                return True
        raise AssertionError(f"the parser let {type(node).__name__} through")

    def scopes(self, clauses: list[ast.comprehension], names: Names) -> Iterator[Names]:
        if not clauses:
            yield names
            return
        clause, *inner = clauses
        assert isinstance(clause.target, ast.Name)
        self.members.add(clause.target.id)
        bound: dict[str, Any] = {}
        scope = ChainMap(bound, names)  # type: ignore[arg-type]
        for member in as_list(self.value(clause.iter, names)):
            bound[clause.target.id] = member
            self.spend(3)
            if all(truth(self.value(condition, scope)) for condition in clause.ifs):
                yield from self.scopes(inner, scope)

    def part(self, owner: Any, key: Any, written: ast.expr) -> Any:
        try:
            if isinstance(owner, list) and isinstance(key, Decimal):
                return owner[whole(key, self.locale)]
            if isinstance(owner, dict):
                return owner[as_text(key)]
        except LookupError:
            pass
        hint = suggest(str(key), owner) if isinstance(owner, dict) else f": it is {describe(owner)}"
        raise CheckError(f'{_path(written)} has no "{key}"{hint}')

    def sliced(self, owner: Any, bounds: slice) -> Any:
        if not isinstance(owner, str | list):
            raise CheckError(f"{describe(owner)} cannot be sliced")
        if bounds.step == 0:
            raise CheckError("a slice's step cannot be 0")
        self.spend(len(owner) // 10)
        return owner[bounds]

    def calculate(self, left: Any, kind: ast.operator, right: Any) -> Any:
        if isinstance(kind, ast.Add):
            if isinstance(left, list) and isinstance(right, list):
                return self.weigh(left) + self.weigh(right)
            if isinstance(left, str) and isinstance(right, str) and not _figures(left, right):
                return self.weigh(left) + self.weigh(right)
        if isinstance(kind, ast.Sub) and (later := iso_date_in(left)) and (earlier := iso_date_in(right)):
            return Decimal((later - earlier).days)
        return _OPERATORS[type(kind)](as_number(left, self.locale), as_number(right, self.locale))

    def compare(self, left: Any, kind: ast.cmpop, right: Any) -> bool:
        match kind:
            case ast.Eq() | ast.Is():
                return self.equal(left, right)
            case ast.NotEq() | ast.IsNot():
                return not self.equal(left, right)
            case ast.NotIn():
                return not self.compare(left, ast.In(), right)
            case ast.In() if isinstance(right, str):
                return as_text(left) in right
            case ast.In():
                return any(self.equal(left, member) for member in as_list(right))
        return bool(_OPERATORS[type(kind)](*orderable([left, right], self.locale)))

    def equal(self, left: Any, right: Any) -> bool:
        """A CSV's "3" equals 3, but two texts are equal only letter for letter."""
        self.spend(1)
        if isinstance(left, bool) or isinstance(right, bool):
            return str(left).strip().lower() == str(right).strip().lower()
        if isinstance(left, Decimal) or isinstance(right, Decimal):
            return number_in(left, self.locale) == number_in(right, self.locale)
        if isinstance(left, date) or isinstance(right, date):
            return iso_date_in(left) == iso_date_in(right)
        return bool(left == right)

    def weigh(self, value: Any) -> Any:
        """Pays for a value's whole size, so that no list or text can be doubled without end."""
        if isinstance(value, Decimal):
            self.spend(1)
            return value
        self.spend(_weight(value, MAX_WORK - self.work))
        return value

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise CheckError("the expression needs too much work")


def _weight(value: Any, most: int) -> int:
    """It stops counting once that is over `most`."""
    weight = 0
    stack = [(value, 0)]
    while stack and weight <= most:
        part, depth = stack.pop()
        weight += 1 + len(part) // 10 if isinstance(part, str) else 1
        if isinstance(part, (list, dict)):
            if depth > 100:
                raise CheckError("the expression nests lists too deep")
            children = part.values() if isinstance(part, dict) else part
            if isinstance(part, Lasting):
                weight += part.once("weight", partial(_weight, list(children), MAX_WORK)) - 1
            else:
                stack.extend((child, depth + 1) for child in children)
    return weight


def _look_up(name: str, names: Names) -> Any:
    if name not in names:
        if name in _WORDS:
            return _WORDS[name]
        raise CheckError(f'the input has no "{name}"{suggest(name, set(names) - {"input"})}')
    if isinstance(found := names[name], CheckError):
        raise CheckError(str(found))
    return found


def _figures(*texts: str) -> bool:
    """Texts such as "$40" and "5" are meant to be added up, never joined into "$405"."""
    return all(any(map(str.isdigit, text)) and not any(map(str.isalpha, text)) for text in texts)


def _path(node: ast.expr) -> str:
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(owner, key):
            return f"{_path(owner)}.{key}"
        case ast.Subscript(owner):
            return f"{_path(owner)}[…]"
    return "the value"
