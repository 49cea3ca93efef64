import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable, Generator, Sequence
from typing import Any, Self, TypedDict, TypeVar, Unpack

import httpx2

from reviewloop_client.protocol import LONGEST_WAIT_S, File, Patience, Protocol, Send, Sleep
from reviewloop_client.results import Feedback, Run

Draft = str | dict[str, Any]
Generate = Callable[[Feedback | None], Draft]
AsyncGenerate = Callable[[Feedback | None], Awaitable[Draft] | Draft]

Outcome = TypeVar("Outcome")

TIMEOUT_S = 1000  # a little over a rubric's default for a whole loop
RETRIES = 6  # about 20 seconds of trying


class Options(TypedDict, total=False):
    """What else `POST /runs` takes."""

    reference: str | None
    conversation: str | None
    priority: int | None
    tags: list[str] | None
    metadata: dict[str, Any] | None
    supersede: bool
    revise: str | None
    files: Sequence[File]


def _settings(url: str, token: str) -> dict[str, Any]:
    return {
        "base_url": f"{url.rstrip('/').removesuffix('/api/v1')}/api/v1/",
        "headers": {"Authorization": f"Bearer {token.strip()}"},
        "timeout": httpx2.Timeout(LONGEST_WAIT_S + 30, connect=10),
    }


class Client:
    def __init__(self, url: str, token: str, *, retries: int = RETRIES) -> None:
        self._http = httpx2.Client(**_settings(url, token))
        self._protocol = Protocol(retries)

    def review(
        self,
        rubric: str,
        input: dict[str, Any],
        *,
        generate: Generate | None = None,
        draft: Draft | None = None,
        wait_for_person: float = 0,
        timeout: float = TIMEOUT_S,
        idempotency_key: str | None = None,
        **options: Unpack[Options],
    ) -> Run:
        """Returns once the run is settled, or is with a person for longer than `wait_for_person` seconds."""
        body = {"rubric": rubric, "input": input, "draft": draft, **options}
        patience = Patience(timeout, wait_for_person)
        return self._take(self._protocol.review(body, idempotency_key, bool(generate), patience), generate)

    def resume(
        self,
        run_id: str,
        *,
        generate: Generate | None = None,
        wait_for_person: float = 0,
        timeout: float = TIMEOUT_S,
    ) -> Run:
        """Goes on with an earlier run, as `review` would have."""
        return self._take(
            self._protocol.resume(run_id, bool(generate), Patience(timeout, wait_for_person)), generate
        )

    def get(self, run_id: str) -> Run:
        return self.resume(run_id, timeout=0)

    def cancel(self, run_id: str) -> Run:
        return self._take(self._protocol.cancel(run_id), None)

    def upload(self, file: File) -> str:
        """Its id, for `files`. `review` also takes a path, and uploads it."""
        return self._take(self._protocol.upload(file), None)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take(self, steps: Generator[Any, Any, Outcome], generate: Any) -> Outcome:
        answer: Any = None
        while True:
            try:
                step = steps.send(answer)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]
            if isinstance(step, Send):
                try:
                    answer = self._http.request(**vars(step))
                except httpx2.TransportError as error:
                    answer = error
            elif isinstance(step, Sleep):
                time.sleep(step.seconds)
            else:
                with step.naming_its_run():
                    answer = generate(step.feedback)


class AsyncClient:
    """As `Client`. Its `generate` may be a coroutine function."""

    def __init__(self, url: str, token: str, *, retries: int = RETRIES) -> None:
        limits = httpx2.Limits(max_connections=None, max_keepalive_connections=20)  # each wait holds one
        self._http = httpx2.AsyncClient(**_settings(url, token), limits=limits)
        self._protocol = Protocol(retries)

    async def review(
        self,
        rubric: str,
        input: dict[str, Any],
        *,
        generate: AsyncGenerate | None = None,
        draft: Draft | None = None,
        wait_for_person: float = 0,
        timeout: float = TIMEOUT_S,
        idempotency_key: str | None = None,
        **options: Unpack[Options],
    ) -> Run:
        body = {"rubric": rubric, "input": input, "draft": draft, **options}
        patience = Patience(timeout, wait_for_person)
        return await self._take(
            self._protocol.review(body, idempotency_key, bool(generate), patience), generate
        )

    async def resume(
        self,
        run_id: str,
        *,
        generate: AsyncGenerate | None = None,
        wait_for_person: float = 0,
        timeout: float = TIMEOUT_S,
    ) -> Run:
        steps = self._protocol.resume(run_id, bool(generate), Patience(timeout, wait_for_person))
        return await self._take(steps, generate)

    async def get(self, run_id: str) -> Run:
        return await self.resume(run_id, timeout=0)

    async def cancel(self, run_id: str) -> Run:
        return await self._take(self._protocol.cancel(run_id), None)

    async def upload(self, file: File) -> str:
        return await self._take(self._protocol.upload(file), None)

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _take(self, steps: Generator[Any, Any, Outcome], generate: Any) -> Outcome:
        answer: Any = None
        while True:
            try:
                step = steps.send(answer)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]
            if isinstance(step, Send):
                try:
                    answer = await self._http.request(**vars(step))
                except httpx2.TransportError as error:
                    answer = error
            elif isinstance(step, Sleep):
                await asyncio.sleep(step.seconds)
            else:
                with step.naming_its_run():
                    if inspect.isawaitable(answer := generate(step.feedback)):
                        answer = await answer
