"""Which conversation a request belongs to.

Its caller may name one. Otherwise it is the conversation whose latest request its history goes on from. Many
open with the same words, but each goes on only once, so two that come to differ share none from there on.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import takewhile
from typing import Any, NamedTuple
from uuid import uuid4

from django.utils import timezone

from reviewloop.conversations.models import ProviderId
from reviewloop.conversations.turns import Thread, lock_turns_of
from reviewloop.core import sql
from reviewloop.engine.conversation import Message
from reviewloop.engine.requests.item import storable
from reviewloop.runs.models import Run

_UNNAMED = "auto-"  # how the ids that reviewloop makes up begin
_MOST_COMPARED = 200  # of the latest runs whose history this request's begins with
_MOST_ALIKE = 10  # of those with the very same history
_RETRIED_WITHIN = timedelta(minutes=1)
_DEEPEST = 900  # turns, in which an earlier request is looked for

# Nearly every request to the gateway asks these.
_UNANSWERED = """
    SELECT conversation FROM runs_run WHERE request_key = %s AND (
        status = 'escalated' OR (status = 'approved' AND awaits_handover)
        OR (status = 'cancelled' AND updated_at > %s)
    ) ORDER BY id DESC LIMIT 10
"""
_WITH_A_RUN = """
    SELECT digest FROM conversations_turn
    WHERE digest IN ({}) AND EXISTS (SELECT 1 FROM runs_runtexts WHERE turn_id = digest)
"""
_RUNS_OF_THE_TEAM = """
    runs_runtexts texts JOIN runs_run run ON run.id = texts.run_id
    JOIN rubrics_rubric rubric ON rubric.id = run.rubric_id AND rubric.team_id = %s
"""
_EARLIER_AT = f"""
    SELECT conversation, reference, metadata, opening_id, gave_the_answer, (
        SELECT texts.turn_id FROM {_RUNS_OF_THE_TEAM}
        WHERE run.conversation = earlier.conversation AND texts.turn_id IS NOT NULL
        ORDER BY run.id DESC LIMIT 1
    )
    FROM (
        SELECT run.id, run.conversation, run.reference, texts.metadata, texts.opening_id,
            (texts.output = %s OR texts.first_draft = %s) AS gave_the_answer
        FROM {_RUNS_OF_THE_TEAM} WHERE texts.turn_id = %s ORDER BY texts.run_id DESC LIMIT %s
    ) earlier ORDER BY id DESC
"""
_IS_IN_USE = f"SELECT 1 FROM {_RUNS_OF_THE_TEAM} WHERE run.conversation = %s LIMIT 1"


class _Earlier(NamedTuple):
    """A run whose request had the history that this one has, or begins with."""

    conversation: str
    reference: str | None
    user: object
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
        is_unused = self.of_its_ids and not self._is_in_use(self.of_its_ids)
        return self.of_its_ids if is_unused else None

    def _named(self, name: str) -> str:
        """A name that comes late, as after a sign-in, is given to the turns before it too."""
        is_late = len(self.thread.digests) > 1 and not self._is_in_use(name)
        unnamed = (self._continued() or self._begun_without_runs()) if is_late else None
        if unnamed and unnamed.startswith(_UNNAMED):
            for model in (Run, ProviderId):
                rows = model.of_all_teams().filter(conversation=unnamed, rubric__team=self.thread.team)
                rows.update(conversation=name)
        return name

    def _continued(self) -> str | None:
        digests = self.thread.digests
        place = _deepest_with_a_run(digests[:-1][-_DEEPEST:])
        before = self._earlier_at(place, _MOST_COMPARED) if place else []
        candidates = [one for one in before if one.ends_at == place]
        # Anyone might send the same first message, so it is a retry only if the earlier try got no answer.
        if unanswered := self._unanswered():
            candidates = self._sent_again_in(unanswered) or candidates
        elif not any(one.gave_the_answer for one in candidates):
            candidates = [*self._sent_again_in({one.conversation for one in before}), *candidates]
        return max(candidates, key=self._likeness).conversation if candidates else None

    def _unanswered(self) -> set[str]:
        """Where the same request waits for a person or to be resumed, or has just been given up."""
        since = timezone.now() - _RETRIED_WITHIN
        return {conversation for (conversation,) in sql.rows(_UNANSWERED, self.request_key, since)}

    def _sent_again_in(self, conversations: set[str]) -> list[_Earlier]:
        """Those of them whose latest request had this very history."""
        last = self.thread.last
        alike = self._earlier_at(last, _MOST_ALIKE) if last and conversations else []
        return [one for one in alike if one.conversation in conversations and one.ends_at == last]

    def _earlier_at(self, digest: str, most: int) -> list[_Earlier]:
        """The latest first, less those that are plainly someone else's."""
        team, answer = self.thread.team, self._answer_after(digest)
        rows = sql.rows(_EARLIER_AT, team, answer, answer, team, digest, most)
        found = (
            _Earlier(name, reference, _user_in(json.loads(given)), *rest)
            for name, reference, given, *rest in rows
        )
        return [one for one in found if not self._is_anothers(one, answer)]

    def _is_in_use(self, conversation: str) -> bool:
        return bool(sql.rows(_IS_IN_USE, self.thread.team, conversation))

    def _answer_after(self, digest: str) -> str:
        position = next(at for at, row in enumerate(self.thread.rows) if row and row["digest"] == digest)
        reply = takewhile(lambda message: message.role == "assistant", self.messages[position + 1 :])
        return storable("".join(message.text for message in reply))

    def _is_anothers(self, earlier: _Earlier, answer: str) -> bool:
        users = [_user_in(self.metadata), earlier.user]
        if all(users):
            return users[0] != users[1]
        # Some programs give each turn a reference of its own, so that alone does not tell.
        has_other_reference = self.reference and earlier.reference not in (None, self.reference)
        return bool(has_other_reference and answer and not earlier.gave_the_answer)

    def _likeness(self, earlier: _Earlier) -> tuple[bool, ...]:
        return (
            earlier.user == _user_in(self.metadata),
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


def _deepest_with_a_run(digests: list[str]) -> str | None:
    rows = sql.rows(_WITH_A_RUN.format(", ".join(["%s"] * len(digests))), *digests) if digests else []
    found = {digest for (digest,) in rows}
    return next((digest for digest in reversed(digests) if digest in found), None)
