"""Plain INSERT and UPDATE for the worker's few hot writes. Building those with the ORM costs as much as
the model's SDK does; everything else uses the ORM."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.db import connections
from django.db.models import Field, Model

_PLAIN = (str, int, bool, type(None))


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row names the same fields, and all of them: defaults are not filled in."""
    if rows:
        names = tuple(rows[0])
        with connections["default"].cursor() as cursor:
            cursor.executemany(_insert(model, names), [_values(model, row) for row in rows])


def update(model: type[Model], changes: Mapping[str, Any], **where: Any) -> int:
    with connections["default"].cursor() as cursor:
        cursor.execute(
            _update(model, tuple(changes), tuple(where)), _values(model, changes) + _values(model, where)
        )
        return int(cursor.rowcount)


def _values(model: type[Model], row: Mapping[str, Any]) -> list[Any]:
    return [
        value
        if type(value) in _PLAIN
        else _field(model, name).get_db_prep_save(value, connections["default"])
        for name, value in row.items()
    ]


@cache
def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    return next(field for field in model._meta.concrete_fields if name in (field.name, field.attname))


@cache
def _insert(model: type[Model], names: tuple[str, ...]) -> str:
    columns = ", ".join(f'"{_field(model, name).column}"' for name in names)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({", ".join(["%s"] * len(names))})'


@cache
def _update(model: type[Model], changed: tuple[str, ...], where: tuple[str, ...]) -> str:
    sets, tests = ([f'"{_field(model, name).column}" = %s' for name in names] for names in (changed, where))
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(sets)} WHERE {" AND ".join(tests)}'
