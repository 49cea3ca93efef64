"""One call to Claude on Amazon Bedrock or Google's Vertex AI, through the Anthropic SDK's own clients."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import anthropic
import httpx2

from reviewloop.runtime.llm import wire
from reviewloop.runtime.llm.account import VENDORS, Account
from reviewloop.runtime.llm.anthropic_messages.client import body_of, read
from reviewloop.runtime.llm.anthropic_messages.stream import MessageAssembly
from reviewloop.runtime.llm.exchange import Exchange, ModelAnswer
from reviewloop.runtime.llm.failures import Blocked
from reviewloop.runtime.llm.objections import Objections, heeding

_BEDROCK_VERSION = "bedrock-2023-05-31"  # every model takes it, and only those from 4.7 on take the SDK's own

log = logging.getLogger(__name__)


def call(exchange: Exchange) -> ModelAnswer:
    def post(objections: Objections) -> httpx2.Response:
        body = body_of(exchange, objections)
        if exchange.account.vendor == "BEDROCK":
            body["anthropic_version"] = _BEDROCK_VERSION
        client = _client(exchange.account, "stream" in body, threading.get_ident())
        return wire.post(anthropic, client, "/v1/messages", body)

    with wire.as_model_failures(exchange), _cloud_errors(exchange):
        return read(wire.receive(heeding(exchange, post), exchange, MessageAssembly), exchange)


@contextmanager
def _cloud_errors(exchange: Exchange) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Each cloud's library has errors of its own, and the SDK says that it found no credentials like this.
        if type(error) is not RuntimeError and not type(error).__module__.startswith(("botocore", "google")):
            raise
        if exchange.begun:
            raise ConnectionError("its stream could not be read") from None
        log.warning("no usable credentials: %s", type(error).__name__)
        named = VENDORS[exchange.account.vendor].credentials
        raise Blocked(f"A call cannot be signed: {named} are missing or were refused.") from None


@lru_cache(maxsize=1024)
def _client(
    account: Account, streams: bool, thread: int
) -> anthropic.AnthropicBedrock | anthropic.AnthropicVertex:
    settings = wire.transport_settings(anthropic)
    if account.vendor == "VERTEX":
        return anthropic.AnthropicVertex(region=account.region, project_id=account.workspace, **settings)
    if streams:  # with any middleware, the SDK turns AWS's own framing into the events that others send
        settings["middleware"] = [lambda request, call_next: call_next(request)]
    return anthropic.AnthropicBedrock(aws_region=account.region, **settings)
