import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewloop.engine.reading.amounts import read_amounts
from reviewloop.engine.reading.dates import read_dates
from reviewloop.engine.reading.links import read_links
from reviewloop.engine.reading.locales import LANGUAGES, get_locale
from reviewloop.engine.reading.times import read_times
from reviewloop.runtime.rubric_testing.calibration import KINDS
from reviewloop.runtime.rubric_testing.planting import Soil, plant
from tests.support.invoice import LINK, ORDER, RIGHT, marks

ENGLISH = get_locale("en-US")
EVERYTHING = f"{RIGHT} We deliver at 2:30 pm (POL-114 v7), with Parcelwing."


def planted(kind, text, seed=0, input=ORDER, locale="en-US"):
    return plant(kind, Soil(text, input, get_locale(locale), date(2027, 3, 1)), seed)


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_always_plants_the_same(kind):
    given = ORDER | {"carrier": "Parcelwing"}
    text = '{"total": 120.50}' if kind == "changed_field" else EVERYTHING
    assert planted(kind, text, 3, given) == planted(kind, text, 3, given) not in (None, text)


def test_only_the_added_kinds_are_planted_in_a_draft_with_nothing_to_change():
    assert [kind for kind in KINDS if planted(kind, "Hello.")] == [
        "invented_discount",
        "invented_sentence",
        "placeholder",
        "leaked_chatter",
        "rude_tone",
    ]


@given(st.integers(0, 999))
def test_a_wrong_value_is_one_that_the_facts_do_not_explain(seed):
    amounts = {amount.value for amount in read_amounts(planted("wrong_amount", RIGHT, seed), ENGLISH)}
    assert len(amounts) == 2
    assert len(amounts - {3, 40, 43, 80, 120, 123, 160}) == 1
    [day] = read_dates(planted("wrong_date", RIGHT, seed), ENGLISH)
    assert day.exists
    assert (day.month, day.day) not in [(3, 14), (3, 1)]
    [link] = read_links(planted("wrong_link", RIGHT, seed))
    assert link.url != LINK


def test_a_value_stated_twice_is_wrong_both_times():
    assert "$120" not in planted("wrong_amount", "Pay $120. Again: $120.")
    assert "2:30" not in planted("wrong_time", "At 2:30 pm, so 2:30 pm sharp.")


@pytest.mark.parametrize("seed", range(5))
def test_the_time_that_the_input_gives_is_the_one_changed(seed):
    text = planted("wrong_time", "Come at 2:15 pm for 2:30 pm.", seed, {"time": "14:30"})
    assert [time.text for time in read_times(text, ENGLISH)].count("2:15 pm") == 1
    assert "2:30" not in text


def test_what_is_missing_is_gone():
    assert read_dates(planted("missing_date", "From March 1 to March 14, 2027."), ENGLISH) == []
    assert read_links(planted("missing_link", f"[{LINK}]({LINK}) or shop.example.com")) == []


@pytest.mark.parametrize(
    ("cited", "stale"), [("v7", "v6"), ("v1", "v0"), ("v0", "v1"), ("version 2.1", "version 1")]
)
def test_a_stale_citation(cited, stale):
    assert planted("stale_citation", f"See POL-114 {cited}.") == f"See POL-114 {stale}."


@pytest.mark.parametrize("kind", ["invented_discount", "placeholder", "rude_tone"])
def test_json_stays_json(kind):
    spoiled = json.loads(planted(kind, '{"a rather long key indeed": "Thank you.", "n": 1}'))
    assert spoiled["a rather long key indeed"].startswith("Thank you. ")
    assert planted(kind, '{"n": 1}') is None


def test_the_drafts_own_language_and_style_are_kept():
    text = "Bitte zahlen Sie 1.200,50 € bis zum 14. März 2027."
    assert ",50 € bis" in planted("wrong_amount", text, locale="de")
    assert ". März 2027" in planted("wrong_date", text, locale="de")
    assert "Rabatt" in planted("invented_discount", text, locale="de")


PIECES = [
    "$0",
    "$.5",
    "€1.000.000",
    "Feb 29",
    "12/31/9999",
    "1-3 May",
    "11:59 pm",
    "noon",
    "www.a.com",
    "http://[::1]",
]
PIECES += [
    "https://a.example/",
    "https://a.example?x=",
    "[x](//b.example)",
    "AB-1 v0",
    "👍",
    "\r\n",
    '"',
    "{",
    "ftp:a.b",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1).map(" ".join), st.sampled_from(["en", "de", "fr", "es"]))
def test_planting_copes_with_any_draft(text, locale):
    for kind in KINDS:
        assert planted(kind, text, locale=locale) != text


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("kind", "check"), [("leaked_chatter", "no_chatter"), ("placeholder", "no_placeholders")]
)
def test_what_is_planted_in_each_language_is_found(kind, check, language):
    assert marks({"check": check}, planted(kind, "Text.", locale=language), locale=language)
