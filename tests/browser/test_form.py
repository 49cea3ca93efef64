"""The desk, for a draft that is data."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from reviewloop_client import Client

from escalations.models import Decision
from tests.browser.conftest import press
from tests.support.documents import EXTRACTION, MISREAD, READ_RIGHT, SAMPLE_PDF
from tests.support.people import finished, publish
from tests.support.service import eventually

DRAFT = """{"id": 12345678901234567890, "total": 1.50, "paid": false, "__proto__": "<b>x</b>",
"lines": [{"item": "wax", "n": 2}, {"item": "wicks", "n": 33}]}"""
GROUNDED = {"id": "grounded", "check": "fields_grounded", "sources": "document", "fields": ["total", "lines"]}
INPUT = {"document": "wax 2, wicks 3, jars 7, in all 4.904,94"}


@pytest.mark.audit
def test_a_wrong_total_is_marked_on_its_page_and_mended_in_two_keys(installation, model, window):
    installation.env |= model.env
    model.writer = [json.dumps(MISREAD)]
    installation.cli("import_rubric", installation.file("rubric.yaml", EXTRACTION))
    installation.cli("add_user", "olga", "--role", "operator")
    api = installation.api()
    installation.start()
    client = Client(installation.url, api.headers["authorization"].split()[1])
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(client.review, "invoice-extraction", {}, files=[SAMPLE_PDF], wait_for_person=60)
        eventually(lambda: api.get("/escalations").json()["items"])
        page = window(installation.url, "olga")
        press(page, "j")
        expect(page.get_by_label("Total", exact=True)).to_have_attribute("aria-invalid", "true")
        page.wait_for_function("() => document.querySelector('.paper img').naturalWidth")
        marked = page.locator("rect.right.chosen")
        # The generator prints the total's line 90 points below the last row, and ends it at 539 of 595.
        left, top, width, height = (
            float(marked.get_attribute(name)) for name in ("x", "y", "width", "height")
        )
        assert (left + width, top + height) == pytest.approx((539 / 595, 1 - 370 / 842), abs=0.012)
        press(page, "f")
        press(page, "Control+Enter")
        assert waiting.result().data == READ_RIGHT


def test_a_form_without_a_schema_changes_only_what_is_typed(site, operator):
    finished(DRAFT, publish(criteria=[GROUNDED], format="json"), input=INPUT)
    page = site(operator)
    press(page, "j")
    expect(page.locator("#fields .note")).to_have_count(2)
    page.keyboard.press("e")
    page.keyboard.type("1,234")
    assert page.get_by_label("Total").evaluate("box => box.validationMessage").startswith("Write a number")
    page.get_by_label("Total").fill("€ 4.904,94")
    expect(page.locator("#fields .note")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.get_by_label("N, row 2")).to_be_focused()
    page.keyboard.type("3")
    page.get_by_label("Paid").select_option("yes")
    page.get_by_label("Remove row 1").click()
    page.get_by_role("button", name="Add a row").click()
    page.keyboard.type("jars")
    page.get_by_label("N, row 2").fill("7")
    expect(page.locator("#findings")).to_contain_text("The checks pass")
    expect(page.locator("#changes")).to_contain_text("4904.94")

    page.reload()
    expect(page.get_by_label("Item, row 2")).to_have_value("jars")
    page.keyboard.press("v")
    typed = page.locator("#text").input_value()
    page.locator("#text").fill(typed[:-1])
    page.keyboard.press("Escape")
    page.keyboard.press("v")
    expect(page.locator("#notices")).to_contain_text("not valid JSON")
    page.locator("#text").fill(typed)
    press(page, "Control+Enter")
    decision = Decision.objects.get()
    assert json.loads(decision.text) == json.loads(DRAFT) | {
        "total": 4904.94,
        "paid": True,
        "lines": [{"item": "wicks", "n": 3}, {"item": "jars", "n": 7}],
    }
    assert decision.fields_changed[:2] == ["total", "paid"]


def test_each_value_keeps_its_type_and_a_removed_row_comes_back(site, operator):
    lines = [{"sku": 12, "n": 2}, {"sku": "0077", "n": "n/a"}]
    schema = {"properties": {"total": {"type": "number"}}}
    rubric = publish(criteria=[GROUNDED | {"fields": ["total"]}], format="json", schema=schema)
    finished(json.dumps({"total": "7", "lines": lines}), rubric, input=INPUT)
    page = site(operator)
    press(page, "j")
    page.keyboard.press("a")
    expect(page.get_by_role("alert")).to_contain_text("does not pass")
    total = page.get_by_label("Total")
    for typed, valid in {"12 50": False, "12€50": False, "1 250,5 €": True, "-$ 5": True, "7": True}.items():
        total.fill(typed)
        assert total.evaluate("box => box.validity.valid") == valid, typed
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_label("Remove row 1").click()
    page.get_by_label("Sku, row 1").fill("78")
    page.get_by_role("button", name="Bring back row 1").click()
    page.get_by_label("N, row 1").fill("3")
    press(page, "Control+Enter")
    lines = [{"sku": 12, "n": 3}, {"sku": "78", "n": "n/a"}]
    assert json.loads(Decision.objects.get().text) == {"total": 7, "lines": lines}
