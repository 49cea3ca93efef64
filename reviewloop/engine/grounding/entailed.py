"""`claims_grounded` by an entailment model, which is given as a function.

Such models overlook a changed number or name, so code looks for those first. Nearby passages about something
else can mislead them, so a claim that fails gets a second try against its closest passage alone.
"""

from collections.abc import Callable, Iterator, Sequence

from reviewloop.engine.checks.grounded import NamesGrounded, NumbersGrounded
from reviewloop.engine.draft import Draft
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.grounding.claims import closest, context_of, sentences_of, unsupported
from reviewloop.engine.grounding.passages import Passages
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.courtesies import is_courtesy
from reviewloop.engine.results import Examined, Finding, Report
from reviewloop.engine.seeing.rewriting import Span

Entailments = Callable[[Sequence[tuple[str, str]]], list[float]]

CONTEXT = 900  # characters
LEAST_IN_CONTEXT, LEAST_BY_ONE_PASSAGE = 0.05, 0.1


def entailed(draft: Draft, expression: Expression, entailments: Entailments) -> Iterator[Report]:
    sources = Sources.of(draft.facts, expression)
    passages = sources.index(Passages)
    claims = {
        span: words for span in sentences_of(draft) if not is_courtesy(words := draft.text[slice(*span)])
    }
    yield Examined(len(claims))

    def doubted(premises: dict[Span, str], least: float) -> list[Span]:
        scores = (
            entailments([(premise, claims[span]) for span, premise in premises.items()]) if premises else []
        )
        return [
            span
            for (span, premise), score in zip(premises.items(), scores, strict=True)
            if score < least or not premise
        ]

    slips = {
        span: slip
        for slip in _slips(draft, expression)
        for span in claims
        if span[0] <= (slip.start or 0) < span[1]
    }
    contexts = {
        span: context_of(words, passages, CONTEXT) for span, words in claims.items() if span not in slips
    }
    doubts = doubted(
        {span: "\n".join(one.text for one in some) for span, some in contexts.items()}, LEAST_IN_CONTEXT
    )
    doubts = doubted(
        {span: next((one.text for one in passages.about(claims[span])), "") for span in doubts},
        LEAST_BY_ONE_PASSAGE,
    )
    for span in claims:
        yield from closest(draft, span, sources, supports=span not in slips and span not in doubts)
        if span in slips:
            yield unsupported(
                draft, span, f"{draft.text[slips[span].start : slips[span].end]} is not in the sources"
            )
        elif span in doubts:
            yield unsupported(draft, span)


def _slips(draft: Draft, sources: Expression) -> Iterator[Finding]:
    for check in (
        NamesGrounded.model_construct(sources=sources),
        NumbersGrounded.model_construct(sources=sources, derived=True),
    ):
        if not check.why_unread(draft.facts.locale.language):
            yield from (report for report in check.find(draft, draft.facts) if isinstance(report, Finding))
