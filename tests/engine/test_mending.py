"""Repairs in code: which are made, and which are left to the writer."""

import json
from collections import Counter

import pytest

from benchmarks.made_up_letters import letter
from benchmarks.mending import outcome
from reviewloop import library
from reviewloop.engine.rubrics.rubric_file import parse_rubric

LINK = "https://pay.example.com/i/1042"
INPUT = {
    "items": [{"name": "candle", "qty": 2, "price": 40}, {"name": "lantern", "qty": 1, "price": 35}],
    "shipping": 5,
    "free_from": 130,
    "total": 120,
    "rent": 120,
    "due_date": "2027-03-14",
    "date": "2027-03-14",
    "ordered": "2027-03-01",
    "time": "15:30",
    "link": LINK,
}
TOTAL = [
    {"id": "total", "check": "states_amount", "value": "total"},
    {"id": "amounts", "check": "amounts_grounded", "sources": "input", "derived": True},
]
RENT = [{"id": "rent", "check": "states_amount", "value": "rent"}]
DUE = [{"id": "due", "check": "states_date", "value": "due_date"}]
DATE = [{"id": "date", "check": "states_date", "value": "date"}]
TIME = [{"id": "time", "check": "states_time", "value": "time"}]
LINKS = [{"id": "link", "check": "links", "required": "link"}]


def rubric(criteria, loop=None, **keys):
    data = {"slug": "a", "currency": "USD", "loop": {"mend": True} | (loop or {}), "criteria": criteria}
    return parse_rubric(json.dumps(data | keys))


@pytest.mark.parametrize(
    ("criteria", "draft", "mended"),
    [
        (TOTAL, "Your total is $140.", "Your total is $120."),
        (TOTAL, "Total: USD 140.00. Please pay USD 140.00.", "Total: USD 120.00. Please pay USD 120.00."),
        (TOTAL, "Total: $120. Please pay $210.", "Total: $120. Please pay $120."),
        (TOTAL, "Candles are $40 each. Total: $40.", "Candles are $40 each. Total: $120."),
        (TOTAL, "Your 3 sets at $40 come to $140.", "Your 3 sets at $40 come to $120."),
        (TOTAL, "3 at $40 each, for a total of $140.", "3 at $40 each, for a total of $120."),
        (TOTAL, "Total: $140, due Sunday, March 14.", "Total: $120, due Sunday, March 14."),
        (TOTAL, "Total incl. shipping: $140", "Total incl. shipping: $120"),
        (TOTAL, "Your total is €120.", "Your total is $120."),
        (RENT, "Your rent is $140.", "Your rent is $120."),
        (DUE, "Please pay by Mon, Mar 15th.", "Please pay by Sun, Mar 14th."),
        (DUE, "We need it on Monday, March 14.", "We need it on Sunday, March 14."),
        (DUE, "Payment is due 03/14/2026.", "Payment is due 03/14/2027."),
        (DUE, "Ordered on March 1. Due on March 1.", "Ordered on March 1. Due on March 14."),
        (DUE, "Please pay on or before March 15, thank you.", "Please pay on or before March 14, thank you."),
        (TIME, "See you at 3pm.", "See you at 3:30pm."),
        (TIME, "Your cleaning is on March 14 at 4:30 pm.", "Your cleaning is on March 14 at 3:30 pm."),
        (DATE + TIME, "Booked: March 15 at 16:00.", "Booked: March 14 at 15:30."),
        (TOTAL + DUE, "Pay $140 by March 20.", "Pay $120 by March 14."),
        (LINKS, "Pay at https://pay.example.com/i/1024 now.", f"Pay at {LINK} now."),
        ([{"id": "bare", "check": "no_chatter"}], "```\nHello Ana\n```", "Hello Ana"),
    ],
)
def test_a_slip_with_one_reading_is_mended_in_the_drafts_own_style(criteria, draft, mended):
    run = library.run(rubric(criteria), INPUT, draft)
    assert run.output == mended
    assert [round["by"] for round in run.as_json()["rounds"]] == ["caller", "code"]


