"""An agent's own loop, with each real SDK, whose refunds go through the refund-approval example."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic
import openai
import pytest
from reviewloop_client import Client

from tests.callers.conftest import FALLBACK, MODELS
from tests.support.model_server import Say
from tests.support.service import eventually

ORDER = {"order": "A-5521", "total": 320}
TOOLS = [
    {"name": name, "description": name, "input_schema": {"type": "object", "properties": {}}}
    for name in ("look_up", "refund", "mail")
]
DONE = "It is on its way by express."


def refund(amount):
    return {"order": "A-5521", "amount": amount, "reason": "damaged"}


class Agent:
    """It runs every tool that it is told to, and keeps what it ran."""

    def __init__(self, service, sdk, streamed):
        self.service, self.turn, self.streamed, self.ran = service, getattr(self, sdk), streamed, []

    def talk(self, slug, *calls):
        script = [Say(tools=[("look_up", {})]), Say(tools=list(calls)), DONE]
        self.service.model.calls, self.service.model.writer, self.ran = [], script, []
        messages = [{"role": "user", "content": "My lanterns came broken."}]
        while (text := self.turn(slug, messages)) is None:
            pass
        return text

    def run(self, name, arguments):
        self.ran += [(name, arguments)] if name != "look_up" else []
        return json.dumps(ORDER) if name == "look_up" else "ok"

    def by_anthropic(self, slug, messages):
        api = self.service.anthropic(slug).messages
        asked = {"model": MODELS[0], "max_tokens": 500, "messages": messages, "tools": TOOLS}
        if self.streamed:
            with api.stream(**asked) as stream:
                reply = stream.get_final_message()
        else:
            reply = api.create(**asked)
        if reply.stop_reason != "tool_use":
            return "".join(block.text for block in reply.content if block.type == "text")
        blocks = [one.model_dump(exclude_none=True) for one in reply.content if getattr(one, "text", True)]
        results = [
            {"type": "tool_result", "tool_use_id": one.id, "content": self.run(one.name, one.input)}
            for one in reply.content
            if one.type == "tool_use"
        ]
        messages += [{"role": "assistant", "content": blocks}, {"role": "user", "content": results}]
        return None

    def by_openai(self, slug, messages):
        api = self.service.openai(slug).chat.completions
        functions = [{"name": one["name"], "parameters": one["input_schema"]} for one in TOOLS]
        tools = [{"type": "function", "function": one} for one in functions]
        asked = {"model": "gpt-4o", "messages": messages, "tools": tools}
        if self.streamed:
            with api.stream(**asked) as stream:
                said = stream.get_final_completion().choices[0].message
        else:
            said = api.create(**asked).choices[0].message
        if not said.tool_calls:
            return said.content
        fields = {"id": True, "type": True, "function": {"name", "arguments"}}
        messages.append(
            {"role": "assistant", "tool_calls": [one.model_dump(include=fields) for one in said.tool_calls]}
        )
        for one in said.tool_calls:
            result = self.run(one.function.name, json.loads(one.function.arguments))
            messages.append({"role": "tool", "tool_call_id": one.id, "content": result})
        return None


@pytest.fixture(
    params=[(sdk, streamed) for sdk in ("by_anthropic", "by_openai") for streamed in (False, True)], ids=str
)
def agent(request, service):
    return Agent(service, *request.param)


def held(service, pool, agent, *calls):
    """The conversation under way, and the run that waits for a person."""
    before = {item["id"] for item in service.admin.get("/escalations?limit=200").json()["items"]}
    talk = pool.submit(agent.talk, "agent", *calls)

    def new():
        assert not talk.done(), talk.result()
        items = service.admin.get("/escalations?limit=200").json()["items"]
        return [item["run_id"] for item in items if item["id"] not in before]

    return talk, eventually(new)[0]


@pytest.mark.trial
def test_a_small_refund_passes_a_large_one_waits_and_one_over_the_total_never_goes(service, agent):
    assert (agent.talk("agent", ("refund", refund(5))), agent.ran) == (DONE, [("refund", refund(5))])

    with ThreadPoolExecutor(1) as pool:
        talk, run = held(service, pool, agent, ("refund", refund(250)))
        assert (agent.ran, service.run(run)["input"]["tool_results"]) == ([], [ORDER])
        service.decide(run, "approve")
        assert (talk.result(), agent.ran) == (DONE, [("refund", refund(250))])

        talk, run = held(service, pool, agent, ("refund", refund(60)))
        service.decide(run, "edit", text=refund(20.5))
        assert (talk.result(), agent.ran) == (DONE, [("refund", refund(20.5))])

        talk, run = held(service, pool, agent, ("mail", {"says": "Refunded"}), ("refund", refund(400)))
        item = service.item_of(run)
        for way in (
            {"action": "approve", "override": True},
            {"action": "edit", "text": refund(321), "overrides": ["within_total"]},
            {"action": "send_back", "input_patch": {"tool_results": [ORDER | {"total": 400}]}},
        ):
            body = way | {"version": item["version"], "reason": "A good customer"}
            assert service.admin.post(f"/escalations/{item['id']}/decision", json=body).status_code == 422
        service.decide(run, "reject", reason="Not eligible")
        assert (talk.result(), agent.ran) == (FALLBACK, [])


def test_the_refunds_of_one_reply_are_added_up(service):
    agent = Agent(service, "by_anthropic", streamed=False)
    for amount, reason in ((30, "passed"), (200, "max_rounds")):
        for item in service.items():  # or this would be a repeat
            service.decide(item["run_id"], "reject", reason="No")
        with pytest.raises(anthropic.APIError):
            agent.talk("hasty", *[("refund", refund(amount))] * 2)
        run = eventually(lambda: (latest := service.latest())["status"] == "escalated" and latest)
        assert (agent.ran, run["stop_reason"]) == ([], reason)
        assert run["input"]["other_calls"] == [{"tool": "refund", "arguments": refund(amount)}]


def test_a_call_that_nobody_answers_never_arrives(service, agent):
    with pytest.raises((anthropic.APIError, openai.APIError), match="not approved in time"):
        agent.talk("hasty", ("refund", refund(250)))
    run = service.latest()
    assert (agent.ran, run["status"], run["withheld"], run["data"]) == ([], "escalated", True, None)


def test_the_client_holds_a_call_in_the_same_way(service):
    def review(amount, **more):
        client = Client(service.url, service.token)
        return client.review("refund-approval", {"tool_results": [ORDER]}, draft=refund(amount), **more)

    assert [review(amount).data for amount in (5, 250, 400)] == [refund(5), None, None]
