"""Two tabs, two users, Back, an expired sign-in and a dropped connection."""

import json

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from escalations.models import Decision, Escalation, SavedEdit
from reviewloop.engine.requests.item import Item
from reviewloop.runs.models import RunTexts
from reviewloop.studio import cases
from reviewloop.studio.models import RubricDraft
from tests.browser.conftest import click, press, sign_in
from tests.support.invoice import NO_DATE, ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.model_server import verdict
from tests.support.people import case_of, finished, publish, work

PHONE = {"viewport": {"width": 375, "height": 700}}


@pytest.fixture
def desk(site, operator):
    """At an item whose total is wrong, and which the page has claimed."""
    item = finished(WRONG_TOTAL, publish(writer=WRITER, loop={"max_rounds": 1})).escalations.get()
    page = site(operator)
    with page.expect_response("**/hold/"):
        page.goto(item.get_absolute_url())
    return page


@pytest.fixture(autouse=True)
def _a_writer_is_set(model):
    pass


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def notices(page):
    return page.locator("#notices")


def type_edit(page, text, state="Saved"):
    page.keyboard.press("e")
    page.locator("#text").fill(text)
    expect(page.locator("#saving")).to_have_text(state)


def test_an_edit_is_saved_once_one_has_signed_in_again_in_another_tab(desk):
    type_edit(desk, RIGHT)
    Session.objects.all().delete()
    desk.locator("#text").fill(f"{RIGHT} And $999.")
    expect(notices(desk)).to_contain_text("Your sign-in has expired")
    expect(desk.locator("#findings")).to_have_text("Not checked.")
    sign_in(another_tab(desk), "operator")
    expect(desk.locator("#saving")).to_have_text("Saved")
    assert (SavedEdit.objects.get().text, notices(desk).text_content()) == (f"{RIGHT} And $999.", "")


def test_a_release_while_the_server_is_away_is_not_lost(desk):
    desk.context.set_offline(True)
    type_edit(desk, RIGHT, "Not saved")
    desk.keyboard.press("Control+Enter")
    expect(notices(desk)).to_contain_text("may not have been done")
    desk.context.set_offline(False)
    expect(notices(desk)).to_contain_text("That was not done. Send it again.")
    expect(desk.locator("#findings")).to_contain_text("The checks pass")
    click(desk, "Release my edit")
    assert Decision.objects.get().text == RIGHT


def lose_the_answer(page, url):
    """The server acts, and the connection is gone from then on."""
    page.route(url, lambda route: (route.fetch(), page.context.set_offline(True), route.abort()), times=1)


def test_a_release_whose_answer_is_lost_is_found_out_and_later_words_are_shown(desk):
    type_edit(desk, RIGHT)
    lose_the_answer(desk, desk.url)
    desk.keyboard.press("Control+Enter")
    expect(notices(desk)).to_contain_text("may not have been done")
    type_edit(desk, f"{RIGHT} Later", "Not saved")
    with desk.expect_navigation():
        desk.context.set_offline(False)
    expect(desk.locator("main")).to_contain_text("already gone through")
    expect(notices(desk).locator(".apart")).to_have_text(f"{RIGHT} Later")
    assert Decision.objects.get().text == RIGHT


def test_what_is_typed_while_a_criterion_is_being_added_stays_in_its_field(site, admin):
    publish()
    page = site(admin)
    page.goto("/rubrics/invoice/")
    lose_the_answer(page, "**/rubrics/invoice/")
    page.get_by_role("button", name="Add criterion").click()
    expect(notices(page)).to_contain_text("may not have been done")
    page.get_by_label("Context").fill("Typed meanwhile")
    with page.expect_navigation():
        page.context.set_offline(False)
    expect(page.get_by_label("Context")).to_be_focused()
    expect(page.locator("#saving")).to_have_text("Saved")
    assert all(words in RubricDraft.objects.get().source for words in ("Typed meanwhile", "judge"))


