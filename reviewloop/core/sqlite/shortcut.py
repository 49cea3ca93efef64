"""Gives an empty database the tables that the migrations end with, in a tenth of the time that they take."""

from django.core.management.sql import emit_post_migrate_signal
from django.db.migrations import Migration, RunPython, RunSQL
from django.db.migrations.executor import MigrationExecutor

_BORROWED_APPS = ("auth", "axes", "contenttypes")  # their code only mends rows that exist


def applies(executor: MigrationExecutor) -> bool:
    database = executor.connection
    return (
        database.vendor == "sqlite"
        and not database.introspection.table_names()
        and not any(map(must_run, executor.loader.graph.nodes.values()))
    )


def must_run(migration: Migration) -> bool:
    """Code or SQL may make what no model shows. `elidable=True` says that an empty database needs none."""
    return migration.app_label not in _BORROWED_APPS and any(
        isinstance(operation, RunPython | RunSQL) and not operation.elidable
        for outer in migration.operations
        for operation in getattr(outer, "database_operations", [outer])
    )


def create_tables(executor: MigrationExecutor) -> None:
    database, loader = executor.connection, executor.loader
    with database.schema_editor() as editor:  # one transaction, so a crash leaves the database empty
        for model in loader.project_state().apps.get_models():
            if model._meta.can_migrate(database):
                editor.create_model(model)
        for migration, _ in executor.migration_plan(loader.graph.leaf_nodes()):
            executor.record_migration(migration)
    emit_post_migrate_signal(verbosity=0, interactive=False, db=database.alias)
