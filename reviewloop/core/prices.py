"""The model prices that admins enter."""

from decimal import Decimal

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.models import ModelPrice, User
from reviewloop.runtime.config import Price
from reviewloop.runtime.llm.prices import Prices


def current_prices() -> Prices:
    rows = ModelPrice.objects.values("model", *Price.model_fields)
    return Prices({row.pop("model"): Price(**row) for row in rows})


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
