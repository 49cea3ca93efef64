"""Drafts that are data."""

import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.made_up_invoices import STYLES, invoice
from reviewloop import library
from reviewloop.engine.data.changes import ABSENT, changes_between
from reviewloop.engine.data.fields import Fields
from reviewloop.engine.data.shapes import shape_of
from reviewloop.engine.errors import BadInput
from reviewloop.engine.exact_json import as_draft, read_json
from reviewloop.engine.rubrics.rubric_file import parse_rubric, require_no_dead_ends
from reviewloop.runtime.documents.reading import read_document
from tests.support.documents import EXTRACTION, MISREAD, READ_RIGHT, SAMPLE_PDF, picture

GROUNDED = {"id": "grounded", "check": "fields_grounded", "sources": "document"}
DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)


def rubric(*criteria, **keys):
    return parse_rubric(json.dumps({"slug": "a", "format": "json", "criteria": criteria} | keys))


def findings(value, document, **more):
    draft = f'{{"value": {value}}}'
    return library.evaluate(rubric(GROUNDED | more), {"document": document}, draft).findings


@pytest.mark.parametrize(
    ("value", "document"),
    [
        *(
            ("4904.94", f"Total {printed} due")
            for printed in ("€ 4.904,94", "$4,904.94", "4 904,94 €", "CHF 4'904.94", "EUR4904,94")
        ),
        ('"4904.94"', "€ 4.904,94"),
        ("120", "€ 120,00"),
        ("120.00", "Preis: 120,-"),
        ("123456.5", "Rs 1,23,456.50"),
        ("-20", "Credit (20.00)"),
        *(
            ('"2014-05-07"', f"Datum: {printed}.")
            for printed in (
                "7. Mai 2014",
                "7-5-2014",
                "07.05.14",
                "May 7, 2014",
                "7 de mayo de 2014",
                "2014年5月7日",
            )
        ),
        ('"Acme Widgets GmbH"', "ACME  Widgets\nGmbH"),
        ('"DE89370400440532013000"', "IBAN DE89 3704 0044 0532 0130 00"),
        *(('"14:30"', f"Free at {printed}") for printed in ("14:30", "2:30 PM", "2027-03-12T14:30:00")),
        ('"EUR"', "12,00 €"),
        ('"USD"', "US$12"),
        ('"INR"', "Rs.319"),
        ('"CHF"', "Fr. 12.50"),
        ('"CAD"', "$12, in Canadian dollars, or USD 9"),
    ],
)
def test_a_value_is_found_however_the_document_writes_it(value, document):
    assert findings(value, document) == []


@pytest.mark.parametrize(
    ("value", "document"),
    [
        *(
            (part, "Total € 4.904,94")
            for part in ("904.94", "4904", "4.9", "94", "4904.9", "490494", "-4904.94")
        ),
        ("904.94", "Total 14904.94"),
        ("20", "Total -20.00"),
        ('"1042"', "Invoice 910425"),
        ('"INV-104"', "Invoice INV-1042"),
        ('"2014-05-08"', "7. Mai 2014"),
        ('"2015-05-07"', "7-5-2014"),
        ('"2014-05-07"', "17-5-2014"),
        *(('"14:30"', f"Free at {printed}") for printed in ("14:35", "2:30 AM", "2027-03-12T16:00:00")),
        ('"Acme"', "Acmeline Ltd"),
        ('"USD"', "12,00 €"),
        ('"CAD"', "$12. All prices are in US Dollars"),
        ('"CHF"', "12,00 €, TVA FR 604"),
        ("10", "Tel. +49 6051 916 44 10"),
        ("3704", "IBAN DE89 3704 0044 0532 0130 00"),
    ],
)
def test_a_changed_value_or_a_part_of_one_is_not(value, document):
    assert [finding.field for finding in findings(value, document)] == ["value"]


def test_only_the_named_fields_are_checked():
    draft = {"note": "Invented", "lines": [{"amount": 12, "sku": "X"}, {"amount": 13, "sku": "Y"}]}
    only = rubric(GROUNDED | {"fields": ["lines.*.amount"]})
    [finding] = library.evaluate(only, {"document": "12,00"}, draft).findings
    assert (finding.field, as_draft(draft)[finding.start : finding.end]) == ("lines.1.amount", "13")


