"""The gateway as `serve` runs it: the README's one line, a stop, and a process that dies."""

import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import anthropic
import pytest
from pydantic import BaseModel

from reviewloop.paths import EXAMPLES
from tests.callers.conftest import BAD, FALLBACK, GOOD, Service, chat_rubric
from tests.callers.test_approvals import BODY, ask, refunds
from tests.support.documents import REFUNDS
from tests.support.listener import Listener
from tests.support.model_server import Ollama, Say
from tests.support.servers import HttpsProxy
from tests.support.service import eventually

pytestmark = pytest.mark.trial

AGENT = chat_rubric("agent", tools={"refund": "refund-approval"}, wait_for_person_s=60, fallback=FALLBACK)


class Answer(BaseModel):
    reply: str


@pytest.fixture
def served(tmp_path, model):
    chat = (EXAMPLES / "support-chat/rubric.yaml").read_text()
    service = Service(tmp_path, model, [REFUNDS, AGENT, chat])
    service.server = service.start()
    yield service
    service.stop()


@pytest.mark.filterwarnings("ignore:You are attempting to use structured output")
def test_the_readmes_line_and_a_structured_answer_through_langchain(served, model):
    from langchain_anthropic import ChatAnthropic
    from langchain_openai import ChatOpenAI

    readme = (EXAMPLES.parent / "README.md").read_text()
    [line] = [line for line in readme.splitlines() if line.startswith("client = anthropic.Anthropic(")]
    names = {"anthropic": anthropic, "URL": served.url, "REVIEWLOOP_TOKEN": served.token}
    exec(line, names)
    model.writer = [BAD, GOOD]
    assert names["client"].messages.create(**BODY).content[-1].text == GOOD

    url = f"{served.url}/gateway/support-chat"
    current, older = (
        ChatAnthropic(model=name, max_tokens=1000, base_url=url, api_key=served.token)
        for name in ("claude-sonnet-5-6", "claude-sonnet-4-5")
    )
    gpt = ChatOpenAI(model="gpt-4o", base_url=f"{url}/v1", api_key=served.token)
    asked = [("system", "The customer owes $120."), ("user", "What do I owe?")]
    answers = [{"reply": f"You owe ${amount}."} for amount in (140, 120)]
    for llm in (current, older, gpt):
        if llm is older:
            model.ollama = Ollama()  # which lets a tool be forced
        for method, script in (
            ("function_calling", [Say(tools=[("Answer", one)]) for one in answers]),
            ("json_schema", list(map(json.dumps, answers))),
        ):
            chain = llm.with_structured_output(Answer, method=method)
            for get in (chain.invoke, lambda asked, chain=chain: [*chain.stream(asked)][-1]):
                model.calls, model.writer = [], script
                assert (get(asked), len(model.calls)) == (Answer(reply="You owe $120."), 2)

    # An agent's only tool is no answer.
    model.ollama = None
    look_up = {"name": "look_up", "description": "An order.", "input_schema": {"type": "object"}}
    for name, agent in (
        ("look_up", current.bind_tools([look_up])),
        ("Answer", current.bind_tools([Answer], tool_choice="auto")),
    ):
        model.calls, model.writer = [], [Say(tools=[(name, answers[0])])]
        assert (agent.invoke(asked).tool_calls[0]["args"], len(model.calls)) == (answers[0], 1)


def test_providers_are_reached_over_tls_and_through_a_proxy_but_not_with_a_wrong_certificate(tmp_path, model):
    with HttpsProxy(model.url) as tls, Listener(model.answer) as proxy:
        addresses = {
            "tls": tls.url,
            "wrong": tls.url.replace("localhost", "127.0.0.1"),
            "far": "http://model.test",
        }
        tables = (
            f'[providers.{name}]\nkind = "anthropic"\nbase_url = "{url}"' for name, url in addresses.items()
        )
        (config := tmp_path / "config.toml").write_text("\n".join(tables))
        service = Service(
            tmp_path,
            model,
            [chat_rubric(name, provider=name) for name in addresses],
            REVIEWLOOP_CONFIG=str(config),
            SSL_CERT_FILE=tls.certificate,
            http_proxy=proxy.url,
            no_proxy="localhost,127.0.0.1",
        )
        try:
            service.start()
            model.writer = [GOOD]
            assert [ask(service, name) for name in ("tls", "far")] == [GOOD, GOOD]
            with pytest.raises(anthropic.InternalServerError, match="certificate"):
                ask(service, "wrong")
            assert (
                len(model.calls),
                len(proxy.connections),
                len(service.admin.get("/runs").json()["items"]),
            ) == (2, 1, 2)
        finally:
            service.stop()


def test_a_stop_lets_the_calls_under_way_finish(served, model):
    stopping = threading.Event()
    model.writer = [replace(refunds(5), until=stopping), Say(BAD, until=stopping), GOOD]
    with ThreadPoolExecutor() as pool:
        calls = []
        for key in ("refund", "reply"):
            calls.append(pool.submit(ask, served, key=key))
            eventually(lambda: len(model.calls) == len(calls))
        served.server.send_signal(signal.SIGTERM)
        eventually(lambda: "Finishing the calls" in served.server.said())
        stopping.set()
        assert [call.result() for call in calls] == [[5], GOOD]
    assert served.server.wait(30) == 0


def test_a_caller_whose_process_died_no_longer_waits_and_never_got_its_call(served, model):
    model.writer = [refunds(250)]
    with ThreadPoolExecutor() as pool:
        call = pool.submit(ask, served)
        eventually(lambda: any(item["caller_waits_until"] for item in served.items()))
        served.server.kill()
        assert isinstance(call.exception(), anthropic.APIConnectionError)
    served.start()
    eventually(lambda: not served.items()[0]["caller_waits_until"])
    served.decide(served.items()[0]["run_id"], "approve")
    assert (served.latest()["status"], served.latest()["withheld"]) == ("approved", True)
