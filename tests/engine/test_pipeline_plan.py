import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewloop.engine.errors import BadInput
from reviewloop.engine.pipelines.file import parse_pipeline
from reviewloop.engine.pipelines.plan import Record, plan
from reviewloop.engine.pipelines.scope import Value
from tests.support.pipelines import prompt, source

ROUTE = {"id": "kind", "route": {"choices": ["simple", "complex"]}}


def planned(*steps, input=None, records=None, **keys):
    return plan(parse_pipeline(source(*steps, **keys)), input or {}, date(2027, 3, 1), records or {})


def due(plan):
    return [node.path for node in plan.nodes() if node.status == "due"]


def nested(depth):
    return {"id": f"level{depth}", "parallel": [nested(depth - 1)]} if depth else prompt("leaf")


@pytest.mark.parametrize(
    ("steps", "keys", "fault"),
    [
        (
            [{"id": "a", "value": "b"}, prompt("b")],
            {},
            'line 6, step "a", value: the step "b" has no result here',
        ),
        ([{"id": "a", "value": "a + 1"}], {}, "write input.a"),
        (
            [{"id": "p", "parallel": [prompt("a"), {"id": "b", "value": "a"}]}],
            {},
            'step "b", value: the step "a"',
        ),
        ([{"id": "p", "parallel": [prompt("a")]}, {"id": "b", "value": "p.aa"}], {}, 'p has no branch "aa"'),
        ([ROUTE, prompt("a", when='knd == "simple"')], {}, 'did you mean the step "kind"'),
        (
            [ROUTE, prompt("a", when='kind == "simpel"')],
            {},
            'kind has no choice "simpel"; did you mean "simple"',
        ),
        ([{"id": "a", "value": "totl"}], {"input": ["total"]}, 'unknown name "totl"; did you mean "total"'),
        ([prompt("a")], {"output": "nope"}, 'output: there is no step "nope"'),
        ([nested(4)], {}, 'step "level1", parallel: steps may be nested 3 deep at most'),
        ([prompt("my-step")], {"output": "my-step"}, "would read as a subtraction"),
        ([prompt("link")], {"input": ["link"]}, 'the name "link" is taken'),
        ([prompt("a"), prompt("a")], {}, 'the name "a" is taken'),
        ([{"id": "a", "promt": {}}], {}, 'did you mean "prompt"'),
        ([prompt("a", value="1")], {}, "exactly one of"),
        ([prompt("a", schema={"type": "thing"})], {}, "prompt.schema: not a valid JSON Schema"),
        ([{"id": "a", "route": {"choices": {"x": "One", "or two": None, "y": "Y"}}}], {}, "holds a comma"),
        ([prompt(f"s{n}") for n in range(101)], {}, "100 steps at most"),
    ],
)
def test_what_could_not_run_is_refused_with_its_place(steps, keys, fault):
    with pytest.raises(BadInput, match=re.escape(fault)):
        parse_pipeline(source(*steps, **keys))


def test_fields_of_the_input_may_resemble_steps():
    assert parse_pipeline(
        source(nested(3), prompt("order"), {"id": "a", "value": "[orders, order_id, order2]"})
    )


def test_values_gates_and_rules_need_no_call():
    size = {"id": "size", "route": {"rules": {"big": "total > 100"}, "otherwise": "small"}}
    lines = {
        "id": "lines",
        "for_each": {"in": "prices", "as": "p", "steps": [{"id": "gross", "value": "p * 1.1"}]},
    }
    steps = [lines, {"id": "total", "value": "sum(lines)"}, size, prompt("note", when='size == "big"')]
    done = planned(*steps, input={"prices": [10, "0.10"]}, output="[lines, size, note, today()]")
    assert (done.status, done.output, done.checked) == (
        "done",
        [[11, 0.11], "small", None, "2027-03-01"],
        False,
    )
    assert due(planned(*steps, input={"prices": [100]})) == ["note"]


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ({"value": "missing"}, 'a: the input has no "missing"'),
        ({"route": {"rules": {"x": "false", "y": "false"}}}, "no rule is true"),
        ({"for_each": {"in": "'text'", "steps": [prompt("b")]}}, "not a list"),
        ({"for_each": {"in": "many", "steps": [prompt("b")]}}, "201 times; the limit is 200"),
    ],
)
def test_a_failed_step_stops_the_rest_unless_it_is_optional(step, error):
    failed = planned({"id": "a", **step}, prompt("next"), input={"many": [0] * 201})
    assert (failed.status, due(failed), error in failed.error) == ("failed", [], True)
    assert due(planned({"id": "a", "optional": True, **step}, prompt("next"), input={"many": [0] * 201})) == [
        "next"
    ]


