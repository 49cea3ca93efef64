"""Pages by keyset, so that the thousandth page costs what the first does."""

import base64
import json
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet

from reviewloop.engine.errors import BadInput

Row = TypeVar("Row", bound=Model)

MOST_COUNTED = 999


@dataclass(frozen=True)
class Page(Generic[Row]):
    items: list[Row]
    next: str | None


def page_of(rows: QuerySet[Row], order: tuple[str, ...], cursor: str | None, limit: int = 50) -> Page[Row]:
    """`order` must end in a unique column."""
    items = list(beyond(rows, order, cursor)[: limit + 1])
    return Page(items[:limit], cursor_at(items[limit - 1], order) if len(items) > limit else None)


def beyond(rows: QuerySet[Row], order: tuple[str, ...], cursor: str | None) -> QuerySet[Row]:
    try:
        rows = rows.filter(_after(order, json.loads(base64.urlsafe_b64decode(cursor)))) if cursor else rows
    except (ValueError, TypeError, OverflowError, ValidationError):
        raise BadInput("cursor: this is not one that a list gave out") from None
    return rows.order_by(*order)


def cursor_at(row: Model, order: tuple[str, ...]) -> str:
    values = [str(getattr(row, column.lstrip("-"))) for column in order]
    return base64.urlsafe_b64encode(json.dumps(values).encode()).decode()


def backwards(order: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(column[1:] if column.startswith("-") else f"-{column}" for column in order)


def capped_count(rows: QuerySet[Row], most: int = MOST_COUNTED) -> str:
    """Counting a long backlog exactly would make each page as slow as the backlog is long."""
    count = rows.order_by().values("pk")[: most + 1].count()
    return f"{most}+" if count > most else str(count)


def _after(order: tuple[str, ...], values: list[str]) -> Q:
    after = Q(pk__in=[])
    ties = Q()
    for column, value in zip(order, values, strict=True):
        name = column.lstrip("-")
        after |= ties & Q(**{f"{name}__{'lt' if column.startswith('-') else 'gt'}": value})
        ties &= Q(**{name: value})
    return after
