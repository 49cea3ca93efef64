"""What the gateway costs, beside the bare SDK, Portkey's gateway and LiteLLM's proxy.

    python -m benchmarks.gateway BENCH_FOLDER PORTKEY_FOLDER LITELLM_PROGRAM

PORTKEY_FOLDER is the npm package `@portkey-ai/gateway`.
"""

import json
import os
import resource
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import anthropic
import httpx2

from benchmarks.service import free_port, listening, served, stub
from reviewloop.runtime.connections import shared_tls

MODEL = "claude-sonnet-5-6"  # a priced one, so that its spending is counted too
RUBRIC = f"""\
slug: chat
gateway: {{models: [{MODEL}]}}
criteria:
  - {{id: amounts, check: amounts_grounded, sources: system}}
  - {{id: no_discount, check: forbids, phrases: [discount]}}
"""
CALLS = 500
CALLS_EACH = 10


def client_of(url: str, key: str, **headers: str) -> anthropic.Anthropic:
    http = anthropic.DefaultHttpxClient(verify=shared_tls())
    return anthropic.Anthropic(
        base_url=url, api_key=key, max_retries=0, http_client=http, default_headers=headers
    )


def one_call(client: anthropic.Anthropic) -> float:
    started = time.perf_counter()
    reply = client.messages.create(
        model=MODEL, max_tokens=500, system="They owe $140.", messages=[{"role": "user", "content": "And?"}]
    )
    assert "$140" in str(reply.content)
    return time.perf_counter() - started


def rate(url: str, key: str, at_once: int) -> float:
    clients = [client_of(url, key) for _ in range(at_once)]
    ready = threading.Barrier(at_once + 1)

    def call_again_and_again(client: anthropic.Anthropic) -> None:
        one_call(client)  # so that every connection is open
        ready.wait()
        for _ in range(CALLS_EACH):
            one_call(client)

    with ThreadPoolExecutor(at_once) as pool:
        callers = pool.map(call_again_and_again, clients)
        ready.wait()
        started = time.perf_counter()
        list(callers)
    return at_once * CALLS_EACH / (time.perf_counter() - started)


def gateway_of(api: httpx2.Client, slug: str = "chat") -> tuple[str, str]:
    return str(api.base_url.join(f"/gateway/{slug}")), api.headers["authorization"].split()[1]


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
    with (
        stub(bench, 0) as url,
        served(url, 4, ("import_rubric", RUBRIC)) as (api, _),
        portkey(portkey_folder, url) as light,
        litellm(litellm_program, url) as heavy,
    ):
        bare, ours, lightest, heaviest = added_ms(
            client_of(url, "stub"), client_of(*gateway_of(api)), light, heavy
        )
        assert api.get("/runs?status=passed&limit=200").json()["next"]
    print(f"One call takes {bare:.1f} ms. Portkey adds {lightest:.1f}, and LiteLLM {heaviest:.1f}.")
    print(f"The gateway adds {ours:.1f}: {ours / lightest:.2f} times Portkey.", flush=True)


def show_rate(bench: Path, at_once: int) -> None:
    with stub(bench, 2) as url, served(url, 4, ("import_rubric", RUBRIC)) as (api, server):
        one_call(client_of(*gateway_of(api)))
        bare = rate(url, "stub", at_once)
        cpu = sum(server.cpu_times()[:2])
        ours = rate(*gateway_of(api), at_once)
        cpu = 1000 * (sum(server.cpu_times()[:2]) - cpu) / at_once / (CALLS_EACH + 1)
        print(
            f"{at_once:,} at once, 2 s model: {ours:.0f} calls a second, {ours / bare:.2f} of the bare SDK's,"
        )
        print(f"for {cpu:.1f} ms of CPU a call, in {server.memory_info().rss / 2**20:.0f} MB.", flush=True)


def main(bench: Path, portkey_folder: Path, litellm_program: str) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    show_added_time(bench, portkey_folder, litellm_program)
    show_rate(bench, 200)
    show_rate(bench, 1000)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
