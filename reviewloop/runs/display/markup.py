"""Drafts as HTML: findings marked on their words, and differences between two texts."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from rapidfuzz.distance import Levenshtein

from reviewloop.engine.reviews.results import Finding
from reviewloop.runs.display.evidence import Card

_MOST_COMPARED = 30_000  # pieces
_LINES_AROUND = 3


class Marks:
    """Findings and evidence on a text. It is cut here, since browsers count offsets in another way."""

    def __init__(self, findings: Sequence[Finding], cards: Sequence[Card] = ()) -> None:
        self._placed = [(f.start, f.end, f) for f in findings if f.start is not None and f.end is not None]
        self._cards = sorted(enumerate(cards), key=lambda pair: pair[1].end - pair[1].start)
        spans = [*(placed[:2] for placed in self._placed), *((card.start, card.end) for card in cards)]
        self.cuts = sorted({0, *(at for span in spans for at in span)})

    def cut_before(self, offset: int) -> int:
        return self.cuts[bisect_right(self.cuts, offset) - 1]

    def on(self, words: str, at: int) -> SafeString:
        """For words that lie between two cuts."""
        html = escape(words)
        if over := [finding for start, end, finding in self._placed if start <= at < end]:
            severity = "blocker" if any(finding.severity == "blocker" for finding in over) else "warning"
            title = "\n".join(finding.detail for finding in over[:5])
            html = format_html('<mark class="{}" title="{}">{}</mark>', severity, title, html)
        if cards := [(number, card) for number, card in self._cards if card.start <= at < card.end]:
            numbers = " ".join(str(number) for number, _ in cards)
            narrowest = cards[0][1]
            kind = "" if narrowest.is_sentence or over else "grounded"
            html = format_html('<span class="{}" data-cards="{}">{}</span>', kind, numbers, html)
        return html

    def over(self, text: str) -> SafeString:
        cuts = [cut for cut in self.cuts if cut < len(text)]
        return mark_safe(
            "".join(self.on(text[start:end], start) for start, end in pairwise([*cuts, len(text)]))
        )


def marked(text: str, findings: Sequence[Finding]) -> SafeString:
    return Marks(findings).over(text)


def differences(before: str, after: str) -> SafeString:
    return mark_safe("".join(_changes(*_pieces(before, after))))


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


def _pieces(before: str, after: str) -> tuple[list[str], list[str]]:
    """Words, or lines for long texts."""
    for piece in (r"\s+|\S+", r"[^\n]*\n|[^\n]+", r"(?s).+"):
        old, new = re.findall(piece, before), re.findall(piece, after)
        if max(len(old), len(new)) <= _MOST_COMPARED:
            break
    return old, new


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
