import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import reviewloop.core.db


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rubrics", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("reference", models.CharField(db_index=True, max_length=200, null=True)),
                ("priority", models.IntegerField(default=0)),
                ("sample", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("passed", "Passed"),
                            ("escalated", "Escalated"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=1)),
                ("input_since", models.PositiveIntegerField(default=1)),
                ("stop_reason", models.CharField(blank=True, max_length=20)),
                ("stop_detail", models.TextField(blank=True)),
                ("stuck_at", models.CharField(blank=True, max_length=10)),
                ("best_round", models.PositiveIntegerField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("erased_at", models.DateTimeField(null=True)),
                ("untallied", models.BooleanField(default=False)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("fence", models.PositiveIntegerField(default=0)),
                ("takeovers", models.PositiveIntegerField(default=0)),
                ("deadline", models.DateTimeField(null=True)),
                ("seconds_left", models.FloatField()),
                ("failures", models.PositiveIntegerField(default=0)),
                ("waiting_for", models.CharField(blank=True, max_length=300)),
                ("held", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "rubric",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="rubrics.rubric"),
                ),
                (
                    "submitter",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RunTexts",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="texts",
                        serialize=False,
                        to="runs.run",
                    ),
                ),
                ("input", reviewloop.core.db.VerbatimJson()),
                ("metadata", reviewloop.core.db.VerbatimJson(default=dict)),
                ("first_draft", models.TextField(null=True)),
                ("sent_back", reviewloop.core.db.VerbatimJson(null=True)),
                ("output", models.TextField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="run",
            name="batch",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="runs", to="runs.batch"
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="rerun_of",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="reruns", to="runs.run"
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="rubric",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="rubrics.rubric"),
        ),
        migrations.AddField(
            model_name="run",
            name="submitter",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="version",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, to="rubrics.rubricversion"
            ),
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("attempt", models.PositiveIntegerField()),
                ("stage", models.CharField(max_length=20)),
                ("repeats", models.PositiveIntegerField(null=True)),
                ("angle", models.TextField(null=True)),
                ("draft", models.TextField()),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="runs.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("criterion", models.CharField(max_length=64)),
                ("severity", models.CharField(max_length=10)),
                ("outcome", models.CharField(max_length=12)),
                ("note", models.TextField(blank=True)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="results", to="runs.run"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelCall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("role", models.CharField(max_length=20)),
                ("model", models.CharField(max_length=200)),
                ("attempt", models.PositiveIntegerField()),
                ("round", models.PositiveIntegerField()),
                ("input_tokens", models.PositiveIntegerField()),
                ("output_tokens", models.PositiveIntegerField()),
                ("cost_usd", models.DecimalField(decimal_places=9, max_digits=15, null=True)),
                ("usable", models.BooleanField()),
                ("refused", models.BooleanField()),
                ("recorded", models.BooleanField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="calls", to="runs.run"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IdempotencyKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=255)),
                ("body_digest", models.CharField(max_length=64)),
                (
                    "batch",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="runs.batch"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, to="runs.run"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("criterion", models.CharField(max_length=64)),
                ("severity", models.CharField(max_length=10)),
                ("refuted", models.BooleanField(default=False)),
                ("start", models.PositiveIntegerField(null=True)),
                ("end", models.PositiveIntegerField(null=True)),
                ("detail", models.TextField()),
                ("fix", models.TextField(blank=True)),
                ("field", models.TextField(null=True)),
                ("replacement", models.TextField(null=True)),
                ("quote", models.TextField(null=True)),
                ("second_opinion", models.TextField(null=True)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="findings", to="runs.run"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=100)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tags", to="runs.run"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DailySpend",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("usd", models.DecimalField(decimal_places=9, default=0, max_digits=18)),
                (
                    "rubric",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="rubrics.rubric"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("rubric", "day"), name="one_spend_per_day")],
            },
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["status", "held", "rubric", "-priority", "id"], name="runs_to_take"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["status", "id"], name="runs_by_status"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(condition=models.Q(("untallied", True)), fields=["id"], name="runs_to_tally"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("erased_at", None)), fields=["created_at"], name="runs_with_texts"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("run", "number"), name="one_round_per_number"),
        ),
        migrations.AddConstraint(
            model_name="idempotencykey",
            constraint=models.UniqueConstraint(fields=("user", "key"), name="one_use_per_key"),
        ),
    ]
