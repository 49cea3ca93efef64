"""The time that the gateway adds to a call, and its rate with many at once."""

import asyncio
import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import anthropic

from benchmarks.gateway.calls import ASKED, MODEL, RUBRIC, client_of, gateway_of, one_call
from benchmarks.service import cpu_s, free_port, listening, memory_mb, served, stub
from reviewloop.runtime.connections import shared_tls

CALLS = 500
CALLS_EACH = 10


async def rate(url: str, key: str, at_once: int) -> float:
    """The callers share one thread, since a thousand would take more of the machine than the gateway does."""

    async def call(client: anthropic.AsyncAnthropic, times: int) -> None:
        for _ in range(times):
            assert "$140" in str((await client.messages.create(**ASKED)).content)

    # A client each, since a shared pool scans all its connections on each request.
    clients = [
        anthropic.AsyncAnthropic(
            base_url=url,
            api_key=key,
            max_retries=0,
            http_client=anthropic.DefaultAsyncHttpxClient(verify=shared_tls()),
        )
        for _ in range(at_once)
    ]
    await asyncio.gather(*(call(client, 1) for client in clients))  # so that every connection is open
    started = time.perf_counter()
    await asyncio.gather(*(call(client, CALLS_EACH) for client in clients))
    seconds = time.perf_counter() - started
    await asyncio.gather(*(client.close() for client in clients))
    return at_once * CALLS_EACH / seconds


@contextmanager
def portkey(folder: Path, model_url: str) -> Iterator[anthropic.Anthropic]:
    """With one check by a pattern, and nothing stored."""
    check = {"default.regexMatch": {"rule": "owe"}, "deny": True}
    config = {"provider": "anthropic", "api_key": "stub", "custom_host": f"{model_url}/v1"}
    headers = {"x-portkey-config": json.dumps(config | {"output_guardrails": [check]})}
    port = free_port()
    with listening(["node", str(folder / "build/start-server.js"), f"--port={port}", "--headless"], port):
        yield client_of(f"http://127.0.0.1:{port}", "stub", **headers)


@contextmanager
def litellm(program: str, model_url: str) -> Iterator[anthropic.Anthropic]:
    """With no database and no checks."""
    route = {"model": f"anthropic/{MODEL}", "api_base": model_url, "api_key": "stub"}
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as config:
        json.dump({"model_list": [{"model_name": MODEL, "litellm_params": route}]}, config)
        config.flush()
        port = free_port()
        env = os.environ | {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_MASTER_KEY": "sk-bench-key"}
        with listening(
            [program, "--config", config.name, "--host", "127.0.0.1", "--port", str(port)], port, env
        ):
            yield client_of(f"http://127.0.0.1:{port}", "sk-bench-key")


def added_ms(bare: anthropic.Anthropic, *others: anthropic.Anthropic) -> list[float]:
    """They take turns, so that a slow minute on the machine slows them all."""
    turns = [list(map(one_call, [bare, *others])) for _ in range(CALLS + 100)][100:]
    alone, *through = (1000 * median(times) for times in zip(*turns, strict=True))
    return [alone, *(one - alone for one in through)]


def show_added_time(bench: Path, portkey_folder: Path, litellm_program: str) -> None:
    with stub(bench, 0) as url:
        bare = client_of(url, "stub")
        with served(url, 4, ("import_rubric", RUBRIC)) as (api, _), portkey(portkey_folder, url) as peer:
            alone, ours, portkeys = added_ms(bare, client_of(*gateway_of(api)), peer)
            assert api.get("/runs?status=passed&limit=200").json()["next"]
        # Apart, since it goes on working after its answer, which would slow whoever came next.
        with litellm(litellm_program, url) as peer:
            _, litellms = added_ms(bare, peer)
    print(f"One call takes {alone:.1f} ms. Portkey adds {portkeys:.1f}, and LiteLLM {litellms:.1f}.")
    print(f"The gateway adds {ours:.1f}: {ours / portkeys:.2f} times Portkey.", flush=True)


def show_rates(bench: Path, at_once: int) -> None:
    with stub(bench, 2) as url:
        cpu = time.process_time()
        bare = asyncio.run(rate(url, "stub", at_once))
        ms_each = 1000 / at_once / (CALLS_EACH + 1)
        cpu = (time.process_time() - cpu) * ms_each
        print(f"{at_once:,} at once, 2 s model. Bare SDK: {bare:.0f} a second, {cpu:.1f} ms of CPU each.")
        for processes in (1, 2):
            with served(url, 4, ("import_rubric", RUBRIC), processes=processes) as (api, server):
                time.sleep(10)  # for every process to start
                one_call(client_of(*gateway_of(api)))
                cpu = cpu_s(server)
                ours = asyncio.run(rate(*gateway_of(api), at_once))
                cpu = (cpu_s(server) - cpu) * ms_each
                print(f"  {processes} process(es): {ours:.0f} a second, {ours / bare:.2f} of that,", end=" ")
                print(f"{cpu:.1f} ms of CPU each, in {memory_mb(server):.0f} MB.", flush=True)
