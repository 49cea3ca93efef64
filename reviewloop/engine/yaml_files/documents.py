"""Reads YAML or JSON into plain data, and remembers the line of each part."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import yaml

from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.requests.item import MAX_DEPTH, require_text
from reviewloop.engine.yaml_files.spaces import with_plain_layout

MAX_CHARACTERS = 200_000
MAX_PARTS = 20_000  # with every alias written out

Path = tuple[str, ...]

# YAML 1.1 would read `no` as false, `14:30` as 870 and `010` as 8. Only what JSON would read is not text.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,40})(\.[0-9]{1,40})?")
_PROSE = ("judge", "instructions", "context", "fix", "message", "merge")
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}


@dataclass
class Document:
    data: Any = None
    lines: dict[Path, int] = field(default_factory=dict)
    parts: int = 0
    rejoined: list[tuple[int, int]] = field(default_factory=list)  # see _entries

    def line_of(self, path: Path) -> int | None:
        """The line of a part, or of the nearest part around it."""
        return next((self.lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self.lines), None)


def read_document(text: str) -> Document:
    require_text("the file", text, MAX_CHARACTERS)
    # JSON is YAML but for its tabs and surrogate pairs, which writing it out again removes.
    with suppress(ValueError, RecursionError):
        if ("\t" in text or "\\ud" in text.lower()) and (parsed := json.loads(text)):
            text = json.dumps(parsed, indent=2, ensure_ascii=False)
    document = Document()
    try:
        if root := yaml.compose(with_plain_layout(text), yaml.BaseLoader):
            document.data = _build(root, (), document)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        context = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
        raise BadInput(
            f"line {mark.line + 1 if mark else 1}: not valid YAML: {error.problem}{context}"
        ) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        if isinstance(error, BadInput):
            raise
        raise BadInput(f"not valid YAML: {str(error).splitlines()[0]}") from None
    except RecursionError:
        raise BadInput(f"the file is nested more than {MAX_DEPTH} deep") from None
    return document


def _build(node: yaml.Node, path: Path, document: Document) -> Any:
    line = node.start_mark.line + 1
    document.lines.setdefault(path, line)
    document.parts += 1
    if document.parts > MAX_PARTS:
        raise TooLarge(f"with its aliases written out, the file has more than {MAX_PARTS:,} parts")
    if len(path) > MAX_DEPTH:
        raise BadInput(f"line {line}: nested more than {MAX_DEPTH} deep")
    if not re.fullmatch(r"tag:yaml.org,2002:(str|seq|map)", node.tag):
        raise BadInput(f"line {line}: YAML tags are not read; put the text in quotes")
    if isinstance(node, yaml.SequenceNode):
        return [_build(child, (*path, str(index)), document) for index, child in enumerate(node.value)]
    if isinstance(node, yaml.MappingNode):
        return _mapping(node, path, document)
    require_text(f"line {line}", node.value)
    return node.value if getattr(node, "style", None) else plain_value(node.value)


def plain_value(text: str) -> Any:
    """What a scalar without quotes stands for."""
    if number := _NUMBER.fullmatch(text):
        return Decimal(text) if number[2] else int(text)
    return _WORDS.get(text.lower(), text)


def _mapping(node: yaml.MappingNode, path: Path, document: Document) -> dict[str, Any]:
    own: dict[str, Any] = {}
    for key_node, child in _entries(node, document):
        key = key_node.value
        line = key_node.start_mark.line + 1
        if not isinstance(key, str):
            raise BadInput(f"line {line}: a key must be text; put quotes around text that has {{ or [")
        require_text(f"line {line}", key)
        if key in own:
            raise BadInput(f'line {line}: the key "{key}" appears twice')
        document.lines[*path, key] = line
        own[key] = _build(child, (*path, key), document)
    return {**own.pop("<<"), **own} if isinstance(own.get("<<"), dict) else own


def _entries(node: yaml.MappingNode, document: Document) -> list[tuple[Any, Any]]:
    """To YAML, `{judge: Warm, and short}` has a second key. Whoever wrote it meant one sentence."""
    entries: list[tuple[Any, Any]] = []
    for key, child in node.value:
        no_colon = (
            child.value == "" and ":" not in key.end_mark.buffer[key.end_mark.index : child.start_mark.index]
        )
        name, text = entries[-1] if entries else (key, child)
        if entries and node.flow_style and no_colon and name.value in _PROSE and _is_plain(key, text):
            entries[-1] = (
                name,
                yaml.ScalarNode(text.tag, f"{text.value}, {key.value}", text.start_mark, key.end_mark),
            )
            document.rejoined.append((text.start_mark.index, key.end_mark.index))
        else:
            entries.append((key, child))
    return entries


def _is_plain(*nodes: yaml.Node) -> bool:
    return all(isinstance(node, yaml.ScalarNode) and not node.style for node in nodes)
