import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_teams"),
        ("escalations", "0007_handling_time"),
        ("rubrics", "0003_teams"),
        ("runs", "0010_teams"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="escalation",
            name="team",
            field=models.ForeignKey(
                db_index=False,
                default="default",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="core.team",
            ),
            preserve_default=False,
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(
                fields=["state", "team", "-priority", "due_at", "id"], name="queue_order_by_team"
            ),
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(fields=["state", "team", "due_at"], name="queue_due_by_team"),
        ),
    ]
