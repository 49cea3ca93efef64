"""Suggestions in the studio."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from reviewloop.core.teams import add_team
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.operations.retention import tidy_up
from reviewloop.rubrics import actions
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import intake
from reviewloop.runs.models import Run
from reviewloop.runs.uploaded_logs import survey
from reviewloop.studio.models import Logs, RubricDraft, Trial
from tests.support.editor import draft_of
from tests.support.model_server import Say
from tests.support.people import Person, skip_waits, work
from tests.support.shop_logs import LOGS, MANAGER, NO_COUPONS, POLICY, POLITE, rule, rules

pytestmark = pytest.mark.usefixtures("criteria_tried_once")

PAGE = "/rubrics/shop/suggestions/"
SECRETS = {"id": "mine", "check": "no_secrets"}


def upload(admin, logs=LOGS, **more):
    given = {"name": "Shop", "locale": "en-US", "logs": SimpleUploadedFile("logs.jsonl", logs.encode())}
    return admin.web.post("/rubrics/-/new/from-logs/", given | more)


def ticked(admin, *, without=()):
    """The form as the page has it."""
    shown = admin.web.get(PAGE).context
    keep = [one.key for _, each in shown["targets"] for one in each if one.name not in without]
    changes = [target.tool for target, _ in shown["targets"] if target.changes]
    return {"seen": shown["seen"], "keep": keep, "changes": changes, "models": "claude-*, gpt-*"}


def ask_for_rules(admin):
    admin.web.agree(f"{PAGE}policy/", {"seen": ticked(admin)["seen"], "policy": POLICY})
    work()
    return admin.web.get(PAGE)


def rules_of(slug):
    return Rubric.named(slug, None).version.rules


def published(**keys):
    actions.publish(json.dumps({"criteria": [SECRETS]} | keys), actor=None)


@pytest.fixture
def suggested(admin):
    assert upload(admin).url == PAGE
    work()


def test_logs_become_an_observing_gateway_with_what_was_ticked(admin, suggested):
    published(slug="shop-get-order")  # someone else's
    form = ticked(admin, without=["Invents no name"])
    assert admin.web.post(PAGE, form).url == "/rubrics/shop/connect/"
    shop = rules_of("shop")
    assert (shop.name, shop.gateway.mode, shop.gateway.models) == ("Shop", "observe", ["claude-*", "gpt-*"])
    assert ("ids" in shop.by_id, "names" in shop.by_id) == (True, False)
    assert shop.gateway.tools == {
        "get_order": "shop-get-order-2",
        "refund_order": "shop-refund-order",
        "*": "shop-other-tools",
    }
    assert rules_of("shop-refund-order").review.hold_when.source == "data.amount > 100"
    assert admin.web.post(PAGE, form).url == "/rubrics/shop/connect/"  # as after Back
    assert (Rubric.objects.count(), RubricDraft.objects.exclude(source=None).count()) == (5, 0)


def test_what_the_rubrics_have_is_not_offered_again(admin, suggested):
    admin.web.post(PAGE, ticked(admin, without=["Invents no name"]))
    stricter = Rubric.named("shop-refund-order", None).version.source.replace("> 100", "> 20")
    actions.publish(stricter, actor=None)
    assert [one.name for _, each in admin.web.get(PAGE).context["targets"] for one in each] == [
        "Invents no name"
    ]


def test_whoever_only_named_a_rubric_goes_on_from_what_a_colleague_published(admin, suggested):
    colleague = Person("colleague", "admin")
    logs = SimpleUploadedFile("logs.jsonl", LOGS.encode())
    colleague.web.post(f"{PAGE}start/", {"locale": "en-US", "logs": logs})
    work()
    form = ticked(admin)
    colleague.web.post(PAGE, ticked(colleague, without=["Invents no name"]))
    assert admin.web.post(PAGE, form).url == "/rubrics/shop/publish/"
    assert parse_rubric(draft_of(admin, "shop")).by_id.keys() - rules_of("shop").by_id.keys() == {"names"}


def test_a_tool_that_changes_nothing_gets_no_hold(admin, suggested):
    admin.web.post(PAGE, ticked(admin) | {"changes": []})
    assert rules_of("shop-refund-order").review.hold_when is None


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"keep": []}, "Tick at least one"),
        ({"models": " "}, "Name the models"),
        ({"seen": "0.0"}, "have changed"),
    ],
)
def test_a_form_that_cannot_be_kept_publishes_nothing(admin, suggested, changes, why):
    assert (why in admin.web.post(PAGE, ticked(admin) | changes).text, Rubric.objects.count()) == (True, 0)


def test_a_file_that_holds_no_logs_is_refused_at_once(admin):
    answer = upload(admin, "reference,draft\nA,Hi\n")
    assert (answer.status_code, "line 1: not valid JSON" in answer.text) == (422, True)
    assert not RubricDraft.objects.exists()


def test_a_published_rubric_learns_from_its_runs_and_changes_only_in_drafts(admin):
    published(slug="guard", format="json", review={"hold_when": "get(data, 'rush')"})
    published(slug="shop", gateway={"models": ["gpt-*"], "tools": {"refund_*": "guard"}})
    shop = Rubric.named("shop", None)
    intake.submit_logs(shop, survey("logs", LOGS.encode(), shop.version.rules), "logs", actor=admin.user)
    intake.admit_all()
    admin.web.post(f"{PAGE}start/", {"runs": ""})
    work()
    assert admin.web.post(PAGE, ticked(admin)).url == "/rubrics/shop/publish/"
    assert rules_of("shop") == shop.version.rules
    draft = parse_rubric(draft_of(admin, "shop"))
    assert (draft.gateway.mode, draft.gateway.models, [*draft.by_id][:2]) == (
        "enforce",
        ["gpt-*"],
        ["mine", "ids"],
    )
    refunds = rules_of(draft.gateway.rubric_for("refund_order"))  # it keeps what the pattern's rubric asked
    assert refunds.review.hold_when.source == "(get(data, 'rush')) or (data.amount > 100)"
    assert {"mine", "after_get_order"} < refunds.by_id.keys()
    erase(Whose(Run.objects.first().reference), actor=None)
    assert not Trial.objects.exists()


def test_the_policy_shows_its_price_and_then_what_nothing_covers(admin, model):
    upload(admin, policy=SimpleUploadedFile("policy.md", POLICY.encode()))
    work()
    model.writer = [rules(rule(quote="Refund at once.")), rules(rule())]
    assert NO_COUPONS in admin.web.get(PAGE).text
    asked = admin.web.post(f"{PAGE}policy/", {"seen": ticked(admin)["seen"], "policy": POLICY})
    assert (asked.status_code, "up to 33 model calls, about $" in asked.text, model.calls) == (428, True, [])
    assert ask_for_rules(admin).context["uncovered"] == [MANAGER, NO_COUPONS, POLITE]
    admin.web.post(PAGE, ticked(admin))
    assert "only_delivered_orders" in rules_of("shop-refund-order").by_id


def test_a_busy_model_costs_no_draft_twice(admin, model, suggested):
    model.writer = [rules(rule(rule="false")), Say(status=529), rules(rule())]
    ask_for_rules(admin)
    skip_waits()
    work()
    assert ["<findings>" in one.text for one in model.calls] == [False, True, True]
    assert "Only delivered orders" in admin.web.get(PAGE).text


def test_a_model_that_fails_says_why_and_leaves_the_other_suggestions(admin, model, suggested):
    model.writer = [Say("Too long.", status=400)]
    page = ask_for_rules(admin).text
    assert ("Too long." in page, "Invents no amount" in page) == (True, True)


@pytest.mark.parametrize("whose", [Whose("ORD-48207"), Whose(conversation="chat-003")])
def test_erasure_reaches_uploaded_logs(admin, suggested, whose):
    add_team("other", actor=None)
    erase(whose, actor=Person("stranger", "admin", "other").user)
    erase(Whose("ORD-1"), actor=None)
    assert Logs.objects.exists()
    assert erase(whose, actor=admin.user).counts["samples"] == 1
    assert (Logs.objects.count(), Trial.objects.count()) == (0, 0)


def test_retention_reaches_uploaded_logs(suggested, settings):
    settings.RETENTION_DAYS = 2
    Trial.objects.update(created_at=(then := timezone.now() - timedelta(3)), updated_at=then)
    tidy_up()
    assert not Logs.objects.exists()
