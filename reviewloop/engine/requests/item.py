"""One piece of work, and the limits that it must keep."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import Any

from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.exact_json import as_draft
from reviewloop.engine.requests.attachments import MAX_FILES, Attachment
from reviewloop.engine.requests.conversation_input import abridged
from reviewloop.engine.requests.request import Subject

MAX_DRAFT_CHARACTERS = 200_000
MAX_INPUT_BYTES = 2 * 1024 * 1024
MAX_DEPTH = 50
LARGE_BYTES = 24_000  # reading more than this would hold up other requests
MAX_REFERENCE_CHARACTERS = 200

# Databases store neither NUL nor half of a surrogate pair.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class Item:
    """The facts to write about, a draft if there is one already, and the caller's own name for it."""

    input: dict[str, Any]
    draft: str | None = None
    reference: str | None = None
    files: Sequence[Attachment] = ()

    def __post_init__(self) -> None:
        require_input(self.input)
        if self.draft is not None:
            require_text("draft", self.draft)
        if self.reference is not None:
            require_text("reference", self.reference, MAX_REFERENCE_CHARACTERS)
            object.__setattr__(self, "reference", self.reference.strip())  # or erasure would miss it
        require_few_files(self.files)

    @property
    def input_with_files(self) -> dict[str, Any]:
        return self.subject(date.today()).without_files().input

    def subject(self, today: date) -> Subject:
        return Subject.new(self.input, today, self.files)


def draft_of(given: Any, name: str = "draft") -> Any:
    """A draft that was given as data, as its text. Anything else is left for `require_text`."""
    if not isinstance(given, dict):
        return given
    require_object(name, given)
    return as_draft(given)


def require_input(input: object) -> None:
    require_object("input", short := abridged(input) if isinstance(input, dict) else input)
    if isinstance(input, dict) and short is not input:
        arguments = [call.get("arguments") for call in input["calls"] if isinstance(call, dict)]
        _require_json("input", arguments, depth=3)


def require_few_files(files: Sequence[object]) -> None:
    if len(files) > MAX_FILES:
        raise BadInput(f"files: there are {len(files):,}; the limit is {MAX_FILES}")


def require_text(name: str, text: object, limit: int = MAX_DRAFT_CHARACTERS) -> None:
    if not isinstance(text, str):
        raise BadInput(f"{name} must be text")
    if len(text) > limit:
        raise TooLarge(f"{name} has {len(text):,} characters; the limit is {limit:,}")
    if found := UNSTORABLE.search(text):
        raise BadInput(f"{name} holds the character U+{ord(found[0]):04X}, which is not text")


def require_object(name: str, value: object) -> None:
    """Accepts a JSON object of bounded size and depth."""
    if not isinstance(value, dict):
        raise BadInput(f'{name} must be an object, such as {{"total": 120}}')
    if not value:
        return
    text = _as_json(value)
    if (size := _bytes_in(text)) > MAX_INPUT_BYTES:
        raise TooLarge(f"{name} has {size:,} bytes; the limit is 2 MB")
    if not text or _looks_faulty(text) or _is_too_deep(value, text):
        _require_json(name, value, depth=1)  # it is slow, but says what is wrong, if anything is


def size_of(value: object) -> int:
    return _bytes_in(_as_json(value))


def _as_json(value: object) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    except (RecursionError, ValueError):  # too deep, or it holds itself, which the walk then says
        return ""


def _bytes_in(text: str) -> int:
    return len(text.encode(errors="replace"))


def _looks_faulty(text: str) -> bool:
    if any(sign in text for sign in ("\\u0000", "NaN", "Infinity")):
        return True
    return not text.isascii() and UNSTORABLE.search(text) is not None


def _is_too_deep(value: dict[str, Any], text: str) -> bool:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return False
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH):
        children = chain.from_iterable(one.values() if isinstance(one, dict) else one for one in level)
        level = [child for child in children if isinstance(child, (dict, list))]
        if not level:
            return False
    return True


def _require_json(name: str, value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise BadInput(f"{name} is nested more than {MAX_DEPTH} deep")
        for child in [*value, *value.values()] if isinstance(value, dict) else value:
            _require_json(name, child, depth + 1)
    elif isinstance(value, str):
        require_text(name, value, len(value))
    elif (isinstance(value, float) and not math.isfinite(value)) or (
        isinstance(value, Decimal) and not value.is_finite()
    ):
        raise BadInput(f"{name} holds {value}, which is not a number")


def storable(text: str) -> str:
    """For what a model or a program wrote, which cannot be sent back to be corrected."""
    return UNSTORABLE.sub("\ufffd", text)


def storable_tool_name(name: str) -> str:
    """As runs and notes keep it."""
    return storable(name[:200])


def storable_data(data: Any, depth: int = 0) -> Any:
    """A conversation is the application's own, so it is not refused for what the database cannot hold."""
    if isinstance(data, dict | list) and depth > 40:
        return json.dumps(data)
    if isinstance(data, dict):
        return {storable(key): storable_data(part, depth + 1) for key, part in data.items()}
    if isinstance(data, list):
        return [storable_data(part, depth + 1) for part in data]
    if isinstance(data, float) and not math.isfinite(data):
        return str(data)
    return storable(data) if isinstance(data, str) else data


def storable_input(input: dict[str, Any]) -> dict[str, Any]:
    """Most are as they stand, which is quicker to see than to make sure of. Raises TooLarge."""
    try:
        require_input(input)
    except TooLarge:
        raise
    except BadInput:
        return storable_data(input)  # type: ignore[no-any-return]
    return input
