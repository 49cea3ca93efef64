"""Items from JSON: one after another, as in JSON Lines, or in an array."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn

from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.exact_json import WrittenFloat, remembering_digits
from reviewloop.engine.expressions.values import leaves
from reviewloop.engine.requests.item import MAX_DEPTH, Item, draft_of
from reviewloop.runtime.files.limits import MAX_DIGITS
from reviewloop.runtime.files.row import Row, located, quoted
from reviewloop.runtime.files.text import decode

KEYS = ("input", "draft", "reference")
EXAMPLE = '{"input": {"total": 120}, "draft": "..."}'
SPACE = re.compile(r"\s*")


def read_json(name: str, content: bytes, extra: Sequence[str] = ()) -> Iterator[Row]:
    # JSON allows a raw carriage return only between values, so this changes none of them.
    cursor = _Cursor(re.sub(r"\r\n?", "\n", decode(name, content)))
    return (_array if cursor.take("[") else _sequence)(name, cursor, extra)


class _Cursor:
    """Steps through the text one value at a time, so that every fault has a line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.line = 1
        self.decoder = json.JSONDecoder(
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=remembering_digits,
            parse_constant=_constant,
        )
        self._advance(0)

    def at_end(self) -> bool:
        return self.position == len(self.text)

    def take(self, mark: str) -> bool:
        if found := self.text.startswith(mark, self.position):
            self._advance(self.position + len(mark))
        return found

    def value(self) -> object:
        try:
            value, end = self.decoder.raw_decode(self.text, self.position)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at")
            raise BadInput(f"not valid JSON: {cause} at line {error.lineno}, column {error.colno}") from None
        except RecursionError:
            raise BadInput(f"the item is nested more than {MAX_DEPTH} deep") from None
        self._advance(end)
        return value

    def _advance(self, position: int) -> None:
        space = SPACE.match(self.text, position)
        end = space.end() if space else position
        self.line += self.text.count("\n", self.position, end)
        self.position = end


def _sequence(name: str, cursor: _Cursor, extra: Sequence[str]) -> Iterator[Row]:
    while not cursor.at_end():
        place = f"{name}, line {cursor.line}"
        with located(place):
            row = _row(place, cursor.value(), extra)
        yield row


def _array(name: str, cursor: _Cursor, extra: Sequence[str]) -> Iterator[Row]:
    count = 0
    while not cursor.take("]"):
        gap = f"{name}, line {cursor.line}"
        if count and not cursor.take(","):
            raise BadInput(f'{gap}: not valid JSON: "," or "]" must follow item {count}')
        if cursor.take("]"):
            raise BadInput(f"{gap}: not valid JSON: a comma follows the last item")
        count += 1
        place = f"{name}, item {count}"
        with located(f"{place} (line {cursor.line})"):
            row = _row(place, cursor.value(), extra)
        yield row
    if not cursor.at_end():
        raise BadInput(f"{name}, line {cursor.line}: more follows the array; put all items in one array")


def _row(place: str, value: object, extra: Sequence[str]) -> Row:
    if not isinstance(value, dict):
        raise BadInput(f"an item must be an object, such as {EXAMPLE}")
    hint = "" if "input" in value else f' (the facts go under "input", as in {EXAMPLE})'
    if "files" in value and "files" not in extra:
        raise BadInput('"files" names paths, which only the command line can read; use `reviewloop submit`')
    for key in value:
        if key not in (*KEYS, *extra):
            raise BadInput(f"unknown key {quoted(key)}{suggest(key[:40], (*KEYS, *extra))}{hint}")
    if "input" not in value and "files" not in value:
        raise BadInput(f'"input" is missing{hint}')
    for leaf in leaves([part for key, part in value.items() if key != "draft"]):
        if isinstance(leaf, WrittenFloat):
            _require_exact(leaf)
    reference = value.get("reference")
    if isinstance(reference, int | float) and not isinstance(reference, bool) and reference == int(reference):
        reference = str(int(Decimal(str(reference))))
    item = Item(value.get("input", {}), draft_of(value.get("draft")), reference)
    return Row(place, item, {key: value[key] for key in extra if key in value})


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = {}
    for key, value in pairs:
        if key in result:
            raise BadInput(f"the key {quoted(key)} appears twice in one object")
        result[key] = value
    return result


def _integer(text: str) -> int:
    if len(text.lstrip("-")) > MAX_DIGITS:
        raise BadInput(f"the number {quoted(text)} has more than {MAX_DIGITS} digits; put it in quotes")
    return int(text)


def _require_exact(number: WrittenFloat) -> None:
    # Programs print a float in its shortest form or with 17 digits. Anything longer would be rounded.
    with suppress(InvalidOperation):
        if Decimal(number.digits) in (Decimal(repr(number)), Decimal(f"{number:.17g}")):
            return
    raise BadInput(f"the number {quoted(number.digits)} cannot be kept exactly; round it or put it in quotes")


def _constant(text: str) -> NoReturn:
    raise BadInput(f"{text} is not a number that JSON allows; write null for a missing value")
