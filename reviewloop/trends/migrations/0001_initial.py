import django.db.models.deletion
from django.db import migrations, models

import reviewloop.core.db


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rubrics", "0001_initial"),
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Watch",
            fields=[
                (
                    "rubric",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="rubrics.rubric",
                    ),
                ),
                ("detectors", reviewloop.core.db.VerbatimJson(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Alert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("criterion", models.CharField(max_length=64)),
                ("baseline", models.FloatField()),
                ("began_at", models.DateTimeField()),
                ("raised_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "rubric",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="rubrics.rubric"),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("closed_at", None)),
                        fields=("rubric", "criterion"),
                        name="one_open_alert",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("writer", models.CharField(max_length=200)),
                ("judge", models.CharField(max_length=200)),
                ("counts", reviewloop.core.db.VerbatimJson()),
                ("at", models.DateTimeField()),
                ("tags", reviewloop.core.db.VerbatimJson()),
                (
                    "rubric",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to="rubrics.rubric"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="runs.run"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["rubric", "at"], name="entries_by_time")],
            },
        ),
        migrations.CreateModel(
            name="Rollup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("writer", models.CharField(max_length=200)),
                ("judge", models.CharField(max_length=200)),
                ("counts", reviewloop.core.db.VerbatimJson()),
                ("tag", models.CharField(max_length=100)),
                ("span", models.PositiveIntegerField()),
                ("start", models.BigIntegerField()),
                (
                    "rubric",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to="rubrics.rubric"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("rubric", "tag", "span", "start", "version", "writer", "judge"),
                        name="one_rollup_per_block",
                    )
                ],
            },
        ),
    ]
