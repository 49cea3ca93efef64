"""`claims_grounded` by an entailment model, which is given as a function.

Such models overlook a changed number or name, so code looks for those first. They also doubt some true
sentences, and one is enough to fail a draft. So the more claims a draft has, the surer the model must be,
unless the claim's words give a second reason for doubt.
"""

from collections.abc import Callable, Iterator, Sequence

from reviewloop.engine.checks.grounded import NamesGrounded, NumbersGrounded
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.grounding.claims import closest, context_of, sentences_of, unsupported
from reviewloop.engine.grounding.passages import Passages
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.grounding.vocabulary import Vocabulary
from reviewloop.engine.reading.claimed import claim_in, headings_in, label_of
from reviewloop.engine.reading.courtesies import is_courtesy
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Examined, Finding, Report
from reviewloop.engine.visible_text.rewriting import Span

Entailments = Callable[[Sequence[tuple[str, str]]], list[float]]

_CONTEXT = 900  # characters
_MANY_NEW_WORDS = 3
_MANY_FIELDS = 10
# The least likelihood that passes a claim. A draft's claims share the first two.
_LEAST_FROM_PROSE = 0.1
_LEAST_FROM_DATA = 0.07
_LEAST_WITH_NEW_WORDS = 0.15
_MOST_SHARES = 20  # or a very long draft could contradict its sources outright


def entailed(draft: Draft, expression: Expression, entailments: Entailments) -> Iterator[Report]:
    sources = Sources.of(draft.facts, expression)
    claims = _claims(draft, sources.index(Vocabulary))
    slips = _slips(draft, expression, list(claims))
    to_ask = [claims[span] for span in _statements(draft, claims) if span not in slips]
    least = _least(to_ask, min(len(claims), _MOST_SHARES), sources)
    doubted = _doubted(least, sources.index(Passages), entailments)
    yield Examined(len(claims))
    for span, claim in claims.items():
        yield from closest(draft, span, sources, supports=span not in slips and claim not in doubted)
        if span in slips:
            yield slips[span]
        elif claim in doubted:
            yield unsupported(draft, span)


def _claims(draft: Draft, vocabulary: Vocabulary) -> dict[Span, str]:
    """A label in the sources' words may be the subject, as "Gift sets:" is. "Key point:" is none."""
    claims = {}
    for span in sentences_of(draft):
        claim = claim_in(draft.text[slice(*span)])
        if vocabulary.lacks(label := label_of(claim)):
            claim = claim_in(claim.removeprefix(label))
        if claim and not is_courtesy(claim):
            claims[span] = claim
    return claims


def _statements(draft: Draft, claims: dict[Span, str]) -> Iterator[Span]:
    """A heading or a lead-in can hold a wrong name or number, but is no sentence that a source entails."""
    headings = headings_in(draft.origin.written if draft.origin else draft.text)
    for span, claim in claims.items():
        if not (claim.endswith(":") or _lies_in(headings, draft.as_written(*span)[0])):
            yield span


def _least(claims: list[str], shares: int, sources: Sources) -> dict[str, float]:
    if _are_data(sources):  # it takes new words to put data into sentences
        return dict.fromkeys(claims, _LEAST_FROM_DATA / shares)
    lacks = sources.index(Vocabulary).lacks
    return {
        claim: _LEAST_WITH_NEW_WORDS if len(lacks(claim)) >= _MANY_NEW_WORDS else _LEAST_FROM_PROSE / shares
        for claim in claims
    }


def _are_data(sources: Sources) -> bool:
    """Documents do not become data by having titles and ids."""
    fields = sum(not source.is_prose for source in sources.all)
    return fields >= max(_MANY_FIELDS, len(sources.index(Passages).all) / 4)


def _doubted(least: dict[str, float], passages: Passages, entailments: Entailments) -> list[str]:
    """Other passages can mislead the model, and a claim may sum up many. So each has three tries."""

    def context(claim: str, room: int = _CONTEXT) -> str:
        return "\n".join(passage.text for passage in context_of(claim, passages, room))

    def closest_alone(claim: str) -> str:
        return next((passage.text for passage in passages.about(claim)), "")

    def wide_context(claim: str) -> str:
        return context(claim, 2 * _CONTEXT)

    claims = list(least)
    asked = set[tuple[str, str]]()
    for premise_of in (context, closest_alone, wide_context):
        pairs = [(premise_of(claim), claim) for claim in claims]
        pairs = [pair for pair in pairs if pair[0] and pair not in asked]
        asked.update(pairs)
        scored = zip(pairs, entailments(pairs) if pairs else [], strict=True)
        supported = {claim for (_, claim), score in scored if score >= least[claim]}
        claims = [claim for claim in claims if claim not in supported]
    return claims


def _slips(draft: Draft, sources: Expression, claims: list[Span]) -> dict[Span, Finding]:
    """For each claim that has one, a fault in a name or a number."""
    own = [criterion.check for criterion in draft.facts.rubric.criteria]
    accept = [
        term
        for check in own
        if isinstance(check, NamesGrounded | NumbersGrounded)
        for term in check.accept or []
    ]
    names = NamesGrounded.model_construct(sources=sources, accept=accept)
    numbers = NumbersGrounded.model_construct(sources=sources, accept=accept, derived=True)
    checks = [check for check in (names, numbers) if not check.why_unread(draft.facts.locale.language)]
    reports = (report for check in checks for report in check.find(draft, draft.facts))
    faults = [report for report in reports if isinstance(report, Finding)]
    return {
        span: Finding(fault.detail, fault.fix, *span)
        for span in claims
        for fault in faults
        if _lies_in([span], fault.start or 0)
    }


def _lies_in(spans: list[Span], offset: int) -> bool:
    return any(start <= offset < end for start, end in spans)
