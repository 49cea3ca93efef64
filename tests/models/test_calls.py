import json
from datetime import date
from decimal import Decimal

import anthropic
import pytest

from reviewloop.engine.errors import BadInput
from reviewloop.engine.facts import Facts
from reviewloop.engine.prompts import judge_request, writer_request
from reviewloop.runtime.llm.calling import call_model
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure
from reviewloop.runtime.llm.prices import Prices
from reviewloop.runtime.vetting import vetted_rubric
from tests.support.invoice import ORDER, TONE, WRITER, rubric, source
from tests.support.model_server import Listener, Say


def write(model="claude-sonnet-5-6", timeout=5):
    return call_model(
        writer_request(Facts(rubric(writer=WRITER | {"model": model}), ORDER, date.today()), 1), timeout
    )


@pytest.mark.parametrize(
    ("say", "kind"),
    [
        (Say(status=401), Blocked),
        (Say(status=403), Blocked),
        (Say("workspace_spend_limit_reached", status=429), Blocked),
        (Say("Your credit balance is too low", status=400), Blocked),
        (Say(status=429), Busy),
        (Say(status=529), Busy),
        (Say(raw="<html>proxy</html>"), Busy),
        (Say(raw="<html>proxy</html>", headers={"content-type": "text/html"}), Busy),
        (Say(raw="{}"), Busy),
        (Say(status=404), ModelFailure),
    ],
)
@pytest.mark.parametrize("name", ["claude-sonnet-5-6", "openai:local"])
def test_failures_are_sorted_by_their_remedy(model, name, say, kind):
    model.writer = [say]
    with pytest.raises(ModelFailure) as raised:
        write(name)
    assert (type(raised.value), len(model.calls)) == (kind, 1)


def test_a_timeout_is_worth_retrying(model):
    model.writer = [Say(delay=1)]
    with pytest.raises(Busy):
        write(timeout=0.1)


def test_with_no_key_and_no_server_nothing_is_called():
    with pytest.raises(Blocked, match="No model is set"):
        write()


def test_cached_tokens_are_counted_and_priced(model):
    usage = {
        "input_tokens": 10,
        "output_tokens": 5,
        "cache_read_input_tokens": 1000,
        "cache_creation_input_tokens": 100,
    }
    model.writer = [Say("Hi\0", usage=usage)]
    reply = write()
    assert (reply.text, reply.input_tokens) == ("Hi\ufffd", 1110)
    assert reply.cost_usd == Decimal(10 * 2 + 5 * 10 + 100 + 250) / 10**6


def test_prices_come_from_the_table_or_the_configuration(model, configure):
    assert write("claude-sonnet-4-5").cost_usd == Decimal(60 * 3 + 40 * 15) / 10**6
    assert write("local").cost_usd is None
    limited = source(writer=WRITER | {"model": "local"}, loop={"max_cost_usd": 1})
    with pytest.raises(BadInput, match="no known price"):
        vetted_rubric(limited, Prices())
    configure("[prices.local]\ninput = 0.5\noutput = 1")
    assert write("local").cost_usd == Decimal("0.00007")
    assert vetted_rubric(limited, Prices())


def test_the_judge_is_asked_for_structured_output(model):
    rules = rubric(TONE, judge={"effort": "low"})
    call_model(judge_request(Facts(rules, ORDER, date.today()), 1, "Hi", rules.judged), 5)
    output = model.calls[0].body["output_config"]
    assert (output["effort"], output["format"]["schema"]["required"]) == ("low", ["verdicts"])


@pytest.mark.parametrize("path", ["", "/", "/gateway/anthropic", "/gateway/anthropic/"])
def test_a_call_is_sent_as_the_sdks_own_method_sends_it(monkeypatch, path):
    seen, message = [], json.dumps({"content": [], "stop_reason": "end_turn", "usage": {}})

    def answer(path, headers, body):
        seen.append((path, headers, json.loads(body)))
        return 200, {}, message

    with Listener(answer) as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url + path)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "test")
        write()
        anthropic.Anthropic().messages.create(**seen[0][2], timeout=5)
    assert seen[0] == seen[1]
