"""Reads what a judge answered. Anything short of a whole, consistent verdict is unusable."""

import re
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, StrictBool, ValidationError

from reviewloop.engine.checks.phrases import find_phrase
from reviewloop.engine.draft import unfenced
from reviewloop.engine.item import storable
from reviewloop.engine.results import Finding, Outcome, Result
from reviewloop.engine.review import decide
from reviewloop.engine.rubric import Criterion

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
    verdicts: list[_Verdict]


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


_TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
CROSS_REVIEW_SCHEMA = closed_object(
    reviews=_objects(finding={"type": "integer"}, explanation=_TEXT, refuted=_FLAG)
)


def verdict_schema(criteria: list[Criterion]) -> dict[str, Any]:
    """A verdict is one flat object, since OpenAI refuses a choice between objects that begin alike."""
    verdicts = _objects(
        criterion={"type": "string", "enum": [criterion.id for criterion in criteria]},
        explanation=_TEXT,
        passed=_FLAG,
        findings=_objects(quote=_TEXT, detail=_TEXT, fix=_TEXT),
    )
    # A small model that may repeat a verdict does so.
    return closed_object(verdicts=verdicts | {"minItems": len(criteria), "maxItems": len(criteria)})


def read_verdicts(reply: str, criteria: list[Criterion], draft: str) -> list[Result]:
    verdicts = _parse(reply, _Verdicts, draft).verdicts
    results = []
    for criterion in criteria:
        given = [verdict for verdict in verdicts if verdict.criterion == criterion.id]
        if len(given) != 1:
            raise Unusable(f'it has {len(given)} verdicts on "{criterion.id}"')
        [verdict] = given
        if verdict.passed == bool(verdict.findings):
            fault = "passes it with findings" if verdict.passed else "fails it with no finding"
            raise Unusable(f'its verdict on "{criterion.id}" {fault}')
        gist = verdict.explanation or "the judge failed it"
        findings = [_located(found, gist, draft) for found in verdict.findings]
        results.append(decide(criterion, partial(list, findings), storable(verdict.explanation)))
    return results


def read_cross_review(reply: str, failed: list[Result], draft: str) -> list[Result]:
    """The results with refuted findings set aside. A finding with no clear answer stands."""
    opinions = _parse(reply, _Opinions, draft).reviews
    results, number = [], 0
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


def _parse(reply: str, shape: type[Answer], draft: str) -> Answer:
    # Words may lead up to a closing code block, unless that block is the draft's own, quoted back.
    if (fence := re.search(r"(?m)^```", reply)) and "{" not in reply[: fence.start()]:
        block = reply[fence.start() :]
        if block[slice(*unfenced(block))].strip() not in draft:
            reply = block
    try:
        return shape.model_validate_json(reply[slice(*unfenced(reply))])
    except ValidationError:
        raise Unusable("it is not JSON of the shape that was asked for") from None


def _located(found: _Found, gist: str, draft: str) -> Finding:
    quote = storable(found.quote or "").strip()
    start, end = _place_of(quote, draft) or (None, None)
    return Finding(found.detail.strip() or gist, found.fix or "", start, end, quote=quote or None)


def _place_of(quote: str, draft: str) -> tuple[int, int] | None:
    """Models change the case and the spacing of a quote, and put it in quotation marks."""
    if len(quote) <= 2000:
        for words, exactly in ((quote, True), (quote.strip("\"'“”.… \n"), False)):
            if words.strip() and (span := next(find_phrase(words, draft, case_sensitive=exactly), None)):
                return span
    start = draft.find(quote) if quote else -1
    return (start, start + len(quote)) if start >= 0 else None
