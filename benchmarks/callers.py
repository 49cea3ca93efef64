"""The desk while programs wait and poll, and how soon those who wait are woken.

python -m benchmarks.callers
"""

import asyncio
import re
import resource
import threading
import time
from collections.abc import Coroutine
from concurrent.futures import Future
from statistics import median
from typing import Any

import httpx2

from benchmarks.service import ADMIN, PASSWORD, served

RUBRIC = """\
slug: job
criteria:
  - {id: total, check: states_amount, value: total}
"""
WAITING = 1_000
POLLING = 200
DECISIONS = 30


class Desk:
    def __init__(self, api: httpx2.Client) -> None:
        self.browser = httpx2.Client(base_url=api.base_url.join("/"), follow_redirects=True, timeout=60)
        self.browser.get("/sign-in/")
        self.post("/sign-in/", username=ADMIN, password=PASSWORD)

    def post(self, url: str, **fields: str) -> httpx2.Response:
        token = {"csrfmiddlewaretoken": self.browser.cookies["csrftoken"]}
        return self.browser.post(
            url, data=token | fields, headers={"Form-Key": str(time.time())}
        ).raise_for_status()

    def decision_ms(self) -> float:
        """From the key to the next item's page. Each is undone, so that nobody is woken."""
        times = []
        for _ in range(DECISIONS):
            page = self.post("/queue/next/")
            [version] = re.findall(r'name="version" value="(\d+)"', page.text)
            url = page.url.path
            started = time.perf_counter()
            self.post(url, action="reject", reason="No", version=version)
            times.append(time.perf_counter() - started)
            self.post("/queue/undo/", item=url.split("/")[2])
            time.sleep(0.2)
        return 1000 * median(times)


class Crowd:
    """Plain sockets on one thread, so that the callers take little of the machine."""

    def __init__(self, api: httpx2.Client) -> None:
        self.port = api.base_url.port
        self.bearer = api.headers["authorization"]
        self.polls = 0
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def start(self, work: Coroutine[Any, Any, float]) -> Future[float]:
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    async def get(self, route: str, again_every: float = 0) -> float:
        """When it was answered."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        request = f"GET /api/v1{route} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: {self.bearer}\r\n\r\n"
        try:
            while True:
                started = time.perf_counter()
                writer.write(request.encode())
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                assert head.startswith("HTTP/1.1 200"), head
                await reader.readexactly(int(re.findall(r"(?i)content-length: (\d+)", head)[0]))
                if not again_every:
                    return time.perf_counter()
                self.polls += 1
                await asyncio.sleep(again_every - (time.perf_counter() - started))
        finally:
            writer.close()


def main() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with served("http://127.0.0.1:9", 16, ("import_rubric", RUBRIC)) as (api, server):
        items = [{"input": {"total": 120}, "draft": "You owe $140."}] * WAITING
        ids = [
            one["id"]
            for one in api.post("/runs/batch", json={"rubric": "job", "items": items}).json()["items"]
        ]
        api.get(f"/runs/{ids[-1]}?wait=120")
        time.sleep(5)  # for the trends to count them
        desk = Desk(api)
        crowd = Crowd(api)
        desk.decision_ms()
        idle = desk.decision_ms()
        memory = server.memory_info().rss
        print(f"A decision takes {idle:.0f} ms on an idle server.")

        pollers = []
        for id in ids[:POLLING]:
            pollers.append(crowd.start(crowd.get(f"/runs/{id}", again_every=1)))
            time.sleep(1 / POLLING)
        time.sleep(3)
        polls = crowd.polls
        started = time.perf_counter()
        polled = desk.decision_ms()
        rate = (crowd.polls - polls) / (time.perf_counter() - started)
        assert all(poller.cancel() for poller in pollers)
        print(
            f"While {POLLING} clients poll, {rate:.0f} times a second in all: {polled / idle:.2f} times that."
        )

        waiters = [crowd.start(crowd.get(f"/runs/{id}?wait=300&until=decided")) for id in ids]
        time.sleep(15)
        waited = desk.decision_ms()
        more = server.memory_info().rss - memory
        assert not any(waiter.done() for waiter in waiters)
        print(f"While {WAITING:,} wait: {waited / idle:.2f} times that, in {more / 2**20:.0f} MB more.")
        delays = []
        for id, waiter in zip(ids, waiters, strict=True):
            api.post(f"/runs/{id}/cancel").raise_for_status()
            delays.append((time.perf_counter(), waiter))
        late = [waiter.result(60) - moved for moved, waiter in delays]
        print(f"Cancelled in turn, each is woken in {median(late):.2f} s, and at most {max(late):.2f}.")


if __name__ == "__main__":
    main()
