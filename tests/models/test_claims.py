"""`claims_grounded`, by a scripted judge and by an entailment model."""

import json
from datetime import date

import pytest

from reviewloop import library
from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.grounding.entailed import entailed
from reviewloop.engine.reading.courtesies import is_courtesy
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.runtime.llm.prices import Prices
from reviewloop.runtime.vetting import vetted_rubric
from tests.support.invoice import TONE
from tests.support.model_server import verdict

POLICY = "You can return unlit candles within 30 days. Gift sets have a restocking fee. We ship to Canada."
GIVEN = {"policy": POLICY, "order": {"status": "shipped"}, "message": "I was promised a free lamp."}
CLAIMS = {"id": "claims", "check": "claims_grounded", "sources": "[policy, order]"}
DRAFT = "Hello! Unlit candles can be sent back."


def source(*criteria, **keys):
    return json.dumps({"slug": "answer", "criteria": criteria or [CLAIMS], **keys})


def rulings(verdict, *quotes):
    return {
        "claims": [
            {"claim": 1, "quotes": [], "verdict": "no_claim"},
            {"claim": 2, "quotes": quotes, "verdict": verdict},
        ]
    }


def evaluate(model, answer, *criteria, draft=DRAFT, given=GIVEN, **keys):
    model.judge = [json.dumps(answer)]
    return library.evaluate(parse_rubric(source(*criteria, **keys)), given, draft)


@pytest.mark.parametrize(
    ("quote", "place"),
    [
        ("return  UNLIT candles", ("policy", "return unlit candles")),
        ("order status: shipped", ("order.status", "shipped")),
    ],
)
def test_a_confirmed_quote_is_the_evidence(model, quote, place):
    draft = "<p>Hello!</p><p>Unlit candles can be <b>sent</b> back.</p>"
    done = evaluate(model, rulings("supported", quote), draft=draft, format="html")
    [evidence] = done.evidence
    assert (done.passed, done.examined, (evidence["source"], evidence["quote"])) == (
        True,
        {"claims": 1},
        place,
    )
    assert draft[evidence["start"] : evidence["end"]] == "Unlit candles can be <b>sent</b> back."
    assert "free lamp" not in model.calls[0].text


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (rulings("supported", "candles can always be sent back"), "quote for it is not in the sources"),
        (
            rulings("supported", "return unlit candles", "promised a free lamp"),
            "quote for it is not in the sources",
        ),
        (rulings("supported", "candles"), "quote for it is not in the sources"),
        (rulings("supported"), "quote for it is not in the sources"),
        (rulings("unsupported"), "do not say so"),
        (rulings("contradicted", "within 30 days"), 'the sources say "within 30 days"'),
    ],
)
def test_a_claim_fails_without_one(model, answer, why):
    [finding] = evaluate(model, answer, judge={"cross_review": True}).findings
    assert (DRAFT[finding.start : finding.end], why in finding.detail) == (
        "Unlit candles can be sent back.",
        True,
    )
    assert len(model.calls) == 1


def test_a_claim_left_out_is_no_verdict(model):
    done = evaluate(model, {"claims": rulings("supported")["claims"][:1]})
    assert (done.passed, "0 verdicts on claim 2" in done.errors[0]["detail"]) == (False, True)


def test_it_joins_the_judges_one_call(model):
    done = evaluate(
        model, rulings("supported", "return unlit") | json.loads(verdict(tone=True)), CLAIMS, TONE
    )
    assert (done.passed, len(model.calls), model.refusals) == (True, 1, [])


def test_long_sources_are_searched_and_the_result_says_so(model):
    filler = " ".join(f"Shelf {number} holds boxes of paper." for number in range(9000))
    model.judge = [json.dumps(rulings("supported", "return unlit candles"))]
    done = library.run(parse_rubric(source()), GIVEN | {"policy": f"{filler} {POLICY} {filler}"}, DRAFT)
    assert "You can return unlit candles" in model.calls[0].text
    assert len(model.calls[0].text) < 120_000
    assert (done.status, "the judge saw those closest" in done.rounds[0].review.results[0].note) == (
        "passed",
        True,
    )


@pytest.mark.parametrize(("draft", "given"), [(DRAFT, {}), ("It is so. " * 201, GIVEN)])
def test_what_cannot_be_weighed_is_an_error_and_costs_nothing(model, draft, given):
    assert (len(evaluate(model, {}, draft=draft, given=given).errors), model.calls) == (1, [])


@pytest.mark.parametrize(
    ("sentence", "claims"),
    [
        ("Dear Ana,", False),
        ("Thank you for your patience.", False),
        ("Would you like a refund?", False),
        ("Let me know if you have any questions.", False),
        ("Best regards,", False),
        ("Thanks for waiting, your refund has been approved.", True),
        ("We are sorry that it took 12 days.", True),
        ("Shipping is free.", True),
        ("History repeats itself.", True),
    ],
)
def test_courtesies(sentence, claims):
    assert is_courtesy(sentence) != claims


def test_code_catches_a_number_that_the_model_would_overlook():
    draft = Draft(
        "Hello! You can return them within 90 days. We ship to Canada.",
        Facts.to_check(parse_rubric(source()), Subject.new(GIVEN, date.today())),
    )
    asked = []
    reports = list(
        entailed(
            draft,
            Expression.parse("policy"),
            lambda pairs: [asked.append(claim) or 1.0 for _, claim in pairs],
        )
    )
    assert ["90 days is not in the sources" in one.detail for one in reports if isinstance(one, Finding)] == [
        True
    ]
    assert asked == ["We ship to Canada."]


def test_the_default_model_is_for_english(monkeypatch):
    german = source(CLAIMS | {"by": "local"}, locale="de")
    with pytest.raises(BadInput, match="only English"):
        vetted_rubric(german, Prices())
    monkeypatch.setenv("REVIEWLOOP_CLAIMS_MODEL", "another/model")
    assert vetted_rubric(german, Prices()).entailed


@pytest.mark.trial
def test_doctor_says_that_the_model_is_missing(installation, tmp_path):
    installation.env["REVIEWLOOP_CLAIMS_MODEL"] = str(tmp_path / "nowhere")
    installation.cli("import_rubric", installation.file("r.json", source(CLAIMS | {"by": "local"})))
    said = installation.cli("doctor", status=1).stdout
    assert "nowhere is missing" in said or 'needs the "local" extra' in said


@pytest.mark.trial
@pytest.mark.audit
def test_a_real_entailment_model(monkeypatch):
    pytest.importorskip("transformers", reason='needs the "local" extra')
    monkeypatch.setenv("REVIEWLOOP_CLAIMS_MODEL", "cross-encoder/nli-deberta-v3-small")
    filler = " ".join(f"Shelf {number} holds boxes of paper." for number in range(2000))
    draft = "Hello! Gift sets come with a restocking fee. Every order includes a free lamp. Any questions?"
    done = library.evaluate(
        parse_rubric(source(CLAIMS | {"by": "local"})), GIVEN | {"policy": f"{filler} {POLICY}"}, draft
    )
    assert [draft[one.start : one.end] for one in done.findings] == ["Every order includes a free lamp."]
    assert (done.examined, done.evidence[0]["quote"]) == ({"claims": 2}, "Gift sets have a restocking fee.")
