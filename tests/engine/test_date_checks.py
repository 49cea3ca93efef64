import pytest

from tests.support.invoice import marks, result_of

STATES = {"check": "states_date", "value": "due"}
GROUNDED = {"check": "dates_grounded", "sources": "[due, note, today()]"}
INPUT = {"due": "2027-03-14", "note": "It shipped on February 2."}


@pytest.mark.parametrize("draft", ["March 14", "3/14/27", "Sunday, 14th March 2027", "2027-03-14"])
def test_a_date_is_stated(draft):
    assert marks(STATES, f"Due {draft}.", INPUT) == marks(GROUNDED, f"Due {draft}.", INPUT) == []


@pytest.mark.parametrize(
    ("said", "right"),
    [("March 15", "March 14"), ("3/14/2026", "3/14/2027"), ("Monday, March 14", "Sunday, March 14")],
)
def test_a_wrong_date_gets_the_right_one_in_its_own_style(said, right):
    [finding] = result_of(STATES, f"Sent on March 1, due {said}.", INPUT).findings
    assert (finding.detail, finding.replacement) == (f"says {said}; the due is {right}", right)
    assert marks(GROUNDED, f"Sent on March 1, due {said}.", INPUT) == [said]


def test_an_absent_date_is_given_in_the_fix():
    [finding] = result_of(STATES, "We may ship on February 2.", INPUT).findings
    assert finding.start is None
    assert "March 14, 2027" in finding.fix


def test_the_locale_orders_day_and_month():
    assert marks(STATES, "Due 04/03/2027", {"due": "2027-03-04"}, locale="en-GB") == []
    assert marks(STATES, "Due 04/03/2027", {"due": "2027-03-04"}) == ["04/03/2027"]


def test_a_date_that_cannot_exist():
    assert "not a real date" in result_of(GROUNDED, "Due February 30, 2027", INPUT).findings[0].detail


@pytest.mark.parametrize("value", ["14:30", "2:30 PM", "2027-03-14T14:30:00"])
def test_times(value):
    states = {"check": "states_time", "value": "at"}
    assert marks(states, "See you at 2:30 pm", {"at": value}) == []
    assert marks(states, "Um 14.30 Uhr", {"at": value}, locale="de") == []
    assert marks(states, "See you at 2:30 am", {"at": value}) == ["2:30 am"]
    assert marks(states, "See you soon", {"at": value}) == [None]
