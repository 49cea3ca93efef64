"""Reads a rubric's text, and words each fault with its place."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from reviewloop.engine.documents import Document, read_document
from reviewloop.engine.errors import BadInput
from reviewloop.engine.rubric import Rubric
from reviewloop.engine.schema import BadKey

_WORDING = {
    "missing": "this is required",
    "model_type": "this must be a set of keys and values",
    "dict_type": "this must be a set of keys and values",
    "list_type": "this must be a list",
    "string_type": "this must be text; put it in quotes",
    "too_short": "this must not be empty",
}


def parse_rubric(text: str) -> Rubric:
    """Raises BadInput, with one line for each fault."""
    document = read_document(text)
    if not isinstance(document.data, dict):
        raise BadInput('a rubric is a set of keys, with at least "slug" and "criteria"')
    try:
        return Rubric.model_validate(document.data)
    except ValidationError as invalid:
        raise BadInput("\n".join(_describe(error, document) for error in invalid.errors()[:20])) from None


def _describe(error: ErrorDetails, document: Document) -> str:
    path = tuple(map(str, error["loc"]))
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, BadKey):
        path += (cause.key,)
    message = str(cause) if cause else _WORDING.get(error["type"])
    if not message:
        message = error["msg"].replace("Input should", "this must", 1)
        if isinstance(error["input"], str | int):
            message += f', not "{str(error["input"])[:40]}"'
    line = document.line_of(path)
    return f"{f'line {line}, ' if line else ''}{_place(path, document)}: {message}"


def _place(path: tuple[str, ...], document: Document) -> str:
    if len(path) < 2 or path[0] != "criteria" or not path[1].isdigit():
        return ".".join(path)
    criterion = document.data["criteria"][int(path[1])]
    id = criterion.get("id") if isinstance(criterion, dict) else None
    name = f'criterion "{id}"' if isinstance(id, str) and id else f"criterion {int(path[1]) + 1}"
    return ", ".join(filter(None, [name, ".".join(path[2:])]))
