import pytest

from reviewloop import library
from reviewloop.engine.loop.prompts import Tool
from reviewloop.runtime.llm.failures import Busy, ModelFailure
from tests.support.asking import ask, both_routes, failure_of, whole_and_streamed
from tests.support.invoice import ORDER, RIGHT, TONE, rubric
from tests.support.model_server import Ollama, Say


def counting(tokens):
    return Say("Hi", usage={"input_tokens": tokens, "output_tokens": 1})


@both_routes
@whole_and_streamed
@pytest.mark.parametrize(
    ("ollama", "prompt"),
    [
        (Ollama(4096), "word" * 4100),
        (Ollama(4096, halves=True), "word" * 4100),
        (Ollama(10_000, halves=True), "word" * 10_100),
        (Ollama(2048, characters_per_token=0.5), "語" * 1100),
        (Ollama(777), "word" * 2000),
    ],
    ids=["barely", "halved", "decimal", "dense", "odd"],
)
def test_a_cut_prompt_gives_no_reply(model, name, max_tokens, ollama, prompt):
    model.ollama = ollama
    failure = failure_of(name, prompt, max_tokens=max_tokens)
    assert type(failure) is ModelFailure and "OLLAMA_CONTEXT_LENGTH" in str(failure)
    assert failure.paid.text == "" and failure.paid.input_tokens >= ollama.context


@both_routes
@pytest.mark.parametrize(
    "listed",
    [
        {"id": "local:latest", "owned_by": "someone"},
        {"id": "llama3:8b", "owned_by": "library"},
        {"id": "alias", "owned_by": "openai"},
        None,
    ],
    ids=["untagged", "tagged", "router", "no list"],
)
def test_a_cut_is_found_wherever_ollama_may_be(model, name, listed):
    model.ollama, model.listed = Ollama(4096), listed
    assert "dropped the rest" in str(failure_of(name, "word" * 4100))


@both_routes
@pytest.mark.parametrize("tokens", [300, 2048])
@pytest.mark.parametrize("listed", [{"id": "qwen", "owned_by": "vllm"}, {"id": "claude", "type": "model"}])
def test_another_server_is_asked_only_once(model, name, tokens, listed):
    model.writer, model.listed = [counting(tokens)], listed
    assert (ask(name, "word" * 2048).text, len(model.calls)) == ("Hi", 1)


def test_a_judge_passes_nothing_that_it_did_not_read(model):
    model.ollama = Ollama(2048)
    done = library.run(rubric(TONE), ORDER | {"notes": "word " * 2000}, RIGHT)
    assert (done.stop_reason, done.output) == ("judge_error", None)


@both_routes
@pytest.mark.parametrize(("answer", "fits"), [(100, True), (3500, False)])
def test_a_prompt_that_tool_turns_push_out_gives_no_reply(model, name, answer, fits):
    model.ollama, model.writer = Ollama(4096), [Say(tools=[("order", {})]), "Done"]
    parts = {"prompt": "word" * 700, "tools": (Tool("order", "", {}),)}
    turn = ask(name, **parts).turn
    turn.calls[0].answer = "word" * answer
    if fits:
        assert ask(name, **parts, turns=(turn,)).text == "Done"
    else:
        assert "dropped the rest" in str(failure_of(name, **parts, turns=(turn,)))


@pytest.mark.parametrize("halves", [False, True])
@pytest.mark.parametrize("characters_per_token", [0.5, 4, 12])
def test_a_prompt_that_fits_is_never_refused(model, halves, characters_per_token):
    model.ollama = Ollama(4096, halves, characters_per_token)
    for tokens in (300, 2048, 2050, 4095):
        system = int(len("Be brief.") / characters_per_token)
        assert ask("openai:local", "é" * int((tokens - system) * characters_per_token)).text


@both_routes
@pytest.mark.parametrize(
    ("say", "calls"), [(counting(100), 1), (Say("Hi", usage=None), 1), (counting(1024), 3)]
)
def test_a_server_that_does_not_count_keeps_working(model, name, say, calls):
    model.writer = [say]
    assert (ask(name, "word " * 20_000).text, len(model.calls)) == ("Hi", calls)


@both_routes
def test_cached_tokens_count_as_read(model, name):
    model.writer = [
        Say("Hi", usage={"input_tokens": 300, "cache_read_input_tokens": 4910, "output_tokens": 1})
    ]
    assert (ask(name, "word" * 5200).text, len(model.calls)) == ("Hi", 1)


def test_asking_again_is_short_and_paid_for(model):
    model.writer = [counting(2048), counting(2060)]
    assert (ask("claude", "word" * 2048).input_tokens, model.calls[1].body["max_tokens"]) == (4108, 1)


def test_a_doubt_that_cannot_be_settled_gives_no_reply(model):
    model.writer = [counting(2048), Say(status=503)]
    failure = failure_of("claude", "word" * 2048)
    assert (type(failure), failure.paid.input_tokens) == (Busy, 2048)


def test_a_server_that_refuses_a_longer_prompt_cut_nothing(model):
    model.writer = [counting(2048), Say("prompt is too long", status=400)]
    assert ask("claude", "word" * 2048).text == "Hi"
