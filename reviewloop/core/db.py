"""Transactions, and the one column type that the databases do not agree on."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import connections, models, transaction

# Set when there is something new to do, so that this process's sweeper need not wait for its next look.
work_arrived = threading.Event()


@contextmanager
def writing(*, durable: bool = True) -> Iterator[None]:
    """One transaction. No network call belongs inside it.

    A power cut may undo one that is not durable, so that suits only work which would simply be done again.
    """
    database: Any = connections["default"]
    takes_turn = database.vendor == "sqlite" and not database.in_atomic_block
    with database.as_writer(durable=durable) if takes_turn else nullcontext(), transaction.atomic():
        yield


def assign(row: models.Model, **changes: Any) -> None:
    """Sets fields on the object alone."""
    for name, value in changes.items():
        setattr(row, name, value)


def wake_sweeper() -> None:
    transaction.on_commit(work_arrived.set)


def release_connection() -> None:
    """Gives a pooled connection back before a long wait, so that a dozen serve hundreds of threads."""
    database: Any = connections["default"]
    if not database.in_atomic_block:
        (database.give_back if database.vendor == "sqlite" else database.close)()


class VerbatimJson(models.TextField):  # type: ignore[type-arg]
    """JSON that comes back as it was sent. PostgreSQL's own type reorders keys."""

    _pyi_private_set_type: Any  # tells django-stubs what the column holds
    _pyi_private_get_type: Any

    def from_db_value(self, value: str | None, *_: Any) -> Any:
        return None if value is None else json.loads(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else json.dumps(value, ensure_ascii=False)

    def to_python(self, value: Any) -> Any:
        return value
