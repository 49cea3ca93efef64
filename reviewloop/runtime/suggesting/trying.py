"""Tries criteria, as a file writes them, on logged turns."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runtime.reviewing import Reviewer, facts_for
from reviewloop.runtime.rubric_testing.track_record import QUICK_CHECKS, Text, TrackRecord, track_records
from reviewloop.runtime.suggesting.candidates import VALUES
from reviewloop.runtime.suggesting.traffic import Turn

Written = dict[str, Any]


@dataclass(frozen=True)
class Target:
    """The replies, or one tool's calls. Each target gets a rubric of its own."""

    tool: str
    format: str
    locale: str
    turns: list[Turn]

    def rubric_of(self, criteria: list[Written]) -> Rubric:
        """Raises ValidationError."""
        numbered = [one | {"id": str(position)} for position, one in enumerate(criteria)]
        general = {"slug": "tried", "format": self.format, "locale": self.locale}
        return Rubric.model_validate(general | {"values": values_read_by(criteria), "criteria": numbered})

    def can_have(self, criterion: Written) -> bool:
        """Odd logs, as with a tool whose name has 200 letters, lead to criteria that no file could hold."""
        with suppress(ValidationError, BadInput):
            return bool(self.rubric_of([criterion]))
        return False

    def try_out(
        self, criteria: list[Written], planted: list[list[Turn]], reviewer: Reviewer = QUICK_CHECKS
    ) -> list[TrackRecord]:
        """Each on the logged turns, and on its own list of `planted` errors."""
        rubric = self.rubric_of(criteria)

        def texts(turns: list[Turn]) -> Iterable[Text]:
            return (Text(facts_for(rubric, turn.subject), turn.draft, turn.name) for turn in turns)

        flawed = {one.id: texts(turns) for one, turns in zip(rubric.criteria, planted, strict=True)}
        records = track_records(rubric.criteria, flawed=flawed, sound=texts(self.turns), reviewer=reviewer)
        return list(records.values())


def expressions_in(criterion: Written) -> list[Expression]:
    """Raises BadInput."""
    return [Expression.parse(criterion[key]) for key in ("sources", "when", "that") if key in criterion]


def values_read_by(criteria: Iterable[Written]) -> dict[str, str]:
    read = {name for criterion in criteria for one in expressions_in(criterion) for name in one.names}
    return {name: value for name, value in VALUES.items() if name in read}
