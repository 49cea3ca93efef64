from playwright.sync_api import expect

from reviewloop.runs.models import GatewayNote
from reviewloop.studio.editor_state import EditorState
from tests.browser.conftest import click
from tests.support.people import publish


def test_tools_get_their_rubrics_on_a_bad_day(site, admin):
    publish(slug="refunds", name="Refunds")
    chat = publish(gateway={"models": ["claude-*"]})
    GatewayNote.objects.create(rubric=chat, kind="tool", name="refund")

    def tools():
        return EditorState.of("invoice", admin.user).rules.gateway.tools

    page = site(admin)
    page.goto("/rubrics/invoice/connect/")
    click(page, "choose a rubric for it", "link")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    page.get_by_label("Rubric for refund").select_option("Refunds")
    page.get_by_label("Name of tool 2").fill("pay_*")
    page.get_by_label("Rubric for another tool").select_option("Refunds")
    GatewayNote.objects.create(rubric=chat, kind="tool", name="pay_out")
    with page.expect_navigation():
        page.get_by_role("button", name="Add another tool").dblclick()
    assert tools() == {"refund": "refunds", "pay_*": "refunds"}
    expect(page.get_by_label("Name of tool 4")).to_be_focused()
    expect(page.get_by_label("Rubric for pay_out").locator(":checked")).to_have_text("As its pattern says")

    other_tab.get_by_label("Fallback").fill("From the other tab")
    expect(other_tab.locator("#saving")).to_have_text("Not saved")
    other_tab.close()

    page.get_by_label("Rubric for pay_*").select_option("Not reviewed")
    click(page, "Connect", "link")
    page.go_back()
    expect(page.get_by_label("Rubric for pay_out")).to_have_value("")
    page.get_by_label("Fallback").fill("Sorry.")
    expect(page.locator("#saving")).to_have_text("Saved")
    assert tools() == {"refund": "refunds"}
