"""What real answers and real sources hold: frames, data inside texts, signs, units and other names."""

import json

import pytest

from tests.support.invoice import marks, result_of

AMOUNTS, DATES, FIELDS, NAMES, NUMBERS, QUOTES = (
    {"check": f"{kind}_grounded", "sources": "s"}
    for kind in ("amounts", "dates", "fields", "names", "numbers", "quotes")
)
STATEMENT = (
    "Results (in millions of dollars)\n2026 2025\nRevenue $ 4,218 3,900\nPer share 1.25\nThe fee is $95."
)
WEEK = dict.fromkeys(("Tuesday", "Wednesday", "Thursday", "Friday"), "9:0-17:30") | {"Saturday": "9:0-13:0"}


@pytest.mark.parametrize(
    ("source", "draft", "found"),
    [
        (
            "Bake at 165°F for 2 hours.",
            "74 °C for 120 minutes, not 74°F or 165 degrees Celsius.",
            ["74°F", "165 degrees Celsius"],
        ),
        ("Bake at 350 degrees, with 2 tbs oil.", "350°F and 2 tablespoons.", []),
        ("It is 79 degrees.", "It is 79°F (26°C), not 20°C.", ["20°C"]),
        ("Give 25 mg/kg, 3 g per day.", "25 mg per kg and 3 g, not 25 mg or 3 g an hour.", ["25 mg", "3 g"]),
        ("It is $49 per month.", "$49, or $49/month, not $49 a year.", ["$49"]),
        ({"dose": 50, "unit": "mcg"}, "50 µg, not 50 mg.", ["50 mg"]),
        ({"amountInCents": 2599}, "$25.99, not $2,599.", ["$2,599"]),
        ("(in millions)\n| | 2026 |\n|---|---|\n| Sales | 4,812 |", "$4.8 billion, not $4,812.", ["$4,812"]),
        ("| Unit | Sales ($m) |\n| A | 120 |", "| Unit | Sales ($bn) |\n| A | 120 |", ["120"]),
        ("2027-03-14T09:30:12Z ERROR the disk was full, so the job was stopped", "At 09:30.", []),
        ("Store at -18°C.", "At -18°C, or 0°F.\nAt 18°C.\nAt 18°C below zero.", ["18°C"]),
        ("Take 5 mg.", "5,000 mcg or 0.005 g, not 5 µg or 5 IU.", ["5 µg", "5 IU"]),
        ("It has 50 Mb and 300 Mbit/s.", "300 Mbps, not 50 MB.", ["50 MB"]),
        ("A 1.5L bottle, a 100m race, 2 lb.", "1.5 litres, 100 metres, 2 pounds.", []),
        ("It lasts 20 days.", "About a month, or 1 month.", ["1 month"]),
        ("It was 20 years ago. Ana, 23, saw it.", "Two decades ago, a 23-year-old saw it.", []),
        (
            {"weight_kg": 23, "return_days": 14},
            "23 kg, two weeks, not 23 lbs, 14% or $14.",
            ["23 lbs", "14%", "$14"],
        ),
        ({"price_per_kg": 4, "spent_this_year": 90}, "$4 and $90.", []),
        ({"orderId": 14, "qty": 3}, "Order 14 has 3 days, not 14 days or $3.", ["14 days", "$3"]),
        ({"unit": "USD millions", "revenue": 4218}, "$4.2 billion, not $4,218 billion.", ["$4,218 billion"]),
        (STATEMENT, "In 2026, $4.2 billion, printed as 4,218; $1.25 a share; $95.", []),
        (STATEMENT, "$4,218, or $95 million.", ["$4,218", "$95 million"]),
        ("Many came.", "Hundreds came, or thousands of them.", []),
        (
            "Open 8:30-21:30, at 350°F.",
            "From 8:30 am to 9 or 9:30 pm, at 175°C, not at 8:30 pm.",
            ["9", "8:30 pm"],
        ),
        ("A fee of 15％.", "15% or 15％, not 15 days.", ["15 days"]),
        ("Three prizes.", "Three grand prizes, one day.", []),
        ({"stars": 4.0}, "It opens at 4 pm.", ["4 pm"]),
    ],
)
def test_a_quantity_has_its_unit_and_scale(source, draft, found):
    assert marks(NUMBERS, draft, {"s": source}) == found


