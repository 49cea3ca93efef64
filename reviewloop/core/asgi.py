"""The little of ASGI that the waiting routes need."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from concurrent.futures import Future
from typing import Any

from reviewloop.engine.errors import TooLarge

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]


class HungUp(Exception):
    pass


def headers_of(scope: Scope) -> dict[str, str]:
    """Several lines of one header are one list, as HTTP has it."""
    lines = defaultdict(list)
    for name, value in scope["headers"]:
        try:
            lines[name.decode()].append(value.decode())
        except UnicodeDecodeError:  # most clients send UTF-8, but `fetch` sends Latin-1, as HTTP once had it
            lines[name.decode()].append(value.decode("latin-1"))
    return {name: ",".join(values) for name, values in lines.items()}


async def whole_body(scope: Scope, receive: Receive, most_bytes: int) -> bytes:
    """Read before any thread is spent on it, however slowly it comes."""
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise HungUp
        body += message.get("body", b"")
        more = message.get("more_body", False)
        if len(body) > most_bytes:
            raise TooLarge(f"The body is larger than {most_bytes // 2**20} MB.")
    return bytes(body)


async def hang_up(receive: Receive) -> None:
    """Returns once the caller has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass


async def wait_for(waits: list[Future[None]], seconds: float, hung_up: asyncio.Future[None]) -> None:
    """Until one is done, the time is up or the caller has gone."""
    try:
        either = [*map(asyncio.wrap_future, waits), hung_up]
        await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()


async def begin(send: Send, status: int, headers: Iterable[tuple[str, str]]) -> None:
    encoded = [(name.lower().encode(), value.encode()) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})


async def write(send: Send, body: bytes, *, more: bool = True) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": more})


async def respond(send: Send, status: int, headers: dict[str, str], body: bytes) -> None:
    await begin(send, status, [*headers.items(), ("content-length", str(len(body)))])
    await write(send, body, more=False)


async def refuse(send: Send, status: int, detail: str, **headers: str) -> None:
    await respond(
        send, status, {"content-type": "application/json", **headers}, json.dumps({"detail": detail}).encode()
    )
