"""A gateway rubric in the form, and on the Connect tab."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from reviewloop.core.models import Team
from reviewloop.engine.errors import BadInput
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.operations.retention import tidy_up
from reviewloop.rubrics import actions
from reviewloop.rubrics.examples import examples
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import GatewayNote
from reviewloop.runtime.vetting import warnings_about
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import Logs, RubricDraft, Trial
from tests.support.editor import Form, draft_of, press_publish, type_yaml
from tests.support.invoice import ORDER, RIGHT, TONE
from tests.support.people import publish

CHAT, CONNECT = "/rubrics/chat/", "/rubrics/chat/connect/"
OPEN = {"models": ["claude-*"]}


def source(slug="chat", reads="system", **keys):
    criteria = [{"id": "amounts", "check": "amounts_grounded", "sources": reads}]
    return json.dumps({"slug": slug, "criteria": criteria} | keys)


def add(*arguments, team=None, **keys):
    return actions.publish(source(*arguments, **keys), team=team, actor=None)[0].rubric


def gateway_of(admin):
    return read_document(draft_of(admin, "chat")).data.get("gateway")


def offered(admin, slug):
    return admin.web.get(f"/rubrics/{slug}/").context["names"]


@pytest.mark.parametrize("models", ["", "gpt-*"])
def test_opening_the_gateway_keeps_what_was_typed_in_the_form(admin, models):
    add()
    Form(admin, CHAT).post({"gateway.models": models, "gateway.fallback": "Sorry."})
    assert ("Open the gateway in my draft" in admin.web.get(CONNECT).text) == (not models)
    admin.web.post(CONNECT, {"models": "claude-*"})  # from a tab that was open before, if need be
    gateway = EditorState.of("chat", admin.user).rules.gateway
    expected = (["gpt-*", "claude-*"], "enforce") if models else (["claude-*"], "observe")
    assert (gateway.fallback, gateway.models, gateway.mode) == ("Sorry.", *expected)


def test_emptying_models_closes_the_gateway_and_keeps_its_settings(admin):
    add(gateway=OPEN | {"mode": "observe"})
    Form(admin, CHAT).post({"gateway.models": ""})
    assert gateway_of(admin) == {"models": [], "mode": "observe"}
    press_publish(admin, slug="chat", reason="Closed for now")
    version = Rubric.named("chat", None).version
    assert (version.number, version.rules.gateway, version.observes) == (2, None, False)
    Form(admin, CHAT).post({"gateway.mode": "enforce"})
    assert gateway_of(admin) is None


def test_a_file_must_still_say_which_models():
    with pytest.raises(BadInput, match=r"gateway\.models: this is required"):
        parse_rubric(source(gateway={"mode": "observe"}))


def test_commas_part_names_in_the_form_but_not_phrases(admin):
    publish()
    typed = {"gateway.models": "claude-*, gpt-* ,\r\no3", "gateway.answer_tools": "a,b"}
    Form(admin).post(typed | {"criteria.3.phrases": "well, no"})
    data = read_document(draft_of(admin)).data
    assert data["gateway"] == {"models": ["claude-*", "gpt-*", "o3"], "answer_tools": ["a", "b"]}
    assert data["criteria"][3]["phrases"] == ["well, no"]


def test_commas_part_names_in_a_file_and_whatever_was_stored_opens():
    written = {"models": "claude-*, gpt-*", "answer_tools": [","], "tools": {"b": "own", "a, b": "both"}}
    gateway = parse_rubric(source(gateway=written)).gateway
    assert (gateway.allows("gpt-5"), gateway.allows("claude-x")) == (True, True)
    assert gateway.tools == {"b": "own", "a": "both"}


def test_the_conversations_fields_are_offered_to_the_rubrics_that_get_them(admin):
    add(gateway=OPEN | {"tools": {"refund": "refunds"}, "screen": "screen"})
    add("refunds", format="json", schema={"properties": {"amount": {}}})
    add("screen")
    add("plain")
    Form(admin, "/rubrics/refunds/").post(sample_draft='{"order": {"id": 7}}')
    of_a_call = {"tool", "other_calls", "data.amount", "data.order.id"}
    assert {"system", "tool_results", *of_a_call} <= set(offered(admin, "refunds"))
    for slug in ("chat", "screen"):
        assert {"system", "tool_results", "calls"} <= set(offered(admin, slug)) - of_a_call
        assert "tool" not in offered(admin, slug)
    assert offered(admin, "plain") == ["today()"]
    Form(admin, CHAT).post({"gateway.screen": "plain"})
    assert "question" in offered(admin, "plain")


@pytest.mark.parametrize(
    ("slug", "reads", "advice"),
    [
        ("chat", "system_prompt", "Did you mean “system”?"),
        ("chat", "other_calls", "Did you mean “calls”?"),
        ("screen", "plan", "It has system, messages"),
        ("refunds", "amount", "“data.amount”"),
        ("refunds", "[tool, other_calls]", None),
        ("chat", "input.plan", None),
        ("chat", "plan if 'plan' in input else [one for one in tool_results]", None),
        ("plain", "system_prompt", None),
    ],
)
def test_a_field_that_no_conversation_has_is_warned_of(admin, slug, reads, advice):
    gateway = OPEN | {"tools": {"refund": "refunds"}, "screen": "screen"}
    add(gateway=gateway)
    for other in ("refunds", "screen", "plain"):
        add(other)
    text = source(slug, reads, **({"gateway": gateway} if slug == "chat" else {}))
    type_yaml(admin, text, slug)
    warnings = actions.warnings_in_service(parse_rubric(text))
    assert [advice in one for one in warnings] == ([True] if advice else [])
    form = admin.web.get(f"/rubrics/{slug}/").context
    assert (form["doubts"], form["warnings"]) == ([("criteria.0.sources", one) for one in warnings], [])
    assert all(one in admin.web.get(f"/rubrics/{slug}/publish/").text for one in warnings)
    press_publish(admin, slug=slug, reason="It is sent in the header")
    assert Rubric.named(slug, None).version.number == 2


def test_naming_a_rubric_that_reads_such_a_field_is_warned_of(db):
    add("refunds", "amount")
    [warning] = actions.warnings_in_service(parse_rubric(source(gateway=OPEN | {"tools": {"x": "refunds"}})))
    assert '"refunds" reads a field that no call of x has' in warning


def test_the_examples_read_only_what_a_conversation_has():
    assert warnings_about(parse_rubric(examples()["support-chat"].source)) == []
    assert warnings_about(parse_rubric(examples()["refund-approval"].source), ["tools.refund"]) == []


def test_a_misspelt_argument_is_pointed_out(admin):
    add(review={"hold_when": "data.amuont > 5"})
    Form(admin, CHAT).post(sample_draft='{"amount": 7}')
    assert "Did you mean “data.amount”?" in admin.web.get(CHAT).text


def test_each_tools_rubric_is_chosen_from_the_teams_own(admin):
    chat = add(gateway=OPEN | {"tools": {"pay_*": "payments", "old": "gone"}})
    add("payments", name="Payments")
    add("items")
    add("theirs", team=Team.objects.create(slug="other").slug)
    for name in ("refund", "pay_out", "old"):
        GatewayNote.objects.create(rubric=chat, kind="tool", name=name)
    page = admin.web.get(CHAT)
    assert [row.name for row in page.context["tool_rows"]] == ["pay_*", "old", "pay_out", "refund", ""]
    for name in ("gateway.tools.3", "gateway.screen"):
        options = re.search(rf'(?s)<select[^>]* name="{name}".*?</select>', page.text)[0]
        assert sorted(re.findall('value="(.*?)"', options)) == ["", "items", "payments"]
    form = Form(admin, CHAT)
    GatewayNote.objects.create(rubric=chat, kind="tool", name="a_later_one")
    chosen = {"gateway.tools.1": "", "gateway.tools.3": "payments", "gateway.tools.4": "items"}
    form.post(chosen | {"gateway.tools.4.name": "book_*, cancel"})
    tools = {"pay_*": "payments", "refund": "payments", "book_*": "items", "cancel": "items"}
    assert list(gateway_of(admin)["tools"].items()) == list(tools.items())


@pytest.mark.parametrize("tools", [["refund"], {"refund": None}])
def test_tools_that_fit_no_rows_are_kept_as_yaml(admin, tools):
    add()
    type_yaml(admin, source(gateway=OPEN | {"tools": tools}), "chat")
    Form(admin, CHAT).post(context="A shop")
    assert gateway_of(admin)["tools"] == tools


def test_a_fault_is_placed_by_the_forms_words_and_only_in_the_yaml_by_line(admin):
    publish()
    Form(admin).post({"criteria.0.value": "a +", "loop.max_rounds": "many"})
    for tab in ("", "publish/"):
        page = admin.web.get(f"/rubrics/invoice/{tab}").text
        assert "Loop, Max rounds: this must be" in page
        assert not re.search(r"line \d", page)
    assert "Total, Value: " in admin.web.get("/rubrics/invoice/").text
    assert re.search(r"line \d", admin.web.get("/rubrics/invoice/yaml/").text)


def test_retention_ages_the_sample_and_its_trials(admin, model, settings):
    publish(TONE)
    Form(admin).post(do="judge", context="Kept", sample_input=json.dumps(ORDER), sample_draft=RIGHT)
    Logs.objects.create(trial=Trial.objects.create(slug="new", kind="suggest", by=admin.user), content=b"{}")
    Trial.objects.update(status="done")
    still_open = Form(admin)
    settings.RETENTION_DAYS = 2
    tidy_up()
    assert (RubricDraft.objects.get().sample_draft, Trial.objects.count()) == (RIGHT, 2)
    long_ago = timezone.now() - timedelta(3)
    RubricDraft.objects.update(updated_at=long_ago)
    Trial.objects.update(created_at=long_ago)
    tidy_up()
    still_open.post()
    draft = RubricDraft.objects.get()
    assert (draft.sample_input, draft.sample_draft, Trial.objects.count()) == ("", "", 0)
    assert "Kept" in draft.source