@pytest.mark.parametrize("format", ["text", "markdown"])
@pytest.mark.parametrize(
    "draft",
    [
        "Here's a summary in 200 words or less:\n\nIt is open.",
        "It is open.[^1] (Source 2) See passages 1, 3 and 4.\n\n(Word count: 95)",
        "It is open.\n\n*(≈ 80 words)*",
        "| # | Fact |\n|---|---|\n| 1 | Open |\n| 2 | Cheap |",
        "**Option 1:** wait. **Method 2** is quicker.",
        "There are three ways:\n\n1. Walk\n2. Ride\n3. Fly",
        "You have two choices: wait or leave.",
        "It is rated 4.5 out of 5, or 4.5/5.",
    ],
)
def test_a_frame_claims_nothing(draft, format):
    assert marks(NUMBERS, draft, {"s": {"stars": 4.5}}, format=format) == []


@pytest.mark.parametrize(
    ("draft", "found"),
    [
        ("Essays may have 200 words.", ["200"]),
        ("You can review 30 days of history, as section 7 says.", ["30 days", "7"]),
        ("There are four ways:\n\n1. Walk\n2. Ride\n3. Fly", ["four"]),
        ("Result 45 mg.", ["45 mg"]),
        ("It failed 3 out of 10 tests.", ["3", "10"]),
    ],
)
def test_what_only_looks_like_a_frame_is_a_claim(draft, found):
    assert marks(NUMBERS, draft, {"s": "Nothing."}) == found


@pytest.mark.parametrize(
    ("source", "draft", "found"),
    [
        (
            {"orders": ["a", "b", "c"]},
            "Your three recent orders, not four orders or two orders.",
            ["four", "two"],
        ),
        ({"reviews": ["a", "b", "c"]}, "Two of the three praise it.", []),
        (
            {"items": [{"name": "candle", "qty": 5}, {"name": "jar", "qty": 1}]},
            "2 items, with 2 candles.",
            ["2"],
        ),
        ("Ana Berg and Tom Lee were hurt in the fire.", "The fire hurt two people.", []),
        ("Ana Berg, Bo Ek and Tom Lee were hurt in the fire.", "The fire hurt two people.", ["two"]),
        ("Five people were hurt, among them Ana Berg and Tom Lee.", "It hurt two people.", ["two"]),
        ("We are open Monday to Sunday.", "Open seven days a week, with seven days to pay.", ["seven days"]),
        (WEEK, "It is open five days a week, not six days a week.", ["six days"]),
    ],
)
def test_a_count_is_grounded_by_what_is_listed(source, draft, found):
    assert marks(NUMBERS, draft, {"s": source}) == found


@pytest.mark.parametrize(
    ("draft", "detail"),
    [
        ("It is open Tue–Fri, 9 AM-5:30 PM. On Saturdays it shuts at 1 pm.", None),
        ("It is closed on Mondays, and open from 9 am to 5:30 pm on most days.", None),
        ("We are open, so come on Saturday from 9:00 to 13:00.", None),
        ("It is open Tuesday to Saturday from 9 am to 5:30 pm.", "gives other hours for Saturday"),
        ("Our hours:\n- **Tue–Sat:** 9 AM–5:30 PM", "gives other hours for Saturday"),
        ("It is open Monday through Friday from 9 am to 5:30 pm.", "says that it is open on Monday"),
    ],
)
def test_hours_hold_for_their_own_days(draft, detail):
    details = [one.detail for one in result_of(NUMBERS, draft, {"s": WEEK}).findings]
    assert [one[: len(detail or "")] for one in details] == ([detail] if detail else [])


@pytest.mark.parametrize("check", [AMOUNTS, NUMBERS], ids=["amounts", "numbers"])
@pytest.mark.parametrize(
    "source",
    [
        {"order_id": 4471, "price": 120},
        {"id": "4471", "amount_cents": 12000},
        '{"order": {"id": 4471, "prices": [7,120,250]}}',
        'Result: {\\"orderId\\": 4471, \\"price\\": 120}',
        "{'order_no': 4471, 'price': Decimal('120.00')}",
        "order_id=4471 price=120 ok=true",
        "Order number: 4471\nPrice: 120",
        'Here it is.\nid,name,price\n4471,"Mug, large",120\nThat is all.',
        "id;price\r\n4471;120\r\n",
        "Order #\tPrice\n4471\t120",
        "| Order ID | Price ($) |\n|---|---|\n| 4471 | **120** |",
    ],
)
def test_data_is_read_as_data_and_an_id_is_no_amount(check, source):
    assert marks(check, "It costs $120. You owe $4471, or $4,471,120.", {"s": source}) == [
        "$4471",
        "$4,471,120",
    ]


