"""Raises and closes alerts, and works out what the new failures have in common."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import BigIntegerField, Case, Exists, F, OuterRef, Q, QuerySet, When
from django.urls import reverse
from django.utils import timezone
from pydantic import TypeAdapter

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.models import ANALYSTS, Mark, User
from reviewloop.delivery.actions import tell
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Finding, Run, Status, Tag
from reviewloop.trends.detector import RECENT, Detector, Rise, stands_out
from reviewloop.trends.models import Alert, Entry, Watch
from reviewloop.trends.scope import having

SHOWN_AFTER_CLOSING = timedelta(days=7)
_WAITS_FOR = timedelta(minutes=5)  # a run that was submitted earlier, and is still under way
_AT_ONCE = 900
_SAMPLE = 300  # runs on each side of the change, enough to tell what they share
_USUAL_AFTER = 2 * RECENT  # runs of a rise that someone has acknowledged
_TRAITS = ("run_id", "version", "writer", "judge", "tags", "counts")
_DETECTORS = TypeAdapter(dict[str, Detector])


@dataclass(frozen=True)
class Explained:
    alert: Alert
    runs: int  # of the rise, up to the sample's size
    failures: int
    shared: list[str]
    examples: list[Finding]

    @property
    def rate(self) -> float:
        return self.failures / max(self.runs, 1)

    @property
    def headline(self) -> str:
        alert = self.alert
        fails = "failed" if alert.closed_as in (Alert.Closing.RECOVERED, Alert.Closing.REMOVED) else "fails"
        drafts = f"first drafts tagged {alert.tag}" if alert.tag else "first drafts"
        return (
            f"{alert.rubric.name_of(alert.criterion)} {fails} {self.rate:.0%} of {drafts} "
            f"since {timezone.localtime(alert.began_at):%b %d, %H:%M}, up from {alert.baseline:.0%}"
        )

    @property
    def summary(self) -> str:
        """With no finding's words, so that it can be mailed."""
        shared = f" The new failures share {' and '.join(self.shared)}." if self.shared else ""
        return f"{self.alert.rubric.name}: {self.headline}.{shared}"


def watch() -> None:
    while Entry.objects.filter(unwatched=True).exists() and _watch_some():
        pass


def _watch_some() -> bool:
    with writing(durable=False):
        Mark.locked("tally")
        entries = list(_due().order_by("run")[:_AT_ONCE])
        Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(unwatched=False)
        _show(entries)
    return len(entries) == _AT_ONCE


def _due() -> QuerySet[Entry]:
    """In the order of submission. The runs of a batch that fail end last, and would look like a rise."""
    # Two queries, since each has an index. One for both would read every run that a rubric ever had.
    running = Run.objects.filter(status=Status.RUNNING).values_list("pk", "rubric")
    uncounted = Run.objects.filter(untallied=True).values_list("pk", "rubric")
    first_under_way = {rubric: id for id, rubric in sorted([*running, *uncounted], reverse=True)}
    last_due = Case(
        *(When(rubric=rubric, then=id) for rubric, id in first_under_way.items()),
        default=F("run"),
        output_field=BigIntegerField(),
    )
    return Entry.objects.filter(Q(run__lte=last_due) | Q(at__lt=timezone.now() - _WAITS_FOR), unwatched=True)


def _show(entries: list[Entry]) -> None:
    """Each criterion's detector gets the first verdicts of newly finished runs."""
    for rubric in Rubric.objects.filter(pk__in={entry.rubric_id for entry in entries}).select_related(
        "current"
    ):
        stored, _ = Watch.objects.get_or_create(rubric=rubric)
        detectors = _DETECTORS.validate_python(stored.detectors)
        rises = {}
        for entry in (one for one in entries if one.rubric_id == rubric.pk):
            for name in (key.removeprefix("verdict:") for key in entry.counts if key.startswith("verdict:")):
                detector = detectors.setdefault(name, Detector())
                failed = f"failed_first:{name}" in entry.counts
                for rise in detector.observe(failed, entry.at.timestamp(), entry.tags):
                    rises[id(rise)] = name, rise, entry.at
        detectors = {name: detector for name, detector in detectors.items() if rubric.has_criterion(name)}
        for name, rise, at in sorted(rises.values(), key=lambda one: not one[1].recovered):
            if name in detectors:
                _follow(rubric, name, detectors[name], rise, at)
        stored.detectors = _DETECTORS.dump_python(detectors, mode="json")
        stored.save()


def close_obsolete() -> None:
    for alert in current(None).filter(closed_at=None):
        if not alert.rubric.has_criterion(alert.criterion):
            with writing():
                Mark.locked("tally")
                _close(alert.pk, Alert.Closing.REMOVED, timezone.now())
                stored, _ = Watch.objects.get_or_create(rubric=alert.rubric)
                stored.detectors.pop(alert.criterion, None)
                stored.save()


