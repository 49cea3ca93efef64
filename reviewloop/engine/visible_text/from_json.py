"""The values of a JSON draft, each as a paragraph. Its keys count as hidden."""

import json
import re

from reviewloop.engine.visible_text.rewriting import Parted, Rewriter, Rewritten

_VALUE = re.compile(r'"(?P<text>(?>[^"\\]|\\.)*+)(?:"(?P<key>\s*+:)?)?|(?P<bare>[^\s"{}\[\],:`]+)', re.DOTALL)
_ESCAPE = r'\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u(?![dD][89a-fA-F])\w{4}|\\["\\/bfnrt]'
_PIECE = re.compile(rf"(?P<escape>{_ESCAPE})|.[^\\]*", re.DOTALL)
_FIRST_STRING = re.compile(r'(?:\A|[{\[])\s*"')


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


def escapes_decoded(source: Rewritten) -> Rewritten:
    """For JSON that is cut short or stands among prose, which a lenient program still parses."""
    if "\\" not in source.text or not (first := _FIRST_STRING.search(source.text)):
        return source
    return source.replaced(
        re.compile(_ESCAPE), lambda found: _unescaped(found[0]) if found.start() > first.start() else found[0]
    )


def _unescaped(escape: str) -> str:
    try:
        return str(json.loads(f'"{escape}"'))
    except ValueError:
        return escape
