"""The CPU that `reviewloop serve` spends on a new data folder until it answers, here and elsewhere.

python -m benchmarks.startup OTHER_CHECKOUT
"""

import os
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from statistics import median

import httpx2

from benchmarks.service import free_port, listening

PAGES = ("/healthz", "/sign-in/")
STARTS = 5


def cpu_at_each_answer(checkout: Path) -> list[float]:
    port = free_port()
    spent = []
    command = [sys.executable, "-m", "reviewloop", "serve", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder, chdir(checkout):  # `-m` looks in the working folder first
        env = {"PATH": os.environ["PATH"], "REVIEWLOOP_DATA_DIR": folder}
        with listening(command, port, env) as server:
            for page in PAGES:
                httpx2.get(f"http://127.0.0.1:{port}{page}", timeout=60, trust_env=False).raise_for_status()
                spent.append(server.cpu_times().user + server.cpu_times().system)
    return spent


def main(other: Path) -> None:
    if not (other / "reviewloop").is_dir():
        sys.exit(f"{other} is not a checkout of reviewloop")
    # In turns, so that a busy machine slows both. The first turn caches the bytecode, and does not count.
    turns = [list(map(cpu_at_each_answer, (other, Path(__file__).parents[1]))) for _ in range(1 + STARTS)][1:]
    print(f"CPU seconds, the median of {STARTS} starts")
    for number, page in enumerate(PAGES):
        there, here = (median(turn[side][number] for turn in turns) for side in (0, 1))
        print(f"{page:<10} other {there:.2f}  this {here:.2f}  ratio {here / there:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
