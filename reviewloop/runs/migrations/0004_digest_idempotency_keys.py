from hashlib import sha256
from typing import Any

from django.db import migrations


def digest_keys(apps: Any, schema_editor: Any) -> None:
    keys, last = apps.get_model("runs", "IdempotencyKey").objects, 0
    while chunk := list(keys.filter(pk__gt=last).order_by("pk").only("key")[:500]):
        for row in chunk:
            row.key = sha256(row.key.encode()).hexdigest()
        keys.bulk_update(chunk, ["key"])
        last = chunk[-1].pk


class Migration(migrations.Migration):
    dependencies = [("runs", "0003_one_way_to_release")]

    operations = [migrations.RunPython(digest_keys, elidable=True)]
