from django.conf import settings
from django.db import migrations, models

import reviewloop.core.db


class Migration(migrations.Migration):
    dependencies = [
        ("rubrics", "0002_studio_and_pipelines"),
        ("runs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="idempotencykey",
            name="pipeline_run_id",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="pipeline_run_id",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="runtexts",
            name="model_written",
            field=reviewloop.core.db.VerbatimJson(null=True),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("pipeline_run_id__isnull", False)),
                fields=["pipeline_run_id"],
                name="runs_of_pipelines",
            ),
        ),
    ]
