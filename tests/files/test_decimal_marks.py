import pytest

from reviewloop.engine.errors import BadInput
from reviewloop.runtime.files.items import read_items
from tests.support.invoice import rubric


def column(*cells, locale="en-US", separator=";"):
    lines = [f"name{separator}total", *(f"x{separator}{cell}" for cell in cells)]
    rows = read_items("a.csv", "\n".join(lines).encode(), rubric=rubric(locale=locale))
    return [row.item.input["total"] for row in rows]


def test_one_decimal_comma_settles_the_files_other_numbers():
    assert column("1.200", "€ 1.200", "1,250", "12,50") == ["1200", "€ 1200", "1.250", "12,50"]


@pytest.mark.parametrize(
    ("cells", "keys"),
    [
        (["1.200", "12.50"], {}),
        (["1.200"], {"locale": "de"}),
        (["1.200"], {"separator": ","}),
        (["0.125"], {}),
    ],
)
def test_what_is_not_in_doubt_stays_as_typed(cells, keys):
    assert column(*cells, **keys) == cells


@pytest.mark.parametrize("cells", [["7", "1.200"], ["7", "1,200"], ["1.5", "1.200", "2,50"]])
def test_a_number_with_two_readings_is_refused_with_its_line(cells):
    with pytest.raises(BadInput, match=r"line 3: total is 1[.,]200, .* could be 1200 or 1.2;"):
        column(*cells)
