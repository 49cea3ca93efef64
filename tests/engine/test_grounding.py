"""Numbers, names and quotes against their sources."""

import pytest

from reviewloop.engine.errors import BadInput
from tests.support.invoice import marks, result_of

NUMBERS, NAMES, QUOTES = (
    {"check": f"{kind}_grounded", "sources": "s"} for kind in ("numbers", "names", "quotes")
)


@pytest.mark.parametrize(
    ("source", "draft", "found"),
    [
        ("Returns within 30 days, 15% fee.", "Returns within 90 days, 5% fee.", ["90 days", "5%"]),
        ("Returns within 30 days, 15% fee.", "Within 15 days, for a 30% fee.", ["15 days", "30%"]),
        ("Returns within 30 days, 15% fee.", "Thirty days, and fifteen percent.", []),
        ("A 6-month warranty.", "A six-year warranty, or 6 months.", ["six-year"]),
        ("It takes two weeks, or a year.", "It takes 14 days, or 12 months.", []),
        (181_674_817, "$182 million, or $181.7M, or about $180 million.", []),
        (
            181_674_817,
            "$181 million, $180 million or $182 billion.",
            ["$181 million", "$180 million", "$182 billion"],
        ),
        ("We had 457 calls.", "Over 450 calls, nearly 500, but not over 500 or 460.", ["500", "460"]),
        ("Up 4% to 7%, or 50 basis points.", "Up 4-7 percent, or 0.5%.", []),
        ("Between $1.2 and $1.5 billion.", "$1.2 billion to $1.5 billion.", []),
        (
            "3 tips, in 3D, for the first year.",
            "For 3 months, or the first month.",
            ["3 months", "first month"],
        ),
        (
            "[00:10:40] Ordered 2027-03-14 at 2pm. 3 people.",
            "40 men, 10%, 14 days, 2027.",
            ["40", "10%", "14 days"],
        ),
        ("The next is at 2pm. 3 people come.", "At 2 pm, not at 2am or 3pm.", ["2am", "3pm"]),
        ("Acme paid $48,000 for v2.4.", "USD 48,000, not €48,000, for v2.5.", ["€48,000", "2.5"]),
        ("It costs $4.90.", "We have 5 candles.", ["5"]),
        ({"rate": 0.15, "count": "3"}, "15% on three.", []),
        ("In the third quarter of '21.", "In Q3 2021, not the fourth quarter.", ["fourth"]),
        ("They got twenty - five machines.", "25 machines.", []),
        (
            "Nothing.",
            "1. One of them\n2) The first [3]\nStep 4: H5N1, INV-1042, www.a.example/5",
            [],
        ),
        (
            ["2027-03-14", "14:30"],
            "On March 14, 2027 at 2:30 pm, not on March 15 at 4 pm.",
            ["March 15", "4 pm"],
        ),
        ("Order #W4923227 has version 1.2.3.", "Order 4923227 has version 1.2.3.", []),
    ],
)
def test_numbers(source, draft, found):
    assert marks(NUMBERS, draft, {"s": source}) == found


@pytest.mark.parametrize(
    ("locale", "source", "draft", "found"),
    [
        ("de", "1.250.000 Stück in 30 Tagen", "1,25 Millionen in dreißig Tagen, 12 Prozent", ["12 Prozent"]),
        ("ja", "返品は30日以内、手数料は15%。売上は1億8167万円。", "一緒に三十日以内、5%。1.8億円。", ["5%"]),
        ("it", "Sconto 15%.", "Se sei a casa, il 15 per cento.", []),
        ("ja", "保証は2年。", "五十嵐様、保証は五年です。", ["五"]),
        ("zh", "30天内退货，手续费15%。", "三十天内退货，百分之十五，共90件。", ["90"]),
    ],
)
def test_numbers_in_other_languages(locale, source, draft, found):
    assert marks(NUMBERS, draft, {"s": source}, locale=locale) == found


def test_derived_numbers_need_their_working():
    given, derived = {"s": "We had 120 and then 150."}, NUMBERS | {"derived": True}
    draft = "From 120 to 150: 30 more, or 25%. In all 270, never 275."
    assert marks(derived, draft, given) == ["275"]
    assert len(marks(NUMBERS, draft, given)) == 4
    assert marks(derived, "In all 270.", given) == ["270"]


SOURCE = (
    "Sarah Miller of GreenField Productions wrote to Tom Jones in Cambodia about the UltraLux Premium "
    "Package, the World Health Organisation and order INV-1042.\nSarah: hello, Müller."
)


