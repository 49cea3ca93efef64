import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_teams"),
        ("rubrics", "0002_studio_and_pipelines"),
    ]

    operations = [
        migrations.AddField(
            model_name="rubric",
            name="team",
            field=models.ForeignKey(
                default="default",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="%(class)ss",
                to="core.team",
            ),
            preserve_default=False,
        ),
    ]
