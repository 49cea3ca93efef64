"""Every form that the routes lead to: with the server away, with a stale sign-in, and sent twice at once."""

import json
import re
from itertools import product
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import signals
from django.db import connection, transaction
from django.urls import resolve
from django.utils.timezone import now
from playwright.sync_api import expect

from escalations.actions.claiming import skip
from escalations.actions.noting import add_missed
from escalations.models import Bulk, Disagreement
from reviewloop.core import prices
from reviewloop.core.models import AuditEvent
from reviewloop.delivery.actions import add_webhook, address_events
from reviewloop.delivery.models import Delivery, Webhook
from reviewloop.engine.requests.item import Item
from reviewloop.pipelines import actions
from reviewloop.studio import cases, drafts, suggesting, trials
from reviewloop.studio.editor_state import EditorState
from reviewloop.trends.models import Alert
from tests.service.test_access import page_routes
from tests.support import invoice, pipelines
from tests.support.invoice import NO_DATE, ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.people import PASSWORD, case_of, finished, publish, work
from tests.support.service import eventually
from tests.support.shop_logs import as_lines, conversation

NEW_PASSWORD = "another horse entirely"
TYPED = {
    **dict.fromkeys(["reason", "comment", "detail", "note", "name", "add_token", "model"], "Typed"),
    **dict.fromkeys(["password", "old_password"], PASSWORD),
    **dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD),
    "username": "admin",
    "email": "admin@example.com",
    "url": "https://hooks.example/another",
    "input": json.dumps(ORDER),
    "output": "2",
    "text": "Be brief.",
    "draft": f"{RIGHT} Typed",
    "policy": "Be kind.",
}
ITEMS = "orders.jsonl", json.dumps({"input": ORDER, "draft": f"{RIGHT} From a file"})
LOGS = "logs.jsonl", as_lines([conversation(1)])
FILES = {
    "import_rubric": ("new.json", invoice.source(slug="new")),
    "new_from_logs": LOGS,
    "start_suggesting": LOGS,
}
NOT_FOUND_HERE = {"keep_claim", "join_sign_on"}  # one is never a button, and the other needs a provider

BUTTONS = r"""() => [...document.querySelectorAll("button")].map((button) => {
    const {form, name, value} = button;
    if (button.type != "submit" || form?.getAttribute("method") != "post" || button.matches(":disabled")) {
        return null;
    }
    const url = new URL(button.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
    return [url.pathname, form.dataset.decision ?? "", name, value.replace(/[:\d].*/, "")];
})"""
FILL_IN = """(button, typed) => {
    button.closest("dialog")?.showModal();
    const controls = [...button.form.elements];
    controls.find((one) => one.name == "item" && one.type == "checkbox")?.click();
    for (const one of controls.filter((one) => one.type == "radio" && one.required)) one.click();
    for (const one of controls) {
        if (one.value || ["hidden", "file"].includes(one.type) || !(one.name in typed)) continue;
        one.value = one.type == "number" ? "1" : typed[one.name];
        one.dispatchEvent(new Event("input", {bubbles: true}));
    }
}"""
VALUES = """(button) => [...button.form.elements]
    .filter((one) => !one.matches("button, fieldset")).map((one) => [one.value, one.checked])"""
# What a double click, or a proxy that tries again, would do if the page did not hold the second back.
TWICE = """() => {
    const once = fetch;
    window.fetch = async (url, options) => {
        if (!options.headers["Form-Key"] || options.headers["Form-Outcome"]) return once(url, options);
        const both = await Promise.all([once(url, options), once(url, options)]);
        return both.find((answer) => answer.status == 201)
            ?? both.find((answer) => answer.status == 204) ?? both[0];
    };
}"""


