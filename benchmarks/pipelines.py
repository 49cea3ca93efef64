"""Steps side by side, and pipelines that wait for people: python -m benchmarks.pipelines BENCH_FOLDER"""

import json
import sys
import time
from datetime import datetime
from pathlib import Path
from statistics import median

import httpx2
import psutil

from benchmarks.service import served, stub

RUBRIC = "slug: strict\ncriteria: [{id: thanks, check: contains, phrases: [thank you]}]"
WAITING = 1_000


def pipeline(slug: str, step: dict[str, object]) -> tuple[str, str]:
    return "import_pipeline", json.dumps({"slug": slug, "steps": [{"id": "only", **step}]})


def side_by_side(count: int) -> tuple[str, str]:
    branches = [{"id": f"step{n}", "prompt": {"instructions": "Say something."}} for n in range(count)]
    return pipeline(f"wide{count}", {"parallel": branches})


def seconds_for(api: httpx2.Client, slug: str) -> float:
    id = api.post(f"/pipelines/{slug}/runs", json={"input": {}}).json()["id"]
    while (run := api.get(f"/pipeline-runs/{id}").json())["status"] == "running":
        time.sleep(0.2)
    assert run["status"] == "done"
    return (
        datetime.fromisoformat(run["updated_at"]) - datetime.fromisoformat(run["created_at"])
    ).total_seconds()


def at_rest(server: psutil.Process) -> str:
    return f"{server.num_threads()} threads and {server.cpu_percent(5):.0f}% of a core"


def main(bench: Path) -> None:
    held = pipeline("held", {"review": {"rubric": "strict", "draft": "'Pay up.'"}})
    files = [("import_rubric", RUBRIC), held, side_by_side(1), side_by_side(8)]
    with stub(bench, 1) as url, served(url, 8, *files) as (api, server):
        seconds_for(api, "wide8")  # starts the pool's threads, and imports the SDK
        turns = [(seconds_for(api, "wide1"), seconds_for(api, "wide8")) for _ in range(5)]
        one, eight = map(median, zip(*turns, strict=True))
        print(f"One step of a second takes {one:.2f} s, and eight side by side {eight / one:.2f} times that")
        print(f"With none waiting: {at_rest(server)}")
        for _ in range(WAITING):
            api.post("/pipelines/held/runs", json={"input": {}}).raise_for_status()
        while api.get("/pipeline-runs?status=running&limit=1").json()["items"]:
            time.sleep(1)
        metrics = api.get(api.base_url.join("/metrics")).text
        assert f'pipeline="held",status="waiting"}} {WAITING}.0' in metrics
        time.sleep(3)  # for the trends to count their runs
        print(f"With {WAITING:,} waiting for people: {at_rest(server)}")
        # This needs every one of the pool's eight threads.
        eight = median(seconds_for(api, "wide8") for _ in range(5))
        print(f"Eight side by side then take {eight / one:.2f} times one")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
