"""The throughput job on one to four workers: python -m benchmarks.workers BENCH_FOLDER

DATABASE_URL names an empty PostgreSQL database, and CELERY_BROKER_URL a Redis.
"""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from benchmarks.service import served, stub
from benchmarks.throughput import RUBRIC, run_to_the_end

THREADS = 16
RUNS_FOR_EACH = 160
MODEL_S = 1


def main(bench: Path) -> None:
    rates = []
    with (
        stub(bench, MODEL_S) as url,
        served(url, THREADS, ("import_rubric", RUBRIC)) as (api, first),
        ExitStack() as running,
    ):
        for workers in range(1, 5):
            if workers > 1:
                command = [sys.executable, "-m", "reviewloop", "worker"]
                worker = subprocess.Popen(
                    command, env=first.environ(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
                )
                running.callback(worker.kill)
                assert worker.stdout and worker.stdout.readline()
            run_to_the_end(api, THREADS * workers)  # so that each has imported the SDK
            started = time.time()
            run_to_the_end(api, RUNS_FOR_EACH * workers)
            latest = api.get("/runs?limit=200").json()["items"]
            assert {run["status"] for run in latest} == {"passed"}
            ended = max(datetime.fromisoformat(run["updated_at"]).timestamp() for run in latest)
            rates.append(RUNS_FOR_EACH * workers / (ended - started))
            print(
                f"{workers} worker(s): {rates[-1]:.1f} runs/s, {rates[-1] / rates[0]:.2f} times one",
                flush=True,
            )


if __name__ == "__main__":
    if not (os.environ.get("DATABASE_URL") and os.environ.get("CELERY_BROKER_URL")):
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
