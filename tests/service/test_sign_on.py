import pytest
import requests
from django.test import Client

from benchmarks.service import free_port
from reviewloop.core.actions import add_token, set_password
from reviewloop.core.models import User
from reviewloop.core.teams import add_team
from reviewloop.engine.errors import BadInput
from reviewloop.signing_in import accounts
from reviewloop.signing_in.links import link_for
from tests.support.people import PASSWORD, fresh

pytestmark = pytest.mark.django_db


@pytest.fixture
def sign_on(provider):
    add_team("hr", actor=None)

    def as_(subject, *member_of, next="", **claims):
        provider.knows(subject, *member_of, **claims)
        browser = Client()
        back = provider.answer(browser.get("/sign-on/", {"next": next}).url, sub=subject)
        browser.back, browser.landed = back, browser.get(back, follow=True)
        return browser

    return as_


def standing(browser):
    user = User.objects.filter(pk=browser.session.get("_auth_user_id")).first()
    return user and (user.role, "owner" if user.is_owner else user.team_slugs)


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        (["clerks"], ("operator", ["default"])),
        (["clerks", "hr-staff", "choir"], ("operator", ["default", "hr"])),
        (["clerks", "hr-leads"], ("admin", ["hr"])),
        (["hr-leads", "it"], ("admin", "owner")),
        (["ghosts"], None),
        (["choir"], None),
        ([], None),
    ],
)
def test_groups_give_the_role_and_the_teams(sign_on, groups, expected):
    browser = sign_on("s1", *groups)
    assert (standing(browser), User.objects.count()) == (expected, int(bool(expected)))
    assert ("None of your groups" in browser.landed.text) == (not expected)


def test_each_sign_in_takes_the_groups_anew(sign_on):
    first = sign_on("s1", "it", email="old@example.com")
    bearer = {"Authorization": f"Bearer {add_token(User.objects.get(), actor=None)}"}
    sign_on("s1", "hr-staff", email="new@example.com")
    assert (standing(first), User.objects.get().email) == (("operator", ["hr"]), "new@example.com")
    assert standing(sign_on("s1")) is None
    assert (first.get("/runs/").status_code, Client().get("/api/v1/runs", headers=bearer).status_code) == (
        302,
        401,
    )
    User.objects.update(is_active=False)
    assert "deactivated" in sign_on("s1", "it").landed.text


OVERAGE = {
    "_claim_names": {"groups": "src1"},
    "_claim_sources": {"src1": {"endpoint": "https://graph.example/users/1/getMemberObjects"}},
}
GOOGLE = """
[sign_on]
groups_claim = "hd"
[sign_on.people]
"Lead@example.com" = {role = "admin"}
"""


@pytest.mark.trial
@pytest.mark.parametrize(
    ("claims", "words"),
    [
        ({"groups": None, **OVERAGE}, "too many groups"),
        ({"groups": None}, "did not send"),
        ({"groups": {"roles": ["it"]}}, "did not send"),
    ],
)
def test_a_missing_groups_claim_takes_nothing_and_gives_nothing(sign_on, claims, words):
    first = sign_on("s1", "it")
    bearer = {"Authorization": f"Bearer {add_token(User.objects.get(), actor=None)}"}
    for subject in ("s1", "newcomer"):
        browser = sign_on(subject, **claims)
        assert (standing(browser), words in browser.landed.text) == (None, True)
    assert (standing(first), User.objects.count()) == (("admin", "owner"), 1)
    assert first.get("/runs/").status_code == Client().get("/api/v1/runs", headers=bearer).status_code == 200


@pytest.mark.parametrize(
    ("email", "verified", "domain", "expected"),
    [
        ("lead@Example.com", True, "example.com", ("admin", "owner")),
        ("lead@example.com", False, "example.com", None),
        ("lead@example.com", True, None, None),  # a private account, once made with a work address
        ("clerk@example.com", True, "example.com", None),
        ("clerk@example.org", True, "example.org", ("operator", ["default"])),
        ("anyone@gmail.com", True, None, None),
    ],
)
def test_google_lets_in_only_the_listed_domains_and_people(
    sign_on, configure, email, verified, domain, expected
):
    configure(GOOGLE + '[sign_on.groups]\n"example.org" = {role = "operator"}')
    assert standing(sign_on("s1", groups=None, email=email, email_verified=verified, hd=domain)) == expected


def test_a_listed_person_loses_nothing_when_the_provider_is_silent_on_their_address(sign_on, configure):
    configure(GOOGLE)
    claims = {"groups": None, "hd": "example.com", "email": "lead@example.com"}
    first = sign_on("s1", **claims, email_verified=True)
    assert (standing(sign_on("s1", **claims)), standing(first)) == (None, ("admin", "owner"))


