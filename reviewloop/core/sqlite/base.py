"""A worker's threads mostly wait for models, so they share a few connections, which saves each one's memory.

All transactions take turns on one of them. SQLite makes waiting writers poll, and an unlucky one could starve
past its lease; and a write on one connection empties the page caches of all the others.
"""

import sqlite3
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base


@dataclass
class _Pool:
    idle: list[sqlite3.Connection] = field(default_factory=list)
    turn: threading.Lock = field(default_factory=threading.Lock)
    writer: sqlite3.Connection | None = None
    durable: bool = True  # whether the writer's commits wait for the disk
    patience_s: float | None = None  # how long it waits for another process


_pools: dict[str, _Pool] = defaultdict(_Pool)


class DatabaseWrapper(base.DatabaseWrapper):
    transaction_mode: str
    _after_turn: list[Callable[[], None]] | None = None  # None unless it is this thread's turn to write

    @property
    def _pool(self) -> _Pool:
        return _pools[str(self.settings_dict["NAME"])]

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        try:
            return self._pool.idle.pop()
        except IndexError:
            return super().get_new_connection(conn_params)

    def _start_transaction_under_autocommit(self) -> None:
        with self.wrap_database_errors:  # as Django does, but without building a cursor
            self.connection.execute(f"BEGIN {self.transaction_mode}")

    def give_back(self) -> None:
        if self.connection is not None:
            idle = self.connection
            self.connection = None
            self._pool.idle.append(idle)

    def after_turn(self, work: Callable[[], None]) -> None:
        """For what follows a commit, and writes too. Django's own hooks run before the turn is given up."""
        if self._after_turn is None:
            work()
        else:
            self._after_turn.append(work)

    @contextmanager
    def as_writer(self, *, durable: bool, patience_s: float | None) -> Iterator[None]:
        pool = self._pool
        own = self.connection
        if not pool.turn.acquire(timeout=patience_s or -1):
            raise OperationalError("database is locked")
        with ExitStack() as on_leaving:
            on_leaving.callback(pool.turn.release)
            if own is None and not self.autocommit:  # Django sets a thread up as it first connects
                self.ensure_connection()
                self.give_back()
            if pool.writer is None:
                pool.writer = self.get_new_connection(self.get_connection_params())
                pool.durable = True
                pool.patience_s = None
            if pool.patience_s != patience_s:
                seconds = patience_s or self.settings_dict["OPTIONS"]["timeout"]
                pool.writer.execute(f"PRAGMA busy_timeout={seconds * 1000:.0f}")
                pool.patience_s = patience_s
            if pool.durable != durable:
                pool.writer.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
                pool.durable = durable
            self.connection = pool.writer
            put_off: list[Callable[[], None]] = []
            self._after_turn = put_off
            try:
                yield
            finally:
                pool.writer = self.connection  # None, if Django had to close it
                self.connection = own
                self._after_turn = None
        for work in put_off:
            work()
