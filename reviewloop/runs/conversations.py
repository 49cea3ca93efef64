"""Which conversation a request belongs to.

Its caller may name one. Otherwise it is the conversation whose latest request its history goes on from. Many
open with the same words, but each goes on only once, so two that come to differ share none from there on.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple
from uuid import uuid4

from django.utils import timezone
from django.utils.functional import cached_property

from reviewloop.conversations.models import ProviderId
from reviewloop.conversations.turns import Thread, lock_turns_of
from reviewloop.core import sql
from reviewloop.engine.conversation import Message, ToolUse, only
from reviewloop.engine.requests.item import storable
from reviewloop.runs.models import Run, Status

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
    SELECT earlier.*, (
        SELECT texts.turn_id FROM {_RUNS_OF_THE_TEAM}
        WHERE run.conversation = earlier.conversation AND texts.turn_id IS NOT NULL
        ORDER BY run.id DESC LIMIT 1
    )
    FROM (
        SELECT run.id, run.conversation, run.reference, texts.metadata, texts.opening_id, run.status,
            run.tool, run.call_number, run.is_interim, run.needs_json,
            (texts.output = %s OR texts.first_draft = %s) AS gave_the_text
        FROM {_RUNS_OF_THE_TEAM} WHERE texts.turn_id = %s ORDER BY texts.run_id DESC LIMIT %s
    ) earlier ORDER BY id DESC
"""
_IS_IN_USE = f"SELECT 1 FROM {_RUNS_OF_THE_TEAM} WHERE run.conversation = %s LIMIT 1"


class _Answer(NamedTuple):
    """What the request's history says that the model answered at some place."""

    text: str
    tools: list[str]


class _Earlier(NamedTuple):
    """A run whose request had the history that this one has, or begins with."""

    id: int
    conversation: str
    reference: str | None
    metadata: str
    opening: str | None
    status: str
    tool: str
    call_number: int
    is_interim: bool
    needs_json: bool
    gave_the_text: bool | None
    ends_at: str  # its conversation's latest turn

    @property
    def user(self) -> object:
        return _user_in(json.loads(self.metadata))

    @property
    def is_users_text(self) -> bool:
        return bool(self.call_number) and not self.tool

    def gave(self, answer: _Answer) -> bool:
        return bool(self.gave_the_text) or self.tool in answer.tools

    def may_have_led_to(self, answer: _Answer) -> bool:
        """An application may change a text, or have had the fallback. But it makes up no call."""
        if not answer.tools or self.gave(answer) or self.is_users_text:
            return True
        if self.tool:
            return self.status == Status.REJECTED  # the agent may have been told, and done something else
        return bool(self.needs_json or (self.is_interim and answer.text))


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
    is_screened: bool = False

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
        is_late = len(self._digests) > 1 and not self._is_in_use(name)
        unnamed = (self._continued() or self._begun_without_runs()) if is_late else None
        if unnamed and unnamed.startswith(_UNNAMED):
            for model in (Run, ProviderId):
                rows = model.of_all_teams().filter(conversation=unnamed, rubric__team=self.thread.team)
                rows.update(conversation=name)
        return name

    @cached_property
    def _digests(self) -> list[str]:
        return self.thread.as_seen(len(self.messages), {}, ()).digests

    def _continued(self) -> str | None:
        place = last_reviewed_among(self._digests[:-1])
        answer = self._answer_after(place)
        before = self._earlier_at(place, answer, _MOST_COMPARED)
        candidates = [one for one in before if one.ends_at == place]
        # Anyone might send the same first message, so it is a retry only if the earlier try got no answer.
        if retried := self._sent_again_in(self._unanswered()) or self._only_screened():
            candidates = retried
        elif not any(one.gave(answer) for one in candidates):
            candidates = [*self._sent_again_in({one.conversation for one in before}), *candidates]
        return max(candidates, key=partial(self._likeness, answer)).conversation if candidates else None

    def _unanswered(self) -> set[str]:
        """Where the same request waits for a person or to be resumed, or has just been given up."""
        since = timezone.now() - _RETRIED_WITHIN
        return {conversation for (conversation,) in sql.rows(_UNANSWERED, self.request_key, since)}

    def _sent_again_in(self, conversations: set[str]) -> list[_Earlier]:
        return (
            [one for one in self._ending_alike() if one.conversation in conversations]
            if conversations
            else []
        )

    def _only_screened(self) -> list[_Earlier]:
        """As when the provider failed, or was only asked to count tokens."""
        alike = self._ending_alike() if self.is_screened else []
        answered = {one.conversation for one in alike if not one.is_users_text or one.status != Status.PASSED}
        return [one for one in alike if one.conversation not in answered and one.reference == self.reference]

    def _ending_alike(self) -> list[_Earlier]:
        """Of the conversations whose latest request had this very history."""
        last = self._digests[-1] if self._digests else None
        return [one for one in self._earlier_at(last, _Answer("", []), _MOST_ALIKE) if one.ends_at == last]

    def _earlier_at(self, digest: str | None, answer: _Answer, most: int) -> list[_Earlier]:
        """The latest first, less those that are plainly someone else's."""
        team = self.thread.team
        rows = sql.rows(_EARLIER_AT, team, answer.text, answer.text, team, digest, most) if digest else []
        return [one for one in map(_Earlier._make, rows) if not self._is_anothers(one, answer)]

    def _is_in_use(self, conversation: str) -> bool:
        return bool(sql.rows(_IS_IN_USE, self.thread.team, conversation))

    def _answer_after(self, digest: str | None) -> _Answer:
        rows = enumerate(self.thread.rows)
        start = next((at + 1 for at, row in rows if row and row["digest"] == digest), len(self.messages))
        reply = list(takewhile(lambda message: message.role == "assistant", self.messages[start:]))
        calls = (call for message in reply for call in only(ToolUse, message.parts))
        text = storable("".join(message.text for message in reply))
        return _Answer(text, [call.name for call in calls if call.name])

    def _is_anothers(self, earlier: _Earlier, answer: _Answer) -> bool:
        users = [_user_in(self.metadata), earlier.user]
        if all(users) and users[0] != users[1]:
            return True
        # Some programs give each turn a reference of its own, so that alone does not tell.
        has_other_reference = self.reference and earlier.reference not in (None, self.reference)
        return not (earlier.gave(answer) if has_other_reference else earlier.may_have_led_to(answer))

    def _likeness(self, answer: _Answer, earlier: _Earlier) -> tuple[bool, ...]:
        return (
            earlier.user == _user_in(self.metadata),
            earlier.conversation == self.of_its_ids,
            self.reference is not None and earlier.reference == self.reference,
            earlier.gave(answer),
            earlier.conversation.startswith(_UNNAMED),
            earlier.reference is None,
            earlier.opening == self.thread.last_of_opening,
        )


def _user_in(metadata: dict[str, Any]) -> object:
    return metadata.get("user") or metadata.get("user_id")


def new_id() -> str:
    return f"{_UNNAMED}{uuid4().hex}"


def is_made_up(conversation: str) -> bool:
    """Then no other conversation has that id, in any team."""
    return bool(re.fullmatch(f"{_UNNAMED}[0-9a-f]{{32}}", conversation))


def last_reviewed_among(digests: list[str]) -> str | None:
    """The latest of these turns that some run's input ends with."""
    digests = digests[-_DEEPEST:]
    rows = sql.rows(_WITH_A_RUN.format(", ".join(["%s"] * len(digests))), *digests) if digests else []
    found = {digest for (digest,) in rows}
    return next((digest for digest in reversed(digests) if digest in found), None)
