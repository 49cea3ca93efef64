"""Each page, filled with hostile text: it stays text, axe finds nothing grave, and a phone can show it."""

import csv
import io
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe

from escalations.grouping import FLOOD
from escalations.models import Disagreement
from reviewloop.delivery.actions import add_webhook, address_events
from reviewloop.engine.requests.item import Item
from reviewloop.pipelines import actions
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Submission
from reviewloop.runs.intake import submit_batch
from reviewloop.studio import cases, drafts, suggesting
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import Change
from tests.support import invoice, pipelines
from tests.support.invoice import ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.model_server import verdict
from tests.support.people import case_of, finished, many_finished, publish, work
from tests.support.service import eventually
from tests.support.shop_logs import as_lines, call, conversation

HOSTILE = "=1+1 </textarea></script>\"'><img id=injected src=x onerror=alert(1)>{{ 7|add:42 }}"
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}  # all that a scheme can change
TOO_SMALL_FOR_A_THUMB = """[...document.querySelectorAll("button:not(.unseen), a.button")]
    .filter((one) => one.offsetHeight > 1 && Math.min(one.offsetHeight, one.offsetWidth) < 44)
    .map((one) => one.textContent)"""
LOOKS = [("light", 375, {}), ("dark", 1360, COLOUR_RULES), ("light", 1360, {})]


@pytest.fixture
def pages(admin, model):
    """Each page's address, and whether the hostile text shows on it."""
    model.writer, model.judge = [f"{RIGHT} {HOSTILE}"], [verdict(tone=HOSTILE)]
    forbids = {"id": "odd", "name": HOSTILE, "check": "forbids", "phrases": [HOSTILE], "severity": "warning"}
    rubric = publish(TONE, forbids, writer=WRITER, name=HOSTILE)
    add_webhook("https://hooks.example/never-called", actor=None)
    item = Item(ORDER | {HOSTILE: HOSTILE}, f"{HOSTILE} {WRONG_TOTAL}", HOSTILE)
    batch = submit_batch(rubric, [Submission.new(item, tags=[HOSTILE])] * 2, HOSTILE, actor=admin.user)
    work()
    admin.decide(admin.claim(), "edit", text=f"{HOSTILE} {RIGHT}", reason=HOSTILE)
    waiting = finished(item.draft, rubric, HOSTILE, item.input).escalations.get()
    showing = [
        "/queue/",
        waiting.get_absolute_url(),
        "/runs/",
        batch.get_absolute_url(),
        "/batches/",
        "/rubrics/",
        "/admin/audit/",
    ]
    showing += [batch.runs.first().get_absolute_url(), "/trends/"]
    others = ["/runs/new/", "/runs/upload/", "/try/", "/rubrics/invoice/", "/sign-in/", "/nowhere/"]
    address_events()
    showing += ["/trends/?rubric=invoice", "/trends/?rubric=invoice&tab=queue"]
    showing += ["/trends/runs/?measure=failed_first:total"]
    showing += ["/admin/deliveries/", f"/admin/erasure/?{urlencode({'reference': HOSTILE})}"]
    others += ["/admin/", "/admin/users/", f"/admin/users/{admin.user.pk}/", "/admin/webhooks/", "/password/"]
    showing += team_pages(admin, model, waiting)
    showing += studio_pages(admin, model, batch.runs.first())
    showing += pipeline_pages(admin)
    others += ["/pipelines/-/new/?example", "/rubrics/-/new/", "/rubrics/-/prices/"]
    return dict.fromkeys(showing, True) | dict.fromkeys(others, False)


def team_pages(admin, model, waiting):
    admin.post(f"/escalations/{waiting.pk}/comments", {"text": HOSTILE})
    many_finished(FLOOD, HOSTILE, publish(slug="flood", name=HOSTILE))
    model.judge = [verdict(tone=True)]
    audited = publish(TONE | {"name": HOSTILE}, slug="audited", review={"audit_rate": 1})
    disputed, audit = (finished(f"{HOSTILE} {RIGHT}", audited).escalations.get() for _ in range(2))
    admin.decide({"id": disputed.pk, "version": 1}, "reject", reason=HOSTILE, verdicts={"tone": False})
    lists = ["/search/?q=injected", "/queue/all/?rubric=flood", "/queue/disagreements/"]
    settling = Disagreement.objects.get().get_absolute_url()
    return [*lists, settling, audit.get_absolute_url(), "/trends/?rubric=audited&tab=judge"]


