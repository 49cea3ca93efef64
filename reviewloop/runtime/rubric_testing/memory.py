"""Reviews a case with what the judge and the slow checks have already said about it.

So a page can show every verdict without a call, and changing a code check costs no judging again.
"""

import hashlib
import json
from collections import Counter
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Result
from reviewloop.engine.rubrics.rubric import Criterion
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure
from reviewloop.runtime.llm.models import model_name
from reviewloop.runtime.reviewing import NotAsked, Reviewed, Reviewer, never_ask

_REPLY = TypeAdapter(Reply)
_RESULT = TypeAdapter(Result)


class Memory:
    """Reviews one case. What it does not remember it asks of `live`, or else leaves pending."""

    def __init__(self, answers: dict[str, Any], live: Reviewer | None) -> None:
        self.answers = answers
        self.live = live

    def __call__(self, facts: Facts, draft: str) -> Reviewed:
        """A judge that gave no verdict before is asked afresh."""
        remembered = set(self.answers)
        reviewed, questions = self._review(facts, draft)
        if self.live and reviewed.judge_erred and remembered.issuperset(questions):
            self.answers = {
                question: said for question, said in self.answers.items() if question not in questions
            }
            reviewed, _ = self._review(facts, draft)
        return reviewed

    def _review(self, facts: Facts, draft: str) -> tuple[Reviewed, list[str]]:
        tries: Counter[str] = Counter()  # an unusable reply is asked for again in the same words
        questions = []

        def ask(request: Request, timeout: float) -> Reply:
            model = model_name(request.role, request.use.model)
            asked = _digest(model, request.use.effort, request.use.max_tokens, request.system, request.prompt)
            tries[asked] += 1
            questions.append(_digest(asked, tries[asked]))
            return self._reply(questions[-1], request, timeout)

        return replace(self.live or Reviewer(), ask=ask, run_slow_check=self._check)(facts, draft), questions

    def _reply(self, question: str, request: Request, timeout: float) -> Reply:
        if question not in self.answers:
            try:
                reply = (self.live.ask if self.live else never_ask)(request, timeout)
                self.keep(question, _REPLY.dump_python(reply, mode="json"))
            except (Busy, Blocked):
                raise
            except ModelFailure as failure:
                self.keep(question, {"failure": ascii(str(failure))[1:-1]})
        if "failure" in (said := self.answers[question]):
            raise ModelFailure(said["failure"])
        return _REPLY.validate_python(said)

    def _check(self, criterion: Criterion, facts: Facts, draft: str) -> Result:
        question = _digest(repr(criterion), facts.input, draft)
        if self.live:  # always, since the program behind its name may have changed
            self.keep(
                question, _RESULT.dump_python(self.live.run_slow_check(criterion, facts, draft), mode="json")
            )
        if question not in self.answers:
            raise NotAsked(criterion)
        return _RESULT.validate_python(self.answers[question])

    def keep(self, question: str, said: Any) -> None:
        self.answers[question] = said


def _digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