@pytest.fixture
def addresses(admin, operator, model, settings):
    """Each route, with each of these objects that fits it. Between them they bring out every button."""
    settings.UNDO_SECONDS, settings.SENDS_EMAIL = 3600, True
    settings.UNDO_BULK_SECONDS = 3600
    webhook = add_webhook("https://hooks.example/never-called", actor=None)
    rubric = publish(TONE, writer=WRITER, loop={"max_rounds": 1})
    held = publish(slug="held", writer=WRITER, review={"hold_when": "true"})
    good, flawed = finished(RIGHT, held, "R-1"), finished(WRONG_TOTAL, rubric)
    rejected, skipped = (finished(NO_DATE, rubric).escalations.get() for _ in range(2))
    disputed, audited = (
        finished(RIGHT, publish(TONE, slug="audited", review={"audit_rate": 1})) for _ in "ab"
    )
    operator.decide({"id": disputed.escalations.get().pk, "version": 1}, "reject", verdicts={"tone": False})
    finished(NO_DATE, held, tags=["flood"])
    admin.post(
        "/escalations/bulk",
        {"action": "reject", "reason": "No", "filter": {"tag": "flood"}, "undoable": True},
    )
    suggesting.start("invoice", suggesting.Given("en-US", LOGS[0]), LOGS[1].encode(), actor=admin.user)
    failed = pipelines.start(
        {"id": "one", "value": "1"}, {"id": "two", "review": {"rubric": "held", "draft": "'x'"}}
    )
    work()
    operator.post(f"/runs/{failed.reviews.get().uid}/cancel")
    work()
    versions = [pipelines.publish(pipelines.prompt(name)) for name in "ab"]
    running = actions.start(versions[1], Item(ORDER), actor=None)
    comparison = actions.compare(*versions, [Item(ORDER)], actor=admin.user)
    admin.web.post(rejected.get_absolute_url(), {"action": "reject", "version": 1, "reason": "No"})
    skip(skipped, actor=admin.user)
    add_missed(skipped, 1, "", "Curt", actor=admin.user)
    address_events()
    Delivery.objects.filter(webhook=webhook).update(state="failed")
    Webhook.objects.update(gone_at=now())
    prices.set_price("local", input=1, output=2, actor=admin.user)
    for slug in ("held", "invoice"):
        cases.add(slug, [case := case_of(Item(ORDER, RIGHT), [], [])], actor=None)
    sample = {"sample_input": json.dumps(ORDER), "sample_draft": RIGHT}
    drafts.save(
        EditorState.of("invoice", admin.user),
        rubric.version.source.replace("warm", "kind"),
        1,
        seen=None,
        **sample,
    )
    drafts.save(
        EditorState.of("held", admin.user), held.version.source.replace("Invoice", "Mine"), 1, seen=None
    )
    publish(slug="held", writer=WRITER, review={"hold_when": "true"}, context="Theirs")
    trials.start("held", "cases", held.version.source, actor=admin.user)
    Alert.objects.create(rubric=rubric, criterion="total", baseline=0, began_at=now(), raised_at=now())
    items = [run.escalations.get().pk for run in (good, flawed, audited)]
    items += [Disagreement.objects.get().pk, Bulk.objects.get().pk]
    fits = {
        "uuid": [good.uid, failed.uid, running.uid],
        "slug": ["invoice", "held", "job", "default"],
        "int": dict.fromkeys([*items, operator.user.pk, case.pk, comparison.pk]),
    }
    urls = ["/admin/erasure/?reference=R-1", "/queue/"]
    for _, route in page_routes():
        for values in product(*(fits.get(kind, ["x"]) for kind in re.findall(r"<(\w+)", route))):
            urls.append("/" + re.sub("<.*?>", "{}", route).format(*values))
    return {url: admin.web.get(url) for url in urls}


class Database:
    """The live server's, which is put back as it was before each try."""

    def __init__(self):
        self.kinds = [kind for kind in apps.get_models(include_auto_created=True) if kind is not Session]
        self.rows = {kind: list(kind.objects.all()) for kind in self.kinds}
        self.requests = []
        signals.request_started.connect(self._started)
        signals.request_finished.connect(self._finished)

    def _started(self, **_):
        self.requests.append(1)

    def _finished(self, **_):
        self.requests[-1:] = []

    def put_back(self):
        eventually(lambda: not self.requests)
        with transaction.atomic(), connection.cursor() as cursor:
            for kind, rows in self.rows.items():
                cursor.execute(f"DELETE FROM {kind._meta.db_table}")
                kind.objects.bulk_create(rows)

    def effects(self):
        """Less what merely looking at a page, or typing in it, leaves behind."""
        eventually(lambda: not self.requests)
        incidental = ("AuditEvent", "SavedEdit", "RubricDraft")
        done = AuditEvent.objects.exclude(action__regex="seen|held").order_by("pk").values_list("action")
        return {k.__name__: k.objects.count() for k in self.kinds if k.__name__ not in incidental}, list(done)


