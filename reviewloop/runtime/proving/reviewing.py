"""Reviews a draft once, as the loop would, as far as the reviewer can or may go."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from reviewloop.engine import rounds
from reviewloop.engine.facts import Facts
from reviewloop.engine.grounds import Place
from reviewloop.engine.history import Call, History
from reviewloop.engine.prompts import Request
from reviewloop.engine.results import Outcome, Result, Review
from reviewloop.engine.rubric import Bounds, Criterion, Rubric
from reviewloop.engine.steps import Stop
from reviewloop.runtime.driver import Driver, Hold, Wait
from reviewloop.runtime.llm import models
from reviewloop.runtime.llm.calling import call_model
from reviewloop.runtime.outside import OutsideChecker, check_outside


class NotAsked(Exception):
    """Raised in place of asking a model, or running an outside check. The review ends there."""

    def __init__(self, about: Request | Criterion) -> None:
        self.about = about


class Interrupted(Exception):
    def __init__(self, pause: Wait | Hold) -> None:
        self.pause = pause


@dataclass(frozen=True)
class Reviewed:
    review: Review
    pending: Request | Criterion | None = None  # what was not asked
    calls: Sequence[Call] = ()

    @property
    def failed(self) -> list[str]:
        """The blockers that found something."""
        return [result.criterion for result in self.review.blocked_by(Outcome.FAILED)]

    @property
    def errored(self) -> list[str]:
        return [result.criterion for result in self.review.blocked_by(Outcome.ERRORED)]

    @property
    def judge_erred(self) -> bool:
        return any(
            result.note.startswith(rounds.JUDGE_FAILED) for result in self.review.having(Outcome.ERRORED)
        )


# Takes the facts and a draft.
Reviewer = Callable[[Facts, str], Reviewed]


def facts_for(
    rubric: Rubric, input: dict[str, Any], today: date, model_written: Sequence[Place] = ()
) -> Facts:
    """With no writer, and none of the loop's own bounds."""
    return Facts(rubric.model_copy(update={"writer": None, "loop": Bounds()}), input, today, model_written)


def never_ask(request: Request, timeout: float) -> rounds.Reply:
    raise NotAsked(request)


def ask_if_possible(request: Request, timeout: float) -> rounds.Reply:
    return (call_model if models.can_ask(request) else never_ask)(request, timeout)


def never_run(criterion: Criterion, input: dict[str, Any], draft: str) -> Result:
    raise NotAsked(criterion)


@dataclass(frozen=True)
class Once:
    """A Reviewer. Unless it is `patient`, a busy model raises Interrupted rather than being waited for."""

    ask: models.Ask = call_model
    outside: OutsideChecker = check_outside
    patient: bool = False
    known: list[Result] = field(default_factory=list)  # verdicts that need not be asked for again

    def __call__(self, facts: Facts, draft: str) -> Reviewed:
        history = History(draft)
        round = rounds.open_round(facts, history, draft)
        unreached = {result.criterion for result in round.review.having(Outcome.NOT_REACHED)}
        known = [result for result in self.known if result.criterion in unreached and round.review.complete]
        history.rounds.append(rounds.after_outside_checks(facts, round, known))
        deadline = time.time() + facts.rubric.loop.timeout_s
        driver = Driver(facts, history, deadline, self.ask, outside=self.outside)
        try:
            outcome = driver.run_to_the_end() if self.patient else driver.run()
        except NotAsked as unasked:
            return Reviewed(history.rounds[0].review, unasked.about, history.calls)
        if not isinstance(outcome, Stop):
            raise Interrupted(outcome)
        return Reviewed(history.rounds[0].review, None, history.calls)
