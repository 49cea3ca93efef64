"""The rule for a release by a person: each blocker has passed on the exact text, or is waived on record."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from reviewloop.engine.errors import BadInput
from reviewloop.engine.reviews.results import Finding, Outcome, Result, Review
from reviewloop.engine.rubrics.rubric import Criterion, Rubric


class StillFailing(BadInput):
    def __init__(self, why: str, findings: list[Finding]) -> None:
        super().__init__(why)
        self.findings = findings


@dataclass(frozen=True)
class Clearance:
    rubric: Rubric
    review: Review
    waived: frozenset[str]
    to_run: list[Criterion]  # the slow blockers whose verdict is still to come

    @classmethod
    def of(
        cls,
        rubric: Rubric,
        review: Review,
        named: Iterable[str] = (),
        *,
        ask_judge: bool = True,
        unseen: Collection[str] = (),
    ) -> Self:
        """Beside what they name, a person waives what the judge has told them, or what they do not ask it."""
        judged = [r for r in review.results if rubric.asks_judge(r.criterion) and r.criterion not in unseen]
        unasked = {result.criterion for result in judged if not ask_judge}
        overruled = {result.criterion for result in judged if result.outcome == Outcome.FAILED}
        waived = frozenset(id for id in {*named, *unasked, *overruled} if _overridable(rubric, id))
        given_up = unasked | (waived & {result.criterion for result in review.having(Outcome.ERRORED)})
        undecided = {
            result.criterion for result in review.results if result.blocks and not result.has_verdict
        }
        return cls(
            rubric, review, waived, [c for c in rubric.criteria if c.slow and c.id in undecided - given_up]
        )

    def after(self, verdicts: list[Result], excused: Collection[str] = ()) -> Self:
        """The `excused` are waived if they have still given no verdict."""
        silent = {r.criterion for r in verdicts if r.criterion in excused and not r.has_verdict}
        waived = self.waived | {id for id in silent if _overridable(self.rubric, id)}
        return replace(self, review=self.review.updated(verdicts), waived=waived, to_run=[])

    @property
    def objections(self) -> list[Result]:
        return [result for result in self._unpassed if result.criterion not in self.waived]

    @property
    def in_the_way(self) -> list[Result]:
        """The objections, and slow criteria that gave no verdict and would be tried again."""
        unwaived = (r for r in self.review.results if r.blocks and r.criterion not in self.waived)
        return [r for r in unwaived if r.outcome != Outcome.NOT_REACHED or r in self.objections]

    @property
    def forbidding(self) -> list[Result]:
        return [result for result in self.in_the_way if not _overridable(self.rubric, result.criterion)]

    @property
    def waivable(self) -> list[Result]:
        return [result for result in self.in_the_way if _overridable(self.rubric, result.criterion)]

    @property
    def record(self) -> dict[str, Any]:
        """What a decision keeps of the waivers that it needed."""
        used = [result for result in self._unpassed if result.criterion in self.waived]
        return {
            "overridden": [r.criterion for r in used if not self.rubric.asks_judge(r.criterion)],
            "unjudged": [r.criterion for r in used if _is_slow(self.rubric, r) and not r.has_verdict],
            "overruled": [r.criterion for r in used if self.rubric.asks_judge(r.criterion) and r.has_verdict],
        }

    def require_no_objection(self) -> None:
        if self.objections:
            raise StillFailing(self.advice, [finding for r in self.objections for finding in _findings(r)])

    @property
    def advice(self) -> str:
        def names(results: list[Result]) -> str:
            return ", ".join(f'"{self.rubric.label_of(result.criterion)}"' for result in results)

        if self.forbidding:
            return f"The text does not pass {names(self.forbidding)}, which nobody may override."
        if all(self.rubric.asks_judge(result.criterion) and result.has_verdict for result in self.objections):
            return "The judge objects. Mend the text, or release it again to overrule the judge."
        if all(
            result.outcome == Outcome.ERRORED and not _is_slow(self.rubric, result)
            for result in self.objections
        ):
            return f"{names(self.objections)} could not be checked. Compare, and override with a reason."
        return (
            f"The text does not pass {names(self.objections)}. Mend it, or override that and give a reason."
        )

    @property
    def _unpassed(self) -> list[Result]:
        awaited = {criterion.id for criterion in self.to_run}
        return [result for result in self.review.results if result.blocks and result.criterion not in awaited]


def _is_slow(rubric: Rubric, result: Result) -> bool:
    return result.criterion in rubric.by_id and rubric.by_id[result.criterion].slow


def _overridable(rubric: Rubric, id: str) -> bool:
    return id not in rubric.by_id or rubric.by_id[id].overridable


def _findings(result: Result) -> tuple[Finding, ...]:
    why = result.note or "the judge was not asked; leave out judge: false"
    return result.findings or (Finding(f"could not be checked: {why}", criterion=result.criterion),)
