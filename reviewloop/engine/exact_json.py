"""A text as JSON, read strictly and with its numbers exact."""

import json
import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NoReturn

_OPENING_FENCE = re.compile(r"\s*(`{3,}|~{3,})[ \t]*[\w+-]*")


class JsonNumber(Decimal):
    """An exact number that reads plainly in a JSON Schema message."""

    def __repr__(self) -> str:
        return str(self)


def read_json(text: str, object_hook: Callable[[dict[str, Any]], Any] = dict, **options: Any) -> Any:
    """Less one enclosing code fence. Raises JSONDecodeError, at the whole text's offset."""
    start, end = unfenced(text)
    options |= {"object_pairs_hook": lambda pairs: object_hook(_without_repeats(pairs))}
    try:
        return json.loads(text[start:end], parse_float=JsonNumber, parse_constant=_refuse, **options)
    except _Repeated as key:
        at = max(text.rfind(json.dumps(str(key), ensure_ascii=False)), 0)
        why = f'the key "{key}" appears twice, and readers disagree on which value counts'
        raise json.JSONDecodeError(why, text, at) from None
    except json.JSONDecodeError as error:
        raise json.JSONDecodeError(error.msg, text, start + error.pos) from None
    except (ValueError, ArithmeticError, RecursionError):
        raise json.JSONDecodeError("a number or the nesting is out of range", text, start) from None


def unfenced(text: str) -> tuple[int, int]:
    """The span inside a code fence that encloses the whole text, or else the whole text."""
    opening, end = _OPENING_FENCE.match(text), len(text.rstrip())
    if opening and text.endswith(opening[1], opening.end(), end):
        return opening.end(), end - len(opening[1])
    return 0, len(text)


class _Repeated(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(keyed := dict(pairs)) < len(pairs):
        raise _Repeated(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return keyed


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)
