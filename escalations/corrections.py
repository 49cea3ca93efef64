"""The texts that people changed, each beside the draft that they began with."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from escalations import merge_patch
from escalations.models import Action, Decision
from reviewloop.core import audit
from reviewloop.core.downloads import in_chunks
from reviewloop.core.models import User
from reviewloop.engine.reviews.results import Finding, finding_json
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.history import load_rounds
from reviewloop.runs.models import Run


@dataclass(frozen=True)
class Correction:
    run: Run
    round: int | None  # None if the person wrote it from nothing
    input: dict[str, Any]
    before: str
    after: str
    findings: list[Finding]
    reason: str

    def as_json(self) -> dict[str, Any]:
        return {
            "run_id": str(self.run.uid),
            "input": self.input,
            "before": self.before,
            "after": self.after,
            "findings": [finding_json(finding) for finding in self.findings],
            "reason": self.reason,
        }


def decided(rubric: Rubric, user: User | None) -> QuerySet[Decision]:
    """Those on a text that someone read, which have taken effect and still have that text."""
    decisions = Decision.visible_to(user).filter(run__rubric=rubric, commit_at=None, run__erased_at=None)
    return decisions.filter(in_bulk=False).select_related("run__texts")


def correcting(rubric: Rubric, user: User | None) -> QuerySet[Decision]:
    """An edit that a second look changed again, or refused, is no correction."""
    undone = Decision.objects.filter(escalation__edit=OuterRef("pk"), commit_at=None).exclude(
        action=Action.APPROVE
    )
    changed = decided(rubric, user).filter(action__in=[Action.EDIT, Action.SEND_BACK], unchanged=False)
    return changed.exclude(Exists(undone))


def corrections_of(decisions: list[Decision]) -> Iterator[Correction]:
    patched = Decision.objects.filter(run__in=[one.run_id for one in decisions], commit_at=None)
    patches = defaultdict(list)
    for id, run_id, patch in patched.order_by("-pk").values_list("pk", "run", "input_replaced"):
        patches[run_id].append((id, patch))
    for decision in decisions:
        run, input = decision.run, decision.run.texts.input
        for id, patch in patches[run.pk]:  # back to the input that this text was written for
            input = merge_patch.applied(input, patch) if patch and id > decision.pk else input
        round = load_rounds(run)[decision.round - 1] if decision.round else None
        before, findings = (round.draft, round.review.findings) if round else ("", [])
        yield Correction(run, decision.round, input, before, decision.text or "", findings, decision.reason)


def export(rubric: Rubric, *, actor: User | None) -> Iterator[str]:
    """As JSON Lines."""
    audit.record("corrections.exported", actor=actor, rubric=rubric.slug, subject=rubric.slug)
    corrections = (
        one for chunk in in_chunks(correcting(rubric, actor), 100) for one in corrections_of(chunk)
    )
    return (json.dumps(one.as_json(), ensure_ascii=False) + "\n" for one in corrections)
