import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_teams"),
        ("studio", "0004_improving"),
    ]

    operations = [
        migrations.AddField(
            model_name="rubricdraft",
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
    ]
