"""A worker's threads mostly wait for models. Sharing a few connections saves each one's memory, and the
connection that was used last still has its pages cached."""

import sqlite3
from collections import defaultdict
from typing import Any

from django.db.backends.sqlite3 import base


class _Connection(sqlite3.Connection):
    durable = True  # as the settings open it


_idle: dict[str, list[_Connection]] = defaultdict(list)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        try:
            return _idle[str(self.settings_dict["NAME"])].pop()
        except IndexError:
            return super().get_new_connection({**conn_params, "factory": _Connection})

    def give_back(self) -> None:
        if self.connection is not None:
            idle, self.connection = self.connection, None
            _idle[str(self.settings_dict["NAME"])].append(idle)

    def sync(self, *, durable: bool) -> None:
        """Whether the coming commits wait for the disk."""
        self.ensure_connection()
        if self.connection.durable != durable:
            self.connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
            self.connection.durable = durable
