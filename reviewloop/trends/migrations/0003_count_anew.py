"""Carries what is stored over to the longer blocks, the account of spend and the detectors that know tags."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import migrations

DAY = 96
LONGER = (16 * DAY, 4 * DAY)


def add_longer_blocks(apps: Any, schema_editor: Any) -> None:
    rollup, key = apps.get_model("trends", "Rollup"), ("rubric_id", "tag", "version", "writer", "judge")
    sums: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    for start, counts, *own in (
        rollup.objects.filter(span=DAY).values_list("start", "counts", *key).iterator()
    ):
        for span in LONGER:
            sums[span, start // span * span, *own].update(counts)
    rollup.objects.bulk_create(
        rollup(span=span, start=start, counts=dict(counts), **dict(zip(key, own, strict=True)))
        for (span, start, *own), counts in sums.items()
    )
    # The sweeper counts them again, with the measures that are new.
    apps.get_model("runs", "Run").objects.filter(entries__isnull=False).update(untallied=True)


def open_the_account(apps: Any, schema_editor: Any) -> None:
    sums: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    for kind, rubric_id, at, calls, usd in _stored_calls(apps):
        sums[kind, rubric_id, int(at.timestamp() // 900)].update(
            calls=calls, unpriced_calls=calls if usd is None else 0, nano_usd=round((usd or 0) * 10**9)
        )
    spend = apps.get_model("runs", "Spend")
    spend.objects.bulk_create(
        spend(kind=kind, rubric_id=id, span=0, start=start, **own) for (kind, id, start), own in sums.items()
    )


def _stored_calls(apps: Any) -> Iterator[tuple[Any, ...]]:
    ids = dict(apps.get_model("rubrics", "Rubric").objects.values_list("slug", "pk"))
    of_runs = apps.get_model("runs", "ModelCall").objects.values_list("run__rubric", "at", "cost_usd")
    yield from (("run", id, at, 1, usd) for id, at, usd in of_runs.iterator())
    jobs = ("updated_at", "calls", "cost_usd")
    for slug, *job in (
        apps.get_model("studio", "Trial").objects.filter(calls__gt=0).values_list("slug", *jobs)
    ):
        yield "studio", ids.get(slug), *job
    for job in (
        apps.get_model("pipelines", "StepRun").objects.filter(calls__gt=0).values_list(*jobs).iterator()
    ):
        yield "pipeline", None, *job


def carry_alerts_over(apps: Any, schema_editor: Any) -> None:
    alerts, entries = apps.get_model("trends", "Alert").objects, apps.get_model("trends", "Entry").objects
    for alert in alerts.exclude(closed_at=None):
        during = entries.filter(rubric=alert.rubric_id, at__range=(alert.began_at, alert.closed_at))
        last = during.filter(counts__icontains=f'"failed_first:{alert.criterion}": ').order_by("at").last()
        alerts.filter(pk=alert.pk).update(closed_as="recovered", lasted_until=last and last.at)
    for watch in apps.get_model("trends", "Watch").objects.all():
        still = dict(alerts.filter(rubric=watch.rubric_id, closed_at=None).values_list("criterion", "pk"))
        watch.detectors = {name: _detector(old, still.get(name)) for name, old in watch.detectors.items()}
        watch.save()


def _detector(old: dict[str, Any], alert: int | None) -> dict[str, Any]:
    failed_at, first = {int(number): at for number, at in old["misses"]}, old["seen"] - old["recent"] + 1
    older = {"runs": old["older_runs"], "failures": old["older_failures"]}
    rise = {name: old[name] for name in ("began_at", "risen_rate", "recovery")} | {
        "lasted_until": time.time(),
        "before": older,
        "alert": alert,
    }
    return {
        "first_at": old["first_at"],
        "seen": old["seen"],
        "recent": [[failed_at.get(number), []] for number in range(first, old["seen"] + 1)],
        "older": older,
        "rises": [rise] if alert and old["began_at"] else [],
    }


class Migration(migrations.Migration):
    dependencies = [
        ("trends", "0002_alerts_for_a_tag"),
        ("runs", "0009_spend_by_kind"),
        ("studio", "0004_improving"),
        ("pipelines", "0002_stalled_steps"),
    ]

    operations = [
        migrations.RunPython(step, elidable=True)
        for step in (add_longer_blocks, open_the_account, carry_alerts_over)
    ]
