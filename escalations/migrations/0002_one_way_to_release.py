import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import reviewloop.core.db


class Migration(migrations.Migration):
    dependencies = [
        ("escalations", "0001_initial"),
        ("rubrics", "0002_studio_and_pipelines"),
        ("runs", "0002_studio_and_pipelines"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Editor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mended_input", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Verdicts",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("results", reviewloop.core.db.VerbatimJson()),
                (
                    "told",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RenameField(
            model_name="escalation",
            old_name="holder",
            new_name="claimant",
        ),
        migrations.RenameField(
            model_name="escalation",
            old_name="held_until",
            new_name="claimed_until",
        ),
        migrations.AddField(
            model_name="decision",
            name="fence",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="decision",
            name="not_before",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="decision",
            name="overridden",
            field=reviewloop.core.db.VerbatimJson(default=list),
        ),
        migrations.AddField(
            model_name="decision",
            name="overruled",
            field=reviewloop.core.db.VerbatimJson(default=list),
        ),
        migrations.AddField(
            model_name="decision",
            name="status",
            field=models.CharField(default="queued", max_length=10),
        ),
        migrations.AddField(
            model_name="decision",
            name="takeovers",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="decision",
            name="unjudged",
            field=reviewloop.core.db.VerbatimJson(default=list),
        ),
        migrations.AddField(
            model_name="decision",
            name="updated_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="escalation",
            name="came_back_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="savededit",
            name="reason",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="escalation",
            name="assignee",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(fields=["status"], name="decisions_to_check"),
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(fields=["assignee", "came_back_at"], name="queue_came_back"),
        ),
        migrations.AddField(
            model_name="editor",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="editors", to="runs.run"
            ),
        ),
        migrations.AddField(
            model_name="editor",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="verdicts",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="verdicts", to="runs.run"
            ),
        ),
    ]
