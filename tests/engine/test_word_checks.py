import pytest

from tests.support.invoice import LINK, marks, result_of


@pytest.mark.parametrize(
    ("phrase", "draft", "found"),
    [
        ("sale", "wholesale salesman", []),
        ("sale", "SALE! A _sale_, on-sale.", ["SALE", "sale", "sale"]),
        ("50", "1,50 500 50.5 then 50.", ["50"]),
        ("% off", "20% off", ["% off"]),
        ("don't worry", "Don’t\nworry", ["Don’t\nworry"]),
        ("café", "cafe\u0301 cafés", ["cafe\u0301"]),
        ("Straße", "STRASSE", ["STRASSE"]),
        ("割引", "特別割引です", ["割引"]),
        ("a.c", "abc", []),
    ],
)
def test_forbids_finds_each_whole_place(phrase, draft, found):
    assert marks({"check": "forbids", "phrases": [phrase]}, draft) == found


def test_case_and_word_options():
    forbids = {"check": "forbids", "phrases": ["Sale"]}
    assert marks(forbids | {"case_sensitive": True}, "sale Sale") == ["Sale"]
    assert marks(forbids | {"whole_words": False}, "wholesale") == ["sale"]


@pytest.mark.parametrize(
    "draft", [f"Pay at {LINK}.", f"({LINK})", f"[Pay]({LINK})", f'<a href="{LINK}">Pay</a>', f"**{LINK}**"]
)
@pytest.mark.parametrize(
    "check", [{"check": "contains", "value": "link"}, {"check": "links", "required": "link"}]
)
def test_a_link_is_present(check, draft):
    assert marks(check, draft, {"link": LINK}) == []


@pytest.mark.parametrize(
    "draft",
    [
        f"{LINK}7",
        f"{LINK}/x",
        f"{LINK}?to=me",
        f"[{LINK}](https://evil.test)",
        f"https://evil.test/?u={LINK}",
    ],
)
@pytest.mark.parametrize(
    "check", [{"check": "contains", "value": "link"}, {"check": "links", "required": "link"}]
)
def test_a_longer_or_disguised_link_is_not_the_link(check, draft):
    assert marks(check, draft, {"link": LINK})


@pytest.mark.parametrize(("draft", "passes"), [("INV-10.", True), ("INV-104", False), ("INV-10-2", False)])
def test_the_start_of_a_longer_id_is_not_the_id(draft, passes):
    assert (not marks({"check": "contains", "phrases": ["INV-10"], "whole_words": False}, draft)) == passes


def test_contains_all_or_any():
    contains = {"check": "contains", "phrases": ["red", "green", "blue"]}
    assert len(marks(contains, "green")) == 2
    assert marks(contains | {"match": "any"}, "green") == []
    assert marks(contains | {"match": "any"}, "grey") == [None]


@pytest.mark.parametrize("value", [None, "", " ", [], ["a", ""]])
def test_an_empty_value_is_an_error(value):
    assert result_of({"check": "contains", "value": "v"}, "a", {"v": value}).outcome == "errored"


@pytest.mark.parametrize(
    "link",
    [
        "https://shop.example.evil.test/x",
        "https://evilshop.example/x",
        "https://shop.example@evil.test/",
        "https://shоp.example/x",
        "[shop.example](//evil.test)",
        '<a href="javascript:alert(1)">x</a>',
        "www.evil.test/pay",
        "https://sub.shop.example",
    ],
)
def test_look_alike_hosts_are_refused(link):
    assert marks({"check": "links", "allowed_hosts": ["shop.example"]}, f"See {link} now")


def test_allowed_hosts():
    links = {"check": "links", "allowed_hosts": ["Shop.example", "*.cdn.example"]}
    assert marks(links, "https://SHOP.example:443/a https://eu.cdn.example/b mail me@evil.test") == []


@pytest.mark.parametrize(
    "gap",
    [
        "[Your Name]",
        "{{total}}",
        "{customer}",
        "<insert link>",
        "TODO",
        "<draft>",
        "</draft>",
        "[Address Line 1]",
        "$XX.XX",
        "[Ihr Name]",
    ],
)
def test_placeholders(gap):
    assert marks({"check": "no_placeholders"}, f"Dear {gap}, hello") == [gap]


@pytest.mark.parametrize(
    "text",
    [
        "[Pay your bill](https://a.example)",
        "[POL-114 v7]",
        "[1] [x] [sic]",
        "<b>hi</b> <br>",
        '{"a": ["name"]}',
        "rows[name]",
        "a todo list",
        "<me@a.example>",
        "XXXX-1234",
    ],
)
def test_what_only_looks_like_a_placeholder(text):
    assert marks({"check": "no_placeholders"}, text) == []


