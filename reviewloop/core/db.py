"""Transactions, and the one column type that the databases do not agree on."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any

from django.db import OperationalError, connections, models, transaction

# Set when there is something new to do, so that this process's sweeper need not wait for its next look.
work_arrived = threading.Event()
# How long a write waits for its turn on SQLite. A request is refused soon, while a worker can wait.
patience_s: ContextVar[float | None] = ContextVar("patience_s", default=None)
# Or a frozen process would keep its runs' rows locked against the worker that takes them over.
_END_IF_IDLE = "SET LOCAL idle_in_transaction_session_timeout = '30s'"


class RequestTransaction(ExitStack):
    """Makes one transaction of every `writing` block within it.

    It begins with the first of them, so that reading a file or checking a text before that holds no lock.
    """

    def __init__(self, on_begin: Callable[[], object]) -> None:
        super().__init__()
        self.begun = False
        self._on_begin = on_begin

    def __enter__(self) -> "RequestTransaction":
        self.callback(_request_transaction.reset, _request_transaction.set(self))
        return self

    def begin(self) -> None:
        if not self.begun:
            self.enter_context(_transaction(durable=True))
            self.begun = True
            self._on_begin()

    def take_back(self) -> None:
        if self.begun:
            transaction.set_rollback(True)


_request_transaction: ContextVar[RequestTransaction | None] = ContextVar("whole", default=None)


@contextmanager
def writing(*, durable: bool = True, apart: bool = False) -> Iterator[None]:
    """One transaction. No network call belongs inside it.

    A power cut may undo one that is not durable, so that suits only work which would simply be done again.
    One that is `apart` does not begin a `RequestTransaction`, and so stands even if the rest is then refused.
    """
    if not apart and (around := _request_transaction.get()):
        around.begin()
    with _transaction(durable=durable):
        yield
        # An error that was caught inside may have cost the transaction, and Django would not say so.
        if transaction.get_rollback():
            raise OperationalError("the transaction was lost")


@contextmanager
def _transaction(*, durable: bool) -> Iterator[None]:
    database: Any = connections["default"]
    outermost = not database.in_atomic_block
    takes_turn = outermost and database.vendor == "sqlite"
    turn = database.as_writer(durable=durable, patience_s=patience_s.get()) if takes_turn else nullcontext()
    with turn, transaction.atomic():
        if outermost and database.vendor == "postgresql":
            with database.wrap_database_errors:
                database.connection.execute(_END_IF_IDLE)
        yield


def lock_named(name: str) -> None:
    """Until the transaction ends, for what has no row to lock. SQLite has one writer at a time anyway."""
    database: Any = connections["default"]
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])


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
