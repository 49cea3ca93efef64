"""`reviewloop serve` as a process of its own, with its Celery worker and the real SDK."""

import json
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import click
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER, WRONG_TOTAL, WRONG_TOTAL_NO_DATE, source
from tests.support.model_server import Say
from tests.support.service import eventually


@pytest.mark.audit
def test_a_run_fills_in_live_and_an_escalation_reaches_the_trends(installation, model, window):
    installation.env |= model.env
    installation.cli("import_rubric", installation.file("rubric.json", source(writer=WRITER)))
    installation.cli("add_user", "olga", "--role", "operator")
    api = installation.api("mia", "manager")
    installation.start()
    page = window(installation.url, "olga", permissions=["clipboard-read", "clipboard-write"])

    def submit(draft):
        page.goto("/runs/new/")
        page.get_by_label("Input").fill(json.dumps(ORDER))
        page.get_by_label("Draft").fill(draft)
        page.get_by_role("button", name="Submit").click()

    may_revise = threading.Event()
    model.writer = [Say(RIGHT, until=may_revise), WRONG_TOTAL]
    submit(WRONG_TOTAL_NO_DATE)
    expect(page.locator(".round .findings li")).to_contain_text(
        ["Says $140; the total is $120", "March 14, 2027"]
    )
    expect(page.locator("#status")).to_have_text("running")
    may_revise.set()
    expect(page.locator("#status")).to_have_text("passed", timeout=30_000)
    expect(page.locator(".round").nth(1)).to_contain_text("fixed Total")
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == RIGHT

    submit(WRONG_TOTAL)
    page.get_by_role("link", name="Review it").click()
    page.get_by_role("button", name="Edit").first.click()
    page.locator("#text").fill(NO_DATE)
    page.get_by_role("button", name="Release my edit").click()
    expect(page.get_by_role("alert")).to_contain_text("does not pass")
    page.locator("#text").fill(RIGHT)
    page.get_by_role("button", name="Release my edit").click()
    expect(page.get_by_text("The queue is clear")).to_be_visible()
    page.close()  # the decision takes effect with no tab open
    assert api.get("/runs?status=approved").json()["items"] == []
    [run] = eventually(lambda: api.get("/runs?status=approved").json()["items"])
    assert api.get(f"/runs/{run['id']}").json()["output"] == RIGHT

    page = window(installation.url, "mia")
    click(page, "Invoice", "link")
    expect(page.locator("#criteria tr", has_text="total").locator("td").nth(1)).to_have_text("2")