def test_a_failed_branch_starts_no_other_and_waits_for_those_under_way():
    group = {"id": "p", "at_once": 2, "parallel": [prompt("a"), prompt("b"), prompt("c")]}
    records = {"p.a": Record("failed", error="no"), "p.b": Record("running")}
    assert (planned(group, records=records).status, due(planned(group, records=records))) == ("running", [])
    assert planned(group, records=records | {"p.b": Record("done", "B")}).error == "p.a: no"


@given(st.randoms(use_true_random=False), st.integers(1, 4))
def test_in_any_order_each_step_starts_once_and_the_cap_holds(chance, at_once):
    each = {
        "id": "each",
        "at_once": at_once,
        "for_each": {"in": "items", "steps": [prompt("a"), prompt("b")]},
    }
    pipeline, records = parse_pipeline(source(each, prompt("last"))), {}
    while (now := plan(pipeline, {"items": [*"uvwxyz"]}, date.min, records)).status == "running":
        assert not records.keys() & set(due(now))
        records |= dict.fromkeys(due(now), Record("running"))
        running = [path for path, record in records.items() if record.status == "running"]
        assert 0 < len(running) <= at_once
        path = chance.choice(running)
        records[path] = Record("done", path)
    assert (now.at("each").value.data, len(records)) == ([f"each.{n}.b" for n in range(1, 7)], 13)


def test_what_a_model_wrote_stays_marked_through_code():
    steps = [
        {"id": "facts", "parallel": [prompt("said"), {"id": "known", "value": "price"}]},
        {"id": "copied", "value": "amount(facts.said)"},
        {"id": "mixed", "value": "[price, facts.said]"},
        {"id": "each", "for_each": {"in": "mixed", "steps": [{"id": "same", "value": "item"}]}},
        prompt("last"),
    ]
    scope = planned(*steps, input={"price": 5}, records={"facts.said": Record("done", "$9")}).at("last").scope
    marked = [["facts", "said"], ["copied"], ["mixed", 1], ["each", 1]]
    assert list(Value.of_named(scope.merged).model_written()) == marked


@pytest.mark.parametrize(
    ("output", "checked"), [("reply", True), ("[reply]", True), ('reply + "!"', False), ("raw", False)]
)
def test_only_a_released_text_is_checked(output, checked):
    records = {"raw": Record("done", "Raw"), "reply": Record("done", "Released")}
    steps = [prompt("raw"), {"id": "reply", "review": {"rubric": "r"}}]
    assert planned(*steps, records=records, output=output).checked is checked


def test_the_keys_that_a_model_wrote_are_its_words_too():
    records = {"notes": Record("done", {"We refund $540": None}), "reply": Record("done", "Released")}
    steps = [prompt("notes", schema={"type": "object"}), {"id": "keys", "value": "[key for key in notes]"}]
    done = planned(
        *steps, {"id": "reply", "review": {"rubric": "r"}}, records=records, output="[reply, notes]"
    )
    assert list(Value.of_named(done.at("reply").scope.merged).model_written()) == [["notes"], ["keys"]]
    assert not done.checked


def test_a_branch_that_waits_for_a_person_makes_room_and_code_never_waits_for_room():
    group = {"id": "p", "at_once": 1, "parallel": [prompt("a"), prompt("b"), {"id": "c", "value": "1"}]}
    now = planned(group, records={"p.a": Record("waiting")})
    assert (due(now), now.at("p.c").status) == (["p.b"], "done")
