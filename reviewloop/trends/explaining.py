"""An alert in words: how far its rate has risen, and what the new failures have in common."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from escalations.models import Kind, reason_in_words
from reviewloop.runs.billing.spend import NANO
from reviewloop.runs.models import Finding, Spend
from reviewloop.trends.figures import a_day, names_in, percent
from reviewloop.trends.models import Alert, Entry
from reviewloop.trends.scope import Scope, having

SAMPLE = 300  # runs on each side of the change, enough to tell their rate and what they share
_TRAIT_WORDS = {"tag": "the tag {}", "tool": "the tool {}", "model": "the model {}", "version": "version {}"}
_WHICH_RUNS = {
    "tag": " tagged {}",
    "tool": " of the tool {}",
    "model": " with {}",
    "version": " under version {}",
}


@dataclass(frozen=True)
class Explained:
    alert: Alert
    rate: float  # of the rise's latest runs, or its dollars a day
    shared: list[str] = field(default_factory=list)
    examples: list[Finding] = field(default_factory=list)
    mostly: str = ""  # the kind of call that cost most, or the commonest reason for going to a person

    @property
    def subject(self) -> str:
        return {
            Alert.Kind.CRITERION: f"{self._criterion} fails more often",
            Alert.Kind.ESCALATIONS: "more runs go to a person",
            Alert.Kind.REFUSED_CALLS: "more tool calls are refused",
            Alert.Kind.SPEND: "spend has jumped",
        }[Alert.Kind(self.alert.kind)]

    @property
    def rise(self) -> str:
        alert = self.alert
        is_over = alert.closed_as in (Alert.Closing.RECOVERED, Alert.Closing.REMOVED)
        began = timezone.localtime(alert.began_at)
        if alert.kind == Alert.Kind.SPEND:
            day = timezone.localdate(alert.began_at, timezone.get_default_timezone())
            return f"Spend {'was' if is_over else 'is'} {a_day(self.rate)} since {day:%b} {day.day}"
        share = percent(self.rate)
        which = _in_words(alert.trait, _WHICH_RUNS)
        fails = "failed" if is_over else "fails"
        what = {
            Alert.Kind.CRITERION: f"{self._criterion} {fails} {share} of first drafts{which}",
            Alert.Kind.ESCALATIONS: f"{share} of runs{which} {'went' if is_over else 'go'} to a person",
            Alert.Kind.REFUSED_CALLS: f"{share} of calls{which} {'were' if is_over else 'are'} refused",
        }[Alert.Kind(alert.kind)]
        return f"{what} since {began:%b} {began.day}, {began:%H:%M}"

    @property
    def against(self) -> str:
        alert = self.alert
        if alert.is_new_work:
            return f"against {percent(alert.baseline)} of all runs before"
        return f"up from {(a_day if alert.kind == Alert.Kind.SPEND else percent)(alert.baseline)}"

    @property
    def cause(self) -> str:
        """What there is to add to the rise."""
        adds_nothing = self.shared in ([], [_in_words(self.alert.trait, _TRAIT_WORDS)])
        shared = "" if adds_nothing else f"The new failures share {' and '.join(self.shared)}."
        largest = f"The largest part is “{self.mostly}”." if self.mostly else ""
        return f"{largest} {shared}".strip()

    @property
    def summary(self) -> str:
        """With no finding's words, so that it can be mailed."""
        return f"{self.alert.rubric.name}: {self.rise}, {self.against}. {self.cause}".strip()

    @property
    def scope(self) -> Scope:
        return scope_of(self.alert)

    @property
    def baseline_scope(self) -> Scope | None:
        first, last = self.alert.baseline_from, self.alert.baseline_to
        return replace(self.scope, first=first, last=last) if first and last else None

    @property
    def tab(self) -> str:
        """Of the rubric's page, where its figure stands."""
        return {Alert.Kind.CRITERION: "", Alert.Kind.SPEND: "spend"}.get(Alert.Kind(self.alert.kind), "loop")

    @property
    def _criterion(self) -> str:
        return self.alert.rubric.name_of(self.alert.criterion)


def scope_of(alert: Alert, first: date | None = None, last: date | None = None) -> Scope:
    """Its runs, by default in the days of its rise."""
    zone = timezone.get_default_timezone()
    first = first or timezone.localdate(alert.began_at, zone)
    last = last or timezone.localdate(alert.until, zone)
    return Scope(alert.rubric, first, last, zone).with_trait(alert.trait)


def entries_of(alert: Alert, measure: str) -> QuerySet[Entry]:
    """Those of the rise."""
    return having(scope_of(alert).entries_ever.filter(at__range=(alert.began_at, alert.until)), measure)


def explain(alert: Alert) -> Explained:
    if alert.kind == Alert.Kind.SPEND:
        return _of_spend(alert)
    measure, of = alert.measures
    during = entries_of(alert, of)
    first = list(during.order_by("at")[:SAMPLE])
    latest = first if len(first) < SAMPLE else list(during.order_by("-at")[:SAMPLE])
    earlier = having(Entry.objects.filter(rubric=alert.rubric_id, at__lt=alert.began_at), of)
    failed = [entry for entry in first if measure in entry.counts]
    others = [*earlier.order_by("-at")[:SAMPLE], *(entry for entry in first if measure not in entry.counts)]
    elsewhere = _traits(alert, others)
    shared = [
        _in_words(trait, _TRAIT_WORDS)
        for trait, sharing in _traits(alert, failed).items()
        if trait == alert.trait or _stands_out(sharing, len(failed), elsewhere[trait] / max(len(others), 1))
    ]
    findings = Finding.objects.filter(criterion=alert.criterion, refuted=False).select_related("run__version")
    examples = [one for entry in failed[-3:] for one in findings.filter(run=entry.run_id).order_by("pk")[:1]]
    rate = sum(measure in entry.counts for entry in latest) / max(len(latest), 1)
    mostly = _commonest_reason(failed) if alert.kind == Alert.Kind.ESCALATIONS else ""
    return Explained(alert, rate, shared, examples, mostly)


def _commonest_reason(escalated: list[Entry]) -> str:
    reasons = names_in(Counter(measure for entry in escalated for measure in entry.counts), "stop")
    return reason_in_words(Kind.REVIEW, reasons[0]) if reasons else ""


def _of_spend(alert: Alert) -> Explained:
    scope = scope_of(alert)
    spent = scope.spend()[alert.rubric_id]
    dearest = max(Spend.Kind, key=lambda kind: spent[f"nano_usd:{kind}"])
    return Explained(alert, spent["nano_usd"] / NANO / scope.days, mostly=str(dearest.label))


def _stands_out(sharing: int, failures: int, share_elsewhere: float) -> bool:
    """Whether so many of a rise's failures have a trait that this is neither usual nor chance."""
    share = sharing / failures
    return share >= 0.75 and share - share_elsewhere >= 0.25 and share_elsewhere**sharing < 0.02


def _traits(alert: Alert, entries: list[Entry]) -> Counter[str]:
    is_judged = alert.criterion in alert.rubric.version.judged_ids
    return Counter(trait for entry in entries for trait in entry.traits(is_judged))


def _in_words(trait: str, words: dict[str, str]) -> str:
    kind, _, name = trait.partition(":")
    return words.get(kind, "").format(name)
