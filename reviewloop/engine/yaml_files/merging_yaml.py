"""Merges two people's edits of a YAML file, comments included. Each belongs to the part that it is at."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from reviewloop.engine.errors import BadInput
from reviewloop.engine.yaml_files.documents import Path, read_document
from reviewloop.engine.yaml_files.merging import Merge, key_of
from reviewloop.engine.yaml_files.spaces import with_plain_layout
from reviewloop.engine.yaml_files.writing import rewritten

Comments = dict[str, str]  # by where each is, such as "above criteria.total"


def merged_yaml(base: str, mine: str, theirs: str, merge: Merge) -> str:
    data = merge.of(read_document(base).data or {}, read_document(mine).data, read_document(theirs).data)
    text = rewritten(mine, data)
    with suppress(BadInput, yaml.YAMLError):
        comments = merge.of(_split(base)[1], _split(mine)[1], _split(theirs)[1], ("comment",))
        commented = text if comments == _split(text)[1] else _with_comments(text, comments)
        if read_document(commented).data == data:
            return commented
    return text


def _split(source: str) -> tuple[list[tuple[str, str | None]], Comments]:
    """The lines less their comments, each with the part that begins on it; and the comments."""
    source = with_plain_layout(source)
    document = read_document(source)
    starts = _comment_starts(source)
    parts: dict[int, str] = {}
    for path, number in document.lines.items():
        if path:
            parts.setdefault(number - 1, ".".join(_by_key(document.data, path)))
    lines: list[tuple[str, str | None]] = []
    comments: Comments = {}
    waiting: list[str] = []
    for number, line in enumerate(source.splitlines()):
        start = starts.get(number)
        part = parts.get(number)
        if start is not None and not line[:start].strip():
            waiting.append(line[start:])
            continue
        if part and waiting:
            comments[f"above {part}"] = "\n".join(waiting)
            waiting = []
        if part and start is not None:
            comments[f"beside {part}"] = line[start:]
            line = line[:start].rstrip()
        lines.append((line, part))
    return lines, comments | ({"at the end": "\n".join(waiting)} if waiting else {})


def _with_comments(source: str, comments: Comments) -> str:
    written = []
    for line, part in _split(source)[0]:
        indent = line[: len(line) - len(line.lstrip())]
        written += [indent + comment for comment in comments.get(f"above {part}", "").splitlines()]
        written.append(f"{line}  {beside}" if (beside := comments.get(f"beside {part}")) else line)
    return "\n".join([*written, *comments.get("at the end", "").splitlines(), ""])


def _comment_starts(source: str) -> dict[int, int]:
    """For each line that has a comment, its column. Within a scalar, a # is text."""
    blanked = list(source)
    for token in yaml.scan(source, yaml.BaseLoader):
        for index in range(token.start_mark.index, token.end_mark.index):
            blanked[index] = source[index].replace("#", " ")
    return {
        number: line.index("#") for number, line in enumerate("".join(blanked).splitlines()) if "#" in line
    }


def _by_key(data: Any, path: Path) -> Iterator[str]:
    """The path with ids in place of positions, which a reordering leaves alone."""
    for step in path:
        if isinstance(data, list):
            data = data[int(step)]
            yield key_of(data)
        else:
            data = data.get(step) if isinstance(data, dict) else None
            yield step
