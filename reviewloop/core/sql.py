"""Plain statements for the hot path: finding and leasing a job, and saving a run, a round or a run's end.

Building those with the ORM costs as much as the model's SDK does. An import contract keeps the rest to it.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Field, Model

from reviewloop.core.guard import note_created

_PLAIN = (str, int, float, type(None))
_VALUES_AT_ONCE = 900  # older SQLites take 999

Row = TypeVar("Row", bound=Model)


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


def get(model: type[Row], pk: Any) -> Row:
    """A row that is known to be there."""
    database = connections["default"]
    statement, names, converters = _select(model, database.vendor)
    values = list(_execute(database, statement, [pk]).fetchone())
    for position, convert, column in converters:
        values[position] = convert(values[position], column, database)
    return model.from_db("default", names, values)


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
        value if isinstance(value, _PLAIN) else _adapted(database, model, name, value)
        for name, value in row.items()
    ]


def _adapted(database: Any, model: type[Model], name: str, value: Any) -> Any:
    if isinstance(value, datetime):  # most are, and their field takes a long way to this
        return database.ops.adapt_datetimefield_value(value)
    return _field(model, name).get_db_prep_save(value, database)


@cache
def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    return next(field for field in model._meta.concrete_fields if name in (field.name, field.attname))


@cache
def _select(model: type[Model], vendor: str) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    database, table, fields = connections["default"], model._meta.db_table, model._meta.concrete_fields
    columns = [field.get_col(table) for field in fields]
    converters = [
        (position, convert, column)
        for position, column in enumerate(columns)
        for convert in [*database.ops.get_db_converters(column), *column.get_db_converters(database)]
    ]
    listed = ", ".join(f'"{field.column}"' for field in fields)
    statement = f'SELECT {listed} FROM "{table}" WHERE "{model._meta.pk.column}" = %s'
    return statement, [field.attname for field in fields], converters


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
