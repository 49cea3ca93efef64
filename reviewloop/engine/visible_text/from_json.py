"""The values of a JSON draft, each as a paragraph. Its keys count as hidden."""

import json
import re

from reviewloop.engine.visible_text.rewriting import Parted, Rewriter, Rewritten

_VALUE = re.compile(r'"(?P<text>(?:[^"\\]|\\.)*+)(?:"(?P<key>\s*+:)?)?|(?P<bare>[^\s"{}\[\],:`]+)', re.DOTALL)
_PIECE = re.compile(
    r'(?P<escape>\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u(?![dD][89a-fA-F])\w{4}|\\["\\/bfnrt])|.[^\\]*',
    re.DOTALL,
)


def part_json(source: Rewritten, start: int, end: int) -> Parted:
    """It does not ask whether the JSON is valid."""
    values, keys = Rewriter(source), Rewriter(source)
    for found in _VALUE.finditer(source.text, start, end):
        into = keys if found["key"] else values
        if into.length:
            into.put("\n\n", found.start(), found.start())
        for piece in _PIECE.finditer(source.text, *found.span("bare" if found["bare"] else "text")):
            into.put(_unescaped(piece[0]) if piece["escape"] else piece[0], *piece.span())
    return Parted(values.done(), keys.done())


def _unescaped(escape: str) -> str:
    try:
        return str(json.loads(f'"{escape}"'))
    except ValueError:
        return escape
