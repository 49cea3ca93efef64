"""Takes a run's steps until it stops or has to wait."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextvars import copy_context
from dataclasses import KW_ONLY, dataclass, replace
from typing import NoReturn, assert_never

from reviewloop.engine.loop import rounds
from reviewloop.engine.loop import rules as loop
from reviewloop.engine.loop.history import Author, Call, History, Role, Round, StopReason
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.steps import Ask, Feedback, RunSlowChecks, Step, Stop, TakeDraft
from reviewloop.engine.requests.item import storable
from reviewloop.engine.reviews.facts import Facts
from reviewloop.runtime import tracing
from reviewloop.runtime.llm import models
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure, NotYet, OverBudget
from reviewloop.runtime.slow_checks import SlowChecker, run_slow_check

# A call may outlast its run's deadline by a little, so that a draft nearly written is not thrown away.
SHORTEST_CALL_S = 30

Answered = tuple[Request, rounds.Reply | ModelFailure]


@dataclass
class DraftAwaited(Exception):
    IS_A_PAUSE = True  # and no error, in a trace

    feedback: Feedback


def await_draft(feedback: Feedback) -> NoReturn:
    raise DraftAwaited(feedback)


@dataclass
class Driver:
    facts: Facts
    history: History
    _: KW_ONLY
    ask: models.Ask
    deadline: float  # as time.time()
    run_slow_check: SlowChecker = run_slow_check
    caller: Callable[[Feedback], str] = await_draft  # gives the next draft, where the caller writes
    note: Callable[[Round | None, Call | None], None] = lambda round, call: None
    save: Callable[[], None] = lambda: None  # what was noted: before each wait for a model or a program
    failures: int = 0  # of the call that is due now
    last_failure: str = ""

    def run(self) -> Stop:
        """Raises Busy or Blocked rather than sleep, so that a worker can spend its thread on another job."""
        step = self._next_step()
        while not isinstance(step, Stop):
            number = self._round_of(step)
            with tracing.span(f"round {number}", {"reviewloop.round": number}):
                while not isinstance(step, Stop) and self._round_of(step) == number:
                    step = self._take(step) or self._next_step()
                self._note_verdicts(number)
        return step

    def run_to_the_end(self) -> Stop:
        """For a caller with a thread to spare."""
        while True:
            try:
                return self.run()
            except Busy as failure:
                time.sleep(self.wait_s(failure))

    @property
    def call_timeout_s(self) -> float:
        return max(self.deadline - time.time(), SHORTEST_CALL_S)

    def wait_s(self, failure: Busy) -> float:
        return max(min(failure.wait_s(self.failures), self.deadline - time.time()), 0)

    def _next_step(self) -> Step:
        late = time.time() >= self.deadline
        return loop.next_step(self.facts, self.history, out_of_time=late and not self.failures)

    def _round_of(self, step: Step) -> int:
        if isinstance(step, RunSlowChecks):
            return step.round.number
        return step.requests[0].round if isinstance(step, Ask) else len(self.history.rounds) + 1

    def _note_verdicts(self, number: int) -> None:
        for round in self.history.rounds[number - 1 : number] if tracing.is_on() else ():
            tracing.note({"reviewloop.round.by": round.by, "reviewloop.round.passed": round.review.passed})
            for result in round.review.results:
                verdict = {
                    "gen_ai.evaluation.name": result.criterion,
                    "gen_ai.evaluation.score.label": result.outcome,
                }
                tracing.note(verdict, event="gen_ai.evaluation.result")

    def _take(self, step: TakeDraft | RunSlowChecks | Feedback | Ask) -> Stop | None:
        match step:
            case TakeDraft(text, by):
                self._record(rounds.open_round(self.facts, self.history, text, by))
            case RunSlowChecks(round, criteria):
                self.save()
                results = [self.run_slow_check(criterion, self.facts, round.draft) for criterion in criteria]
                self._record(rounds.after_slow_checks(self.facts, round, results))
            case Feedback():
                self.save()
                self._record(rounds.open_round(self.facts, self.history, self.caller(step), Author.CALLER))
            case Ask(requests):
                if self.failures and time.time() >= self.deadline:
                    return self._give_up(requests[0], f"the time ran out while {self.last_failure}")
                self.save()
                return self.take_answers(self._answers(requests))
            case _:
                assert_never(step)
        return None

    def take_answers(self, answers: Iterable[Answered]) -> Stop | None:
        failure = None
        for request, answer in answers:
            if not isinstance(answer, ModelFailure):
                self._record(*rounds.after_reply(self.facts, self.history, request, answer))
                continue
            failure = answer
            if failure.paid:
                self._record(None, replace(rounds.call_of(self.history, request, failure.paid), usable=False))
        match failure:
            case None:
                self.failures = 0
                return None
            case NotYet() | Blocked():
                raise failure
            case Busy():
                self.failures, self.last_failure = self.failures + 1, str(failure)
                raise failure
            case OverBudget():
                return loop.stop(self.facts, self.history, StopReason.BUDGET, str(failure))
        return self._give_up(request, storable(str(failure)))

    def _answers(self, requests: tuple[Request, ...]) -> Iterator[Answered]:
        if len(requests) == 1:
            yield self._answered(requests[0])
            return
        with ThreadPoolExecutor(len(requests)) as pool:
            pending = [pool.submit(copy_context().run, self._answered, request) for request in requests]
            for future in as_completed(pending):
                yield future.result()
                self.save()

    def _answered(self, request: Request) -> Answered:
        try:
            return request, self.ask(request, self.call_timeout_s)
        except ModelFailure as failure:
            return request, failure

    def _give_up(self, request: Request, why: str) -> Stop | None:
        self.failures = 0
        if request.role == Role.WRITER:
            return loop.stop(self.facts, self.history, StopReason.MODEL_ERROR, why)
        self._record(rounds.without_verdict(self.facts, self.history.rounds[request.round - 1], why))
        return None

    def _record(self, round: Round | None, call: Call | None = None) -> None:
        self.note(round, call)
        if round:
            self.history.rounds[round.number - 1 : round.number] = [round]
        if call:
            self.history.calls.append(call)