def acknowledge(alert: Alert, *, actor: User) -> None:
    """The same rise raises no other alert."""
    with writing():
        if _close(alert.pk, Alert.Closing.ACKNOWLEDGED, timezone.now()):
            audit.record(
                "alert.acknowledged",
                actor=actor,
                rubric=alert.rubric.slug,
                subject=f"{alert.rubric.slug}: {alert.criterion}",
            )


def current(user: User | None) -> QuerySet[Alert]:
    lately = Q(closed_at=None) | Q(closed_at__gt=timezone.now() - SHOWN_AFTER_CLOSING)
    return Alert.visible_to(user).filter(lately).select_related("rubric__current").order_by("-raised_at")


def entries_of(alert: Alert, measure: str = "failed_first") -> QuerySet[Entry]:
    """Those of the rise."""
    until = alert.lasted_until or alert.closed_at or timezone.now()
    entries = Entry.objects.filter(rubric=alert.rubric_id, at__range=(alert.began_at, until))
    if alert.tag:
        entries = entries.filter(Exists(Tag.objects.filter(run=OuterRef("run"), name=alert.tag)))
    return having(entries, f"{measure}:{alert.criterion}")


def explain(alert: Alert) -> Explained:
    since = list(entries_of(alert, "verdict").order_by("at")[:_SAMPLE].values_list(*_TRAITS, named=True))
    earlier = having(Entry.objects.filter(rubric=alert.rubric_id), f"verdict:{alert.criterion}")
    before = earlier.filter(at__lt=alert.began_at).order_by("-at")[:_SAMPLE].values_list(*_TRAITS, named=True)
    failed = [entry for entry in since if f"failed_first:{alert.criterion}" in entry.counts]
    others = [*before, *(entry for entry in since if f"failed_first:{alert.criterion}" not in entry.counts)]
    # A run that needed no call has no model, and so says nothing against one.
    with_a_model = [entry for entry in others if entry.writer]
    elsewhere = _shares(others) | {
        t: s for t, s in _shares(with_a_model).items() if t.startswith("the model")
    }
    unknown = {f"the model {entry.writer}": 1.0 for entry in failed if not with_a_model}
    shared = [
        trait
        for trait, sharing in _traits(failed).items()
        if trait == f"the tag {alert.tag}"
        or stands_out(sharing, len(failed), (elsewhere | unknown).get(trait, 0))
    ]
    findings = (
        Finding.objects.filter(criterion=alert.criterion, refuted=False).select_related("run").order_by("pk")
    )
    examples = [finding for entry in failed[-3:] for finding in findings.filter(run=entry.run_id)[:1]]
    return Explained(alert, len(since), len(failed), shared, examples)


def _follow(rubric: Rubric, criterion: str, detector: Detector, rise: Rise, at: datetime) -> None:
    """Brings the rise's alert up to date, or raises it."""
    began_at, until = (datetime.fromtimestamp(one, UTC) for one in (rise.began_at, rise.lasted_until))
    state = {"tag": rise.tag, "baseline": round(rise.before.rate, 6), "lasted_until": until}
    if rise.alert is None:
        alert = Alert.objects.create(
            rubric=rubric, criterion=criterion, began_at=began_at, raised_at=at, **state
        )
        rise.alert = alert.pk
        _tell(alert)
    is_open = Alert.objects.filter(pk=rise.alert, closed_at=None).update(**state)
    if rise.recovered:
        _close(rise.alert, Alert.Closing.RECOVERED, at)
    elif not is_open and rise.since.runs >= _USUAL_AFTER:
        detector.accept(rise)


def _close(id: int, how: Alert.Closing, at: datetime) -> int:
    return Alert.objects.filter(pk=id, closed_at=None).update(closed_at=at, closed_as=how)


def _tell(alert: Alert) -> None:
    link = f"{settings.BASE_URL}{reverse('trends')}?{urlencode({'rubric': alert.rubric.slug})}"
    subject = f"{alert.rubric.name}: {alert.rubric.name_of(alert.criterion)} fails more often"
    body = f"{explain(alert).summary}\n\n{link}"
    tell(alert.rubric.team_id, ANALYSTS, subject, body)


def _shares(entries: list[Any]) -> dict[str, float]:
    return {trait: sharing / len(entries) for trait, sharing in _traits(entries).items()}


def _traits(entries: list[Any]) -> Counter[str]:
    traits: Counter[str] = Counter()
    for entry in entries:
        traits.update([f"version {entry.version}", *(f"the tag {tag}" for tag in entry.tags)])
        traits.update({f"the model {model}" for model in (entry.writer, entry.judge) if model})
    return traits
