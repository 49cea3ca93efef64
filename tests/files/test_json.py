import json

import pytest

from reviewloop.engine.errors import TooLarge
from reviewloop.engine.requests.item import Item
from tests.files.reading import items, refusal, rows

ITEM = {"input": {"name": "Zoë", "total": 120.5}, "draft": "Hi\r\n\u2028there", "reference": "00123"}
LINE = json.dumps(ITEM, ensure_ascii=False)
PRETTY = json.dumps(ITEM, indent=2)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    ("content", "places"),
    [
        (f"\ufeff{LINE}\r\n\r\n{LINE}", ["line 1", "line 3"]),
        (f"{LINE}\r{LINE}\r", ["line 1", "line 2"]),
        (PRETTY, ["line 1"]),
        (f"{PRETTY}\n{PRETTY}", ["line 1", "line 9"]),
        (f"\n[{LINE},\n{PRETTY}]\n", ["item 1", "item 2"]),
    ],
)
def test_any_layout_reads_under_either_name(name, content, places):
    assert [(row.place, row.item) for row in rows(name, content)] == [
        (f"{name}, {place}", Item(**ITEM)) for place in places
    ]


@pytest.mark.parametrize("number", ["1042", "1042.0"])
def test_a_whole_number_reference_becomes_text(number):
    assert items("a.json", f'{{"input": {{}}, "reference": {number}}}') == [Item({}, None, "1042")]


def test_floats_read_as_programs_print_them():
    [item] = items("a.json", '{"input": {"a": [35.52999999999997, 0.10000000000000001, 1.50, 1E3]}}')
    assert item.input["a"] == [35.52999999999997, 0.1, 1.5, 1000]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"input": {}, "drfat": "x"}', 'unknown key "drfat"; did you mean "draft"?'),
        ('{"total": 120, "draft": "x"}', 'the facts go under "input"'),
        ('{"draft": "x"}', '"input" is missing'),
        ('{"input": []}', "input must be an object"),
        ('"hello"', "an item must be an object"),
        ('{"input": {}, "draft": 1}', "draft must be text"),
        ('{"input": {}, "reference": 1.5}', "reference must be text"),
        ('{"input": {}, "reference": true}', "reference must be text"),
        ('{"input": {"a": 1, "a": 2}}', '"a" appears twice'),
        ('{"input": {"a": NaN}}', "NaN is not a number"),
        ('{"input": {"a": 1e999}}', "cannot be kept exactly"),
        ('{"input": {"a": 1e-999}}', "cannot be kept exactly"),
        ('{"input": {"a": 1e99999999999999999999}}', "cannot be kept exactly"),
        ('{"input": {"a": 1234567890123456789.25}}', "cannot be kept exactly"),
        ('{"input": {"a": "\\ud800"}}', "U+D800"),
        ('{"input": {"a": 1}', "not valid JSON"),
        pytest.param('{"input": {"a": ' + "9" * 5000 + "}}", "more than 100 digits", id="long"),
        pytest.param('{"input": {"a": ' + "[" * 60 + "]" * 60 + "}}", "nested more than 50", id="deep"),
        pytest.param('{"input": ' + "[" * 100_000, "nested more than 50", id="bottomless"),
    ],
)
def test_a_fault_names_its_line_and_cause(line, cause):
    message = refusal("a.jsonl", f"{LINE}\n{line}\n{LINE}")
    assert message.startswith("a.jsonl, line 2: ")
    assert cause in message


@pytest.mark.parametrize(
    ("content", "start"),
    [
        (f"[\n{LINE},\n5]", "a.json, item 2 (line 3): an item must be"),
        (f"[{LINE},\n]", "a.json, line 1: not valid JSON: a comma follows"),
        (f"[{LINE}", 'a.json, line 1: not valid JSON: "," or "]"'),
        (f"[{LINE}]\n[{LINE}]", "a.json, line 2: more follows the array"),
    ],
)
def test_a_fault_in_an_array(content, start):
    assert refusal("a.json", content).startswith(start)


def test_an_item_over_its_limit_is_too_large():
    assert "line 1: draft has" in refusal("a.json", json.dumps(ITEM | {"draft": "x" * 200_001}), TooLarge)
