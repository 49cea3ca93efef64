"""Raises and closes alerts, and works out what the new failures have in common."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from reviewloop.core.models import ANALYSTS, User
from reviewloop.delivery.actions import announce, notify
from reviewloop.runs.models import Finding
from reviewloop.trends.detector import Detector
from reviewloop.trends.models import Alert, Entry, Watch
from reviewloop.trends.scope import having

_SAMPLE = 300  # runs on each side of the change, enough to tell what they share
SHOWN_AFTER_CLOSING = timedelta(days=7)


@dataclass(frozen=True)
class Explained:
    alert: Alert
    runs: int  # since it began, up to the sample's size
    failures: int
    shared: list[str]
    examples: list[Finding]

    @property
    def rate(self) -> float:
        return self.failures / max(self.runs, 1)


def watch(entries: list[Entry]) -> None:
    """Shows each criterion's detector the first verdicts of newly finished runs."""
    for rubric_id in {entry.rubric_id for entry in entries}:
        stored, _ = Watch.objects.get_or_create(rubric_id=rubric_id)
        detectors = {name: Detector(**state) for name, state in stored.detectors.items()}
        for entry in sorted((e for e in entries if e.rubric_id == rubric_id), key=lambda entry: entry.at):
            for name in (key.removeprefix("verdict:") for key in entry.counts if key.startswith("verdict:")):
                detector = detectors.setdefault(name, Detector())
                match detector.observe(f"failed_first:{name}" in entry.counts, entry.at.timestamp()):
                    case "raised":
                        _raise(entry, name, detector)
                    case "recovered":
                        Alert.objects.filter(rubric=rubric_id, criterion=name, closed_at=None).update(
                            closed_at=entry.at
                        )
        stored.detectors = {name: vars(detector) for name, detector in detectors.items()}
        stored.save()


def current(user: User | None) -> QuerySet[Alert]:
    lately = Q(closed_at=None) | Q(closed_at__gt=timezone.now() - SHOWN_AFTER_CLOSING)
    return Alert.visible_to(user).filter(lately).select_related("rubric").order_by("-raised_at")


def explain(alert: Alert) -> Explained:
    judged = having(Entry.objects.filter(rubric=alert.rubric_id), f"verdict:{alert.criterion}")
    during = judged.filter(at__gte=alert.began_at, at__lte=alert.closed_at or timezone.now())
    since = list(during.order_by("at")[:_SAMPLE])
    before = list(judged.filter(at__lt=alert.began_at).order_by("-at")[:_SAMPLE])
    failed = [entry for entry in since if f"failed_first:{alert.criterion}" in entry.counts]
    others = before + [entry for entry in since if f"failed_first:{alert.criterion}" not in entry.counts]
    among_failed, among_others = _shares(failed), _shares(others)
    shared = [
        trait
        for trait, share in among_failed.items()
        if share >= 0.75 and share - among_others.get(trait, 0) >= 0.25
    ]
    findings = (
        Finding.objects.filter(criterion=alert.criterion, refuted=False).select_related("run").order_by("pk")
    )
    examples = [finding for entry in failed[-3:] for finding in findings.filter(run=entry.run_id)[:1]]
    return Explained(alert, len(since), len(failed), shared, examples)


def summary(explained: Explained) -> str:
    """With no finding's words, so that it can be mailed."""
    alert = explained.alert
    words = (
        f"{alert.rubric.name}: {alert.criterion} fails {explained.rate:.0%} of first drafts "
        f"since {timezone.localtime(alert.began_at):%b %d, %H:%M}, up from {alert.baseline:.0%}."
    )
    return words + (f" The new failures share {' and '.join(explained.shared)}." if explained.shared else "")


def _raise(entry: Entry, criterion: str, detector: Detector) -> None:
    assert detector.began_at
    began_at = datetime.fromtimestamp(detector.began_at, UTC)
    alert = Alert.objects.create(
        rubric_id=entry.rubric_id,
        criterion=criterion,
        baseline=detector.usual_rate,
        began_at=began_at,
        raised_at=entry.at,
    )
    link = f"{settings.BASE_URL}{reverse('trends')}?{urlencode({'rubric': alert.rubric.slug})}"
    subject, body = (
        f"{alert.rubric.name}: {criterion} fails more often",
        f"{summary(explain(alert))}\n\n{link}",
    )
    notify(User.active_in(ANALYSTS), subject, body)
    announce(subject, body)


def _shares(entries: list[Entry]) -> dict[str, float]:
    traits: Counter[str] = Counter()
    for entry in entries:
        traits.update([f"version {entry.version}", *(f"the tag {tag}" for tag in entry.tags)])
        traits.update({f"the model {model}" for model in (entry.writer, entry.judge) if model})
    return {trait: count / len(entries) for trait, count in traits.items()}
