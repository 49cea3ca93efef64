"""A three-round job from the API to the stored result, beside the bare SDK and LangGraph.

    python -m benchmarks.throughput BENCH_FOLDER PYTHON_WITH_LANGGRAPH

BENCH_FOLDER holds `model_stub.py`, which plays the writer, and `loop_peers.py`, which runs the same job
on the peers. With DATABASE_URL set, reviewloop uses that empty database instead of SQLite.
"""

import json
import subprocess
import sys
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import median

import httpx2

from benchmarks.service import served, stub

RUBRIC = """\
slug: job
writer: {model: writer, instructions: Write an invoice email for 3 candle sets at $40.}
criteria:
  - {id: amounts, check: amounts_grounded, sources: "[40, 120]"}
  - {id: link, check: contains, phrases: ["https://pay.example.com/i/1"]}
"""
REPEATS = 5


@dataclass(frozen=True)
class Measure:
    runs_per_s: float
    cpu_ms_per_round: float
    rss_mb: float


def peer(bench: Path, python: str, mode: str, url: str, runs: int, in_flight: int) -> Measure:
    said = json.loads(
        subprocess.check_output([python, bench / "loop_peers.py", mode, url, str(runs), str(in_flight)])
    )
    return Measure(said["runs_per_s"], said["cpu_ms_per_round"], said["rss_mb"])


def ours(url: str, runs: int, in_flight: int) -> Measure:
    with served(url, in_flight, ("import_rubric", RUBRIC)) as (api, server):
        run_to_the_end(api, 1)  # the peers warm up on one run too
        started = time.time()
        cpu = sum(server.cpu_times()[:2])
        last = run_to_the_end(api, runs)
        peak = server.memory_info().rss
        cpu = sum(server.cpu_times()[:2]) - cpu
        latest = api.get("/runs?limit=200").json()["items"]
        seconds = max(datetime.fromisoformat(run["updated_at"]).timestamp() for run in latest) - started
        assert not api.get("/runs?status=escalated").json()["items"]
        rounds = api.get(f"/runs/{last}").json()["rounds"]
        assert [len(round["criteria"]) for round in rounds] == [2, 2, 2]
    return Measure(runs / seconds, 1000 * cpu / runs / 3, peak / 2**20)


def run_to_the_end(api: httpx2.Client, runs: int) -> str:
    for start in range(0, runs, 1000):
        items = [{"input": {"order": number}} for number in range(start, min(start + 1000, runs))]
        last: str = api.post("/runs/batch", json={"rubric": "job", "items": items}, timeout=60).json()[
            "items"
        ][-1]["id"]
    while any(api.get(f"/runs?status={status}&limit=1").json()["items"] for status in ("queued", "running")):
        time.sleep(1)  # seldom, since asking costs the server too; the runs tell when they ended
    return last


def middle(measures: list[Measure]) -> Measure:
    return Measure(*(median(vars(one)[name] for one in measures) for name in vars(measures[0])))


def show(name: str, measure: Measure) -> Measure:
    print(
        f"  {name:<24}{measure.runs_per_s:6.1f} runs/s {measure.cpu_ms_per_round:6.2f} ms CPU a round", end=""
    )
    print(f"{measure.rss_mb:5.0f} MB", flush=True)
    return measure


def beside_langgraph(bench: Path, python: str) -> Measure:
    with stub(bench, 0) as url:
        print(f"An instant model, 16 in flight, median of {REPEATS}")
        turns = [  # taking turns, so that a slow minute on the machine slows them all
            (
                peer(bench, python, "bare", url, 500, 16),
                peer(bench, python, "langgraph-sqlite", url, 300, 16),
                ours(url, 500, 16),
            )
            for _ in range(REPEATS)
        ]
        names = ("bare SDK", "LangGraph", "reviewloop, 500 runs")
        _, graph, small = (
            show(name, middle(list(taken)))
            for name, taken in zip(names, zip(*turns, strict=True), strict=True)
        )
    ratios = sorted(mine.runs_per_s / theirs.runs_per_s for _, theirs, mine in turns)
    print(f"Rate: {small.runs_per_s / graph.runs_per_s:.2f} times LangGraph's, ", end="")
    print(f"{ratios[0]:.2f} to {ratios[-1]:.2f} in single turns")
    print(f"CPU: {small.cpu_ms_per_round / graph.cpu_ms_per_round:.2f} of LangGraph's")
    return small


def main(bench: Path, python: str) -> None:
    small = beside_langgraph(bench, python)
    with stub(bench, 0) as url:
        large = show("reviewloop, 5,000 runs", ours(url, 5000, 16))
    print(f"Ten times the backlog: {large.runs_per_s / small.runs_per_s:.2f} of the rate, ", end="")
    print(f"{large.rss_mb / small.rss_mb:.2f} of the memory")
    with stub(bench, 2) as url:
        print("A 2 s model, 200 in flight, 1,000 runs")
        bare = show("bare SDK", peer(bench, python, "bare", url, 1000, 200))
        slow = show("reviewloop", ours(url, 1000, 200))
    print(f"Rate: {slow.runs_per_s / bare.runs_per_s:.2f} of the bare SDK's")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
