"""The work of one try at one step: a call to an endpoint, a talk with a model, or a trial's review."""

import hashlib
import json
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.values import exact
from reviewloop.engine.judge.verdicts import Unusable
from reviewloop.engine.loop.history import History
from reviewloop.engine.loop.prompts import ToolCall, Turn
from reviewloop.engine.loop.replies import without_reasoning
from reviewloop.engine.pipelines import prompts
from reviewloop.engine.pipelines.plan import Node
from reviewloop.engine.pipelines.scope import Scope
from reviewloop.engine.requests.item import require_object
from reviewloop.engine.reviews.facts import Facts
from reviewloop.pipelines import endpoints, reviews
from reviewloop.pipelines.models import PipelineRun
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.brakes import Meter
from reviewloop.runtime.driver import Driver
from reviewloop.runtime.endpoints import CallFailed, endpoint_named
from reviewloop.runtime.llm.failures import Busy, ModelFailure
from reviewloop.runtime.vetting import require_draft_or_writer

DEFAULT_TIMEOUT_S = 600
MOST_CALLS_A_TURN = 10
_TURNS = TypeAdapter(list[Turn])
_HISTORY = TypeAdapter(History)


class Final(Exception):
    """The step has failed, and only a person may have it tried again."""


class NeedsPerson(Final):
    pass


class TimedOut(Exception):
    pass


@dataclass
class Work:
    run: PipelineRun
    node: Node
    progress: dict[str, Any]  # what earlier tries finished
    meter: Meter
    save: Callable[[], None]  # the progress, to disk

    def __post_init__(self) -> None:
        self.seconds = self.node.step.timeout_s or DEFAULT_TIMEOUT_S
        self.deadline = time.monotonic() + self.seconds

    @property
    def scope(self) -> Scope:
        assert self.node.scope
        return self.node.scope

    @property
    def tool_results(self) -> list[Any]:
        """Only the answers: what a tool was asked, a model wrote."""
        calls = (call for turn in self.progress.get("turns", []) for call in turn["calls"])
        return [call["answer"] for call in calls if call["outcome"] == "answered"]

    def do(self) -> Any:
        if http := self.node.step.http:
            given = http.body and {key: self.scope.evaluate(one).data for key, one in http.body.items()}
            return self._call(http.name, self.scope.shown if given is None else given)
        return self._try_review() if self.node.step.review else self._talk()

    def _talk(self) -> Any:
        step = self.node.step
        prompt = prompts.as_prompt(step.route) if step.route else step.prompt
        assert prompt
        tools = endpoints.tools_named(prompt.tools)
        turns = _TURNS.validate_python(self.progress.get("turns", []))

        def save() -> None:
            self.progress["turns"] = _TURNS.dump_python(turns, mode="json")
            self.save()

        while True:
            calls = turns[-1].calls if turns else []
            for call in calls:
                if not call.outcome:
                    self._use_tool(call, tools[call.name][0] if call.name in tools else None)
                    save()
            request = prompts.request_for(prompt, self.scope, [tool for _, tool in tools.values()], turns)
            try:
                reply = self.meter(request, self._time_left())
            except Busy:
                self._time_left()
                raise
            if reply.ending == "refused":
                raise ModelFailure("the model refused")
            if reply.ending == "finished":
                return prompts.read_answer(step, without_reasoning(reply.text))
            if not (reply.turn and tools):
                raise Unusable("the answer was cut off")
            if not request.may_call or len(reply.turn.calls) > MOST_CALLS_A_TURN:
                raise Unusable(
                    f"the model wanted more than {prompt.max_turns} turns of {MOST_CALLS_A_TURN} tool calls"
                )
            try:
                require_object("a tool call", asdict(reply.turn))
            except BadInput as error:
                raise Unusable(str(error)) from None
            turns.append(reply.turn)
            save()

    def _use_tool(self, call: ToolCall, name: str | None) -> None:
        """A lookup that is refused, such as of an unknown order, is the model's to deal with."""
        try:
            if name is None or not isinstance(call.arguments, dict):
                raise CallFailed("there is no such tool, or its arguments are not an object", passing=False)
            call.answer = self._call(name, call.arguments)
            call.outcome = "answered"
        except CallFailed as failure:
            if failure.passing:
                raise
            call.answer = str(failure)
            call.outcome = "refused"

    def _call(self, name: str, body: Any) -> Any:
        if endpoint_named(name).read_only:
            return endpoints.call(name, body, None, self._time_left())
        if self.run.is_trial:
            return None
        asked = json.dumps(
            [str(self.run.uid), self.node.path, name, exact(body)],
            sort_keys=True,
            default=lambda number: [str(number.normalize())],
        )
        key = hashlib.sha256(asked.encode()).hexdigest()[:40]
        answers = self.progress.setdefault("answers", {})
        if key not in answers:
            if self.progress.get("sending"):
                raise Final(
                    f"{name} was called, but no answer was stored; resuming sends it again with the same key"
                )
            seconds = self._time_left()
            self.progress["sending"] = key
            self.save()
            try:
                answers[key] = endpoints.call(name, body, key, seconds)
                self.progress["sending"] = None
            except CallFailed as failure:
                raise Final(
                    f"{failure}; it is not read-only, so only a person may have it sent again"
                ) from None
        return answers[key]

    def _try_review(self) -> str:
        """The same loop as a run's, under its rubric's brakes, with nothing queued or delivered."""
        assert self.node.step.review
        rubric = Rubric.of_team(self.node.step.review.rubric, self.run.team)
        rules = rubric.version.rules
        asked = reviews.submission_for(self.run, self.node)
        require_draft_or_writer(rules, asked.draft)
        facts = Facts(rules, asked.request)
        history = _HISTORY.validate_python(self.progress.get("history", {"first_draft": asked.draft}))

        def save() -> None:
            self.progress["history"] = _HISTORY.dump_python(history, mode="json")
            self.save()

        deadline = time.time() + (asked.timeout_s or rules.loop.timeout_s)
        meter = replace(self.meter, rubric_id=rubric.pk)
        outcome = Driver(facts, history, ask=meter, deadline=deadline, save=save).run()
        if outcome.output is None:
            raise NeedsPerson(f"it would go to a person: {outcome.reason} {outcome.detail}".rstrip())
        return outcome.output

    def _time_left(self) -> float:
        if (left := self.deadline - time.monotonic()) <= 0.01:
            raise TimedOut(f"it took more than {self.seconds:g} seconds")
        return left
