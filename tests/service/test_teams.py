"""Managing teams, their limits, moving a rubric, and tokens that are limited."""

import re
from copy import copy
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from escalations.models import SavedEdit
from reviewloop.core.models import Team, Token, User
from reviewloop.core.prices import remove_price, set_price
from reviewloop.core.teams import add_team
from reviewloop.delivery.actions import add_webhook, address_events
from reviewloop.delivery.models import Delivery
from reviewloop.engine.errors import BadInput
from reviewloop.pipelines.models import Pipeline
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing import limits
from reviewloop.studio.gate import Gate
from reviewloop.studio.moving import Move
from tests.support import invoice, pipelines
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER
from tests.support.people import PASSWORD, Person, finished, fresh, publish, work

REVIEW = {"id": "reply", "review": {"rubric": "invoice", "draft": "'x'"}}


@pytest.fixture
def hr(db):
    """Its admin."""
    add_team("hr", actor=None)
    return Person("hr-admin", "admin", "hr")


def test_with_one_team_no_page_asks_about_teams(admin):
    finished(NO_DATE)
    pages = ["/queue/", "/runs/", "/trends/", "/rubrics/", "/rubrics/-/new/", "/rubrics/invoice/settings/"]
    for url in [
        *pages,
        "/pipelines/-/new/",
        "/admin/users/",
        f"/admin/users/{admin.user.pk}/",
        "/admin/webhooks/",
    ]:
        assert not re.search(r"<(label|legend|th)[^>]*>Team", admin.web.get(url).text), url
    admin.web.post("/admin/users/", {"name": "second", "role": "admin", "password": PASSWORD})
    assert User.objects.get(username="second").is_owner


def test_a_teams_admin_can_make_nobody_who_reaches_further(hr, admin):
    both = Person("both", "operator", "hr", "default")
    new = {"role": "admin", "password": PASSWORD}
    hr.web.post("/admin/users/", new | {"name": "a"})
    hr.web.post("/admin/users/", new | {"name": "b", "teams": "default"})
    made = User.objects.filter(username__in="ab")
    assert [(one.username, one.is_owner, one.team_slugs) for one in made] == [("a", False, ["hr"])]
    for other in (both, admin):
        assert hr.web.post(f"/admin/users/{other.user.pk}/", {"add_token": ""}).status_code == 404
        assert hr.web.post(f"/admin/tokens/{other.user.tokens.get().pk}/revoke/").status_code == 404
    assert "both" in (page := hr.web.get("/admin/users/").text) and "default" not in page
    assert [hr.web.get(url).status_code for url in ("/admin/teams/", "/rubrics/-/prices/")] == [403, 403]


def test_an_owner_is_made_only_on_purpose(hr, admin):
    url, form = f"/admin/users/{hr.user.pk}/", {"role": "admin", "active": "on"}
    assert (admin.web.post(url, form).status_code, fresh(hr.user).is_owner) == (428, False)
    admin.web.agree(url, form)
    assert fresh(hr.user).is_owner
    assert "own access" in hr.web.post(url, form | {"teams": "hr"}).text
    assert "at least one team" in admin.web.post(url, form | {"role": "operator"}).text


def test_a_slug_stays_with_its_team(hr):
    publish()
    pipelines.publish(pipelines.prompt("a"))
    hr.web.post("/rubrics/-/new/", {"name": "Letters"})
    assert "Another team has" in hr.web.post("/rubrics/-/new/", {"name": "Invoice"}).text
    taken = {"source": pipelines.source(pipelines.prompt("b")), "newest": 1}
    assert "Another team has" in hr.web.post("/pipelines/-/new/", taken).text
    for slug, team in (("invoice", "hr"), ("letters", "default")):
        with pytest.raises(BadInput, match="Another team has"):
            Gate(invoice.source(slug=slug), team)
    assert Gate(invoice.source(slug="letters")).publish(actor=None)[0].rubric.team_id == "hr"


