import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewloop.engine.errors import BadInput
from reviewloop.engine.rubrics.rubric import asks_judge_as_written
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.rubrics.examples import examples

HEAD = "slug: a\ncriteria:\n"
SOUND = HEAD + "  - {id: t, check: no_placeholders}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SOUND + "lop: {}", 'line 4, lop: unknown key "lop"; did you mean "loop"?'),
        (
            SOUND + "loop:\n  max_round: 2",
            'line 5, loop.max_round: unknown key "max_round"; did you mean "max_rounds"?',
        ),
        (SOUND + "loop: {max_rounds: 11}", "loop.max_rounds: this must be less than or equal to 10"),
        (
            HEAD + "  - {id: t, check: state_amount}",
            'line 3, criterion "t", check: unknown check "state_amount"; did',
        ),
        (HEAD + "  - {id: t, check: states_amount, valeu: 1}", 'did you mean "value"?'),
        (HEAD + "  - {id: t, chek: regex, pattern: a}", 'did you mean "check"?'),
        (HEAD + "  - {id: t, check: amounts_grounded}", 'criterion "t", sources: this is required'),
        (
            HEAD + "  - {id: t, check: states_amount, value: sun(x)}",
            'unknown function "sun"; did you mean "sum"?',
        ),
        (HEAD + "  - {id: t, check: regex, pattern: '('}", "not a valid pattern"),
        (HEAD + "  - {id: t, check: regex, pattern: '(a{9999}){9999}'}", "counted repeats"),
        (HEAD + "  - {id: t, check: contains}", 'either "phrases" or "value"'),
        (HEAD + "  - {id: t, check: contains, phrases: ['']}", "must not be empty"),
        (HEAD + "  - {id: t, check: length}", '"min", "max" or both'),
        (HEAD + "  - {id: t, check: links, allowed_hosts: ['https://a.example']}", "not a host name"),
        (HEAD + "  - {id: t, check: json, schema: {type: nope}}", "not a valid JSON Schema"),
        (HEAD + "  - {id: t, check: no_placeholders, judge: Fine.}", "not both"),
        (HEAD + "  - {id: t}", 'needs either "check" or "judge"'),
        (HEAD + "  - {id: t, judge: x, severity: warning}", "at least one blocker"),
        (
            SOUND + "  - {id: u, judge: x, severity: warning, on_fail: escalate}",
            "only a blocker can escalate",
        ),
        (SOUND + "  - {id: t, judge: x}", 'line 4, criterion "t": two criteria have the id "t"'),
        (SOUND + "slug: b", 'line 4: the key "slug" appears twice'),
        (SOUND + "locale: xx-JP", "line 4, locale:"),
        (SOUND + "currency: dollars", "not a currency code"),
        (SOUND + "name: [oops", "not valid YAML"),
        (SOUND + "name: !!python/name:os.system x", "tags are not read"),
        (SOUND + "name: &a [*a]", "nested more than 50"),
        (SOUND + "name: " + "[" * 5000, "nested more than 50"),
        ("", "a rubric is a set of keys"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(BadInput) as raised:
        parse_rubric(text)
    assert message in str(raised.value)


def test_aliases_cannot_blow_up():
    bomb = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    with pytest.raises(BadInput, match="aliases"):
        parse_rubric(bomb)


def test_words_that_old_yaml_would_mangle_stay_text():
    rules = parse_rubric(HEAD + "  - {id: t, check: forbids, phrases: [no, 010, 14:30, 1.50, 2027-03-14]}")
    assert rules.criteria[0].check.phrases == ["no", "010", "14:30", "1.50", "2027-03-14"]


def test_bare_numbers_and_lists_are_expressions():
    rules = parse_rubric(SOUND + "values: {a: 0.10, b: [a, 2]}\nloop: {max_cost_usd: 0.50}")
    assert [value.source for value in rules.values.values()] == ["0.10", "[a, 2]"]
    assert rules.loop.max_cost_usd == Decimal("0.5")


def test_json_with_tabs_and_escaped_emoji():
    text = json.dumps(
        {"slug": "a", "criteria": [{"id": "t", "check": "forbids", "phrases": ["👍"]}]}, indent="\t"
    )
    assert parse_rubric(text).criteria[0].check.phrases == ["👍"]


@settings(max_examples=400)
@given(st.sampled_from([example.source for example in examples().values()]), st.data())
def test_a_damaged_rubric_is_read_or_refused_in_words(text, data):
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        noise = st.sampled_from([*"{}[]:,-&*!|>'\"\n\t#?", "null", "1", "\\ud800", "<<: "]) | st.text(
            max_size=3
        )
        text = text[:at] + data.draw(noise) + text[at + data.draw(st.integers(0, 12)) :]
    try:
        assert parse_rubric(text).criteria
    except BadInput as error:
        assert str(error)


@pytest.mark.parametrize(
    ("written", "judged"),
    [
        ({"judge": "It is kind."}, True),
        ({"check": "claims_grounded", "sources": "input"}, True),
        ({"check": "claims_grounded", "sources": "input", "by": "local"}, False),
        ({"check": "no_chatter"}, False),
        ({"check": "of_a_missing_plug_in", "by": "judge"}, False),
    ],
)
def test_what_is_judged_is_known_without_parsing(written, judged):
    assert asks_judge_as_written({"id": "it", **written}) is judged
