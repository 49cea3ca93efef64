"""The gateway beside the bare SDK, Portkey's gateway and LiteLLM's proxy, and the workers beside LangGraph.

    python -m benchmarks.gateway BENCH_FOLDER PORTKEY_FOLDER LITELLM_PROGRAM PYTHON_WITH_LANGGRAPH

PORTKEY_FOLDER is the npm package `@portkey-ai/gateway`.
"""

import resource
import sys
from pathlib import Path

from benchmarks import throughput
from benchmarks.gateway import cost, large_requests, live_stream


def main(bench: Path, portkey_folder: Path, litellm_program: str, python: str) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    cost.show_added_time(bench, portkey_folder, litellm_program)
    live_stream.show_delays()
    cost.show_rates(bench, 200)
    cost.show_rates(bench, 1000)
    large_requests.show_small_beside_large(bench)
    large_requests.show_large_tables(bench)
    large_requests.show_waiting_memory(bench)
    throughput.beside_langgraph(bench, python)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], sys.argv[4])
