"""Whether one condition is true wherever another is. What cannot be shown counts as no."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from hashlib import sha256

from reviewloop.engine.expressions.syntax import Expression


@dataclass(frozen=True)
class Term:
    """A part of an expression. Two are equal if they and the values that they read are written alike."""

    digest: str
    node: ast.expr = field(compare=False)
    values: Mapping[str, "Term"] = field(compare=False)

    @classmethod
    def of(cls, node: ast.expr, values: Mapping[str, "Term"]) -> "Term":
        if isinstance(node, ast.Name) and node.id in values:
            return values[node.id]
        names = (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
        read = {name: values[name] for name in names if name in values}
        written = repr([ast.dump(node), *((name, term.digest) for name, term in read.items())])
        return cls(sha256(written.encode()).hexdigest(), node, read)

    def part(self, node: ast.expr) -> "Term":
        return Term.of(node, self.values)

    def operands(self, kind: type[ast.boolop]) -> list["Term"]:
        if isinstance(self.node, ast.BoolOp) and isinstance(self.node.op, kind):
            return [self.part(node) for node in self.node.values]
        return []

    @property
    def number(self) -> Decimal | None:
        match self.node:
            case ast.Constant(Decimal() as number):
                return number
            case ast.UnaryOp(ast.USub(), ast.Constant(Decimal() as number)):
                return number.copy_negate()
        return None


ALWAYS = Term.of(ast.Constant(True), {})
NEVER = Term.of(ast.Constant(False), {})


def terms_of(values: Mapping[str, Expression]) -> dict[str, Term]:
    """Each value may read those before it."""
    terms: dict[str, Term] = {}
    for name, value in values.items():
        terms[name] = Term.of(value.tree, terms)
    return terms


def is_at_most(low: Term, high: Term) -> bool:
    return low == high or (low.number is not None and high.number is not None and low.number <= high.number)


def implies(given: Term, claim: Term) -> bool:
    """Wherever `given` is true, `claim` is true too, or else an error."""

    @cache  # values that read each other twice would double the work at each step
    def follows(given: Term, claim: Term) -> bool:
        if given in (claim, NEVER) or claim == ALWAYS:
            return True
        if alternatives := given.operands(ast.Or):
            return all(follows(one, claim) for one in alternatives)
        if demands := claim.operands(ast.And):
            return all(follows(given, one) for one in demands)
        return (
            any(follows(one, claim) for one in given.operands(ast.And))
            or any(follows(given, one) for one in claim.operands(ast.Or))
            or _follows_as_a_whole(given, claim, follows)
        )

    try:
        return follows(given, claim)
    except RecursionError:
        return False


def _follows_as_a_whole(given: Term, claim: Term, follows: Callable[[Term, Term], bool]) -> bool:
    match given.node, claim.node:
        case ast.UnaryOp(ast.Not(), denied), ast.UnaryOp(ast.Not(), to_deny):
            return follows(claim.part(to_deny), given.part(denied))
        case (
            ast.Compare(left, [ast.In()], [ast.List(few)]),
            ast.Compare(right, [ast.In()], [ast.List(many)]),
        ):
            is_among = set(map(given.part, few)) <= set(map(claim.part, many))
            return is_among and given.part(left) == claim.part(right)
    known = _Order.of(given)
    wanted = _Order.of(claim)
    return bool(known and wanted and known.implies(wanted))


@dataclass(frozen=True)
class _Order:
    """`low < high`, whichever way round it was written."""

    low: Term
    high: Term
    or_equal: bool

    @classmethod
    def of(cls, term: Term) -> "_Order | None":
        match term.node:
            case ast.Compare(low, [ast.Lt() | ast.LtE() as kind], [high]):
                return cls(term.part(low), term.part(high), isinstance(kind, ast.LtE))
            case ast.Compare(high, [ast.Gt() | ast.GtE() as kind], [low]):
                return cls(term.part(low), term.part(high), isinstance(kind, ast.GtE))
        return None

    def implies(self, other: "_Order") -> bool:
        if not (is_at_most(other.low, self.low) and is_at_most(self.high, other.high)):
            return False
        same_bounds = is_at_most(self.low, other.low) and is_at_most(other.high, self.high)
        return other.or_equal or not self.or_equal or not same_bounds
