"""Storing turns, and reading a conversation back."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Self

from reviewloop.conversations.models import Turn
from reviewloop.core import sql
from reviewloop.core.db import lock_named
from reviewloop.engine.conversation import Document, HostedCall, Message, Part, Text, ToolResult, ToolUse
from reviewloop.engine.requests.item import storable

_KINDS = {"text": Text, "call": ToolUse, "hosted": HostedCall, "result": ToolResult, "document": Document}
_NAMES = {kind: name for name, kind in _KINDS.items()}
_UP_TO = """
    WITH RECURSIVE chain(digest, previous_id) AS (
        SELECT digest, previous_id FROM conversations_turn WHERE digest = %s
        UNION ALL
        SELECT turn.digest, turn.previous_id
        FROM conversations_turn turn JOIN chain ON turn.digest = chain.previous_id
    )
    SELECT turn.digest, turn.previous_id, turn.message
    FROM conversations_turn turn JOIN chain ON turn.digest = chain.digest
"""
_AT_ONCE = 900
_AFTER = "after"

Row = dict[str, str | None]  # of a Turn. Hundreds come with a request, and nearly all are stored already


@dataclass(frozen=True)
class Thread:
    """A conversation's messages as turns, each of which leads to the one before it.

    The instructions that it opens with are a chain of their own, since many programs put the time in them.
    """

    team: str
    opening: Sequence[Row]
    rows: Sequence[Row | None]  # one for each message. None for an instruction, or one with no words
    roles: Sequence[str]
    # What a review saw and these turns lack: a message in a turn's place, by digest, and any after them.
    amended: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, team: str, messages: Sequence[Message], instructions: Sequence[Message] = ()) -> Self:
        leading = list(takewhile(lambda message: message.role == "system", messages))
        opening = filter(None, _chained(team, [*instructions, *leading]))
        rows = [*(None for _ in leading), *_chained(team, messages[len(leading) :])]
        return cls(team, list(opening), rows, [message.role for message in messages])

    @property
    def digests(self) -> list[str]:
        return [str(row["digest"]) for row in self.rows if row]

    @property
    def last(self) -> str | None:
        return next((row["digest"] for row in reversed(self.rows) if row), None)

    @property
    def last_of_opening(self) -> str | None:
        return self.opening[-1]["digest"] if self.opening and self.last else None

    def as_seen(self, count: int, instead: Mapping[int, Message], sources: Sequence[Part]) -> Self:
        """Its first `count` messages, some of which were replaced, and then a reply's sources.

        A prefill or a reminder at its end is kept apart, since the next request will not have it.
        """
        end = count
        while end and self.roles[end - 1] in ("assistant", "system"):
            end -= 1
        rows = self.rows[:end]
        amended: dict[str, Any] = {
            str(row["digest"]): _as_text(instead[at]) for at, row in enumerate(rows) if row and at in instead
        }
        after = [row["message"] for row in self.rows[end:count] if row]
        if sources:
            after.append(_as_text(Message("tool", sources)))
        return replace(self, rows=rows, amended=amended | ({_AFTER: after} if after else {}))

    def store(self) -> None:
        """Within a transaction that also stores what names its last turn, or erasure would not find it."""
        lock_turns_of(self.team)
        _store([row for row in [*self.opening, *self.rows] if row and self.last])


class Copier:
    """Stores turns anew as another team's, so that its requests go on from them. It needs their lock."""

    def __init__(self, team: str) -> None:
        self._team = team
        self._copies: dict[str | None, str | None] = {None: None}

    def copy_of(self, last: str | None) -> str | None:
        """Copies all before it too. It is quickest to ask for a conversation's latest turn first."""
        if last not in self._copies:
            following = {previous: (digest, text) for digest, previous, text in sql.rows(_UP_TO, last)}
            rows = []
            previous = None
            while previous in following:
                digest, text = following[previous]
                rows.append(_row(self._team, self._copies[previous], text))
                self._copies[digest] = rows[-1]["digest"]
                previous = digest
            _store(rows)
        return self._copies[last]

    def amended(self, amended: Mapping[str, Any] | None) -> dict[str, Any] | None:
        """Of a thread that has been copied."""
        return {self._copies.get(key) or key: one for key, one in amended.items()} if amended else None


def lock_turns_of(team: str) -> None:
    """So that two requests never add the same turn, and none builds on a turn that is being erased."""
    lock_named(f"turns of {team}")


def _store(turns: Sequence[Row]) -> None:
    rows = {str(row["digest"]): row for row in turns}
    stored = _stored_among(list(rows))
    sql.insert(Turn, [row for digest, row in rows.items() if digest not in stored])


def _stored_among(digests: Sequence[str]) -> set[str]:
    stored = set()
    for start in range(0, len(digests), _AT_ONCE):
        some = digests[start : start + _AT_ONCE]
        statement = f"SELECT digest FROM conversations_turn WHERE digest IN ({', '.join(['%s'] * len(some))})"
        stored |= {digest for (digest,) in sql.rows(statement, *some)}
    return stored


class Reader:
    """Reads threads back. A turn that several of them have is read once."""

    def __init__(self) -> None:
        self._turns: dict[str, tuple[str | None, Message]] = {}

    def messages(
        self, opening: str | None, last: str | None, amended: Mapping[str, Any] | None = None
    ) -> list[Message]:
        instead = amended or {}
        messages = [
            message_of(instead[digest]) if digest in instead else self._turns[digest][1]
            for digest in [*self.digests_up_to(opening), *self.digests_up_to(last)]
        ]
        return [*messages, *map(message_of, instead.get(_AFTER, ()))]

    def digests_up_to(self, digest: str | None) -> list[str]:
        if digest and digest not in self._turns:
            rows = sql.rows(_UP_TO, digest)
            self._turns |= {
                one: (previous, message_of(text)) for one, previous, text in rows if one not in self._turns
            }
        chain = []
        while digest and digest in self._turns:  # it may just have been erased
            chain.append(digest)
            digest = self._turns[digest][0]
        return chain[::-1]


def message_of(stored: str) -> Message:
    message = json.loads(stored)
    return Message(message["role"], [_KINDS[part.pop("kind")](**part) for part in message["parts"]])


def _chained(team: str, messages: Iterable[Message]) -> list[Row | None]:
    rows: list[Row | None] = []
    previous = None
    for message in messages:
        if not any(type(part) in _NAMES for part in message.parts):
            rows.append(None)
            continue
        row = _row(team, previous, _as_text(message))
        rows.append(row)
        previous = row["digest"]
    return rows


def _row(team: str, previous: str | None, text: str) -> Row:
    digest = hashlib.sha256(f"{team} {previous} {text}".encode()).hexdigest()
    return {"digest": digest, "previous_id": previous, "team_id": team, "message": text}


def _as_text(message: Message) -> str:
    """Less the model's reasoning. A call's place is in the provider's message, which is not kept."""
    parts = [
        {"kind": _NAMES[type(part)], **vars(replace(part, place=[]) if isinstance(part, ToolUse) else part)}
        for part in message.parts
        if type(part) in _NAMES
    ]
    data = {"role": message.role, "parts": parts}
    return storable(json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str))
