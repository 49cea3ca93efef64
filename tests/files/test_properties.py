import csv
import io
import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import Item
from reviewloop.runtime.files.export import csv_lines
from tests.files.reading import items
from tests.files.test_xlsx import TABLE, saved, workbook

seeded = settings(derandomize=True, deadline=None, database=None)
texts = st.text(st.characters(codec="utf-8", exclude_characters="\0") | st.sampled_from(',;\t|"\r\n '))
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts,
    lambda inner: st.lists(inner) | st.dictionaries(texts, inner),
    max_leaves=5,
)
PIECES = [*',;\t"\r\n []{}:.1a', "draft", "reference", "items.qty", "sep=", '"input"', '{"input":', "1e9"]
near_misses = st.lists(st.sampled_from(PIECES), max_size=30).map(lambda pieces: "".join(pieces).encode())
WORKBOOK = saved(workbook(Orders=TABLE))


@seeded
@given(st.lists(st.tuples(values, st.none() | texts), min_size=1, max_size=3), st.booleans())
def test_json_round_trip(pairs, as_array):
    written = [{"input": {"a": value}, "draft": draft} for value, draft in pairs]
    lines = [json.dumps(item, ensure_ascii=False) for item in written]
    content = f"[{','.join(lines)}]" if as_array else "\n".join(lines)
    assert items("a.json", content) == [Item(**item) for item in written]


@seeded
@given(st.lists(st.tuples(texts, texts.filter(str.strip)), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_csv_round_trip(pairs, separator):
    file = io.StringIO()
    table = [["note", "reference", "draft"], *([note, "A", draft] for note, draft in pairs)]
    csv.writer(file, delimiter=separator).writerows(table)
    assert items("a.csv", file.getvalue()) == [Item({"note": note}, draft, "A") for note, draft in pairs]


@seeded
@given(texts)
def test_an_export_adds_at_most_an_apostrophe(text):
    [cell] = next(csv.reader(list(csv_lines(["a"], [[text]]))[1:]))
    assert cell in (text, f"'{text}")
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))


@settings(seeded, max_examples=500)
@given(st.sampled_from(["a.csv", "a.json", "a.xlsx"]), st.binary() | near_misses)
def test_any_bytes_are_read_or_refused(name, content):
    with suppress(BadInput):
        assert items(name, content)


@seeded
@given(st.integers(0, len(WORKBOOK)), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_is_read_or_refused(start, damage):
    with suppress(BadInput):
        assert items("a.xlsx", WORKBOOK[:start] + damage + WORKBOOK[start + len(damage) :])
