import pytest

from reviewloop.engine.errors import TooLarge
from reviewloop.engine.requests.item import Item
from tests.files.reading import items, refusal, rows

CLEAN = 'reference,name,unit_price,draft\n00123,Zoë,40,"Hi ""Zoë""\nPay $40"\nB,Bo,,\n'
EXPECTED = [
    Item({"name": "Zoë", "unit_price": "40"}, 'Hi "Zoë"\nPay $40', "00123"),
    Item({"name": "Bo", "unit_price": ""}, None, "B"),
]
HEADER, BODY = CLEAN.split("\n", 1)
SAVED_AS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("draft\n", "draft\r\n").replace('40"\n', '40"\r\n'),
    "CR": CLEAN.replace("draft\n", "draft\r").replace('40"\n', '40"\r'),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "sep line": "\ufeffsep=;\r\n" + CLEAN.replace(",", ";"),
    "space after commas": CLEAN.replace(",", ", "),
    "header case": f" Reference ,NAME,Unit\xa0Price ($),Draft\n{BODY}",
    "empty rows": f"\n,,,\n{HEADER}\n\n{BODY} , ,,\n\n",
    "empty columns": f"{HEADER},,\n{BODY.rstrip()},,\n",
    "title": "Orders\n" + CLEAN,
    "title with a comma": "Orders, March\n\n" + CLEAN.replace(",", ";"),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_ways_of_saving_give_the_clean_result(content):
    assert items("orders.CSV", content) == EXPECTED


@pytest.mark.parametrize("title", ["Orders,,\n", "Orders\n\n", "# Exported today\n# From the shop\n"])
def test_a_title_above_plain_columns(title):
    assert items("a.csv", title + "a,b,c\n1,2,3") == [Item({"a": "1", "b": "2", "c": "3"})]


def test_places_are_the_lines_of_the_file():
    assert [row.place for row in rows("a.csv", "sep=,\n" + CLEAN)] == ["a.csv, line 3", "a.csv, line 5"]


def test_values_stay_as_typed():
    assert items("a.csv", 'price;note;draft\n1.234,5; a, b;"x\r\ny "\n') == [
        Item({"price": "1.234,5", "note": " a, b"}, "x\r\ny ")
    ]


def test_a_single_column_keeps_its_marks():
    assert [item.draft for item in items("a.csv", 'Draft\nHi; Bo\n"Hi, Al"\n')] == ["Hi; Bo", "Hi, Al"]
    assert items("a.tsv", "draft\nHi, Bo\n") == [Item({}, "Hi, Bo")]


def test_a_value_that_says_draft_is_not_a_header():
    assert items("a.csv", "name,status\nBo,draft\n") == [Item({"name": "Bo", "status": "draft"})]


def test_the_longest_draft():
    assert items("a.csv", "draft\n" + "é" * 200_000) == [Item({}, "é" * 200_000)]
    assert "line 2: draft has 200,001" in refusal("a.csv", "draft\n" + "é" * 200_001, TooLarge)


def test_list_columns_gather_the_rows_of_a_reference():
    content = "reference,name,Items.Qty,Items.Unit Price\nA,Zoë,3,40\nB,Bo,,\nA ,,1,5\nA,Zoë,2,\n"
    entries = [{"qty": qty, "unit_price": price} for qty, price in [("3", "40"), ("1", "5"), ("2", "")]]
    assert [(row.place, row.item) for row in rows("a.csv", content)] == [
        ("a.csv, line 2", Item({"name": "Zoë", "items": entries}, None, "A")),
        ("a.csv, line 3", Item({"name": "Bo", "items": []}, None, "B")),
    ]


def test_without_list_columns_every_row_is_an_item():
    assert len(items("a.csv", "reference,draft\nA,x\nA,y\n")) == 2


def test_abbreviations_make_no_lists():
    [item] = items("a.csv", "#,No. of guests,P.O. Box,Tel.\n1,2,3,4")
    assert list(item.input) == ["#", "no_of_guests", "p_o_box", "tel"]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("a,b\n", 1, "no items under it"),
        ("Unit Price,unit_price\n1,2", 1, 'are both "unit_price"'),
        ("items,items.qty\n1,2", 1, "which is taken"),
        ("Bo,120.50\nAl,80", 1, "not a column name"),
        ('{"input": {}}', 1, "this is JSON"),
        ("a,b\n1,2\n1,200,3", 3, "column 3, which has no name"),
        ("a,,c\n1,2,3", 2, "column 2, which has no name"),
        ("draft\nHi, Bo\nHi, Al", 2, "put quotes around"),
        ("name\nLi, Bo\nNg, Al", 2, "may be the header"),
        ("a,b,c\n1,2,3\n1,2", 3, "only 2 of the 3 columns"),
        ('a,b\n1,"open\n2,3\n', 2, "not closed"),
        ('a,b\n1,"a 6" candle"\n', 2, "closing quote"),
        ("a,b\n1,2\na,b\n3,4", 3, "header appears again"),
        ("name,day,price\nBo,Monday,5\nTotal,,5", 3, "row of totals"),
        ("name,price\n,$\nBo,5", 2, "only signs"),
        ("reference,name,items.qty\nA,Bo,1\nA,Al,2", 3, 'name is "Al", but "Bo" on line 2'),
        ("reference,name,items.qty\nA,Bo,1\n,,2", 3, 'column named "reference"'),
    ],
)
def test_a_fault_names_its_line_and_cause(content, line, cause):
    message = refusal("a.csv", content)
    assert message.startswith(f"a.csv, line {line}: ")
    assert cause in message
