import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_teams"),
        ("pipelines", "0002_stalled_steps"),
    ]

    operations = [
        migrations.AddField(
            model_name="pipeline",
            name="team",
            field=models.ForeignKey(
                default="default",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="%(class)ss",
                to="core.team",
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="pipelinerun",
            name="trace",
            field=models.TextField(blank=True, default=""),
        ),
    ]
