"""Two people on one thing."""

import json
from decimal import Decimal

import pytest

from escalations.models import Decision, Escalation
from reviewloop.core.models import ModelPrice
from reviewloop.delivery import notices
from reviewloop.delivery.actions import add_webhook
from reviewloop.delivery.models import Delivery
from reviewloop.engine.requests.item import Item
from reviewloop.pipelines.models import Pipeline
from reviewloop.rubrics.models import Rubric
from reviewloop.studio import cases
from tests.support import pipelines
from tests.support.editor import Form, draft_of, press_publish, type_yaml
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRONG_TOTAL
from tests.support.people import Person, case_of, finished, fresh, publish

SETTINGS, MERGE = "/rubrics/invoice/settings/", "/rubrics/invoice/catch-up/"


@pytest.fixture
def other(db):
    return Person("other", "admin")


def live_rules(slug="invoice"):
    return Rubric.named(slug, None).version.rules


def test_settings_keep_both_admins_changes(admin, other, operator, colleague):
    rubric = publish()
    hers, his = Form(admin, SETTINGS), Form(other, SETTINGS)
    hers.post(paused="on", reviewers=[operator.user.pk])
    his.post(daily_limit_usd="5", reviewers=[colleague.user.pk])
    assert (fresh(rubric).paused, fresh(rubric).daily_limit_usd, rubric.reviewers.count()) == (True, 5, 2)


def test_where_both_set_one_field_the_later_sees_both_and_chooses(admin, other):
    rubric = publish()
    hers, his = Form(admin, SETTINGS), Form(other, SETTINGS)
    hers.post(daily_limit_usd="5.50", paused="on")
    refused = his.post(daily_limit_usd="9")
    assert ("set this to “5.5”" in refused.text, fresh(rubric).daily_limit_usd) == (True, Decimal("5.5"))
    his.feed(refused.text)
    his.post()
    assert (fresh(rubric).daily_limit_usd, fresh(rubric).paused) == (9, True)


def test_an_account_a_case_and_a_price_are_shared_in_the_same_way(admin, other, operator):
    publish()
    cases.add("invoice", [case := case_of(Item(ORDER, RIGHT), [], [])], actor=None)
    admin.web.post("/rubrics/-/prices/", {"model": "local", "input": "1", "output": "2"})
    for url, her_change, his_change in [
        (f"/admin/users/{operator.user.pk}/", {"active": ""}, {"email": "new@example.com"}),
        (case.get_absolute_url(), {"draft": NO_DATE, "should_fail": ["due_date"]}, {"reference": "Named"}),
        ("/rubrics/-/prices/?model=local", {"input": "3"}, {"output": "4"}),
    ]:
        hers, his = Form(admin, url), Form(other, url)
        assert (hers.post(her_change).status_code, his.post(his_change).status_code) == (302, 302)
    assert (fresh(operator.user).is_active, fresh(operator.user).email) == (False, "new@example.com")
    assert (fresh(case).draft, fresh(case).should_fail, fresh(case).reference) == (
        NO_DATE,
        ["due_date"],
        "Named",
    )
    assert ModelPrice.objects.values_list("input", "output").get() == (3, 4)
    assert (
        "set this to “3”" in Form(other, "/rubrics/-/prices/").post(model="local", input="7", output="4").text
    )


def test_a_reactivated_user_signs_in_anew(admin, operator):
    for active in ("", "on"):
        Form(admin, f"/admin/users/{operator.user.pk}/").post(active=active)
    assert (fresh(operator.user).is_active, operator.web.get("/queue/").url[:9]) == (True, "/sign-in/")


def test_both_admins_criteria_and_phrases_are_kept(admin, other):
    publish()
    for person, word in ((admin, "hers"), (other, "his")):
        Form(person).post(do="add", adding="judge")
        Form(person).post({"criteria.4.judge": f"It is {word}.", "criteria.3.phrases": f"discount\n{word}"})
    press_publish(admin)
    other.web.post(MERGE)
    press_publish(other)
    assert [(one.id, one.judge) for one in live_rules().judged] == [
        ("judge", "It is hers."),
        ("judge_2", "It is his."),
    ]
    assert live_rules().by_id["no_discount"].check.phrases == ["discount", "hers", "his"]


@pytest.mark.parametrize(("side", "name"), [("mine", "Sum"), ("theirs", "Amount")])
def test_at_a_true_conflict_the_admin_chooses(admin, other, side, name):
    publish()
    Form(admin).post({"context": "Mine", "criteria.0.name": "Sum"})
    Form(other).agree({"currency": "USD", "criteria.0.name": "Amount", "do": "remove:3"})
    stale_page = Form(admin, "/rubrics/invoice/publish/")
    press_publish(other)
    assert stale_page.post().status_code == 409
    page = admin.web.post(MERGE, follow=True).text
    assert all(words in page for words in ("Criteria › total › name", ">Sum<", ">Amount<"))
    assert admin.web.post(MERGE, {"side:1:criteria.total.name": side}).url == MERGE  # of another version
    admin.web.post(MERGE, {"side:2:criteria.total.name": side})
    press_publish(admin)
    rules = live_rules()
    assert (rules.context, rules.currency, rules.criteria[0].name, len(rules.criteria)) == (
        "Mine",
        "USD",
        name,
        3,
    )


