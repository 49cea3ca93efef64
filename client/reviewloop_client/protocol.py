"""A review as a series of things to do. It does no I/O, so that the sync and the async client share it."""

import inspect
import json
import random
import re
import time
import uuid
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx2

from reviewloop_client.results import Feedback, ReviewloopError, Run

LONGEST_WAIT_S = 50  # of one request, which proxies commonly end after a minute
PASSING = (408, 429, 500, 502, 503, 504)

File = str | PathLike[str] | tuple[str, bytes]  # a path, the id of an upload, or a name and the content


@dataclass(frozen=True)
class Send:
    """Answer with the response, or with the transport's error."""

    method: str
    url: str
    params: dict[str, Any] = field(default_factory=dict)
    json: Any = None
    headers: dict[str, str] = field(default_factory=dict)
    files: dict[str, tuple[str, bytes]] | None = None


@dataclass(frozen=True)
class Sleep:
    seconds: float


@dataclass(frozen=True)
class Write:
    """Answer with a draft."""

    feedback: Feedback | None
    run_id: str | None = None

    @contextmanager
    def naming_its_run(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self.run_id:
                error.add_note(f"The reviewloop run {self.run_id} still awaits a draft. Resume or cancel it.")
            raise


Steps = Generator[Send | Sleep | Write, Any, Run]


@dataclass(frozen=True)
class Protocol:
    retries: int

    def review(self, body: dict[str, Any], key: str | None, writes: bool, patience: "Patience") -> Steps:
        files = body.pop("files", None)
        if isinstance(files, str | PathLike):
            raise TypeError('files must be a list, such as ["invoice.pdf"]')
        if writes:
            body = body | {"revise": "caller"}
            body["draft"] = _text((yield Write(None))) if body["draft"] is None else body["draft"]
        body["draft"] = None if body["draft"] is None else _text(body["draft"])
        body = json.loads(json.dumps(body, default=_plain))
        if files:
            body["files"] = []
            for file in files:
                body["files"].append(file if _is_id(file) else (yield from self.upload(file)))
        once = {"Idempotency-Key": key or uuid.uuid4().hex}
        run = yield from self.send(Send("POST", "runs", patience.for_the_loop(), body, once))
        return (yield from self.follow(run, writes, patience))

    def resume(self, run_id: str, writes: bool, patience: "Patience") -> Steps:
        run = yield from self.send(Send("GET", _route(run_id)))
        return (yield from self.follow(run, writes, patience))

    def follow(self, run: Run, writes: bool, patience: "Patience") -> Steps:
        while True:
            if run.feedback and writes:
                run = yield from self._revise(run, run.feedback, patience)
            elif waiting := patience.for_status(run.status):
                run = yield from self.send(Send("GET", _route(run.id), waiting))
            else:
                return run

    def cancel(self, run_id: str) -> Steps:
        return (yield from self.send(Send("POST", f"{_route(run_id)}/cancel")))

    def upload(self, file: File) -> Generator[Send | Sleep, Any, str]:
        named = file if isinstance(file, tuple) else (Path(file).name, Path(file).read_bytes())
        return str((yield from self._answer(Send("POST", "files", files={"file": named})))["id"])

    def send(self, request: Send) -> Steps:
        return Run.of((yield from self._answer(request)))

    def _answer(self, request: Send) -> Generator[Send | Sleep, Any, Any]:
        """Each of the client's requests does the same however often it is sent."""
        for tries in range(self.retries + 1):
            answer: httpx2.Response | httpx2.TransportError = yield request
            if isinstance(answer, httpx2.Response) and answer.status_code not in PASSING:
                break
            if tries < self.retries:
                yield Sleep(_pause(answer, tries))
        if not isinstance(answer, httpx2.Response):
            raise ReviewloopError(f"reviewloop could not be reached: {answer!r}") from answer
        try:
            said = answer.json(parse_float=_number)
        except ValueError:
            raise ReviewloopError(
                "The answer is not reviewloop's. Check the URL.", answer.status_code
            ) from None
        if not answer.is_success:
            raise ReviewloopError(said.get("detail", answer.reason_phrase), answer.status_code)
        return said

    def _revise(self, run: Run, feedback: Feedback, patience: "Patience") -> Steps:
        body = {"draft": _text((yield Write(feedback, run.id))), "after_round": feedback.round}
        try:
            return (
                yield from self.send(Send("POST", f"{_route(run.id)}/drafts", patience.for_the_loop(), body))
            )
        except ReviewloopError as error:
            if error.status != 409:
                raise
        return (
            yield from self.send(Send("GET", _route(run.id)))
        )  # it has been escalated or cancelled meanwhile


class Patience:
    def __init__(self, timeout: float, for_person: float) -> None:
        self._ends = time.monotonic() + timeout
        self._for_person = for_person
        self._person_ends: float | None = None

    def for_the_loop(self) -> dict[str, Any]:
        return _until(max(self._ends, self._person_ends or 0))

    def for_status(self, status: str) -> dict[str, Any]:
        """The query of the next wait, or nothing if there is none."""
        if status in ("queued", "running"):
            return self.for_the_loop()
        if status != "escalated":
            return {}
        self._person_ends = self._person_ends or time.monotonic() + self._for_person
        return (query := _until(self._person_ends)) and query | {"until": "decided"}


def _is_id(file: File) -> bool:
    return isinstance(file, str) and bool(re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", file))


def _json(data: object, indent: str = "\n") -> str:
    """With a Decimal as a number, digit for digit."""
    inner = f"{indent}  "
    if isinstance(data, dict) and data:
        parts = (f"{_json(str(key))}: {_json(part, inner)}" for key, part in data.items())
        return f"{{{inner}{f',{inner}'.join(parts)}{indent}}}"
    if isinstance(data, list | tuple) and data:
        return f"[{inner}{f',{inner}'.join(_json(part, inner) for part in data)}{indent}]"
    return f"{data:f}" if isinstance(data, Decimal) else json.dumps(data, ensure_ascii=False, default=_plain)


def _text(draft: object) -> str:
    if isinstance(draft, dict):
        return _json(draft)
    if not isinstance(draft, str):
        hint = "; an async one needs AsyncClient" if inspect.isawaitable(draft) else ""
        raise TypeError(
            f"generate must return the draft as a str or a dict, not {type(draft).__name__}{hint}"
        )
    return draft


def _plain(value: object) -> str:
    """Rubrics read both from text, and exactly."""
    if isinstance(value, Decimal | date):
        return f"{value:f}" if isinstance(value, Decimal) else value.isoformat()
    raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")


def _number(digits: str) -> float | Decimal:
    """A float, unless that would round it."""
    return number if Decimal(repr(number := float(digits))) == Decimal(digits) else Decimal(digits)


def _until(moment: float) -> dict[str, Any]:
    left = round(min(moment - time.monotonic(), LONGEST_WAIT_S), 3)
    return {"wait": left} if left > 0 else {}


def _route(run_id: str) -> str:
    return f"runs/{quote(run_id, safe='')}"


def _pause(answer: httpx2.Response | Exception, tries: int) -> float:
    asked = answer.headers.get("retry-after", "") if isinstance(answer, httpx2.Response) else ""
    return min(float(asked), 60) if asked.isdecimal() else min(0.5 * 2.0**tries, 8) * random.uniform(0.75, 1)
