"""The crash trial's callers, who go on through all its blows and note what they get, and their model."""

import json
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random

import httpx2

from tests.support import model_replies
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER, WRONG_TOTAL_NO_DATE, source
from tests.support.model_server import Say
from tests.support.service import eventually

MODEL = "claude-sonnet-5-6"
OF_THE_GATEWAY = 10**6 + 1  # the number of its callers' order
SOUND_REPLY = "Hello there. You owe $120. Anything else?"
TRIES = ("first try", "second try")
SMALL, LARGE, LIMIT = 40, 60, 130  # a large refund is held for a person

_AMOUNTS = {"id": "amounts", "check": "amounts_grounded", "sources": "[system]"}
_TOTAL = {"id": "total", "check": "running_total", "amount": "data.amount", "per": "data.order"}
_AGENT = {"models": ["*"], "tools": {"refund": "refunds"}, "revise_calls": True, "wait_for_person_s": 600}
RUBRICS = [
    source(writer=WRITER, gateway={"models": ["*"]}),
    json.dumps({"slug": "live", "criteria": [_AMOUNTS], "gateway": {"models": ["*"], "stream": "sentences"}}),
    json.dumps(
        {
            "slug": "refunds",
            "format": "json",
            "review": {"hold_when": f"data.amount > {SMALL}"},
            "criteria": [_TOTAL | {"limit": LIMIT, "overridable": False}],
        }
    ),
    json.dumps({"slug": "agent", "criteria": [_AMOUNTS], "gateway": _AGENT}),
]


class Gate:
    """While it is shut, those who come to it stop there, so that a blow can find them half-way."""

    def __init__(self):
        self.open, self.stopped = threading.Event(), set()
        self.open.set()

    def go_through(self, who):
        if not self.open.is_set():
            self.stopped.add(who)
        self.open.wait()


class Writer:
    """Fails one call in ten. Otherwise it writes an invoice, a live reply or an agent's refund."""

    def __init__(self, gate):
        self.gate, self.chance, self.answered = gate, Random(5), Counter()

    def __call__(self, asked):
        is_invoice = "tools" not in asked.body and "You owe" not in asked.text
        if (
            self.chance.random() < 0.1
        ):  # a 429 throttles all, so more of them would only make the trial longer
            return Say(status=self.chance.choice([429, 500, 529]) if is_invoice else 500)
        if is_invoice:
            return self._invoice(asked)
        if "tools" in asked.body:
            return self._refund(asked.body["messages"])
        return self._live_reply(asked.body["messages"])

    def _invoice(self, asked):
        """Mends one fault a round, and never gets every tenth order right."""
        number = int(re.search(r'"number": (\d+)', asked.text)[1])
        round = 2 if WRONG_TOTAL_NO_DATE in asked.text else 3 if NO_DATE in asked.text else 1
        self.answered[number, round] += number != OF_THE_GATEWAY
        draft = [WRONG_TOTAL_NO_DATE, NO_DATE, RIGHT if number % 10 else NO_DATE][round - 1]
        if (number, round) == (OF_THE_GATEWAY, 2):
            return Say(raw=self._slowly([json.dumps(_message(draft))], 0, "revision"))
        return Say(draft, delay=0.1)

    def _live_reply(self, turns):
        """The user names the try that is to be sound. That one pauses in its last sentence."""
        this_try = TRIES[len(turns) > 1]
        is_sound = len(turns) > 1 or turns[0]["content"] == this_try
        text = SOUND_REPLY if is_sound else SOUND_REPLY.replace("$120", "$999")
        events = list(model_replies.events(_message(text)))
        pieces = self._slowly(events, len(events) - 4, is_sound and this_try)
        return Say(raw=pieces, headers={"content-type": "text/event-stream"})

    def _slowly(self, pieces, before, stop):
        yield from pieces[:before]
        time.sleep(0.1)
        if stop:
            self.gate.go_through(stop)
        yield from pieces[before:]

    def _refund(self, turns):
        if len(turns) > 1:  # it has been told that its call was refused
            return Say("I cannot refund that.")
        return Say(tools=[("refund", json.loads(turns[0]["content"]))], delay=0.05)


def _message(text):
    return model_replies.message(Say(text), "") | {"id": "reply", "model": MODEL}


@dataclass
class Stream:
    run: str
    sound_try: str
    text: str = ""
    ended: bool = False


