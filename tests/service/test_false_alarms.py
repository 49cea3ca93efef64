"""A name or term that operators keep marking as a false alarm is offered for its criterion to accept."""

import pytest

from escalations.actions.noting import mark_wrong
from escalations.models import Escalation
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.rubrics import actions
from reviewloop.rubrics.models import Rubric
from tests.support.people import finished

PAGE = "/rubrics/shop/corrections/"
SOURCE = """\
slug: shop
criteria:
  # Nothing made up
  - id: names
    check: names_grounded
    sources: order  # and not the note
  - {id: numbers, check: numbers_grounded, sources: order, accept: two weeks}
"""
OFFER = {"way": "accept", "text": "Kestrel Rewards", "criterion": "names"}
JOIN = "You can join Kestrel Rewards today."
OVERRIDE = {"action": "approve", "override": True, "reason": "It is ours"}


@pytest.fixture
def decide(operator):
    def decide(references, draft=JOIN, input=None, source=SOURCE, wrong=None, **decision):
        if not Rubric.objects.exists():
            actions.publish(source, actor=None)
        for reference in references:
            run = finished(draft, Rubric.objects.get(), reference, {"order": "a lamp"} | (input or {}))
            if wrong is not None:
                mark_wrong(Escalation.objects.get(run=run), 1, wrong, actor=operator.user)
            assert operator.decide(operator.claim(), **(decision or OVERRIDE)).status_code == 200

    return decide


def offered(admin):
    groups = admin.web.get(PAGE).context["groups"]
    return [
        (offer.criterion, offer.text, len(group.remarks))
        for _, group, offers in groups
        for offer in offers
        if offer.way == "accept"
    ]


def draft_of(admin):
    return admin.web.get(PAGE).context["editor_state"].source


def test_a_term_is_offered_after_three_customers_and_goes_once_accepted(admin, decide):
    decide("AAB")
    assert offered(admin) == []
    decide("C", f"Ask for Ingrid. {JOIN}", wrong=1, action="reject", reason="No such person")
    assert offered(admin) == [("names", "Kestrel Rewards", 4)]
    for _ in range(2):
        assert admin.web.post(PAGE, OFFER).status_code == 302
    assert draft_of(admin) == SOURCE.replace("note\n", "note\n    accept: [Kestrel Rewards]\n")
    assert [title for title, *_ in admin.web.get(PAGE).context["groups"]] == ["Refused: No such person"]
    assert Rubric.objects.get().version.number == 1


def test_only_what_was_released_counts_and_no_amount_or_bare_number(admin, decide):
    kept = "Return it in 30 days for $40, or 15% off, or take thirty. We are open 24/7."
    decide("ABC", f"{kept} {JOIN}", **OVERRIDE | {"action": "edit", "text": f"{kept} Bye."})
    assert offered(admin) == [("numbers", "30 days", 3)]
    admin.web.post(PAGE, OFFER | {"text": "30 days", "criterion": "numbers"})
    assert "accept: [two weeks, 30 days]}" in draft_of(admin)


def test_a_term_that_is_upheld_as_often_is_not_offered(admin, decide):
    decide("ABC")
    decide("DE", action="edit", text="You can join today.")
    decide("F", f"{JOIN} It takes 9 days.", action="reject", reason="Too slow")
    assert offered(admin) == [("names", "Kestrel Rewards", 3)]
    decide("G", action="reject", reason="We have no such thing")
    assert offered(admin) == []


def test_a_term_is_offered_as_its_reader_sees_it(admin, decide):
    decide("ABC", "<p>Join <b>Caf&eacute;</b>\n Kestrel today.</p>", source=f"{SOURCE}format: html\n")
    assert offered(admin) == [("names", "Café Kestrel", 3)]


def test_a_customers_own_words_are_not_offered_but_the_models_earlier_ones_are(admin, decide):
    said = [{"role": "user", "text": "i am zofia"}, {"role": "assistant", "text": JOIN}]
    decide("A", f"{JOIN} It suits Zofia Nowak.", {"messages": said})
    decide("BC", f"{JOIN} It suits Zofia Nowak.")
    assert offered(admin) == [("names", "Kestrel Rewards", 3)]
    assert admin.web.post(PAGE, OFFER).status_code == 302


def test_erasure_takes_the_offer_back(admin, decide):
    decide("ABC")
    erase(Whose("A"), actor=None)
    assert (offered(admin), admin.web.post(PAGE, OFFER).status_code) == ([], 422)


def test_an_offer_needs_its_criterion_and_an_admin(admin, operator, decide):
    decide("ABC")
    assert operator.web.post(PAGE, OFFER).status_code == 403
    actions.publish("slug: shop\ncriteria: [{id: names, check: no_pii}]", actor=None)
    assert offered(admin) == []
    assert "no longer has a criterion" in admin.web.post(PAGE, OFFER).text
