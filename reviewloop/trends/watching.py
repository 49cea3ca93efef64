"""Shows newly counted runs to their rubric's detectors, and keeps an alert for each rise that those find."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import BigIntegerField, Case, F, Q, QuerySet, When
from django.utils import timezone
from pydantic import TypeAdapter

from reviewloop.core.db import writing
from reviewloop.core.models import Mark
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run, Status
from reviewloop.trends import alerts
from reviewloop.trends.detector import Detector
from reviewloop.trends.explaining import SAMPLE, scope_of
from reviewloop.trends.figures import TOO_FEW
from reviewloop.trends.models import MEASURES, Alert, Entry, Watch
from reviewloop.trends.rise import Rise
from reviewloop.trends.scope import having, totals

_WAITS_FOR = timedelta(minutes=5)  # a run that was submitted earlier, and is still under way
_AT_ONCE = 900
_USUAL_AFTER = 1000  # runs of a rise that has no open alert
_BASELINE_DAYS = 30
_RUNS_IN_WHOLE_DAYS = 30  # with fewer, the baseline takes in the day on which the rise began
_EXPLAINED = 0  # in place of an alert's id, for a rise that a criterion's alert tells of
_OUTCOMES = (Alert.Kind.ESCALATIONS, Alert.Kind.REFUSED_CALLS)
_DETECTORS = TypeAdapter(dict[str, Detector])


class Topic(NamedTuple):
    """What one detector watches."""

    kind: Alert.Kind
    criterion: str = ""

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.criterion}"


def watch() -> None:
    while Entry.objects.filter(unwatched=True).exists() and _watch_some():
        pass


def close_obsolete() -> None:
    for alert in alerts.current(None).filter(closed_at=None, kind=Alert.Kind.CRITERION):
        if not alert.rubric.has_criterion(alert.criterion):
            with writing():
                Mark.locked("tally")
                alerts.close(alert.pk, Alert.Closing.REMOVED, timezone.now())
                RubricWatch(alert.rubric).save()


def _watch_some() -> bool:
    with writing(durable=False):
        Mark.locked("tally")
        entries = list(_due().order_by("run")[:_AT_ONCE])
        Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(unwatched=False)
        rubrics = Rubric.objects.filter(pk__in={entry.rubric_id for entry in entries})
        watches = {rubric.pk: RubricWatch(rubric) for rubric in rubrics.select_related("current")}
        for entry in entries:
            watches[entry.rubric_id].observe(entry)
        for one in watches.values():
            one.save()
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


class RubricWatch:
    def __init__(self, rubric: Rubric) -> None:
        self._rubric = rubric
        self._stored, _ = Watch.objects.get_or_create(rubric=rubric)
        self._detectors = {
            key: detector
            for key, detector in _DETECTORS.validate_python(self._stored.detectors).items()
            if not (criterion := key.partition(":")[2]) or rubric.has_criterion(criterion)
        }
        self._moved: dict[int, tuple[Topic, Rise, datetime]] = {}  # by the rise's identity

    def observe(self, entry: Entry) -> None:
        at = entry.at.timestamp()
        unjudged, judged = entry.traits(is_judged=False), entry.traits(is_judged=True)
        failing = {}  # each criterion that failed, with the traits that its detector was given
        for name in (key.removeprefix("verdict:") for key in entry.counts if key.startswith("verdict:")):
            if self._rubric.has_criterion(name):
                topic = Topic(Alert.Kind.CRITERION, name)
                failed = f"failed_first:{name}" in entry.counts
                traits = judged if name in self._rubric.version.judged_ids else unjudged
                self._note(topic, self._detector(topic).observe(failed, at, traits), entry)
                if failed:
                    failing[topic] = traits
        for topic in map(Topic, _OUTCOMES):
            measure, of = MEASURES[topic.kind]
            if of not in entry.counts:
                continue
            rises = self._detector(topic).observe(measure in entry.counts, at, unjudged)
            for rise in rises:
                is_new = rise.alert is None and id(rise) not in self._moved
                if is_new and any(self._explains(cause, own, rise, entry) for cause, own in failing.items()):
                    rise.alert = _EXPLAINED
            self._note(topic, rises, entry)

    def save(self) -> None:
        """Those that have recovered come first, since a later rise may be of the same runs."""
        for topic, rise, at in sorted(self._moved.values(), key=lambda one: not one[1].recovered):
            self._follow(topic, rise, at)
        self._stored.detectors = _DETECTORS.dump_python(self._detectors, mode="json")
        self._stored.save()

    def _detector(self, topic: Topic) -> Detector:
        if topic.key not in self._detectors:
            self._detectors[topic.key] = Detector()
        return self._detectors[topic.key]

    def _note(self, topic: Topic, rises: list[Rise], entry: Entry) -> None:
        for rise in rises:
            self._moved[id(rise)] = topic, rise, entry.at

    def _explains(self, cause: Topic, traits: list[str], rise: Rise, entry: Entry) -> bool:
        """A failing criterion is the narrower account of more escalations or refusals."""
        own = self._detector(cause).explain(rise, entry.at.timestamp(), traits)
        self._note(cause, own, entry)
        return bool(own)

    def _follow(self, topic: Topic, rise: Rise, at: datetime) -> None:
        """Brings the rise's alert up to date, or raises it."""
        alert = Alert.objects.filter(pk=rise.alert).first() if rise.alert else None
        # Whoever acknowledged it for one trait has yet to hear that it has spread.
        has_spread = alert and alert.closed_at and alert.trait and not rise.trait
        if rise.alert is None or has_spread:
            alert = Alert(rubric=self._rubric, **topic._asdict(), began_at=_moment(rise.since.began_at))
            alert.raised_at = at
            _describe(alert, rise)
            alerts.raise_alert(alert)
            rise.alert = alert.pk
        elif alert and not alert.closed_at:
            _describe(alert, rise)
            alert.save(update_fields=_DESCRIBED)  # not whether it is closed, which a manager may be changing
        if rise.recovered:
            alerts.close(rise.alert, Alert.Closing.RECOVERED, at)
        elif (not alert or alert.closed_at) and rise.since.runs >= _USUAL_AFTER:
            self._detector(topic).accept(rise)


