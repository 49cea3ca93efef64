"""For each figure, name and sentence of a text, the passages of its sources that a person would look up."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from reviewloop.engine.checks.base import shorten
from reviewloop.engine.draft import Draft
from reviewloop.engine.errors import CheckError
from reviewloop.engine.grounding.claims import closest, sentences_of
from reviewloop.engine.grounding.sources import Source, Sources
from reviewloop.engine.reading.spans import without_overlaps
from reviewloop.engine.reading.words import Word, read_words, stem
from reviewloop.engine.results import Evidence, Review
from reviewloop.engine.seeing.rewriting import Span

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


def cards_for(draft: Draft, review: Review) -> list[Card]:
    """In the text's order."""
    grounds = dict(_grounds(draft))
    sources = {source.name: source for each in grounds.values() for source in each.all}
    if not sources:
        return []
    prose = Sources([source for source in sources.values() if source.is_prose], draft.facts.locale)
    seen, found = draft.seen, defaultdict[Span, list[Evidence]](list)
    sentences = {seen.as_written(*span): span for span in _sentences(seen)}
    results = [result for result in review.results if result.criterion in grounds]
    for result in results:
        spans = {
            (one.start, one.end) for one in result.evidence
        } - found.keys()  # the first criterion's are enough
        for one in (one for one in result.evidence if (one.start, one.end) in spans):
            found[one.start, one.end].append(one)
    faulted = {
        (f.start, f.end): grounds[r.criterion]
        for r in results
        for f in r.findings
        if f.start is not None and f.end
    }

    def card(span: Span) -> Card:
        standing = (
            Standing.UNSUPPORTED
            if span in faulted
            else Standing.SUPPORTED
            if span in found
            else Standing.UNCHECKED
        )
        around = next((at for written, at in sentences.items() if written[0] <= span[0] < written[1]), None)
        evidence = found.get(span) or (
            closest(seen, around, faulted.get(span, prose), supports=False) if around else []
        )
        is_exact = span in found and span not in sentences
        words = seen.text[slice(*around)] if around and not is_exact else ""
        quoted = _keys(" ".join(one.quote for one in evidence))
        missing = [words[w.start : w.end] for w in _words(words) if w.key not in quoted]
        return Card(
            *span,
            said=shorten(words if span in sentences else _MARKUP.sub("", draft.text[slice(*span)]), 240),
            standing=standing,
            excerpts=[
                _excerpt(one, sources.get(one.source), None if is_exact else _keys(words)) for one in evidence
            ],
            is_sentence=span in sentences,
            missing=list(dict.fromkeys(missing))[:12] if span in sentences and evidence else [],
        )

    chosen = dict.fromkeys([*faulted, *(sentences if prose.all else ()), *found])
    return sorted(map(card, list(chosen)[:MOST_CARDS]), key=lambda one: (one.start, -one.end))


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


def _excerpt(evidence: Evidence, source: Source | None, shared: set[str] | None) -> Excerpt:
    """With the shared words marked, or else all of it."""
    text, start, end = source.text if source else "", evidence.source_start, evidence.source_end
    if not text.startswith(evidence.quote, start):  # a computed text, which has no name of its own
        text, start, end = evidence.quote, 0, len(evidence.quote)
    pieces, at = [], start
    for word in _words(text, start, end) if shared is not None else ():
        if word.key in (shared or ()):
            pieces += [(text[at : word.start], False), (text[word.start : word.end], True)]
            at = word.end
    pieces.append((text[at:end], shared is None))
    before, after = text[max(start - _AROUND, 0) : start], text[end : end + _AROUND]
    before = before if start <= _AROUND else "… " + before.partition(" ")[2]
    after = after if end + _AROUND >= len(text) else after.rpartition(" ")[0] + " …"
    return Excerpt(_in_words(evidence.source), before, pieces, after)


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
