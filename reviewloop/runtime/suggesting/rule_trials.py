"""Holds a proposed rule against the policy, the logs and its own breach."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from random import Random

from pydantic import ValidationError

from reviewloop.engine.checks.base import shorten
from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.requests import conversation_input
from reviewloop.engine.requests.item import storable_input
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.results import Outcome
from reviewloop.engine.yaml_files.faults import worded
from reviewloop.runtime.reviewing import Reviewer
from reviewloop.runtime.rubric_testing.track_record import TrackRecord
from reviewloop.runtime.suggesting.policy import Policy
from reviewloop.runtime.suggesting.proposed_rules import FOR_REPLIES, MOST_JUDGED_RULES, Rule
from reviewloop.runtime.suggesting.suggestions import Evidence, Suggester, Suggestion, as_tried
from reviewloop.runtime.suggesting.traffic import REPLIES, Turn
from reviewloop.runtime.suggesting.trying import Target, Written, expressions_in

# Real agents break some rules often, which is why those are needed. An admin must read such a rule's stops.
MAY_STOP = 0.75
MAY_STOP_AS_A_BLOCKER = 0.25
JUDGED_TURNS = 4

_NAMES = {"data", "draft", "tool", "other_calls", "true", "false", "null", *conversation_input.FIELDS}
_CONVERSATIONS_KEYS = {"tool", "arguments", "result", "failed", "turn", "role", "text", "title", "source"}


class RuleTrials:
    """A rule that comes again unchanged is not tried again."""

    def __init__(self, policy: Policy, suggester: Suggester, reviewer: Reviewer) -> None:
        self.policy = policy
        self.suggester = suggester
        self.reviewer = reviewer
        tools = suggester.traffic.tools
        shapes = [*map(suggester.arguments_of, tools), *map(suggester.results_of, tools)]
        self._keys = _CONVERSATIONS_KEYS.union(*(shape.keys() for shape in shapes))
        self._firms_words = " ".join([policy.text, *tools, *self._keys])
        self._judged = 0
        self._tried: dict[str, Suggestion] = {}

    def suggestion_of(self, rule: Rule) -> Suggestion:
        """It is left out, with the cause, unless it passes."""
        key = rule.model_dump_json()
        if key not in self._tried:
            try:
                self._tried[key] = self._try(rule)
            except BadInput as fault:
                named = {"name": self._scrubbed(shorten(rule.name))}
                why = self._scrubbed(str(fault))
                self._tried[key] = Suggestion(_tool_of(rule), named, None, left_out=why)
        return self._tried[key]

    def _try(self, rule: Rule) -> Suggestion:
        if not (quote := self.policy.confirmed(rule.quote)):
            raise BadInput("its quote is not a sentence of the policy")
        target = self._target_of(rule)
        criterion = rule.as_criterion(quote)
        tried = as_tried(criterion, is_hold=rule.kind == "hold")
        for expression in expressions_in(criterion):
            for fault in self._unknown_in(expression, target):
                raise BadInput(fault)
        try:
            target.rubric_of([tried])
        except ValidationError as invalid:
            raise BadInput(worded(invalid)[0][1]) from None
        if self.suggester.customers.found_in(_words_of(rule), firms=self._firms_words):
            raise BadInput("it has a name or an id from a customer's conversation")
        record = self._record_of(tried, target, rule)
        if not record.earns_an_offer(may_stop=MAY_STOP):
            stops = f"it stops {len(record.stopped)} of the {record.sound} logged turns that it was tried on"
            raise BadInput(stops if record.caught else "it does not stop its own breach")
        if rule.kind != "hold" and not record.earns_an_offer(may_stop=MAY_STOP_AS_A_BLOCKER):
            criterion |= {"severity": "warning"}
        return Suggestion(target.tool, criterion, Evidence.of(record, target), is_hold=rule.kind == "hold")

    def _target_of(self, rule: Rule) -> Target:
        logged = self.suggester.traffic.counts
        if not rule.applies_to or not logged[_tool_of(rule)]:
            known = [tool or FOR_REPLIES for tool in logged]
            raise BadInput(f'the logs have no "{shorten(rule.applies_to)}"{suggest(rule.applies_to, known)}')
        return self.suggester.targets[_tool_of(rule)]

    def _unknown_in(self, expression: Expression, target: Target) -> Iterator[str]:
        """The logs would not show these, where `get` hides the error or no turn reaches it."""
        for name in expression.names:
            if name not in _NAMES:
                yield f'there is no "{name}"{suggest(name, _NAMES)}'
        own = self.suggester.arguments_of(target.tool).fields
        for owner, key in _keys_read_by(expression):
            known = own if owner == "data" else self._keys
            if key not in known:
                yield f'{owner} has no field "{key}" in the logs{suggest(key, known)}'

    def _record_of(self, criterion: Written, target: Target, rule: Rule) -> TrackRecord:
        if rule.kind == "judge":
            if self._judged == MOST_JUDGED_RULES:
                raise BadInput("there are too many rules for the judge; write it in code, or leave it out")
            self._judged += 1
            turns = _turns_under(criterion.get("when", "true"), target)
            target = replace(target, turns=Random(0).sample(turns, min(JUDGED_TURNS, len(turns))))
        input = storable_input(rule.breach.input() | {"tool": target.tool})
        breach = Turn("its breach", "", Subject.new(input, date.today()), rule.breach.draft)
        [record] = target.try_out([criterion], [[breach]], self.reviewer)
        errors = [result.note for _, result in record.stopped if result.outcome != Outcome.FAILED]
        if errors:
            raise BadInput(f"it has no verdict on {len(errors)} of {record.sound} logged turns: {errors[0]}")
        return record

    def _scrubbed(self, text: str) -> str:
        """What goes back to the model must hold nothing that it could copy into a rule."""
        text = re.sub(r'the text ".*"', "a text", text, flags=re.DOTALL)
        for word in self.suggester.customers.found_in(text, firms=self._firms_words):
            text = text.replace(word, "…")
        return text


def _turns_under(condition: str, target: Target) -> list[Turn]:
    [record] = target.try_out([{"check": "expression", "that": f"not ({condition})"}], [[]])
    names = {name for name, _ in record.stopped}
    return [turn for turn in target.turns if turn.name in names]


def _tool_of(rule: Rule) -> str:
    return REPLIES if rule.applies_to == FOR_REPLIES else rule.applies_to


def _words_of(rule: Rule) -> str:
    return " ".join([rule.name, rule.rule, rule.when, rule.message])


def _keys_read_by(expression: Expression) -> Iterator[tuple[str, str]]:
    """Each with what it is read from."""
    for node in ast.walk(expression.tree):
        match node:
            case (
                ast.Attribute(owner, key)
                | ast.Subscript(owner, ast.Constant(str(key)))
                | ast.Call(ast.Name("get"), [owner, ast.Constant(str(key)), *_])
            ):
                yield (owner.id if isinstance(owner, ast.Name) else "the data"), key
