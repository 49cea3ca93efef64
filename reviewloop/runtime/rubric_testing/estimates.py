"""What model calls will cost, told before they are made."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from reviewloop.engine.loop import prompts
from reviewloop.engine.loop.history import Role
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.reviews.facts import Facts
from reviewloop.runtime.llm.models import model_name
from reviewloop.runtime.llm.prices import CHARACTERS_PER_TOKEN, Prices, Tokens

ANSWER_TOKENS = 500  # a guess that includes the model's thinking


@dataclass(frozen=True)
class Estimate:
    calls: int = 0
    usd: Decimal | None = Decimal(0)  # None if a model has no known price

    def __add__(self, other: "Estimate") -> "Estimate":
        usd = None if self.usd is None or other.usd is None else self.usd + other.usd
        return Estimate(self.calls + other.calls, usd)

    def times(self, factor: float) -> "Estimate":
        return Estimate(round(self.calls * factor), self.usd and self.usd * Decimal(factor))


def estimate(requests: Iterable[Request], prices: Prices, draft: str = "") -> Estimate:
    costs = [_cost(request, prices, draft) for request in requests]
    known = [cost for cost in costs if cost is not None]
    return Estimate(len(costs), sum(known, Decimal(0)) if len(known) == len(costs) else None)


def whole_loop(facts: Facts, draft: str | None, prices: Prices) -> Estimate:
    """If every round is used, and every draft reaches the judge."""
    rubric = facts.rubric
    text = draft or " " * 1000
    rounds = rubric.loop.max_rounds if rubric.writer else 1
    if rubric.writer and draft is None:
        rounds += max(len(rubric.writer.angles) - 1, 0)
    requests = [prompts.judge_request(facts, 1, text, rubric.judged)] * rounds if rubric.judged else []
    if rubric.writer:
        requests += [prompts.writer_request(facts, 1, draft=text)] * (rounds - (draft is not None))
    return estimate(requests, prices, text)


def _cost(request: Request, prices: Prices, draft: str) -> Decimal | None:
    asked = (len(request.system) + len(request.prompt)) / CHARACTERS_PER_TOKEN
    answered = ANSWER_TOKENS + (len(draft) / CHARACTERS_PER_TOKEN if request.role == Role.WRITER else 0)
    tokens = Tokens(round(asked), min(round(answered), request.use.max_tokens))
    return prices.cost(model_name(request.role, request.use.model), tokens)