@pytest.mark.parametrize(
    ("cell", "draft"), [("(64.10)", "-$64.10"), ("64.10-", "-$64.10"), ("1.2E+03", "$1,200")]
)
def test_a_cell_is_a_number_however_a_spreadsheet_shows_it(cell, draft):
    for check in (AMOUNTS, NUMBERS, {"check": "states_amount", "value": "s"}):
        assert marks(check, f"Your balance is {draft}.", {"s": cell}) == []
    assert marks(AMOUNTS, "You owe $64.10.", {"s": cell}) == ["$64.10"]


def test_evidence_points_into_a_table_and_into_json():
    [cell] = result_of(AMOUNTS, "$19.99", {"s": "id,price\n7,19.99"}).evidence
    assert (cell.source, cell.source_start, cell.quote) == ("s", 11, "19.99")
    [field] = result_of(NAMES, "Hi Müller", {"s": json.dumps({"to": ["Müller"]})}).evidence
    assert (field.source, field.quote) == ("s.to.0", "Müller")


@pytest.mark.parametrize("format", ["text", "markdown"])
@pytest.mark.parametrize(
    ("draft", "found"),
    [
        ("We can lend ₹2 Cr.", ["₹2 Cr"]),
        ("Rupees Five Lakh Only", ["Rupees Five Lakh"]),
        ("USD nine hundred.", ["USD nine hundred"]),
        ("You owe 999.", ["999"]),
        ("Total: 999.00", ["999.00"]),
        ("| Item | Qty | Price ($) |\n|---|---|---|\n| Mug | 900 | 999.00 |", ["999.00"]),
        ("| Item | Cost ($k) |\n|---|---|\n| Mug | 2 |", ["2"]),
        ("Price (EUR m): 9", ["9"]),
        (r"It is $x = \$4{,}500$.", [r"$4{,}500"]),
        ("Total: 999 items. Pay 600 people. We refund 2027 orders. Room 999.", []),
        ("| Gift | Under $50 |\n|---|---|\n| Mugs | 900 |", []),
    ],
)
def test_an_amount_counts_toward_a_limit_however_it_is_written(draft, found, format):
    marked = marks({"check": "amount_limit", "limit": "500"}, draft, format=format)
    assert [one.lstrip("\\") for one in marked] == found


def test_an_amount_is_not_stated_without_its_currency():
    check = {"check": "states_amount", "value": "120"}
    assert marks(check, "You owe 120.", currency="USD") == ["120"]
    assert marks(check, "| Item | USD |\n|---|---|\n| All | 120 |", currency="USD") == []


@pytest.mark.parametrize("check", [AMOUNTS, NUMBERS, {"check": "states_amount", "value": "s.balance"}])
@pytest.mark.parametrize(
    ("balance", "draft", "passes"),
    [
        (-120, "You owe $120.", False),
        (-120, "Your balance is $120.", False),
        (-120, "Your balance is -$120.", True),
        (-120, "Your balance is $120 in credit.", True),
        (-120, "You were charged $120.", True),
        (120, "Your balance is -US$120.", False),
        (120, "Your balance is ▲$120.", False),
        (120, "Balance - $120", True),
        (120, "Discount: -$120", True),
        (120, "-$120 for the mug", True),
        (120, "The mug ($120) is yours.", True),
    ],
)
def test_a_sign_must_agree_unless_words_give_it(check, balance, draft, passes):
    assert (marks(check, draft, {"s": {"balance": balance}}) == []) == passes


@pytest.mark.parametrize(
    ("check", "source", "draft", "locale", "outcome"),
    [
        (DATES, "09.03.2027", "September 3", "en-US", "errored"),
        (DATES, "09.03.2027", "March 9", "en-US", "errored"),
        (NUMBERS, "09.03.2027", "March 9", "en-US", "errored"),
        (DATES, "09.03.2027", "On 09.03.2027.", "en-US", "passed"),
        (DATES, ["09.03.2027", "2027-03-09"], "March 9", "en-US", "passed"),
        (DATES, "09.03.2027", "March 10", "en-US", "failed"),
        (DATES, "09.03.2027", "9. März", "de", "passed"),
        (AMOUNTS, "1.200", "1,20 €", "de", "errored"),
        (AMOUNTS, "1.200", "1200 €", "de", "passed"),
    ],
)
def test_a_source_with_two_readings_settles_nothing(check, source, draft, locale, outcome):
    result = result_of(check, draft, {"s": source}, locale=locale)
    assert result.outcome == outcome
    assert (outcome == "errored") == ("has two readings" in result.note)


SHOP = {
    "address": "12 W Hollister Ave, Ste 4",
    "state": "CA",
    "country": "France",
    "dues": "NICs and a PAC",
    "note": "Gov. Gavin Newsom and USCIS discuss in vitro fertilization at 2 pm PDT. To ATL, at 40°F.",
    "has": {"RestaurantsTakeOut": True, "OutdoorSeating": False, "WiFi": "no", "is_refundable": False},
}


