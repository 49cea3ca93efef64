"""The time that the gateway adds to a call, and its rate with many at once."""

import json
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import anthropic

from benchmarks.gateway.calls import MODEL, RUBRIC, client_of, gateway_of, one_call
from benchmarks.service import free_port, listening, served, stub

CALLS = 500
CALLS_EACH = 10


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
