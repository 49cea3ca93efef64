"""Within a request, a query fails unless it passed the access rule, or selects by a key that was reached.

A key is reached when a query that passed has returned it, as a row's own or as one that the row points to.
So is the key of a row that the request created. The guard costs no query, and it never filters.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, Literal, TypeVar

from django.db import models
from django.db.models.expressions import Col, ColPairs  # type: ignore[attr-defined]
from django.db.models.sql import Query
from django.db.models.sql.where import AND, WhereNode

Row = TypeVar("Row", bound=models.Model)
Keys = defaultdict[str, set[Any]]  # by what they are the keys of

_reached: ContextVar[Keys | None] = ContextVar("reached", default=None)


class NoUserNamed(RuntimeError):
    def __init__(self, model: Any) -> None:
        super().__init__(f"This could reach any team's rows. Begin with {model.__name__}.visible_to(user).")


def start_guard() -> None:
    """For one request. Later copies of this context share what any of them reaches."""
    _reached.set(defaultdict(set))


def stop_guard() -> None:
    _reached.set(None)


@contextmanager
def unguarded() -> Iterator[None]:
    """For a chore of the whole service that a request cannot wait for a worker to do."""
    token = _reached.set(None)
    try:
        yield
    finally:
        _reached.reset(token)


def is_guarded() -> bool:
    return _reached.get() is not None


def reach(*rows: models.Model) -> None:
    """Declares that the request has a right to these rows, and to those that they point to."""
    if (reached := _reached.get()) is None:
        return
    for row in rows:
        for field in row._meta.concrete_fields:
            if kind := _key_of(field):
                reached[kind].add(getattr(row, field.attname))


def note_created(rows: Iterable[models.Model]) -> None:
    """Only their own keys, or a new row could lead to whatever it was made to point to."""
    if (reached := _reached.get()) is None:
        return
    for row in rows:
        reached[row._meta.label].add(row.pk)


@cache
def _key_of(field: Any) -> str | None:
    """What a column's values are the keys of, if anything."""
    if field.is_relation:
        return str(field.related_model._meta.label)
    if field.primary_key:
        return str(field.model._meta.label)
    loose_keys: dict[str, str] = getattr(field.model, "LOOSE_KEYS", {})
    return loose_keys.get(field.name)


class GuardedQuery(Query):
    scope: Literal["visible", "all teams"] | None = None

    def get_compiler(self, *args: Any, **options: Any) -> Any:
        compiler: Any = super().get_compiler(*args, **options)
        if (reached := _reached.get()) is None or self.scope == "all teams":
            return compiler
        self.require_scope()
        read = compiler.results_iter
        compiler.results_iter = lambda *args, **how: _noting(read(*args, **how), compiler.select, reached)
        return compiler

    def require_scope(self) -> None:
        reached = _reached.get()
        if reached is not None and self.scope != "all teams" and not self._is_scoped(reached):
            raise NoUserNamed(self.model)

    def _is_scoped(self, reached: Keys) -> bool:
        return self.scope == "visible" or self.is_empty() or self._narrows(self.where, reached)

    def _narrows(self, condition: Any, reached: Keys) -> bool:
        """Whether every row that meets the condition has a key that was reached."""
        if isinstance(condition, WhereNode):
            enough = any if condition.connector == AND else all
            narrowing = (self._narrows(child, reached) for child in condition.children)
            return not condition.negated and enough(narrowing)
        lookup = getattr(condition, "lookup_name", None)
        if lookup not in ("exact", "in"):
            return False
        column, wanted = condition.lhs, condition.rhs
        if isinstance(column, ColPairs):  # as a prefetch asks
            column, wanted = column.get_cols()[0], [key for key, *_ in wanted]
        if not (isinstance(column, Col) and (kind := _key_of(column.target))):
            return False
        if isinstance(wanted, Query):
            return isinstance(wanted, GuardedQuery) and wanted._is_scoped(reached)
        if isinstance(wanted, Col):  # an outer query answers for its own rows
            return wanted.alias in self.external_aliases
        return reached[kind].issuperset(wanted) if lookup == "in" else wanted in reached[kind]


def _noting(rows: Iterable[Sequence[Any]], selected: list[Any], reached: Keys) -> Iterator[Sequence[Any]]:
    key_columns = [
        (position, reached[kind])
        for position, (column, *_) in enumerate(selected)
        if isinstance(column, Col) and (kind := _key_of(column.target))
    ]
    for row in rows:
        for position, keys in key_columns:
            keys.add(row[position])
        yield row


class _GuardedRows(models.QuerySet[Row]):
    """Django makes a query of another class for each write, so the guard has to look first."""

    query: GuardedQuery

    def update(self, **changes: Any) -> int:
        self.query.require_scope()
        return super().update(**changes)

    def delete(self) -> tuple[int, dict[str, int]]:
        self.query.require_scope()
        return super().delete()

    def bulk_create(self, *args: Any, **options: Any) -> list[Row]:
        created = super().bulk_create(*args, **options)
        note_created(created)
        return created


class GuardedManager(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return _GuardedRows(self.model, GuardedQuery(self.model))
