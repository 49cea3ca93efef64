"""Rules on a conversation's earlier calls, and totals over a file's items."""

import json
from datetime import date

import pytest

from reviewloop.cli import main
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.conversation_input import as_input
from reviewloop.engine.requests.item import Item
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.review import check_draft
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.runtime.llm.anthropic_messages.dialect import MESSAGES


def use(id, name="look_up", kind="tool_use", **arguments):
    return {"type": kind, "id": id, "name": name, "input": arguments}


def result(id, content, kind="tool_result", **more):
    return {"type": kind, "tool_use_id": id, "content": content, **more}


def input_of(*turns):
    messages = [{"role": ("user", "assistant")[at % 2], "content": one} for at, one in enumerate(turns)]
    return as_input(MESSAGES.read_request({"messages": messages}).messages)


def test_each_result_is_paired_with_its_call_however_ids_repeat():
    mcp_error = json.dumps({"content": [{"type": "text", "text": "Gone"}], "isError": True})
    calls = input_of(
        "Hi",
        [use("a", n=1), use("b", n=2), use("never", n=3)],
        [result("b", "2"), result("a", "No such order", is_error=True)],
        [use("m", kind="mcp_tool_use", n=4), result("m", "[4]", "mcp_tool_result"), use("never", n=5)],
        [result("never", mcp_error), result("stray", "6")],
    )["calls"]
    assert [(call["arguments"]["n"], call["result"], call["failed"]) for call in calls] == [
        (1, "No such order", True),
        (2, 2, False),
        (3, None, False),
        (4, [4], False),
        (5, "Gone", True),
    ]


@pytest.mark.parametrize(
    ("sources", "grounded"),
    [
        ("input", ["$250"]),
        ("calls", ["$250"]),
        ("[call.result for call in calls if call.tool == 'look_up' and call.turn > 0]", ["$250"]),
        ("[call.arguments for call in calls]", ["$99"]),
        ("[asked, tool_results]", ["$250", "$99"]),
    ],
)
def test_arguments_ground_a_fact_only_where_a_rubric_names_them(sources, grounded):
    rubric = {"slug": "r", "values": {"asked": "[call['arguments'] for call in calls]"}}
    rubric["criteria"] = [{"id": "amounts", "check": "amounts_grounded", "sources": sources}]
    input = input_of("Hi", [use("a", amount=99)], [result("a", '{"total": 250}')])
    if sources == "input":
        del rubric["values"]
    facts = Facts.to_check(parse_rubric(json.dumps(rubric)), Item(input).subject(date.today()))
    assert [one for one in ("$250", "$99", "$1") if check_draft(facts, f"It is {one}.").passed] == grounded


def test_a_result_counts_once_toward_the_limit_on_an_input_and_long_arguments_hardly():
    assert Item(input_of("Hi", [use("a", file="y" * 2_500_000)], [result("a", "x" * 1_500_000)]))
    with pytest.raises(BadInput, match="not text"):
        Item(input_of("Hi", [use("a", file="y" * 5000 + "\0")]))


@pytest.mark.parametrize(
    ("command", "extra", "passes"),
    [("evaluate", {}, 2), ("run", {}, 2), ("evaluate", {"should_fail": []}, 4)],
)
def test_a_files_items_add_up_in_order_and_test_cases_stand_alone(tmp_path, capsys, command, extra, passes):
    once = {"id": "twice", "check": "running_total", "per": "customer", "limit": 2}
    (rubric := tmp_path / "r.yaml").write_text(json.dumps({"slug": "r", "criteria": [once]}))
    line = json.dumps({"input": {"customer": "Ana"}, "draft": "Hello", **extra})
    (items := tmp_path / "items.jsonl").write_text("\n".join([line] * 4))
    with pytest.raises(SystemExit):
        main([command, str(rubric), str(items), "--json"])
    clean = [not json.loads(one)["findings"] for one in capsys.readouterr().out.splitlines()]
    assert clean == [True] * passes + [False] * (4 - passes)
