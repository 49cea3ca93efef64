"""What a provider stores and gives ids for. An id is its team's alone, and stands for what was released."""

import hashlib
import json
from dataclasses import dataclass

from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat

from reviewloop.conversations import turns
from reviewloop.conversations.models import ProviderId
from reviewloop.conversations.turns import Thread
from reviewloop.core.db import assign
from reviewloop.core.errors import NotFound
from reviewloop.engine.checks.base import shorten
from reviewloop.gateway.request import GatewayRequest
from reviewloop.runs.conversations import Belonging
from reviewloop.runtime.llm.dialect import Json, as_bytes
from reviewloop.runtime.llm.request_fields import ids_given_in

_AT_ONCE = 900


class UnknownId(NotFound):
    def __init__(self, id: str) -> None:
        super().__init__(f'There is no "{shorten(id)}": it is unknown here, erased, or another team\'s.')


def recall(request: GatewayRequest) -> None:
    """Gives the request what its ids stand for. Raises UnknownId."""
    own = _own_rows(request)
    if in_conversations := [row for row in own.values() if row.conversation]:
        request.conversation_of_ids = max(in_conversations, key=lambda row: row.created_at).conversation
    storage = request.dialect.storage
    if storage is None:
        return
    asked = request.sorted
    if not request.admission.observes:
        if asked.previous and asked.previous not in own:
            raise UnknownId(asked.previous)
        for id in [asked.previous, *asked.references.values()]:
            if id in own and own[id].is_erased:
                raise UnknownId(id)
    previous = own.get(asked.previous or "")
    referred = {at: own[id].turn for at, id in asked.references.items() if id in own}
    request.earlier = turns.Reader().messages(previous.opening_id, previous.turn_id) if previous else []
    request.referred = {at: turns.message_of(turn.message) for at, turn in referred.items() if turn}
    if stand_ins := {id: json.loads(row.stand_in) for id, row in own.items() if row.stand_in}:
        request.for_provider = as_bytes(storage.with_stand_ins(request.json, stand_ins))


@dataclass(frozen=True)
class Given:
    """The ids that an answer gives its caller, with the turns that they stand for."""

    ids: list[ProviderId]
    thread: Thread | None
    belonging: Belonging | None  # None if they are only of containers, files and the like

    def store(self) -> None:
        """Within a transaction. A local server may give the same id again."""
        conversation = self.belonging.settle() if self.belonging else None
        if self.thread:
            self.thread.store()
        for id in self.ids:
            assign(id, conversation=conversation, opening_id=self.thread and self.thread.last_of_opening)
        same = ProviderId.of_all_teams().filter(
            team=self.ids[0].team_id, digest__in=[id.digest for id in self.ids]
        )
        # Their turns must still be led to, or erasure would not find them.
        same.exclude(turn=None).update(digest=Concat(Value("replaced "), Cast("pk", CharField())))
        latest = [
            "rubric",
            "reference",
            "conversation",
            "created_at",
            "opening",
            "turn",
            "stand_in",
            "is_erased",
        ]
        ProviderId.objects.bulk_create(
            self.ids, update_conflicts=True, unique_fields=["digest", "team"], update_fields=latest
        )


def given_by(request: GatewayRequest, answer: Json, *, is_changed: bool) -> Given | None:
    """`is_changed` says that the provider has something other than this answer under its id."""
    storage, asked = request.dialect.storage, request.sorted
    turn_of: dict[str, str | None] = dict.fromkeys(ids_given_in(answer) - request.named_ids)
    stand_ins: dict[str, Json] = {}
    thread = None
    if isinstance(answer.get("id"), str) and asked.is_thread:
        turn_of[answer["id"]] = None
    if isinstance(answer.get("id"), str) and storage and asked.is_stored:
        items = storage.items_of(answer)
        thread = Thread.of(request.rubric.team_id, [*request.as_sent, *(message for _, message in items)])
        of_items = zip(items, thread.rows[len(thread.rows) - len(items) :], strict=True)
        turn_of |= {id: row["digest"] if row else None for (id, _), row in of_items if isinstance(id, str)}
        turn_of[answer["id"]] = thread.last
        stand_ins = storage.stand_ins(request.json_for_provider, answer) if is_changed else {}
    ids = [
        ProviderId(
            digest=_digest(request, id),
            team_id=request.rubric.team_id,
            rubric_id=request.rubric.pk,
            reference=request.reference,
            turn_id=turn,
            stand_in=as_bytes(stand_ins[id]).decode() if id in stand_ins else None,
        )
        for id, turn in turn_of.items()
    ]
    return Given(ids, thread, request.belonging if thread or asked.is_thread else None) if ids else None


def _own_rows(request: GatewayRequest) -> dict[str, ProviderId]:
    """An id that the gateway never gave, such as that of an uploaded file, is no team's in particular."""
    named = {_digest(request, id): id for id in request.named_ids}
    digests = list(named)
    own, taken = {}, set()
    for start in range(0, len(digests), _AT_ONCE):
        rows = ProviderId.of_all_teams().filter(digest__in=digests[start : start + _AT_ONCE])
        for row in rows.select_related("turn"):
            taken.add(named[row.digest])
            if row.team_id == request.rubric.team_id:
                own[named[row.digest]] = row
    if of_others := taken - own.keys():
        raise UnknownId(min(of_others))
    return own


def _digest(request: GatewayRequest, id: str) -> str:
    """By address, since two providers in the configuration may be one account."""
    return hashlib.sha256(json.dumps([request.provider_address, id]).encode()).hexdigest()
