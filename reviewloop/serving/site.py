"""Django, on threads that are shared out so that people come first."""

import asyncio
import json
import re
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from reviewloop.api.waiting import PENDING, Pending
from reviewloop.core import asgi
from reviewloop.core.asgi import Message, Receive, Scope, Send
from reviewloop.engine.errors import TooLarge
from reviewloop.engine.requests.item import LARGE_BYTES
from reviewloop.runs.waiting import NoRoomToWait, place_to_wait, watcher

LONGEST_YIELD_S = 0.5  # so that a stream of people's requests starves no program
UPLOADS_OF_ONE_SENDER = 4
_OF_PEOPLE = re.compile(r"/api/v1/escalations|/(?!api/)")
_PENDING = PENDING.lower().encode()


class Site:
    def __init__(self) -> None:
        django: Any = get_wsgi_application()
        # Reads are apart from writes, so that they go on while the database is locked.
        self._pools: dict[tuple[bool, bool], Any] = {
            (people, reads): WSGIMiddleware(django, workers=4 if reads and not people else 8)
            for people in (True, False)
            for reads in (True, False)
        }
        # Uploads wait for their turn to be read, and would fill those pools.
        self._uploads: Any = WSGIMiddleware(django, workers=64)
        self._uploading: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()  # by sender
        self._polls = asyncio.Semaphore(1)  # more at once would only take turns at the interpreter
        self._people_at_work, self._no_person = 0, asyncio.Event()
        self._no_person.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            # Twice the limit, since Django's own refusal is clearer, and shows in a form.
            body = await asgi.whole_body(scope, receive, 2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        except TooLarge:
            return await asgi.refuse(send, 413, "The body is larger than 32 MB.")
        if b"wait=" in scope["query_string"] and scope["path"].startswith("/api/v1/runs"):
            return await self._wait(scope, body, receive, send)
        return await self._serve(scope, body, send)

    async def _serve(self, scope: Scope, body: bytes, send: Send) -> None:
        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        headers = [
            pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")
        ]
        scope = {**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}
        people, reads = bool(_OF_PEOPLE.match(scope["path"])), scope["method"] in ("GET", "HEAD")
        pool = self._pools[people, reads]
        if len(body) > LARGE_BYTES or scope["path"] == "/api/v1/files":
            await self._upload(scope, receive, send)
        elif people:
            await self._ahead_of_polls(pool(scope, receive, send))
        elif reads and scope["path"].startswith("/api/v1/runs/"):
            await self._behind_people(pool(scope, receive, send))
        else:
            await pool(scope, receive, send)

    async def _upload(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = asgi.headers_of(scope)
        sender = headers.get("authorization") or headers.get("cookie", "")
        async with self._uploading.setdefault(sender, asyncio.Semaphore(UPLOADS_OF_ONE_SENDER)):
            await self._uploads(scope, receive, send)

    async def _ahead_of_polls(self, serving: Any) -> None:
        """For its first moments only: a download, or a wait for the judge, holds nobody up."""
        task = asyncio.ensure_future(serving)
        self._people_at_work += 1
        self._no_person.clear()
        try:
            await asyncio.wait([task], timeout=LONGEST_YIELD_S)
        finally:
            self._people_at_work -= 1
            if not self._people_at_work:
                self._no_person.set()
        await task

    async def _behind_people(self, serving: Any) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._turn(), LONGEST_YIELD_S * 4)
            task = asyncio.ensure_future(serving)
            try:
                await asyncio.wait([task], timeout=LONGEST_YIELD_S / 5)  # a slow reader gives up its turn
            finally:
                self._polls.release()
            serving = task
        await serving

    async def _turn(self) -> None:
        await self._polls.acquire()
        try:
            await self._no_person.wait()
        except BaseException:
            self._polls.release()
            raise

    async def _wait(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        """If Django says that the run is not there yet, its answer is held back, and asked for again."""
        answer = await self._collected(scope, body)
        if said := dict(answer[0]["headers"]).get(_PENDING):
            pending = Pending(**json.loads(said))
            try:
                await _until_it_moves(pending, receive)
            except NoRoomToWait as refusal:
                if scope["method"] == "GET":  # any other has been carried out, and gets its run as it is
                    return await asgi.refuse(send, 429, str(refusal), **{"retry-after": "1"})
            path = f"/api/v1/runs/{pending.uid}"
            again = {"method": "GET", "path": path, "raw_path": path.encode(), "query_string": b""}
            newer = await self._collected({**scope, **again}, b"")
            if newer[0]["status"] == 200:
                answer = [{**newer[0], "status": answer[0]["status"]}, *newer[1:]]
            answer[0]["headers"] = [pair for pair in answer[0]["headers"] if pair[0] != _PENDING]
        for message in answer:
            await send(message)
        return None

    async def _collected(self, scope: Scope, body: bytes) -> list[Message]:
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        await self._serve(scope, body, collect)
        return messages


async def _until_it_moves(pending: Pending, receive: Receive) -> None:
    """Raises HungUp if the caller goes first."""
    with place_to_wait(pending.user):
        hung_up = asyncio.ensure_future(asgi.hang_up(receive))
        await asgi.wait_for([watcher.once_past(pending.id, pending.statuses)], pending.seconds, hung_up)
    if not hung_up.cancel():
        raise asgi.HungUp
