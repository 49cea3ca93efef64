"""Each webhook lists the events that it has been getting."""

from typing import Any

from django.db import migrations

import reviewloop.core.db


def list_events(apps: Any, schema_editor: Any) -> None:
    for webhook in apps.get_model("delivery", "Webhook").objects.all():
        webhook.events = ["run.passed", "run.escalated", "run.approved", "run.rejected", "run.cancelled"]
        if webhook.gets_awaiting_draft:
            webhook.events += ["run.awaiting_draft"]
        if webhook.gets_pipelines:
            webhook.events += ["pipeline.done", "pipeline.failed", "pipeline.cancelled"]
        webhook.save(update_fields=["events"])


class Migration(migrations.Migration):
    dependencies = [("delivery", "0005_all_in_the_default_team")]

    operations = [
        migrations.AddField("webhook", "events", reviewloop.core.db.VerbatimJson(default=list)),
        migrations.RunPython(list_events),
        migrations.RemoveField("webhook", "gets_awaiting_draft"),
        migrations.RemoveField("webhook", "gets_pipelines"),
    ]
