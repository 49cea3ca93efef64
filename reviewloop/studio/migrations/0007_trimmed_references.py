"""0.3 kept the blanks around a reference, so erasure missed it."""

from typing import Any

from django.db import migrations

REFERENCES = [
    ("runs.Run", "reference"),
    ("pipelines.PipelineRun", "reference"),
    ("studio.Case", "reference"),
    ("studio.Case", "about"),
]


def trim(apps: Any, _: Any) -> None:
    for model, column in REFERENCES:
        rows = apps.get_model(model).objects
        stored = rows.exclude(**{column: None}).values_list("pk", column).iterator()
        for pk, reference in [row for row in stored if row[1] != row[1].strip()]:
            rows.filter(pk=pk).update(**{column: reference.strip()})


class Migration(migrations.Migration):
    dependencies = [("studio", "0006_whole_subjects"), ("runs", "0014_conversations_and_totals")]

    operations = [migrations.RunPython(trim)]