@pytest.mark.trial
@pytest.mark.parametrize("number", range(len(STYLES)))
def test_each_countrys_invoice_grounds_its_data_and_offers_the_right_total(number):
    content, data = invoice(50 + number)
    files, rules = [read_document("a.pdf", content).attachment], parse_rubric(EXTRACTION)
    assert library.evaluate(rules, {}, data, files=files).findings == []
    found = library.evaluate(rules, {}, data | {"total": data["total"] + 1000}, files=files).findings
    assert {(one.field, one.replacement) for one in found} == {("total", str(data["total"]))}


def test_a_scan_is_no_source_and_says_so():
    scan = read_document("photo.png", picture()).attachment
    done = library.evaluate(parse_rubric(EXTRACTION), {}, READ_RIGHT, files=[scan])
    assert (done.releasable, "photo.png is a scan" in str(done.errors)) == (False, True)
    mail = read_document("mail.txt", b"Hi, see attached").attachment
    done = library.evaluate(parse_rubric(EXTRACTION), {}, READ_RIGHT, files=[scan, mail])
    assert "photo.png is a scan" in str(done.errors)


def test_the_writer_gets_the_schema_and_the_document_and_mends_its_field(model):
    model.writer = [json.dumps(READ_RIGHT | {"total": "much"}), json.dumps(MISREAD), json.dumps(READ_RIGHT)]
    done = library.run(parse_rubric(EXTRACTION), {}, files=[SAMPLE_PDF])
    assert (done.data, model.refusals) == (READ_RIGHT, [])
    first, second, third = model.asked("writer")
    assert "total" in first.body["output_config"]["format"]["schema"]["required"]
    assert first.body["messages"][0]["content"][0]["source"]["media_type"] == "application/pdf"
    assert ("total: must be a number, but is the text" in second.text, "total: 8136.32" in third.text) == (
        True,
        True,
    )


def test_numbers_keep_their_digits():
    exact = {
        "id": 12345678901234567890123,
        "amount": Decimal("0.1000000000000000055"),
        "price": Decimal("1.50"),
    }
    same = {"id": "same", "check": "expression", "that": "data.amount > 0.1"}
    done = library.run(rubric(same), {}, draft=exact)
    assert (done.data, '"price": 1.50' in done.output) == (exact, True)


def test_a_draft_that_breaks_the_schema_fails_at_its_field():
    draft = {key: value for key, value in READ_RIGHT.items() if key != "tax"} | {"currency": "Euro"}
    found = library.evaluate(parse_rubric(EXTRACTION), {}, draft, files=[SAMPLE_PDF]).findings
    assert {one.field for one in found if one.criterion == "_schema"} == {"tax", "currency"}


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"format": "text", "schema": {"type": "object"}}, "json"),
        ({"schema": {"type": "thing"}}, "not a valid JSON Schema"),
        ({"schema": {"$ref": "#/nowhere"}}, "nowhere"),
    ],
)
def test_a_schema_that_cannot_work_is_refused(keys, complaint):
    with pytest.raises(BadInput, match=complaint):
        require_no_dead_ends(rubric(GROUNDED, **keys), "{}")


@given(st.dictionaries(st.text(max_size=3), DATA, max_size=4), st.sampled_from([None, 2]))
def test_every_field_knows_where_it_stands(data, indent):
    text = json.dumps(data, indent=indent)
    fields = Fields(text).all
    assert [read_json(text[one.start : one.end]) for one in fields] == [one.value for one in fields]
    assert changes_between(text, as_draft(data)) == []


def test_removing_a_row_changes_no_other():
    rows = [{"item": name, "n": 1.5} for name in ("wax", "wicks", "jars")]
    after = as_draft({"rows": [rows[1] | {"n": Decimal("1.50")}, rows[2] | {"n": 2}]})
    assert [tuple(change) for change in changes_between(as_draft({"rows": rows}), after)] == [
        (("rows", 0), rows[0], ABSENT),
        (("rows", 1, "n"), 1.5, 2),
    ]


def test_a_shape_follows_references_and_is_filled_in_from_the_data():
    line = {"properties": {"net": {"title": "Net price", "anyOf": [{"type": "number"}, {"type": "null"}]}}}
    schema = {"$defs": {"line": line}, "properties": {"lines": {"items": {"$ref": "#/$defs/line"}}}}
    shape = shape_of(schema).fitted_to([{"lines": [{"net": "12"}], "dueDate": "soon"}])
    net, due = shape.at(("lines", 0, "net")), shape.of("dueDate")
    assert (net.kind, net.nullable, shape.labels(("lines", 0, "net"))) == (
        "number",
        True,
        "Lines › 1 › Net price",
    )
    assert (due.kind, due.title, due.unforeseen) == ("string", "Due date", True)
