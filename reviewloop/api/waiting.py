"""`?wait=`: answering once a run has moved on, and making that answer cheap for those who poll instead."""

import json
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Literal

from cachetools import LRUCache, cached
from django.http import HttpResponse
from pydantic import BaseModel, Field

from reviewloop.api.access import Request
from reviewloop.core.db import release_connection
from reviewloop.core.models import User
from reviewloop.engine.exact_json import write_json
from reviewloop.lifecycle.report import run_json
from reviewloop.runs import queries
from reviewloop.runs.models import AT_WORK, Run, Status
from reviewloop.runs.waiting import watcher

PENDING = "X-Reviewloop-Pending"  # tells the ASGI server what to wait for. No caller sees it
MOST_REMEMBERED_BYTES = 8 * 2**20


class Waiting(BaseModel):
    wait: float = Field(0, ge=0, le=300, description="Seconds to wait while the run is queued or running.")
    until: Literal["decided"] | None = Field(None, description="Also wait while it is escalated.")


@dataclass(frozen=True)
class Pending:
    id: int
    uid: str
    statuses: list[str]
    seconds: float
    user: int


def run_answer(request: Request, run: Run, status: int, asked: Waiting) -> HttpResponse:
    statuses = [*AT_WORK, Status.ESCALATED] if asked.until else AT_WORK
    headers = {}
    if asked.wait and run.status in statuses:
        if "asgi.scope" in request.META:  # that server waits without a thread, and then asks again
            pending = Pending(run.pk, str(run.uid), list(statuses), asked.wait, request.auth.pk)
            headers[PENDING] = json.dumps(asdict(pending))
        else:
            release_connection()
            wait = watcher.once_past(run.pk, statuses)
            with suppress(TimeoutError):
                wait.result(asked.wait)
            wait.cancel()
            run = Run.find(request.auth, uid=run.uid)
    return HttpResponse(_body(run, request.auth), "application/json; charset=utf-8", status, headers=headers)


@cached(
    LRUCache(MOST_REMEMBERED_BYTES, getsizeof=len),
    key=lambda run, user: (run.uid, run.updated_at),  # whatever changes a run's JSON also changes that time
    lock=threading.Lock(),
)
def _body(run: Run, user: User) -> bytes:
    with_texts = queries.run_for(user, run.uid)  # as one moment had them
    return write_json(run_json(with_texts)).encode()
