"""The queue and the desk while things happen around them."""

import re

from playwright.sync_api import expect

from escalations.grouping import FLOOD
from escalations.models import Decision, SavedEdit
from reviewloop.engine.requests.request import USER_TEXT
from reviewloop.runs.models import Run
from tests.browser.conftest import click, press
from tests.service.test_right_item_first import CALL
from tests.support.invoice import NO_DATE, RIGHT, TONE
from tests.support.model_server import verdict
from tests.support.people import finished, many_finished, publish, skip_waits, wait_for, work


def test_the_list_keeps_still_under_the_pointer_and_a_flood_takes_three_clicks(site, operator):
    many_finished(FLOOD, NO_DATE, publish(), terms=USER_TEXT)
    finished(NO_DATE, reference="INV-1")
    page = site(operator, viewport={"width": 375, "height": 740})
    rows = page.locator("#list tbody tr")
    expect(rows).to_have_text([re.compile("INV-1"), re.compile("10 items")])
    expect(rows.first).to_be_in_viewport()  # the filters are folded away
    rows.first.hover()
    place = rows.first.bounding_box()
    finished(NO_DATE, reference="INV-2", priority=1)
    expect(page.locator("#counts")).to_have_text("12 open", timeout=15_000)
    expect(page.get_by_role("button", name="Update")).to_be_visible()
    assert ("INV-1" in rows.first.inner_text(), rows.first.bounding_box()) == (True, place)
    page.mouse.move(0, 0)
    expect(rows.first).to_contain_text("INV-2")

    click(page, "Reject all", "link")
    page.get_by_label("Duplicate").click()
    click(page, "Reject 10 items")
    expect(rows).to_have_count(2)
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    skip_waits()
    work(count=False)
    assert Run.objects.filter(status="rejected").count() == FLOOD


def test_keys_switch_to_a_waiting_caller_comment_audit_and_search(site, operator, model):
    model.judge = [verdict(tone=True, short=True)]
    finished(NO_DATE)
    audit = finished(RIGHT, publish(TONE, {"id": "short", "judge": "It is short."}, review={"audit_rate": 1}))
    page = site(operator)
    press(page, "j")
    page.keyboard.press("e")
    page.keyboard.type("Unfinished ")
    page.keyboard.press("Escape")
    page.keyboard.press("c")
    page.keyboard.type("Is this right?")
    press(page, "Control+Enter")  # which must not release the edit
    expect(page.locator(".comment")).to_contain_text("Is this right?")

    wait_for(refund := finished(NO_DATE, **CALL))
    expect(page.get_by_role("alert")).to_contain_text("A caller is waiting", timeout=15_000)
    press(page, "w")
    assert page.url.endswith(refund.escalations.get().get_absolute_url())
    assert ("Unfinished" in SavedEdit.objects.get().text, Decision.objects.count()) == (True, 0)

    page.goto(audit.escalations.get().get_absolute_url())
    for key in "ynx":
        page.keyboard.press(key)
    press(page, "Control+Enter")
    assert Decision.objects.get().verdicts == {"tone": True, "short": False}

    page.keyboard.press("/")
    page.keyboard.type("march")
    press(page, "Enter")
    expect(page.locator("mark")).to_have_text(["March"])
