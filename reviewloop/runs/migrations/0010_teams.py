import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_teams"),
        ("rubrics", "0003_teams"),
        ("runs", "0009_spend_by_kind"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailyspend",
            name="team",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="core.team",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="trace",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="spend",
            name="team",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="core.team",
            ),
        ),
        migrations.AlterField(
            model_name="dailyspend",
            name="rubric",
            field=models.ForeignKey(
                db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, to="rubrics.rubric"
            ),
        ),
        migrations.AddConstraint(
            model_name="dailyspend",
            constraint=models.UniqueConstraint(fields=("team", "day"), name="one_team_spend_per_day"),
        ),
    ]
