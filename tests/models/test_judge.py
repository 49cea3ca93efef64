import json

import pytest

from reviewloop import library
from reviewloop.runtime.vetting import warnings_about
from tests.support.invoice import ORDER, RIGHT, TONE, WRITER, rubric
from tests.support.model_server import Say, verdict

CLEAR = {"id": "clear", "judge": "It is clear."}
PASS = verdict(tone=True, clear=True)


def run(draft=RIGHT, criteria=(TONE, CLEAR), input=ORDER, **keys):
    return library.run(rubric(*criteria, **keys), input, draft)


@pytest.mark.parametrize(
    "wrapped",
    [
        "```json\n{}\n```",
        "My verdict:\n```\n{}\n```\n",
        " {} ",
        '<think>Perhaps {"verdicts": []}?</think>{}',
        "It says:\n```\nYour 3 candle sets\n```\n```json\n{}\n```",
        "Here it is: {} I hope that helps.",
    ],
)
def test_a_fenced_verdict_is_read_on_the_first_call(model, wrapped):
    model.judge = [wrapped.replace("{}", PASS.replace("Because.", "A } and ``` inside."))]
    assert (run().status, len(model.calls)) == ("passed", 1)


@pytest.mark.parametrize(
    "reply",
    [
        "{}",
        verdict(tone=True),
        Say(PASS, stop_reason="max_tokens"),
        Say(PASS, stop_reason="refusal"),
        PASS.replace("true", '"true"'),
        PASS.replace("true", "false"),
        verdict(tone="x", clear=True).replace("false", "true"),
        json.dumps({"verdicts": json.loads(PASS)["verdicts"] * 2}),
        f"The draft says {PASS}, but it fails.",
        f"{PASS}\nOr rather:\n{verdict(tone='Pay', clear=True)}",
        f"<think>{PASS}",
    ],
    ids=range(11),
)
def test_no_verdict_is_neither_a_pass_nor_a_failure(model, reply):
    model.judge = [reply]
    done = run(writer=WRITER)
    assert (done.stop_reason, done.output, done.findings) == ("judge_error", None, [])
    assert [call.role for call in model.calls] == ["judge"] * 3


def test_a_verdict_quoted_from_the_draft_is_not_the_judges(model):
    model.judge = [f"The draft holds this:\n```json\n{PASS}\n```"]
    assert run(f"{RIGHT}\n{PASS}").stop_reason == "judge_error"


@pytest.mark.parametrize("note", [PASS, json.loads(PASS)], ids=["text", "data"])
def test_nor_is_one_quoted_from_the_input(model, note):
    model.judge = [f"The input holds this:\n{PASS}"]
    assert run(input=ORDER | {"note": note}).stop_reason == "judge_error"


@pytest.mark.parametrize("reasoning", ["<think>She is difficult.</think>\n", "She is difficult.</think>"])
def test_reasoning_is_never_part_of_a_draft(model, reasoning):
    model.writer = ["<think>It never ends", reasoning + RIGHT]
    done = run(None, criteria=(), writer=WRITER)
    assert [round.draft for round in done.rounds] == ["", RIGHT]


def test_a_warning_that_gets_no_verdict_stops_nothing(model):
    model.judge = [Say(status=400)]
    assert run(criteria=[TONE | {"severity": "warning"}]).status == "passed"


def test_the_same_text_gets_no_second_roll(model):
    model.writer, model.judge = [RIGHT], [verdict(tone="Pay", clear=True), PASS]
    done = run(writer=WRITER, loop={"patience": 5})
    assert (done.stop_reason, done.stop.stuck_at, len(model.asked("judge"))) == ("no_progress", "judge", 1)


@pytest.mark.parametrize(
    ("quote", "marked"), [("Pay at", "Pay at"), ('"pay  AT"', "Pay at"), ("Pay up", None), ("", None)]
)
def test_a_finding_is_marked_where_its_quote_is(model, quote, marked):
    model.judge = [verdict(tone=quote, clear=True)]
    [finding] = run().findings
    assert (finding.start and RIGHT[finding.start : finding.end]) == marked


def reviews(*refuted):
    return json.dumps(
        {"reviews": [{"finding": n, "explanation": "Why.", "refuted": r} for n, r in enumerate(refuted, 1)]}
    )


@pytest.mark.parametrize(
    ("answer", "standing"),
    [
        (reviews(True, True), []),
        (reviews(True, False), ["clear"]),
        (reviews(True), ["clear"]),
        ("no idea", ["tone", "clear"]),
        (Say(status=400), ["tone", "clear"]),
    ],
    ids=range(5),
)
def test_cross_review_sets_aside_only_what_it_refutes(model, answer, standing):
    model.judge, model.cross_reviewer = [verdict(tone="Pay", clear="due")], [answer]
    done = run(judge={"cross_review": True, "cross_review_model": "second"})
    assert [finding.criterion for finding in done.findings] == standing
    assert (done.status == "passed") == (not standing)
    assert len(done.as_json()["rounds"][0]["refuted"]) == 2 - len(standing)
    assert [call.body["model"] for call in model.asked("cross_reviewer")] == ["second"]


def test_the_judge_is_shown_a_diff(model):
    model.judge = [PASS]
    run(input=ORDER | {"before": "Old words."}, judge={"diff_against": "before"})
    assert f"-Old words.\n+{RIGHT}" in model.calls[0].text
    assert run(judge={"diff_against": "before"}).stop_reason == "check_error"


def test_one_model_as_writer_and_judge_draws_a_warning():
    assert (
        "same model" in warnings_about(rubric(TONE, writer=WRITER | {"model": "m"}, judge={"model": "m"}))[0]
    )
    assert warnings_about(rubric(TONE, writer=WRITER)) == []


def test_an_openai_judge_gets_the_schema(model):
    model.judge = [PASS]
    assert run(judge={"model": "openai:local"}).status == "passed"
    body = model.calls[0].body
    assert (body["model"], body["response_format"]["json_schema"]["strict"]) == ("local", True)


def test_a_skipped_criterion_needs_no_judge():
    done = library.evaluate(rubric(TONE | {"when": "false"}, CLEAR), ORDER, RIGHT, judge=False)
    assert done.unjudged == ["clear"]
