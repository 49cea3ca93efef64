"""What is wrong with a rubric or a pipeline file, each fault with its place."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from reviewloop.engine.errors import BadInput
from reviewloop.engine.rubrics.schema import BadKey
from reviewloop.engine.yaml_files.documents import Document, Path

MOST_TOLD = 20
_WORDING = {
    "missing": "this is required",
    "model_type": "this must be a set of keys and values",
    "dict_type": "this must be a set of keys and values",
    "list_type": "this must be a list",
    "string_type": "this must be text; put it in quotes",
    "too_short": "this must not be empty",
}


@dataclass(frozen=True)
class Fault:
    path: Path
    message: str
    place: str = ""  # the path in words
    line: int | None = None

    def __str__(self) -> str:
        where = ", ".join(filter(None, [f"line {self.line}" if self.line else "", self.place]))
        return f"{where}: {self.message}" if where else self.message


class Faulty(BadInput):
    """Its message has one line for each fault."""

    faults: list[Fault]

    @classmethod
    def of(cls, found: list[tuple[Path, str]], document: Document, place: Callable[[Path], str]) -> Self:
        faults = [Fault(path, message, place(path), document.line_of(path)) for path, message in found]
        error = cls("\n".join(map(str, faults[:MOST_TOLD])))
        error.faults = faults
        return error


def worded(invalid: ValidationError) -> list[tuple[Path, str]]:
    return [_worded(error) for error in invalid.errors()]


def _worded(error: ErrorDetails) -> tuple[Path, str]:
    path = tuple(map(str, error["loc"]))
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, BadKey):
        path += (cause.key,)
    message = str(cause) if cause else _WORDING.get(error["type"])
    if not message:
        message = error["msg"].replace("Input should", "this must", 1)
        if isinstance(error["input"], str | int):
            message += f', not "{str(error["input"])[:40]}"'
    return path, message
