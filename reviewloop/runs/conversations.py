"""Which conversation a request belongs to.

Its caller may name one. Otherwise it is the conversation whose latest request its history goes on from. Many
open with the same words, but each goes on only once, so two that come to differ share none from there on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple
from uuid import uuid4

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from reviewloop.conversations.models import ProviderId, Turn
from reviewloop.conversations.turns import Thread, lock_turns_of
from reviewloop.core import sql
from reviewloop.engine.conversation import Message
from reviewloop.engine.requests.item import storable
from reviewloop.runs.models import Run, RunTexts

_UNNAMED = "auto-"  # how the ids that reviewloop makes up begin
_MOST_COMPARED = 500  # of the latest runs with the very same history
_DEEPEST = 900  # turns, in which an earlier request is looked for
_WAITING = """
    SELECT conversation FROM runs_run
    WHERE request_key = %s AND (status = 'escalated' OR (status = 'approved' AND awaits_handover))
"""


class _Earlier(NamedTuple):
    """A run whose request had the history that this one has, or begins with."""

    conversation: str
    reference: str | None
    metadata: dict[str, Any]
    opening: str | None
    gave_the_answer: bool | None  # that this request has at that place
    ends_at: str  # its conversation's latest turn


@dataclass
class Belonging:
    """All that tells which conversation one request belongs to. The request's runs share it."""

    thread: Thread
    messages: Sequence[Message]
    name: str | None = None
    reference: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    request_key: str | None = None
    of_its_ids: str | None = None  # the conversation of the earlier replies that it names by id
    settled: str | None = None

    def likely(self) -> str | None:
        """Before any of its runs is stored."""
        return self.settled or self.name or self._continued()

    def settle(self) -> str:
        """Within the transaction that stores its first run."""
        if self.settled is None:
            lock_turns_of(self.thread.team)
            found = self._named(self.name) if self.name else self._continued() or self._begun_without_runs()
            self.settled = found or new_id()
        return self.settled

    def _begun_without_runs(self) -> str | None:
        """A reply that only calls an unlisted tool has no run. But its provider may have given it an id."""
        is_unused = self.of_its_ids and not runs_in(self.of_its_ids, self.thread.team).exists()
        return self.of_its_ids if is_unused else None

    def _named(self, name: str) -> str:
        """A name that comes late, as after a sign-in, is given to the turns before it too."""
        is_late = self._has_history and not runs_in(name, self.thread.team).exists()
        unnamed = (self._continued() or self._begun_without_runs()) if is_late else None
        if unnamed and unnamed.startswith(_UNNAMED):
            runs_in(unnamed, self.thread.team).update(conversation=name)
            ProviderId.of_all_teams().filter(conversation=unnamed).update(conversation=name)
        return name

    def _continued(self) -> str | None:
        digests = self.thread.digests
        if repeated := self._repeated():
            return repeated
        place = _deepest_with_a_run(digests[:-1][-_DEEPEST:])
        candidates = [one for one in self._earlier_at(place) if one.ends_at == place] if place else []
        # It may be sent again, as for another answer. But anyone might send the same first message.
        if self._has_history and not any(one.gave_the_answer for one in candidates):
            candidates = [*self._earlier_at(digests[-1]), *candidates]
        return max(candidates, key=self._likeness).conversation if candidates else None

    def _repeated(self) -> str | None:
        """That of the same request, if it still waits for a person or to be resumed."""
        rows = sql.rows(_WAITING, self.request_key) if self.request_key else []
        return rows[0][0] if rows else None

    @property
    def _has_history(self) -> bool:
        return bool(self.thread.last) and any(message.role == "assistant" for message in self.messages)

    def _earlier_at(self, digest: str) -> list[_Earlier]:
        """The latest first, less those that are plainly someone else's."""
        answer = self._answer_after(digest)
        in_its_conversation = runs_in(OuterRef("run__conversation"), self.thread.team).exclude(
            texts__turn=None
        )
        rows = (
            RunTexts.of_all_teams()
            .filter(turn=digest, run__rubric__team=self.thread.team, run__conversation__isnull=False)
            .annotate(
                gave_the_answer=Q(output=answer) | Q(first_draft=answer),
                ends_at=Subquery(in_its_conversation.order_by("-pk").values("texts__turn")[:1]),
            )
            .order_by("-run_id")
            .values_list(
                "run__conversation", "run__reference", "metadata", "opening", "gave_the_answer", "ends_at"
            )
        )
        return [
            one for one in map(_Earlier._make, rows[:_MOST_COMPARED]) if not self._is_anothers(one, answer)
        ]

    def _answer_after(self, digest: str) -> str:
        position = next(at for at, row in enumerate(self.thread.rows) if row and row["digest"] == digest)
        reply = takewhile(lambda message: message.role == "assistant", self.messages[position + 1 :])
        return storable("".join(message.text for message in reply))

    def _is_anothers(self, earlier: _Earlier, answer: str) -> bool:
        users = [_user_in(self.metadata), _user_in(earlier.metadata)]
        if all(users):
            return users[0] != users[1]
        # Some programs give each turn a reference of its own, so that alone does not tell.
        has_other_reference = self.reference and earlier.reference not in (None, self.reference)
        return bool(has_other_reference and answer and not earlier.gave_the_answer)

    def _likeness(self, earlier: _Earlier) -> tuple[bool, ...]:
        return (
            _user_in(earlier.metadata) == _user_in(self.metadata),
            earlier.conversation == self.of_its_ids,
            self.reference is not None and earlier.reference == self.reference,
            bool(earlier.gave_the_answer),
            earlier.conversation.startswith(_UNNAMED),
            earlier.reference is None,
            earlier.opening == self.thread.last_of_opening,
        )


def _user_in(metadata: dict[str, Any]) -> object:
    return metadata.get("user") or metadata.get("user_id")


def new_id() -> str:
    return f"{_UNNAMED}{uuid4().hex}"


def runs_in(conversation: object, team: str) -> QuerySet[Run]:
    return Run.of_all_teams().filter(conversation=conversation, rubric__team=team)


def _deepest_with_a_run(digests: list[str]) -> str | None:
    if not digests:
        return None
    has_run = Exists(RunTexts.of_all_teams().filter(turn=OuterRef("pk")))
    found = set(Turn.of_all_teams().filter(has_run, pk__in=digests).values_list("pk", flat=True))
    return next((digest for digest in reversed(digests) if digest in found), None)
