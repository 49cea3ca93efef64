"""The functions that an expression may call."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.values import (
    as_amount,
    as_date,
    as_list,
    as_number,
    as_text,
    describe,
    identity_of,
    iso_date_in,
    iso_moment_in,
    readings_of,
    truth,
)
from reviewloop.engine.grounding.values import source_numbers
from reviewloop.engine.reading.amounts import read_amounts
from reviewloop.engine.reading.locales import Locale


@dataclass(frozen=True)
class Setting:
    """What an expression knows besides its names."""

    locale: Locale
    today: date


@dataclass(frozen=True)
class Function:
    call: Callable[..., Any]  # takes the Setting, then the arguments
    least: int = 1
    most: int = 1
    reads_all: bool = True  # of its arguments, so that their size counts as work

    def takes(self, count: int) -> bool:
        return self.least <= count <= self.most


def orderable(values: list[Any], locale: Locale) -> list[Any]:
    """All moments, dates or numbers. Other texts have no order, since "$900" would sort above "$1000"."""
    moments = [iso_moment_in(value) for value in values]
    if all(moments):
        if len({moment.tzinfo is None for moment in moments if moment}) > 1:
            raise CheckError("a time with a time zone cannot be compared with one that has none")
        return moments
    days = [iso_date_in(value) for value in values]
    return days if all(days) else [as_number(value, locale) for value in values]


def whole(value: Any, locale: Locale) -> int:
    number = as_number(value, locale)
    if abs(number) > 10**9 or number != int(number):
        raise CheckError(f"{number} is not a small whole number")
    return int(number)


def _extreme(pick: Callable[[list[Any]], Any]) -> Function:
    def call(setting: Setting, *arguments: Any) -> Any:
        values = as_list(arguments[0]) if len(arguments) == 1 else list(arguments)
        if not values:
            raise CheckError(f"{pick.__name__}() got an empty list")
        return pick(orderable(values, setting.locale))

    return Function(call, most=100)


def _sum(setting: Setting, values: Any) -> Decimal:
    return sum((as_number(value, setting.locale) for value in as_list(values)), Decimal(0))


def _len(_: Setting, value: Any) -> Decimal:
    if not isinstance(value, str | list | dict):
        raise CheckError(f"{describe(value)} has no length")
    return Decimal(len(value))


def _round(setting: Setting, value: Any, places: Any = Decimal(0)) -> Decimal:
    step = Decimal(1).scaleb(-whole(places, setting.locale))
    return as_number(value, setting.locale).quantize(step, ROUND_HALF_UP)


def _amounts(setting: Setting, value: Any) -> list[Decimal]:
    """In data, a bare number may be one too."""
    if isinstance(value, list | dict):
        return sorted(source_numbers(value, setting.locale))
    return [one.value for one in read_amounts(as_text(value), setting.locale)]


def _add_days(setting: Setting, day: Any, days: Any) -> date:
    return as_date(day, setting.locale) + timedelta(whole(days, setting.locale))


def _hours_between(setting: Setting, start: Any, end: Any) -> Decimal:
    """A day stands for its midnight."""
    moments = [
        iso_moment_in(one) or datetime.combine(as_date(one, setting.locale), time()) for one in (start, end)
    ]
    earlier, later = orderable(moments, setting.locale)
    return Decimal((later - earlier) // timedelta(microseconds=1)) / 3_600_000_000


def _get(setting: Setting, owner: Any, key: Any, default: Any = None) -> Any:
    if isinstance(owner, list) and isinstance(key, Decimal):
        position = whole(key, setting.locale)
        return owner[position] if -len(owner) <= position < len(owner) else default
    return owner.get(as_text(key), default) if isinstance(owner, dict) else default


def _text_test(test: Callable[[str, tuple[str, ...]], bool]) -> Function:
    """False for what is no text, so that it can be asked of any tool's result."""

    def call(_: Setting, value: Any, wanted: Any) -> bool:
        choices = tuple(map(as_text, wanted if isinstance(wanted, list) else [wanted]))
        return isinstance(value, str | Decimal | date) and test(as_text(value), choices)

    return Function(call, least=2, most=2)


def _type_test(kind: type) -> Function:
    return Function(lambda _, value: isinstance(value, kind), reads_all=False)


def _distinct(_: Setting, values: Any) -> list[Any]:
    firsts: dict[str, Any] = {}
    for value in as_list(values):
        firsts.setdefault(identity_of(value), value)
    return list(firsts.values())


def _sorted(setting: Setting, values: Any) -> list[Any]:
    """Texts that are neither numbers nor dates go by their letters."""
    members = keys = as_list(values)
    if not all(isinstance(one, str) for one in members) or all(
        iso_date_in(one) or readings_of(one, setting.locale) for one in members
    ):
        keys = orderable(members, setting.locale)
    return [members[position] for position in sorted(range(len(members)), key=keys.__getitem__)]


FUNCTIONS = {
    "sum": Function(_sum),
    "min": _extreme(min),
    "max": _extreme(max),
    "len": Function(_len, reads_all=False),
    "abs": Function(lambda setting, value: abs(as_number(value, setting.locale))),
    "round": Function(_round, most=2),
    "any": Function(lambda _, values: any(map(truth, as_list(values)))),
    "all": Function(lambda _, values: all(map(truth, as_list(values)))),
    "lower": Function(lambda _, text: as_text(text).lower()),
    "amount": Function(lambda setting, value: as_amount(value, setting.locale)),
    "amounts": Function(_amounts),
    "date": Function(lambda setting, value: as_date(value, setting.locale)),
    "today": Function(lambda setting: setting.today, least=0, most=0),
    "add_days": Function(_add_days, least=2, most=2),
    "hours_between": Function(_hours_between, least=2, most=2),
    "get": Function(_get, least=2, most=3, reads_all=False),
    "startswith": _text_test(str.startswith),
    "endswith": _text_test(str.endswith),
    "is_number": Function(lambda setting, value: bool(readings_of(value, setting.locale)), reads_all=False),
    "is_text": _type_test(str),
    "is_list": _type_test(list),
    "is_object": _type_test(dict),
    "distinct": Function(_distinct),
    "sorted": Function(_sorted),
}
