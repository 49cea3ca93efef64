"""A process's memory over 20,000 three-round runs.

python -m benchmarks.memory BENCH_FOLDER
"""

import sys
from pathlib import Path

from benchmarks.service import served, stub
from benchmarks.throughput import RUBRIC, run_to_the_end


def main(bench: Path) -> None:
    with stub(bench, 0) as url, served(url, 16, ("import_rubric", RUBRIC)) as (api, server):
        for done in range(2_000, 20_001, 2_000):
            run_to_the_end(api, 2_000)
            print(f"{done:>6,} runs: {server.memory_info().rss / 2**20:.0f} MB", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
