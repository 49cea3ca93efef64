"""The gateway with no threads. The test runs each piece of its work in turn, and can act between any two."""

import asyncio
import json
from collections import deque
from concurrent.futures import Executor, Future

from reviewloop.gateway.app import Gateway
from reviewloop.runs.waiting import watcher
from reviewloop.worker.workload import Workload

BODY = json.dumps({"model": "m", "max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}]}).encode()


class Connection:
    def __init__(self):
        self.reply = self.task = None
        self.closed = asyncio.Event()
        self._unread, self._status = [{"type": "http.request", "body": BODY}], None

    @property
    def is_open(self):
        return not self.closed.is_set()

    async def receive(self):
        if self._unread:
            return self._unread.pop()
        await self.closed.wait()
        return {"type": "http.disconnect"}

    async def send(self, message):
        self._status = message.get("status", self._status)
        assert self._status != 500
        if message["type"] == "http.response.body" and self.is_open:
            self.reply = json.loads(message["body"]) if self._status == 200 else None
            self.closed.set()


class _Later(Executor):
    def __init__(self):
        self.due = deque()

    def submit(self, work, *args):
        self.due.append((future := Future(), lambda: work(*args)))
        return future

    def run_next(self):
        future, work = self.due.popleft()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)


class SteppedGateway:
    def __init__(self):
        self.connections, self._loop, self._threads = [], asyncio.new_event_loop(), _Later()
        self._gateway = Gateway(Workload())
        self._gateway._threads = lambda *_: self._threads
        self._gateway.admissions.admit = self._gateway.admissions.admit_anew  # whatever the clock says
        self._gateway.observer._storer = self._gateway.admissions._readers = self._threads

    def call(self, slug, headers):
        lines = [(name.encode(), value.encode()) for name, value in headers.items()]
        scope = {
            "method": "POST",
            "path": f"/gateway/{slug}/v1/messages",
            "query_string": b"",
            "headers": lines,
        }
        self.connections.append(connection := Connection())
        connection.task = self._loop.create_task(self._gateway(scope, connection.receive, connection.send))

    def step(self):
        """One piece of a thread's work, whose result nobody has acted on yet. False if there is none."""
        self._gateway.renew_callers()
        watcher._look()
        self._run_the_loop()
        if not self._threads.due:
            return False
        self._threads.run_next()
        return True

    def hang_up(self, connection):
        """The news reaches the event loop before the result of a piece of work that has just ended."""
        connection.closed.set()

    def crash(self):
        for connection in self.connections:
            connection.task.cancel()
            connection.closed.set()
        self._run_the_loop()

    def close(self):
        self.crash()
        self._loop.close()
        for connection in self.connections:
            assert connection.task.cancelled() or connection.task.result() is None

    def _run_the_loop(self):
        async def settle():
            for _ in range(10):
                await asyncio.sleep(0)

        self._loop.run_until_complete(settle())