class Callers:
    def __init__(self, api, url, gate):
        self.api, self.url, self.gate = api, url, gate
        self.revised = []  # the ids of the runs whose drafts the caller wrote
        self.replies = {}  # the text that each run gave at the gateway
        self.streams = []
        self.reading = {}  # the stream that each reader has begun to get, and is still reading
        self.handed = []  # a run's id and the call's arguments, each time that an agent got a call
        self.broken = set()  # the references of the refunds whose answer a blow took
        self._numbers = count()
        self._over = threading.Event()

    def __enter__(self):
        self._pool = ThreadPoolExecutor(20)
        work = [
            self._revise,
            self._chat,
            *(partial(self._read, sound_try) for sound_try in TRIES),
            self._refund_twice_at_once,
            self._refund_without_a_retry,
            self._refund_too_much,
        ]
        self._loops = [self._pool.submit(self._keep_up, one) for one in work]
        self._person = self._pool.submit(self._keep_deciding)
        return self

    def __exit__(self, *_):
        self._over.set()
        self.gate.open.set()
        for loop in [self._person, *self._loops]:
            loop.result()

    def have_all_been_served(self):
        whole = {stream.sound_try for stream in self.streams if stream.ended}
        return self.replies and whole == set(TRIES)

    def _keep_up(self, work):
        work()
        while not self._over.wait(0.8):
            work()

    def _keep_deciding(self):
        while wait(self._loops, 0.4).not_done:
            self.decide()

    def _until_answered(self, method, route, refusals=(), **request):
        def attempt():
            with suppress(httpx2.TransportError):
                answer = self.api.request(method, route, **request)
                assert answer.is_success or answer.is_server_error or answer.status_code in refusals, (
                    answer.text
                )
                return not answer.is_server_error and answer

        return eventually(attempt, 120)

    def _revise(self):
        first = {"rubric": "invoice", "input": ORDER, "draft": WRONG_TOTAL_NO_DATE, "revise": "caller"}
        key = {"Idempotency-Key": f"c{len(self.revised)}"}
        run = self._until_answered("POST", "/runs", json=first, headers=key).json()
        self.revised.append(run["id"])
        while run["status"] in ("queued", "running", "awaiting_draft"):
            if feedback := run["feedback"]:
                draft = {"draft": [NO_DATE, RIGHT][feedback["round"] - 1], "after_round": feedback["round"]}
                self._until_answered("POST", f"/runs/{run['id']}/drafts", json=draft)
            run = self._until_answered("GET", f"/runs/{run['id']}?wait=5").json()

    def _request(self, slug, text, headers=None, **fields):
        body = {"model": MODEL, "max_tokens": 999, "messages": [{"role": "user", "content": text}], **fields}
        return {"url": f"{self.url}/gateway/{slug}/v1/messages", "json": body, "headers": headers}

    def _own_reference(self):
        """Or it would be a repeat of the last request that was cut off."""
        return {"X-Reviewloop-Reference": f"reply-{next(self._numbers)}"}

    def _chat(self):
        facts = {"X-Reviewloop-Input": json.dumps(ORDER), **self._own_reference()}
        with suppress(httpx2.TransportError):
            answer = self.api.post(**self._request("invoice", json.dumps({"number": OF_THE_GATEWAY}), facts))
            if answer.is_success:
                self.replies[answer.headers["x-reviewloop-run"]] = answer.json()["content"][-1]["text"]

    def _read(self, sound_try):
        request = self._request("live", sound_try, self._own_reference(), system="You owe $120.", stream=True)
        with suppress(httpx2.TransportError), self.api.stream("POST", **request) as answer:
            if not answer.is_success:
                return
            stream = Stream(answer.headers["x-reviewloop-run"], sound_try)
            self.streams.append(stream)
            self.reading[sound_try] = stream
            for line in answer.iter_lines():
                event = json.loads(line.removeprefix("data:")) if line.startswith("data:") else {}
                stream.text += event.get("delta", {}).get("text", "")
                stream.ended |= event.get("type") == "message_stop"
        self.reading.pop(sound_try, None)

    def _refund(self, reference, order, amount):
        """Whether it was answered, with the call or without."""
        tools = [{"name": "refund", "input_schema": {"type": "object"}}]
        wanted = json.dumps({"order": order, "amount": amount})
        request = self._request("agent", wanted, {"X-Reviewloop-Reference": reference}, tools=tools)
        try:
            answer = self.api.post(**request, timeout=300)
        except httpx2.ConnectError:
            return False
        except httpx2.TransportError:
            answer = None
        if answer is None or answer.status_code == 503:  # the database had gone
            self.broken.add(reference)
            return False
        for block in answer.json().get("content", []):
            if block["type"] == "tool_use":
                self.handed.append((answer.headers["x-reviewloop-run"], block["input"]))
        return answer.status_code in (200, 422)

    def _refund_with_retries(self, *refund):
        eventually(lambda: self._refund(*refund), 300)

    def _refund_twice_at_once(self):
        """As when an SDK asks again while its first request still waits."""
        number = next(self._numbers)
        self._at_once([(f"twice-{number}", f"order-{number}", LARGE)] * 2)

    def _refund_without_a_retry(self):
        number = next(self._numbers)
        self._refund(f"once-{number}", f"order-{number}", LARGE)

    def _refund_too_much(self):
        """The small ones race for the limit, while the large one may be with the person."""
        number = next(self._numbers)
        amounts = [LARGE, SMALL, SMALL, SMALL, SMALL]
        self._at_once([(f"many-{number}-{n}", f"order-{number}", one) for n, one in enumerate(amounts)])

    def _at_once(self, refunds):
        for asking in [self._pool.submit(self._refund_with_retries, *refund) for refund in refunds]:
            asking.result()

    def decide(self):
        """A person approves each held call, and rejects it if the total has no room left. Gives the items."""
        items = self._until_answered("GET", "/escalations?rubric=refunds").json()["items"]
        for item in items:
            self.gate.go_through("person")
            route, version = f"/escalations/{item['id']}/decision", {"version": item["version"]}
            # After a blow, a 409 may be about this very decision.
            answer = self._until_answered("POST", route, (409, 422), json={"action": "approve", **version})
            if answer.status_code == 422:
                self._until_answered(
                    "POST", route, (409,), json={"action": "reject", "reason": "Full", **version}
                )
        return items
