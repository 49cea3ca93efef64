"""The runs behind a figure or an alert."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet

from reviewloop.core.models import User
from reviewloop.trends.counting import CRITERION_MEASURES, measures_in
from reviewloop.trends.explaining import entries_of
from reviewloop.trends.forms import scope_from
from reviewloop.trends.models import Alert, Entry
from reviewloop.trends.scope import Scope

_WITH_FINDINGS = (*CRITERION_MEASURES, "survived", "trade")
_OF_AUDITS = {
    "judge_texts": "answered in an audit",
    "judge_differ": "people differ from the judge",
    "people_texts": "answered by several people",
    "people_differ": "people differ",
    "unanswered": "found wrong, not answered",
    "disputed": "the judge was disputed at the desk",
}
_TITLES = {
    "unaided": "released without a person",
    "stopped": "errors stopped",
    "escaped": "escaped errors",
    "mended": "passed once code had mended them",
    "failed_first": "failed at first",
    "open": "left open",
    "verdict": "runs",
    "escalated": "went to a person",
    "refused": "refused tool calls",
    "would_stop": "would have been stopped",
    "would_repair": "would have gone back to the model",
    "would_escalate": "would have gone straight to a person",
    "would_hold": "would have been held for a person",
    "would_escape": "passed, and found wrong in an audit",
} | _OF_AUDITS


@dataclass(frozen=True)
class Behind:
    scope: Scope
    measure: str
    entries: QuerySet[Entry]

    @property
    def criterion(self) -> str:
        """Whose findings explain it, if any."""
        kind, _, rest = self.measure.partition(":")
        return rest.partition(":")[0] if kind in _WITH_FINDINGS else ""

    @property
    def title(self) -> str:
        return " or ".join(map(self._in_words, measures_in(self.measure)))

    def _in_words(self, measure: str) -> str:
        kind, _, name = measure.partition(":")
        if kind.endswith("_by") and name.isdecimal():
            # Only someone who is counted here is named, or any id would give a name away.
            counted = self.scope.entries(measure).exists()
            name = str(User.of_all_teams().get(pk=int(name))) if counted else name
        elif self.scope.rubric and kind in (*CRITERION_MEASURES, *_OF_AUDITS, "verdict"):
            name = self.scope.rubric.name_of(name)
        return ": ".join(filter(None, [_TITLES.get(kind, kind.replace("_", " ")), name]))


def runs_behind_from(query: Mapping[str, Any], user: User) -> Behind:
    scope = scope_from(query, user)
    if not query.get("alert"):
        measure = query.get("measure", "")[:1000] or "runs"
        return Behind(scope, measure, scope.entries(measure))
    alert = Alert.find(user, "rubric__current", pk=query["alert"][:18])
    first, last = (at.astimezone(scope.zone).date() for at in (alert.began_at, alert.until))
    scope = replace(scope, rubric=alert.rubric, first=first, last=last).with_trait(alert.trait)
    measure, _ = alert.measures
    return Behind(scope, measure, entries_of(alert, measure))
