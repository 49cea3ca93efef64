"""Gives stored runs what counting each attempt takes, and carries the alerts over to series of traits."""

from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Q, Subquery, Value
from django.db.models.functions import Concat


def note_how_attempts_stopped(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("runs", "Run").objects
    items = apps.get_model("escalations", "Escalation").objects
    decisions = apps.get_model("escalations", "Decision").objects.filter(commit_at=None)
    events = apps.get_model("core", "Event").objects.filter(type="run.escalated")
    own_run = runs.filter(pk=OuterRef("run"))
    items.update(
        **{name: Subquery(own_run.values(name)) for name in ("attempt", "stop_reason", "best_round")}
    )

    # These have forgotten it, but their events have not. Only sample runs have no events.
    forgetful = runs.filter(Q(attempt__gt=1) | Q(status="cancelled"))
    stops = {
        (id, state.get("attempt", 1)): state
        for id, state in events.filter(run_id__in=forgetful.values("pk")).values_list("run_id", "state")
    }
    sent_back = dict(decisions.filter(action="send_back").values_list("escalation", "round"))
    attempts: dict[int, int] = {}
    for item in items.filter(run__in=forgetful).order_by("pk"):
        item.attempt = attempts.get(item.run_id, 1)
        if stop := stops.get((item.run_id, item.attempt)):
            item.stop_reason = stop["stop_reason"]
            item.best_round = stop["best_round"]
        elif item.pk in sent_back:
            item.stop_reason = "no_progress"
            item.best_round = sent_back[item.pk]
        item.save(update_fields=["attempt", "stop_reason", "best_round"])
        if item.pk in sent_back:
            attempts[item.run_id] = item.attempt + 1
            runs.filter(pk=item.run_id, finished_at__lte=item.closed_at).update(finished_at=None)

    runs.filter(status="observed", stop_reason="passed").exclude(stop_detail="").update(held=True)
    runs.filter(entries__isnull=False).update(untallied=True)  # the sweeper counts them again


def carry_alerts_over(apps: Any, schema_editor: Any) -> None:
    alerts = apps.get_model("trends", "Alert").objects
    alerts.exclude(trait="").update(trait=Concat(Value("tag:"), F("trait")))
    for watch in apps.get_model("trends", "Watch").objects.all():
        watch.detectors = {f"criterion:{name}": _detector(old) for name, old in watch.detectors.items()}
        watch.save()


def _detector(old: dict[str, Any]) -> dict[str, Any]:
    """Each series begins as one stretch, of all that was usual."""

    def stretch(seen: dict[str, Any], began_at: float = old["first_at"]) -> list[float]:
        runs = seen.get("runs", 0)
        return [runs, seen.get("failures", 0), runs, 1, began_at]

    def series(seen: dict[str, Any]) -> dict[str, Any]:
        own = [stretch(seen)] if seen.get("runs") else []
        return {"total": stretch(seen), "rising": own, "falling": own}

    older = old["older"]
    usual = {"": dict(older)} | {f"tag:{tag}": seen for tag, seen in older.get("tags", {}).items()}
    for failed_at, tags in old["recent"]:
        for trait in ("", *(f"tag:{tag}" for tag in tags)):
            seen = usual.setdefault(trait, {"runs": 0, "failures": 0})
            seen["runs"] += 1
            seen["failures"] += failed_at is not None
    rises = [
        {
            "trait": f"tag:{rise['tag']}" if rise.get("tag") else "",
            "before": stretch(rise["before"]),
            "since": stretch(rise.get("since", {"runs": 1}), rise["began_at"]),
            **{name: rise[name] for name in ("lasted_until", "risen_rate", "alert")},
        }
        for rise in old["rises"]
    ]
    # Which failures were starts is not known. To take them all for starts errs toward fewer alerts.
    pairs = [older.get(name, 0) for name in ("failures", "pairs", "chance_pairs")]
    return {
        "first_at": old["first_at"],
        "seen": old["seen"],
        "past": {
            "series": {trait: series(seen) for trait, seen in usual.items() if seen.get("runs") or not trait},
            "bursts": {"older": pairs, "older_starts": pairs},
        },
        "rises": rises,
    }


class Migration(migrations.Migration):
    dependencies = [
        ("trends", "0004_alerts_for_any_trait"),
        ("runs", "0017_held_and_comparisons"),
        ("escalations", "0012_how_each_attempt_stopped"),
    ]

    operations = [
        migrations.RunPython(step, elidable=True) for step in (note_how_attempts_stopped, carry_alerts_over)
    ]
