"""Who may call under which rubric. It is kept in memory, so that most calls ask the database nothing."""

import asyncio
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace

from django.db import Error

from reviewloop.core.actions import live_token, token_digest
from reviewloop.core.db import release_connection
from reviewloop.core.errors import NotFound, Unauthorised
from reviewloop.core.models import Role, Token
from reviewloop.engine.errors import BadInput
from reviewloop.engine.rubrics.rubric import Gateway
from reviewloop.rubrics.actions import require_open_provider
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.brakes import Brakes, StandingBrakes

FRESH_FOR_S = 0.25  # then it is read again, while calls go on
USABLE_FOR_S = 0.5  # then they wait for that
OBSERVING_WAITS_S = 0.5  # for the database, and then goes by what it last knew

Key = tuple[str, str]  # a token's digest and a rubric's slug


class Closed(NotFound):
    """The token is good for the rubric, which has no gateway."""

    def __init__(self, rubric: Rubric) -> None:
        super().__init__(
            f'The rubric "{rubric.slug}" is not open to the gateway: it has no `gateway.models`.'
        )
        self.rubric_id = rubric.pk


@dataclass(frozen=True)
class Admission:
    token: Token
    rubric: Rubric
    settings: Gateway
    brakes: StandingBrakes
    read_at: float = field(default_factory=time.monotonic)

    @property
    def observes(self) -> bool:
        return self.settings.mode == "observe"


class Admissions:
    def __init__(self, brakes: Brakes) -> None:
        self._brakes = brakes
        self._known: dict[Key, Admission] = {}
        self._readings: dict[Key, tuple[Future[Admission], float]] = {}  # each with when it began
        self._readers = ThreadPoolExecutor(4, "admission")
        self._lock = threading.Lock()

    async def admit(self, headers: dict[str, str], slug: str) -> Admission:
        """Raises BadInput. It raises the database's errors too, unless the rubric last observed."""
        key = _key(headers, slug)
        known = self._known.get(key)
        if known is None or known.token.expired:
            return await self.admit_anew(headers, slug)
        age = time.monotonic() - known.read_at
        if age > USABLE_FOR_S:
            reading, began = self._reading_of(key)
            if not known.observes:
                return await _result_of(reading)
            with suppress(TimeoutError, Error):
                return await asyncio.wait_for(
                    _result_of(reading), began + OBSERVING_WAITS_S - time.monotonic()
                )
        elif age > FRESH_FOR_S:
            self._reading_of(key)
        if known.brakes.has_limit and not known.observes:  # the call before may have reached it
            return await _result_of(self._readers.submit(self._with_todays_spend, known))
        return known

    async def admit_anew(self, headers: dict[str, str], slug: str) -> Admission:
        return await _result_of(self._readers.submit(self._read, _key(headers, slug)))

    async def rubric_id_for(self, headers: dict[str, str], slug: str) -> int | None:
        """None unless the token is good for it."""
        try:
            return (await self.admit(headers, slug)).rubric.pk
        except Closed as closed:
            return closed.rubric_id
        except (BadInput, Error):
            return None

    def learn_observed(self) -> None:
        """So that a program's first call is answered too, if it comes while the database is away."""
        programs = Token.of_all_teams().filter(revoked_at=None, user__role=Role.CLIENT)
        keys = {key for key, known in self._known.copy().items() if known.observes}
        for rubric in Rubric.of_all_teams().select_related("current"):
            if rubric.version.observes:
                digests = programs.filter(user__teams=rubric.team_id).values_list("digest", flat=True)
                keys |= {(digest, rubric.slug) for digest in digests}
        for key in keys:
            with suppress(BadInput):
                self._read(key)

    def _reading_of(self, key: Key) -> tuple[Future[Admission], float]:
        """One at a time for each key, however long the database takes."""
        with self._lock:
            if key not in self._readings or self._readings[key][0].done():
                self._readings[key] = self._readers.submit(self._read, key), time.monotonic()
            return self._readings[key]

    def _read(self, key: Key) -> Admission:
        try:
            self._known[key] = admission = self._from_database(*key)
            return admission
        except BadInput:
            self._known.pop(key, None)
            raise
        finally:
            release_connection()

    def _with_todays_spend(self, known: Admission) -> Admission:
        try:
            return replace(known, brakes=StandingBrakes(self._brakes, known.rubric.pk, observes=False))
        finally:
            release_connection()

    def _from_database(self, digest: str, slug: str) -> Admission:
        token = live_token(digest)
        if token is None:
            raise Unauthorised("Use a reviewloop token as the API key.")
        rubric = Rubric.named(slug, token.user)
        settings = rubric.version.rules.gateway
        if settings is None:
            raise Closed(rubric)
        require_open_provider(rubric.version.rules, rubric.team_id)  # the file may have changed since
        brakes = StandingBrakes(self._brakes, rubric.pk, observes=settings.mode == "observe")
        return Admission(token, rubric, settings, brakes)


def _key(headers: dict[str, str], slug: str) -> Key:
    keys = (headers.get("x-api-key", ""), headers.get("authorization", "").partition(" ")[2])
    secret = next((key for key in map(str.strip, keys) if key.startswith("rl_")), "")
    return token_digest(secret), slug


async def _result_of(reading: Future[Admission]) -> Admission:
    """Other calls may wait for the same reading, so one that gives up must not cancel it."""
    return await asyncio.shield(asyncio.wrap_future(reading))
