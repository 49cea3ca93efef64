from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rubrics", "0002_studio_and_pipelines"),
        ("trends", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="alert",
            name="one_open_alert",
        ),
        migrations.AddField(
            model_name="alert",
            name="closed_as",
            field=models.CharField(
                blank=True,
                choices=[
                    ("recovered", "Recovered"),
                    ("acknowledged", "Acknowledged"),
                    ("removed", "Criterion removed"),
                ],
                default="",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="alert",
            name="lasted_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="alert",
            name="tag",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
        migrations.AddField(model_name="entry", name="unwatched", field=models.BooleanField(default=False)),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("unwatched", True)), fields=["run"], name="entries_to_watch"
            ),
        ),
        migrations.AddConstraint(
            model_name="alert",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)),
                fields=("rubric", "criterion", "tag"),
                name="one_open_alert",
            ),
        ),
    ]
