"""For each figure, name and sentence of a text, the passages of its sources that a person would look up."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from reviewloop.engine.checks.base import shorten
from reviewloop.engine.errors import CheckError
from reviewloop.engine.grounding.claims import closest, sentences_of
from reviewloop.engine.grounding.source import Source
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.spans import without_overlaps
from reviewloop.engine.reading.words import Word, read_words, stem
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Evidence, Review
from reviewloop.engine.visible_text.rewriting import Span

MOST_CARDS = 300
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_MARKUP = re.compile(r"<[^<>]*>|\*\*")
_AROUND = 160  # characters of the source on either side
_TELLING = 4  # letters. Shorter words are in every passage


class Standing(StrEnum):
    SUPPORTED = "supported"
    UNSUPPORTED = "unsupported"
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class Excerpt:
    source: str
    before: str
    pieces: list[tuple[str, bool]]  # each with whether the draft has it too
    after: str


@dataclass(frozen=True)
class Card:
    start: int
    end: int
    said: str
    standing: Standing
    excerpts: list[Excerpt]
    is_sentence: bool
    missing: list[str]  # a sentence's words that its passages lack
    field: str | None = None  # in a draft that is data


def cards_for(draft: Draft, review: Review) -> list[Card]:
    """In the text's order."""
    grounds = dict(_grounds(draft))
    return _Cards(draft, review, grounds).all() if any(sources.all for sources in grounds.values()) else []


class _Cards:
    def __init__(self, draft: Draft, review: Review, grounds: dict[str, Sources]) -> None:
        self._draft = draft
        self._seen = draft.seen
        self._sources = {source.name: source for each in grounds.values() for source in each.all}
        self._prose = Sources([one for one in self._sources.values() if one.is_prose], draft.facts.locale)
        self._file_names = {f"files.{at}.text": file.name for at, file in enumerate(draft.facts.files)}
        # All three are by the span as written.
        sentences = _sentences(self._seen) if draft.fields.data is None else []
        self._sentences = {self._seen.as_written(*span): span for span in sentences}
        self._evidence: dict[Span, list[Evidence]] = {}
        self._faulted: dict[Span, Sources] = {}
        for result in (result for result in review.results if result.criterion in grounds):
            for span, same in groupby(result.evidence, lambda one: (one.start, one.end)):
                self._evidence.setdefault(span, list(same))
            for finding in result.findings:
                if finding.start is not None and finding.end is not None:
                    self._faulted[finding.start, finding.end] = grounds[result.criterion]

    def all(self) -> list[Card]:
        spans = dict.fromkeys(
            [*self._faulted, *(self._sentences if self._prose.all else ()), *self._evidence]
        )
        cards = sorted(map(self._card, list(spans)[:MOST_CARDS]), key=lambda card: (card.start, -card.end))
        return [replace(card, field=(at := self._draft.fields.at(card.start)) and at.name) for card in cards]

    def _card(self, span: Span) -> Card:
        standing = self._standing(span)
        is_sentence = span in self._sentences
        said = shorten(_MARKUP.sub("", self._draft.text[slice(*span)]), 240)
        if span in self._evidence and not is_sentence:
            return Card(*span, said, standing, self._excerpts(self._evidence[span], None), False, [])
        around = next((at for (start, end), at in self._sentences.items() if start <= span[0] < end), (0, 0))
        sentence = self._seen.text[slice(*around)]
        sources = self._faulted.get(span, self._prose)
        evidence = self._evidence.get(span) or closest(self._seen, around, sources, supports=False)
        excerpts = self._excerpts(evidence, _keys(sentence))
        if not is_sentence:
            return Card(*span, said, standing, excerpts, False, [])
        return Card(*span, shorten(sentence, 240), standing, excerpts, True, _lacking(sentence, evidence))

    def _standing(self, span: Span) -> Standing:
        if span in self._faulted:
            return Standing.UNSUPPORTED
        return Standing.SUPPORTED if span in self._evidence else Standing.UNCHECKED

    def _excerpts(self, evidence: list[Evidence], shared: set[str] | None) -> list[Excerpt]:
        return [
            _excerpt(one, self._sources.get(one.source), shared, self._file_names.get(one.source))
            for one in evidence
        ]


def _lacking(sentence: str, evidence: list[Evidence]) -> list[str]:
    quoted = _keys(" ".join(one.quote for one in evidence))
    lacking = (sentence[word.start : word.end] for word in _words(sentence) if word.key not in quoted)
    return list(dict.fromkeys(lacking))[:12] if evidence else []


def _grounds(draft: Draft) -> Iterator[tuple[str, Sources]]:
    for criterion in draft.facts.rubric.criteria:
        if criterion.check and criterion.check.GROUNDS:
            with suppress(CheckError):  # the criterion reports it
                yield criterion.id, Sources.of(draft.facts, criterion.check.sources)  # type: ignore[attr-defined]


def _sentences(seen: Draft) -> list[Span]:
    try:
        return sentences_of(seen)
    except CheckError:
        return seen.sentences[:MOST_CARDS]


def _excerpt(evidence: Evidence, source: Source | None, shared: set[str] | None, file: str | None) -> Excerpt:
    """With the shared words marked, or else all of it."""
    text = source.text if source else ""
    start, end = evidence.source_start, evidence.source_end
    if not text.startswith(evidence.quote, start):  # a computed text, which has no name of its own
        text, start, end = evidence.quote, 0, len(evidence.quote)
    pieces = []
    at = start
    if shared is not None:
        for word in _words(text, start, end):
            if word.key in shared:
                pieces += [(text[at : word.start], False), (text[word.start : word.end], True)]
                at = word.end
    pieces.append((text[at:end], shared is None))
    before, after = text[max(start - _AROUND, 0) : start], text[end : end + _AROUND]
    before = before if start <= _AROUND else "… " + before.partition(" ")[2]
    after = after if end + _AROUND >= len(text) else after.rpartition(" ")[0] + " …"
    name = "a computed value" if source and source.is_computed else _in_words(evidence.source)
    return Excerpt(file or name, before, pieces, after)


def _words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """Each with its stem as its key. 4.2 is one, so that it has nothing in common with 3.4."""
    end = len(text) if end is None else end
    numbers = [Word(*found.span(), found[0]) for found in _NUMBER.finditer(text, start, end)]
    return without_overlaps(
        numbers, (w._replace(key=stem(w.key)) for w in read_words(text, start, end) if _tells(w.key))
    )


def _keys(text: str) -> set[str]:
    return {word.key for word in _words(text)}


def _tells(key: str) -> bool:
    return len(key) >= _TELLING or not key.isascii() or key.isdigit() or key in ("no", "not")


def _in_words(path: str) -> str:
    """documents.0.text is "documents › 1 › text"."""
    return " › ".join(
        str(int(key) + 1) if key.isdecimal() else key.replace("_", " ") for key in path.split(".")
    )
