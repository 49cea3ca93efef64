"""Writes data back into a YAML text, and leaves the rest of it, comments included, as it was."""

import io
import json
from contextlib import suppress
from decimal import Decimal
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.representer import RoundTripRepresenter
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from reviewloop.engine.errors import BadInput
from reviewloop.engine.yaml_files.documents import plain_value, read_document
from reviewloop.engine.yaml_files.spaces import with_plain_layout

_WIDTH = 110


class _Representer(RoundTripRepresenter):
    def represent_decimal(self, number: Decimal) -> Any:
        digits = f"{number:f}"
        return self.represent_scalar(f"tag:yaml.org,2002:{'float' if '.' in digits else 'int'}", digits)


_Representer.add_representer(Decimal, _Representer.represent_decimal)


def rewritten(source: str, data: dict[str, Any]) -> str:
    """A text that reads as `data`."""
    document = read_document(source)
    if _same(document.data, data):
        return source
    if isinstance(document.data, dict) and not source.lstrip().startswith("{"):
        with suppress(YAMLError, BadInput, ValueError, LookupError):
            source = _quoted(with_plain_layout(source), document.rejoined)
            for key in (key for key, value in data.items() if isinstance(value, list)):
                source = _reordered(source, key, data[key])
            text = _dump(_changed(_yaml().load(source), read_document(source).data, data))
            if _same(read_document(text).data, data):  # an alias may have carried a change elsewhere
                return text
    return _dump(_fresh(data))


def as_yaml(data: Any) -> str:
    return _dump(_fresh(data))


def one_line(data: dict[str, Any]) -> str:
    node = _fresh(data)
    node.fa.set_flow_style()
    return _dump(node).strip()


def _changed(node: Any, old: Any, new: Any) -> Any:
    if _same(old, new):
        return node
    if isinstance(old, dict) and isinstance(new, dict) and old:
        for key in old.keys() - new.keys():
            del node[key]
        for position, (key, value) in enumerate(new.items()):
            if key in old:
                node[key] = _changed(node[key], old[key], value)
            else:
                node.insert(position, key, _fresh(value))
        return node
    if isinstance(old, list) and isinstance(new, list) and old:
        return _changed_list(node, old, new)
    return _fresh(new)


def _changed_list(node: CommentedSeq, old: list[Any], new: list[Any]) -> CommentedSeq:
    entries = list(node)
    comments = dict(node.ca.items)
    kept = _kept(old, new)
    del node[:]
    for now, value in enumerate(new):
        node.append(_changed(entries[kept[now]], old[kept[now]], value) if now in kept else _fresh(value))
    node.ca.items.clear()
    node.ca.items.update({now: comments[then] for now, then in kept.items() if then in comments})
    return node


def _kept(old: list[Any], new: list[Any]) -> dict[int, int]:
    """A new entry continues an old one if it is equal to it, has its id, or stands in its place."""
    kept: dict[int, int] = {}
    free = list(range(len(old)))
    for alike in (
        lambda now, then: _same(new[now], old[then]),
        lambda now, then: _id_of(new[now]) is not None and _id_of(new[now]) == _id_of(old[then]),
        lambda now, then: now == then,
    ):
        for now in (position for position in range(len(new)) if position not in kept):
            if (then := next((then for then in free if alike(now, then)), None)) is not None:
                kept[now] = then
                free.remove(then)
    return kept


def _reordered(source: str, key: str, new: list[Any]) -> str:
    """Moves and removes whole lines, since to ruamel the comment above an entry ends the one before."""
    document = read_document(source)
    lines = source.removesuffix("\n").split("\n")
    if not isinstance(old := document.data.get(key), list) or not (kept := _kept(old, new)):
        return source
    starts = [document.lines[key, str(position)] - 1 for position in range(len(old))]
    if not all(lines[start].lstrip().startswith("-") for start in starts):
        return source
    after = (line - 1 for path, line in document.lines.items() if len(path) == 1 and line - 1 > starts[-1])
    starts.append(min(after, default=len(lines)))
    for position in range(len(starts)):
        while lines[starts[position] - 1].lstrip()[:1] in ("#", ""):
            starts[position] -= 1
    entries = [line for now in sorted(kept) for line in lines[starts[kept[now]] : starts[kept[now] + 1]]]
    return "\n".join([*lines[: starts[0]], *entries, *lines[starts[-1] :], ""])


def _quoted(source: str, spans: list[tuple[int, int]]) -> str:
    for start, end in sorted(dict(spans).items(), reverse=True):
        source = (
            source[:start]
            + json.dumps(" ".join(source[start:end].split()), ensure_ascii=False)
            + source[end:]
        )
    return source


def _id_of(entry: Any) -> Any:
    return entry.get("id") if isinstance(entry, dict) else None


def _same(one: Any, other: Any) -> bool:
    """Unlike ==, it tells true from 1, and one order of keys from another."""
    return repr(one) == repr(other)


def _fresh(value: Any) -> Any:
    if isinstance(value, dict):
        return CommentedMap((_fresh(key), _fresh(child)) for key, child in value.items())
    if isinstance(value, list):
        entries = CommentedSeq(map(_fresh, value))
        if all(isinstance(entry, str) for entry in value) and len(repr(value)) < _WIDTH - 20:
            entries.fa.set_flow_style()
        return entries
    if (
        isinstance(value, str)
        and "\n" in value
        and value.replace("\n", "").isprintable()
        and value[0] not in " \n"
    ):
        return LiteralScalarString(value)
    if isinstance(value, str) and (plain_value(value) != value or not value.isprintable() or "?" in value):
        return DoubleQuotedScalarString(value)
    return value


def _yaml() -> YAML:
    yaml = YAML()
    yaml.Representer = _Representer
    yaml.preserve_quotes = True
    yaml.width = 100_000  # folding lines anew would bury a change in the diff
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _dump(node: Any) -> str:
    text = io.StringIO()
    _yaml().dump(node, text)
    return text.getvalue()
