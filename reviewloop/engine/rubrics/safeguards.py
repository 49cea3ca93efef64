"""What a new version changes about who must approve, and about what the gateway keeps back.

Test cases seldom show these. A change counts as looser unless it can be shown not to be.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

from reviewloop.engine.checks.amounts import AmountLimit
from reviewloop.engine.checks.base import Check
from reviewloop.engine.checks.running_total import RunningTotal
from reviewloop.engine.checks.structure import Holds, Length, Regex
from reviewloop.engine.checks.words import Forbids
from reviewloop.engine.expressions.implication import ALWAYS, NEVER, Term, implies, is_at_most, terms_of
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.rubrics.rubric import Criterion, Gateway, Rubric, matches
from reviewloop.engine.rubrics.schema import Part

_READING = ("format", "locale", "locale_from")  # what any expression's result depends on
_MONEY = ("currency", "currency_from")
_JUDGING = ("context", "judge", "values")
_NO_BEARING = {"id", "name", "fix", "policy", "weight", "on_fail"}  # on whether a criterion lets a text out
_NO_GATEWAY = Gateway(models=["*"], mode="observe")
_CONDITIONS = {  # what each is called, and what a draft then waits for
    "hold_when": ("hold", "a person"),
    "two_approvals_when": ("rule of two approvals", "a second approval"),
}
_ANY_NAME = "\0"  # which only a `*` matches


@dataclass(frozen=True)
class Change:
    what: str
    looser: bool = False


def changes_to_safeguards(old: Rubric, new: Rubric) -> list[Change]:
    before = _Version(old)
    after = _Version(new)
    return [
        *_condition("hold_when", before, after),
        *_condition("two_approvals_when", before, after),
        *_four_eyes(old, new),
        *_locks(before, after),
        *_enforcement(old, new),
        *_screen(before.gateway, after.gateway),
        *_tools(before.gateway, after.gateway),
    ]


@dataclass(frozen=True)
class _Version:
    rubric: Rubric

    @cached_property
    def values(self) -> dict[str, Term]:
        return terms_of(self.rubric.values)

    @property
    def gateway(self) -> Gateway:
        return self.rubric.gateway or _NO_GATEWAY

    @property
    def locked(self) -> list[Criterion]:
        return [one for one in self.rubric.criteria if not one.overridable]

    def meaning(self, written: Any) -> Any:
        """With each expression as a term, so that it changes with the values that it reads."""
        if isinstance(written, Expression):
            return Term.of(written.tree, self.values)
        if isinstance(written, Part):
            return {key: self.meaning(getattr(written, key)) for key in type(written).model_fields}
        if isinstance(written, dict):
            return {key: self.meaning(value) for key, value in written.items()}
        return list(map(self.meaning, written)) if isinstance(written, list) else written

    def differences(self, other: "_Version", keys: tuple[str, ...]) -> str:
        mine = {key: self.meaning(getattr(self.rubric, key)) for key in keys}
        return ", ".join(f"`{key}`" for key in keys if mine[key] != other.meaning(getattr(other.rubric, key)))


def _condition(key: str, old: _Version, new: _Version) -> Iterator[Change]:
    name, awaited = _CONDITIONS[key]
    was = getattr(old.rubric.review, key)
    now = getattr(new.rubric.review, key)
    if not was:
        if now:
            which = "that passes" if key == "hold_when" else "that a person releases"
            yield Change(f"A draft {which} will wait for {awaited} if `{now.source}`.")
        return
    if not now:
        gone = f"The {name} is removed. A draft will no longer wait for {awaited} if `{was.source}`."
        yield Change(gone, looser=old.meaning(was) != NEVER)
        return
    if old.meaning(was) != new.meaning(now):
        looser = not implies(old.meaning(was), new.meaning(now))
        changed = f"The {name} changes from `{was.source}` to `{now.source}`."
        if was == now:
            changed = f"A value changes that the {name} `{now.source}` reads."
        effect = "Some drafts may no longer wait" if looser else "Every draft that it held will still wait"
        yield Change(f"{changed} {effect} for {awaited}.", looser)
    if keys := old.differences(new, _READING):
        yield Change(f"The {name} may read its facts differently, after the change to {keys}.", looser=True)


def _four_eyes(old: Rubric, new: Rubric) -> Iterator[Change]:
    if old.review.four_eyes and not new.review.four_eyes:
        yield Change("Four eyes is turned off. Whoever edits a text can release it alone.", looser=True)
    if new.review.four_eyes and not old.review.four_eyes:
        yield Change("Four eyes is turned on. A second person must release what someone has edited.")


def _locks(old: _Version, new: _Version) -> Iterator[Change]:
    for was in old.locked:
        named = f"“{was.label}”, which nobody may override,"
        now = new.rubric.by_id.get(was.id)
        if any(_is_as_strict(old, was, new, one) for one in new.locked):
            if now and not _is_as_strict(new, now, old, was):
                yield Change(f"{named} changes, and still stops all that it did.")
            if keys := old.differences(new, _READING + _MONEY + (_JUDGING if was.asks_judge else ())):
                yield Change(f"{named} may decide differently, after the change to {keys}.", looser=True)
        elif not now:
            yield Change(f"{named} is removed.", looser=True)
        elif now.overridable:
            yield Change(f"People will be able to release a text that fails “{was.label}”.", looser=True)
        elif not _applies_as_often(old, was, new, now):
            yield Change(f"{named} may be skipped for drafts that it applied to.", looser=True)
        else:
            yield Change(f"{named} may let more through: it changes, or a value that it reads.", looser=True)
    locked_before = {one.id for one in old.locked}
    for one in new.locked:
        if one.id not in locked_before:
            yield Change(f"Nobody will be able to release a text that fails “{one.label}”.")


def _applies_as_often(old: _Version, was: Criterion, new: _Version, now: Criterion) -> bool:
    spares_interim_text = now.final_only and not was.final_only
    return not spares_interim_text and implies(
        old.meaning(was.when) or ALWAYS, new.meaning(now.when) or ALWAYS
    )


def _is_as_strict(old: _Version, was: Criterion, new: _Version, now: Criterion) -> bool:
    if isinstance(was.check, RunningTotal) and was.id != now.id:  # a total is kept under its id
        return False
    rest = Criterion.model_fields.keys() - _NO_BEARING - {"when", "final_only", "check"}
    if type(was.check) is not type(now.check) or any(getattr(was, key) != getattr(now, key) for key in rest):
        return False
    before = old.meaning(was.check) or {}
    after = new.meaning(now.check)
    checks_as_much = all(_is_no_looser(was.check, key, before[key], after[key]) for key in before)
    return checks_as_much and _applies_as_often(old, was, new, now)


def _is_no_looser(check: Check | None, key: str, was: Any, now: Any) -> bool:
    if was == now:
        return True
    match check, key:
        case Holds() | RunningTotal(), "message" | "field":
            return True
        case Holds(), "that":
            return implies(now, was)
        case RunningTotal() | AmountLimit(), "limit":
            return is_at_most(now, was)
        case Forbids(), "phrases":
            return set(was or ()) <= set(now or ())
        case Length() | Regex(), "max":
            return None not in (was, now) and now <= was
        case Length() | Regex(), "min":
            return None not in (was, now) and now >= was
    return False


def _enforcement(old: Rubric, new: Rubric) -> Iterator[Change]:
    was = old.gateway or _NO_GATEWAY
    now = new.gateway or _NO_GATEWAY
    unreleased = "There is no fallback, so a caller gets an error when nothing is released."
    if now.fallback:
        unreleased = f"When nothing is released, a caller gets the fallback: “{now.fallback}”"
    if was.mode == now.mode:
        if now.mode == "enforce" and was.fallback != now.fallback:
            yield Change(unreleased)
    elif now.mode == "enforce":
        effect = "A reply that fails is kept back, and is revised or goes to a person."
        yield Change(f"The gateway will enforce this rubric. {effect} {unreleased}")
    elif new.gateway:
        effect = "Every reply and tool call goes out, whatever its review finds."
        yield Change(f"The gateway will only observe, and no longer enforce. {effect}", looser=True)
    else:  # or a later version could open it again, observing, with nothing to compare
        yield Change("The gateway is closed, and will no longer enforce this rubric.", looser=True)


def _screen(old: Gateway, new: Gateway) -> Iterator[Change]:
    if old.screen != new.screen:
        yield _other_reviewer("Users' texts", "screened", old.screen, new.screen)


def _tools(old: Gateway, new: Gateway) -> Iterator[Change]:
    for listed in old.tools | new.tools:
        name = listed.replace("*", _ANY_NAME)
        was = old.rubric_for(name)
        now = new.rubric_for(name)
        if was != now:
            yield _other_reviewer(f"Calls of the tool `{listed}`", "reviewed", was, now)
        elif was and "*" in listed:
            for pattern in _newly_ahead_of(listed, old, new):
                if new.tools[pattern] != was:
                    calls = f"Calls of a tool that matches both `{listed}` and `{pattern}`"
                    yield _other_reviewer(calls, "reviewed", was, new.tools[pattern])


def _newly_ahead_of(listed: str, old: Gateway, new: Gateway) -> list[str]:
    """The patterns that take some of its tools, and did not before."""

    def ahead(gateway: Gateway) -> list[str]:
        patterns = (pattern for pattern in gateway.tools if "*" in pattern)
        return list(takewhile(lambda pattern: not matches(listed.replace("*", _ANY_NAME), pattern), patterns))

    before = ahead(old)
    return [pattern for pattern in ahead(new) if pattern not in before and _overlap(pattern, listed)]


def _overlap(first: str, second: str) -> bool:
    """Whether a name can match both. Their stars take up whatever lies between the ends."""
    starts = sorted((pattern.partition("*")[0] for pattern in (first, second)), key=len)
    ends = sorted((pattern.rpartition("*")[2] for pattern in (first, second)), key=len)
    return starts[1].startswith(starts[0]) and ends[1].endswith(ends[0])


def _other_reviewer(what: str, done: str, was: str | None, now: str | None) -> Change:
    if not was:
        return Change(f"{what} will be {done} by the rubric `{now}`.")
    instead = f", but by `{now}`" if now else ""
    return Change(f"{what} will no longer be {done} by the rubric `{was}`{instead}.", looser=True)