@pytest.mark.parametrize(
    ("draft", "found"),
    [
        ("It is at 12 West Hollister Avenue, Suite 4, in California, and is French.", []),
        (
            "It is at 12 East Hollister Road, in Texas, and is German.",
            ["East Hollister Road", "Texas", "German"],
        ),
        ("Ask California Governor Gavin Newsom, not Senator Gavin Smith.", ["Gavin Smith"]),
        ("The US Citizenship and Immigration Services discuss IVF at 2 pm Pacific.", []),
        ("Pay National Insurance Contributions (NICs) and PACs, in a Q&A on RestaurantsTakeOut.", []),
        ("Fly to Atlanta (ATL), not Boston (ATL).", ["Boston"]),
        ("Open Mondays, 9 AM-8 PM, at 40 degrees Fahrenheit, with TVs and Takeout.", []),
        (
            "It has outdoor seating and Wi‑Fi. The ticket is refundable.",
            ["outdoor seating", "Wi‑Fi", "refundable"],
        ),
        ("It has takeout, but no outdoor seating. It is non-refundable. Is Wi-Fi important?", []),
        ("It can be made refundable, and if there is outdoor seating, sit there.", []),
    ],
)
def test_a_thing_may_have_another_name_but_not_a_feature_that_a_field_denies(draft, found):
    assert sorted(marks(NAMES, draft, {"s": SHOP})) == sorted(found)


def test_a_feature_is_not_denied_if_another_record_or_a_text_has_it():
    rooms = [{"balcony": False}, {"balcony": True}]
    assert marks(NAMES, "It has a balcony.", {"s": rooms}) == []
    assert marks(NAMES, "It has a balcony.", {"s": [rooms[0], "A balcony was added."]}) == []
    assert marks(NAMES, "It has a balcony.", {"s": rooms[0]}) == ["balcony"]
    given = {"s": {"pets_allowed": False, "is_available": False}}
    assert marks(NAMES, "Pets are allowed. Our team is available.", given) == ["Pets are allowed"]


@pytest.mark.parametrize(
    ("draft", "passes"),
    [
        ('They call it "divey".', True),
        ('The answer to the question "Can I get my money back?" is no.', True),
        ('It says "fees will not be refunded anymore".', True),
        ('It says "fees will not … anymore".', True),
        ('It says "fees will … be refunded".', False),
        ('It says "fees [won\'t] be refunded".', True),
        ('It says "the deposit will [not] be returned".', False),
        ('It says "fees will not be refunded … deposit will be returned".', True),
        ('It says "no refunds".', False),
        ('It says "within 15 days".', False),
    ],
)
def test_a_quotation_may_not_lose_or_gain_a_not(draft, passes):
    source = "The fees will not be re-\nfunded any more. A deposit will be returned within 1.5 days."
    assert (marks(QUOTES, draft, {"s": source}) == []) == passes


def test_a_criterion_accepts_its_own_terms():
    accept = {"accept": ["Wick and Willow", "24/7"]}
    draft = "Ask Wick and Willow, 24/7, or Willow Bank for 24 days."
    assert marks(NAMES | accept, draft, {"s": "a"}) == ["Willow Bank"]
    assert marks(NUMBERS | accept, draft, {"s": "a"}) == ["24 days"]


INVOICE = "1 Candle set 4 10.50 42.00\n2 Match jar 3 7.00 21.00\nSubtotal 63.00\nVAT 12.60\nTotal 75.60"


@pytest.mark.parametrize(
    ("data", "found"),
    [
        ({"subtotal": 63, "tax": 12.6, "total": 75.6}, []),
        ({"subtotal": 63, "tax": 75.6, "total": 12.6}, ["75.6", "12.6"]),
        ({"total": 63}, ["63"]),
        ({"lines": [{"name": "Candle set", "sum": 21}, {"name": "Match jar", "sum": 42}]}, ["21", "42"]),
        ({"paid": 75.6, "total": 75.6, "deposit": 63}, []),
        (
            {
                "lines": [
                    {"name": "Candle set", "qty": 4, "sum": 42},
                    {"name": "Match jar", "qty": 3, "sum": 21},
                ]
            },
            [],
        ),
        (
            {
                "lines": [
                    {"name": "Candle set", "qty": 2, "sum": 42},
                    {"name": "Match jar", "qty": 3, "sum": 21},
                ]
            },
            ["2"],
        ),
    ],
)
def test_a_field_is_not_grounded_by_another_label_or_row(data, found):
    assert marks(FIELDS, json.dumps(data), {"s": INVOICE}, format="json") == found