def studio_pages(admin, model, run):
    case = case_of(Item(ORDER, f"{HOSTILE} {RIGHT}", HOSTILE), [], [])
    cases.add("invoice", [case, cases.from_round(run, 1)], actor=None)
    changed = invoice.source({"id": "new", "name": HOSTILE, "check": "length", "max": 1}, name=HOSTILE)
    drafts.save(EditorState.of("invoice", admin.user), changed, 1, seen=None)
    model.judge = [verdict(tone=True)]
    finished(f"{HOSTILE} {RIGHT}", Rubric.named("invoice", None), HOSTILE)
    backtest = admin.web.post("/rubrics/invoice/backtests/").url
    logs = [conversation(number) | {"id": HOSTILE} for number in range(6)]
    logs[0]["messages"] += [
        call(HOSTILE, order_id="ORD-48200"),
        {"role": "assistant", "content": f"$7 {HOSTILE}"},
    ]
    given = suggesting.Given("en-US", HOSTILE, policy=HOSTILE)
    suggesting.start("invoice", given, f"{as_lines(logs)}{HOSTILE}".encode(), actor=admin.user)
    work()
    tabs = ["yaml", "cases", "planted", "backtests", "versions", "publish", "connect", "settings"]
    tabs += ["corrections", "improve", "suggestions"]
    opened = f"{backtest}?change={Change.objects.first().pk}"
    return [*(f"/rubrics/invoice/{tab}/" for tab in tabs), case.get_absolute_url(), opened]


def pipeline_pages(admin):
    branches = [
        {"id": "a", "prompt": {"instructions": HOSTILE}},
        {"id": "b", "value": "1", "when": repr(HOSTILE)},
    ]
    steps = [{"id": "both", "parallel": branches}, {"id": "reply", "review": {"rubric": "invoice"}}]
    first, second = (pipelines.publish(*some, name=HOSTILE) for some in (steps[:1], steps))
    item = Item(ORDER | {HOSTILE: HOSTILE}, None, HOSTILE)
    run, comparison = (
        actions.start(second, item, actor=None),
        actions.compare(first, second, [item], actor=admin.user),
    )
    work()
    tabs = ["/pipelines/", "/pipelines/job/", "/pipelines/job/edit/", "/pipelines/job/versions/"]
    return [*tabs, f"{run.get_absolute_url()}?step=both.a", comparison.get_absolute_url()]


def test_every_page_shows_text_as_text_and_fits_its_window(site, admin, pages):
    page = site(admin)
    for url, shows_text in pages.items():
        print(url)
        unfold(page, url)
        assert page.locator("#injected").count() == 0, url
        assert not shows_text or HOSTILE[:35] in page.locator("main").text_content(), url
        for width in (375, 1360):
            page.set_viewport_size({"width": width, "height": 800})
            eventually(lambda: page.evaluate("document.documentElement.scrollWidth <= innerWidth"), 10)
            assert width > 375 or page.evaluate(TOO_SMALL_FOR_A_THUMB) == [], url


@pytest.mark.audit
def test_every_page_is_accessible(site, admin, pages):
    page, faults = site(admin), []
    for url in pages:
        unfold(page, url)
        page.evaluate(Axe().axe_script)
        for scheme, width, rules in LOOKS:
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            options = {"resultTypes": ["violations"]} | rules
            for violation in page.evaluate("async o => (await axe.run(o)).violations", options):
                if violation["impact"] in ("serious", "critical"):
                    faults.append((url, scheme, width, violation["id"], violation["nodes"][0]["html"][:150]))
    assert faults == []


def unfold(page, url):
    page.goto(url)
    page.evaluate("for (const panel of document.querySelectorAll('#rounds')) panel.hidden = false")
    page.evaluate("document.querySelector('.criterion')?.toggleAttribute('open')")


@pytest.mark.trial
def test_every_export_is_inert_in_a_spreadsheet(admin, pages):
    batch = next(url for url in pages if url.startswith("/batches/") and url != "/batches/")
    for url in (f"{batch}results.csv", "/admin/audit/export.csv", "/trends/findings.csv"):
        text = b"".join(admin.web.get(url).streaming_content).decode("utf-8-sig")
        cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
        assert f"'{HOSTILE}" in cells
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
