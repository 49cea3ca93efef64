import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import reviewloop.core.db


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("runs", "0002_studio_and_pipelines"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(db_index=True, max_length=64)),
                ("reference", models.CharField(max_length=200, null=True)),
                ("input", reviewloop.core.db.VerbatimJson()),
                ("draft", models.TextField()),
                ("today", models.DateField(default=django.utils.timezone.localdate)),
                ("model_written", reviewloop.core.db.VerbatimJson(default=list)),
                ("should_fail", reviewloop.core.db.VerbatimJson(default=list)),
                ("should_pass", reviewloop.core.db.VerbatimJson(default=list)),
                ("sample", models.BooleanField(default=False)),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("status", models.CharField(default="queued", max_length=10)),
                ("updated_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("fence", models.PositiveIntegerField(default=0)),
                ("takeovers", models.PositiveIntegerField(default=0)),
                ("slug", models.CharField(db_index=True, max_length=64)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("judge", "Judge"),
                            ("loop", "Loop"),
                            ("cases", "Cases"),
                            ("planted", "Planted"),
                            ("gate", "Gate"),
                            ("backtest", "Backtest"),
                        ],
                        max_length=10,
                    ),
                ),
                ("source", models.TextField()),
                ("given", reviewloop.core.db.VerbatimJson(default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("total", models.PositiveIntegerField(default=1)),
                ("done", models.PositiveIntegerField(default=0)),
                ("cursor", models.BigIntegerField(default=0)),
                ("result", reviewloop.core.db.VerbatimJson(default=dict)),
                ("calls", models.PositiveIntegerField(default=0)),
                ("cost_usd", models.DecimalField(decimal_places=9, default=0, max_digits=18, null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("trouble", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("passes", models.BooleanField()),
                ("criteria", reviewloop.core.db.VerbatimJson()),
                ("accepted", models.BooleanField(null=True)),
                ("review", reviewloop.core.db.VerbatimJson()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="runs.run"
                    ),
                ),
                (
                    "trial",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="studio.trial"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.CharField(max_length=64)),
                ("said", reviewloop.core.db.VerbatimJson()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "case",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="studio.case",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("case", "question"), name="one_answer_per_question")
                ],
            },
        ),
        migrations.CreateModel(
            name="RubricDraft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(max_length=64)),
                ("source", models.TextField(null=True)),
                ("based_on", models.PositiveIntegerField(default=0)),
                ("sample_input", models.TextField(blank=True)),
                ("sample_draft", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("window", models.CharField(blank=True, max_length=32)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("slug", "author"), name="one_draft_per_admin")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="trial",
            index=models.Index(fields=["status"], name="trials_to_take"),
        ),
    ]
