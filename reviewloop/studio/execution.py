"""A worker's part in a trial. It goes through cases or stored drafts a chunk at a time, saving its place."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, assert_never

from django.conf import settings
from django.db.models import F

from reviewloop.core import leases
from reviewloop.core.db import release_connection, writing
from reviewloop.core.models import JobStatus
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import History, Role
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.runs.billing.brakes import CallContext, Meter
from reviewloop.runs.models import Run, Spend
from reviewloop.runtime.driver import Driver
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure, NotYet
from reviewloop.runtime.reviewing import PROMPT_TRIES, PROMPT_WAIT_S, Reviewer, if_possible, never_ask
from reviewloop.runtime.slow_checks import run_slow_check
from reviewloop.runtime.suggesting.policy import Policy
from reviewloop.runtime.suggesting.proposing import propose
from reviewloop.runtime.suggesting.suggestions import Suggester
from reviewloop.studio import backtests, cases, samples, suggesting
from reviewloop.studio.gate import Gate
from reviewloop.studio.learning.comparing import MOST_ERRORS, PAIRS, Errored, Replayed, require_no_error
from reviewloop.studio.learning.improving import PLAN, replay_of
from reviewloop.studio.models import Change, Trial, team_of
from reviewloop.studio.proof import Examiner

CALLS_AT_ONCE = 4
DRAFTS_AT_ONCE = 200  # when no call is made
MOST_WAITS = 15  # about ten minutes

One = TypeVar("One")
Done = TypeVar("Done")


def execute_trial(trial: Trial, context: CallContext) -> None:
    _Execution(trial, context).execute()


class _Execution:
    def __init__(self, trial: Trial, context: CallContext) -> None:
        self.trial, self.stopping = trial, context.stopping
        self.at_once = min(CALLS_AT_ONCE, settings.CONCURRENCY)
        rubric_id = Rubric.objects.filter(slug=trial.slug).values_list("pk", flat=True).first()
        self.meter = Meter(context, Spend.Kind.STUDIO, rubric_id, book=self._book, team=team_of(trial.slug))

    def execute(self) -> None:
        try:
            if self.trial.kills_its_workers:
                raise BadInput("It kept stopping its worker. The log has the cause.")
            self._work()
            leases.save(self.trial, status=JobStatus.DONE, trouble="")
        except (BadInput, Blocked) as error:  # an admin is watching, and can start it again
            leases.save(self.trial, status=JobStatus.FAILED, trouble=str(error))
        except Busy as failure:
            failures = self.trial.failures + (not isinstance(failure, NotYet))
            if failures > MOST_WAITS:
                leases.save(self.trial, status=JobStatus.FAILED, trouble=str(failure))
            else:
                leases.give_back(
                    self.trial, failure.wait_s(failures), failures=failures, trouble=str(failure)
                )

    def _work(self) -> None:
        match kind := Trial.Kind(self.trial.kind):
            case Trial.Kind.JUDGE | Trial.Kind.LOOP:
                self._sample()
            case Trial.Kind.CASES | Trial.Kind.PLANTED | Trial.Kind.GATE:
                self._cases()
            case Trial.Kind.BACKTEST:
                self._backtest()
            case Trial.Kind.IMPROVE:
                self._improve()
            case Trial.Kind.SUGGEST:
                self._suggest()
            case _:
                assert_never(kind)

    def _sample(self) -> None:
        tried = samples.Tried.of(self.trial)

        def save(**more: Any) -> None:
            leases.save(
                self.trial,
                result={"history": samples.HISTORY.dump_python(tried.history, mode="json"), **more},
            )
            release_connection()

        deadline = time.time() + tried.facts.rubric.loop.timeout_s
        try:
            stop = Driver(tried.facts, tried.history, ask=self.meter, deadline=deadline, save=save).run()
        except (Busy, Blocked):
            save()
            raise
        save(stop=samples.STOP.dump_python(stop, mode="json"))

    def _cases(self) -> None:
        trial, live = self.trial, Reviewer(if_possible(self._ask), run_slow_check)
        examiner = Examiner(parse_rubric(trial.source), plants=trial.kind != Trial.Kind.CASES)
        examiner = Gate(trial.source).examiner if trial.kind == Trial.Kind.GATE else examiner
        while chunk := list(
            cases.to_test(trial.slug, trial.kind).filter(pk__gt=trial.cursor)[: self.at_once]
        ):
            for case, _ in self._side_by_side(lambda case: examiner.test(case, live), chunk):
                self._advance(case.pk, 1)

    def _backtest(self) -> None:
        trial, rules = self.trial, parse_rubric(self.trial.source)
        scope = backtests.SCOPE.validate_python(trial.given)
        summary = backtests.SUMMARY.validate_python(trial.result or {"days": scope.days})
        reviewer = Reviewer(if_possible(self._ask) if scope.judge else never_ask, run_slow_check)
        waits = scope.judge or any(criterion.slow_check for criterion in rules.criteria)
        size = self.at_once if waits else DRAFTS_AT_ONCE
        while chunk := backtests.load(scope.runs.filter(pk__gt=trial.cursor)[:size]):
            if waits:  # saved one by one, since each may have been paid for
                batches: Any = (
                    [pair] for pair in self._side_by_side(lambda d: d.review(rules, reviewer), chunk)
                )
            else:
                batches = [[(draft, draft.review(rules, reviewer)) for draft in chunk]]
            for batch in batches:
                changes = list(filter(None, [summary.count(draft, *reviewed) for draft, reviewed in batch]))
                with writing(durable=False):
                    self._advance(
                        batch[-1][0].run.pk, len(batch), result=backtests.SUMMARY.dump_python(summary)
                    )
                    self._keep(changes)
            self._go_on()

    def _improve(self) -> None:
        trial, plan = self.trial, PLAN.validate_python(self.trial.given)
        old = RubricVersion.objects.get(rubric__slug=trial.slug, number=plan.version).rules
        new = parse_rubric(trial.source)
        pairs = list(trial.result.get("pairs", []))
        errors = list(trial.result.get("errors", []))

        def under_both(id: int) -> list[tuple[Replayed, Replayed]] | Errored:
            """Nothing for a run that has been erased."""
            run = Run.objects.filter(pk=id, erased_at=None).select_related("texts").first()
            try:
                return [(self._replay(run, old), self._replay(run, new))] if run else []
            except Errored as error:
                return error

        while chunk := plan.runs[trial.done : trial.done + self.at_once]:
            for id, outcome in self._side_by_side(under_both, chunk):
                with writing(durable=False):
                    if not isinstance(outcome, Errored):
                        pairs += PAIRS.dump_python(outcome, mode="json")
                    elif self._unerased([id]):
                        trial.learned_from.add(id)  # the cause may quote that run
                        errors.append(str(outcome))
                    self._advance(id, 1, result={"pairs": pairs, "errors": errors})
                if len(errors) > MOST_ERRORS * trial.total:
                    raise BadInput("too many inputs ended in an error, so there is no verdict.")

    def _replay(self, run: Run, rules: engine.Rubric) -> Replayed:
        def ask(request: Request, timeout: float) -> Reply:
            try:
                return self._ask(request, timeout)
            except ModelFailure as failure:
                # The loop goes on without a second opinion, and keeps no trace of why.
                if request.role == Role.CROSS_REVIEWER and not isinstance(failure, Busy | Blocked):
                    raise Errored(f"the second judge gave no verdict: {failure}") from None
                raise

        facts, draft = replay_of(run, rules)
        driver = Driver(facts, History(draft), ask=ask, deadline=time.time() + rules.loop.timeout_s)
        while True:
            try:
                stop = driver.run()
            except Busy as failure:  # a short wait is cheaper than beginning this input again
                seconds = driver.wait_s(failure)
                if driver.failures > PROMPT_TRIES or seconds > PROMPT_WAIT_S or self.stopping.wait(seconds):
                    raise
            else:
                require_no_error(rules, driver.history, stop)
                return Replayed.of(driver.history, stop)

    def _unerased(self, ids: list[int]) -> set[int]:
        """Those runs stay so until the transaction ends."""
        runs = Run.objects.filter(pk__in=ids, erased_at=None)
        return set(runs.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))

    def _suggest(self) -> None:
        trial = self.trial
        found = suggesting.FOUND.validate_python(trial.result)

        def result() -> Any:
            return suggesting.FOUND.dump_python(found, mode="json")

        if found.report is None:
            found.report = suggesting.report_on(trial)
            leases.save(trial, result=result())
            return
        suggester = Suggester(suggesting.traffic_of(trial))
        release_connection()
        policy = Policy(trial.given["policy"])
        for section in policy.sections[trial.done :]:
            found.history = found.history or History(None)
            try:
                found.proposed += propose(
                    policy,
                    section,
                    suggester,
                    found.report,
                    history=found.history,
                    ask=self._ask,
                    patient=False,
                )
            except (Busy, Blocked):  # the drafts so far are paid for
                leases.save(trial, result=result())
                raise
            found.history = None
            self._advance(0, 1, result=result())

    def _keep(self, changes: list[Change]) -> None:
        unerased = self._unerased([change.run_id for change in changes])
        for change in changes:
            change.trial = self.trial
        Change.objects.bulk_create(change for change in changes if change.run_id in unerased)

    def _side_by_side(self, work: Callable[[One], Done], chunk: Sequence[One]) -> Iterator[tuple[One, Done]]:
        def in_thread(one: One) -> Done:
            try:
                return work(one)
            finally:
                release_connection()

        release_connection()
        with ThreadPoolExecutor(len(chunk)) as pool:
            for pair in zip(chunk, pool.map(in_thread, chunk), strict=True):
                yield pair
                release_connection()

    def _advance(self, cursor: int, count: int, **more: Any) -> None:
        done = self.trial.done + count
        leases.save(self.trial, cursor=cursor, done=done, failures=0, takeovers=0, trouble="", **more)

    def _go_on(self) -> None:
        if self.stopping.is_set():
            raise NotYet("a worker is to take it over", 0)
        if leases.lost([self.trial]):
            raise leases.LeaseLost

    def _ask(self, request: Request, timeout: float) -> Reply:
        self._go_on()
        return self.meter(request, timeout)

    def _book(self, reply: Reply) -> None:
        cost = None if reply.cost_usd is None else F("cost_usd") + reply.cost_usd
        Trial.objects.filter(pk=self.trial.pk).update(calls=F("calls") + 1, cost_usd=cost)
