"""The Responses API, the turns that it names by id, the other routes, and several providers."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal

import anthropic
import httpx2
import openai
import pytest
from django.utils import timezone

from reviewloop.conversations.models import ProviderId, Turn
from reviewloop.core.models import Event, Team
from reviewloop.engine.errors import BadInput
from reviewloop.operations.retention import tidy_up
from reviewloop.rubrics.actions import publish
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing import limits
from reviewloop.runs.models import Run
from tests.callers.conftest import BAD, FALLBACK, GOOD, MODELS, SYSTEM, chat_rubric
from tests.support import raw_replies
from tests.support.model_server import ModelServer, Say
from tests.support.people import Person
from tests.support.service import eventually

QUESTION = "How much is express?"
HELLO = {
    "model": MODELS[0],
    "max_tokens": 9,
    "system": SYSTEM,
    "messages": [{"role": "user", "content": "Hi"}],
}
ORDER = '{"order": "A-1", "total": 300}'
both_ways = pytest.mark.parametrize("streams", [False, True])


def tool(name):
    return {"type": "function", "name": name, "parameters": {"type": "object"}, "strict": False}


def ask(service, slug="chat", streams=False, client=None, **more):
    api = (client or service.openai(slug)).responses
    asked = {"model": "gpt-4o", "instructions": SYSTEM, "input": QUESTION} | more
    if not streams:
        return api.create(**asked)
    with api.stream(**asked) as stream:
        return stream.get_final_response()


def answering(response, output):
    result = {"type": "function_call_output", "call_id": response.output[-1].call_id, "output": output}
    return {"previous_response_id": response.id, "input": [result]}


@pytest.fixture
def other_team(service):
    """The options of a client whose rubrics, of another team, are "theirs" and "theirs-watched"."""
    Team.objects.create(slug="other")
    publish(chat_rubric("theirs"), team="other", actor=None)
    publish(chat_rubric("theirs-watched", mode="observe"), team="other", actor=None)
    return {"api_key": Person("stranger", "client", "other").token}


@both_ways
@pytest.mark.parametrize("script", [[BAD, GOOD], [GOOD]], ids=["revised", "passed"])
def test_the_model_goes_on_from_the_text_that_was_released(service, streams, script):
    service.model.writer = [*script, BAD, GOOD + " Yes.", GOOD]
    first = ask(service, streams=streams)
    second = ask(service, streams=streams, previous_response_id=first.id, input="Sure?")
    third = ask(service, streams=streams, previous_response_id=second.id, input="Really?")
    assert (second.previous_response_id, third.previous_response_id) == (first.id, second.id)
    assert (first.output_text, second.output_text) == (GOOD, GOOD + " Yes.")
    read = service.model.calls[-1].text
    assert [line for line in read.splitlines() if line.startswith("Express is")] == [GOOD, GOOD + " Yes."]
    said = [turn["text"] for turn in service.latest()["input"]["messages"]]
    assert said == [QUESTION, GOOD, "Sure?", GOOD + " Yes.", "Really?"]


def test_after_the_fallback_the_model_has_said_the_fallback(service):
    service.model.writer = [BAD, BAD, GOOD]
    ask(service, "gentle", previous_response_id=ask(service, "gentle").id, input="Well?")
    assert FALLBACK in service.model.calls[-1].text and BAD not in service.model.calls[-1].text


@pytest.mark.parametrize("by_reference", [False, True])
def test_a_revised_item_that_is_sent_back_by_its_id_is_the_released_one(service, by_reference):
    service.model.writer = [BAD, GOOD]
    output = [item.to_dict() for item in ask(service).output]
    items = [{"type": "item_reference", "id": item["id"]} for item in output] if by_reference else output
    ask(service, input=[{"role": "user", "content": QUESTION}, *items, {"role": "user", "content": "Sure?"}])
    assert GOOD in service.model.calls[-1].text and BAD not in service.model.calls[-1].text
    assert [turn["text"] for turn in service.latest()["input"]["messages"]] == [QUESTION, GOOD, "Sure?"]


@both_ways
def test_a_held_call_is_judged_on_earlier_results_and_goes_on_as_the_person_left_it(service, streams):
    refund = {"order": "A-1", "amount": 250, "reason": "damaged"}
    service.model.writer = [
        Say(tools=[("look_up", {})]),
        Say(tools=[("refund", refund)]),
        "Express, for $300.",
    ]
    tools = {"tools": [tool("look_up"), tool("refund")]}
    looked_up = ask(service, "agent", streams, **tools)
    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(ask, service, "agent", streams, **tools, **answering(looked_up, ORDER))
        [item] = eventually(service.items)
        service.decide(item["run_id"], "edit", text=json.dumps(refund | {"amount": 200}))
    assert json.loads(held.result().output[-1].arguments)["amount"] == 200
    assert (
        ask(service, "agent", **tools, **answering(held.result(), "Done")).output_text == "Express, for $300."
    )
    assert '"amount": 200' in service.model.calls[-1].text and "250" not in service.model.calls[-1].text


@both_ways
def test_structured_answers_are_revised_and_never_get_the_fallback(service, streams):
    service.model.writer = [Say(tools=[("final_result", {"reply": text})]) for text in (BAD, GOOD)]
    answer = ask(service, "gentle", streams, tools=[tool("final_result")]).output[-1]
    assert json.loads(answer.arguments) == {"reply": GOOD}
    service.model.writer = [json.dumps({"reply": BAD})]
    with pytest.raises(openai.UnprocessableEntityError):
        ask(service, "gentle", streams, input="In JSON", text={"format": {"type": "json_object"}})


@both_ways
def test_an_observed_conversation_is_passed_on_and_its_earlier_turns_are_reviewed(service, streams):
    service.model.writer = [Say(tools=[("look_up", {})]), BAD]
    looked_up = ask(service, "watched", streams, tools=[tool("look_up")])
    eventually(ProviderId.objects.exists)
    assert ask(service, "watched", streams, **answering(looked_up, ORDER)).output_text == BAD
    eventually(Run.objects.filter(status="observed").exists)
    assert service.latest()["input"]["tool_results"] == [json.loads(ORDER)]


def test_each_turn_is_stored_once_for_runs_and_ids_alike(service):
    service.model.writer = [GOOD]
    ask(service, store=False)
    assert not ProviderId.objects.exists()
    before = Turn.objects.count()
    history = []
    for number in range(4):
        history.append({"role": "user", "content": f"Question {number}"})
        history += [item.to_dict() for item in ask(service, input=history).output]
    assert Turn.objects.count() == before + 8


@pytest.mark.parametrize("by", ["erasure", "retention"])
def test_erasure_and_retention_reach_the_turns_but_not_an_opening_that_another_shares(service, settings, by):
    service.model.writer = [Say(tools=[("look_up", {"name": "Ana"})]), BAD, GOOD]
    ana = service.openai(default_headers={"X-Reviewloop-Reference": "ana"})
    last = ask(service, client=ana, **answering(ask(service, client=ana), "Ana lives in Porto"))
    anas = list(ProviderId.objects.values_list("pk", flat=True))
    other = ask(service)
    if by == "erasure":
        service.admin.post("/erasures", json={"reference": "ana"}).raise_for_status()
    else:
        settings.RETENTION_DAYS = 1
        ProviderId.objects.filter(pk__in=anas).update(created_at=(then := timezone.now() - timedelta(2)))
        Run.objects.filter(reference="ana").update(created_at=then, updated_at=then)
        Event.objects.update(addressed=True)
        tidy_up()
    assert "Ana" not in str([*Turn.objects.values(), *ProviderId.objects.values()]).replace("'ana'", "Ana")
    for named in ({"previous_response_id": last.id}, {"input": [{"id": last.output[-1].id}]}):
        with pytest.raises(openai.NotFoundError):
            ask(service, **named)
    ask(service, previous_response_id=other.id, input="Sure?")
    assert service.latest()["input"]["messages"][0]["text"] == QUESTION


def test_an_id_is_of_no_use_to_another_team(service, other_team):
    container = {"container": {"id": "container_1", "expires_at": "2027-03-14T00:00:00Z"}}
    service.model.writer = [Say(GOOD, more=container)]
    ours = ask(service)
    service.anthropic().messages.create(**HELLO)
    service.anthropic().messages.create(**HELLO, extra_body={"container": "container_1"})
    paid = len(service.model.calls)
    for slug in ("theirs", "theirs-watched"):
        for named in ({"previous_response_id": ours.id}, {"input": [{"id": ours.output[-1].id}]}):
            with pytest.raises(openai.NotFoundError):
                ask(service, client=service.openai(slug, **other_team), **named)
        with pytest.raises(anthropic.NotFoundError):
            service.anthropic(slug, **other_team).messages.create(
                **HELLO, extra_body={"container": "container_1"}
            )
    with pytest.raises(openai.NotFoundError):
        ask(service, previous_response_id="resp_never_given")
    assert len(service.model.calls) == paid


def test_a_model_that_repeats_an_id_does_not_give_it_to_its_team(service, other_team):
    service.model.writer = [Say(GOOD, more={"container": {"id": "container_1"}})]
    service.anthropic().messages.create(**HELLO)
    service.model.writer = [
        raw_replies.whole(raw_replies.message(raw_replies.use("x", {"container": "container_1"})))
    ]
    theirs = service.anthropic("theirs", **other_team).messages
    theirs.create(**HELLO)
    with pytest.raises(anthropic.NotFoundError):
        theirs.create(**HELLO, extra_body={"container": {"id": "container_1"}})


@pytest.mark.parametrize("more", [{"background": True}, {"conversation": "conv_1"}])
def test_what_could_not_be_reviewed_is_refused(service, more):
    with pytest.raises(openai.BadRequestError, match=next(iter(more))):
        ask(service, **more)


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/"])
def test_a_base_url_works_with_or_without_the_version(service, ending):
    service.model.writer, url = [GOOD], f"{service.url}/gateway/chat{ending}"
    assert ask(service, client=service.openai().with_options(base_url=url)).output_text == GOOD
    assert service.anthropic().with_options(base_url=url).messages.create(**HELLO).content[-1].text == GOOD


def test_only_the_allowed_models_are_listed_and_embed(service):
    named = ["claude-sonnet-5-6", "text-embedding-3-small"]
    service.publish(chat_rubric("chat", models=[*named, "gpt-*"]))
    for listed, shown in (("gpt-4o", {"gpt-4o"}), ("o3", set()), (None, set())):
        service.model.listed = listed and {"id": listed}
        assert {one.id for one in service.openai().models.list()} == {*named, *shown}
    assert "claude-sonnet-5-6" in [one.id for one in service.anthropic().models.list()]
    embed = service.openai().embeddings.create
    assert embed(model="text-embedding-3-small", input="Hello").data[0].embedding
    rubric = Rubric.named("chat", None)
    assert limits.spent_today(rubric.pk) > 0 and not Run.objects.exists()
    with pytest.raises(openai.PermissionDeniedError):
        embed(model="text-embedding-3-large", input="Hello")
    limits.set_paused(rubric, True, actor=service.root.user)
    url, key = f"{service.url}/gateway/chat/v1/embeddings", {"x-api-key": service.token}
    asked = {"model": "text-embedding-3-small", "input": "Hello"}
    eventually(lambda: httpx2.post(url, json=asked, headers=key).status_code == 503)


def test_a_spend_limit_stops_the_very_next_call(service):
    service.model.writer = [GOOD]
    limits.set_daily_limit(Rubric.named("chat", None), Decimal("0.0001"), actor=service.root.user)
    service.anthropic().messages.create(**HELLO)
    with pytest.raises(anthropic.InternalServerError, match="spend limit"):
        service.anthropic().messages.create(**HELLO)


def test_providers_stand_side_by_side_each_with_its_key_and_its_teams(
    service, other_team, tmp_path, monkeypatch
):
    with ModelServer() as own:
        (config := tmp_path / "config.toml").write_text(
            f'[providers.vllm]\nkind = "openai"\nbase_url = "{own.url}"\n'
            'api_key = "its-own"\nteams = ["default"]'
        )
        monkeypatch.setenv("REVIEWLOOP_CONFIG", str(config))
        service.publish(chat_rubric("local", provider="vllm"))
        own.writer, service.model.writer = [BAD, GOOD, Say(status=401)], ["Express, from elsewhere."]
        assert (ask(service, "local").output_text, ask(service).output_text) == (
            GOOD,
            "Express, from elsewhere.",
        )
        assert {call.headers["authorization"] for call in own.calls} == {"Bearer its-own"}
        with pytest.raises(openai.InternalServerError, match=r"providers\.vllm\.api_key"):
            ask(service, "local")
    with pytest.raises(anthropic.NotFoundError, match="speaks openai"):
        service.anthropic("local").messages.create(**HELLO)
    with pytest.raises(anthropic.NotFoundError, match="speaks openai"):
        service.anthropic("local").models.list()
    with pytest.raises(BadInput, match="not open to the team other"):
        publish(chat_rubric("theirs", provider="vllm"), team="other", actor=None)
    service.publish(chat_rubric("lost", provider="gone"))
    with pytest.raises(openai.InternalServerError, match="names no provider"):
        ask(service, "lost")
    assert len(service.model.calls) == 1
