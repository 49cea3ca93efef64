"""What the slow criteria found in earlier texts, as far as it stands in an edit.

It is only shown. What may be released is for clearance.py to say, on the exact text.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import takewhile

from reviewloop.engine.data.fields import Field
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Finding, Result, Review
from reviewloop.engine.reviews.review import MAX_FINDINGS
from reviewloop.engine.visible_text.rewriting import Span


def with_standing_findings(review: Review, now: Draft, earlier: Iterable[tuple[str, Result]]) -> Review:
    """For the slow criteria that have no verdict on this text. `earlier` has the latest first."""
    slow = {criterion.id for criterion in now.facts.rubric.criteria if criterion.slow}
    awaited = [result for result in review.results if result.criterion in slow and not result.has_verdict]
    read = cache(lambda text: Draft(text, now.facts))
    verdicts = [(read(text), result) for text, result in earlier if result.has_verdict] if awaited else []

    def standing(criterion: str) -> Iterator[Finding]:
        own = [(before, result) for before, result in verdicts if result.criterion == criterion]
        for at, (before, result) in enumerate(own):
            for finding in result.findings:
                # Of two verdicts on one sentence, the later counts.
                if not any(any(_carried(finding, before, later)) for later, _ in own[:at]):
                    yield from _carried(finding, before, now)

    found = {one.criterion: tuple(dict.fromkeys(standing(one.criterion)))[:MAX_FINDINGS] for one in awaited}
    return review.updated([replace(result, findings=found[result.criterion]) for result in awaited])


def _carried(finding: Finding, before: Draft, now: Draft) -> Iterator[Finding]:
    """To wherever its sentences still are. One about the whole text stays until the next verdict."""
    if finding.start is None or finding.end is None:
        yield replace(finding, replacement=None)
        return
    start, end = _whole_sentences(before.seen, finding.start, finding.end)
    places = [(finding.field, 0, len(now.text))]
    if (field := before.fields.at(finding.start)) and finding.end <= field.end:
        start, end = max(start, field.start), min(end, field.end)
        places = [(one.name, one.start, one.end) for one in now.fields.values if _is(field, before, one, now)]
    words = re.compile(re.escape(before.text[start:end]))
    for name, first, last in places if start < end else ():
        for found in words.finditer(now.text, first, last):
            by = found.start() - start
            yield replace(
                finding, start=finding.start + by, end=finding.end + by, field=name, replacement=None
            )


def _whole_sentences(seen: Draft, start: int, end: int) -> Span:
    """Both spans are of the text as written."""
    first = bisect_right(seen.sentences, start, key=lambda span: seen.as_written(*span)[1])
    touched = (seen.as_written(*span) for span in seen.sentences[first:])
    edges = [start, end, *(at for span in takewhile(lambda span: span[0] < end, touched) for at in span)]
    return min(edges), max(edges)


def _is(old: Field, before: Draft, new: Field, now: Draft) -> bool:
    """Whether it is the same field, though its row may have moved. A text may have other sentences."""
    if old.path == new.path:
        return old.value == new.value or isinstance(old.value, str)
    if old.value != new.value or _keys(old) != _keys(new):
        return False
    was, holder = before.fields.by_path[old.path[:-1]], now.fields.by_path[new.path[:-1]]
    return bool(isinstance(old.path[-1], int) or was.value == holder.value)


def _keys(field: Field) -> list[str | None]:
    return [key if isinstance(key, str) else None for key in field.path]
