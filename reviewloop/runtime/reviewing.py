"""One review of one text, as the loop would make it: for the library, the API, the desk and the studio."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from reviewloop.engine.loop import rounds
from reviewloop.engine.loop.history import Author, Call, History
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome, Result, Review
from reviewloop.engine.rubrics.rubric import Bounds, Criterion, Rubric
from reviewloop.runtime.driver import Driver
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure
from reviewloop.runtime.llm.models import Ask, can_ask
from reviewloop.runtime.slow_checks import SlowChecker

# While someone waits for the answer.
PROMPT_TRIES, PROMPT_WAIT_S, PROMPT_CALL_S = 3, 10, 120


class NotAsked(Exception):
    """Raised in place of asking a model, or running a slow check. The review ends there."""

    def __init__(self, about: Request | Criterion) -> None:
        self.about = about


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
        return any(result.judge_failed for result in self.review.results)


ReviewText = Callable[[Facts, str], Reviewed]


def never_ask(request: Request, timeout: float) -> rounds.Reply:
    raise NotAsked(request)


def never_run(criterion: Criterion, facts: Facts, draft: str) -> Result:
    raise NotAsked(criterion)


@dataclass(frozen=True)
class Reviewer:
    """Unless it is given a judge to ask and a way to run slow checks, it runs the quick checks alone."""

    ask: Ask = never_ask
    run_slow_check: SlowChecker = never_run
    patient: bool = False  # it waits for a busy model, rather than raise Busy

    def __call__(
        self, facts: Facts, draft: str, *, only: list[Criterion] | None = None, known: Sequence[Result] = ()
    ) -> Reviewed:
        """`known` are slow criteria's results on this very text, which are not asked for again."""
        criteria = facts.rubric.criteria if only is None else only
        facts = Facts.to_check(facts.rubric.model_copy(update={"criteria": criteria}), facts.subject)
        history = History(draft)
        round = rounds.open_round(facts, history, draft, Author.CALLER)
        unreached = {result.criterion for result in round.review.having(Outcome.NOT_REACHED)}
        known = [result for result in known if result.criterion in unreached and round.review.complete]
        history.rounds.append(rounds.after_slow_checks(facts, round, known))
        deadline = time.time() + facts.rubric.loop.timeout_s
        driver = Driver(facts, history, ask=self.ask, deadline=deadline, run_slow_check=self.run_slow_check)
        try:
            driver.run_to_the_end() if self.patient else driver.run()
        except NotAsked as unasked:
            return Reviewed(history.rounds[0].review, unasked.about, history.calls)
        return Reviewed(history.rounds[0].review, None, history.calls)


def facts_for(rubric: Rubric, subject: Subject) -> Facts:
    """Without the bounds that were set for a whole loop."""
    return Facts.to_check(rubric.model_copy(update={"loop": Bounds()}), subject)


def if_possible(ask: Ask) -> Ask:
    """Where no model is set, the judge is left out, and the slow checks still get their turn."""
    return lambda request, timeout: (ask if can_ask(request) else never_ask)(request, timeout)


def promptly(ask: Ask) -> Ask:
    """For when someone waits: a judge that cannot answer soon gives no verdict, and says why."""

    def ask_promptly(request: Request, timeout: float) -> rounds.Reply:
        tries = count(1)
        while True:
            try:
                return ask(request, min(timeout, PROMPT_CALL_S))
            except (Busy, Blocked) as failure:
                time.sleep(wait_before_next_try(failure, next(tries)))

    return ask_promptly


def wait_before_next_try(failure: ModelFailure, tries: int) -> float:
    """While someone waits. If there is to be no other try, it raises a failure that says so."""
    seconds = failure.wait_s(tries) if isinstance(failure, Busy) else math.inf
    if failure.paid or tries == PROMPT_TRIES or seconds > PROMPT_WAIT_S:
        final = ModelFailure(str(failure))
        final.paid = failure.paid
        raise final from None
    return seconds