@pytest.mark.parametrize(
    "private",
    [
        "4111 1111 1111 1111",
        "DE89 3704 0044 0532 0130 00",
        "ana@example.com",
        "(206) 555-0142",
        "+44 20 7946 0958",
    ],
)
def test_personal_data_needs_a_source(private):
    check = {"check": "no_pii", "sources": "known"}
    assert marks(check, f"It is {private}.", {"known": []}) == [private]
    assert marks(check, f"It is {private}.", {"known": [private.replace(" ", "").upper()]}) == []


def test_ids_dates_and_amounts_are_not_personal_data():
    draft = "Order 9190635437, 4111 1111 1111 1112, 2027-03-14, 01/02/2027, $1,234,567.00, card ending 8902."
    assert marks({"check": "no_pii"}, draft) == []
    assert marks({"check": "no_pii", "kinds": ["card"]}, "ana@example.com") == []


CITATIONS = {"check": "citations", "documents": "docs", "required_near": ["policy"]}
DOCS = {"docs": [{"id": "POL-114", "version": 7}]}


@pytest.mark.parametrize(
    ("draft", "found"),
    [
        ("Our policy allows it (POL-114 v7). See INV-1042.", []),
        ("Our policy allows it. [POL-114, version 7]", []),
        ("Our policy allows it (POL-114 v6).", ["POL-114 v6"]),
        ("Our policy allows it (POL-114 v70).", ["POL-114 v70"]),
        ("See POL-115 v7 and POL-999.", ["POL-115 v7", "POL-999"]),
        ("See POL-114 v7. Our policy allows it.", ["Our policy allows it."]),
    ],
)
def test_citations(draft, found):
    assert marks(CITATIONS, draft, DOCS) == found


def test_citations_by_a_pattern_of_ones_own():
    check = {"check": "citations", "documents": "docs", "pattern": r"\[(\w+)@(\d+)\]", "min": 1}
    docs = {"docs": [{"id": "faq", "version": "v2"}]}
    assert marks(check, "[faq@2]", docs) == []
    assert result_of(check, "[faq@1]", docs).findings[0].replacement == "[faq@2]"
    assert marks(check, "Nothing.", docs) == [None]
    assert marks(check, "[faq@2]", {"docs": []}) == ["[faq@2]"]


@pytest.mark.parametrize(
    "draft",
    [
        "__[Your Name]__",
        r"\[Customer Name\]",
        "[Invoice #]",
        "[First Name][Last Name]",
        "<insert link, e.g. this>",
        "<INSERT_LINK_2>",
        "_TODO_",
    ],
)
def test_placeholders_in_markdown_and_with_marks(draft):
    assert marks({"check": "no_placeholders"}, draft)


@pytest.mark.parametrize(
    "draft", ['{"a": [true, false]}', "grid[row][column]", "[Pay here][pay]\n\n[pay]: https://a.example"]
)
def test_lists_indexes_and_reference_links_are_no_placeholders(draft):
    assert marks({"check": "no_placeholders"}, draft) == []


@pytest.mark.parametrize(
    "draft",
    [
        "4111‑1111‑1111‑1111",
        "_4111\u202f1111\u202f1111\u202f1111_",
        "415–555–0132",
        "Tel.415-555-0132",
        "415-555-0132x12",
        "415-555-0132/0133",
    ],
)
def test_personal_data_however_it_is_typeset(draft):
    assert marks({"check": "no_pii"}, draft)


def test_a_date_with_an_hour_and_an_emphasised_source_are_not_personal_data():
    assert (
        marks({"check": "no_pii", "sources": "'help@a.example'"}, "03-14-2027 10 am, _help@a.example_") == []
    )


@pytest.mark.parametrize(
    ("phrase", "draft"),
    [
        ("SAVE-MORE", "SAVE-MORE-NOW"),
        ("ABCD", "ABCD_EF"),
        (LINK, f"{LINK};x=2"),
        ("pay.example/i/1", "https://evil-pay.example/i/1"),
    ],
)
def test_part_of_a_longer_code_or_address_is_not_it(phrase, draft):
    assert marks({"check": "contains", "phrases": [phrase]}, draft)
    assert marks({"check": "contains", "phrases": [phrase]}, f"Use {phrase}.") == []


def test_markdown_and_typographic_hyphens_hide_nothing():
    assert marks({"check": "forbids", "phrases": ["full refund"]}, "a **full** refund") == ["full** refund"]
    assert marks(CITATIONS, "See _POL-999 v1_ and POL‑998 v1.", DOCS) == ["POL-999 v1", "POL‑998 v1"]
    assert marks(CITATIONS, "Our policy (POL‑114 v7).", {"docs": [{"id": "POL-114", "version": 7.0}]}) == []
