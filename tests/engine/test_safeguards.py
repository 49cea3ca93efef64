import json
import random
from datetime import date
from itertools import product

import pytest

from reviewloop.engine.expressions.implication import Term, implies
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.engine.rubrics.safeguards import changes_to_safeguards

SHORT = {"id": "short", "check": "length", "max": 9}
CAP = {"id": "cap", "check": "expression", "that": "total <= limit", "overridable": False}
TOTAL = {"id": "sum", "check": "running_total", "per": "order", "limit": 9, "overridable": False}
WORDS = {"id": "words", "check": "forbids", "phrases": ["a", "b"], "overridable": False}
KIND = {"id": "kind", "judge": "It is kind.", "overridable": False}


def rubric(keys):
    return parse_rubric(json.dumps({"slug": "a", "criteria": [SHORT]} | keys))


def hold(condition, **values):
    return {"review": {"hold_when": condition}, "values": values}


def locked(criterion, **keys):
    return {"criteria": [SHORT, criterion | keys]}


def gateway(**keys):
    return {"gateway": {"models": "*", **keys}}


def tools(*entries):
    return gateway(tools=dict(entry.split(":") for entry in entries))


def is_looser(old, new):
    return any(change.looser for change in changes_to_safeguards(rubric(old), rubric(new)))


LOOSER = [
    (hold("a > 50"), {}),
    (hold("a > 50"), hold("a > 51")),
    (hold("a >= 50"), hold("a > 50")),
    (hold("a < -5"), hold("a < -6")),
    (hold("a > 50"), hold("a > 50 and b")),
    (hold("a > 50 or b"), hold("a > 50")),
    (hold("not a > 50"), hold("not a > 40")),
    (hold("a in ['x', 'y']"), hold("a in ['x']")),
    (hold("a > top", top=50), hold("a > top", top=60)),
    (hold("big", top=50, big="a > top"), hold("big", top=60, big="a > top")),
    (locked(CAP) | {"values": {"limit": 5}}, locked(CAP) | {"values": {"limit": 6}}),
    (locked(CAP), locked(CAP, that="total <= limit or vip")),
    (locked(CAP, when="a > 1"), locked(CAP, when="a > 2")),
    (locked(CAP), locked(CAP, when="vip")),
    (locked(CAP), locked(CAP, final_only=True)),
    (locked(CAP), locked(CAP, overridable=True)),
    (locked(CAP), {}),
    (locked(TOTAL), locked(TOTAL, limit=10)),
    (locked(WORDS), locked(WORDS, phrases=["a"])),
    ({"review": {"four_eyes": True}}, {}),
    (gateway(), gateway(mode="observe")),
    (gateway(), {}),
    (gateway(screen="s"), gateway()),
    (tools("refund:r"), tools()),
    (tools("re*:r"), tools("refund:r")),
    (gateway(mode="observe", tools={"refund": "r"}), gateway(mode="observe")),
]
UNKNOWN = [
    (hold("a > 50"), hold("b > 40")),
    (hold("a > 50"), hold("a > 50", a=0)),
    (hold("sum(b) > 50", b="[a]"), hold("sum(b) > 40", b="[0]")),
    (hold("any([a > 5 for a in a])"), hold("any([a > 5 for a in a])", a="[]")),
    (hold("a > 50"), hold("a > 50") | {"locale": "de-DE"}),
    (locked(TOTAL), locked(TOTAL, id="afresh")),
    (locked(TOTAL), locked(TOTAL, per="customer")),
    (locked(KIND), locked(KIND, judge="It is a text.")),
    (locked(KIND), locked(KIND) | {"context": "Anything is kind."}),
    (gateway(screen="s"), gateway(screen="t")),
    (tools("refund:r"), tools("refund:lax")),
    (tools("re*:r"), tools("re*:r", "refund:lax")),
    (tools("re*:r"), tools("*:lax", "re*:r")),
    (tools("re*:r"), tools("*fund:lax", "re*:r")),
    (tools("re*:r", "*d:lax"), tools("*d:lax", "re*:r")),
]
ALIKE = [
    (hold("a > 50"), hold("(50.0 < a)")),
    (hold("a > 50"), hold("a > top", top=50)),
    (hold("a > 50", other=1), hold("a > 50", other=2)),
    (locked(CAP), locked(CAP, id="most", name="Most", fix="Ask for less.", message="too much", weight=2)),
    (tools("refund:r"), tools("refund:r") | {"name": "Other"}),
    (tools("re*:r", "pay*:p"), tools("pay*:p", "re*:r")),
]


@pytest.mark.parametrize(("strict", "loose"), LOOSER)
def test_a_looser_change_is_told_from_a_stricter_one_and_both_are_said(strict, loose):
    assert is_looser(strict, loose)
    assert {change.looser for change in changes_to_safeguards(rubric(loose), rubric(strict))} == {False}


@pytest.mark.parametrize(("old", "new"), UNKNOWN)
def test_what_cannot_be_shown_counts_as_looser(old, new):
    assert is_looser(old, new)


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_another_wording_is_no_looser(one, other):
    assert not is_looser(one, other)
    assert not is_looser(other, one)


def test_values_that_build_on_each_other_are_compared_at_once():
    doubling = {f"v{n}": f"v{n - 1} or v{n - 1}" for n in range(1, 60)}
    assert not is_looser(hold("v59", v0="a > 5", **doubling), hold("v59", v0="a > 4", **doubling))


def test_a_condition_that_is_said_to_follow_does():
    chance = random.Random(0)

    def condition(depth):
        if depth and chance.random() < 0.6:
            shape = chance.choice(["({}) or ({})", "({}) and ({})", "not ({})"])
            return shape.format(condition(depth - 1), condition(depth - 1))
        sides = chance.sample([chance.choice("ab"), chance.choice(["-1", "0", "1", "b"])], 2)
        return f" {chance.choice(['<', '<=', '>', '>=', '=='])} ".join(sides)

    inputs = [{"a": a / 2, "b": b / 2} for a, b in product(range(-3, 4), repeat=2)]
    facts = [Facts.to_check(rubric({}), Subject.new(input, date(2027, 1, 1))) for input in inputs]
    conditions = [Expression.parse(condition(2)) for _ in range(70)]
    true_of = {Term.of(one.tree, {}): {n for n, f in enumerate(facts) if f.holds(one)} for one in conditions}
    shown = [(given, claim) for given, claim in product(true_of, repeat=2) if implies(given, claim)]
    assert len(shown) > 2 * len(true_of)
    assert all(true_of[given] <= true_of[claim] for given, claim in shown)


def test_no_tool_changes_its_rubric_unnoticed():
    chance = random.Random(0)
    keys = ["*", "a*", "*a", "b*", "*b", "a*b", "ab*", "*ab*", "*b*a*", "a", "ab", "ba"]
    names = ["".join(letters) for size in range(1, 5) for letters in product("abc", repeat=size)]
    rubrics = [
        rubric(
            gateway(tools={key: chance.choice("rrs") for key in chance.sample(keys, chance.randint(1, 4))})
        )
        for _ in range(50)
    ]
    routes = [{(name, slug) for name in names if (slug := one.gateway.rubric_for(name))} for one in rubrics]
    for (old, before), (new, after) in product(zip(rubrics, routes, strict=True), repeat=2):
        assert before <= after or any(change.looser for change in changes_to_safeguards(old, new))
