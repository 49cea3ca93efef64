"""`claims_grounded`, by a scripted judge and by an entailment model."""

import json
from datetime import date

import pytest

from reviewloop import library
from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.grounding.entailed import entailed
from reviewloop.engine.reading.claimed import claim_in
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
        ("Sure, I can help you with that!", False),
        ("Here is a summary of the article in 80 words:", False),
        ("Here is the answer: shipping is free.", True),
        ("Thanks for waiting, your refund has been approved.", True),
        ("We are sorry that it took 12 days.", True),
        ("Shipping is free.", True),
        ("History repeats itself.", True),
    ],
)
def test_courtesies(sentence, claims):
    assert is_courtesy(sentence) != claims


@pytest.mark.parametrize(
    ("sentence", "claim"),
    [
        ("According to passage 2, **tea** is hot [1].", "tea is hot."),
        ("However, the article also notes that tea is hot (Passages 1 and 3).", "tea is hot."),
        ("Tea is hot, although this is not mentioned in the passages.", "Tea is hot"),
        ("The passages do not give a price, but tea is hot.", "but tea is hot."),
        ("Unable to answer based on given passages.", ""),
        ("(Source 2)", ""),
        ("The shop does not give refunds.", "The shop does not give refunds."),
        ("The pilot was unable to answer.", "The pilot was unable to answer."),
    ],
)
def test_what_a_sentence_claims(sentence, claim):
    assert claim_in(sentence) == claim


def locally(text, likelihood, *criteria, given=GIVEN, **keys):
    """What is found, and which claims the model is asked about."""
    rubric = parse_rubric(source(CLAIMS, *criteria, **keys))
    draft = Draft(text, Facts.to_check(rubric, Subject.new(given, date.today()))).seen
    asked = []

    def model(pairs):
        asked.extend(claim for _, claim in pairs)
        return [likelihood(premise) if callable(likelihood) else likelihood for premise, _ in pairs]

    reports = entailed(draft, Expression.parse("[policy, order]"), model)
    return [one.detail for one in reports if isinstance(one, Finding)], asked


def test_code_catches_a_number_that_the_model_would_overlook():
    assert locally("Hello! You can return them within 90 days. We ship to Canada.", 1) == (
        ["says 90 days, which is not in the sources"],
        ["We ship to Canada."],
    )


def test_a_name_that_the_rubric_accepts_is_no_slip():
    names = {"id": "names", "check": "names_grounded", "sources": "policy", "accept": ["Zorbix"]}
    draft = "We ship to Canada with Zorbix."
    assert (len(locally(draft, 1)[0]), locally(draft, 1, names)[0]) == (1, [])


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_the_model_is_asked_only_about_statements(format):
    draft = (
        "Here's a concise summary of the policy.\n\n## Returns within 90 days\n\n**What else to know**\n\n"
        "- **Gift sets:** They have a restocking fee.\n- **Key point:** We also ship to Canada.\n\n"
        "The text does not mention lamps. Hope this helps!"
    )
    assert locally(draft, 1, format=format) == (
        ["says 90 days, which is not in the sources"],
        ["Gift sets: They have a restocking fee.", "We also ship to Canada."],
    )


@pytest.mark.parametrize(
    ("claim", "others", "fields", "likelihood", "fails"),
    [
        ("We ship candles.", 0, 1, 0.05, True),
        ("We ship candles.", 5, 1, 0.05, False),
        ("We ship candles.", 150, 1, 0.002, True),
        ("Every parcel brings free matches.", 5, 1, 0.05, True),
        ("Every parcel brings free matches.", 5, 12, 0.05, False),
    ],
)
def test_a_long_draft_needs_a_surer_model_or_new_words(claim, others, fields, likelihood, fails):
    given = GIVEN | {"order": {f"line{number}": number for number in range(fields)}}
    found, _ = locally(claim + " We ship to Canada." * others, likelihood, given=given)
    assert any(claim in detail for detail in found) == fails


def test_a_claim_that_sums_up_is_tried_against_more_of_the_sources():
    given = GIVEN | {"policy": "The shelves hold candles and boxes of paper. " * 50}
    found, asked = locally("The shelves hold paper.", lambda premise: len(premise) > 1000, given=given)
    assert (found, len(asked)) == ([], 3)


def test_the_default_model_is_for_english(monkeypatch):
    german = source(CLAIMS | {"by": "local"}, locale="de")
    with pytest.raises(BadInput, match="only English"):
        vetted_rubric(german, Prices())
    monkeypatch.setenv("REVIEWLOOP_CLAIMS_MODEL", "another/model")
    assert vetted_rubric(german, Prices()).entailed


@pytest.mark.trial
@pytest.mark.audit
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
