"""Which rubrics, and which of their runs, allow a sentence to go out before the rest is known."""

from collections.abc import Iterator

from reviewloop.engine.checks.running_total import RunningTotal
from reviewloop.engine.checks.structure import Holds
from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.reviews.conditions import OF_THE_DRAFT
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics.rubric import Criterion, Rubric


def obstacles_to_sentences(rubric: Rubric) -> Iterator[str]:
    for criterion in rubric.criteria:
        if criterion.severity == "blocker" and (why := _needs_the_whole_text(criterion)):
            yield f'the criterion "{criterion.id}" {why}'
    if _reads_the_draft(rubric.review.hold_when):
        yield "`review.hold_when` reads the draft"


def allows_sentences(facts: Facts) -> bool:
    """Not if the text would wait for a person whatever it says, as it does when no blocker applies."""
    rubric = facts.rubric
    if rubric.format == "json" or any(obstacles_to_sentences(rubric)):
        return False
    conditions = [one.when for one in rubric.criteria if one.severity == "blocker"]
    try:
        applying = [when is None or facts.holds(when) for when in conditions]
        return any(applying) and not (rubric.review.hold_when and facts.holds(rubric.review.hold_when))
    except CheckError:
        return False


def _needs_the_whole_text(criterion: Criterion) -> str:
    if criterion.slow:
        return "asks the judge" if criterion.asks_judge else "is a slow check"
    if isinstance(criterion.check, Holds):
        return "is an expression"
    if isinstance(criterion.check, RunningTotal):
        return "is a running total"
    if criterion.final_only:
        return "is `final_only`"
    return "has a `when` that reads the draft" if _reads_the_draft(criterion.when) else ""


def _reads_the_draft(expression: Expression | None) -> bool:
    return expression is not None and any(name in OF_THE_DRAFT for name in expression.names)
