"""Sets Django up for a command, creating and migrating the database on first use."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from reviewloop.core.sqlite import shortcut
from reviewloop.engine.errors import BadInput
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
    try:
        yield
    except DatabaseError as error:
        raise BadInput(f"The database failed: {error}") from None
    finally:
        connection.close()
        getattr(connection, "close_pool", lambda: None)()


def _migrate() -> None:
    with _alone():
        executor = MigrationExecutor(connection)
        if shortcut.applies(executor):
            shortcut.create_tables(executor)
        elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def _alone() -> Iterator[None]:
    """`web` and several workers may start on a new database at the same moment."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "setup.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
