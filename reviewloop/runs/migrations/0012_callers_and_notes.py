import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("pipelines", "0003_teams"),
        ("rubrics", "0003_teams"),
        ("runs", "0011_one_request"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="GatewayNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(choices=[("tool", "Tool"), ("skipped", "Skipped")], max_length=10)),
                ("name", models.CharField(max_length=200)),
                ("count", models.PositiveBigIntegerField(default=0)),
                ("last_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="WaitingCaller",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("caller", models.UUIDField(db_index=True)),
                ("gives_up_at", models.DateTimeField(null=True)),
                ("lapses_at", models.DateTimeField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("awaits_handover", True)), fields=["id"], name="runs_to_hand_over"
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("request_key__isnull", False)),
                fields=["request_key"],
                name="runs_by_request",
            ),
        ),
        migrations.AddField(
            model_name="gatewaynote",
            name="rubric",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="rubrics.rubric"
            ),
        ),
        migrations.AddField(
            model_name="waitingcaller",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="waiting_callers", to="runs.run"
            ),
        ),
        migrations.AddConstraint(
            model_name="gatewaynote",
            constraint=models.UniqueConstraint(fields=("rubric", "kind", "name"), name="one_note_per_name"),
        ),
    ]
