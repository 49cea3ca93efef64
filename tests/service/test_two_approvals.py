import pytest

from escalations.queries import stranded
from reviewloop.engine.rubrics.safeguards import changes_to_safeguards
from tests.support import invoice
from tests.support.invoice import ORDER, RIGHT, WRONG_TOTAL
from tests.support.people import finished, fresh, publish, work


def held(condition, **review):
    return finished(RIGHT, publish(review={"hold_when": "true", "two_approvals_when": condition} | review))


@pytest.mark.parametrize("condition", ["total > 100", "missing > 100"], ids=["true", "an error"])
def test_the_first_approval_releases_nothing_and_cannot_be_the_second(operator, colleague, condition):
    run = held(condition)
    first = operator.decide(operator.claim(), "approve").json()
    assert (first["status"], first["output"]) == ("escalated", None)
    [item] = colleague.get("/escalations").json()["items"]
    assert (item["kind"], operator.get("/escalations").json()["items"]) == ("second_look", [])
    assert operator.decide(item, "approve").status_code == 403
    assert "operator approved this" in colleague.web.get(f"/queue/{item['id']}/").text
    assert colleague.decide(item, "approve").json()["output"] == RIGHT
    assert run.decisions.count() == 2


def test_one_approval_will_do_if_it_is_false_of_the_text_that_is_released(operator):
    held("'Large' in draft")
    assert operator.decide(operator.claim(), "approve").json()["status"] == "approved"
    held("'Large' in draft")
    assert operator.decide(operator.claim(), "edit", text=f"{RIGHT} Large").json()["status"] == "escalated"
    assert len(stranded(None)) == 1


def test_an_edit_at_the_second_look_is_a_first_approval_again(operator, colleague):
    held("true")
    operator.decide(operator.claim(), "approve")
    assert (
        colleague.decide(colleague.claim(), "edit", text=f"{RIGHT} Thanks.").json()["status"] == "escalated"
    )
    assert colleague.post("/escalations/claim").status_code == 204
    assert operator.decide(operator.claim(), "approve").json()["output"] == f"{RIGHT} Thanks."


def test_mending_the_input_is_no_way_round_it(operator):
    rubric = publish(review={"two_approvals_when": "total > 100"})
    assert finished(RIGHT, rubric).status == "passed"  # no person released that
    run = finished(WRONG_TOTAL, rubric)
    patch = {"items": [*ORDER["items"], {"qty": 1, "unit_price": 20}]}
    operator.decide(operator.claim(), "send_back", reason="It was $140", input_patch=patch)
    work()
    assert (fresh(run).status, fresh(run).stop_reason) == ("escalated", "passed")
    assert operator.decide(operator.claim(), "approve").json()["status"] == "escalated"


@pytest.mark.parametrize(("now", "looser"), [(None, True), ("total > 500", True), ("total > 50", False)])
def test_the_gate_objects_to_a_looser_rule(now, looser):
    old, new = (invoice.rubric(review={"two_approvals_when": one}) for one in ("total > 100", now))
    [change] = changes_to_safeguards(old, new)
    assert (change.looser, "a second approval" in change.what) == (looser, True)