def sign_in_elsewhere(page):
    page.request.get("/sign-in/")
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    form = {"username": "admin", "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert page.request.post("/sign-in/", form=form, max_redirects=0).status == 302


def open_page(page, url):
    page.goto(url)
    if page.locator("#news").count():  # the bulk action's toast comes a moment later
        page.locator("#news form").wait_for()


def filled_in(page, database, url, route, kind):
    page.goto("/healthz")
    page.evaluate("sessionStorage.clear()")
    database.put_back()
    sign_in_elsewhere(page)
    open_page(page, url)
    if route == "upload":  # its button comes with the preview
        choose_file(page.locator("[type=file]"), route)
        page.get_by_role("button", name="Submit 1 run").wait_for()
    button = page.locator("button").nth(page.evaluate(BUTTONS).index(kind)).element_handle()
    button.evaluate(FILL_IN, TYPED)
    if route != "upload" and (
        field := button.evaluate_handle("b => b.form.querySelector('[type=file]')").as_element()
    ):
        choose_file(field, route)
    return button


def choose_file(field, route):
    name, text = FILES.get(route, ITEMS)
    field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def press_twice(button):
    button.evaluate("button => [1, 2].forEach(() => button.form.requestSubmit(button))")


def send(page, button):
    """Agrees if it is asked. Returns once the page that follows is there."""
    page.evaluate("window.before = true")
    press_twice(button)
    asking = "document.querySelector('#asking[open] [value=yes]')"
    done = f"({asking}?.click(), !window.before || document.querySelector('#secret'))"
    page.wait_for_function(f"() => {done} && document.readyState == 'complete'", polling=20, timeout=15_000)


@pytest.mark.audit
@pytest.mark.parametrize("buttons", ["first", "other"])
def test_every_form_on_a_bad_day(site, admin, addresses, buttons):
    """The buttons that post to one route are parted into the first and the others."""
    page, forms = (
        site(admin),
        {("upload", "", "submit", "yes"): ("/runs/upload/", ["/runs/upload/", "", "submit", "yes"])},
    )
    for url, answer in addresses.items():
        if (
            answer.status_code == 200
            and answer["Content-Type"].startswith("text/html")
            and url != "/queue/news/"
        ):
            open_page(page, url)
            for kind in filter(None, page.evaluate(BUTTONS)):
                forms.setdefault((resolve(kind[0]).url_name, *kind[1:]), (url, kind))
    only_posted = {
        resolve(urlsplit(url).path).url_name for url, answer in addresses.items() if answer.status_code == 405
    }
    assert only_posted - {route for route, *_ in forms} == NOT_FOUND_HERE
    database = Database()

    for key, (url, kind) in forms.items():
        route = key[0]
        if (key == next(one for one in forms if one[0] == route)) != (buttons == "first"):
            continue
        print(url, kind)
        send(page, filled_in(page, database, url, route, kind))
        once = database.effects()

        button = filled_in(page, database, url, route, kind)
        before, typed = database.effects(), button.evaluate(VALUES)
        said = page.locator("#notices [data-topic=sent]")
        page.context.set_offline(True)
        press_twice(button)
        expect(said).to_contain_text("The server did not answer")
        expect(said).to_be_in_viewport()
        page.context.set_offline(False)
        if not getattr(resolve(kind[0]).func, "public", False):
            page.route(
                "**/*", lambda asked: asked.continue_() if asked.request.method == "POST" else asked.abort()
            )
            Session.objects.all().delete()
            press_twice(button)
            expect(said).to_contain_text("Your sign-in has expired. That was not done.")
            sign_in_elsewhere(page)
            page.unroute_all()
        assert (database.effects(), button.evaluate(VALUES)) == (before, typed)

        page.evaluate(TWICE)
        send(page, button)
        assert database.effects() == once
