"""A request for a review: its subject, and its terms.

It is made once, where work comes in. Whatever repeats or copies that work takes it whole, so neither class
has a default that a copy could fall back on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from typing import Any, Self

from reviewloop.engine.requests.attachments import Attachment, as_names
from reviewloop.engine.requests.ledger import NOTHING_EARLIER, Ledger
from reviewloop.engine.requests.provenance import Place


@dataclass(frozen=True)
class Subject:
    """All that a verdict rests on, apart from the rubric and the draft."""

    input: dict[str, Any]
    today: date
    files: Sequence[Attachment]
    model_written: Sequence[Place]  # parts of the input that ground nothing
    is_interim: bool  # the draft comes with a tool call or before a pause, and is not the final reply
    needs_json: bool  # a program parses the draft, whatever the rubric's format
    ledger: Ledger

    @classmethod
    def new(cls, input: dict[str, Any], today: date, files: Sequence[Attachment] = ()) -> Self:
        """For a final text, on facts that come from whoever asks."""
        return cls(
            input, today, files, model_written=(), is_interim=False, needs_json=False, ledger=NOTHING_EARLIER
        )

    def without_files(self) -> Self:
        """For where no file can be kept, as in a test case. Expressions then find its text in the input."""
        if not self.files:
            return self
        return replace(self, input=self.input | {"files": as_names(self.files)}, files=())


class Reviser(StrEnum):
    WRITER = "writer"  # the rubric's, if it has one
    CALLER = "caller"
    RELAYED_MODEL = "relayed"  # the model that the caller asked through the gateway
    NOBODY = "nobody"  # not even code that mends


@dataclass(frozen=True)
class Terms:
    """What may be done with the draft."""

    reviser: Reviser
    releases: bool  # if not, the review is only recorded
    input_is_fixed: bool

    def once_the_caller_has_gone(self) -> Self:
        """A request to the gateway is stored nowhere, so its model can be asked only during the call."""
        return replace(self, reviser=Reviser.WRITER) if self.reviser == Reviser.RELAYED_MODEL else self


WRITER_REVISES = Terms(Reviser.WRITER, releases=True, input_is_fixed=False)
CALLER_REVISES = Terms(Reviser.CALLER, releases=True, input_is_fixed=False)
RELAYED_REPLY = Terms(Reviser.RELAYED_MODEL, releases=True, input_is_fixed=False)
# Or raising an order's total would get any refund past a check that nobody may override.
TOOL_CALL = Terms(Reviser.NOBODY, releases=True, input_is_fixed=True)
USER_TEXT = Terms(Reviser.NOBODY, releases=True, input_is_fixed=True)
REVIEW_ONLY = Terms(Reviser.NOBODY, releases=False, input_is_fixed=True)


@dataclass(frozen=True)
class ReviewRequest:
    subject: Subject
    terms: Terms
