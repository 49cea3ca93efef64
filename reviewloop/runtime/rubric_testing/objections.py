"""Why a version should not go out without a reason: for the studio's gate and for `test` alike."""

from collections.abc import Iterator
from dataclasses import dataclass

from reviewloop.runtime.rubric_testing.calibration import Copy
from reviewloop.runtime.rubric_testing.proof import AnyCase, Proof, TestCase


@dataclass(frozen=True)
class Objection:
    what: str
    case: TestCase | None = None
    planted: Copy | None = None

    def __str__(self) -> str:
        return f"{self.case.title}: {self.what}" if self.case else self.what


def objections_to(proof: Proof[AnyCase]) -> list[Objection]:
    found = [Objection(change.what) for change in proof.changes if change.looser]
    found += [Objection("; ".join(one.faults), one.case) for one in proof.failing]
    found += [
        Objection("it is flawed, and would no longer be held back", one.case)
        for one in proof.tested
        if one.let_through and not one.faults
    ]
    if proof.to_ask:
        return [*found, Objection(f"{len(proof.to_ask)} draft(s) have not been judged or checked yet")]
    if not proof.judge_left_out:
        unasked = f"the judge cannot be asked whether it fails. {proof.no_judge}"
        found += [Objection(unasked, one.case) for one in proof.tested if one.needs_the_judge]
    for case, copy in proof.lost:
        lost = f"a planted {copy.kind} is no longer caught, as it was by {', '.join(copy.caught_by)}"
        found.append(Objection(lost, case, copy))
    return found + list(map(Objection, _blind_spots(proof)))


def _blind_spots(proof: Proof[AnyCase]) -> Iterator[str]:
    """What could hide that this version catches less than the current one."""
    current = proof.current
    if not current:
        return
    if any(copy.reviewed.judge_erred for copy in proof.formerly):
        yield "the current version's judge gave no verdict on a planted error, so they cannot be compared"
    still = [(one.judge, one.check) for one in proof.rules.judged if one.severity == "blocker"]
    changed = [
        one.id for one in current.judged if one.severity == "blocker" and (one.judge, one.check) not in still
    ]
    if changed and any(copy.reviewed.pending for copy in proof.formerly):
        yield f"{', '.join(changed)} is changed or gone, and no judge can be asked what that lets through"
    caught = {copy.kind for probe in proof.probes for copy in probe.copies if copy.caught_by}
    for kind in proof.rules.calibration.not_relevant:
        if kind in caught and kind not in current.calibration.not_relevant:
            yield f"{kind} is caught now, and would no longer be tested"
