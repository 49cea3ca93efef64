import json
from typing import Any

from django.db import migrations

LOOKED_AT = 200  # a comparison took the last 20 runs that had not been erased


def link(apps: Any, schema_editor: Any) -> None:
    """A comparison's runs kept no link to those whose inputs they took."""
    runs = apps.get_model("pipelines", "PipelineRun")._base_manager.filter(erased_at=None)
    for comparison in apps.get_model("pipelines", "Comparison")._base_manager.select_related("first"):
        earlier = runs.filter(
            pipeline=comparison.first.pipeline_id, comparison=None, created_at__lte=comparison.created_at
        )
        originals: dict[str, int] = {}
        for id, *item in earlier.order_by("-pk").values_list("pk", "reference", "input")[:LOOKED_AT]:
            originals.setdefault(json.dumps(item), id)
        for id, *item in runs.filter(comparison=comparison).values_list("pk", "reference", "input"):
            runs.filter(pk=id).update(copy_of=originals.get(json.dumps(item)))


class Migration(migrations.Migration):
    dependencies = [("pipelines", "0004_copies")]

    operations = [migrations.RunPython(link, migrations.RunPython.noop)]
