from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from tests.support.invoice import rubric

INPUT = {
    "items": [{"qty": "3", "price": 0.1}, {"qty": 2, "price": "19.90"}],
    "order": {"due date": "2027-03-14", "items": 4, "note": None},
    "code": "007",
    "price": "$40",
    "many": list(range(2000)),
}


def value(source, input=INPUT, **keys):
    return Facts.to_check(rubric(**{"values": {}} | keys), Subject.new(input, date(2027, 3, 1))).evaluate(
        Expression.parse(source)
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("0.1 + 0.2 == 0.3", True),
        ("0.12345678901234567890123", Decimal("0.12345678901234567890123")),
        ("sum([i.qty * i.price for i in items])", Decimal("40.1")),
        ("sum(i.qty for i in items if i.price > 1)", 2),
        ("items[0].qty + items[-1].qty", 5),
        ("items[0].qty == 3 and 3 in [items[0].qty]", True),
        ("code == '7'", False),
        ("'10' > '9'", True),
        ("order.items", 4),
        ("order['due date'] > today()", True),
        ("order['due date'] - today()", 13),
        ("add_days(today(), 14) == '2027-03-15'", True),
        ("date('March 14, 2027')", date(2027, 3, 14)),
        ("date('2027-03-14T23:00:00Z')", date(2027, 3, 14)),
        ("amount('$1,200.50')", Decimal("1200.50")),
        ("amount('-$5') + amount('($2)')", -7),
        ("amount('—$5')", -5),
        ("round(2.675, 2)", Decimal("2.68")),
        ("round(2.5)", 3),
        ("amounts('Of $1,200, I can send $40 in 3 days.')", [1200, 40]),
        ("many[1:3] + many[-1:] + many[:4:2]", [1, 2, 1999, 0, 2]),
        ("code[1:] + price[:1]", "07$"),
        ("[get(order, 'items'), get(order, 'x', 7), get(5, 'x'), get(many, 9999, 0)]", [4, 7, None, 0]),
        ("order.get('x', 7) == 7 and 'Error: x'.lower().startswith('error')", True),
        ("[startswith(one, ['$', '0']) for one in [price, code, order, null]]", [True, True, False, False]),
        ("endswith(price, '40') and not endswith(price, '$')", True),
        ("[is_number(code), is_number(price), is_number(true), is_text(code)]", [True, False, False, True]),
        ("[is_list(many), is_list(order), is_object(order), is_object(null)]", [True, False, True, False]),
        ("distinct([5, 5.0, '5', 50, 'a', 'A', order, order])[:4]", [5, 50, "a", "A"]),
        ("len(distinct([order, order, items[0]]))", 2),
        ("sorted(['10', 9, '-1']) + sorted(['b', 'a10', 'a9'])", ["-1", 9, "10", "a10", "a9", "b"]),
        ("sorted(['2027-03-14T10:00+02:00', '2027-03-14T09:00Z'])[0]", "2027-03-14T10:00+02:00"),
        ("hours_between('2027-03-13', '2027-03-14T01:30:00')", Decimal("25.5")),
        ("hours_between('2027-03-14T10:00+02:00', '2027-03-14T07:00Z')", -1),
        ("[one.items for one in [255, null, true, order] if 'items' in one]", [4]),
        ("max(1, '12', 3) + min([4, 2]) + abs(-1) + len('abc')", 18),
        ("'a' if order.note is None else 'b'", "a"),
        ("order.note or 'none'", "none"),
        ("'note' in order and 'x' not in input", True),
        ("lower('ÄB') + '-' + code", "äb-007"),
        ("f'/i/{order.items}'", "/i/4"),
        ("any([false, true]) and not all([1, 0])", True),
        ("2027-11-14", "2027-11-14"),
        ("1 < 2 < 2", False),
        ("'2027-03-14T17:00:00Z' > '2027-03-14T18:00:00+02:00'", True),
        ("'TRUE' == true and not 'FALSE' and not any(['0', ''])", True),
        ("amount('–$5.00')", -5),
    ],
)
def test_values(source, expected):
    assert value(source) == expected


def test_a_number_in_text_is_read_in_the_locale():
    assert value("a + b", {"a": "1.200,50", "b": "0.25"}, locale="de") == Decimal("1200.75")
    with pytest.raises(CheckError, match=r"could be 1\.859 or 1859"):
        value("amount(a)", {"a": "1.859"}, locale="de")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("itemz", 'the input has no "itemz"; did you mean "items"?'),
        ("items[0].qyt", 'items[…] has no "qyt"; did you mean "qty"?'),
        ("items[5]", 'items has no "5"'),
        ("order.note.text", "it is null"),
        ("price * 2", "read money with amount()"),
        ("price + '5'", "is not a number"),
        ("'$900' > '$1000'", "is not a number"),
        ("'a' * 1000", "is not a number"),
        ("1 / 0", "divides by zero"),
        ("1e90 * 1e90", "within range"),
        ("add_days(today(), 999999999)", "within range"),
        ("amount('$5 or $6')", "not one amount"),
        ("date('March 14')", "with a year"),
        ("date('09.03.2027')", "day or month first"),
        ("max([])", "empty list"),
        ("[a for a in many for b in many]", "too much work"),
    ],
)
def test_errors_name_the_cause(source, cause):
    with pytest.raises(CheckError) as raised:
        value(source)
    assert cause in str(raised.value)


@pytest.mark.trial
@pytest.mark.parametrize("doubled", ["v{0} + v{0}", "[v{0}, v{0}]"])
def test_values_cannot_double_without_end(doubled):
    values = {"v0": "'abcdefgh'"} | {f"v{n + 1}": doubled.format(n) for n in range(60)}
    with pytest.raises(CheckError, match="too much work"):
        value("v60", values=values)


@pytest.mark.parametrize(
    "source",
    [
        "2 ** 8",
        "code.upper()",
        "open('x')",
        "code.__class__",
        "lambda: 1",
        "(x := 1)",
        "1 +",
        "-" * 500 + "1",
        "b'x'",
    ],
)
def test_what_lies_outside_the_subset_is_refused_when_parsed(source):
    with pytest.raises(BadInput):
        Expression.parse(source)


def test_a_value_sees_only_those_above_it():
    assert value("price", values={"price": "amount(price) * 2"}) == 80
    with pytest.raises(CheckError, match='a: the input has no "b"'):
        value("a", values={"a": "b", "b": "1"})


ATOMS = st.sampled_from(
    [*INPUT, "input", "0", "1.5", "1e99", "'3'", "''", "'2027-03-14'", "null", "true", "today()"]
)
FORMS = [
    f"({{}} {op} {{}})" for op in ["+", "-", "*", "/", "//", "%", "<", "==", "in", "and", "or", "is not"]
]
FORMS += [
    f"{name}({{}})" for name in ["sum", "min", "len", "abs", "round", "any", "lower", "amount", "date", "-"]
]
FORMS += [
    "round({}, {})",
    "add_days({}, {})",
    "max({}, {})",
    "({})[{}]",
    "[{}, {}]",
    "({}).qty",
    "[{} for code in {}]",
]


def _combined(inner):
    return st.builds(str.format, st.sampled_from(FORMS), inner, inner)


@pytest.mark.trial
@settings(max_examples=500)
@given(st.recursive(ATOMS, _combined, max_leaves=6) | st.text(max_size=20))
def test_any_expression_gives_a_value_or_a_worded_error(source):
    try:
        value(source, INPUT | {"many": [1, "x"]})
    except (BadInput, CheckError) as error:
        assert str(error)
