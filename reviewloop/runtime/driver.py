"""Takes a run's steps until it stops or has to wait."""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial

from reviewloop.engine import loop, rounds
from reviewloop.engine.facts import Facts
from reviewloop.engine.history import Call, History, Role, Round, StopReason
from reviewloop.engine.item import storable
from reviewloop.engine.prompts import Request
from reviewloop.engine.steps import Ask, CheckOutside, Stop, TakeDraft
from reviewloop.runtime.llm import models
from reviewloop.runtime.llm.calling import call_model
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure
from reviewloop.runtime.outside import OutsideChecker, check_outside

# A call may outlast its run's deadline by a little, so that a draft nearly written is not thrown away.
SHORTEST_CALL_S, LONGEST_CALL_S = 30, 600
LONGEST_BACKOFF_S = 60


@dataclass(frozen=True)
class Wait:
    """Come back later. Nothing sleeps here, so that a worker can spend its thread on another run."""

    why: str
    seconds: float
    rate_limited: bool = False  # other runs would be turned away too


@dataclass(frozen=True)
class Hold:
    """Come back once this is mended. The run's clock stands still meanwhile."""

    why: str


@dataclass
class Driver:
    facts: Facts
    history: History
    deadline: float  # as time.time()
    ask: models.Ask = call_model
    note: Callable[[Round | None, Call | None], None] = lambda round, call: None
    save: Callable[[], None] = lambda: None  # what was noted: before each wait for a model or a program
    gate: Callable[[], Stop | Wait | Hold | None] = lambda: None  # asked before each model call
    failures: int = 0  # of the call that is due now
    last_failure: str = ""
    outside: OutsideChecker = check_outside

    def run_to_the_end(self) -> Stop:
        """For a caller with a thread to spare. Raises Blocked where a worker would hold the run."""
        while not isinstance(outcome := self.run(), Stop):
            if isinstance(outcome, Hold):
                raise Blocked(outcome.why)
            time.sleep(outcome.seconds)
        return outcome

    def run(self) -> Stop | Wait | Hold:
        while True:
            late = time.time() >= self.deadline
            match step := loop.next_step(self.facts, self.history, out_of_time=late and not self.failures):
                case Stop():
                    return step
                case TakeDraft(text):
                    self._record(rounds.open_round(self.facts, self.history, text))
                case CheckOutside():
                    self._check_outside(step)
                case Ask(requests) if late:
                    why = f"the time ran out while {self.last_failure}"
                    if stop := self._give_up(requests[0], why):
                        return stop
                case Ask(requests):
                    self.save()
                    if pause := self.gate() or self._ask(requests):
                        return pause

    def _check_outside(self, step: CheckOutside) -> None:
        self.save()
        results = [self.outside(criterion, self.facts.input, step.round.draft) for criterion in step.criteria]
        self._record(rounds.after_outside_checks(self.facts, step.round, results))

    def _ask(self, requests: tuple[Request, ...]) -> Stop | Wait | Hold | None:
        failure = None
        for request, answer in self._answers(requests):
            try:
                self._record(*rounds.after_reply(self.facts, self.history, request, answer()))
            except ModelFailure as error:
                failure = error
        match failure:
            case None:
                self.failures = 0
                return None
            case Blocked():
                return Hold(str(failure))
            case Busy():
                return self._back_off(failure)
        return self._give_up(requests[0], storable(str(failure)))

    def _answers(self, requests: tuple[Request, ...]) -> Iterator[tuple[Request, Callable[[], rounds.Reply]]]:
        timeout = min(max(self.deadline - time.time(), SHORTEST_CALL_S), LONGEST_CALL_S)
        if len(requests) == 1:
            yield requests[0], partial(self.ask, requests[0], timeout)
            return
        with ThreadPoolExecutor(len(requests)) as pool:
            pending = {pool.submit(self.ask, request, timeout): request for request in requests}
            for future in as_completed(pending):
                yield pending[future], future.result
                self.save()

    def _back_off(self, failure: Busy) -> Wait:
        self.failures += 1
        self.last_failure = str(failure)
        backoff = min(2 ** min(self.failures - 1, 10), LONGEST_BACKOFF_S) * random.uniform(0.5, 1)
        seconds = min(failure.retry_after or backoff, self.deadline - time.time())
        return Wait(self.last_failure, max(seconds, 0), failure.rate_limited)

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
