"""A draft's sentences as claims, and the part of the sources that each is held against."""

import re
from itertools import islice

from reviewloop.engine.checks.base import shorten
from reviewloop.engine.errors import CheckError
from reviewloop.engine.grounding.passages import Passage, Passages
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.words import stems_of
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Evidence, Finding
from reviewloop.engine.visible_text.rewriting import Span

MOST_CLAIMS = 200
_CLOSEST = 12  # passages, before their neighbours are added
_MOST_CITED = 3
_BULLET = re.compile(r"(?:[-*+•–#>]+|\d{1,3}[.)])\s+")


def sentences_of(draft: Draft) -> list[Span]:
    """Without their bullets. Raises CheckError."""
    if len(draft.sentences) > MOST_CLAIMS:
        raise CheckError(
            f"the draft has {len(draft.sentences):,} sentences, and {MOST_CLAIMS} can be grounded"
        )
    bullets = ((_BULLET.match(draft.text, start, end), start, end) for start, end in draft.sentences)
    return [(bullet.end() if bullet else start, end) for bullet, start, end in bullets]


def context_of(sentence: str, passages: Passages, room: int) -> list[Passage]:
    """The closest passages and their neighbours, as far as `room` characters go, in the sources' order."""
    closest = [passage.number for passage in islice(passages.about(sentence), _CLOSEST)]
    neighbours = (number + step for step in (-1, 1, -2, 2) for number in closest)
    chosen: set[int] = set()
    for number in (*closest, *neighbours, *range(min(len(passages.all), 50))):
        if number not in chosen and 0 <= number < len(passages.all) and len(passages.all[number].text) < room:
            chosen.add(number)
            room -= len(passages.all[number].text) + 1
    return [passages.all[number] for number in sorted(chosen)]


def closest(draft: Draft, span: Span, sources: Sources, *, supports: bool) -> list[Evidence]:
    """The passage most like the sentence, and any next ones that add words of it."""
    sentence = draft.text[slice(*span)]
    missing = stems_of(sentence)
    evidence = list[Evidence]()
    for passage in islice(sources.index(Passages).about(sentence), _MOST_CITED):
        added = {stem for stem in missing & stems_of(passage.text) if len(stem) > 3 or stem.isdigit()}
        if evidence and len(added) < 2:
            break
        evidence.append(passage.where.evidence(*span, supports=supports))
        missing -= added
    return evidence


def unsupported(
    draft: Draft, span: Span, why: str = "the sources do not say so", contradicted_by: str = ""
) -> Finding:
    said = shorten(draft.text[slice(*span)], 160)
    why = f'the sources say "{shorten(contradicted_by, 200)}"' if contradicted_by else why
    return Finding(
        f'claims "{said}", but {why}', "Say only what the sources say, or leave the sentence out.", *span
    )
