"""Sentences that the sources must support."""

from typing import Literal

from reviewloop.engine.checks.base import SlowCheck
from reviewloop.engine.expressions.syntax import Expression


class ClaimsGrounded(SlowCheck):
    """A sentence is contradicted by the sources, or has no support there. Courtesies claim nothing."""

    GROUNDS = True

    sources: Expression
    by: Literal["judge", "local"] = "judge"
    """The judge, whose quotes code confirms, or an entailment model on this machine."""