@pytest.mark.parametrize("first_to_publish", [0, 1])
def test_a_rubric_never_published_is_merged_from_the_text_that_was_copied(admin, other, first_to_publish):
    admin.web.post("/rubrics/-/new/", {"name": "New"})
    copied = "slug: new\nname: New\ncontext: Old\ncriteria:\n  - {id: a, check: no_placeholders}\n"
    type_yaml(admin, copied, "new")
    his_page = Form(other, "/rubrics/new/yaml/")
    type_yaml(admin, copied.replace("context: Old", "# why\ncontext: Hers"), "new")
    his_page.post(source=copied.replace("name: New", "name: His"))
    first, second = (other, admin) if first_to_publish else (admin, other)
    press_publish(first, slug="new")
    second.web.post("/rubrics/new/catch-up/")
    assert "name: His\n# why\ncontext: Hers" in draft_of(second, "new")


def test_a_pipeline_is_merged_and_shown_before_it_is_saved(admin):
    def source(a, b):
        return pipelines.source({"id": "a", "value": a}, {"id": "b", "value": b})

    pipelines.publish(*json.loads(source("1", "1"))["steps"])
    page = Form(admin, "/pipelines/job/edit/")
    pipelines.publish(*json.loads(source("2", "2"))["steps"], name="Theirs")
    assert "Steps › a › value" in page.post(source=source("3", "1")).text
    page.feed(page.post({"source": source("3", "1"), "side:2:steps.a.value": "mine"}).text)
    assert Pipeline.named("job", None).version.number == 2
    page.post()
    rules = Pipeline.named("job", None).version.rules
    assert (rules.name, [step.value.source for step in rules.steps]) == ("Theirs", ["3", "2"])


def test_what_cannot_be_undone_names_whoever_it_affects_and_asks(operator, colleague, admin):
    held, assigned = (finished(NO_DATE, reference=name).escalations.get() for name in ("Held", "Given"))
    colleague.claim()
    admin.post(f"/escalations/{assigned.pk}/assign", {"assignee": "colleague"})
    rejection = {"action": "reject", "reason": "No", "version": 1, "item": f"{assigned.pk}:1"}
    webhook = add_webhook("https://hooks.example/a", actor=None)
    for person, url, data, words in [
        (operator, f"/runs/{held.run.uid}/cancel/", {}, "colleague is working on Held"),
        (operator, f"/runs/{assigned.run.uid}/again/", {}, "Given is assigned to colleague"),
        (operator, "/queue/bulk/", rejection, "Given is assigned to colleague"),
        (operator, assigned.get_absolute_url(), rejection, "assigned to colleague"),
        (admin, f"/admin/tokens/{colleague.user.tokens.get().pk}/revoke/", {}, "calls with it as colleague"),
        (admin, f"/admin/webhooks/{webhook.pk}/remove/", {}, "Remove the webhook https://hooks.example/a?"),
    ]:
        asked = person.web.post(url, data)
        assert (asked.status_code, words in asked.text) == (428, True), url
    assert (Escalation.objects.filter(state="open").count(), Decision.objects.count()) == (2, 0)


def test_a_yes_counts_only_for_the_question_that_was_asked(operator, colleague):
    run = finished(NO_DATE)
    url = f"/runs/{run.uid}/cancel/"
    token = operator.web.post(url).context["asked"].token
    colleague.claim()
    assert "colleague is working" in operator.web.post(url, {"confirmed": token}).text
    operator.web.agree(url)
    assert fresh(run).status == "cancelled"


def test_when_both_operators_have_edited_a_third_person_is_asked_for(
    operator, colleague, admin, settings, monkeypatch
):
    settings.SENDS_EMAIL = True
    monkeypatch.setattr(notices, "GATHER_FOR", notices.timedelta())
    run = finished(WRONG_TOTAL, publish(review={"four_eyes": True}))
    operator.decide(operator.claim(), "edit", text=RIGHT)
    assert "another reviewer" not in admin.web.get("/runs/").text
    colleague.decide(colleague.claim(), "edit", text=f"{RIGHT} Thanks")
    url = run.escalations.get(state="open").get_absolute_url()
    assert all(
        "usual reviewers has had their say" in operator.web.get(page).text for page in ("/queue/", url)
    )
    assert "1 item needs another reviewer" in admin.web.get("/runs/").text
    notices.give_notice()
    [told] = [one.notice for one in Delivery.objects.all() if url in one.notice["body"]]
    assert told["to"] == "admin@example.com"
    Person("third", "operator")
    assert "another reviewer" not in admin.web.get("/runs/").text
