from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.engine.yaml_files.writing import rewritten

SOURCE = """\
# For the shop
slug: a
loop:
  max_rounds: 3  # enough
criteria:
  - {id: one, check: length, max: 010}  # the first
  - id: two
    judge: no
"""


def changed(source, change):
    data = read_document(source).data
    change(data)
    text = rewritten(source, data)
    assert read_document(text).data == data
    return text


def test_only_what_changed_is_rewritten():
    assert changed(SOURCE, lambda data: None) == SOURCE
    assert changed(SOURCE, lambda data: data["loop"].update(max_rounds=5)) == SOURCE.replace(": 3", ": 5")


def test_a_moved_criterion_keeps_its_comment():
    assert changed(SOURCE, lambda data: data["criteria"].reverse()).endswith("max: 010}  # the first\n")


def test_a_change_does_not_travel_through_an_alias():
    changed("a: &same {n: 1}\nb: *same\nc: {<<: *same}\n", lambda data: data["a"].update(n=2))


TEXTS = st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=12
) | st.sampled_from(
    [
        "tRue",
        "120",
        "1.50",
        "~",
        "",
        " x",
        "a: b",
        "- x",
        "x\n",
        "\nx",
        "a\n  b\n\n",
        "[a]",
        "2027-03-14",
        "<<",
        "a?",
    ]
)
SCALARS = TEXTS | st.booleans() | st.integers(-999, 999) | st.sampled_from([Decimal("0.50"), None])
DATA = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner)
)


@pytest.mark.trial
@pytest.mark.parametrize("source", [SOURCE, '{"slug": "a", "criteria": [{}]}'])
@given(value=DATA)
def test_whatever_is_written_reads_back(source, value):
    changed(source, lambda data: data.update(slug=value) or data["criteria"][0].update(max=value))


def test_the_comment_above_an_entry_goes_where_the_entry_goes():
    one, two, three = (f"  # about {id}\n  - id: {id}\n    judge: Fine.\n" for id in ("one", "two", "three"))
    source, end = f"criteria:\n{one}{two}{three}", "# the end\nslug: a\n"
    assert changed(source + end, lambda data: data["criteria"].pop(1)) == f"criteria:\n{one}{three}{end}"
    assert changed(source, lambda data: data["criteria"].reverse()) == f"criteria:\n{three}{two}{one}"


def test_a_sentence_with_commas_needs_no_quotes():
    source = "a: {judge: Warm, short, and kind., fix: x, weight: }  # kept\n"
    assert read_document(source).data == {
        "a": {"judge": "Warm, short, and kind.", "fix": "x", "weight": None}
    }
    assert "# kept" in changed(source, lambda data: data.update(b=1))
    assert read_document("{phrases: sale, promo code}").data == {"phrases": "sale", "promo code": None}