@pytest.mark.parametrize(
    ("draft", "found"),
    [
        ("Susan offers the UltraLux Basic Package in Paris.", ["Susan", "UltraLux Basic Package", "Paris"]),
        ("Sarah's firm, Greenfield, sells Premium Packages to Cambodian buyers and the WHO.", []),
        ("Ask Mueller, as in Document 2. 返品は無料です. All Rights Reserved.", []),
        ("It is from Sarah Jones, of GreenField Health.", ["Sarah Jones", "GreenField Health"]),
        (
            "Dear Mark,\n\nSee INV-1043 and INV1042, not IBM or the iPhone.",
            ["Mark", "INV-1043", "IBM", "iPhone"],
        ),
        (
            "## Order Summary\n\n**Total Price:** Low. Also, I asked the CEO on Monday.\n\nBest Regards",
            [],
        ),
    ],
)
def test_names(draft, found):
    assert marks(NAMES, draft, {"s": SOURCE}) == found


def test_a_templates_notes_claim_nothing_but_its_hidden_text_does():
    draft = "<!-- Footer, 2 columns --><p hidden>Only 3 left</p><p>$32<sup>99</sup> each<sup>1</sup></p>"
    assert marks(NUMBERS, draft, {"s": "It costs $32.99."}, format="html") == ["3"]


def test_a_name_may_come_from_several_fields():
    given = {"s": {"first_name": "Zoë", "last_name": "Lopez", "paypal_1621947": {"id": 1}}}
    assert marks(NAMES, "Thanks, Zoe Lopez. We used PayPal.", given) == []


def test_german_nouns_are_no_names():
    draft = "Sehr geehrte Frau Schmidt, Ihre Bestellung bei der Acme GmbH geht nach Frankreich."
    assert marks(NAMES, draft, {"s": "Müller"}, locale="de") == ["Schmidt", "Acme", "Frankreich"]


@pytest.mark.parametrize(
    ("draft", "found"),
    [
        ('She said "We will NOT raise prices," and left.', []),
        ("She said “we will not … this year” and ‘we won’t’.", ["we won’t"]),
        ('She said "we will raise prices".', ["we will raise prices"]),
        ("Elle dit « we will not [ever] raise », 「値上げしません」", ["値上げしません"]),
        ("A 6\" candle and a 9\" one, from the '90s, for the workers' hall. It's Ana's.", []),
    ],
)
def test_quotes(draft, found):
    assert marks(QUOTES, draft, {"s": "“We will not\nraise prices this year.”"}) == found


def test_evidence_names_the_place_that_is_about_the_same():
    text = "Shipping takes 30 days to the islands, which is a long time indeed. " + "Well. " * 40
    text += "Returns are accepted for 30 days."
    draft = "<p>Returns: <b>30 days</b>.</p>"
    result = result_of(NUMBERS, draft, {"s": [{"text": text}]}, format="html")
    [evidence] = result.evidence
    assert (draft[evidence.start : evidence.end], evidence.source, evidence.quote) == (
        "30 days",
        "s.0.text",
        "30 days",
    )
    assert (evidence.source_start, result.examined) == (text.rindex("30"), 1)


@pytest.mark.parametrize(
    ("criterion", "locale"),
    [
        (NUMBERS, "pl"),
        (NAMES, "ja"),
        ({"check": "states_date", "value": "s"}, "ko"),
        ({"check": "length", "max": 5}, "ja"),
    ],
)
def test_a_check_that_cannot_read_the_language_is_refused_with_those_that_can(criterion, locale):
    with pytest.raises(BadInput, match=r"would work: contains, forbids.*quotes_grounded"):
        result_of(criterion, "a", locale=locale)


def test_any_locale_works_where_no_reader_is_needed():
    assert marks({"check": "forbids", "phrases": ["zwrot"]}, "Pełny zwrot.", locale="pl-PL") == ["zwrot"]
    assert result_of(NUMBERS, "5", {"s": 5, "in": "pl"}, locale_from="input['in']").outcome == "errored"


def test_japanese_has_sentences_but_no_words_to_count():
    draft = "ありがとうございます。「明日です。」と伝えました！よろしいですか？"
    assert marks({"check": "length", "unit": "sentences", "min": 3, "max": 3}, draft, locale="ja") == []
    assert "no spaces between words" in result_of({"check": "length", "max": 5}, draft).note
