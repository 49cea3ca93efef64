import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rubrics", "0001_initial"),
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CriterionOutcome",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("criterion", models.CharField(max_length=64)),
                ("failed_first", models.BooleanField()),
                ("fixed", models.BooleanField()),
                ("broken", models.BooleanField()),
                ("open", models.BooleanField()),
                ("overruled", models.BooleanField()),
                (
                    "rubric",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to="rubrics.rubric"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="outcomes", to="runs.run"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["rubric", "at"], name="outcomes_by_time")],
            },
        ),
    ]
