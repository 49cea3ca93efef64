"""Reads what a judge answered. Anything short of a whole, consistent verdict is unusable."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, StrictBool, ValidationError

from reviewloop.engine.checks.phrases import find_phrase
from reviewloop.engine.exact_json import unfenced
from reviewloop.engine.expressions.values import leaves
from reviewloop.engine.judge import judged_claims
from reviewloop.engine.loop.replies import objects_in, without_reasoning
from reviewloop.engine.requests.item import storable
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Finding, Outcome, Result
from reviewloop.engine.reviews.review import decide
from reviewloop.engine.rubrics.rubric import Criterion

Answer = TypeVar("Answer", bound=BaseModel)


class Unusable(Exception):
    """The reply gives no verdict."""


class _Found(BaseModel):
    quote: str | None = None
    detail: str
    fix: str | None = None


class _Verdict(BaseModel):
    criterion: str
    explanation: str = ""
    passed: StrictBool
    findings: list[_Found] = []


class _Verdicts(BaseModel):
    verdicts: list[_Verdict] = []
    claims: list[judged_claims.Ruling] = []


class _Opinion(BaseModel):
    finding: int
    explanation: str = ""
    refuted: StrictBool


class _Opinions(BaseModel):
    reviews: list[_Opinion]


def closed_object(**properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def _objects(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": closed_object(**properties)}


_TEXT = {"type": "string"}
_FLAG = {"type": "boolean"}
CROSS_REVIEW_SCHEMA = closed_object(
    reviews=_objects(finding={"type": "integer"}, explanation=_TEXT, refuted=_FLAG)
)


def verdict_schema(criteria: list[Criterion]) -> dict[str, Any]:
    """A verdict is one flat object, since OpenAI refuses a choice between objects that begin alike."""
    worded = [criterion.id for criterion in criteria if criterion.judge]
    lists = {}
    if worded:
        verdicts = _objects(
            criterion={"type": "string", "enum": worded},
            explanation=_TEXT,
            passed=_FLAG,
            findings=_objects(quote=_TEXT, detail=_TEXT, fix=_TEXT),
        )
        # A small model that may repeat a verdict does so.
        lists["verdicts"] = verdicts | {"minItems": len(worded), "maxItems": len(worded)}
    if len(worded) < len(criteria):
        lists["claims"] = _objects(
            claim={"type": "integer"},
            quotes={"type": "array", "items": _TEXT},
            verdict={"type": "string", "enum": list(get_args(judged_claims.Standing))},
        )
    return closed_object(**lists)


def read_verdicts(reply: str, criteria: list[Criterion], draft: Draft) -> list[Result]:
    answer = _parse(reply, _Verdicts, draft)
    results = [_on_wording(one, answer.verdicts, draft) for one in criteria if one.judge]
    for hearing in judged_claims.hearings(criteria, draft):
        rulings = [_only_ruling(number, answer.claims) for number in hearing.claims]
        results.append(decide(hearing.criterion, partial(hearing.reports, rulings), hearing.note))
    return results


def _on_wording(criterion: Criterion, verdicts: list[_Verdict], draft: Draft) -> Result:
    given = [verdict for verdict in verdicts if verdict.criterion == criterion.id]
    if len(given) != 1:
        raise Unusable(f'it has {len(given)} verdicts on "{criterion.id}"')
    [verdict] = given
    if verdict.passed == bool(verdict.findings):
        fault = "passes it with findings" if verdict.passed else "fails it with no finding"
        raise Unusable(f'its verdict on "{criterion.id}" {fault}')
    gist = verdict.explanation or "the judge failed it"
    findings = [_located(found, gist, draft) for found in verdict.findings]
    return decide(criterion, partial(list, findings), storable(verdict.explanation))


def _only_ruling(number: int, rulings: list[judged_claims.Ruling]) -> judged_claims.Ruling:
    if len(given := [ruling for ruling in rulings if ruling.claim == number]) != 1:
        raise Unusable(f"it has {len(given)} verdicts on claim {number}")
    return given[0]


def read_cross_review(reply: str, failed: list[Result], draft: Draft) -> list[Result]:
    """The results with refuted findings set aside. A finding with no clear answer stands."""
    opinions = _parse(reply, _Opinions, draft).reviews
    results = []
    number = 0
    for result in failed:
        standing: list[Finding] = []
        refuted: list[Finding] = []
        for finding in result.findings:
            number += 1
            given = [opinion for opinion in opinions if opinion.finding == number]
            if given:
                finding = replace(finding, second_opinion=storable(given[0].explanation))
            (refuted if given and all(opinion.refuted for opinion in given) else standing).append(finding)
        outcome = Outcome.FAILED if standing else Outcome.PASSED
        results.append(replace(result, outcome=outcome, findings=tuple(standing), refuted=tuple(refuted)))
    return results


def _parse(reply: str, shape: type[Answer], draft: Draft) -> Answer:
    """Other words may stand around the answer, if it is the only one, and is not quoted from the data."""
    reply = without_reasoning(reply)
    with suppress(ValidationError):
        return shape.model_validate_json(reply[slice(*unfenced(reply))])
    texts = (draft.text, *(leaf for leaf in leaves(draft.facts.input) if isinstance(leaf, str)))
    found = list(objects_in(reply))
    of_the_data = (one for text in texts for one, _ in objects_in(text))
    spoken_of = (one for one, stands_apart in found if not stands_apart)
    quoted = _answers((*of_the_data, *_objects_within(draft.facts.input), *spoken_of), shape)
    answers = _answers((one for one, _ in found), shape)
    if len(answers) > 1:
        raise Unusable(f"it holds {len(answers)} different answers")
    if not answers or answers[0] in quoted:
        raise Unusable("it is not JSON of the shape that was asked for")
    return answers[0]


def _answers(objects: Iterable[Any], shape: type[Answer]) -> list[Answer]:
    answers = []
    for found in (one for one in objects if one.keys() & shape.model_fields.keys()):
        with suppress(ValidationError):
            if (answer := shape.model_validate(found)) not in answers:
                answers.append(answer)
    return answers


def _objects_within(data: Any) -> Iterator[Any]:
    if isinstance(data, dict):
        yield data
    if isinstance(data, dict | list):
        parts = data.values() if isinstance(data, dict) else data
        for part in parts:
            yield from _objects_within(part)


def _located(found: _Found, gist: str, draft: Draft) -> Finding:
    quote = storable(found.quote or "").strip()
    finding = Finding(found.detail.strip() or gist, found.fix or "", quote=quote or None)
    for reading in (draft, draft.seen):
        if span := _place_of(quote, reading.text):
            return reading.placed(replace(finding, start=span[0], end=span[1]))
    return finding


def _place_of(quote: str, draft: str) -> tuple[int, int] | None:
    """Models change the case and the spacing of a quote, and put it in quotation marks."""
    if len(quote) <= 2000:
        for words, exactly in ((quote, True), (quote.strip("\"'“”.… \n"), False)):
            if words.strip() and (span := next(find_phrase(words, draft, case_sensitive=exactly), None)):
                return span
    start = draft.find(quote) if quote else -1
    return (start, start + len(quote)) if start >= 0 else None
