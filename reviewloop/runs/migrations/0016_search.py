from typing import Any

import django.db.models.deletion
from django.db import migrations, models

# The words come ready split, and their order is tested on the table, so neither index keeps positions.
_FORGET = "INSERT INTO runs_search(runs_search, rowid, words) VALUES ('delete', old.run_id, old.words);"
_LEARN = "INSERT INTO runs_search(rowid, words) VALUES (new.run_id, new.words);"
_INDEX = {
    "sqlite": [
        "CREATE VIRTUAL TABLE runs_search USING fts5"
        "(words, content=runs_searchentry, content_rowid=run_id, tokenize=ascii, detail=none, columnsize=0)",
        f"CREATE TRIGGER runs_search_insert AFTER INSERT ON runs_searchentry BEGIN {_LEARN} END",
        f"CREATE TRIGGER runs_search_delete AFTER DELETE ON runs_searchentry BEGIN {_FORGET} END",
        f"CREATE TRIGGER runs_search_update AFTER UPDATE ON runs_searchentry BEGIN {_FORGET} {_LEARN} END",
    ],
    "postgresql": [
        "ALTER TABLE runs_searchentry ADD COLUMN terms tsvector "
        "GENERATED ALWAYS AS (array_to_tsvector(string_to_array(trim(words), ' '))) STORED",
        # Each search reads all of the pending list.
        "CREATE INDEX runs_search ON runs_searchentry USING gin (terms) WITH (gin_pending_list_limit = 256)",
    ],
}


def add_index(apps: Any, schema_editor: Any) -> None:
    for statement in _INDEX[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("runs", "0015_refused_calls")]

    operations = [
        migrations.CreateModel(
            name="SearchEntry",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="runs.run",
                    ),
                ),
                ("words", models.TextField()),
            ],
            options={"abstract": False},
        ),
        migrations.RunPython(add_index),
        migrations.AddField(model_name="run", name="unindexed", field=models.BooleanField(default=True)),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(condition=models.Q(("unindexed", True)), fields=["id"], name="runs_to_index"),
        ),
    ]