def test_a_team_names_only_its_own_rubrics_and_endpoints(hr, configure):
    configure('[endpoints.payroll]\nurl = "https://payroll.example"\nteams = ["hr"]\n')
    publish(team="hr")
    check, step = {"id": "paid", "check": "http", "name": "payroll"}, {"id": "a", "http": {"name": "payroll"}}
    gateway = {"models": ["*"], "tools": {"pay": "invoice"}}
    uses = [
        lambda team: pipelines.publish(REVIEW, slug="one", team=team),
        lambda team: pipelines.publish(step, slug="two", team=team),
        lambda team: publish(check, slug="three", team=team),
        lambda team: publish(slug="four", gateway=gateway, team=team),
    ]
    for use in uses:
        with pytest.raises(BadInput, match=r"invoice|payroll"):
            use("default")
        use("hr")


def test_a_rubric_moves_with_all_that_is_tied_to_it(hr, admin, operator, colleague):
    add_webhook("https://hooks.example/never-called", actor=None)
    run, member = finished(NO_DATE), Person("member", "admin", "default")
    run.rubric.reviewers.add(operator.user)
    item = operator.claim()
    operator.post(f"/escalations/{item['id']}/assign", {"assignee": "operator"})
    SavedEdit.objects.create(escalation_id=item["id"], user=colleague.user, text="Half done")
    publish(slug="chat", gateway={"models": ["*"], "tools": {"pay": "invoice"}})
    publish(slug="unrelated")
    pipelines.publish(REVIEW)
    address_events()
    url = "/rubrics/invoice/settings/"
    form = {"team": "hr", "reviewers": operator.user.pk}

    assert member.web.post(url, form).status_code == 200
    asked = admin.web.post(url, form).text
    assert "the pipeline job, the rubric chat" in asked and "colleague is working on its items" in asked
    assert not Team.objects.get(slug="hr").rubrics.exists()
    admin.web.agree(url, form)

    assert dict(Rubric.objects.values_list("slug", "team")) == {
        "invoice": "hr",
        "chat": "hr",
        "unrelated": "default",
    }
    assert Pipeline.objects.get().team_id == "hr"
    assert [one.get(f"/runs/{run.uid}").status_code for one in (operator, member, hr)] == [404, 404, 200]
    assert member.web.post(f"/admin/deliveries/{Delivery.objects.get().pk}/again/").status_code == 409
    assert [row["action"] for row in member.get("/audit", action="rubric.").json()["items"]] == [
        *["rubric.moved"] * 2,
        "rubric.published",
    ]
    clerk = Person("clerk", "operator", "hr")
    assert clerk.decide(clerk.claim(), "edit", text=RIGHT).status_code == 200
    address_events()
    assert Delivery.objects.count() == 1


def test_a_teams_limit_covers_its_rubrics_and_pipelines_and_no_others(hr, admin, model):
    model.writer = [RIGHT]
    ours, theirs = publish(writer=WRITER, team="hr"), publish(slug="other", writer=WRITER)
    pipelines.publish(pipelines.prompt("a"), team="hr")
    assert admin.web.post("/admin/teams/hr/", {"daily_limit_usd": "0.001"}).status_code == 302
    assert finished(None, ours).status == "passed"
    hr.post("/pipelines/job/runs", {"input": {}})
    work()
    assert limits.spent_today_by(Team.objects.get(slug="hr")) == Decimal("0.00104")
    assert hr.get("/trends/overview").json()["cost_usd"] == "0.00104"

    waiting, started = finished(None, ours), hr.post("/pipelines/job/runs", {"input": {}}).json()
    assert (finished(None, theirs).status, waiting.status, len(model.calls)) == ("passed", "queued", 3)
    assert "spend limit" in hr.get(f"/pipeline-runs/{started['id']}").json()["steps"][0]["error"]
    admin.web.post("/admin/teams/hr/", {"daily_limit_usd": "5"})
    work()
    assert fresh(waiting).status == "passed"


