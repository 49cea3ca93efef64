from urllib.parse import urljoin

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from escalations.models import Decision, Escalation, Label
from reviewloop.runs.models import Run
from tests.browser.conftest import press
from tests.support.invoice import NO_DATE, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.model_server import verdict
from tests.support.people import finished, fresh, publish, skip_waits, work
from tests.support.service import eventually


def held_rubric(**keys):
    return publish(review={"hold_when": "true"}, loop={"max_rounds": 1}, **keys)


def on_screen(page):
    return page.locator(".rail [aria-current] strong")


def pause(page):
    """As if a moment had passed: the same deciding key, pressed at once, counts as a double press."""
    page.evaluate("delete sessionStorage.lastDecision")


def read_then(page, key):
    pause(page)
    press(page, key)


def test_ten_mixed_items_by_keyboard_alone(site, operator, model, settings):
    settings.UNDO_SECONDS = 60
    model.writer, rubric = [RIGHT + " Thank you."], held_rubric(writer=WRITER)
    drafts = [WRONG_TOTAL, RIGHT, NO_DATE, "Spam", NO_DATE, RIGHT, WRONG_TOTAL, NO_DATE, RIGHT, WRONG_TOTAL]
    for number, draft in enumerate(drafts):
        finished(draft, rubric, reference=f"item-{number}")
    page = site(operator)
    keys = page.keyboard

    press(page, "j")
    press(page, "f")  # 0: the right value goes in, and it is released
    press(page, "Control+Enter")
    press(page, "a")  # 1: approved
    pause(page)
    keys.press("a")  # 2: refused, then overridden
    expect(page.get_by_role("alert")).to_contain_text("does not pass")
    keys.press("o")
    keys.type("She asked us to leave the date out")
    read_then(page, "Control+Enter")
    keys.press("x")  # 3: rejected
    keys.press("3")
    press(page, "Control+Enter")
    keys.press("r")  # 4: sent back
    keys.type("Add the date, and say thanks")
    press(page, "Control+Enter")
    keys.press("x")  # 5: rejected by mistake, undone and approved
    keys.press("1")
    press(page, "Control+Enter")
    press(page, "z")
    expect(on_screen(page)).to_have_text("item-5")
    press(page, "a")
    keys.press("e")  # 6: typed over the marked words
    keys.type("$120")
    expect(page.locator("#findings")).to_contain_text("The checks pass")
    press(page, "Control+Enter")
    keys.press("m")  # 7: labelled, and skipped for now
    keys.type("No greeting")
    press(page, "Control+Enter")
    press(page, "s")
    press(page, "a")  # 8
    press(page, "f")  # 9
    press(page, "Control+Enter")
    page.get_by_role("button", name="Go back to the skipped").focus()
    press(page, "Enter")
    keys.press("e")  # 7 again
    keys.press("Control+End")
    keys.type(" and pay by March 14")
    read_then(page, "Control+Enter")
    expect(page.get_by_text("The queue is clear")).to_be_visible()

    skip_waits()
    work()
    runs = list(Run.objects.order_by("id"))
    assert [run.status for run in runs] == ["approved"] * 3 + ["rejected", "escalated"] + ["approved"] * 5
    assert [runs[n].texts.output for n in (0, 2, 6, 9)] == [RIGHT, NO_DATE, RIGHT, RIGHT]
    assert (runs[2].decisions.get().override, runs[3].decisions.get().reason) == (True, "Should not be sent")
    assert (runs[4].attempt, Label.objects.get().detail) == (2, "No greeting")


def test_two_operators_contend_for_an_item(site, operator, colleague):
    item = finished(WRONG_TOTAL).escalations.get()
    first, second = site(operator), site(colleague)
    first.goto(item.get_absolute_url())
    eventually(lambda: Escalation.objects.get().claimant)
    first.keyboard.press("e")
    first.keyboard.type("one hundred twenty dollars")
    second.goto(item.get_absolute_url())
    expect(second.locator("#claim")).to_have_text("operator is working on this item.")
    expect(second.get_by_role("button", name="Approve")).to_be_disabled()

    Escalation.objects.update(claimed_until=timezone.now())
    second.reload()
    eventually(lambda: Escalation.objects.get().claimant == colleague.user)
    first.keyboard.press("Control+Enter")
    expect(first.get_by_role("alert")).to_contain_text("colleague is working on this item.")
    assert "one hundred twenty dollars" in first.locator("#text").input_value()
    press(second, "f")
    press(second, "Control+Enter")
    assert Decision.objects.get().by == colleague.user


