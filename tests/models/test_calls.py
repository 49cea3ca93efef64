import json
from datetime import date
from decimal import Decimal

import anthropic
import httpx2
import openai
import pytest

from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.prompts import judge_request, writer_request
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.runtime.llm.calling import call_model
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure, UnknownModel
from reviewloop.runtime.llm.prices import Prices
from reviewloop.runtime.vetting import vetted_rubric
from tests.support.asking import ask, both_routes, failure_of, whole_and_streamed
from tests.support.invoice import ORDER, TONE, WRITER, rubric, source
from tests.support.model_server import Listener, Say


def write(model="claude-sonnet-5-6", timeout=5):
    return call_model(
        writer_request(
            Facts.to_check(rubric(writer=WRITER | {"model": model}), Subject.new(ORDER, date.today())), 1
        ),
        timeout,
    )


@pytest.mark.parametrize(
    ("say", "kind"),
    [
        (Say(status=401), Blocked),
        (Say(status=403), Blocked),
        (Say("workspace_spend_limit_reached", status=429), Blocked),
        (Say("Your credit balance is too low", status=400), Blocked),
        (Say("Your organization or workspace must have data retention enabled.", status=400), Blocked),
        (Say(status=405), Blocked),
        (Say(status=404), UnknownModel),
        (Say("Invalid model name passed in", status=400), UnknownModel),
        (Say(status=429), Busy),
        (Say(status=529), Busy),
        (Say(raw="<html>proxy</html>"), Busy),
        (Say(raw="<html>proxy</html>", headers={"content-type": "text/html"}), Busy),
        (Say(raw="{}"), Busy),
        (Say(raw="[" * 100_000), Busy),
        (Say("Request too large for it on tokens per min", status=429), ModelFailure),
        (Say("prompt is too long", status=400), ModelFailure),
        (Say(status=413), ModelFailure),
    ],
)
@both_routes
def test_failures_are_sorted_by_their_remedy_and_cost_nothing(model, name, say, kind):
    model.writer = [say]
    failure = failure_of(name)
    assert (type(failure), failure.paid, len(model.calls)) == (kind, None, 1)
    assert not isinstance(failure, Blocked) or failure.cause == f"model:{name}"


@pytest.mark.parametrize("status", [401, 402, 403, 404, 405])
def test_a_banner_is_short_and_never_quotes_the_server(model, status):
    model.writer = [Say("sk-secret Dear Ada", status=status)]
    words = str(failure_of("openai:" + "m" * 190))
    assert len(words) <= 300 and "OPENAI_" in words and "secret" not in words and "Ada" not in words


@both_routes
def test_an_unknown_model_is_named(model, name):
    model.known_models = ["another"]
    failure = failure_of(name)
    assert isinstance(failure, UnknownModel) and name.removeprefix("openai:") in str(failure)


def test_the_workspace_is_sent_or_asked_for(model, monkeypatch):
    model.workspace = "wrkspc_1"
    for wrong in ("", "wrkspc_2"):
        monkeypatch.setenv("ANTHROPIC_WORKSPACE_ID", wrong)
        failure = failure_of("claude")
        assert type(failure) is Blocked and "ANTHROPIC_WORKSPACE_ID" in str(failure)
    monkeypatch.setenv("ANTHROPIC_WORKSPACE_ID", "wrkspc_1")
    assert ask("claude").ending == "finished"


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("ANTHROPIC_API_KEY", "secret\nkey"),
        ("ANTHROPIC_API_KEY", "“secret”"),
        ("ANTHROPIC_BASE_URL", "127.0.0.1:11434"),
        ("ANTHROPIC_BASE_URL", "http://127.0.0.1:secret"),
    ],
)
def test_a_setting_that_cannot_be_sent_is_named(model, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    failure = failure_of("claude")
    assert (type(failure), failure.cause) == (Blocked, "model:claude")
    assert variable in str(failure) and "secret" not in str(failure)


def test_with_no_key_and_no_server_nothing_is_called():
    with pytest.raises(Blocked, match="No model is set") as raised:
        write()
    assert raised.value.cause == "model:claude-sonnet-5-6"


def test_a_schema_that_was_not_kept_is_said_to_be_that(model):
    model.writer = [Say("{", stop_reason="schema_enforcement_failed")]
    failure = failure_of("claude")
    assert type(failure) is ModelFailure and "schema" in str(failure)
    assert (failure.paid.text, failure.paid.input_tokens, failure.paid.output_tokens) == ("", 60, 40)


@both_routes
@whole_and_streamed
def test_cached_tokens_are_counted_and_priced(model, configure, name, max_tokens):
    configure('[prices."openai:local"]\ninput = 2\noutput = 10\ncache_read = 0.1')
    usage = {
        "input_tokens": 10,
        "output_tokens": 5,
        "cache_read_input_tokens": 1000,
        "cache_creation_input_tokens": 100,
    }
    model.writer = [Say("Hi\0", usage=usage)]
    reply = ask(name, max_tokens=max_tokens)
    assert (reply.text, reply.input_tokens) == ("Hi\ufffd", 1110)
    assert reply.cost_usd == Decimal(10 * 2 + 5 * 10 + 100 + 250) / 10**6


@both_routes
@whole_and_streamed
def test_tokens_that_are_not_reported_are_estimated(model, name, max_tokens):
    model.writer = [Say("x" * 70, usage=None)]
    reply = ask(name, "y" * 691, max_tokens=max_tokens)
    assert (reply.ending, reply.input_tokens, reply.output_tokens) == ("finished", 200, 20)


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
    call_model(
        judge_request(Facts.to_check(rules, Subject.new(ORDER, date.today())), 1, "Hi", rules.judged), 5
    )
    output = model.calls[0].body["output_config"]
    assert (output["effort"], output["format"]["schema"]["required"]) == ("low", ["verdicts"])


@pytest.mark.parametrize("path", ["", "/", "/gateway/models", "/gateway/models/"])
@both_routes
def test_a_call_is_sent_as_the_sdks_own_method_sends_it(monkeypatch, name, path):
    seen, either = [], json.dumps({"content": [], "choices": [{"message": {}}]})

    def answer(path, headers, body):
        seen.append((path, headers, json.loads(body)))
        return 200, {}, either

    with Listener(answer) as server:
        for vendor in ("ANTHROPIC", "OPENAI"):
            monkeypatch.setenv(f"{vendor}_BASE_URL", server.url + path)
            monkeypatch.setenv(f"{vendor}_API_KEY", "test")
        write(name)
        route = openai.OpenAI().chat.completions if "openai" in name else anthropic.Anthropic().messages
        route.create(**seen[0][2], timeout=httpx2.Timeout(600, connect=10))
    assert seen[0] == seen[1]
