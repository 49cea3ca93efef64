"""The crash trial. TRIAL_RUNS=1000 runs it in full; pytest's -s shows its figures."""

import json
import os
import re
import signal
import sqlite3
import threading
from collections import Counter
from contextlib import ExitStack, closing
from random import Random

import psycopg
import pytest

from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER, WRONG_TOTAL_NO_DATE, source
from tests.support.model_server import Listener, Say
from tests.support.servers import Postgres, Redis
from tests.support.service import eventually

RUNS = int(os.environ.get("TRIAL_RUNS", 60))
KILLS = 2 if RUNS < 500 else 10
THREADS, WORKERS = 4, 2


class Writer:
    """Mends one fault a round, fails one call in ten, and never gets every tenth order right."""

    def __init__(self):
        self.chance, self.answered = Random(5), Counter()

    def __call__(self, asked):
        if self.chance.random() < 0.1:
            return Say(status=self.chance.choice([429, 500, 529]))
        number = int(re.search(r'"number": (\d+)', asked.text)[1])
        round = 2 if WRONG_TOTAL_NO_DATE in asked.text else 3 if NO_DATE in asked.text else 1
        self.answered[number, round] += 1
        return Say([WRONG_TOTAL_NO_DATE, NO_DATE, RIGHT if number % 10 else NO_DATE][round - 1], delay=0.1)


@pytest.mark.trial
@pytest.mark.parametrize("stack", ["embedded", "postgres and redis"])
def test_nothing_is_lost_or_doubled(installation, model, stack):
    model.writer, events = Writer(), []

    def receive(path, headers, body):
        event = json.loads(body)
        events.append((event["data"]["id"], event["type"], headers["webhook-id"], event["data"]["output"]))
        return 200, {}, ""

    with ExitStack() as running:
        servers = [] if stack == "embedded" else [running.enter_context(kind()) for kind in (Postgres, Redis)]
        running.callback(installation.stop)
        installation.env |= model.env | {
            "REVIEWLOOP_LEASE_SECONDS": "2",
            "REVIEWLOOP_CONCURRENCY": str(THREADS),
        }
        installation.env |= {"REVIEWLOOP_PRIVATE_HOSTS": "127.0.0.1"}
        installation.env |= dict(
            zip(["DATABASE_URL", "CELERY_BROKER_URL"], (s.url for s in servers), strict=False)
        )
        installation.cli("import_rubric", installation.file("r.json", source(writer=WRITER)))
        installation.cli("add_webhook", running.enter_context(Listener(receive)).url)
        api = installation.api()
        installation.start("web")
        workers = [installation.start("worker") for _ in range(WORKERS)]

        def query(sql):
            file = installation.folder / "data/reviewloop.sqlite3"
            with closing(
                psycopg.connect(servers[0].url) if servers else sqlite3.connect(file, timeout=30)
            ) as database:
                return database.execute(sql).fetchall()

        def kill(n):
            workers[n % WORKERS].kill()
            workers[n % WORKERS] = installation.start("worker")

        def freeze():
            frozen = workers[0]
            frozen.send_signal(signal.SIGSTOP)
            thaw = threading.Timer(5, frozen.send_signal, [signal.SIGCONT])  # well past its lease
            thaw.start()
            thaw.join()

        blows = [freeze, *(lambda n=n: kill(n) for n in range(KILLS))]
        blows += [lambda server=server: (server.crash(), server.start()) for server in servers]
        ids = []
        for turn, blow in enumerate(blows):  # each blow lands on fresh work, while calls are in flight
            numbers = range(RUNS * turn // len(blows), RUNS * (turn + 1) // len(blows))
            batch = {"rubric": "invoice", "items": [{"input": ORDER | {"number": n}} for n in numbers]}
            key = {"Idempotency-Key": str(turn)}
            answer = eventually(
                lambda b=batch, k=key: api.post("/runs/batch", json=b, headers=k).json().get("items")
            )
            ids += [run["id"] for run in answer]
            eventually(lambda numbers=numbers: (numbers[len(numbers) // 2], 1) in model.writer.answered, 300)
            blow()
        eventually(lambda: len({id for id, *_ in events}) == RUNS, 600)

        expected = {
            (id, "run.passed", RIGHT) if n % 10 else (id, "run.escalated", None) for n, id in enumerate(ids)
        }
        assert {(id, kind, output) for id, kind, _, output in events} == expected
        assert len({event_id for _, _, event_id, _ in events}) == RUNS
        counted = [
            query(f"SELECT count(*) FROM {table}")[0][0]
            for table in ("runs_round", "runs_modelcall WHERE usable", "core_event")
        ]
        assert counted == [3 * RUNS, 3 * RUNS, RUNS]
        assert query("SELECT count(*) FROM escalations_escalation") == [(RUNS // 10,)]

    repeated = model.writer.answered.total() - 3 * RUNS
    # A kill loses one worker's calls. A freeze with SQLite's lock held, or a database's crash, loses both's.
    assert repeated <= THREADS * (KILLS + 2 * WORKERS)
    print(
        f"\n{stack}: {RUNS} runs, {len(blows)} blows, {repeated} calls "
        f"and {len(events) - RUNS} webhooks repeated"
    )
    logs = "".join(process.said() for process in installation.processes)
    assert (ids[-1] in logs, "candle" in logs) == (True, False)


def test_sigterm_finishes_the_call_in_flight_and_gives_the_lease_back(installation, model):
    may_answer = threading.Event()
    model.writer = [Say(NO_DATE, until=may_answer), RIGHT]
    installation.env |= model.env | {"REVIEWLOOP_LEASE_SECONDS": "600"}
    installation.cli("import_rubric", installation.file("r.json", source(writer=WRITER)))
    api, server = installation.api(), installation.start()
    id = api.post("/runs", json={"rubric": "invoice", "input": ORDER}).json()["id"]
    eventually(lambda: model.calls)
    server.terminate()
    eventually(lambda: "Finishing" in server.said())
    may_answer.set()
    assert (server.wait(30), len(model.calls)) == (0, 1)
    installation.start()
    eventually(lambda: api.get(f"/runs/{id}").json()["status"] == "passed")
    assert len(model.calls) == 2
