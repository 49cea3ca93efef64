"""JSON that is read strictly, and keeps its numbers exact on the way in and out."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NoReturn

import simplejson

_OPENING_FENCE = re.compile(r"\s*(`{3,}|~{3,})[ \t]*[\w+-]*")


class JsonNumber(Decimal):
    """An exact number that reads plainly in a JSON Schema message."""

    def __repr__(self) -> str:
        return str(self)


class WrittenFloat(float):
    """A float that remembers its digits, for a request in which only the draft needs them."""

    digits: str


def remembering_digits(digits: str) -> float:
    """A `parse_float`."""
    if repr(number := float(digits)) == digits:
        return number
    written = WrittenFloat(number)
    written.digits = digits
    return written


def nearest_number(digits: str) -> float | Decimal:
    """A `parse_float` for what Python programs are handed: a float, unless that would round it."""
    return number if Decimal(repr(number := float(digits))) == Decimal(digits) else Decimal(digits)


def write_json(data: Any, default: Callable[[Any], Any] | None = None, **options: Any) -> str:
    """As `json.dumps`, and a JsonNumber keeps its digits."""

    def other(value: Any) -> Any:
        if isinstance(value, JsonNumber):
            return simplejson.RawJSON(str(value))
        if default is None:
            raise TypeError(f"a {type(value).__name__} cannot be written as JSON")
        return default(value)

    return simplejson.dumps(data, default=other, use_decimal=False, namedtuple_as_object=False, **options)


def as_draft(data: Any) -> str:
    """Data as the text of a draft."""
    return write_json(with_digits(data), str, indent=2, ensure_ascii=False)


def data_in(text: str | None, **options: Any) -> dict[str, Any] | list[Any] | None:
    """The object or the list that a text is, if it is one."""
    if not text or not text.lstrip().startswith(("{", "[", "`", "~")):
        return None
    try:
        data = read_json(text, **options)
    except json.JSONDecodeError:
        return None
    return data if isinstance(data, dict | list) else None


def read_json(text: str, object_hook: Callable[[dict[str, Any]], Any] = dict, **options: Any) -> Any:
    """Less one enclosing code fence. Raises JSONDecodeError, at the whole text's offset."""
    start, end = unfenced(text)
    options.setdefault("parse_float", JsonNumber)
    options["object_pairs_hook"] = lambda pairs: object_hook(_without_repeats(pairs))
    try:
        return json.loads(text[start:end], parse_constant=_refuse, **options)
    except _Repeated as key:
        at = max(text.rfind(json.dumps(str(key), ensure_ascii=False)), 0)
        why = f'the key "{key}" appears twice, and readers disagree on which value counts'
        raise json.JSONDecodeError(why, text, at) from None
    except json.JSONDecodeError as error:
        raise json.JSONDecodeError(error.msg, text, start + error.pos) from None
    except (ValueError, ArithmeticError, RecursionError):
        raise json.JSONDecodeError("a number or the nesting is out of range", text, start) from None


def read_plain_json(text: str | bytes) -> Any:
    """With floats, as a run's input holds them. Raises ValueError."""

    def finite(written: str) -> float:
        if not math.isfinite(number := float(written)):
            raise ValueError(f"{written} is not a number")
        return number

    try:
        return json.loads(text, parse_constant=finite, parse_float=finite)
    except RecursionError:
        raise ValueError("it is nested too deep") from None


def unfenced(text: str) -> tuple[int, int]:
    """The span inside a code fence that encloses the whole text, or else the whole text."""
    opening = _OPENING_FENCE.match(text)
    end = len(text.rstrip())
    if opening and text.endswith(opening[1], opening.end(), end):
        return opening.end(), end - len(opening[1])
    return 0, len(text)


def with_digits(data: Any) -> Any:
    """For `write_json`, so that each number is written as it was read."""
    if isinstance(data, dict):
        return {key: with_digits(part) for key, part in data.items()}
    if isinstance(data, list | tuple):
        return list(map(with_digits, data))
    if isinstance(data, WrittenFloat | Decimal):
        return JsonNumber(data.digits if isinstance(data, WrittenFloat) else data)
    return data


class _Repeated(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(keyed := dict(pairs)) < len(pairs):
        raise _Repeated(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return keyed


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)
