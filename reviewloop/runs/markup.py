"""Drafts as HTML: findings marked on their words, and differences between two texts."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from reviewloop.engine.results import Finding

_MOST_COMPARED = 3_000  # pieces; the comparison is quadratic at worst


def marked(text: str, findings: Sequence[Finding]) -> SafeString:
    """Cut here, by code point, so that no browser has to agree with Python about offsets."""
    placed = [(f.start, f.end, f) for f in findings if f.start is not None and f.end is not None]
    cuts = sorted({0, len(text), *(at for start, end, _ in placed for at in (start, end))})
    pieces = []
    for start, end in pairwise(cuts):
        if over := [finding for first, last, finding in placed if first <= start and end <= last]:
            severity = "blocker" if any(finding.severity == "blocker" for finding in over) else "warning"
            title = "\n".join(finding.detail for finding in over[:5])
            pieces.append(
                format_html('<mark class="{}" title="{}">{}</mark>', severity, title, text[start:end])
            )
        else:
            pieces.append(escape(text[start:end]))
    return mark_safe("".join(pieces))


def differences(before: str, after: str) -> SafeString:
    """Word by word, or line by line for long texts."""
    for piece in (r"\s+|\S+", r"[^\n]*\n|[^\n]+", r"(?s).+"):
        old, new = re.findall(piece, before), re.findall(piece, after)
        if max(len(old), len(new)) <= _MOST_COMPARED:
            break
    return mark_safe("".join(_changes(old, new)))


def changed_lines(before: str, after: str) -> SafeString:
    """For files: only the lines that differ, with a few around them."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    hunks = []
    for hunk in SequenceMatcher(None, old, new, autojunk=len(old) > _MOST_COMPARED).get_grouped_opcodes():
        lines = []
        for kind, old_start, old_end, new_start, new_end in hunk:
            lines += [("del", line) for line in old[old_start:old_end] if kind != "equal"]
            lines += [("span" if kind == "equal" else "ins", line) for line in new[new_start:new_end]]
        hunks.append([format_html_join("", "<{0}>{1}</{0}>", lines)])
    return format_html_join("", '<div class="hunk code">{}</div>', hunks)


def _changes(old: list[str], new: list[str]) -> Iterator[str]:
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(str.isspace, old, new).get_opcodes():
        removed, added = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        if kind == "equal":
            yield escape(added)
            continue
        if removed:
            yield format_html("<del>{}</del>", removed)
        if added:
            yield format_html("<ins>{}</ins>", added)
