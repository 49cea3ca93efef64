"""A run stores its request's subject and terms, where it had a mode from which they were worked out."""

from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.db.models.functions import TruncDate
from django.utils import timezone

UNSETTLED = ["queued", "running", "awaiting_draft", "escalated"]


def spell_out_requests(apps: Any, _: Any) -> None:
    runs = apps.get_model("runs", "Run").objects
    texts = apps.get_model("runs", "RunTexts").objects
    rounds = apps.get_model("runs", "Round").objects
    results = apps.get_model("runs", "Result").objects
    runs.update(today=TruncDate("created_at", tzinfo=timezone.get_default_timezone()))

    # "Run again" had turned a tool call into an ordinary run, which no caller ever got.
    while runs.filter(reviser="writer", rerun_of__reviser="tool").update(reviser="tool", withheld=True):
        pass
    runs.filter(reviser="tool").exclude(status__in=["passed", "approved"]).update(withheld=True)
    for row in texts.filter(run__reviser__in=["tool", "observe"], input__contains='"other_calls"').iterator():
        runs.filter(pk=row.run_id).update(tool=str(row.input.get("tool", ""))[:200])
    runs.filter(reviser="tool", tool="").update(tool="erased")

    # A reply that came through the gateway had its first draft only as a round.
    cut_off = results.filter(round=1, criterion="_incomplete").values("run")
    first = rounds.filter(run=OuterRef("run"), number=1).values("draft")
    whole = texts.filter(run__reviser="gateway", run__erased_at=None).exclude(run__in=cut_off)
    whole.update(first_draft=Subquery(first))
    # With nothing to review, such a run ends like one that has killed its workers.
    runs.filter(reviser="observe", status__in=UNSETTLED, texts__first_draft=None).update(takeovers=3)

    runs.filter(reviser="gateway").update(reviser="relayed")
    runs.filter(reviser="tool").update(reviser="nobody", input_is_fixed=True)
    runs.filter(reviser="observe").update(reviser="nobody", input_is_fixed=True, releases=False)


class Migration(migrations.Migration):
    dependencies = [("rubrics", "0003_teams"), ("runs", "0010_teams")]

    operations = [
        migrations.RenameField("run", "mode", "reviser"),
        migrations.AlterField("run", "reviser", models.CharField(max_length=10)),
        migrations.RenameField("run", "in_passing", "is_interim"),
        migrations.AlterField("run", "is_interim", models.BooleanField()),
        migrations.AlterField("run", "has_files", models.BooleanField()),
        migrations.AddField("run", "today", models.DateField(default="2000-01-01"), preserve_default=False),
        migrations.AddField("run", "needs_json", models.BooleanField(default=False), preserve_default=False),
        migrations.AddField("run", "releases", models.BooleanField(default=True), preserve_default=False),
        migrations.AddField(
            "run", "input_is_fixed", models.BooleanField(default=False), preserve_default=False
        ),
        migrations.AddField("run", "request_key", models.CharField(max_length=64, null=True)),
        migrations.AddField("run", "tool", models.CharField(blank=True, max_length=200)),
        migrations.AddField("run", "call_number", models.PositiveIntegerField(default=0)),
        migrations.AddField("run", "awaits_handover", models.BooleanField(default=False)),
        migrations.RunPython(spell_out_requests, elidable=True),
    ]
