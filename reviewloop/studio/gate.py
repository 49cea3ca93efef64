"""Publishing a rubric. Its test cases, its planted errors or a looser safeguard may stop that."""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from django.db.models import F

from reviewloop.core.db import release_connection, writing
from reviewloop.core.errors import Forbidden
from reviewloop.core.guard import reach
from reviewloop.core.models import DEFAULT_TEAM, User
from reviewloop.core.prices import current_prices
from reviewloop.core.teams import known_team
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import require_text
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.rubrics import actions
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.runs.billing.brakes import CallContext, Meter
from reviewloop.runs.models import Spend
from reviewloop.runtime.llm.failures import Blocked, Busy
from reviewloop.runtime.reviewing import Reviewer, if_possible
from reviewloop.runtime.rubric_testing.objections import Objection, objections_to
from reviewloop.runtime.slow_checks import run_slow_check
from reviewloop.runtime.vetting import vetted_rubric
from reviewloop.studio import cases
from reviewloop.studio.models import Case, RubricDraft, Trial, team_of
from reviewloop.studio.proof import Examiner, Proof

MAX_NOTE = 500
MAX_REASON = 500
CASES_AT_ONCE = 4


class Stopped(BadInput):
    def __init__(self, objections: list[Objection]) -> None:
        super().__init__("\n".join(map(str, objections)))
        self.objections = objections


class Gate:
    def __init__(self, source: str, team: str | None = None) -> None:
        self.source = source.replace("\r\n", "\n")
        self.rules = vetted_rubric(source, current_prices())
        self.team = team_of(self.rules.slug) or team or DEFAULT_TEAM
        if team not in (None, self.team):
            raise Rubric.taken(self.rules.slug)
        rubric = Rubric.objects.select_related("current").filter(slug=self.rules.slug).first()
        self.current = rubric.current if rubric else None
        self.examiner = Examiner(self.rules, plants=True, current=_readable(self.current))
        self.trouble = ""  # why the judge could not be asked about all of it

    @classmethod
    def for_admin(cls, admin: User, source: str, team: str | None) -> "Gate":
        """For a rubric that may be new. It refuses a slug that is beyond their teams or their token."""
        slug = parse_rubric(source).slug
        if admin.only_rubrics is not None and slug not in admin.only_rubrics:
            raise Forbidden("This token is limited to other rubrics.")
        owner = team_of(slug)
        if owner and owner not in admin.teams_in_sight:
            raise Rubric.taken(slug)
        team = known_team(team, admin) if team else owner or admin.usual_team
        reach(Rubric(slug=slug, team_id=team))
        return cls(source, team)

    @property
    def changes_nothing(self) -> bool:
        return self.current is not None and self.current.source.strip() == self.source.strip()

    def cases(self) -> list[Case]:
        return list(cases.to_test(self.rules.slug, Trial.Kind.GATE))

    def ask(self, seconds: float = math.inf, after_each: Callable[[], object] = lambda: None) -> None:
        """Shows the cases to the judge and the slow checks. What is left unasked becomes an objection."""
        deadline = time.monotonic() + seconds
        actions.require_teams_own(self.rules, self.team)
        rubric_id = self.current.rubric_id if self.current else None
        meter = Meter(CallContext(), Spend.Kind.STUDIO, rubric_id, team=self.team)
        live = Reviewer(if_possible(meter), run_slow_check, patient=seconds == math.inf)

        def test(case: Case) -> None:
            try:
                if time.monotonic() < deadline:
                    self.examiner.test(case, live)
            finally:
                release_connection()

        pool = ThreadPoolExecutor(CASES_AT_ONCE)
        try:
            for _ in pool.map(test, self.cases()):
                after_each()
        except (Busy, Blocked) as failure:
            self.trouble = str(failure)
        finally:
            pool.shutdown(cancel_futures=True)

    @cached_property
    def proof(self) -> Proof:
        return self.examiner.prove(self.cases())

    @cached_property
    def objections(self) -> list[Objection]:
        found = objections_to(self.proof)
        if self.current and not self.examiner.current:
            found.append(
                Objection("The current version can no longer be read, so the two cannot be compared.")
            )
        if self.trouble and self.proof.to_ask:
            found.append(Objection(self.trouble))
        return found

    @property
    def warnings(self) -> list[str]:
        warnings = actions.warnings_in_service(self.rules)
        if self.proof.tested and self.proof.no_judge:
            warnings.append(f"The judged criteria were not tested. {self.proof.no_judge}")
        current = self.examiner.current
        if current and not self.proof.tested and (gone := current.by_id.keys() - self.rules.by_id.keys()):
            warnings.append(f"No test case shows what gets through without {', '.join(sorted(gone))}.")
        return warnings

    def require_passage(self, reason: str) -> None:
        """With a reason, objections do not stop it."""
        require_text("the reason", reason, MAX_REASON)
        if self.objections and not reason.strip():
            raise Stopped(self.objections)

    def publish(
        self, note: str = "", reason: str = "", *, based_on: int | None = None, actor: User | None
    ) -> tuple[RubricVersion, bool]:
        """A reason that was needed is logged, and kept with the version."""
        self.require_passage(reason)
        compared_with = self.current.number if self.current else 0
        with writing():
            published = actions.publish(
                self.source,
                note,
                based_on=compared_with if based_on is None else based_on,
                waiver=reason.strip() if self.objections else "",
                team=self.team,
                actor=actor,
            )
            drafts = RubricDraft.objects.filter(slug=self.rules.slug).exclude(source=None)
            spent = [one.pk for one in drafts if one.source == self.source or one.is_only_begun]
            drafts.filter(pk__in=spent).update(source=None, window="", revision=F("revision") + 1)
        return published


def _readable(version: RubricVersion | None) -> engine.Rubric | None:
    try:
        return version.rules if version else None
    except BadInput:  # it may name a plug-in that is gone, which is what the next version mends
        return None