@pytest.mark.parametrize("page", ["<html>Down for maintenance</html>", "[]", '{"keys": []}'])
@pytest.mark.parametrize("route", ["openid-configuration", "token", "jwks", "userinfo"])
def test_a_page_in_place_of_the_providers_answer_is_named_and_not_kept(provider, monkeypatch, route, page):
    send = requests.Session.send
    replaced = []

    def through_a_proxy(session, request, **options):
        response = send(session, request, **options)
        if request.path_url.endswith(route) and not replaced:
            response._content = page.encode()
            replaced.append(route)
        return response

    def sign_on():
        browser = Client()
        landed = browser.get("/sign-on/")
        if landed.status_code == 302:
            landed = browser.get(provider.answer(landed.url, sub="s1"), follow=True)
        return standing(browser), "sign-on provider" in landed.text

    monkeypatch.setattr(requests.Session, "send", through_a_proxy)
    provider.knows("s1", groups=None)  # so the user info is asked for too
    assert (sign_on(), replaced) == ((None, True), [route])
    provider.knows("s1", "clerks")
    assert sign_on() == (("operator", ["default"]), False)


def test_a_name_or_an_address_takes_over_no_account(sign_on, admin):
    claims = {"preferred_username": "admin", "email": admin.user.email, "email_verified": True}
    names = [
        User.objects.get(pk=sign_on(s, "clerks", **claims).session["_auth_user_id"]).username for s in "ab"
    ]
    assert (names, fresh(admin.user).is_owner, fresh(admin.user).identity) == (
        ["admin-2", "admin-3"],
        True,
        None,
    )


def test_someone_who_is_signed_in_can_keep_their_account(sign_on, provider, operator, colleague):
    provider.knows("s1", "hr-staff")
    for person in (operator, colleague):
        page = person.web.get(provider.answer(person.web.post("/sign-on/join/").url, sub="s1"), follow=True)
    assert "You already sign on as operator" in page.text
    assert sign_on("s1", "hr-staff").session["_auth_user_id"] == str(operator.user.pk)
    assert [fresh(person.user).check_password(PASSWORD) for person in (operator, colleague)] == [False, True]


def test_an_owner_does_not_lose_that_by_joining(sign_on, provider, admin):
    provider.knows("s1", "hr-staff")
    page = admin.web.get(provider.answer(admin.web.post("/sign-on/join/").url, sub="s1"), follow=True)
    assert ("stays as it is" in page.text, standing(admin.web)) == (True, ("admin", "owner"))


def test_an_account_that_signs_on_takes_no_password_until_it_is_detached(sign_on):
    sign_on("s1", "clerks")
    with pytest.raises(BadInput, match="single sign-on"):
        set_password(User.objects.get(), PASSWORD, actor=None)
    accounts.detach(User.objects.get())
    set_password(User.objects.get(), PASSWORD, actor=None)
    sign_on("s1", "clerks")
    assert User.objects.count() == 2


def test_two_tabs_each_come_back_to_their_own_page(provider):
    provider.knows("s1", "clerks")
    browser, pages = Client(), ["/runs/", "/pipelines/"]
    asked = [browser.get("/sign-on/", {"next": page}).url for page in pages]
    assert [browser.get(provider.answer(url, sub="s1")).url for url in asked] == pages


def test_an_answer_works_once_and_only_in_the_browser_that_asked(sign_on, provider):
    browser, other = sign_on("s1", "clerks", next="/runs/?status=passed"), Client()
    assert browser.landed.redirect_chain[0][0] == "/runs/?status=passed"
    assert sign_on("s1", "clerks", next="//elsewhere.example/").landed.redirect_chain[0][0] == "/"
    browser.logout()
    assert browser.get(browser.back).url == "/sign-in/"
    page = other.get(provider.answer(Client().get("/sign-on/").url, sub="s1"), follow=True)
    assert ("has expired" in page.text, standing(other)) == (True, None)
    page = other.get(provider.answer(other.get("/sign-on/").url, action="deny"), follow=True)
    assert "did not let you in" in page.text


def test_a_provider_that_is_away_is_named(provider, settings):
    settings.OIDC = settings.OIDC | {"ISSUER": f"http://127.0.0.1:{free_port()}"}
    page = Client().get("/sign-on/")
    assert (page.status_code, "provider does not answer" in page.text) == (503, True)


def test_without_passwords_a_link_from_the_command_line_lets_someone_in_once(admin, settings):
    settings.PASSWORDS = False
    settings.AUTHENTICATION_BACKENDS = [
        one for one in settings.AUTHENTICATION_BACKENDS if "ModelBackend" not in one
    ]
    browser, link = Client(), link_for(fresh(admin.user))
    assert (
        'type="password"' not in browser.post("/sign-in/", {"username": "admin", "password": PASSWORD}).text
    )
    assert (browser.get(link).status_code, standing(browser), admin.web.get("/runs/").status_code) == (
        200,
        None,
        302,
    )
    assert (browser.post(link).url, browser.get("/admin/").status_code) == ("/", 200)
    assert Client().post(link).status_code == 404