def test_a_double_press_or_a_held_key_decides_only_the_item_on_screen(site, operator):
    for name in ("first", "second", "third"):
        finished(RIGHT, held_rubric(), reference=name)
    page = site(operator)
    press(page, "j")
    with page.expect_navigation():
        page.evaluate(
            "for (const _ of [1, 2]) "
            "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'a', bubbles: true}))"
        )
    pause(page)
    page.evaluate(
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'a', bubbles: true, repeat: true}))"
    )
    page.keyboard.press("e")
    page.keyboard.type("axs")
    expect(on_screen(page)).to_have_text("second")
    assert Decision.objects.get().run.reference == "first"


def test_a_double_click_decides_nothing_on_a_page_whose_script_is_still_loading(site, operator):
    item = finished(RIGHT, held_rubric()).escalations.get()
    page = site(operator)
    held_back, sent = [], []
    page.route("**/app*.js", lambda route: held_back.append(route))
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    page.goto(urljoin(page.url, item.get_absolute_url()), wait_until="commit")
    button = page.locator("#approve")
    expect(button).to_be_visible()
    box = button.bounding_box()
    page.mouse.dblclick(box["x"] + 10, box["y"] + 10)
    page.wait_for_timeout(300)
    assert (len(held_back), sent, Decision.objects.count()) == (1, [], 0)
    held_back[0].continue_()
    button.click()
    eventually(Decision.objects.exists)


@pytest.mark.smoke
def test_exactly_the_wrong_words_are_marked(site, operator):
    item = finished("👍\r\n👩‍👩‍👧 Total $140\r\nThanks").escalations.get()
    page = site(operator)
    page.goto(item.get_absolute_url())
    expect(page.locator("#marked mark")).to_have_text(["$140"])
    page.keyboard.press("e")
    page.keyboard.type("$150 or $160")
    expect(page.locator("#marked mark")).to_have_text(["$150"])
    expect(page.locator("#text")).to_have_value("👍\n👩‍👩‍👧 Total $150 or $160\nThanks")


def test_a_text_that_the_judge_fails_comes_back_while_the_next_is_on_screen(site, operator, model):
    model.judge, rubric = [verdict(tone="Pay at")], publish(TONE)
    first = finished(WRONG_TOTAL, rubric, "first")
    finished(NO_DATE, rubric, "second")
    page = site(operator)
    for key in ("j", "f", "Control+Enter"):
        press(page, key)
    expect(on_screen(page)).to_have_text("second")
    expect(page.locator("#pending")).to_contain_text("It is being checked")
    work()
    expect(page.get_by_role("alert")).to_contain_text("first came back")
    press(page, "b")
    expect(page.locator("#marked mark")).to_have_text("Pay at")
    pause(page)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#asking")).to_contain_text("Overrule the judge?")
    press(page, "Control+Enter")
    skip_waits()
    work()
    assert (fresh(first).texts.output, first.decisions.get().overruled) == (RIGHT, ["tone"])


def test_the_override_names_what_the_edit_breaks_too(site, operator):
    run, page = finished(WRONG_TOTAL), site(operator)
    press(page, "j")
    page.keyboard.press("e")
    page.locator("#text").fill(f"{WRONG_TOTAL} With a discount.")
    expect(page.locator("#waivers label")).to_have_count(2)
    for key in ("Escape", "o", "1"):
        page.keyboard.press(key)
    page.locator("#override textarea").fill("Agreed by phone")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#override [value=no_discount]")).to_be_focused()
    page.keyboard.press("2")
    press(page, "Control+Enter")
    assert run.decisions.get().overridden == ["total", "no_discount"]


def test_a_rejection_in_a_second_tab_replaces_the_release(site, operator):
    run, page = finished(WRONG_TOTAL), site(operator)
    press(page, "j")
    other = page.context.new_page()
    with other.expect_response("**/hold/"):
        other.goto(page.url)
    press(page, "f")
    press(page, "Control+Enter")
    other.keyboard.press("x")
    other.keyboard.press("1")
    press(other, "Control+Enter")
    expect(other.locator("main")).to_contain_text("your earlier decision is undone")
    skip_waits()
    work()
    assert fresh(run).status == "rejected"
