from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("escalations", "0011_causes_of_open_items"),
    ]

    operations = [
        migrations.AddField(
            model_name="escalation",
            name="attempt",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="escalation",
            name="best_round",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="escalation",
            name="stop_reason",
            field=models.CharField(blank=True, max_length=20),
        ),
    ]
