"""What expressions compute with, and how one kind of value is read as another."""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, TypeVar

from reviewloop.engine.errors import CheckError
from reviewloop.engine.reading.amounts import read_amounts
from reviewloop.engine.reading.dates import read_dates
from reviewloop.engine.reading.digits import read_number
from reviewloop.engine.reading.locales import Locale, get_locale
from reviewloop.engine.reading.signs import Sign
from reviewloop.engine.reading.times import read_times
from reviewloop.engine.requests.provenance import Blanked

_PLAIN_NUMBER = re.compile(r"[-+]?[0-9]{1,40}(\.[0-9]{1,40})?([eE][-+][0-9]{1,2})?")
_AS_IN_ACCOUNTS = re.compile(r"\((\d[\d.,]*)\)|(\d[\d.,]*)-")  # negative
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?=$|[T ]\d)")
_ISO_TIME = re.compile(r"(?:\d{4}-\d\d-\d\d[T ])?(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:?\d\d)?")

Worked = TypeVar("Worked")


class Lasting:
    """A large part of an input, which later turns share, with what is worked out from it."""

    digest: bytes

    def once(self, key: Hashable, work_out: Callable[[], Worked]) -> Worked:
        known = vars(self).setdefault("known", {})
        if key not in known:
            known[key] = work_out()
        return known[key]  # type: ignore[no-any-return]


def exact(value: Any, made: dict[int, Any] | None = None) -> Any:
    """The same JSON with each number as the decimal that was written. A shared part stays shared."""
    if isinstance(value, (str, bool, Blanked)) or not isinstance(value, (dict, list, tuple, int, float)):
        return value
    if isinstance(value, (int, float)):
        return Decimal(repr(value))
    made = {} if made is None else made
    if id(value) not in made:
        if isinstance(value, dict):
            made[id(value)] = {key: exact(child, made) for key, child in value.items()}
        else:
            made[id(value)] = [exact(child, made) for child in value]
    return made[id(value)]


def identity_of(value: Any) -> str:
    """The same for 5, 5.0 and "5", and for two objects whose keys are in another order."""
    if isinstance(value, dict):
        return repr(sorted((key, identity_of(part)) for key, part in value.items()))
    if isinstance(value, list):
        return repr(list(map(identity_of, value)))
    if isinstance(value, Decimal):
        digits = as_text(value)
        return repr(digits.rstrip("0").removesuffix(".") if "." in digits and "E" not in digits else digits)
    return repr(str(value) if isinstance(value, date) else value)


def leaves(value: Any) -> Iterator[Any]:
    """Everything inside lists and objects, to any depth."""
    stack = [value]
    while stack:
        match stack.pop():
            case dict() as keyed:
                stack.extend(reversed(keyed.values()))
            case list() as listed:
                stack.extend(reversed(listed))
            case leaf:
                yield leaf


def describe(value: Any) -> str:
    match value:
        case None:
            return "null"
        case dict():
            return "an object"
        case list():
            return "a list"
        case str():
            return f'the text "{value[:40]}"'
    return str(value)


def truth(value: Any) -> bool:
    """A spreadsheet's FALSE and 0 arrive as texts."""
    return value.strip().lower() not in ("", "false", "0") if isinstance(value, str) else bool(value)


def readings_of(value: Any, locale: Locale) -> set[Decimal]:
    """The numbers that a value could be. In German, "1.859" may be as typed or as a program wrote it."""
    if isinstance(value, Decimal):
        return {value}
    if not isinstance(value, str) or len(value) > 100:
        return set()
    if negative := _AS_IN_ACCOUNTS.fullmatch(value.strip()):
        value = f"-{negative[1] or negative[2]}"
    plain = Decimal(value) if _PLAIN_NUMBER.fullmatch(value.strip()) else None
    return {number for number in (read_number(value.strip(), locale), plain) if number is not None}


def number_in(value: Any, locale: Locale) -> Decimal | None:
    """A number, or a text that is only a number."""
    readings = sorted(readings_of(value, locale))
    if len(readings) > 1:
        raise CheckError(
            f"{describe(value)} could be {readings[0]} or {readings[1]}; write it so that it cannot"
        )
    return readings[0] if readings else None


def iso_moment_in(value: Any) -> datetime | None:
    if isinstance(value, str) and _ISO_DATE.match(value) and len(value) > len("2027-03-14"):
        with suppress(ValueError):
            return datetime.fromisoformat(value)
    return value if isinstance(value, datetime) else None


def iso_date_in(value: Any) -> date | None:
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, str) and (found := _ISO_DATE.match(value.strip())):
        with suppress(ValueError):
            return date.fromisoformat(found[0])
    return None


def as_number(value: Any, locale: Locale) -> Decimal:
    if (number := number_in(value, locale)) is None:
        hint = "; read money with amount()" if isinstance(value, str) and value else ""
        raise CheckError(f"{describe(value)} is not a number{hint}")
    return number


def as_amount(value: Any, locale: Locale) -> Decimal:
    if (number := number_in(value, locale)) is not None:
        return number
    # An em dash is punctuation in prose, but in a value it is a dash like any other.
    text = value.replace("—", "–") if isinstance(value, str) else ""
    amounts = read_amounts(text, locale)
    if len(amounts) != 1:
        raise CheckError(f"{describe(value)} is not one amount")
    # Where nothing else is said, a bracket or a dash that stands apart is a minus too.
    [amount] = amounts
    is_alone = not any(map(str.isalnum, text.replace(amount.text, "")))
    is_negative = amount.sign is Sign.MINUS or (is_alone and amount.sign is Sign.EITHER)
    return -amount.value if is_negative else amount.value


def as_date(value: Any, locale: Locale) -> date:
    if day := iso_date_in(value):
        return day
    match read_dates(value, locale) if isinstance(value, str) else []:
        case [mention] if mention.may_be_day_first:
            raise CheckError(f"{describe(value)} could be day or month first; write it as year-month-day")
        case [mention] if mention.year and mention.exists:
            return date(mention.year, mention.month, mention.day)
    raise CheckError(f"{describe(value)} is not one date with a year")


def as_time(value: Any, locale: Locale) -> time:
    if isinstance(value, time | datetime):
        return time(value.hour, value.minute)
    if isinstance(value, str):
        # In data, unlike prose, 9:30 is on the 24-hour clock.
        if (found := _ISO_TIME.fullmatch(value.strip())) and int(found[1]) < 24 and int(found[2]) < 60:
            return time(int(found[1]), int(found[2]))
        english = re.search(r"(?i)\d ?[ap]\.?m\.?$", value.strip())  # data says "2:30 PM" in any language
        match read_times(value, get_locale("en") if english else locale):
            case [mention] if len(mention.readings) == 1:
                return mention.readings[0]
    raise CheckError(f"{describe(value)} is not one time of day")


def as_list(value: Any) -> list[Any]:
    if not isinstance(value, list | dict):
        raise CheckError(f"{describe(value)} is not a list")
    return [None] * len(value) if isinstance(value, Blanked) else list(value)


def as_text(value: Any) -> str:
    if isinstance(value, Decimal):
        return f"{value:f}" if abs(value.adjusted()) < 100 else str(value)
    if not isinstance(value, str | date):
        raise CheckError(f"{describe(value)} is not a text")
    return str(value)
