"""Reads a rubric's text, and words each fault with its place."""

from pydantic import ValidationError

from reviewloop.engine.errors import BadInput
from reviewloop.engine.rubrics.dead_ends import dead_ends
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.engine.yaml_files.documents import Document, Path, read_document
from reviewloop.engine.yaml_files.faults import Faulty, worded


def parse_rubric(text: str) -> Rubric:
    """Raises BadInput, with one line for each fault."""
    document = read_document(text)
    if not isinstance(document.data, dict):
        raise BadInput('a rubric is a set of keys, with at least "slug" and "criteria"')
    try:
        return Rubric.model_validate(document.data)
    except ValidationError as invalid:
        raise Faulty.of(worded(invalid), document, lambda path: _place(path, document)) from None


def _place(path: Path, document: Document) -> str:
    if len(path) < 2 or path[0] != "criteria" or not path[1].isdigit():
        return ".".join(path)
    criterion = document.data["criteria"][int(path[1])]
    id = criterion.get("id") if isinstance(criterion, dict) else None
    name = f'criterion "{id}"' if isinstance(id, str) and id else f"criterion {int(path[1]) + 1}"
    return ", ".join(filter(None, [name, ".".join(path[2:])]))


def require_no_dead_ends(rubric: Rubric, text: str) -> None:
    """Apart from parsing, since a version that is already published must still open."""
    if faults := list(dead_ends(rubric)):
        document = read_document(text)
        raise Faulty.of(faults, document, lambda path: _place(path, document))
