"""`claims_grounded` by the judge: what it is shown, and what code makes of its rulings."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal

from pydantic import BaseModel

from reviewloop.engine.grounding.claims import closest, context_of, sentences_of, unsupported
from reviewloop.engine.grounding.passages import Passages
from reviewloop.engine.grounding.source import Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.grounding.wording import Wording
from reviewloop.engine.reading.words import keys_of
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Examined, Report
from reviewloop.engine.rubrics.rubric import Criterion
from reviewloop.engine.visible_text.rewriting import Span

Standing = Literal["supported", "contradicted", "unsupported", "no_claim"]

SHOWN_WHOLE = 100_000  # characters of sources. Of longer ones, about as many are searched out
_LEAST_FOR_EACH = 1_000


class Ruling(BaseModel):
    claim: int
    quotes: list[str] = []
    verdict: Standing


@dataclass
class Hearing:
    """One criterion's claims, by their numbers in the request."""

    criterion: Criterion
    draft: Draft  # as seen
    sources: Sources
    claims: dict[int, Span]

    @property
    def note(self) -> str:
        if self._length <= SHOWN_WHOLE:
            return ""
        return f"Of {self._length:,} characters of sources, the judge saw those closest to each sentence."

    @property
    def listed_claims(self) -> str:
        return "\n".join(
            f"{number}. {' '.join(self._words(span).split())}" for number, span in self.claims.items()
        )

    @property
    def shown_sources(self) -> str:
        if self._length <= SHOWN_WHOLE:
            return "\n".join(
                f"\n{one.text}\n" if one.is_prose else f"{one.label}: {one.text}" for one in self.sources.all
            )
        passages = self.sources.index(Passages)
        room = max(SHOWN_WHOLE // (len(self.claims) or 1), _LEAST_FOR_EACH)
        numbers = {
            one.number
            for span in self.claims.values()
            for one in context_of(self._words(span), passages, room)
        }
        runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
        return "\n…\n".join("\n".join(passages.all[number].text for _, number in run) for _, run in runs)

    def reports(self, rulings: list[Ruling]) -> Iterator[Report]:
        claims = [(self.claims[one.claim], one) for one in rulings if one.verdict != "no_claim"]
        yield Examined(len(claims))
        for span, ruling in claims:
            yield from map(self.draft.placed, self._weighed(span, ruling))

    def _weighed(self, span: Span, ruling: Ruling) -> Iterator[Report]:
        found = [
            self._find(piece)
            for quote in ruling.quotes
            for piece in quote.replace("...", "…").split("…")
            if keys_of(piece)
        ]
        places = [place for place in found if place]
        if ruling.verdict == "supported" and places and all(found):
            yield from (place.evidence(*span) for place in places)
            return
        against = [place.evidence(*span, supports=False) for place in places]
        yield from against or closest(self.draft, span, self.sources, supports=False)
        if ruling.verdict == "supported":
            yield unsupported(self.draft, span, "the judge's quote for it is not in the sources")
        elif ruling.verdict == "contradicted" and against:
            yield unsupported(self.draft, span, contradicted_by=against[0].quote)
        else:
            yield unsupported(self.draft, span)

    def _find(self, quote: str) -> Where | None:
        """One word of a text supports nothing."""
        keys = keys_of(quote)
        places = self.sources.index(Wording).find(keys)
        return next((one for one in places if len(keys) > 1 or keys_of(one.source.text) == keys), None)

    def _words(self, span: Span) -> str:
        return self.draft.text[slice(*span)]

    @cached_property
    def _length(self) -> int:
        return sum(len(source.text) for source in self.sources.all)


def hearings(criteria: list[Criterion], draft: Draft) -> list[Hearing]:
    """Raises CheckError."""
    found: list[Hearing] = []
    for criterion in criteria:
        if criterion.claims:
            claims = enumerate(sentences_of(draft.seen), 1 + sum(len(one.claims) for one in found))
            found.append(
                Hearing(
                    criterion, draft.seen, Sources.of(draft.facts, criterion.claims.sources), dict(claims)
                )
            )
    return found
