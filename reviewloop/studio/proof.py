"""Tests stored cases, and stores what the judge and the slow checks say about them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.utils import timezone

from reviewloop.core.db import release_connection, writing
from reviewloop.core.prices import current_prices
from reviewloop.engine.loop.prompts import Request
from reviewloop.runtime.reviewing import Reviewer
from reviewloop.runtime.rubric_testing import proof
from reviewloop.runtime.rubric_testing.estimates import Estimate, estimate
from reviewloop.runtime.rubric_testing.memory import Memory
from reviewloop.studio.models import Answer, Case


class Proof(proof.Proof[Case]):
    @cached_property
    def estimate(self) -> Estimate:
        return estimate([about for about in self.to_ask if isinstance(about, Request)], current_prices())

    @property
    def remembers(self) -> bool:
        return any(one.case.answers.all() for one in self.tested)


class Examiner(proof.Examiner[Case]):
    def prove(self, cases: Iterable[Case]) -> Proof:
        return Proof(self.rules, [self.test(case) for case in cases], self.current)

    def memory_of(self, case: Case, live: Reviewer | None) -> Memory:
        return _StoredMemory(case, live)


class _StoredMemory(Memory):
    def __init__(self, case: Case, live: Reviewer | None) -> None:
        super().__init__({answer.question: answer.said for answer in case.answers.all()}, live)
        self.case = case

    def keep(self, question: str, said: Any) -> None:
        super().keep(question, said)
        with writing(durable=False):
            if Case.objects.select_for_update(no_key=True).filter(pk=self.case.pk).exists():
                answer = {"said": said, "at": timezone.now()}
                Answer.objects.update_or_create(case=self.case, question=question, defaults=answer)
        release_connection()
