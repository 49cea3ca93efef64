"""What the gateway adds to a call, beside the bare SDK and LiteLLM's proxy.

python -m benchmarks.gateway BENCH_FOLDER LITELLM_PROGRAM
"""

import json
import os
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
CALLS = 300
AT_ONCE = 200
CALLS_EACH = 10


def client_of(url: str, key: str) -> anthropic.Anthropic:
    http = anthropic.DefaultHttpxClient(verify=shared_tls())
    return anthropic.Anthropic(base_url=url, api_key=key, max_retries=0, http_client=http)


def one_call(client: anthropic.Anthropic) -> float:
    started = time.perf_counter()
    reply = client.messages.create(
        model=MODEL, max_tokens=500, system="They owe $140.", messages=[{"role": "user", "content": "And?"}]
    )
    assert "$140" in str(reply.content)
    return time.perf_counter() - started


def rate(url: str, key: str) -> float:
    clients = [client_of(url, key) for _ in range(AT_ONCE)]
    ready = threading.Barrier(AT_ONCE + 1)

    def call_again_and_again(client: anthropic.Anthropic) -> None:
        one_call(client)  # so that every connection is open
        ready.wait()
        for _ in range(CALLS_EACH):
            one_call(client)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        callers = pool.map(call_again_and_again, clients)
        ready.wait()
        started = time.perf_counter()
        list(callers)
    return AT_ONCE * CALLS_EACH / (time.perf_counter() - started)


def gateway_of(api: httpx2.Client) -> tuple[str, str]:
    return str(api.base_url.join("/gateway/chat")), api.headers["authorization"].split()[1]


@contextmanager
def litellm(program: str, model_url: str) -> Iterator[str]:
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
            yield f"http://127.0.0.1:{port}"


def main(bench: Path, program: str) -> None:
    with (
        stub(bench, 0) as url,
        served(url, 4, ("import_rubric", RUBRIC)) as (api, _),
        litellm(program, url) as peer,
    ):
        clients = [client_of(url, "stub"), client_of(*gateway_of(api)), client_of(peer, "sk-bench-key")]
        turns = [list(map(one_call, clients)) for _ in range(CALLS + 20)][20:]
        bare, ours, theirs = (1000 * median(times) for times in zip(*turns, strict=True))
        assert api.get("/runs?status=passed&limit=200").json()["next"]
    print(
        f"One call takes {bare:.1f} ms. The gateway adds {ours - bare:.1f}, and LiteLLM {theirs - bare:.1f}."
    )
    with stub(bench, 2) as url, served(url, 4, ("import_rubric", RUBRIC)) as (api, server):
        one_call(client_of(*gateway_of(api)))
        bare = rate(url, "stub")
        cpu = sum(server.cpu_times()[:2])
        ours = rate(*gateway_of(api))
        cpu = 1000 * (sum(server.cpu_times()[:2]) - cpu) / AT_ONCE / (CALLS_EACH + 1)
        print(
            f"{AT_ONCE} at once, 2 s model: {ours:.1f} calls a second, {ours / bare:.2f} of the bare SDK's,"
        )
        print(f"for {cpu:.1f} ms of CPU a call, in {server.memory_info().rss / 2**20:.0f} MB.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
