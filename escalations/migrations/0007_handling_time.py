from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("escalations", "0006_fields_changed"),
        ("rubrics", "0002_studio_and_pipelines"),
        ("runs", "0009_spend_by_kind"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="handling_s",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="escalation",
            name="claimed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(
                fields=["closed_at", "rubric", "opened_at", "due_at"], name="queue_at_any_time"
            ),
        ),
    ]