def test_a_model_with_no_price_is_refused_before_its_work_could_stall_under_a_teams_limit(hr, admin):
    admin.web.post("/admin/teams/hr/", {"daily_limit_usd": "5"})
    local = WRITER | {"model": "local"}
    uses = [
        lambda: publish(writer=local, team="hr"),
        lambda: pipelines.publish(pipelines.prompt("a", model="local"), team="hr"),
        lambda: Move.of(publish(writer=local, slug="other"), "hr").make(actor=None),
    ]
    for use in uses:
        with pytest.raises(BadInput, match=r"no known price.*An owner can enter one"):
            use()
    set_price("local", input=Decimal(0), output=Decimal(0), actor=admin.user)
    for use in uses:
        use()
    remove_price("local", actor=admin.user)
    stalled = finished(None, Rubric.named("invoice", None))
    assert (stalled.status, "An owner can enter one" in stalled.waiting_for) == ("queued", True)


@pytest.mark.parametrize("role", ["operator", "admin"])
@pytest.mark.parametrize("teams", [[], ["hr"]])
def test_a_user_with_no_team_is_deactivated_and_gains_nothing(admin, role, teams):
    for team in teams:
        add_team(team, actor=None)
    leaver = Person("leaver", role, "default").user
    leaver.teams.clear()  # as when they have left their groups at the sign-on provider
    assert admin.web.post(f"/admin/users/{leaver.pk}/", {"role": role}).status_code == 302
    leaver = fresh(leaver)
    assert (leaver.is_active, leaver.is_owner, leaver.team_slugs) == (False, False, [])


def test_a_token_that_a_teams_admin_made_does_not_follow_its_user_elsewhere(hr, admin):
    publish()
    publish(slug="letter", team="hr")
    clerk = Person("clerk", "operator", "hr")
    url, kept = f"/admin/users/{clerk.user.pk}/", copy(clerk)
    kept.token = hr.web.post(url, {"add_token": ""}).context["secret"]

    def reached():
        return [[one["slug"] for one in who.get("/rubrics").json()["items"]] for who in (kept, clerk)]

    admin.web.post(url, {"role": "operator", "teams": "default", "active": "on"})
    assert reached() == [[], ["invoice"]]
    admin.web.agree(url, {"role": "admin", "active": "on"})
    assert reached() == [["letter"], ["invoice", "letter"]]


def test_a_token_expires(program):
    brief = program.with_token(days=1)
    assert brief.get("/runs").status_code == 200
    Token.objects.exclude(expires_at=None).update(expires_at=timezone.now() - timedelta(seconds=1))
    refused = brief.get("/runs")
    assert (refused.status_code, "expired" in refused.json()["detail"]) == (401, True)
    assert program.get("/runs").status_code == 200


def test_a_limited_token_reaches_only_its_rubrics_whatever_its_role(admin):
    runs = [finished(NO_DATE, publish(slug=slug), "R-1") for slug in ("invoice", "secret")]
    pipelines.publish(REVIEW, slug="secret-job")
    page = admin.web.post(
        f"/admin/users/{admin.user.pk}/", {"add_token": "", "rubrics": "invoice", "days": 7}
    )
    admin.token = page.context["secret"]

    assert [admin.get(f"/runs/{run.uid}").status_code for run in runs] == [200, 404]
    lists = ["/runs", "/rubrics", "/escalations", "/audit", "/trends/overview", "/trends/tables/rubrics"]
    for route in lists:
        assert ("nvoice" in admin.get(route).text, "secret" in admin.get(route).text) == (True, False), route
    item = {"input": ORDER, "draft": RIGHT}
    assert [admin.post("/runs", item | {"rubric": slug}).status_code for slug in ("invoice", "secret")] == [
        202,
        404,
    ]
    assert admin.post("/pipelines/secret-job/runs", {"input": {}}).status_code == 404
    assert admin.post("/erasures", {"reference": "R-1"}).json()["runs"] == 1
