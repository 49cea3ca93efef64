from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rubrics", "0003_teams"),
        ("trends", "0003_count_anew"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="alert",
            name="one_open_alert",
        ),
        migrations.RemoveConstraint(
            model_name="rollup",
            name="one_rollup_per_block",
        ),
        migrations.RenameField(model_name="alert", old_name="tag", new_name="trait"),
        migrations.AddField(
            model_name="alert",
            name="baseline_from",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="alert",
            name="baseline_to",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="alert",
            name="is_new_work",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="alert",
            name="kind",
            field=models.CharField(
                choices=[
                    ("criterion", "Criterion"),
                    ("escalations", "Escalations"),
                    ("refused_calls", "Refused Calls"),
                    ("spend", "Spend"),
                ],
                default="criterion",
                max_length=14,
            ),
        ),
        migrations.AlterField(
            model_name="alert",
            name="trait",
            field=models.CharField(blank=True, default="", max_length=210),
        ),
        migrations.AddField(
            model_name="entry",
            name="tool",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="rollup",
            name="tool",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AlterField(
            model_name="alert",
            name="criterion",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddConstraint(
            model_name="alert",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)),
                fields=("rubric", "kind", "criterion", "trait"),
                name="one_open_alert",
            ),
        ),
        migrations.AddConstraint(
            model_name="rollup",
            constraint=models.UniqueConstraint(
                fields=("rubric", "tag", "span", "start", "version", "writer", "judge", "tool"),
                name="one_rollup_per_block",
            ),
        ),
    ]
