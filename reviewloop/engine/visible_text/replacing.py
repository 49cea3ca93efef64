"""Carries a correction of what is seen over to what is written, and leaves the markup whole."""

import html
import json
import re

from rapidfuzz.distance import Postfix, Prefix

from reviewloop.engine.visible_text.rewriting import Rewritten

_MARKUP = re.compile(r"[<>*_`~\[\]|]")


def replacing(seen: Rewritten, start: int, end: int, new: str, format: str) -> str | None:
    """What to write in place of a span's origin. None if the change itself would cross markup."""
    old = seen.text[start:end]
    written = seen.written
    first, last = seen.as_written(start, end)
    if format == "text" or written[first:last] == old or not _MARKUP.search(written, first, last):
        return _escaped(new, format)
    before = Prefix.similarity(old[:-1], new)
    after = Postfix.similarity(old[before + 1 :], new[before:])
    inner_first, inner_last = seen.as_written(start + before, end - after)
    if _MARKUP.search(written, inner_first, inner_last):
        return None
    return (
        written[first:inner_first]
        + _escaped(new[before : len(new) - after], format)
        + written[inner_last:last]
    )


def _escaped(words: str, format: str) -> str:
    if format == "json":
        return json.dumps(words, ensure_ascii=False)[1:-1]
    return html.escape(words, quote=False) if format == "html" else words
