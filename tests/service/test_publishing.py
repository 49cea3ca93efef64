"""Every way to publish goes through the gate."""

import json
import re
from argparse import Namespace

import pytest

from reviewloop.commands.rubrics import import_cases, import_rubric
from reviewloop.core.models import Token
from reviewloop.core.teams import add_team
from reviewloop.engine.requests.item import Item
from reviewloop.paths import EXAMPLES
from reviewloop.rubrics import actions
from reviewloop.rubrics.examples import examples
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.studio import cases
from reviewloop.studio.gate import Gate
from tests.support import invoice
from tests.support.editor import press_publish, type_yaml
from tests.support.invoice import ORDER, RIGHT, TONE
from tests.support.model_server import verdict
from tests.support.people import Person, case_of, publish

pytestmark = pytest.mark.django_db(transaction=True)  # the gate asks in threads of its own

HELD = invoice.source(review={"hold_when": "total > 50"})


@pytest.fixture
def imported(tmp_path):
    def run(source, reason=""):
        (file := tmp_path / "rubric.yaml").write_text(source)
        return import_rubric(Namespace(file=file, team=None, note="", reason=reason))

    return run


@pytest.mark.parametrize("way", ["page", "rollback", "command", "api"])
@pytest.mark.parametrize(
    ("slug", "key", "said"),
    [
        ("refund-approval", "hold_when", "no longer wait for a person"),
        ("support-chat", "tools", "no longer be reviewed by"),
    ],
)
def test_deleting_a_hold_or_the_tools_takes_a_reason(admin, imported, capsys, way, slug, key, said):
    looser = re.sub(rf"  {key}: .*\n", "", examples()[slug].source)
    actions.publish(looser, actor=None)
    assert imported(examples()[slug].source) == 0

    def attempt(reason):
        if way == "command":
            imported(looser, reason)
            return capsys.readouterr().err
        if way == "api":
            return admin.post("/rubrics", {"source": looser, "reason": reason}).text
        if way == "page":
            type_yaml(admin, looser, slug)
        return press_publish(admin, "?version=1" * (way == "rollback"), slug, reason=reason).text

    assert said in attempt(" ")
    assert Rubric.named(slug, None).version.number == 2
    attempt("Finance agreed")
    assert Rubric.named(slug, None).version.waiver == "Finance agreed"


def test_removing_a_criterion_that_no_case_tests_is_warned_of(admin):
    publish()
    answer = admin.post("/rubrics", {"source": invoice.source(criteria=invoice.CHECKS[:3])}).json()
    assert answer["warnings"] == ["No test case shows what gets through without no_discount."]


@pytest.mark.parametrize(
    ("fallback", "said"), [(None, "There is no fallback"), ("<b>Sorry", "the fallback: “&lt;b&gt;Sorry”")]
)
def test_the_page_says_what_enforcing_will_do(admin, fallback, said):
    publish(gateway={"models": "*", "mode": "observe"})
    type_yaml(admin, invoice.source(gateway={"models": "*", "fallback": fallback}))
    page = admin.web.get("/rubrics/invoice/publish/").text
    assert "The gateway will enforce this rubric. A reply that fails is kept back" in page
    assert said in page
    assert press_publish(admin).status_code == 302


def test_an_unchanged_rubric_is_still_held_to_its_cases(imported, tmp_path, capsys):
    assert imported(HELD) == imported(HELD) == 0
    (file := tmp_path / "cases.jsonl").write_text(json.dumps({"input": ORDER, "draft": "Hello"}))
    import_cases(Namespace(slug="invoice", file=file))
    assert imported(HELD) == 1
    assert "total should pass, but failed" in capsys.readouterr().err


def test_imported_cases_may_name_documents(imported):
    source = examples()["invoice-extraction"].source
    imported(source)
    import_cases(Namespace(slug="invoice-extraction", file=EXAMPLES / "invoice-extraction/cases.jsonl"))
    assert (len(Gate(source).cases()), Gate(source).objections) == (3, [])


def test_a_version_that_cannot_be_read_is_no_way_around_the_comparison():
    actions.publish(HELD, actor=None)
    RubricVersion.objects.update(source=HELD.replace("states_date", "a_missing_plug_in"))
    assert "cannot be compared" in str(Gate(invoice.source()).objections[0])


def test_the_api_publishes_or_only_tries(admin):
    def post(source, **more):
        answer = admin.post("/rubrics", {"source": source, **more})
        return answer.status_code, answer.json().get("version"), len(answer.json().get("objections", []))

    assert post(HELD, dry_run=True) == (200, None, 0)
    assert not Rubric.objects.exists()
    assert post(HELD) == (201, 1, 0)
    assert post(HELD) == (200, 1, 0)
    assert post(invoice.source(), dry_run=True) == (422, None, 1)
    assert post(invoice.source(), dry_run=True, reason="Agreed") == (200, 1, 1)
    assert post(HELD.replace("> 50", "> 40"), note="Lower") == (201, 2, 0)
    assert Rubric.named("invoice", None).version.author == admin.user
    for bad in ("slug: [", "", "slug: a\0", HELD.replace("invoice", "\ud800")):
        assert post(bad)[0] == 422
    assert post(HELD, reason="x" * 501)[0] in (413, 422)


def test_the_api_asks_the_judge_within_the_brakes(admin, model):
    model.judge = [verdict(tone="Pay")]
    publish()
    cases.add("invoice", [case_of(Item(ORDER, RIGHT), [], [])], actor=None)
    Rubric.objects.update(paused=True)
    assert "paused" in admin.post("/rubrics", {"source": invoice.source(TONE)}).json()["objections"][-1]
    assert not model.calls
    Rubric.objects.update(paused=False)
    assert "tone should pass" in admin.post("/rubrics", {"source": invoice.source(TONE)}).text


def test_the_api_keeps_to_an_admins_teams_and_a_tokens_rubrics():
    add_team("hr", actor=None)
    admin = Person("hana", "admin", "hr")
    publish()

    def status(slug, gateway=None, **more):
        source = invoice.source(slug=slug, gateway=gateway)
        return admin.post("/rubrics", {"source": source, **more}).status_code

    assert status("invoice", dry_run=True) == 409
    assert status("letters", team="default") == 404
    assert status("letters", {"models": "*", "screen": "invoice"}, dry_run=True) == 422
    assert status("letters") == status("offers") == 201
    assert Rubric.team_of("letters") == "hr"
    Token.objects.update(rubrics=["letters"])
    assert status("offers") == status("new") == 403
    assert status("letters", {"models": "*"}) == 201