_DESCRIBED = ("trait", "lasted_until", "baseline", "baseline_from", "baseline_to", "is_new_work")


def _describe(alert: Alert, rise: Rise) -> None:
    alert.lasted_until = _moment(rise.lasted_until)
    if alert.pk and alert.trait == rise.trait:
        return
    alert.trait = rise.trait
    failures, runs = _baseline_counts(alert, _moment(rise.before.began_at))
    alert.baseline = round(failures / runs if runs else rise.before.rate, 6)
    if alert.baseline_from:  # so that it recovers at the rate which it names
        rise.before = rise.before._replace(runs=runs, failures=failures)


def _baseline_counts(alert: Alert, usual_since: datetime) -> tuple[int, int]:
    """From what the tables count, in whole days if there are enough. It notes on the alert what it took."""
    measure, of = alert.measures
    zone = timezone.get_default_timezone()
    last = timezone.localdate(alert.began_at, zone) - timedelta(1)
    first = max(last - timedelta(_BASELINE_DAYS - 1), timezone.localdate(usual_since, zone))
    earlier = Alert.objects.filter(rubric=alert.rubric_id, kind=alert.kind, criterion=alert.criterion)
    if alert.trait:
        earlier = earlier.filter(trait__in=["", alert.trait])
    if ended := earlier.filter(closed_as=Alert.Closing.RECOVERED).order_by("lasted_until").last():
        usual_since = max(usual_since, ended.until)
        first = max(first, timezone.localdate(ended.until, zone) + timedelta(1))
    counts = totals(scope_of(alert, first, last))
    has_days = counts[of] >= _RUNS_IN_WHOLE_DAYS
    alert.baseline_from = first if has_days else None
    alert.baseline_to = last if has_days else None
    alert.is_new_work = False
    if has_days:
        return counts[measure], counts[of]

    def sample(entries: QuerySet[Entry], since: datetime) -> list[dict[str, int]]:
        before = having(entries.filter(at__gte=since, at__lt=alert.began_at), of)
        return list(before.order_by("-at").values_list("counts", flat=True)[:SAMPLE])

    runs = sample(scope_of(alert).entries_ever, usual_since)
    if len(runs) < TOO_FEW and alert.trait:
        alert.is_new_work = True
        runs = sample(Entry.objects.filter(rubric=alert.rubric_id), _moment(0))
    return sum(measure in one for one in runs), len(runs)


def _moment(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)
