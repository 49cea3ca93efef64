"""Publishing a rubric, which its test cases and planted errors may stop."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F

from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict
from reviewloop.core.models import DEFAULT_TEAM, User
from reviewloop.core.prices import current_prices
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import require_text
from reviewloop.rubrics import actions
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.runtime.vetting import vetted_rubric
from reviewloop.studio import cases
from reviewloop.studio.models import Case, RubricDraft, Trial, team_of
from reviewloop.studio.proof import Examiner, Proof

MAX_REASON = 500


class Stopped(Conflict):
    pass


@dataclass(frozen=True)
class Objection:
    what: str
    case: Case | None = None

    def __str__(self) -> str:
        return f"{self.case.title}: {self.what}" if self.case else self.what


class Gate:
    def __init__(self, source: str, team: str | None = None) -> None:
        self.source = source.replace("\r\n", "\n")
        self.rules = vetted_rubric(source, current_prices())
        self.team = team_of(self.rules.slug) or team or DEFAULT_TEAM
        if team not in (None, self.team):
            raise Rubric.taken(self.rules.slug)
        rubric = Rubric.objects.select_related("current").filter(slug=self.rules.slug).first()
        self.current = rubric.current if rubric else None
        self.examiner = Examiner(self.rules, plants=True)
        with suppress(BadInput):  # it may name a plug-in that is gone, which is what this version mends
            self.examiner = Examiner(self.rules, True, self.current.rules if self.current else None)

    @property
    def changes_nothing(self) -> bool:
        return self.current is not None and self.current.source.strip() == self.source.strip()

    def cases(self) -> list[Case]:
        return list(cases.to_test(self.rules.slug, Trial.Kind.GATE))

    @cached_property
    def proof(self) -> Proof:
        return self.examiner.prove(self.cases())

    @cached_property
    def objections(self) -> list[Objection]:
        proof = self.proof
        found = [Objection("; ".join(one.faults), one.case) for one in proof.failing]
        found += [
            Objection("it is flawed, and would no longer be held back", one.case)
            for one in proof.tested
            if one.let_through and not one.faults
        ]
        if proof.to_ask:
            return [*found, Objection(f"{len(proof.to_ask)} draft(s) have not been judged or checked yet")]
        found += [
            Objection(f"the judge cannot be asked whether it fails. {proof.no_judge}", one.case)
            for one in proof.undecided
            if one.case.should_fail and not one.faults
        ]
        found += [
            Objection(
                f"a planted {copy.kind} is no longer caught, as it was by {', '.join(copy.caught_by)}", case
            )
            for case, copy in proof.lost
        ]
        return found + list(map(Objection, self._blind_spots()))

    def _blind_spots(self) -> Iterator[str]:
        """What could hide that this version catches less than the current one."""
        current = self.examiner.current
        formerly = self.proof.formerly
        if not current:
            return
        if any(copy.reviewed.judge_erred for copy in formerly):
            yield "the current version's judge gave no verdict on a planted error, so they cannot be compared"
        still = [(one.judge, one.check) for one in self.rules.judged if one.severity == "blocker"]
        changed = [
            one.id
            for one in current.judged
            if one.severity == "blocker" and (one.judge, one.check) not in still
        ]
        if changed and any(copy.reviewed.pending for copy in formerly):
            yield f"{', '.join(changed)} is changed or gone, and no judge can be asked what that lets through"
        caught = {copy.kind for probe in self.proof.probes for copy in probe.copies if copy.caught_by}
        for kind in self.rules.calibration.not_relevant:
            if kind in caught and kind not in current.calibration.not_relevant:
                yield f"{kind} is caught now, and would no longer be tested"

    def publish(
        self, note: str = "", reason: str = "", *, based_on: int | None = None, actor: User | None
    ) -> tuple[RubricVersion, bool]:
        """With a reason, objections do not stop it. The reason is logged and kept with the version."""
        require_text("the reason", reason, MAX_REASON)
        objections = [] if self.changes_nothing else self.objections
        if objections and not reason.strip():
            raise Stopped("\n".join(map(str, objections)))
        compared_with = self.current.number if self.current else 0
        with writing():
            published = actions.publish(
                self.source,
                note,
                based_on=compared_with if based_on is None else based_on,
                waiver=reason.strip() if objections else "",
                team=self.team,
                actor=actor,
            )
            drafts = RubricDraft.objects.filter(slug=self.rules.slug, source=self.source)
            drafts.update(source=None, window="", revision=F("revision") + 1)
        return published
