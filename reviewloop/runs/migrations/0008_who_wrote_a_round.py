from typing import Any

from django.db import migrations, models
from django.db.models import Q


def name_the_callers(apps: Any, schema_editor: Any) -> None:
    revised = Q(run__mode="caller") | Q(run__mode__in=["gateway", "observe"], attempt=1)
    given = Q(number=1, run__texts__first_draft__isnull=False)
    apps.get_model("runs", "Round").objects.filter(revised | given).update(by="caller")


class Migration(migrations.Migration):
    dependencies = [("runs", "0007_files_and_tool_calls")]

    operations = [
        migrations.AddField(
            model_name="round", name="by", field=models.CharField(default="writer", max_length=6)
        ),
        migrations.RunPython(name_the_callers, migrations.RunPython.noop, elidable=True),
    ]