@pytest.mark.parametrize(
    ("criteria", "draft"),
    [
        *(
            (TOTAL, draft)
            for draft in (
                "Shipping is $7.",
                "Thanks! $140 it is.",
                "Subtotal: $140",
                "2 candles at $40 each come to $90.",
                "2 at $40 each come to $80.",
                "You saved a total of $140.",
                "Please pay a $140 deposit.",
                "Your previous balance is $140.",
                "Candle total: $140",
                "Pay $140 per month.",
                "The total is $140, or is it $150?",
                "Total: $140. Please pay $150.",
                "Total: $140, in two payments of $70.",
                "Total: $140. Half is due now.",
                "Total: $140 (one hundred and forty dollars).",
                "The total is one hundred and forty dollars.",
                "Total: $140. As that is over $130, shipping is free.",
                "Total: $140, so you qualify for free shipping.",
                "Total: $140. You get 140 points.",
                "Total: $140. Pay at https://pay.example.com/?cents=14000",
                "Total: $140, which has 10% tax of $14 in it.",
                "Candles: $80\nLantern: $35\nTotal: $115",
                "Your total is €110.",
                "Balance: -$140",
                "Your total is $0.00.",
                "Your total is $10, so there is little to pay.",
                "Your total is $140, which includes the engraving.",
                "Total: $540. Because of the size of this order, a signature is needed.",
                "Total: $40. Enjoy the $40.",
            )
        ),
        (RENT, "Your total is $140."),
        *(
            (DUE, draft)
            for draft in (
                "Your order ships on March 20.",
                "It is due to arrive on March 20.",
                "Please pay for your appointment on March 20.",
                "Please pay by March 20. That is tomorrow!",
                "Please pay within 19 days, by March 20.",
                "Please pay by March 20. Have it done on Saturday.",
                "Please pay by March 20. After the 20th we add a fee.",
                "Please pay by March 20. We ship on March 22.",
                "Please pay by March 20, at https://pay.example.com/2027-03-20",
                "Payment is due March 20-22.",
                "Payment is due March 17, St. Patrick's Day.",
                "Payment is due March 20. The banks are shut that day.",
            )
        ),
        (DATE, "To cancel your appointment, call by March 12."),
        (DATE, "Sorry, we couldn't offer you an appointment on March 20."),
        (DATE, "Your appointment is on March 18. Do not eat after the 17th."),
        (TIME, "Your appointment is at 8am, our earliest slot."),
        (TIME, "We open at 9am."),
        (TIME, "See you at 9am. Enjoy the morning."),
        (TIME, "Your appointment is at 4pm. Please arrive at 3:50pm."),
        (TIME, "Your appointment is at 12:30pm PST."),
        (LINKS, "See https://pay.example.com/help"),
    ],
)
def test_what_has_another_reading_or_words_that_rest_on_it_is_left(criteria, draft):
    run = library.run(rubric(criteria), INPUT, draft)
    assert (run.status, len(run.rounds)) == ("escalated", 1)


def test_markup_stays_whole_and_a_hidden_copy_stops_the_mend():
    html = rubric(TOTAL[:1], format="html")
    draft = "<table><tr><td>Total</td><td><b>$</b>140</td></tr></table>"
    assert library.run(html, INPUT, draft).output == draft.replace("140", "120")
    assert library.run(html, INPUT, f"<p hidden>Pay $140</p>{draft}").output is None


@pytest.mark.parametrize(
    "unmending",
    [
        rubric(TOTAL, {"mend": False}),
        rubric([TOTAL[0] | {"on_fail": "escalate"}]),
        rubric(TOTAL, format="json"),
    ],
)
def test_nothing_is_mended_unasked_or_behind_a_persons_back_or_in_data(unmending):
    assert len(library.run(unmending, INPUT, '{"note": "Your total is $140."}').rounds) == 1


def test_a_mended_draft_is_reviewed_in_full_and_uses_up_no_round():
    drafts, seen = iter(["Your total is $140. Bye.", "Your total is $150."]), []
    rules = rubric([*TOTAL, {"id": "polite", "check": "forbids", "phrases": ["bye"]}], {"max_rounds": 2})
    run = library.run(rules, INPUT, generate=lambda feedback: seen.append(feedback) or next(drafts))
    assert [round.by for round in run.rounds] == ["caller", "code", "caller", "code"]
    assert (seen[1].draft, run.output) == ("Your total is $120. Bye.", "Your total is $120.")


def test_most_seeded_slips_are_mended_and_none_wrongly():
    outcomes = Counter(outcome(letter(seed)) for seed in range(150))
    assert set(outcomes) == {"mended", "left"}
    assert outcomes["mended"] >= 120
