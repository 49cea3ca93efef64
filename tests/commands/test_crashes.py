"""The crash trial. TRIAL_RUNS=1000 runs it in full; pytest's -s shows its figures."""

import json
import os
import signal
import sqlite3
import threading
import time
from collections import Counter, defaultdict, namedtuple
from contextlib import ExitStack, closing
from functools import partial
from uuid import UUID

import psycopg
import pytest

from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER, source
from tests.support.model_server import Listener, Say
from tests.support.servers import Postgres, Redis
from tests.support.service import eventually
from tests.support.steady_callers import LIMIT, RUBRICS, SOUND_REPLY, TRIES, Callers, Gate, Writer

RUNS = int(os.environ.get("TRIAL_RUNS", 60))
KILLS = 2 if RUNS < 500 else 10
WEB_KILLS = 0 if RUNS < 500 else 5  # at any moment, besides the one that finds every caller half-way
LEASE_S = 2 if RUNS < 500 else 8  # over many minutes, a busy machine alone would make short ones lapse
THREADS, WORKERS = 4, 2

Run = namedtuple("Run", "rubric reviser status stop_reason reference withheld output streamed")
WAITING = """
    SELECT reference, uid, caller FROM runs_waitingcaller JOIN runs_run ON runs_run.id = run_id
    WHERE status = 'escalated' AND gives_up_at IS NOT NULL
"""
UNDER_WAY = """
    SELECT 1 FROM runs_run WHERE status IN ('queued', 'running', 'awaiting_draft') OR awaits_handover
    UNION SELECT 1 FROM runs_waitingcaller
"""
# The second request came while the first one's item was open, so it was a repeat.
SECOND_ITEMS = """
    SELECT first.reference FROM runs_run first
    JOIN escalations_escalation item ON item.run_id = first.id
    JOIN runs_run second ON second.reference = first.reference AND second.id != first.id
    JOIN escalations_escalation other ON other.run_id = second.id AND other.id > item.id
    WHERE item.closed_at IS NULL OR second.created_at < item.closed_at
"""


