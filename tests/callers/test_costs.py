"""What a provider charges for besides plain tokens, by the service's own calls and by the gateway."""

from decimal import Decimal

import pytest

from reviewloop.runs.models import Spend
from tests.callers.conftest import GOOD, chat_rubric
from tests.support.asking import LONG, ask
from tests.support.chatting import Chat
from tests.support.model_server import Say
from tests.support.service import eventually

PLAIN = {"input_tokens": 10_000, "output_tokens": 1_000}  # $0.06 at $4 and $20
CACHED = {
    "cache_creation_input_tokens": 30_000,
    "cache_creation": {"ephemeral_5m_input_tokens": 10_000, "ephemeral_1h_input_tokens": 20_000},
}
SEARCHED = {"server_tool_use": {"web_search_requests": 3, "web_fetch_requests": 2}}
SUMMARY = {"type": "compaction", "input_tokens": 100_000, "output_tokens": 2_000}
USAGES = [
    ({"speed": "standard", "service_tier": "standard", "inference_geo": "global"}, "0.06"),
    (CACHED, "0.27"),
    (SEARCHED, "0.09"),
    ({"speed": "fast"}, "0.12"),
    ({"inference_geo": "us", **SEARCHED}, "0.096"),
    ({"iterations": [SUMMARY, {"type": "message", **PLAIN}]}, "0.50"),
    (
        {"speed": "fast", "iterations": [SUMMARY, {"type": "message", **PLAIN, **CACHED}]}
        | CACHED
        | SEARCHED,
        "1.45",
    ),
]
# The first has a built-in price, and the second the same price in the list.
each_source_of_prices = pytest.mark.parametrize("name", ["claude-opus-5-6", "claude-opus-5-5"])


def spent(calls):
    eventually(lambda: Spend.objects.count() == calls)
    return [Decimal(nano) / 10**9 for nano in Spend.objects.order_by("pk").values_list("nano_usd", flat=True)]


@each_source_of_prices
@pytest.mark.parametrize("max_tokens", [100, LONG])
def test_the_services_own_calls(model, name, max_tokens):
    model.writer = [Say(GOOD, usage=PLAIN | usage) for usage, _ in USAGES]
    assert [ask(name, max_tokens=max_tokens).cost_usd for _ in USAGES] == [Decimal(usd) for _, usd in USAGES]


@pytest.mark.parametrize(("mode", "streams"), [("enforce", False), ("enforce", True), ("observe", True)])
def test_the_gateways_calls(service, mode, streams):
    service.publish(chat_rubric("any", models=["claude-*"], mode=mode))
    service.model.writer = [Say(GOOD, usage=PLAIN | usage) for usage, _ in USAGES]
    for _ in USAGES:
        assert Chat(service, "any", streams=streams, model="claude-opus-5-6").say("Express?") == GOOD
    assert sorted(spent(len(USAGES))) == sorted(Decimal(usd) for _, usd in USAGES)


@pytest.mark.parametrize("streams", [False, True])
def test_openais_tiers_and_searches(service, streams):
    def search(id, action):
        return {"id": id, "type": "web_search_call", "status": "completed", "action": action}

    hosted = [
        search("ws_1", {"type": "search", "query": "express"}),
        search("ws_2", {"type": "open_page", "url": "https://shop.example/"}),
        {"id": "fs_1", "type": "file_search_call", "status": "completed", "queries": ["express"]},
    ]
    service.model.writer = [
        Say(GOOD, usage=PLAIN, more={"service_tier": "priority"}),
        Say(GOOD, usage=PLAIN, more={"service_tier": "flex"}, hosted=hosted),
    ]
    asks_for_usage = {"stream_options": {"include_usage": True}} if streams else {}
    Chat(service, "chat", "chat", streams, model="gpt-5.4", **asks_for_usage).say("Express?")
    Chat(service, "chat", "responses", streams, model="gpt-5.4").say("Express?")
    assert spent(2) == [Decimal("0.08"), Decimal("0.0325")]  # plainly, each would be $0.04
