"""Servers that stall, drip, flood or break off."""

import gzip
import itertools
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from reviewloop.runtime.llm import wire
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure
from tests.support.asking import LONG, ask, both_routes, failure_of, whole_and_streamed
from tests.support.listener import stalling
from tests.support.model_server import Say

OK = b"HTTP/1.1 200 OK\r\n"
STREAM = {"content-type": "text/event-stream"}
STALLS = {
    "silence": (b"", b""),
    "headers": (OK + b"x-slow: ", b"x"),
    "body": (OK + b"content-length: 9999999\r\n\r\n", b" "),
    "a body that ends with the connection": (OK + b'\r\n{"content": [], "choices": [{"message": {}}]}', b" "),
    "pings": (OK + b"content-type: text/event-stream\r\n\r\n", b'data: {"type": "ping"}\n\n'),
}


@pytest.fixture
def point_at(monkeypatch):
    def point(port, scheme="http"):
        for vendor in ("ANTHROPIC", "OPENAI"):
            monkeypatch.setenv(f"{vendor}_BASE_URL", f"{scheme}://127.0.0.1:{port}")

    return point


@both_routes
@pytest.mark.parametrize("stall", STALLS)
def test_hanging_up_ends_a_call_which_is_still_paid_for(point_at, name, stall):
    hang_up = threading.Event()
    with stalling(*STALLS[stall], heard=hang_up) as port:
        point_at(port)
        failure = failure_of(name, "x" * 691, timeout=3600, hang_up=hang_up)
    assert type(failure) is Busy and "hung up" in str(failure)
    assert (failure.paid.text, failure.paid.model, failure.paid.input_tokens) == ("", name, 200)


@pytest.mark.parametrize("stall", STALLS)
def test_the_timeout_is_for_the_call_as_a_whole(point_at, stall):
    with stalling(*STALLS[stall]) as port:
        point_at(port)
        failure = failure_of("claude", timeout=0.2)
    assert type(failure) is Busy and "within 0.2 seconds" in str(failure)


def test_a_silent_connection_is_given_up_before_the_deadline(point_at, monkeypatch):
    monkeypatch.setattr(wire, "LONGEST_SILENCE_S", 0.1)
    with stalling() as port:
        point_at(port)
        failure = failure_of("claude-sonnet-5-6", timeout=3600)
    assert type(failure) is Busy and failure.paid.output_tokens > 0 and failure.paid.cost_usd > 0


def test_hanging_up_ends_a_handshake_which_costs_nothing(point_at):
    hang_up = threading.Event()
    with stalling(heard=hang_up) as port:
        point_at(port, "https")
        failure = failure_of("claude", timeout=3600, hang_up=hang_up)
    assert (type(failure), failure.paid) == (Busy, None) and "hung up" in str(failure)


def test_a_connection_that_is_never_accepted_ends_with_the_call(point_at):
    with (
        socket.create_server(("127.0.0.1", 0), backlog=0) as full,
        socket.create_connection(full.getsockname()),
    ):
        point_at(full.getsockname()[1])
        assert "within 0.2 seconds" in str(failure_of("claude", timeout=0.2))


@both_routes
def test_a_call_that_never_left_costs_nothing(model, point_at, name):
    hang_up = threading.Event()
    hang_up.set()
    assert (failure_of(name, hang_up=hang_up).paid, model.calls) == (None, [])
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        point_at(deaf.getsockname()[1])
        refused = failure_of(name)
    assert (type(refused), refused.paid) == (Busy, None)


def test_a_refusal_stands_though_its_body_drips(point_at):
    with stalling(b"HTTP/1.1 401 No\r\ncontent-length: 9999999\r\n\r\n", b" ") as port:
        point_at(port)
        failure = failure_of("claude", timeout=0.5)
    assert (type(failure), failure.paid) == (Blocked, None)


@both_routes
@whole_and_streamed
def test_a_connection_is_used_again_and_watched_again(model, name, max_tokens):
    first, hang_up, over = (threading.Event() for _ in range(3))
    model.writer = ["One", Say(status=429), "Two"]
    assert ask(name, max_tokens=max_tokens, hang_up=first).text == "One"
    first.set()
    assert failure_of(name, max_tokens=max_tokens).rate_limited
    assert ask(name, max_tokens=max_tokens).text == "Two"
    model.writer = lambda asked: hang_up.set() or Say(until=over)
    assert type(failure_of(name, max_tokens=max_tokens, hang_up=hang_up)) is Busy
    over.set()
    assert len(model.connections) == 1


def test_hanging_up_one_call_spares_the_others(model):
    waiting, answer, hang_ups = (
        threading.Semaphore(0),
        threading.Event(),
        [threading.Event() for _ in range(6)],
    )
    model.writer = lambda asked: waiting.release() or Say("Hi", until=answer)
    with ThreadPoolExecutor(6) as pool:
        calls = [pool.submit(ask, "claude", hang_up=hang_up) for hang_up in hang_ups]
        assert all(waiting.acquire(timeout=30) for _ in calls)
        hang_ups[0].set()
        assert type(calls[0].exception()) is Busy
        answer.set()
        assert [call.result().text for call in calls[1:]] == ["Hi"] * 5
    assert [thread.name for thread in threading.enumerate()].count("deadlines") == 1


def _endless_stream():
    delta = {"text": "x" * 100_000, "content": "x" * 100_000}
    start = {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}}
    more = {"type": "content_block_delta", "index": 0, "delta": delta, "choices": [{"delta": delta}]}
    return itertools.chain(
        [f"data: {json.dumps(start)}\n\n"], itertools.repeat(f"data: {json.dumps(more)}\n\n")
    )


@both_routes
@pytest.mark.parametrize(
    "flood",
    [
        lambda: Say(raw=itertools.repeat(" " * 100_000)),
        lambda: Say(raw=[gzip.compress(b" " * 9_000_000, 1)], headers={"content-encoding": "gzip"}),
        lambda: Say(raw=itertools.repeat("data: " * 20_000), headers=STREAM),
        lambda: Say(raw=_endless_stream(), headers=STREAM),
    ],
    ids=["whole", "packed", "one event", "many events"],
)
def test_a_reply_is_cut_off_at_its_size_limit(model, name, flood):
    model.writer = [flood()]
    failure = failure_of(name)
    assert type(failure) is ModelFailure and "larger than 8 MB" in str(failure)
    assert (failure.paid.text, failure.paid.output_tokens) == ("", 16_000)


@both_routes
def test_an_endless_error_is_not_read_whole(model, name):
    model.writer = [Say(status=503, raw=itertools.repeat("x" * 100_000))]
    failure = failure_of(name, timeout=3600)
    assert (str(failure), failure.paid) == ("the model's server answered 503", None)


@both_routes
def test_a_stream_that_ends_early_is_no_reply(model, name):
    model.writer = [Say("word " * 700, events=15)]
    failure = failure_of(name, "x" * 691, max_tokens=LONG)
    assert type(failure) is Busy and 100 < failure.paid.output_tokens < 1000
    assert failure.paid.input_tokens == (200 if "openai" in name else 60)  # OpenAI reports only at the end


@both_routes
def test_an_error_within_a_stream_is_worth_retrying(model, name):
    error = {"type": "error", "error": {"type": "overloaded_error"}}
    model.writer = [Say(raw=f"event: error\ndata: {json.dumps(error)}\n\n", headers=STREAM)]
    failure = failure_of(name, max_tokens=LONG)
    assert type(failure) is Busy and "overloaded" in str(failure) and failure.paid
