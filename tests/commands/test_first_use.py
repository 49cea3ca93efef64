"""A new SQLite database is made without running the migrations. It must be what they would have made."""

import re
import sqlite3
from contextlib import closing

import pytest
from django.db import migrations
from django.db.migrations.loader import MigrationLoader

from reviewloop.core.sqlite import shortcut

ROWS_WITHOUT_IDS = {
    "django_migrations": "SELECT app, name FROM django_migrations",
    "django_content_type": "SELECT app_label, model FROM django_content_type",
    "auth_permission": "SELECT codename, name FROM auth_permission",
}


def contents(file):
    """Each table's and index's clauses, and its rows. The order of columns may differ."""
    found = {}
    with closing(sqlite3.connect(file)) as database:
        for kind, name, sql in database.execute("SELECT type, name, sql FROM sqlite_master").fetchall():
            if kind == "table" and name != "sqlite_sequence":
                rows = database.execute(ROWS_WITHOUT_IDS.get(name, f"SELECT * FROM {name}"))
                clauses = re.split(r', (?="\w+" \w|CONSTRAINT)', sql.partition("(")[2].removesuffix(")"))
                found[name] = sorted(clauses), sorted(rows)
            elif sql:
                found[name] = sql
    return found


def test_a_new_database_is_what_the_migrations_make(installation):
    installation.cli("doctor")
    installation.env["REVIEWLOOP_DATA_DIR"] = str(installation.folder / "migrated")
    assert "Applying runs.0001_initial" in installation.cli("migrate").stdout
    new, migrated = (
        contents(installation.folder / name / "reviewloop.sqlite3") for name in ("data", "migrated")
    )
    assert new == migrated


def test_no_migration_slows_the_first_start():
    slowing = list(filter(shortcut.must_run, MigrationLoader(None).graph.nodes.values()))
    assert slowing == [], "give elidable=True to code or SQL that only mends the rows that exist"


@pytest.mark.parametrize("elidable", [True, False])
def test_code_and_sql_are_left_out_only_if_they_allow_it(elidable):
    sql, code = migrations.RunSQL("", elidable=elidable), migrations.RunPython(print, elidable=elidable)
    for operation in (sql, code, migrations.SeparateDatabaseAndState(database_operations=[sql])):
        migration = migrations.Migration("0099_later", "runs")
        migration.operations = [operation]
        assert shortcut.must_run(migration) is not elidable
