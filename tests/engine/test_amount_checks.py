from random import Random

import pytest

from tests.support.invoice import marks, result_of

STATES = {"check": "states_amount", "value": "total"}
GROUNDED = {"check": "amounts_grounded", "sources": "known"}
DERIVED = GROUNDED | {"derived": True}


@pytest.mark.parametrize(
    "draft", ["$120", "120.00 USD", "**$120**", "one hundred twenty dollars", "a credit of -$120"]
)
def test_an_amount_is_stated_however_it_is_written(draft):
    assert marks(STATES, draft, {"total": 120}) == []


@pytest.mark.parametrize("draft", ["$1,120", "$120.50", "$1200", "Invoice 120", "$12O", "$120k"])
def test_a_match_inside_another_number_is_none(draft):
    assert marks(STATES, draft, {"total": 120})


@pytest.mark.parametrize(("before", "start"), [("👍 Total ", 8), ("👍\r\nTotal ", 9)])
def test_offsets_count_code_points(before, start):
    [finding] = result_of(STATES, f"{before}$140\r\n", {"total": 120}).findings
    assert (finding.start, finding.end) == (start, start + 4)
    assert (finding.detail, finding.replacement) == ("says $140; the total is $120", "$120")


def test_the_finding_points_at_the_amount_in_the_totals_place():
    input = {"total": 127, "prices": [40, 120, 7]}
    assert marks(STATES, "You owe $140 for sets at $40 and a jar at $7.", input) == ["$140"]
    assert marks(STATES, "Your total is $120, with sets at $40.", input) == ["$120"]
    assert marks(STATES, "The sets are $40 each.", input) == [None]


def test_another_currency_never_matches():
    assert marks(STATES, "€120", {"total": 120}, currency="USD") == ["€120"]
    assert marks(GROUNDED, "C$120 or $120", {"known": 120}, currency="USD") == ["C$120"]


def test_locale_and_currency_can_come_from_the_input():
    keys = {"locale_from": "language", "currency_from": "money"}
    input = {"total": 1200.5, "language": "de-DE", "money": "eur"}
    assert marks(STATES, "Summe: 1.200,50 €", input, **keys) == []
    assert result_of(STATES, "Summe: 1.400,00 €", input, **keys).findings[0].replacement == "1.200,50 €"
    assert result_of(STATES, "1 €", input | {"language": "ko"}, **keys).outcome == "errored"
    assert (
        result_of({"check": "length", "min": 1}, "1", input | {"language": None}, **keys).outcome == "errored"
    )
    assert result_of(STATES, "1 €", input | {"money": "shells"}, **keys).outcome == "errored"


@pytest.mark.parametrize("input", [{}, {"total": None}, {"total": ""}, {"total": "soon"}, {"total": []}])
def test_a_missing_value_is_an_error_and_no_finding(input):
    result = result_of(STATES, "$120", input)
    assert (result.outcome, result.findings) == ("errored", ())


def test_sources_are_searched_to_any_depth():
    known = {"a": [{"b": -35.52999999999997}, "12.5"], "c": "We refunded $7 on order 4471.", "d": True}
    assert marks(GROUNDED, "$35.53 $12.50 $7 $4,471 $1", {"known": known}) == ["$4,471", "$1"]


@pytest.mark.parametrize("known", [None, [], ""])
def test_empty_sources_ground_nothing(known):
    assert marks(GROUNDED, "$5", {"known": known}) == ["$5"]


@pytest.mark.parametrize(
    "draft",
    [
        "The lamp is $35.53 and the shade $12.50, so you get $48.03.",
        "You get $48.03: $35.53 for the lamp and $12.50 for the shade.",
        "It was $35.53 and is now $12.50, so you save $23.03.",
        "Three shades at $12.50 are $37.50. With the lamp at $35.53 that makes $73.03.",
        "$35.53 less $35.53 leaves $0.",
    ],
)
def test_shown_working_is_accepted_only_when_derived(draft):
    assert marks(DERIVED, draft, {"known": [35.53, 12.5]}) == []
    assert marks(GROUNDED, draft, {"known": [35.53, 12.5]})


@pytest.mark.parametrize(
    ("draft", "flagged"),
    [
        ("You get $48.03.", ["$48.03"]),
        ("The lamp is $35.53 and the shade $12.50, so you get $48.30.", ["$48.30"]),
        ("Shades at $12.50 are $37.50.", ["$37.50"]),
        ("Shades at $12.50 are $25.", ["$25"]),
        ("$10 and $20 make $30.", ["$10", "$20", "$30"]),
    ],
)
def test_working_that_is_hidden_or_wrong_is_flagged(draft, flagged):
    assert marks(DERIVED, draft, {"known": [35.53, 12.5]}) == flagged


@pytest.mark.parametrize("step", [1, 100])
def test_a_hundred_amounts_add_up_without_grounding_every_number(step):
    chance = Random(1)
    cents = [chance.randrange(100, 50_000, step) for _ in range(100)]
    lines = "".join(f"Item: ${price / 100:,.2f}\n" for price in cents)
    input = {"known": [price / 100 for price in cents]}
    assert marks(DERIVED, f"{lines}Total: ${sum(cents) / 100:,.2f}", input) == []
    wrong = [
        price for price in (chance.randrange(100, 200_000, step) for _ in range(60)) if price not in cents
    ]
    caught = sum(bool(marks(DERIVED, f"{lines}Total: ${price / 100:,.2f}", input)) for price in wrong)
    assert caught >= 0.9 * len(wrong)


def test_line_totals_add_up_beside_their_unit_prices():
    prices = [3.17 + 7 * n for n in range(15)]
    lines = "".join(f"2 x ${price:.2f} = ${2 * price:.2f}\n" for price in prices)
    assert marks(DERIVED, f"{lines}Total ${2 * sum(prices):,.2f}", {"known": prices}) == []


def test_a_limit_applies_only_near_its_phrases():
    limit = {"check": "amount_limit", "limit": "25"}
    draft = "Your order was $80.50. We added a credit of $30. Another credit of $25 follows."
    assert marks(limit | {"near": ["credit"]}, draft) == ["$30"]
    assert marks(limit, draft) == ["$80.50", "$30"]
