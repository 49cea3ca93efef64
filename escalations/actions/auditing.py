"""An audit goes to its reviewers one after another. The caller holds the run's lock, but for `settle`."""

import random

from escalations.actions.opening import open_escalation
from escalations.audits import Audit
from escalations.models import Disagreement, Exclusion, Kind
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import OutOfDate
from reviewloop.core.models import User
from reviewloop.runs import actions as runs
from reviewloop.runs.models import Run


def sample_for_audit(run: Run) -> None:
    if random.random() < run.version.rules.review.audit_rate:
        open_escalation(run, Kind.AUDIT)


def continue_audit(run: Run) -> None:
    """Someone has just answered it."""
    answers = Audit.of(run).answers
    if len(answers) >= run.version.rules.review.audit_reviewers:
        end_audit(run)
        return
    open_escalation(run, Kind.AUDIT)
    for answer in answers:
        run.exclusions.create(user_id=answer.by_id, why=Exclusion.Why.AUDITED)
    runs.touch(run)


def end_audit(run: Run) -> None:
    if Audit.of(run).is_disputed:
        Disagreement.objects.create(run=run)
    runs.touch(run)


def settle(disagreement: Disagreement, was_right: bool, verdicts: dict[str, bool], *, actor: User) -> None:
    with writing():
        run = runs.locked(disagreement.run_id)
        unsettled = Disagreement.objects.filter(pk=disagreement.pk, settled_by=None)
        if not unsettled.update(settled_by=actor, was_right=was_right, verdicts=verdicts):
            raise OutOfDate("This has already been settled.")
        runs.touch(run)
        audit.record("audit.settled", actor=actor, run_id=run.pk)
