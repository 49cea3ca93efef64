"""The crash trial. TRIAL_RUNS=1000 runs it in full; pytest's -s shows its figures."""

import json
import os
import re
import signal
import sqlite3
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from random import Random
from uuid import UUID

import httpx2
import psycopg
import pytest

from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER, WRONG_TOTAL_NO_DATE, source
from tests.support.model_server import Listener, Say
from tests.support.servers import Postgres, Redis
from tests.support.service import eventually

RUNS = int(os.environ.get("TRIAL_RUNS", 60))
KILLS = 2 if RUNS < 500 else 10
THREADS, WORKERS = 4, 2
OF_THE_GATEWAY = 10**6 + 1  # the number of its callers' order


class Writer:
    """Mends one fault a round, fails one call in ten, and never gets every tenth order right."""

    def __init__(self):
        self.chance, self.answered = Random(5), Counter()

    def __call__(self, asked):
        if self.chance.random() < 0.1:
            return Say(status=self.chance.choice([429, 500, 529]))
        number = int(re.search(r'"number": (\d+)', asked.text)[1])
        round = 2 if WRONG_TOTAL_NO_DATE in asked.text else 3 if NO_DATE in asked.text else 1
        self.answered[number, round] += number != OF_THE_GATEWAY
        return Say([WRONG_TOTAL_NO_DATE, NO_DATE, RIGHT if number % 10 else NO_DATE][round - 1], delay=0.1)


class Callers:
    """Two programs that go on through all the blows: one revises its own drafts, and one uses the gateway."""

    def __init__(self, api, url):
        self.api, self.url, self.over = api, url, threading.Event()
        self.revised, self.replies = [], {}

    def __enter__(self):
        self.pool = ThreadPoolExecutor()
        self.loops = [self.pool.submit(self._keep_up, call) for call in (self._revise, self._chat)]
        return self

    def __exit__(self, *_):
        self.over.set()
        for loop in self.loops:
            loop.result()

    def _keep_up(self, call):
        while not self.over.wait(0.2):
            call()

    def _until_answered(self, method, route, **request):
        def attempt():
            with suppress(httpx2.TransportError):
                answer = self.api.request(method, route, **request)
                assert answer.status_code < 400 or answer.status_code >= 500, answer.text
                return answer.is_success and answer.json()

        return eventually(attempt, 120)

    def _revise(self):
        first = {"rubric": "invoice", "input": ORDER, "draft": WRONG_TOTAL_NO_DATE, "revise": "caller"}
        run = self._until_answered(
            "POST", "/runs", json=first, headers={"Idempotency-Key": f"c{len(self.revised)}"}
        )
        self.revised.append(run["id"])
        while run["status"] in ("queued", "running", "awaiting_draft"):
            if feedback := run["feedback"]:
                draft = {"draft": [NO_DATE, RIGHT][feedback["round"] - 1], "after_round": feedback["round"]}
                self._until_answered("POST", f"/runs/{run['id']}/drafts", json=draft)
            run = self._until_answered("GET", f"/runs/{run['id']}?wait=5")

    def _chat(self):
        turns = [{"role": "user", "content": json.dumps({"number": OF_THE_GATEWAY})}]
        asked = {"model": "claude-sonnet-5-6", "max_tokens": 999, "messages": turns}
        with suppress(httpx2.TransportError):
            facts = {"X-Reviewloop-Input": json.dumps(ORDER)}
            answer = self.api.post(f"{self.url}/gateway/invoice/v1/messages", json=asked, headers=facts)
            if answer.is_success:
                self.replies[answer.headers["x-reviewloop-run"]] = answer.json()["content"][0]["text"]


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
        installation.cli(
            "import_rubric", installation.file("r.json", source(writer=WRITER, gateway={"models": ["*"]}))
        )
        installation.cli("add_webhook", running.enter_context(Listener(receive)).url)
        api = installation.api()
        web = installation.start("web")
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

        def kill_web():
            eventually(
                lambda: query("SELECT 1 FROM runs_run WHERE reviser = 'relayed' AND status = 'running'")
            )
            web.kill()
            web.wait()
            installation.start("web")

        blows = [freeze, kill_web, *(lambda n=n: kill(n) for n in range(KILLS))]
        blows += [lambda server=server: (server.crash(), server.start()) for server in servers]
        ids = []
        with Callers(api, installation.url) as callers:
            for turn, blow in enumerate(blows):  # each blow lands on fresh work, while calls are in flight
                numbers = range(RUNS * turn // len(blows), RUNS * (turn + 1) // len(blows))
                batch = {"rubric": "invoice", "items": [{"input": ORDER | {"number": n}} for n in numbers]}
                key = {"Idempotency-Key": str(turn)}
                answer = eventually(
                    lambda b=batch, k=key: api.post("/runs/batch", json=b, headers=k).json().get("items")
                )
                ids += [run["id"] for run in answer]
                eventually(
                    lambda numbers=numbers: (numbers[len(numbers) // 2], 1) in model.writer.answered, 300
                )
                blow()
            eventually(lambda: callers.replies)
        chats = {
            str(UUID(str(uid))) for (uid,) in query("SELECT uid FROM runs_run WHERE reviser = 'relayed'")
        }
        total = RUNS + len(callers.revised) + len(chats)
        eventually(lambda: len({id for id, *_ in events}) == total, 600)

        heard = {(id, kind, output) for id, kind, _, output in events}
        expected = {
            (id, "run.passed", RIGHT) if n % 10 else (id, "run.escalated", None) for n, id in enumerate(ids)
        }
        expected |= {(id, "run.passed", RIGHT) for id in [*callers.revised, *callers.replies]}
        assert (expected - heard, set(callers.replies.values())) == (set(), {RIGHT})
        # A call to the gateway that was cut off ends with a person, or passed with nobody left to hear it.
        cut_off = heard - expected
        assert all(id in chats and output in (None, RIGHT) for id, _, output in cut_off)
        assert len({event_id for _, _, event_id, _ in events}) == len(heard) == total

        def count(table, reviser):
            runs = f"SELECT id FROM runs_run WHERE reviser = '{reviser}'"
            return query(f"SELECT count(*) FROM {table} run_id IN ({runs})")[0][0]

        tables = ("runs_round WHERE", "runs_modelcall WHERE usable AND", "escalations_escalation WHERE")
        assert [count(table, "writer") for table in tables] == [3 * RUNS, 3 * RUNS, RUNS // 10]
        assert [count(table, "caller") for table in tables] == [3 * len(callers.revised), 0, 0]
        assert count(tables[2], "relayed") == sum(kind == "run.escalated" for _, kind, _ in cut_off)

    repeated = model.writer.answered.total() - 3 * RUNS
    # A kill loses one worker's calls. A freeze with SQLite's lock held, or a database's crash, loses both's.
    assert repeated <= THREADS * (KILLS + 2 * WORKERS)
    print(f"\n{stack}: {RUNS} runs and {len(blows)} blows")
    print(f"{len(callers.revised)} of the caller; {len(chats)} at the gateway, {len(cut_off)} cut off")
    print(f"{repeated} calls and {len(events) - total} webhooks repeated")
    logs = "".join(process.said() for process in installation.processes)
    assert (ids[-1] in logs, "candle" in logs) == (True, False)


@pytest.mark.trial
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
