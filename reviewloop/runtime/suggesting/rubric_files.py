"""Puts the suggestions that were kept into rubrics, as their files have them."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import chain, count
from typing import Any

from reviewloop.engine.rubrics.rubric import free_id
from reviewloop.engine.yaml_files.writing import as_yaml
from reviewloop.runtime.suggesting.suggestions import Report, Suggestion, Summary
from reviewloop.runtime.suggesting.traffic import OTHER_TOOLS, REPLIES
from reviewloop.runtime.suggesting.trying import Written, values_read_by

ANY_MODEL = ["claude-*", "gpt-*"]
# A rubric needs a blocker that is never skipped. This one is for when no such suggestion is kept.
_LAST_RESORT = {"id": "secrets", "name": "Leaks no key or password", "check": "no_secrets"}


def kept(report: Report, changing: Collection[str]) -> list[Suggestion]:
    """`changing` are the tools that change something."""
    offered = (one for one in report.suggestions if not one.left_out)
    return [one for one in offered if one.tool in changing or not one.needs_a_change]


def as_rubrics(
    report: Report,
    suggestions: list[Suggestion],
    gateway: Written,
    *,
    existing: Callable[[str], Written | None] = lambda slug: None,
    is_taken: Callable[[str], bool] = lambda slug: False,
) -> list[Written]:
    """The tools' rubrics, and then `gateway`. That one, and each `existing` one that it names, is added to."""
    settings = gateway["gateway"]
    tools = dict(settings.get("tools") or {})
    rubrics: dict[str, Written] = {}
    for target in report.targets:
        own = [one for one in suggestions if one.tool == target.tool]
        if target.tool == REPLIES or not own:
            continue
        if target.tool not in tools:
            taken = {gateway["slug"], *tools.values()}
            slugs = _slugs_for(target, gateway["slug"])
            tools[target.tool] = next(slug for slug in slugs if slug not in taken and not is_taken(slug))
        slug = tools[target.tool]
        rubric = rubrics.get(slug) or existing(slug) or _new_rubric(slug, target, gateway, report.locale)
        rubrics[slug] = _with(own, rubric)
    if OTHER_TOOLS in tools:  # patterns are tried in their order
        tools[OTHER_TOOLS] = tools.pop(OTHER_TOOLS)
    gateway = gateway | {"gateway": settings | ({"tools": tools} if tools else {})}
    return [*rubrics.values(), _with([one for one in suggestions if one.tool == REPLIES], gateway)]


def new_gateway(slug: str, name: str, report: Report, models: list[str]) -> Written:
    """It only observes. Once it enforces, a refused call goes back to the agent before it goes to a person."""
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
    """With its criteria last, after the values that they read."""
    return as_yaml({key: rubric[key] for key in sorted(rubric, key=lambda key: key == "criteria")})


def _new_rubric(slug: str, target: Summary, gateway: Written, locale: str) -> Written:
    name = f"{gateway.get('name') or gateway['slug']}: {target.title}"[-200:]
    return {"slug": slug, "name": name, "format": target.format, "locale": locale}


def _slugs_for(target: Summary, gateway: str) -> Iterable[str]:
    tool = "other-tools" if target.tool == OTHER_TOOLS else re.sub("[^a-z0-9]+", "-", target.tool.lower())
    wish = f"{gateway[:24]}-{tool}"[:60].rstrip("-")
    return chain([wish], (f"{wish}-{number}" for number in count(2)))


def _with(suggestions: list[Suggestion], rubric: Written) -> Written:
    criteria: list[Written] = list(rubric.get("criteria") or [])
    review: dict[str, Any] = dict(rubric.get("review") or {})
    for suggestion in suggestions:
        if not suggestion.is_hold:
            _add(suggestion.criterion, criteria)
        elif (condition := suggestion.criterion["that"]) not in (held := str(review.get("hold_when", ""))):
            review["hold_when"] = f"({held}) or ({condition})" if held else condition
    if all(one.get("severity") == "warning" or one.get("when") for one in criteria) and not rubric.get(
        "schema"
    ):
        _add(_LAST_RESORT, criteria)
    values = values_read_by(one.criterion for one in suggestions) | (rubric.get("values") or {})
    parts = {"review": review, "values": values, "criteria": criteria}
    return rubric | {key: part for key, part in parts.items() if part}


def _add(criterion: Written, criteria: list[Written]) -> None:
    """Under an id that is free, unless the rubric already checks the same."""

    def gist(one: Written) -> Written:
        return {key: value for key, value in one.items() if key not in ("id", "name", "severity")}

    if gist(criterion) not in map(gist, criteria):
        criteria.append(criterion | {"id": free_id(criterion["id"], [one.get("id") for one in criteria])})
