"""The one test for a criterion that is offered: it fails the flawed texts and passes the sound ones."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome, Result
from reviewloop.engine.rubrics.rubric import Criterion
from reviewloop.runtime.reviewing import Reviewer

QUICK_CHECKS = Reviewer()


class Text(NamedTuple):
    facts: Facts
    draft: str
    name: str = ""  # where it is from, or which kind of error it has


@dataclass
class TrackRecord:
    """What one criterion made of them. Having no verdict is neither a pass nor a catch."""

    sound: int = 0
    examined: int = 0  # sound texts in which it had something to check
    stopped: list[tuple[str, Result]] = field(default_factory=list)  # sound texts, by name
    caught: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    def earns_an_offer(self, *, must_catch: float = 1, may_stop: float = 0) -> bool:
        """Both are shares. Logs need some room, since not every logged turn is sound."""
        flawed = len(self.caught) + len(self.missed)
        catches_enough = bool(self.caught) and len(self.caught) >= must_catch * flawed
        return catches_enough and len(self.stopped) <= may_stop * self.sound


def track_record(
    criterion: Criterion, *, flawed: Iterable[Text], sound: Iterable[Text], reviewer: Reviewer = QUICK_CHECKS
) -> TrackRecord:
    return track_records([criterion], flawed={criterion.id: flawed}, sound=sound, reviewer=reviewer)[
        criterion.id
    ]


def track_records(
    criteria: list[Criterion],
    *,
    flawed: dict[str, Iterable[Text]],
    sound: Iterable[Text],
    reviewer: Reviewer = QUICK_CHECKS,
) -> dict[str, TrackRecord]:
    """By id. Each criterion has flawed texts of its own, and all share one reading of the sound ones."""

    def results(text: Text, only: list[Criterion]) -> list[Result]:
        review = reviewer(text.facts, text.draft, only=only).review
        ids = {criterion.id for criterion in only}
        return [result for result in review.results if result.criterion in ids]

    records = {criterion.id: TrackRecord() for criterion in criteria}
    for text in sound:
        for result in results(text, criteria):
            record = records[result.criterion]
            record.sound += 1
            if result.outcome not in (Outcome.PASSED, Outcome.SKIPPED):
                record.stopped.append((text.name, result))
            if result.outcome != Outcome.SKIPPED and not result.nothing_to_check:
                record.examined += 1
    for criterion in criteria:
        record = records[criterion.id]
        for text in flawed[criterion.id]:
            [result] = results(text, [criterion])
            (record.caught if result.outcome == Outcome.FAILED else record.missed).append(text.name)
    return records
