"""A limit that several runs share."""

import json
from collections.abc import Iterator
from decimal import Decimal
from hashlib import sha256
from typing import Any

from pydantic import Field

from reviewloop.engine.checks.base import Check
from reviewloop.engine.checks.structure import faults_of_data
from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import as_amount, as_text, describe, identity_of
from reviewloop.engine.requests.ledger import Share
from reviewloop.engine.reviews.conditions import OF_THE_DRAFT, DraftLacks, names_from
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.rubrics.schema import Text

_TOO_LARGE = 10**15


class RunningTotal(Check):
    """This amount, with those of the rubric's released runs that have the same `per`, is over the limit."""

    READS = "written"

    amount: Expression = Field(1, validate_default=True)
    """What this draft adds. These three also see the text as `draft`, and a JSON draft as `data`."""
    per: Expression
    """Whose total it is, such as `data.order`. A constant makes one total for the whole rubric."""
    limit: Expression
    within_hours: float | None = Field(None, gt=0, le=1_000_000)
    """Older releases no longer count."""
    message: Text | None = None
    """The finding's words."""

    _criterion: str = ""

    def model_post_init(self, context: Any) -> None:
        self._criterion = (context or {}).get("criterion", "")

    def share_of(self, draft: Draft) -> Share:
        """Raises CheckError, JSONDecodeError and DraftLacks."""
        given = draft.facts.evaluate(self.amount, **names_from(draft, self.amount.names))
        try:
            amount = as_amount(given, draft.facts.locale)
        except CheckError:
            amount = None
        if amount is None or not 0 <= amount < _TOO_LARGE:  # one below zero would make room for later drafts
            raise _NoAmount(
                f"`{self.amount.source}` must be an amount of 0 or more, and is {describe(given)}"
            )
        key = sha256(identity_of(_value_of(self.per, draft)).encode()).hexdigest()
        return Share(self._criterion, key, amount, self.within_hours)

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        try:
            share = self.share_of(draft)
            limit = as_amount(_value_of(self.limit, draft), facts.locale)
        except (json.JSONDecodeError, DraftLacks) as fault:
            yield from faults_of_data(fault, facts)
            return
        except _NoAmount as fault:
            if set(self.amount.names).isdisjoint(OF_THE_DRAFT):  # then the writer could not mend it
                raise
            yield Finding(
                f"has no usable amount ({fault})", "Give the amount as a number.", field=self._field
            )
            return
        before = facts.subject.ledger.total_before(share)
        if share.amount > limit - before:
            detail = f"adds {share.amount:f} to {before:f} that came before; the limit is {as_text(limit)}"
            fix = f"Of {as_text(limit)} in all, {as_text(max(limit - before, Decimal(0)))} is left."
            yield Finding(self.message or detail, fix, field=self._field)

    @property
    def _field(self) -> str | None:
        """Of a JSON draft, if the amount is just that."""
        source = self.amount.source
        return (
            source.removeprefix("data.")
            if source.startswith("data.") and self.amount.paths == [source]
            else None
        )


class _NoAmount(CheckError):
    pass


def _value_of(expression: Expression, draft: Draft) -> Any:
    return draft.facts.require(expression, **names_from(draft, expression.names))
