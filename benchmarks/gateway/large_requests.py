"""What large requests cost, and what they do to other callers."""

import base64
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

import httpx2

from benchmarks.gateway.calls import MODEL, RUBRIC, client_of, gateway_of, one_call
from benchmarks.service import memory_mb, served, stub

ON_TABLES = f"""\
slug: tables
gateway: {{models: [{MODEL}]}}
criteria:
  - {{id: amounts, check: amounts_grounded, sources: tool_results}}
  - {{id: numbers, check: numbers_grounded, sources: tool_results}}
"""
HELD = f"""\
slug: held
gateway: {{models: [{MODEL}], wait_for_person_s: 300}}
criteria:
  - {{id: debts, check: forbids, phrases: [owe], on_fail: escalate}}
"""
SMALL_CALLS = 300
LARGE_CALLERS = 4
WAITING = 40


def table(size: int, seed: int) -> str:
    """As CSV. Its first row grounds the scripted reply."""
    chance = Random(seed)
    rows = ["order,quantity,price,total", "1,1,$140.00,$140.00"]
    length = 0
    while length < size - 100:
        quantity, cents = chance.randint(1, 99), chance.randint(100, 99_999)
        rows.append(f"{chance.randrange(10**6)},{quantity},${cents / 100:.2f},${quantity * cents / 100:.2f}")
        length += len(json.dumps(rows[-1]))
    return "\n".join(rows)


def with_result(result: str) -> list[dict[str, Any]]:
    return [
        {"role": "user", "content": "What do I owe?"},
        {"role": "assistant", "content": [{"type": "tool_use", "id": "t", "name": "orders", "input": {}}]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "t", "content": result}]},
    ]


def post(api: httpx2.Client, slug: str, messages: list[dict[str, Any]]) -> httpx2.Response:
    body = json.dumps({"model": MODEL, "max_tokens": 500, "messages": messages})
    return api.post(api.base_url.join(f"/gateway/{slug}/v1/messages"), content=body, timeout=600)


def show_small_beside_large(bench: Path) -> None:
    """The large callers never pause. They bring a new table each time, or else the same one again."""
    rubrics = ("import_rubric", RUBRIC), ("import_rubric", ON_TABLES)
    tables = [with_result(table(140_000, seed)) for seed in range(40)]
    with stub(bench, 0) as url, served(url, 4, *rubrics) as (api, _):
        client = client_of(*gateway_of(api))

        def small_calls() -> tuple[float, float]:
            times = [one_call(client) for _ in range(SMALL_CALLS)]
            return median(times), quantiles(times, n=20)[-1]

        def keep_calling(kinds: list[list[dict[str, Any]]], done: threading.Event) -> None:
            while not done.is_set():
                messages = kinds.pop() if len(kinds) > 1 else kinds[0]
                assert post(api, "tables", messages).headers["x-reviewloop-status"] == "passed"

        small_calls()
        post(api, "tables", tables[0])
        alone = small_calls()
        for name, kinds in (("new tables", tables), ("a table that was read before", tables[:1])):
            done = threading.Event()
            with ThreadPoolExecutor(LARGE_CALLERS) as pool:
                callers = [pool.submit(keep_calling, kinds, done) for _ in range(LARGE_CALLERS)]
                time.sleep(0.5)
                beside = small_calls()
                done.set()
            for caller in callers:
                caller.result()
            middle, slow = (one / other for one, other in zip(beside, alone, strict=True))
            print(f"A small call, beside four of 140 KB with {name}: {middle:.1f} times its median,")
            print(f"and {slow:.1f} times its 95th percentile.", flush=True)


def show_large_tables(bench: Path) -> None:
    for size in (500_000, 1_000_000, 2_000_000):
        with stub(bench, 0) as url, served(url, 4, ("import_rubric", ON_TABLES)) as (api, server):
            post(api, "tables", with_result(table(30_000, 0)))  # which starts the process that reads
            memory = memory_mb(server)
            messages = with_result(table(size, 1))
            seconds = []
            for more in ([], [{"role": "assistant", "content": "Hm."}, {"role": "user", "content": "Well?"}]):
                started = time.perf_counter()
                assert post(api, "tables", messages + more).headers["x-reviewloop-status"] == "passed"
                seconds.append(time.perf_counter() - started)
            memory = memory_mb(server) - memory
        print(
            f"A {size / 10**6:g} MB table passes in {seconds[0]:.1f} s and {memory:.0f} MB more.",
            end=" ",
        )
        print(f"The next turn takes {seconds[1]:.2f} s.", flush=True)


def show_waiting_memory(bench: Path) -> None:
    def with_photo(seed: int) -> list[dict[str, Any]]:
        data = base64.b64encode(Random(seed).randbytes(3 * 2**20 * 3 // 4)).decode()
        photo = {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": data}}
        return [{"role": "user", "content": [photo, {"type": "text", "text": "What do I owe?"}]}]

    rubrics = ("import_rubric", RUBRIC), ("import_rubric", HELD)
    with (
        ThreadPoolExecutor(WAITING) as pool,
        stub(bench, 0) as url,
        served(url, 4, *rubrics) as (api, server),
    ):
        one_call(client_of(*gateway_of(api)))
        memory = memory_mb(server)
        callers = [pool.submit(post, api, "held", photo) for photo in list(map(with_photo, range(WAITING)))]
        while len(api.get("/escalations?limit=200").json()["items"]) < WAITING:
            time.sleep(0.5)
        time.sleep(2)
        memory = memory_mb(server) - memory
        assert not any(caller.done() for caller in callers)
    print(
        f"{WAITING} callers who came at once, with 3 MB each, wait in {memory:.0f} MB more.",
        flush=True,
    )
