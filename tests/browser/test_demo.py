import re

from playwright.sync_api import expect


def test_the_page_finds_the_samples_three_stories_and_leads_to_a_marked_draft(installation, window):
    said = installation.start("serve", "--demo").said()
    page = window(installation.url, "manager", re.search(r"manager +with the password (\w+)", said)[1])
    expect(page.locator(".advice")).to_contain_text("link survives every round")
    expect(page.locator(".advice")).to_contain_text("citations and length keep breaking each other")
    expect(page.locator(".alert")).to_contain_text(["citations fails"])
    expect(page.locator(".alert")).to_contain_text("share the tag help-centre")
    page.get_by_role("link", name="See the runs").click()
    page.locator("tbody tr", has_text="POL-114 v6").first.get_by_role("link").click()
    expect(page.locator(".round mark").first).to_have_text("POL-114 v6")
    expect(page.locator("main .chip", has_text="sample").first).to_be_visible()

    page.goto("/runs/new/?sample=INV-1042")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#status")).to_have_text("passed", timeout=30_000)
    expect(page.locator(".round").nth(1)).to_contain_text("recorded reply")