class Trial:
    """A web process and its workers, the blows that they are dealt, and what their webhook hears."""

    def __init__(self, installation, model, servers):
        self.installation, self.servers = installation, servers
        self.gate = Gate()
        self.writer = model.writer = Writer(self.gate)
        self.events = []
        self.ids = []  # of the orders' runs
        installation.env |= model.env | {
            "REVIEWLOOP_LEASE_SECONDS": str(LEASE_S),
            "REVIEWLOOP_CONCURRENCY": str(THREADS),
            "REVIEWLOOP_PRIVATE_HOSTS": "127.0.0.1",
        }
        installation.env |= zip(["DATABASE_URL", "CELERY_BROKER_URL"], (s.url for s in servers), strict=False)

    def start(self, webhook):
        installation = self.installation
        installation.cli("add_webhook", webhook)
        self.api = installation.api()
        self.web = installation.start("web")
        self.workers = [installation.start("worker") for _ in range(WORKERS)]
        for rubric in RUBRICS:
            self.api.post("/rubrics", json={"source": rubric}).raise_for_status()
        self.callers = Callers(self.api, installation.url, self.gate)

    def receive(self, path, headers, body):
        self.events.append(json.loads(body) | {"webhook_id": headers["webhook-id"]})
        return 200, {}, ""

    def query(self, sql):
        file = self.installation.folder / "data/reviewloop.sqlite3"
        database = psycopg.connect(self.servers[0].url) if self.servers else sqlite3.connect(file, timeout=30)
        with closing(database):
            return database.execute(sql).fetchall()

    def blows(self):
        blows = [self.kill_web_half_way, self.freeze]
        for number in range(KILLS):
            blows += [partial(self.kill_worker, number % WORKERS)] + [self.kill_web] * (number < WEB_KILLS)
        return blows + [partial(self.crash, server) for server in self.servers]

    def submit(self, numbers):
        """Returns when half of them have been begun."""
        batch = {"rubric": "invoice", "items": [{"input": ORDER | {"number": n}} for n in numbers]}
        key = {"Idempotency-Key": str(numbers)}
        runs = eventually(lambda: self.api.post("/runs/batch", json=batch, headers=key).json().get("items"))
        self.ids += [run["id"] for run in runs]
        eventually(lambda: (numbers[len(numbers) // 2], 1) in self.writer.answered, 300)

    def kill_worker(self, number):
        self.workers[number].kill()
        self.workers[number] = self.installation.start("worker")

    def freeze(self):
        self.workers[0].send_signal(signal.SIGSTOP)
        time.sleep(LEASE_S + 3)
        self.workers[0].send_signal(signal.SIGCONT)

    def crash(self, server):
        server.crash()
        server.start()

    def kill_web(self):
        self.web.kill()
        self.web.wait()
        self.web = self.installation.start("web")

    def kill_web_half_way(self):
        """During a revision, two live streams and two waits for a person, who decides after a repeat."""
        reading = self.callers.reading
        self.gate.open.clear()
        eventually(lambda: self.gate.stopped == {"revision", "person", *TRIES})
        eventually(lambda: len(reading) == len(TRIES) and all(one.text for one in reading.values()))
        self.cut_streams = dict(reading)
        self.repeated_call, dead = eventually(lambda: self._waiting("twice", 2))
        self.abandoned_call, _ = eventually(lambda: self._waiting("once", 1))
        self.kill_web()
        assert eventually(lambda: self._waiting("twice", 2, dead))[0] == self.repeated_call
        self.gate.open.set()

    def _waiting(self, kind, count, but_for=()):
        """A run on which so many agents of this kind wait, and those agents."""
        waiting = defaultdict(list)
        for reference, uid, caller in self.query(WAITING):
            if reference.startswith(kind) and caller not in but_for:
                waiting[as_id(uid)].append(caller)
        return next(((id, callers) for id, callers in waiting.items() if len(callers) == count), None)

    def come_to_rest(self):
        def is_at_rest():
            if self.query(UNDER_WAY) or self.callers.decide():
                return False
            told = self.query("SELECT count(*) FROM core_event WHERE type != 'run.awaiting_draft'")[0][0]
            return len({event["webhook_id"] for event in self.events}) >= told

        eventually(is_at_rest, 600)
        rows = self.query(
            f"SELECT uid, slug, {', '.join(Run._fields[1:])} FROM runs_run"
            " JOIN runs_runtexts ON run_id = runs_run.id JOIN rubrics_rubric ON rubrics_rubric.id = rubric_id"
        )
        self.runs = {as_id(uid): Run(*rest) for uid, *rest in rows}

    def runs_of(self, rubric):
        return {id: run for id, run in self.runs.items() if run.rubric == rubric}

    def ids_in(self, table):
        """Of the run of each row."""
        return [as_id(uid) for (uid,) in self.query(f"SELECT uid FROM runs_run run JOIN {table}")]


def as_id(uid):
    return str(UUID(str(uid)))


@pytest.mark.trial
@pytest.mark.parametrize("stack", ["embedded", "postgres and redis"])
def test_nothing_is_lost_or_doubled(installation, model, stack):
    with ExitStack() as running:
        servers = [] if stack == "embedded" else [running.enter_context(kind()) for kind in (Postgres, Redis)]
        running.callback(installation.stop)
        trial = Trial(installation, model, servers)
        trial.start(running.enter_context(Listener(trial.receive)).url)
        blows = trial.blows()
        with trial.callers as callers:
            for turn, blow in enumerate(blows):  # each blow lands on fresh work, while calls are in flight
                trial.submit(range(RUNS * turn // len(blows), RUNS * (turn + 1) // len(blows)))
                blow()
            eventually(callers.have_all_been_served)
        trial.come_to_rest()
        print(f"\n{stack}: {RUNS} runs and {len(blows)} blows")
        for check in (check_orders, check_chats, check_streams, check_calls, check_totals, check_events):
            print(check(trial))
    logs = "".join(process.said() for process in installation.processes)
    assert (trial.ids[-1] in logs, "candle" in logs) == (True, False)


def check_orders(trial):
    revised = trial.callers.revised
    expected = {id: ("passed", RIGHT) if n % 10 else ("escalated", None) for n, id in enumerate(trial.ids)}
    expected |= dict.fromkeys(revised, ("passed", RIGHT))
    runs = {id: run for id, run in trial.runs_of("invoice").items() if run.reviser != "relayed"}
    assert {id: (run.status, run.output) for id, run in runs.items()} == expected
    assert len(runs) == RUNS + len(revised)

    rounds = Counter(trial.ids_in("runs_round ON run_id = run.id"))
    calls = Counter(trial.ids_in("runs_modelcall ON run_id = run.id AND usable"))
    assert {(rounds[id], calls[id]) for id in trial.ids} == {(3, 3)}
    assert {(rounds[id], calls[id]) for id in revised} == {(3, 0)}
    repeated = trial.writer.answered.total() - 3 * RUNS
    # A kill loses one worker's calls. A freeze with SQLite's lock held, or a database's crash, loses both's.
    assert repeated <= THREADS * (KILLS + 2 * WORKERS)
    return f"{repeated} of the writer's calls repeated; {len(revised)} further runs that the caller revised"


def check_chats(trial):
    replies = trial.callers.replies
    runs = {id: run for id, run in trial.runs_of("invoice").items() if run.reviser == "relayed"}
    assert {(text, runs[id].status, runs[id].output) for id, text in replies.items()} == {
        (RIGHT, "passed", RIGHT)
    }
    # A call that was cut off ends with a person, or passed with nobody left to hear it.
    cut_off = [(run.status, run.output) for id, run in runs.items() if id not in replies]
    assert {("escalated", None)} <= set(cut_off) <= {("escalated", None), ("passed", RIGHT)}
    return f"{len(runs)} whole replies at the gateway, {len(cut_off)} cut off"


def check_streams(trial):
    streams, runs = trial.callers.streams, trial.runs_of("live")
    for stream in streams:
        assert SOUND_REPLY.startswith(stream.text)
        run = runs.get(stream.run)
        if stream.ended:
            assert (stream.text, run.status, run.output) == (SOUND_REPLY, "passed", SOUND_REPLY)
        elif run and run.status != "passed":  # whoever decides must know all that the reader saw
            assert (run.status, (run.streamed or "").startswith(stream.text)) == ("escalated", True)
        else:  # the last sentence waits until the run is stored
            assert run or stream.text != SOUND_REPLY

    unstored, stored = (trial.cut_streams[one] for one in TRIES)
    assert (unstored.ended, unstored.run in runs) == (False, False)
    assert (stored.ended, runs[stored.run].status) == (False, "escalated")
    corrected = set(trial.ids_in("runs_round ON run_id = run.id AND number = 2"))
    whole = {stream.run for stream in streams if stream.ended}
    assert whole & corrected and whole - corrected
    cut_off = len(streams) - len(whole)
    return f"{len(streams)} live streams, {len(whole & corrected)} corrected, {cut_off} cut off"


def check_calls(trial):
    runs, handed = trial.runs_of("refunds"), dict(trial.callers.handed)
    released = {id: run for id, run in runs.items() if run.status in ("passed", "approved")}
    assert len(handed) == len(trial.callers.handed)
    for id, arguments in handed.items():
        assert (json.loads(released[id].output), released[id].withheld) == (arguments, False)
    assert all(run.withheld for id, run in runs.items() if id not in released)
    # Only a crash between the hand-over's record and its writing may lose a call.
    lost = [run for id, run in released.items() if not run.withheld and id not in handed]
    assert {run.reference for run in lost} <= trial.callers.broken
    assert trial.query(SECOND_ITEMS) == []

    repeated, abandoned = runs[trial.repeated_call], runs[trial.abandoned_call]
    assert (repeated.status, trial.repeated_call in handed) == ("approved", True)
    assert (abandoned.status, abandoned.withheld) == ("approved", True)
    approved = sum(run.status == "approved" for run in released.values())
    withheld = sum(run.withheld for run in released.values())
    return (
        f"{len(released)} calls released, {approved} of them by a person:"
        f" {len(handed)} handed over, {withheld} withheld, {len(lost)} lost at the hand-over"
    )


def check_totals(trial):
    """What an agent got counts, and so does an approval that a webhook may yet carry out."""
    runs = trial.runs_of("refunds")
    counted = {id: run for id, run in runs.items() if run.status == "approved" or not run.withheld}
    assert sorted(trial.ids_in("runs_totalshare ON run_id = run.id")) == sorted(counted)
    totals = Counter()
    for refund in (json.loads(run.output) for run in counted.values()):
        totals[refund["order"]] += refund["amount"]
    assert max(totals.values()) <= LIMIT
    refused = sum(run.status == "rejected" for run in runs.values())
    assert refused
    return f"{len(totals)} running totals, which refused {refused} calls"


def check_events(trial):
    """Each run is told of as it ended, and has an open item only if it waits for a person."""
    items = Counter(trial.ids_in("escalations_escalation ON run_id = run.id"))
    assert set(items.values()) == {1}
    open_items = trial.ids_in("escalations_escalation ON run_id = run.id AND closed_at IS NULL")
    assert set(open_items) == {id for id, run in trial.runs.items() if run.status == "escalated"}

    expected = {(id, "run.escalated", None) for id in items}
    expected |= {(id, f"run.{run.status}", run.output) for id, run in trial.runs.items()}
    heard = {(event["data"]["id"], event["type"], event["data"]["output"]) for event in trial.events}
    assert heard == expected
    assert len({event["webhook_id"] for event in trial.events}) == len(heard)
    for event in trial.events:
        if event["type"] != "run.escalated":
            assert event["data"]["withheld"] == trial.runs[event["data"]["id"]].withheld
    return f"{len(heard)} events, {len(trial.events) - len(heard)} webhooks repeated"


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
