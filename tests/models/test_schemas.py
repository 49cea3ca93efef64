"""Whatever schema a pipeline holds, no provider refuses it, and no right answer is ruled out."""

import pytest
from jsonschema import Draft202012Validator

from reviewloop.engine.judge.verdicts import CROSS_REVIEW_SCHEMA, closed_object, verdict_schema
from reviewloop.engine.loop.prompts import Tool
from tests.support.asking import ask, both_routes
from tests.support.invoice import TONE, rubric

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
PAIR = closed_object(a=TEXT)


def holding(field, **more):
    return closed_object(x=field) | more


def nested(levels):
    return holding(nested(levels - 1)) if levels else TEXT


# The schema, a right answer, whether Anthropic enforces it, and OpenAI's `strict`, or None if it is not sent.
CASES = {
    "plain": (holding(TEXT), {"x": ""}, True, True),
    "bounds": (holding(NUMBER | {"maximum": 9, "default": 1}), {"x": 1}, True, True),
    "pattern": (
        holding(TEXT | {"pattern": "(?=a)", "format": "iri", "minLength": 1}),
        {"x": "a"},
        True,
        True,
    ),
    "nullable": (holding({"type": ["string", "null"]}), {"x": None}, True, True),
    "one of": (holding({"oneOf": [TEXT, NUMBER]}), {"x": 1}, True, True),
    "definitions": (
        holding({"$ref": "#/definitions/p"}, definitions={"p": PAIR}),
        {"x": {"a": ""}},
        True,
        True,
    ),
    "referring root": ({"$ref": "#/$defs/p", "$defs": {"p": PAIR}}, {"a": ""}, True, True),
    "keywords as names": (closed_object(type=TEXT, anyOf=TEXT), {"type": "", "anyOf": ""}, True, True),
    "optional": (holding(PAIR | {"required": []}), {"x": {}}, True, False),
    "untyped enum": (holding({"enum": ["a", 1]}), {"x": 1}, True, False),
    "long enum": (holding({"type": "integer", "enum": [*range(1001)]}), {"x": 1}, True, False),
    "alike": (holding({"anyOf": [PAIR, closed_object(a=NUMBER)]}), {"x": {"a": 1}}, True, False),
    "many unions": (holding({"anyOf": [{"type": ["string", "null"]}] * 17}), {"x": None}, False, True),
    "many optional": (
        closed_object(**dict.fromkeys("abcdefghijklmnopqrstuvwxy", TEXT)) | {"required": []},
        {},
        False,
        False,
    ),
    "open": (holding({"type": "object", "properties": {"a": TEXT}}), {"x": {"b": 1}}, False, False),
    "any object": (holding({"type": "object"}), {"x": {"b": 1}}, False, None),
    "map": (holding({"type": "object", "additionalProperties": NUMBER}), {"x": {"b": 1}}, False, None),
    "patterned keys": (holding(TEXT, patternProperties={"^n": NUMBER}), {"x": "", "n": 1}, False, None),
    "recursive": (holding({"type": "array", "items": {"$ref": "#"}}), {"x": []}, False, None),
    "circle": (
        holding({"$ref": "#/$defs/a"}, **{"$defs": {"a": holding({"$ref": "#/$defs/a"})}}),
        None,
        False,
        None,
    ),
    "dangling": (holding({"$ref": "#/$defs/none"}), None, False, None),
    "any of beside": (holding(TEXT, anyOf=[{"required": ["x"]}]), {"x": ""}, False, None),
    "all of": (holding({"allOf": [PAIR, {"required": ["a"]}]}), {"x": {"a": ""}}, False, None),
    "anything": (holding(True), {"x": [1]}, False, None),
    "any list": (holding({"type": "array"}), {"x": [1]}, False, None),
    "tuple": (holding({"type": "array", "items": [TEXT]}), None, False, None),
    "complex enum": (holding({"enum": [[1]]}), {"x": [1]}, False, None),
    "odd key": (closed_object(**{"a b": TEXT}), {"a b": ""}, True, True),
    "list": ({"type": "array", "items": TEXT}, ["a"], False, None),
    "no type": ({"properties": {"a": TEXT}}, {"a": ""}, False, None),
    "deep": (nested(12), None, False, None),
    "verdicts": (verdict_schema(rubric(TONE, TONE | {"id": "two"}).judged), None, True, True),
    "reviews": (CROSS_REVIEW_SCHEMA, {"reviews": []}, True, True),
}


@pytest.mark.parametrize("case", CASES)
def test_a_schema_is_enforced_where_it_can_be_and_never_narrowed(model, case):
    schema, right, enforced, strict = CASES[case]
    for name in ("claude", "openai:local", "openai:ft:tuned"):
        ask(name, schema=schema)
    claude = model.calls[0].body.get("output_config", {}).get("format", {})
    gpt = model.calls[1].body.get("response_format", {}).get("json_schema", {})
    assert (bool(claude), gpt.get("strict"), model.refusals) == (enforced, strict, [])
    for sent in (claude, gpt) if right is not None else ():
        Draft202012Validator(sent.get("schema", {})).validate(right)


@both_routes
def test_any_parameters_make_a_tool(model, name):
    ask(name, tools=tuple(Tool(f"t{n}", "", case[0]) for n, case in enumerate(CASES.values())))
    assert model.refusals == []


def test_what_a_tools_parameters_cannot_say_its_description_does(model):
    bare = {"properties": {"id": TEXT}}
    ask(
        "claude",
        tools=(Tool("a", "Looks.", bare), Tool("b", "Looks.", bare | {"oneOf": [{"required": ["id"]}]})),
    )
    whole, pared = model.calls[0].body["tools"]
    assert whole["input_schema"] == pared["input_schema"] == bare | {"type": "object"}
    assert whole["description"] == "Looks." and "oneOf" in pared["description"]


def test_a_verdict_is_one_flat_object_and_there_is_one_for_each_criterion(model):
    ask("openai:local", schema=CASES["verdicts"][0])
    verdicts = model.calls[0].body["response_format"]["json_schema"]["schema"]["properties"]["verdicts"]
    assert (verdicts["items"]["type"], verdicts["minItems"], verdicts["maxItems"]) == ("object", 2, 2)
