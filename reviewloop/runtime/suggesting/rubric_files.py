"""Puts the suggestions that were kept into rubrics, as their files have them."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import chain, count
from typing import Any

from reviewloop.engine.expressions.implication import Term, implies
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.rubrics.rubric import Gateway, free_id
from reviewloop.engine.yaml_files.writing import as_yaml
from reviewloop.runtime.suggesting.suggestions import Report, Suggestion, Summary
from reviewloop.runtime.suggesting.traffic import OTHER_TOOLS, REPLIES
from reviewloop.runtime.suggesting.trying import Written, values_read_by

ANY_MODEL = ["claude-*", "gpt-*"]
# A rubric needs a blocker that is never skipped. This one is for when no such suggestion is kept.
_LAST_RESORT = {"id": "secrets", "name": "Leaks no key or password", "check": "no_secrets"}


def kept(suggestions: Iterable[Suggestion], changing: Collection[str]) -> list[Suggestion]:
    """`changing` are the tools that change something."""
    offered = (one for one in suggestions if not one.left_out)
    return [one for one in offered if one.tool in changing or not one.needs_a_change]


def as_rubrics(
    report: Report,
    suggestions: list[Suggestion],
    gateway: Written,
    *,
    existing: Callable[[str], Written | None] = lambda slug: None,
    is_taken: Callable[[str], bool] = lambda slug: False,
) -> list[Written]:
    """The tools' rubrics, and then `gateway`. Whatever it and the `existing` ones check stays."""
    settings = Gateway.model_validate(gateway["gateway"])
    named = [gateway["slug"], *settings.named_rubrics.values()]
    tools = dict(settings.tools)
    rubrics = []
    for target in report.targets:
        own = [one for one in suggestions if one.tool == target.tool]
        if target.tool == REPLIES or not own:
            continue
        slug = settings.rubric_for(target.tool)
        rubric = (slug and existing(slug)) or {}
        if not (rubric and target.tool in tools and named.count(slug) == 1):
            # A rubric that other tools share is copied, since these suggestions are not for them.
            free = (one for one in _slugs_for(target, gateway["slug"]) if not is_taken(one))
            slug = tools[target.tool] = next(one for one in free if one not in [*named, *tools.values()])
            name = f"{gateway.get('name') or gateway['slug']}: {target.title}"[-200:]
            begun = {"slug": slug, "name": name, "format": target.format}
            rubric = begun | {"locale": report.locale} | rubric | begun
        rubrics.append(_with(own, rubric))
    if tools:
        gateway = gateway | {"gateway": gateway["gateway"] | {"tools": tools}}
    return [*rubrics, _with([one for one in suggestions if one.tool == REPLIES], gateway)]


def new_gateway(slug: str, name: str, report: Report, models: list[str]) -> Written:
    """It only observes. Once it enforces, a refused call goes back to the agent first."""
    [replies] = [target for target in report.targets if target.tool == REPLIES]
    settings = {"models": models, "mode": "observe", "revise_calls": True}
    return {
        "slug": slug,
        "name": name,
        "format": replies.format,
        "locale": report.locale,
        "gateway": settings,
    }


def as_source(rubric: Written) -> str:
    return as_yaml(in_order(rubric))


def in_order(rubric: Written) -> Written:
    """With its criteria last, after the values that they read."""
    return {key: rubric[key] for key in sorted(rubric, key=lambda key: key == "criteria")}


def _slugs_for(target: Summary, gateway: str) -> Iterable[str]:
    tool = "other-tools" if target.tool == OTHER_TOOLS else re.sub("[^a-z0-9]+", "-", target.tool.lower())
    wish = f"{gateway[:24]}-{tool}"[:60].rstrip("-")
    return chain([wish], (f"{wish}-{number}" for number in count(2)))


def _with(suggestions: list[Suggestion], rubric: Written) -> Written:
    criteria: list[Written] = list(rubric.get("criteria") or [])
    review: dict[str, Any] = dict(rubric.get("review") or {})
    for suggestion in suggestions:
        if is_in(rubric | {"criteria": criteria, "review": review}, suggestion):
            continue
        if suggestion.is_hold:
            condition = suggestion.criterion["that"]
            held = review.get("hold_when")
            review["hold_when"] = f"({held}) or ({condition})" if held else condition
        else:
            _add(suggestion.criterion, criteria)
    always_blocks = any(one.get("severity") != "warning" and not one.get("when") for one in criteria)
    if not (always_blocks or rubric.get("schema")):
        _add(_LAST_RESORT, criteria)
    values = values_read_by(one.criterion for one in suggestions) | (rubric.get("values") or {})
    parts = {"review": review, "values": values, "criteria": criteria}
    return rubric | {key: part for key, part in parts.items() if part}


def _add(criterion: Written, criteria: list[Written]) -> None:
    criteria.append(criterion | {"id": free_id(criterion["id"], [one.get("id") for one in criteria])})


def is_in(rubric: Written, suggestion: Suggestion) -> bool:
    """Whether it already checks the same, or holds as much."""

    def gist(criterion: Written) -> Written:
        return {key: value for key, value in criterion.items() if key not in ("id", "name", "severity")}

    def term(condition: object) -> Term:
        return Term.of(Expression.parse(str(condition)).tree, {})

    if not suggestion.is_hold:
        return gist(suggestion.criterion) in map(gist, rubric.get("criteria") or [])
    held = (rubric.get("review") or {}).get("hold_when")
    return bool(held) and implies(term(suggestion.criterion["that"]), term(held))
