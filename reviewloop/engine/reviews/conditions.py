"""Expressions that see the draft: as `draft`, and a JSON one as `data`."""

import json
import re
from decimal import Decimal
from typing import Any, NoReturn

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import as_text
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts

OF_THE_DRAFT = ("draft", "data")
_PLACEHOLDER = re.compile(r"\{([\w.]+)\}")


class DraftLacks(Exception):
    """A key missing from the draft is the writer's to mend, unlike one missing from the input."""


class _DraftObject(dict[str, Any]):
    def __missing__(self, key: str) -> NoReturn:
        raise DraftLacks(key)


def names_from(draft: Draft, wanted: list[str]) -> dict[str, Any]:
    """Raises JSONDecodeError."""
    names: dict[str, Any] = {"draft": draft.shown.text if draft.html else draft.text}
    if "data" in wanted:
        names["data"] = draft.json(parse_int=Decimal, object_hook=_DraftObject)
    return {name: value for name, value in names.items() if name in wanted}


def is_true(condition: Expression, draft: Draft) -> bool:
    """For `when` and `hold_when`."""
    try:
        return draft.facts.holds(condition, **names_from(draft, condition.names))
    except json.JSONDecodeError:
        if draft.facts.subject.is_interim:  # the data is still to come
            return False
        raise CheckError(f"`{condition.source}` reads `data`, but the draft is not JSON") from None
    except DraftLacks as key:
        raise CheckError(f'`{condition.source}` reads "{key}", which the draft does not have') from None


def placeholders_in(template: str) -> list[Expression]:
    return list(map(Expression.parse, _PLACEHOLDER.findall(template)))


def filled(template: str, facts: Facts, **names: Any) -> str:
    """One line, with values put in for `{name}`. A line break in a value cannot start a line of its own."""
    line = _PLACEHOLDER.sub(
        lambda name: as_text(facts.evaluate(Expression.parse(name[1]), **names)), template
    )
    return " ".join(line.split())[:500]
