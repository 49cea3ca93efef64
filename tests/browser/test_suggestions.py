from playwright.sync_api import expect

from reviewloop.rubrics.models import Rubric
from tests.browser.conftest import click
from tests.browser.test_studio import let_the_worker_finish
from tests.support.shop_logs import LOGS, MANAGER, POLICY, rule, rules


def test_logs_and_a_policy_become_an_observing_rubric_with_no_yaml(site, admin, model):
    model.writer = [rules(rule())]
    page = site(admin)
    page.goto("/rubrics/")
    click(page, "New rubric", "link")
    form = page.locator("#from-logs")
    form.get_by_label("Name").fill("Candle shop")
    form.get_by_label("Logs").set_input_files(
        {"name": "sample.jsonl", "mimeType": "text/plain", "buffer": LOGS.encode()}
    )
    click(page, "Suggest criteria")
    let_the_worker_finish(page)

    page.get_by_label("Invents no name").uncheck()  # it stays so, and the policy's rules arrive ticked
    page.get_by_text("Add rules from a written policy").click()
    page.get_by_label("Your written policy").fill(POLICY)
    page.get_by_role("button", name="Propose rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("model calls, about $")
    click(page, "Ask the model")
    let_the_worker_finish(page)
    expect(page.locator("#uncovered")).to_contain_text(MANAGER)

    hold = page.get_by_label("A person approves")
    page.get_by_label("It changes something: refund_order").uncheck()
    expect(hold).to_be_hidden()
    page.get_by_label("It changes something: refund_order").check()
    click(page, "Start observing")
    expect(page.get_by_text("It observes, and holds nothing back.")).to_be_visible()
    shop, refunds = (
        Rubric.named(slug, None).version.rules for slug in ("candle-shop", "candle-shop-refund-order")
    )
    assert (shop.gateway.mode, "names" in shop.by_id) == ("observe", False)
    assert (refunds.review.hold_when.source, "only_delivered_orders" in refunds.by_id) == (
        "data.amount > 100",
        True,
    )
