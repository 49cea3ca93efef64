import json

from playwright.sync_api import expect

from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.rubrics.models import Rubric
from reviewloop.studio.models import RubricDraft, Trial
from tests.browser.conftest import click
from tests.support.invoice import ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.model_server import verdict
from tests.support.people import publish, work
from tests.support.service import eventually

BOOKING = {
    "service": "cleaning",
    "date": "2027-03-15",
    "time": "14:30",
    "link": "https://book.example.com/r/7",
}
GOOD = "Hi! Your cleaning is on March 15 at 2:30 pm. To reschedule: https://book.example.com/r/7"
DRAFTS = {
    GOOD: None,
    GOOD.replace("Hi!", "Hello, and thank you!"): None,
    GOOD.replace("March 15", "March 16"): "Date",
    GOOD.replace("2:30", "4:30"): "Time",
    GOOD.replace("Hi!", "Do not waste our time."): "Friendly tone",
}


def add_criterion(page, kind, **fields):
    page.get_by_label("Kind of criterion").select_option(kind)
    click(page, "Add criterion")
    card = page.locator(".criterion").last
    for label, value in fields.items():
        card.get_by_label(label).first.fill(value)
    return card


def let_the_worker_finish(page):
    eventually(Trial.objects.filter(status="queued").exists)
    with page.expect_navigation():
        work()


def test_an_admin_builds_proves_and_publishes_a_rubric_through_the_form(site, admin, model):
    def judge(asked):
        rude = next((words for words in ("waste", "wasting", "bothered") if words in asked.text), None)
        return verdict(tone=rude or True)

    model.judge = judge
    page = site(admin)
    click(page, "New rubric", "link")
    page.locator("#by-hand").get_by_label("Name").fill("Appointment")
    page.get_by_label("Sample input").fill(json.dumps(BOOKING))
    click(page, "Start the draft")
    assert set(BOOKING) <= {option.get_attribute("value") for option in page.locator("#names option").all()}

    card = add_criterion(page, "states_date", Name="Date", Id="date", Value="date(")
    expect(card).to_contain_text("is not an expression")
    expect(card.get_by_label("Value")).to_have_attribute("aria-invalid", "true")
    card.get_by_label("Value").fill("date")
    page.get_by_label("Sample draft").fill(GOOD.replace("March 15", "March 16"))
    expect(page.locator("#verdict mark")).to_have_text("March 16")
    expect(card).not_to_contain_text("is not an expression")
    expect(page.locator("#saving")).to_have_text("Saved")
    add_criterion(page, "states_time", Name="Time", Id="time", Value="time")
    add_criterion(page, "contains", Name="Service", Id="service", Value="service")
    add_criterion(page, "links", Name="Reschedule link", Id="link", Required="link")
    add_criterion(page, "judge", Name="Friendly tone", Id="tone", Judge="The message is friendly.")

    click(page, "Test cases", "link")  # at once, so what was just typed has to be saved on the way
    click(page, "Write one", "link")
    for draft, mistake in DRAFTS.items():
        page.get_by_label("Draft", exact=True).fill(draft)
        if mistake:
            page.get_by_label(mistake, exact=True).check()
        click(page, "Save and add another")
    click(page, "Test cases", "link")
    assert model.calls == []
    click(page, "Ask the judge: 3 calls, about $")
    let_the_worker_finish(page)
    expect(page.locator("#cases tbody .chip")).to_have_text(["passes"] * 2 + ["caught"] * 3)
    expect(page.locator("#agreement strong")).to_have_text(["3", "0", "0", "2", "1.00"])

    click(page, "Publish…", "link")
    click(page, "Ask the judge")
    let_the_worker_finish(page)
    page.get_by_label("What changed").fill("First version")
    click(page, "Publish")
    expect(page.locator("main")).to_contain_text("Published version 1.")
    assert read_document(Rubric.named("appointment", None).version.source).data["criteria"] == [
        {"id": "date", "name": "Date", "check": "states_date", "value": "date"},
        {"id": "time", "name": "Time", "check": "states_time", "value": "time"},
        {"id": "service", "name": "Service", "check": "contains", "value": "service"},
        {"id": "link", "name": "Reschedule link", "check": "links", "required": "link"},
        {"id": "tone", "name": "Friendly tone", "judge": "The message is friendly."},
    ]


def test_the_whole_loop_is_tried_on_the_sample(site, admin, model):
    model.writer = [RIGHT]
    publish(TONE, writer=WRITER)
    page = site(admin)
    page.goto("/rubrics/invoice/yaml/")
    page.get_by_label("Due date").fill(ORDER["due_date"])
    click(page, "Edit as JSON")
    assert json.loads(page.get_by_label("Sample input").input_value()) == {"due_date": ORDER["due_date"]}
    page.get_by_label("Sample input").fill(json.dumps(ORDER))
    page.get_by_label("Sample draft").fill(WRONG_TOTAL)
    expect(page.locator("#verdict mark")).to_have_text("$140")
    click(page, "Try the whole loop up to 5 calls, about $")
    work()
    expect(page.locator("#trial")).to_contain_text("Passed; the best draft is round 2")


def test_a_second_window_does_not_overwrite_the_first_unasked(site, admin):
    publish()
    first, second = site(admin), site(admin)
    for page in (first, second):
        page.goto("/rubrics/invoice/")
    first.get_by_label("Context").fill("From the first")
    expect(first.locator("#saving")).to_have_text("Saved")
    second.get_by_label("Context").fill("From the second")
    expect(second.locator("#saving")).to_have_text("Not saved")
    assert "From the first" in RubricDraft.objects.get().source
    click(second, "Keep this window’s")
    assert "From the second" in RubricDraft.objects.get().source
