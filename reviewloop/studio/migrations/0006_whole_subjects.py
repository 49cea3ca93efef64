from typing import Any

from django.db import migrations, models


def mark_interim_cases(apps: Any, _: Any) -> None:
    apps.get_model("studio", "Case").objects.filter(run__is_interim=True).update(is_interim=True)


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0012_callers_and_notes"),
        ("studio", "0005_teams"),
    ]

    operations = [
        migrations.AddField(
            model_name="case",
            name="is_interim",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="case",
            name="needs_json",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_interim_cases, migrations.RunPython.noop, elidable=True),
    ]
