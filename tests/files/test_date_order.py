import pytest

from reviewloop.engine.errors import BadInput
from reviewloop.runtime.files.items import read_items
from tests.support.invoice import rubric


def column(*cells, locale="en-US"):
    rows = read_items(
        "a.csv",
        "\n".join(["name,due", *(f"x,{cell}" for cell in cells)]).encode(),
        rubric=rubric(locale=locale),
    )
    return [row.item.input["due"] for row in rows]


def test_one_date_settles_the_order_of_its_column():
    assert column("02/04/2027", "14/03/2027", "") == ["2027-04-02", "2027-03-14", ""]
    assert column("3/14/27 9:30", "2/4/27", locale="en-GB") == ["2027-03-14 9:30", "2027-02-04"]


@pytest.mark.parametrize(
    ("cells", "locale"),
    [
        (["14/03/2027", "02/04/2027"], "en-GB"),
        (["14/03/2027", "04/04/2027"], "en-US"),
        (["14.3.27", "2.4.27"], "en-US"),
    ],
)
def test_what_the_locale_reads_rightly_stays_as_typed(cells, locale):
    assert column(*cells, locale=locale) == cells


def test_two_orders_in_one_column_are_named():
    with pytest.raises(BadInput, match=r"line 2: due is 14/03/2027.*03/15/2027 on line 3.*02/04/2027"):
        column("14/03/2027", "03/15/2027", "02/04/2027")
