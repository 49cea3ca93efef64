import json

import pytest

from reviewloop.runtime.rubric_testing.agreement import Agreement
from reviewloop.runtime.rubric_testing.calibration import KINDS
from tests.support import invoice
from tests.support.invoice import ORDER, RIGHT, TONE, WRONG_TOTAL
from tests.support.model_server import verdict

THOROUGH = [
    {"id": "amounts", "check": "amounts_grounded", "sources": "[items, total]"},
    {"id": "gaps", "check": "no_placeholders"},
    TONE,
]


@pytest.fixture
def calibrate(installation, model):
    installation.env |= model.env

    def run(source, *options, drafts=(RIGHT,), status=1):
        items = "".join(json.dumps({"input": ORDER, "draft": draft}) + "\n" for draft in drafts)
        files = installation.file("rubric.json", source), installation.file("good.jsonl", items)
        return installation.cli("calibrate", *files, *options, status=status).stdout

    return run


@pytest.mark.trial
def test_a_judge_that_approves_everything_catches_nothing(calibrate):
    source = json.dumps({"slug": "lax", "criteria": [TONE]})
    counts = json.loads(calibrate(source, "--json"))
    assert sum(kind["planted"] for kind in counts["kinds"].values()) == 11
    assert {kind["caught"] for kind in counts["kinds"].values()} == {0}
    assert "This rubric caught nothing." in calibrate(source)


@pytest.mark.trial
def test_a_judge_that_fails_or_errs_on_everything_catches_nothing_either(calibrate, model):
    for model.judge in ([verdict(tone="Pay")], ["{}"]):
        counts = json.loads(calibrate(json.dumps({"slug": "grim", "criteria": [TONE]}), "--json"))
        assert ({kind["caught"] for kind in counts["kinds"].values()}, counts["false_alarms"]) == ({0}, 1)


def test_the_judge_sees_only_what_code_let_through(calibrate, model):
    model.judge = lambda asked: verdict(
        tone=("wasting" not in asked.text and "bothered" not in asked.text) or "you"
    )
    counts = json.loads(calibrate(invoice.source(*THOROUGH), "--json"))
    assert counts["kinds"]["rude_tone"] == counts["kinds"]["wrong_amount"] == {"planted": 1, "caught": 1}
    assert counts["kinds"]["wrong_time"] == {"planted": 0, "caught": 0}
    assert len(model.calls) == 5  # the good draft, the rude one, and three that no check here is for


def test_a_miss_of_any_kind_decides_the_exit_status(calibrate):
    said = calibrate(invoice.source(*THOROUGH), "--no-judge")
    assert "This catches it: {id: no_chatter, check: no_chatter}" in said
    assert "check: numbers_grounded" in said
    more = (
        {"id": "chatter", "check": "no_chatter"},
        {"id": "n", "check": "numbers_grounded", "sources": "[input, total]"},
    )
    calibrate(invoice.source(*THOROUGH, *more), "--no-judge", status=0)


def test_a_missed_invented_sentence_alone_fails_it(calibrate):
    others = [kind for kind in KINDS if kind != "invented_sentence"]
    assert "invented_sentence: 0 of 1 caught" in calibrate(
        invoice.source(calibration={"not_relevant": others})
    )


def test_a_length_limit_neither_catches_an_error_nor_keeps_it_from_the_judge(calibrate, model):
    model.judge = lambda asked: verdict(
        tone=("wasting" not in asked.text and "bothered" not in asked.text) or "you"
    )
    exact = {"id": "size", "check": "length", "unit": "characters", "min": len(RIGHT), "max": len(RIGHT)}
    kinds = json.loads(calibrate(json.dumps({"slug": "tight", "criteria": [exact, TONE]}), "--json"))["kinds"]
    assert [name for name, kind in kinds.items() if kind["caught"]] == ["rude_tone"]


def test_a_flagged_good_draft_fails_it(calibrate):
    counts = json.loads(
        calibrate(invoice.source(*THOROUGH), "--json", "--no-judge", drafts=[RIGHT, WRONG_TOTAL])
    )
    assert counts["false_alarms"] == 1


def test_a_miss_comes_with_its_remedy_unless_its_kind_is_not_relevant(calibrate):
    assert "This catches it: {id: placeholders, check: no_placeholders}" in calibrate(
        invoice.source(THOROUGH[0])
    )
    missed = ["placeholder", "rude_tone", "changed_number", "invented_sentence", "leaked_chatter"]
    calibrate(invoice.source(THOROUGH[0], calibration={"not_relevant": missed}), status=0)


@pytest.mark.parametrize(
    ("counts", "kappa"), [((20, 5, 10, 15), 0.4), ((3, 0, 0, 2), 1), ((0, 5, 0, 5), 0), ((0, 0, 0, 5), None)]
)
def test_kappa(counts, kappa):
    assert Agreement(*counts).kappa == kappa
