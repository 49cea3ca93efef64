"""Where in a run's files the fields of a draft stand."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import Any

from reviewloop.engine.data.fields import Field
from reviewloop.engine.exact_json import read_json
from reviewloop.engine.grounding.fields import FieldFinder, claims_something
from reviewloop.engine.grounding.printed import Printed
from reviewloop.engine.grounding.source import Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Finding
from reviewloop.runs.models import File, FilePage

Box = list[float]  # left, top, right and bottom, as fractions of the page


def places_in(files: list[File], draft: Draft, findings: list[Finding]) -> list[dict[str, Any]]:
    """A field that has a right value is given the place of that. The shape is the one data/pages.js reads."""
    sources = Sources.of_files(draft.facts)
    if not sources.all:
        return []
    finder = FieldFinder(draft.fields, sources, draft.facts.rubric.data_shape)
    faulted = {finding.field for finding in findings}
    right = {finding.field: finding for finding in reversed(findings) if finding.replacement}
    pages_of = cache(lambda position: list(files[position].pages.defer("words").order_by("number")))

    def placed(field: Field) -> Iterator[dict[str, Any]]:
        wanted = field._replace(value=_replacement_for(field, right.get(field.name)))
        if not claims_something(wanted):
            return
        corrects = wanted.value != field.value
        found = sources.index(Printed).places_of(wanted.value) if corrects else finder.places_of(field)
        if found:
            place = finder.likeliest(field, found)
            position = int(place.source.name.split(".")[1])
            span = _span_of(place)
            yield {
                "field": field.name,
                "standing": "right" if corrects else "doubted" if field.name in faulted else "found",
                "file": position,
                "span": span,
                "boxes": list(_boxes(pages_of(position), *span)),
            }

    return [place for field in draft.fields.values for place in placed(field)]


def _replacement_for(field: Field, finding: Finding | None) -> Any:
    """One that is for some words inside a text is no value."""
    if finding and finding.replacement and (finding.start, finding.end) == (field.start, field.end):
        try:
            return read_json(finding.replacement)
        except ValueError:
            pass
    return field.value


def _span_of(place: Where) -> tuple[int, int]:
    return place.span or (0, len(place.source.text))


def _boxes(pages: list[FilePage], start: int, end: int) -> Iterator[list[float]]:
    """Each is a page's number and a box: one for each line that the words are on."""
    first = max(bisect_right(pages, start, key=lambda page: page.start) - 1, 0)
    for page in (page for page in pages[first:] if page.start < end):
        lines: list[Box] = []
        for word_start, word_end, *box in page.words:
            if page.start + word_start < end and start < page.start + word_end:
                if lines and _on_one_line(lines[-1], box):
                    lines[-1] = [*map(min, lines[-1][:2], box[:2]), *map(max, lines[-1][2:], box[2:])]
                else:
                    lines.append(box)
        yield from ([page.number, *line] for line in lines)


def _on_one_line(one: Box, other: Box) -> bool:
    return one[1] < (other[1] + other[3]) / 2 < one[3]
