"""Has a model write rules for a policy, in our own loop: a rule that fails goes back with its findings."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from pydantic import ValidationError

from reviewloop.engine.checks.base import SlowCheck
from reviewloop.engine.errors import BadInput
from reviewloop.engine.exact_json import data_in
from reviewloop.engine.loop import prompts
from reviewloop.engine.loop.history import History, Role, StopReason
from reviewloop.engine.requests.request import WRITER_REVISES, ReviewRequest, Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding, Result
from reviewloop.engine.reviews.review import decide
from reviewloop.engine.rubrics.rubric import Criterion, ModelUse, Rubric
from reviewloop.runtime.driver import Driver
from reviewloop.runtime.llm.models import Ask, model_name, why_unavailable
from reviewloop.runtime.llm.prices import Prices
from reviewloop.runtime.reviewing import Reviewer
from reviewloop.runtime.rubric_testing.estimates import Estimate, estimate
from reviewloop.runtime.suggesting.policy import Policy
from reviewloop.runtime.suggesting.proposed_rules import INSTRUCTIONS, MOST_JUDGED_RULES, Rule, Rules
from reviewloop.runtime.suggesting.rule_trials import JUDGED_TURNS, RuleTrials
from reviewloop.runtime.suggesting.suggestions import Report, Suggester, Suggestion

ROUNDS = 3
_FIX = "Mend it, or drop it. Never make it ask less than the policy does."
_CHARACTERS_FOR_A_SENTENCE = 1500  # of rules


def why_no_model() -> str | None:
    return why_unavailable(model_name(Role.WRITER, None), model_name(Role.JUDGE, None))


def price_of(policy: Policy, report: Report, prices: Prices, *, done: int = 0) -> Estimate:
    """Of the sections after those `done`, with every round and the most rules for the judge."""
    total = Estimate()
    judging = prompts.Request(Role.JUDGE, ModelUse(), 1, "", " " * report.turn_characters)
    for section in policy.sections[done:]:
        rules = " " * (_CHARACTERS_FOR_A_SENTENCE * len(section))
        writing = prompts.writer_request(_task(policy, section, report), 1, draft=rules)
        total += estimate([writing] * ROUNDS, prices, rules)
        total += estimate([judging], prices).times(MOST_JUDGED_RULES * (JUDGED_TURNS + 1))
    return total


def propose(
    policy: Policy,
    section: list[str],
    suggester: Suggester,
    report: Report,
    *,
    history: History,
    ask: Ask,
    patient: bool,
) -> list[Suggestion]:
    """For one section. Unless it is `patient` it raises Busy, and can later go on from `history`."""
    trials = RuleTrials(policy, suggester, Reviewer(ask, patient=patient))

    def try_rules(criterion: Criterion, facts: Facts, draft: str) -> Result:
        findings = list(_findings_on(draft, trials))  # here, or a brake would count as the check's error
        return decide(criterion, lambda: findings)

    facts = _task(policy, section, report)
    deadline = time.time() + facts.rubric.loop.timeout_s
    driver = Driver(facts, history, ask=ask, deadline=deadline, run_slow_check=try_rules)
    stop = driver.run_to_the_end() if patient else driver.run()
    drafts = [rules for round in history.rounds if (rules := _rules_in(round.draft)) is not None]
    if not drafts:
        why = stop.detail if stop.reason == StopReason.MODEL_ERROR else "no reply was a whole list of rules"
        raise BadInput(f"The model proposed nothing: {why}")
    return _best_of([[trials.suggestion_of(rule) for rule in rules] for rules in drafts])


def _task(policy: Policy, section: list[str], report: Report) -> Facts:
    rubric = Rubric.model_validate(
        {
            "slug": "policy",
            "format": "json",
            "schema": Rules.model_json_schema(),
            "writer": {"instructions": INSTRUCTIONS},
            "loop": {"max_rounds": ROUNDS, "patience": ROUNDS, "timeout_s": 3600},
            "criteria": [],
        }
    )
    tried = Criterion.model_construct(id="rules", check=SlowCheck())
    rubric = rubric.model_copy(update={"criteria": [*rubric.criteria, tried]})
    input = {"policy": policy.text, "tools": report.tools, "sentences": section}
    return Facts(rubric, ReviewRequest(Subject.new(input, date.today()), WRITER_REVISES))


def _rules_in(draft: str) -> list[Rule] | None:
    with suppress(ValidationError):
        return Rules.model_validate(data_in(draft)).rules
    return None


def _findings_on(draft: str, trials: RuleTrials) -> Iterator[Finding]:
    if (rules := _rules_in(draft)) is None:
        yield Finding("its rules cannot be tried", "Give them in the shape that was asked for.")
    for number, rule in enumerate(rules or [], 1):
        suggestion = trials.suggestion_of(rule)
        if suggestion.left_out:
            yield Finding(f'rule {number}, "{suggestion.name}": {suggestion.left_out}', _FIX)


def _best_of(rounds: list[list[Suggestion]]) -> list[Suggestion]:
    """A revision may spoil or drop a sound rule. So each sentence keeps the latest that passed for it."""
    passed: dict[tuple[str, str], list[Suggestion]] = {}
    for suggestions in rounds:
        latest: dict[tuple[str, str], list[Suggestion]] = {}
        for one in suggestions:
            if not one.left_out:
                latest.setdefault((one.tool, one.quote), []).append(one)
        passed |= {key: some for key, some in latest.items() if len(some) >= len(passed.get(key, ()))}
    return [*(one for some in passed.values() for one in some), *(one for one in rounds[-1] if one.left_out)]
