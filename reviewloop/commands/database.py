"""Sets Django up for a command, creating and migrating the database on first use."""

import gc
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from reviewloop.engine.errors import BadInput
from reviewloop.runtime import tracing
from reviewloop.runtime.config import current_config

_MIGRATION_LOCK = 7_265_766  # any number, as long as every process uses the same


@contextmanager
def opened() -> Iterator[None]:
    gc.set_threshold(20_000)  # start-up makes many objects and hardly any garbage
    current_config()  # a broken file is told now, rather than by the first run that needs it
    try:
        django.setup()
        _migrate()
    except (ImproperlyConfigured, ValueError) as error:
        raise BadInput(f"The settings cannot be used: {error}") from None
    except OSError as error:
        raise BadInput(f"The data folder cannot be used: {error}") from None
    except DatabaseError as error:
        raise BadInput(f"The database cannot be opened: {error}") from None
    tracing.start()
    try:
        yield
    except DatabaseError as error:
        raise BadInput(f"The database failed: {error}") from None
    finally:
        tracing.stop()
        connection.close()
        getattr(connection, "close_pool", lambda: None)()


def _migrate() -> None:
    with _alone():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def _alone() -> Iterator[None]:
    """`web` and several workers may start on a new database at the same moment."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "setup.lock"):
            yield
        return
    # A transaction's lock on a second connection, since a session's would stay behind in PgBouncer.
    with closing(connections.create_connection("default")) as locker:
        locker.set_autocommit(False)
        while not _takes_lock(locker):
            locker.rollback()  # waiting in a transaction could leave the holder without a connection
            time.sleep(0.2)
        yield
        locker.rollback()


def _takes_lock(locker: BaseDatabaseWrapper) -> bool:
    with locker.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        return bool(cursor.fetchone()[0])
