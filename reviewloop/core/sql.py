"""Plain statements for the hot path: finding and leasing a job, and saving a run, a round or a run's end.

Building those with the ORM costs as much as the model's SDK does. An import contract keeps the rest to it.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db import connections
from django.db.models import Field, Model

from reviewloop.core.guard import note_created

_PLAIN = (str, int, float, type(None))
_VALUES_AT_ONCE = 900  # older SQLites take 999


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]], *, returning: str = "") -> list[Any]:
    """Each row names the same fields, and all of them: defaults are not filled in."""
    returned: list[Any] = []
    database = connections["default"]
    names = tuple(rows[0]) if rows else ()
    at_once = _VALUES_AT_ONCE // max(len(names), 1)
    for start in range(0, len(rows), at_once):
        some = rows[start : start + at_once]
        values = [value for row in some for value in _values(database, model, row)]
        cursor = _execute(database, _insert(model, names, len(some), returning), values)
        returned += (value for (value,) in (cursor.fetchall() if returning else ()))
    return returned


def create(objects: Sequence[Model]) -> None:
    """As `bulk_create`, for objects of one model."""
    if not objects:
        return
    model = type(objects[0])
    names = [field.attname for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    rows = [{name: vars(one)[name] for name in names} for one in objects]
    ids = insert(model, rows, returning="id" if model._meta.auto_field else "")
    for one, id in zip(objects, sorted(ids), strict=False):  # they rise in the order of the rows
        one.pk = id
    for one in objects:
        one._state.adding = False
        one._state.db = "default"
    note_created(objects)


def update(model: type[Model], changes: Mapping[str, Any], **where: Any) -> int:
    database = connections["default"]
    values = _values(database, model, changes) + _values(database, model, where)
    return int(_execute(database, _update(model, tuple(changes), tuple(where)), values).rowcount)


def rows(statement: str, *values: Any) -> list[Any]:
    database = connections["default"]
    stamp = database.ops.adapt_datetimefield_value
    adapted = [stamp(value) if isinstance(value, datetime) else value for value in values]
    return list(_execute(database, statement, adapted).fetchall())


def _execute(database: Any, statement: str, values: Sequence[Any]) -> Any:
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        marked = statement.replace("%s", "?") if database.vendor == "sqlite" else statement
        return database.connection.execute(marked, values)


def _values(database: Any, model: type[Model], row: Mapping[str, Any]) -> list[Any]:
    return [
        value if isinstance(value, _PLAIN) else _field(model, name).get_db_prep_save(value, database)
        for name, value in row.items()
    ]


@cache
def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    return next(field for field in model._meta.concrete_fields if name in (field.name, field.attname))


@cache
def _insert(model: type[Model], names: tuple[str, ...], rows: int, returning: str) -> str:
    columns = ", ".join(f'"{_field(model, name).column}"' for name in names)
    row = f"({', '.join(['%s'] * len(names))})"
    statement = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {", ".join([row] * rows)}'
    return f"{statement} RETURNING {returning}" if returning else statement


@cache
def _update(model: type[Model], changed: tuple[str, ...], where: tuple[str, ...]) -> str:
    sets, tests = ([f'"{_field(model, name).column}" = %s' for name in names] for names in (changed, where))
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(sets)} WHERE {" AND ".join(tests)}'
