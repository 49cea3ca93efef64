from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery

_AT_ONCE = 500


def rank_and_group(apps: Any, schema_editor: Any) -> None:
    items = apps.get_model("escalations", "Escalation").objects.exclude(state="closed")
    runs = apps.get_model("runs", "Run").objects
    # A waiting caller used to raise the priority. An upgrade stops every process, so none waits now.
    items.update(priority=Subquery(runs.filter(pk=OuterRef("run")).values("priority")), awaited_until=None)

    results = apps.get_model("runs", "Result").objects.filter(run__in=items.values("run"))
    failed = results.filter(round=F("run__best_round"), severity="blocker", outcome="failed")
    criteria = defaultdict(list)
    for run, criterion in failed.values_list("run", "criterion"):
        criteria[run].append(criterion)

    alike = defaultdict(list)
    columns = ("pk", "run", "rubric", "kind", "run__stop_reason", "run__reviser", "run__tool")
    for id, run, rubric, kind, stop_reason, reviser, tool in items.values_list(*columns):
        failing = tuple(sorted(criteria[run])) if kind == "review" else ()
        stopped = stop_reason if kind == "review" and not failing else ""
        answered = reviser in ("relayed", "nobody") and not tool
        alike[rubric, kind, failing, stopped, answered].append(id)

    for (rubric, kind, failing, stopped, answered), ids in alike.items():
        cause = apps.get_model("escalations", "Cause").objects.create(
            rubric_id=rubric, kind=kind, criteria=list(failing), stop_reason=stopped, answered=answered
        )
        for start in range(0, len(ids), _AT_ONCE):
            items.filter(pk__in=ids[start : start + _AT_ONCE]).update(cause=cause, rank=-1 if answered else 0)


class Migration(migrations.Migration):
    dependencies = [("escalations", "0010_a_desk_for_a_team")]

    operations = [migrations.RunPython(rank_and_group, elidable=True)]
