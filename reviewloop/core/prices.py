"""The model prices that admins enter."""

from collections.abc import Iterable
from decimal import Decimal

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.models import ModelPrice, Team, User
from reviewloop.runtime.config import Price
from reviewloop.runtime.llm.prices import Prices


def current_prices() -> Prices:
    rows = ModelPrice.objects.values("model", *Price.model_fields)
    return Prices({row.pop("model"): Price(**row) for row in rows})


def why_unpriced(models: Iterable[str], team: str, prices: Prices) -> str:
    """For a team that has a spend limit, which a call of unknown cost would get round."""
    if not (model := prices.first_unknown(models)):
        return ""
    why = f'The model "{model}" has no known price, which the spend limit of "{team}" needs.'
    return f"{why} An owner can enter one under Rubrics, Prices: 0 if it is free."


def why_it_would_stall(models: Iterable[str], team: str) -> str:
    """So that a rubric or a pipeline is refused as it is saved, and not run by run."""
    has_limit = Team.of_all_teams().filter(slug=team, daily_limit_usd__isnull=False).exists()
    return why_unpriced(models, team, current_prices()) if has_limit else ""


def set_price(model: str, *, actor: User, **dollars: Decimal | None) -> None:
    with writing():
        ModelPrice.objects.update_or_create(model=model, defaults=dollars)
        audit.record(
            "price.set", actor=actor, subject=f"{model}: {dollars['input']} in, {dollars['output']} out"
        )


def remove_price(model: str, *, actor: User) -> None:
    with writing():
        if ModelPrice.objects.filter(model=model).delete()[0]:
            audit.record("price.removed", actor=actor, subject=model)
