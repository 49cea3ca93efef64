"""A draft as the checks see it. Each reading is made once, however many checks ask for it.

A reading of a draft is a `Draft` too, and `placed` leads from its offsets back to the draft as written.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from reviewloop.engine.data.fields import Fields
from reviewloop.engine.exact_json import data_in, read_json, unfenced
from reviewloop.engine.reading.amounts import Amount, read_amounts
from reviewloop.engine.reading.dates import DateMention, read_dates
from reviewloop.engine.reading.figures import Figure, read_figures
from reviewloop.engine.reading.links import Link, read_links
from reviewloop.engine.reading.prose import sentences
from reviewloop.engine.reading.times import TimeMention, read_times
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Evidence, Examined, Finding
from reviewloop.engine.visible_text.characters import plain_characters, unbroken_words
from reviewloop.engine.visible_text.from_html import part_html
from reviewloop.engine.visible_text.from_json import escapes_decoded, part_json
from reviewloop.engine.visible_text.from_markdown import as_html
from reviewloop.engine.visible_text.replacing import replacing
from reviewloop.engine.visible_text.rewriting import Parted, Rewriter, Rewritten, Span

Found = TypeVar("Found", bound=Finding | Evidence | Examined)

_PLAIN_MARKS = str.maketrans("‐‑‒–−\xa0\u2009\u202f", "-----   ")
_EMPHASIS = re.compile(r"(?<!\w)_{1,3}|(?<=[^\W_])_{1,3}(?![\w@])")


@dataclass
class Draft:
    text: str
    facts: Facts
    origin: Rewritten | None = None  # None for the draft as written

    @property
    def shown(self) -> "Draft":
        """With the markup of the rubric's format resolved."""
        return self._shown or self

    @property
    def seen(self) -> "Draft":
        """What its reader takes in: as it is shown, and in plain characters."""
        return self._seen or self.shown

    @cached_property
    def hidden(self) -> "Draft | None":
        """Its comments, link targets and whatever else is there but does not show."""
        if self._parted and self._parted.hidden.text:
            return self._reading(plain_characters(self._parted.hidden))
        return None

    @property
    def spellings(self) -> list["Draft"]:
        """For literal words and patterns, which may also mean odd characters or markdown's own marks."""
        readings = [self.seen] if self.seen is self.shown else [self.seen, self.shown]
        if self.facts.rubric.format == "markdown":
            readings.append(self._less_what_is_hidden)
        return readings if self._decoded is self._written else [*readings, self]

    @cached_property
    def is_data(self) -> bool:
        """A JSON reply is read as JSON under a rubric of any format."""
        if self.facts.rubric.format == "json":
            return True
        return data_in(self.origin.written if self.origin else self.text) is not None

    def is_concealed(self, offset: int) -> bool:
        """Whether this lies in a comment, or in an element that does not show."""
        return bool(self._parted and _within(self._parted.concealed, offset))

    def is_unshown_text(self, offset: int) -> bool:
        return bool(self._parted and _within(self._parted.unshown, offset))

    def as_written(self, start: int, end: int) -> Span:
        return self.origin.as_written(start, end) if self.origin else (start, end)

    def placed(self, found: Found) -> Found:
        """The same, about the draft as written."""
        if not self.origin or isinstance(found, Examined) or found.start is None or found.end is None:
            return found
        start, end = self.origin.as_written(found.start, found.end)
        if isinstance(found, Finding) and found.replacement is not None:
            format = "json" if self.is_data else self.facts.rubric.format
            new = replacing(self.origin, found.start, found.end, found.replacement, format)
            return replace(found, start=start, end=end, replacement=new)
        return replace(found, start=start, end=end)

    @cached_property
    def html(self) -> Rewritten | None:
        match self.facts.rubric.format:
            case "html":
                return self._decoded
            case "markdown":
                return as_html(self._decoded)
        return None

    @cached_property
    def _written(self) -> Rewritten:
        return Rewritten(self.text)

    @cached_property
    def _json_parted(self) -> Parted | None:
        return part_json(self._written, *unfenced(self.text)) if self.is_data else None

    @cached_property
    def _decoded(self) -> Rewritten:
        if self.origin:
            return self._written
        return self._json_parted.shown if self._json_parted else escapes_decoded(self._written)

    @cached_property
    def _parted(self) -> Parted | None:
        if self.origin:
            return None
        return part_html(self.html) if self.html else self._json_parted

    @cached_property
    def _shown(self) -> "Draft | None":
        if self._parted:
            return self._reading(self._parted.shown)
        return None if self._decoded is self._written else self._reading(self._decoded)

    @cached_property
    def _seen(self) -> "Draft | None":
        shown = self._parted.shown if self._parted else self.origin or self._decoded
        plain = plain_characters(shown) if self._parted else unbroken_words(plain_characters(shown))
        return None if plain is shown else self._reading(plain)

    def _reading(self, text: Rewritten) -> "Draft":
        return Draft(text.text, self.facts, text)

    @cached_property
    def _less_what_is_hidden(self) -> "Draft":
        assert self._parted
        kept, at = Rewriter(self._written), 0
        for start, end in sorted([*self._parted.hidden.written_spans(), (len(self.text), len(self.text))]):
            kept.copy(at, start)
            at = max(at, end)
        return self._reading(kept.done())

    @cached_property
    def plain(self) -> str:
        return plain_marks(self.text)

    @cached_property
    def amounts(self) -> list[Amount]:
        return read_amounts(self.text, self.facts.locale)

    @cached_property
    def dates(self) -> list[DateMention]:
        return read_dates(self.text, self.facts.locale)

    @cached_property
    def times(self) -> list[TimeMention]:
        return read_times(self.text, self.facts.locale)

    @cached_property
    def figures(self) -> list[Figure]:
        return read_figures(self.text, self.facts.locale)

    @cached_property
    def links(self) -> list[Link]:
        return read_links(self.text)

    @cached_property
    def sentences(self) -> list[tuple[int, int]]:
        return sentences(self.text)

    def sentence_at(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self.sentences, offset, key=lambda span: span[0])
        return self.sentences[max(index - 1, 0)] if self.sentences else (0, len(self.text))

    @cached_property
    def fields(self) -> Fields:
        return Fields(self.text)

    def at_its_field(self, finding: Finding) -> Finding:
        """Where drafts are JSON, a finding on a value names its field, and one on a field marks its value."""
        if not self.is_data:
            return finding
        if finding.field is None and finding.start is not None:
            return replace(finding, field=found.name) if (found := self.fields.at(finding.start)) else finding
        if finding.start is None and (found := self.fields.named(finding.field)) and not found.holds_others:
            return replace(finding, start=found.start, end=found.end)
        return finding

    def json(self, **options: Any) -> Any:
        """The draft as data, less one enclosing code fence. Raises JSONDecodeError, at the draft's offset."""
        return read_json(self.text, **options)


def plain_marks(text: str) -> str:
    """The same offsets, with plain hyphens and spaces, and underscores that emphasise turned into stars."""
    return _EMPHASIS.sub(lambda run: "*" * len(run[0]), text.translate(_PLAIN_MARKS))


def _within(spans: list[Span], offset: int) -> bool:
    index = bisect_right(spans, offset, key=lambda span: span[0])
    return index > 0 and offset < spans[index - 1][1]
