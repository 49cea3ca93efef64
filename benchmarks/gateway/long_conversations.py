"""What sixty turns that grow to 500 KB cost, beside an earlier version.

python -m benchmarks.gateway.long_conversations BENCH_FOLDER CHECKOUT
"""

import json
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.gateway.calls import MODEL
from benchmarks.gateway.large_requests import post, with_result
from benchmarks.service import cpu_s, served, stub
from reviewloop.paths import DATABASE_FILE

TURNS, BYTES = 60, 500_000
LAST = 5  # turns, of whose processor time the median counts
RUBRIC = f"""\
slug: long
gateway: {{models: [{MODEL}]}}
criteria:
  - {{id: amounts, check: amounts_grounded, sources: "[system, tool_results]"}}
  - {{id: dates, check: dates_grounded, sources: "[system, tool_results, today()]"}}
  - {{id: chatter, check: no_chatter}}
"""


def prose(chance: Random) -> str:
    sentences = ["The balance was $120, and is $140."]
    while len(" ".join(sentences)) < BYTES // TURNS - 300:
        parcel, price, day = chance.randrange(10**6), chance.randrange(900), chance.randint(1, 28)
        sentences.append(
            f"Parcel {parcel} left the warehouse on March {day}, 2027, and was insured for ${price}."
        )
    return " ".join(sentences)


def records(chance: Random) -> str:
    rows: list[dict[str, Any]] = [{"balances": [120, 140]}]  # the stub says either
    while len(json.dumps(json.dumps(rows))) < BYTES // TURNS - 300:
        day = f"2027-03-{chance.randint(1, 28):02}"
        rows.append(
            {"order": f"A-{chance.randrange(10**6)}", "total": chance.randrange(90_000) / 100, "sent": day}
        )
    return json.dumps(rows)


def measure(model_url: str, result: Callable[[Random], str], checkout: Path | None) -> tuple[float, float]:
    """What is stored for each byte of the conversation, and the seconds of processor time for a last turn."""
    chance = Random(0)
    messages: list[dict[str, Any]] = []
    seconds = []
    with served(model_url, 4, ("import_rubric", RUBRIC), checkout=checkout) as (api, server):
        before = stored_bytes(server.environ()["REVIEWLOOP_DATA_DIR"])
        for _ in range(TURNS):
            messages += with_result(result(chance))
            started = cpu_s(server)
            answer = post(api, "long", messages)
            seconds.append(cpu_s(server) - started)
            assert answer.headers["x-reviewloop-status"] == "passed"
            messages.append({"role": "assistant", "content": answer.json()["content"][-1]["text"]})
        api.get("/runs?q=parcel")  # which brings the search index up to date
        stored = stored_bytes(server.environ()["REVIEWLOOP_DATA_DIR"]) - before
    return stored / len(json.dumps(messages)), median(seconds[-LAST:])


def stored_bytes(folder: str) -> int:
    """All of the database's pages, with its indexes and the runs' own rows."""
    with closing(sqlite3.connect(Path(folder, DATABASE_FILE))) as database:
        return int(
            database.execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            ).fetchone()[0]
        )


def main(bench: Path, checkout: Path) -> None:
    with stub(bench, 0) as url:
        for result in (prose, records):
            (stored, cpu), (stored_then, cpu_then) = (measure(url, result, one) for one in (None, checkout))
            print(f"With {result.__name__} as the tools' results:")
            print(f"  {stored:.1f} times the conversation is stored, against {stored_then:.1f}.")
            print(f"  A last turn takes {cpu:.2f} s, against {cpu_then:.2f} s: {cpu / cpu_then:.0%}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
