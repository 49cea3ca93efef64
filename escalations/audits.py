"""What people and the judge have said of one audited text."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from escalations.models import Action, Decision, Disagreement, Kind
from reviewloop.engine.loop.history import Round
from reviewloop.engine.reviews.results import Outcome, Review
from reviewloop.engine.rubrics.rubric import Criterion, Rubric
from reviewloop.runs.history import load_rounds
from reviewloop.runs.models import Run


@dataclass(frozen=True)
class Audit:
    answers: list[Decision]
    of_the_judge: dict[str, bool]  # whether the text met each judged criterion that gave a verdict
    settled: Disagreement | None = None

    @classmethod
    def of(cls, run: Run) -> Self:
        answers = Decision.objects.filter(run=run, escalation__kind=Kind.AUDIT, commit_at=None).order_by("pk")
        review = audited_round(run, load_rounds(run)).review
        judged = (result for result in review.results if result.criterion in run.version.judged_ids)
        with_verdicts = (result for result in judged if result.outcome in (Outcome.PASSED, Outcome.FAILED))
        return cls(list(answers), {one.criterion: one.outcome == Outcome.PASSED for one in with_verdicts})

    @property
    def criteria(self) -> list[str]:
        """Those that the judge or anyone has answered."""
        return list(dict.fromkeys([*self.of_the_judge, *(id for one in self.answers for id in one.verdicts)]))

    @property
    def found_an_error(self) -> bool:
        if self.settled:
            return not self.settled.was_right
        return any(answer.action != Action.APPROVE for answer in self.answers)

    @property
    def is_disputed(self) -> bool:
        if len({answer.action == Action.APPROVE for answer in self.answers}) > 1:
            return True
        judges = {id: [verdict] for id, verdict in self.of_the_judge.items()}
        return any(len({*self.of_people(id), *judges.get(id, ())}) > 1 for id in self.criteria)

    def of_people(self, criterion: str) -> list[bool]:
        """Only what they really answered."""
        return [answer.verdicts[criterion] for answer in self.answers if criterion in answer.verdicts]

    def standing(self, criterion: str) -> list[bool]:
        """What the judge is held against."""
        if self.settled and criterion in self.settled.verdicts:
            return [self.settled.verdicts[criterion]]
        return self.of_people(criterion)


def audited_round(run: Run, rounds: list[Round]) -> Round:
    assert run.best_round, "only a run with a draft is audited"
    return rounds[run.best_round - 1]


def questions_on(rubric: Rubric, review: Review) -> list[Criterion]:
    """The judged criteria that apply to a text."""
    skipped = {result.criterion for result in review.having(Outcome.SKIPPED)}
    return [
        criterion for criterion in rubric.criteria if criterion.asks_judge and criterion.id not in skipped
    ]


def verdicts_in(form: Mapping[str, object]) -> dict[str, bool]:
    """A page asks about each criterion in a field called "verdict:" and its id."""
    answered = (name for name in form if name.startswith("verdict:") and form[name] in ("yes", "no"))
    return {name.removeprefix("verdict:"): form[name] == "yes" for name in answered}