@pytest.mark.parametrize(("url", "field"), [("/queue/next/", "#text"), ("/rubrics/invoice/", "#context")])
def test_a_reload_right_after_a_key_loses_nothing(site, admin, url, field):
    item, page = finished(WRONG_TOTAL).escalations.get(), site(admin)
    page.goto(item.get_absolute_url() if field == "#text" else url)
    page.route("**/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    with page.expect_navigation():
        page.locator(field).evaluate(
            "one => { one.value = 'Just typed'; one.dispatchEvent(new Event('input', {bubbles: true}));"
            " location.reload() }"
        )
    expect(page.locator(field)).to_have_value("Just typed")
    expect(page.locator("#saving")).to_have_text("Not saved")
    page.unroute_all()
    expect(page.locator("#saving")).to_have_text("Saved")
    assert "Just typed" in str([*SavedEdit.objects.values("text"), *RubricDraft.objects.values("source")])


def test_a_link_waits_for_a_slow_save_and_for_what_was_typed_during_it(site, admin):
    publish()
    page, held = site(admin), []
    page.goto("/rubrics/invoice/")
    page.route("**/rubrics/invoice/", lambda route: held.append(route), times=1)
    with page.expect_request("**/rubrics/invoice/"):
        page.get_by_label("Context").fill("First")
    page.get_by_label("Context").fill("Second")
    with page.expect_navigation():
        page.get_by_role("link", name="YAML").click(no_wait_after=True)
        held[0].continue_()
    assert "Second" in page.locator("#source").input_value()


def test_a_send_back_survives_an_expired_sign_in_and_an_undo(desk, settings):
    settings.UNDO_SECONDS, mended = 60, json.dumps(ORDER | {"due_date": "2031-01-01"}, indent=2)
    dialog = desk.locator("#send-back")
    desk.keyboard.press("r")
    desk.keyboard.type("The date moved")
    dialog.get_by_text("Mend the input").click()
    dialog.get_by_label("The input, as JSON").fill("{oops")
    desk.keyboard.press("Control+Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("The input: This is not JSON")
    dialog.get_by_label("The input, as JSON").fill(mended)
    Session.objects.all().delete()
    desk.keyboard.press("Control+Enter")
    expect(dialog.locator("[data-topic=sent]")).to_contain_text("Your sign-in has expired")
    click(desk, "Sign in again", "link")
    sign_in(desk, "operator")
    expect(dialog).to_contain_text("That was not done. What you typed is back in place.")
    press(desk, "Control+Enter")
    assert Decision.objects.get().input_patch == {"due_date": "2031-01-01"}
    press(desk, "z")
    desk.keyboard.press("r")
    expect(dialog.get_by_label("What should change?")).to_have_value("The date moved")
    expect(dialog.get_by_label("The input, as JSON")).to_have_value(mended)


def test_what_was_typed_comes_back_to_its_typist_and_never_to_the_next_user(site, operator, colleague):
    publish()
    page = site(operator)
    page.goto("/runs/new/")
    page.get_by_label("Draft", exact=True).fill("Dear Zelda")
    left_open = another_tab(page)
    left_open.get_by_label("Draft", exact=True).fill("Dear Zelda")
    Session.objects.all().delete()
    page.get_by_role("button", name="Submit").click()
    click(page, "Sign in again", "link")
    sign_in(page, "operator")
    expect(notices(page)).to_contain_text("That was not done.")
    expect(page.get_by_label("Draft", exact=True)).to_have_value("Dear Zelda")
    click(page, "Sign out")
    with left_open.expect_navigation():
        sign_in(page, "colleague")
    page.go_back()
    page.go_back()
    for tab in (page, left_open):
        expect(tab.get_by_label("Draft", exact=True)).to_have_value("")
        assert "Zelda" not in tab.evaluate("JSON.stringify(sessionStorage)")


@pytest.mark.parametrize(
    ("button", "kept"), [("Keep this window’s", "Second"), ("Take the other’s", "First")]
)
def test_a_second_tab_shows_both_edits_and_lets_one_choose(desk, button, kept):
    second = another_tab(desk)
    type_edit(desk, "First")
    type_edit(second, "Second", "Not saved")
    expect(second.locator("#elsewhere :is(del, ins)")).to_have_text(["First", "Second"])
    assert SavedEdit.objects.get().text == "First"
    click(second, button)
    expect(second.locator("#text")).to_have_value(kept)


def test_a_page_that_is_out_of_date_says_so_and_keeps_the_edit_in_sight(desk, admin):
    desk.context.set_offline(True)
    type_edit(desk, "Only in this tab", "Not saved")
    Escalation.objects.update(claimant=None, claimed_until=None)
    admin.decide(admin.claim(), "edit", text=RIGHT)
    desk.context.set_offline(False)
    desk.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(notices(desk)).to_contain_text("This page is out of date")
    expect(desk.locator("#saving")).to_have_text("Saved")
    expect(desk.locator("#release")).to_be_disabled()
    click(desk, "Reload", "link")
    expect(desk.locator("#marked")).to_have_text(RIGHT)
    expect(desk.locator("main")).to_contain_text("Only in this tab")


def test_back_after_a_release_shows_it_as_decided(desk, settings):
    settings.UNDO_SECONDS = 60
    press(desk, "f")
    press(desk, "Control+Enter")
    desk.go_back()
    expect(desk.locator("h1")).to_have_text("operator edited it.")
    expect(desk.get_by_role("button", name="Reject")).to_be_disabled()
    expect(desk.get_by_role("button", name="Undo")).to_be_enabled()


@pytest.mark.smoke
def test_the_main_button_is_one_that_will_work(desk):
    main = desk.locator(".decide .primary:visible")
    expect(main).to_contain_text(["Fix"])
    type_edit(desk, NO_DATE)
    expect(desk.locator("#release")).not_to_contain_class("primary")
    desk.locator("#text").fill(RIGHT)
    expect(main).to_contain_text(["Release my edit"])


def test_a_mended_file_is_read_again_and_a_double_click_submits_it_once(site, operator, tmp_path):
    publish()
    page, file = site(operator), tmp_path / "orders.csv"
    page.goto("/runs/upload/")
    for rows, shown in (("A,one\nB,two,extra", "line 3"), ("A,one\nB,two", "Submit 2 runs")):
        file.write_text(f"reference,draft\n{rows}\n")
        page.get_by_label("File").set_input_files(file)
        expect(page.locator("#preview")).to_contain_text(shown)
    file.write_text("reference,draft\nC,changed after the preview\n")
    page.context.set_offline(True)
    page.get_by_role("button", name="Submit 2 runs").click()
    expect(notices(page)).to_contain_text("The server did not answer")
    page.context.set_offline(False)
    with page.expect_navigation():
        page.get_by_role("button", name="Submit 2 runs").dblclick()
    assert sorted(RunTexts.objects.values_list("first_draft", flat=True)) == ["one", "two"]


def test_the_queues_ticks_on_a_phone(site, operator, colleague):
    item = finished(NO_DATE, reference="Hers").escalations.get()
    Escalation.objects.update(assignee=colleague.user)
    page = site(operator, **PHONE)
    expect(page.get_by_text("For colleague")).to_be_visible()
    page.get_by_label("Tick Hers").check()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Reject…").click()
    reject = page.locator("#bulk-reject").get_by_role("button", name="Reject")
    reject.click()
    expect(page.locator("#bulk-reject").get_by_role("alert")).to_contain_text("Give a reason.")
    page.get_by_label("Reason", exact=True).fill("Stale")
    reject.click()
    expect(page.locator("#asking")).to_contain_text("Hers is assigned to colleague.")
    page.keyboard.press("Escape")
    expect(reject).not_to_have_attribute("aria-busy", "true")
    assert (Escalation.objects.get().assignee, Decision.objects.count()) == (colleague.user, 0)
    page.keyboard.press("Control+Enter")
    page.locator("#asking[open]").wait_for()
    press(page, "Control+Enter")
    assert Decision.objects.get().escalation == item


def test_a_date_can_be_typed_and_a_faulty_import_stays_in_its_dialog(site, admin):
    publish()
    page = site(admin)
    page.goto("/trends/")
    page.get_by_text("Days and filters").click()
    page.get_by_label("From").press_sequentially("01022026")
    press(page, "Enter")
    assert "from=2026-01-02" in page.url
    page.goto("/rubrics/")
    page.get_by_role("button", name="Import").click()
    page.get_by_label("YAML or JSON file").set_input_files(
        {"name": "r.yaml", "mimeType": "", "buffer": b"a: ["}
    )
    page.locator("#import").get_by_role("button", name="Import").click()
    expect(page.locator("#import").get_by_role("alert")).to_contain_text("r.yaml: line 1")


def test_a_poll_stops_at_its_first_refresh(site, admin, model):
    model.judge = [verdict(tone=True)]
    publish()
    cases.add("invoice", [case_of(Item(ORDER, RIGHT), [], [])], actor=None)
    page, reloads, polls = site(admin), [], []
    page.goto("/rubrics/invoice/yaml/")
    page.locator("#source").fill(
        json.dumps(json.loads(page.locator("#source").input_value()) | {"criteria": [TONE]})
    )
    click(page, "Publish…", "link")
    click(page, "Ask the judge")
    page.route("**/publish/", lambda route: reloads.append(route))  # a slow server
    with page.expect_request("**/publish/"):
        work()
    page.on("request", lambda request: polls.append(request.url))
    page.wait_for_timeout(1500)  # two more polls would be due
    assert (len(reloads), [url for url in polls if "/trials/" in url]) == (1, [])
    reloads[0].continue_()
    expect(page.get_by_label("What changed")).to_be_visible()
