import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import reviewloop.core.db


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_teams"),
        ("escalations", "0009_exclusions"),
        ("rubrics", "0003_teams"),
        ("runs", "0016_search"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Bulk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[("assign", "Assign"), ("reject", "Reject"), ("run_again", "Run again")],
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("starts_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(db_index=True, null=True)),
                ("size", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                ("undone", models.BooleanField(default=False)),
                ("refusal", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Cause",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("review", "Review"), ("second_look", "Second Look"), ("audit", "Audit")],
                        max_length=12,
                    ),
                ),
                ("criteria", reviewloop.core.db.VerbatimJson()),
                ("stop_reason", models.CharField(blank=True, max_length=20)),
                ("answered", models.BooleanField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Disagreement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("was_right", models.BooleanField(null=True)),
                ("verdicts", reviewloop.core.db.VerbatimJson(default=dict)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("unread", models.BooleanField(default=True)),
                ("unsent", models.BooleanField(default=True)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="escalation",
            name="queue_order",
        ),
        migrations.RemoveIndex(
            model_name="escalation",
            name="queue_order_by_rubric",
        ),
        migrations.RemoveIndex(
            model_name="escalation",
            name="queue_order_by_team",
        ),
        migrations.AddField(model_name="decision", name="in_bulk", field=models.BooleanField(default=False)),
        migrations.AddField(
            model_name="savededit", name="verdicts", field=reviewloop.core.db.VerbatimJson(default=dict)
        ),
        migrations.AddField(
            model_name="decision",
            name="first_of_two",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="decision",
            name="verdicts",
            field=reviewloop.core.db.VerbatimJson(default=dict),
        ),
        migrations.AddField(
            model_name="escalation",
            name="lapses",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="escalation",
            name="rank",
            field=models.SmallIntegerField(
                choices=[(-1, "Answered"), (0, "Usual"), (1, "Awaited")], default=0
            ),
        ),
        migrations.AddField(
            model_name="escalation",
            name="wait_announced",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="exclusion",
            name="why",
            field=models.CharField(
                choices=[
                    ("changed", "You changed this text or its input, so someone else has to look at it."),
                    ("approved", "You gave the first approval, so someone else has to give the second."),
                    ("audited", "You have audited this text. It now waits for another person's answer."),
                ],
                default="changed",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="escalation",
            name="state",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("deciding", "Deciding"),
                    ("in_bulk", "In Bulk"),
                    ("closed", "Closed"),
                ],
                default="open",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="exclusion",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="exclusions", to="runs.run"
            ),
        ),
        migrations.AddField(
            model_name="bulk",
            name="assignee",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="bulk",
            name="by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="escalation",
            name="bulk",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="items",
                to="escalations.bulk",
            ),
        ),
        migrations.AddField(
            model_name="cause",
            name="rubric",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rubrics.rubric"
            ),
        ),
        migrations.AddField(
            model_name="escalation",
            name="cause",
            field=models.ForeignKey(
                db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, to="escalations.cause"
            ),
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(fields=["state", "-rank", "-priority", "due_at", "id"], name="queue_order"),
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(
                fields=["state", "rubric", "-rank", "-priority", "due_at", "id"], name="queue_order_by_rubric"
            ),
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(
                fields=["state", "team", "-rank", "-priority", "due_at", "id"], name="queue_order_by_team"
            ),
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(
                fields=["cause", "state", "-rank", "-priority", "due_at", "id", "team", "run"],
                name="queue_by_cause",
            ),
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(condition=models.Q(("lapses", True)), fields=["due_at"], name="queue_lapsing"),
        ),
        migrations.AddIndex(
            model_name="escalation",
            index=models.Index(
                condition=models.Q(("bulk__isnull", False)), fields=["bulk", "id"], name="queue_in_bulk"
            ),
        ),
        migrations.AddField(
            model_name="comment",
            name="by",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="comment",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="runs.run"
            ),
        ),
        migrations.AddField(
            model_name="disagreement",
            name="run",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="runs.run"
            ),
        ),
        migrations.AddField(
            model_name="disagreement",
            name="settled_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="mention",
            name="comment",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="mentions", to="escalations.comment"
            ),
        ),
        migrations.AddField(
            model_name="mention",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(condition=models.Q(("unread", True)), fields=["user"], name="mentions_unread"),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(condition=models.Q(("unsent", True)), fields=["id"], name="mentions_unsent"),
        ),
    ]
