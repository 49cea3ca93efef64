"""Drafts as HTML: findings marked on their words, and differences between two texts."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from rapidfuzz.distance import Levenshtein

from reviewloop.engine.results import Finding

_MOST_COMPARED = 30_000  # pieces
_LINES_AROUND = 3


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
    lines = []
    for kind, old_start, old_end, new_start, new_end in _opcodes(old, new):
        lines += [("del", line) for line in old[old_start:old_end] if kind != "equal"]
        lines += [("span" if kind == "equal" else "ins", line) for line in new[new_start:new_end]]
    changed = (at for at, (tag, _) in enumerate(lines) if tag != "span")
    shown = {at + offset for at in changed for offset in range(-_LINES_AROUND, _LINES_AROUND + 1)}
    stretches = groupby(enumerate(lines), lambda numbered: numbered[0] in shown)
    hunks = (
        [format_html_join("", "<{0}>{1}</{0}>", (line for _, line in some))] for on, some in stretches if on
    )
    return format_html_join("", '<div class="hunk code">{}</div>', hunks)


def _opcodes(old: list[str], new: list[str]) -> Iterator[tuple[str, int, int, int, int]]:
    """Changes that touch, or have only a space between them, are one."""
    steps = Levenshtein.opcodes(old, new).as_list()

    def stays(at: int) -> bool:
        kind, start, end, *_ = steps[at]
        return kind == "equal" and not (0 < at < len(steps) - 1 and old[start:end] == [" "])

    for equal, group in groupby(range(len(steps)), stays):
        positions = list(group)
        first, last = steps[positions[0]], steps[positions[-1]]
        yield "equal" if equal else "changed", first[1], last[2], first[3], last[4]


def _changes(old: list[str], new: list[str]) -> Iterator[str]:
    for kind, old_start, old_end, new_start, new_end in _opcodes(old, new):
        removed, added = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        if kind == "equal":
            yield escape(added)
            continue
        if removed:
            yield format_html("<del>{}</del>", removed)
        if added:
            yield format_html("<ins>{}</ins>", added)
