"""`claims_grounded` by an entailment model, which is given as a function.

Such models overlook a changed number or name, so code looks for those first. Nearby passages about something
else can mislead them, so a claim that fails gets a second try against its closest passage alone.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from reviewloop.engine.checks.grounded import NamesGrounded, NumbersGrounded
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.grounding.claims import closest, context_of, sentences_of, unsupported
from reviewloop.engine.grounding.passages import Passages
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.courtesies import is_courtesy
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Examined, Finding, Report
from reviewloop.engine.visible_text.rewriting import Span

Entailments = Callable[[Sequence[tuple[str, str]]], list[float]]

CONTEXT = 900  # characters
LEAST_IN_CONTEXT = 0.05
LEAST_BY_ONE_PASSAGE = 0.1


def entailed(draft: Draft, expression: Expression, entailments: Entailments) -> Iterator[Report]:
    sources = Sources.of(draft.facts, expression)
    sentences = {span: draft.text[slice(*span)] for span in sentences_of(draft)}
    claims = {span: words for span, words in sentences.items() if not is_courtesy(words)}
    slips = _slips(draft, expression, claims)
    to_ask = [words for span, words in claims.items() if span not in slips]
    doubted = _doubted(to_ask, sources.index(Passages), entailments)
    yield Examined(len(claims))
    for span, words in claims.items():
        yield from closest(draft, span, sources, supports=span not in slips and words not in doubted)
        if span in slips:
            yield unsupported(draft, span, f"{slips[span]} is not in the sources")
        elif words in doubted:
            yield unsupported(draft, span)


def _doubted(claims: list[str], passages: Passages, entailments: Entailments) -> list[str]:
    def in_context(claim: str) -> str:
        return "\n".join(passage.text for passage in context_of(claim, passages, CONTEXT))

    def closest_alone(claim: str) -> str:
        return next((passage.text for passage in passages.about(claim)), "")

    for premise_of, least in ((in_context, LEAST_IN_CONTEXT), (closest_alone, LEAST_BY_ONE_PASSAGE)):
        pairs = [(premise_of(claim), claim) for claim in claims]
        scored = zip(pairs, entailments(pairs) if pairs else [], strict=True)
        claims = [claim for (premise, claim), score in scored if score < least or not premise]
    return claims


def _slips(draft: Draft, sources: Expression, claims: Iterable[Span]) -> dict[Span, str]:
    """For each claim that has one, a name or a number that is not in the sources."""
    names = NamesGrounded.model_construct(sources=sources)
    numbers = NumbersGrounded.model_construct(sources=sources, derived=True)
    checks = [check for check in (names, numbers) if not check.why_unread(draft.facts.locale.language)]
    reports = (report for check in checks for report in check.find(draft, draft.facts))
    faults = [(report.start or 0, report.end) for report in reports if isinstance(report, Finding)]
    return {
        (first, last): draft.text[start:end]
        for first, last in claims
        for start, end in faults
        if first <= start < last
    }
