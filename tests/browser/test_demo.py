import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.model_server import Listener
from tests.support.service import eventually

EDITED = "We are sorry about your lamp. You can return both items for $48 (POL-114 v7)."


@pytest.fixture(autouse=True)
def in_the_demos_folder(installation, first_demo):
    installation.env["REVIEWLOOP_DATA_DIR"] += "/demo"


def test_the_page_finds_the_samples_three_stories_and_leads_to_a_marked_draft(installation, window):
    said = installation.start("serve", "--demo").said()
    page = window(installation.url, "manager", re.search(r"manager +with the password (\w+)", said)[1])
    expect(page.locator("canvas")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    with page.expect_navigation():
        page.get_by_label("Period").select_option(label="Last week")
    page.go_back()
    expect(page.locator("#period option:checked")).to_have_text("The last 30 days")
    page.get_by_role("link", name="Advice").click()
    expect(page.locator(".advice")).to_contain_text("link” survives every round")
    expect(page.locator(".advice")).to_contain_text("“Citations” and “Length” keep breaking each other")
    expect(page.locator(".alert")).to_contain_text(["Citations fails"])
    expect(page.locator(".alert")).to_contain_text("tagged help-centre")
    page.get_by_role("link", name="See the runs").click()
    page.locator("tbody tr", has_text="POL-114 v6").first.get_by_role("link").click()
    expect(page.locator(".round mark").first).to_have_text("POL-114 v6")
    expect(page.locator("main .chip", has_text="sample").first).to_be_visible()

    page.goto("/trends/?rubric=invoice-email")
    expect(page.locator("canvas").first).to_be_visible()
    assert page.evaluate("Object.keys(Chart.instances).length") == page.locator("canvas").count()

    page.goto("/runs/new/?sample=INV-1042")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#status")).to_have_text("passed", timeout=30_000)
    expect(page.locator(".round").nth(1)).to_contain_text("mended in code")
    expect(page.locator(".round").nth(2)).to_contain_text("recorded reply")


def test_a_ticket_goes_through_the_pipeline_and_a_persons_edit_to_its_receiver(installation, window):
    events = []
    with Listener(lambda path, headers, body: events.append(json.loads(body)) or (200, {}, "")) as receiver:
        installation.env["REVIEWLOOP_PRIVATE_HOSTS"] = "127.0.0.1"
        said = installation.start("serve", "--demo").said()
        installation.cli("add_webhook", receiver.url)
        page = window(installation.url, "operator", re.search(r"operator +with the password (\w+)", said)[1])
        for link in ("Pipelines", "Support ticket", "T-602"):
            page.get_by_role("link", name=link).click()
        page.get_by_role("button", name="Start").click()
        expect(page.locator("#status")).to_have_text("waiting", timeout=60_000)
        expect(page.locator(".step.is-done[data-step]")).to_have_count(6)
        pipeline_run = page.url
        page.locator("[data-step='facts.paid']").click()
        expect(page.locator("#opened")).to_contain_text("48")

        page.get_by_role("link", name="Review it").click()
        page.get_by_role("button", name="Edit").first.click()
        page.locator("#text").fill(EDITED)
        with page.expect_navigation():
            page.get_by_role("button", name="Release my edit").click()
        page.goto(pipeline_run)
        expect(page.locator("#output")).to_have_text(EDITED, timeout=30_000)
        expect(page.locator("main")).to_contain_text("released by a review")
        [done] = eventually(lambda: [event["data"] for event in events if event["type"] == "pipeline.done"])
    assert (done["output"], done["checked"], done["usage"]["recorded"]) == (EDITED, True, True)
