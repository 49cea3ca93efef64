import pytest

from tests.support.invoice import marks

IDS = {"check": "ids_grounded", "sources": "s"}
SOURCES = {
    "order": "#W4923227",
    "booking": "ZFA04Y",
    "invoice": "INV-1042",
    "cards": {"gift_card_8245350": {"balance": 60}},
    "said": "Pay to DE89 3704 0044 0532 0130 00, please.",
    "items": [1151293680],
    "note": "Your other booking is OBUTPV, under 550e8400-e29b-41d4-a716-446655440000.",
}


@pytest.mark.parametrize(
    ("draft", "found"),
    [
        ("Order W4923227, #w4923227 or 4923227, not #W4923228.", ["W4923228"]),
        ("ZFA04Y, not ZFA04 or ZFA04YY.", ["ZFA04", "ZFA04YY"]),
        ("INV-1042 or INV1042, not INV-1043 or REF-1042.", ["INV-1043", "REF-1042"]),
        ("gift_card_8245350, not credit_card_8245350.", ["credit_card_8245350"]),
        ("Item 1151293680, not 1151293681.", ["1151293681"]),
        ("OBUTPV is CONFIRMED, unlike OBUTPW.", ["OBUTPW"]),
        (
            "550e8400-e29b-41d4-a716-446655440000, not 550e8400-e29b-41d4-a717-446655440000.",
            ["550e8400-e29b-41d4-a717-446655440000"],
        ),
        ("DE89370400440532013000, not DE89370400440532013001.", ["DE89370400440532013001"]),
        ("SHA256 in base64, on x86_64 with OAuth2 and ISO-8601, in 100kB. See 4be91c7.", ["4be91c7"]),
        ("On the 120th day, 9AM-1030AM GMT-5, after 7h35m, 500ml of 1080p at 1920x1080.", []),
        ("It costs $1250000, or 3.1415926, from 2024-05-20T14:00:00. COVID-19 is over.", []),
    ],
)
def test_an_id_needs_a_source(draft, found):
    assert marks(IDS, draft, {"s": SOURCES}) == found
