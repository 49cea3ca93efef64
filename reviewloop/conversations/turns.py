"""Storing turns, and reading a conversation back."""

import hashlib
import json
from collections.abc import Iterable, Sequence

from reviewloop.conversations.models import Turn
from reviewloop.engine.conversation import Document, Message, Text, ToolResult, ToolUse
from reviewloop.engine.requests.item import storable

_KINDS = {"text": Text, "call": ToolUse, "result": ToolResult, "document": Document}
_NAMES = {kind: name for name, kind in _KINDS.items()}
_UP_TO = """
    WITH RECURSIVE chain(digest, previous_id, message, distance) AS (
        SELECT digest, previous_id, message, 0 FROM conversations_turn WHERE digest = %s
        UNION ALL
        SELECT turn.digest, turn.previous_id, turn.message, distance + 1
        FROM conversations_turn turn JOIN chain ON turn.digest = chain.previous_id
    )
    SELECT digest, previous_id, message FROM chain ORDER BY distance DESC
"""
_AT_ONCE = 900


def as_turns(team: str, messages: Iterable[Message]) -> list[Turn | None]:
    """Unsaved, one for each message of a conversation. None for one that has no words, such as reasoning."""
    turns: list[Turn | None] = []
    previous = None
    for message in messages:
        parts = [_as_json(part) for part in message.parts if type(part) in _NAMES]
        if not parts:
            turns.append(None)
            continue
        text = storable(json.dumps({"role": message.role, "parts": parts}, ensure_ascii=False, default=str))
        digest = hashlib.sha256(f"{team} {previous} {text}".encode()).hexdigest()
        turns.append(Turn(digest=digest, previous_id=previous, team_id=team, message=text))
        previous = digest
    return turns


def store(turns: Sequence[Turn]) -> None:
    """Within a transaction. Those that are there already are not sent again."""
    for start in range(0, len(turns), _AT_ONCE):
        some = {turn.digest: turn for turn in turns[start : start + _AT_ONCE]}
        stored = set(Turn.of_all_teams().filter(digest__in=some).values_list("digest", flat=True))
        Turn.objects.bulk_create([some[one] for one in some if one not in stored], ignore_conflicts=True)


def messages_up_to(digest: str) -> list[Message]:
    return [message_of(turn.message) for turn in Turn.objects.raw(_UP_TO, [digest])]


def message_of(stored: str) -> Message:
    message = json.loads(stored)
    return Message(message["role"], [_KINDS[part.pop("kind")](**part) for part in message["parts"]])


def _as_json(part: object) -> dict[str, object]:
    """A call's place is in the provider's message, which is not kept."""
    place: dict[str, object] = {"place": []} if isinstance(part, ToolUse) else {}
    return {"kind": _NAMES[type(part)], **vars(part), **place}
