"""Plain statements for what every run goes through: its token, its submission, its lease and its saves.

Building those with the ORM costs as much as the model's SDK does. An import contract keeps the rest to it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Field, Model

from reviewloop.core.guard import note_created

_PLAIN = (str, int, type(None))
_VALUES_AT_ONCE = 900  # older SQLites take 999

M = TypeVar("M", bound=Model)


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row names the same fields, and all of them: defaults are not filled in."""
    for statement, values in _inserts(model, rows):
        _execute(connections["default"], statement, values)


def create(objects: Sequence[Model]) -> None:
    """As `bulk_create`, for objects of one model."""
    if not objects:
        return
    meta = objects[0]._meta
    names = [field.attname for field in meta.concrete_fields if field is not meta.auto_field]
    given = [{name: getattr(one, name) for name in names} for one in objects]
    ids = [
        id
        for statement, values in _inserts(meta.model, given)
        for (id,) in _execute(connections["default"], f"{statement} RETURNING {meta.pk.column}", values)
    ]
    for one, id in zip(objects, sorted(ids), strict=True):
        one.pk, one._state.adding, one._state.db = id if meta.auto_field else one.pk, False, "default"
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


def first(model: type[M], statement: str, *values: Any) -> M | None:
    """The row that a statement yields. In it, `{table}` is the model's and `{columns}` are all of that."""
    database = connections["default"]
    columns, converters = _layout(model)
    for row in map(list, rows(statement.format(table=model._meta.db_table, columns=columns), *values)):
        for position, column, convert in converters:
            if row[position] is not None:
                row[position] = convert(row[position], column, database)
        return model.from_db("default", (), row)
    return None


def get(model: type[M], id: int) -> M:
    found = first(model, f"SELECT {{columns}} FROM {{table}} WHERE {model._meta.pk.column} = %s", id)
    assert found
    return found


def _inserts(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, list[Any]]]:
    database, names = connections["default"], tuple(rows[0]) if rows else ()
    at_once = _VALUES_AT_ONCE // max(len(names), 1)
    for start in range(0, len(rows), at_once):
        some = rows[start : start + at_once]
        yield _insert(model, names, len(some)), [v for row in some for v in _values(database, model, row)]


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
def _layout(model: type[Model]) -> tuple[str, list[tuple[int, Any, Callable[..., Any]]]]:
    """A model's columns, and what turns the driver's value of each into the field's."""
    database, fields = connections["default"], model._meta.concrete_fields
    converters = [
        (position, column, convert)
        for position, column in enumerate(field.get_col(model._meta.db_table) for field in fields)
        for convert in (*database.ops.get_db_converters(column), *column.get_db_converters(database))
    ]
    return ", ".join(f'"{field.column}"' for field in fields), converters


@cache
def _insert(model: type[Model], names: tuple[str, ...], rows: int) -> str:
    columns = ", ".join(f'"{_field(model, name).column}"' for name in names)
    row = f"({', '.join(['%s'] * len(names))})"
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {", ".join([row] * rows)}'


@cache
def _update(model: type[Model], changed: tuple[str, ...], where: tuple[str, ...]) -> str:
    sets, tests = ([f'"{_field(model, name).column}" = %s' for name in names] for names in (changed, where))
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(sets)} WHERE {" AND ".join(tests)}'
