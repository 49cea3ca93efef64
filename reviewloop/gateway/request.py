"""A caller's request: what it asks of the provider, and what it gives a review to go on."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from tempfile import TemporaryFile
from typing import IO, Any
from uuid import UUID, uuid4

from django.conf import settings
from django.utils import timezone
from django.utils.functional import cached_property  # Python 3.11's takes one lock for all requests

from reviewloop.conversations.turns import Thread
from reviewloop.core.errors import Forbidden, NotFound
from reviewloop.core.models import User
from reviewloop.engine.conversation import Message, Part, Text
from reviewloop.engine.errors import BadInput
from reviewloop.engine.exact_json import read_plain_json
from reviewloop.engine.loop.history import Role
from reviewloop.engine.requests import conversation_input
from reviewloop.engine.requests.item import (
    LARGE_BYTES,
    MAX_REFERENCE_CHARACTERS,
    Item,
    require_object,
    require_text,
    storable_data,
    storable_tool_name,
)
from reviewloop.engine.requests.request import REVIEW_ONLY, ReviewRequest, Subject, Terms
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.engine.rubrics.rubric import ModelUse
from reviewloop.gateway.admission import Admission
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Origin, Submission, tags_in
from reviewloop.runs.conversations import Belonging
from reviewloop.runtime.conversations.request import ChatRequest, Piece
from reviewloop.runtime.llm.account import account_for, vendor_and_name
from reviewloop.runtime.llm.dialect import Dialect, Json, SortedRequest, as_bytes
from reviewloop.runtime.llm.relayed import Relayed
from reviewloop.runtime.llm.request_fields import (
    ids_named_in,
    max_tokens_in,
    metadata_in,
    models_in,
    with_user_texts,
)


class NotServed(NotFound):
    """A route that the gateway, or the rubric's provider, lacks."""


class Unreviewable(NotFound):
    """The rubric that is named for it is missing, or beyond the token."""


@dataclass
class GatewayRequest(ChatRequest):
    dialect: Dialect
    admission: Admission
    path: str  # after the provider's base URL
    headers: dict[str, str]
    received: bytes | IO[bytes]  # its body
    arrived_at: datetime
    run_uid: UUID = field(default_factory=uuid4)  # for its first run, which a stream names before it exists
    # What the ids in it stand for. See stored_objects.py.
    earlier: Sequence[Message] = ()
    referred: Mapping[int, Message] = field(default_factory=dict)
    conversation_of_ids: str | None = None
    for_provider: bytes | None = None  # in place of its body
    screened_out: dict[str, str] = field(default_factory=dict)  # users' texts, each with what takes its place
    _conversation_id: str | None = None  # kept while it is set aside

    @property
    def user(self) -> User:
        return self.admission.token.user

    @property
    def rubric(self) -> Rubric:
        return self.admission.rubric

    @property
    def rules(self) -> engine.Rubric:
        return self.rubric.version.rules

    @property
    def today(self) -> date:
        return timezone.localdate(self.arrived_at)

    @property
    def body(self) -> bytes:
        if isinstance(self.received, bytes):
            return self.received
        self.received.seek(0)
        return self.received.read()

    @property
    def is_large(self) -> bool:
        return bool(self.earlier) or not isinstance(self.received, bytes) or len(self.received) > LARGE_BYTES

    def set_aside(self) -> None:
        """While it waits for a person, a large one is kept in a file that has no name, and not in memory."""
        if isinstance(self.received, bytes) and len(self.received) > LARGE_BYTES:
            file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 (it closes with the request)
            file.write(self.received)
            self.received = file
        if "belonging" in vars(self):
            self._conversation_id = self.belonging.settled
        for read_from_it in ("json", "sorted", "belonging", "_subject"):
            vars(self).pop(read_from_it, None)

    @cached_property
    def json(self) -> Json:
        try:
            request = read_plain_json(self.body)
        except ValueError as error:
            raise BadInput(f"The body is not JSON: {error}") from None
        if not isinstance(request, dict) or not isinstance(request.get("model"), str):
            raise BadInput("model: this is needed, as a text.")
        return request

    @property
    def json_for_provider(self) -> Json:
        return json.loads(self.for_provider) if self.for_provider else self.json

    @cached_property
    def sorted(self) -> SortedRequest:
        try:
            return self.dialect.read_request(self.json)
        except (AttributeError, LookupError, TypeError, RecursionError) as error:
            raise BadInput(f"The request is not in the provider's shape ({error!r})") from None

    @property
    def as_sent(self) -> list[Message]:
        """Its messages, with the turns that it names only by id."""
        given = enumerate(self.sorted.messages)
        return [*self.earlier, *(self.referred.get(position, message) for position, message in given)]

    @property
    def conversation(self) -> list[Message]:
        replaced = self._replaced_messages()
        return [replaced.get(position, message) for position, message in enumerate(self.as_sent)]

    def leave_out_screened(self) -> None:
        """From here on, neither the provider nor a judge gets those texts."""
        if self.screened_out:
            self.for_provider = as_bytes(with_user_texts(self.json_for_provider, self.screened_out))
            vars(self).pop("_subject", None)

    @cached_property
    def belonging(self) -> Belonging:
        name = self.headers.get("x-reviewloop-conversation", "").strip()
        require_text("X-Reviewloop-Conversation", name, MAX_REFERENCE_CHARACTERS)
        if self.sorted.is_thread and not name:  # it brings no history to tell by
            name = self.conversation_of_ids or ""
        thread = Thread.of(self.rubric.team_id, self.as_sent, self.sorted.instructions)
        metadata = storable_data(metadata_in(self.json))
        return Belonging(
            thread,
            self.as_sent,
            name or None,
            self.reference,
            metadata,
            self.key,
            of_its_ids=self.conversation_of_ids,
            settled=self._conversation_id,
            is_screened=self.settings.screen is not None,
        )

    @cached_property
    def named_ids(self) -> set[str]:
        return ids_named_in(self.json)

    @cached_property
    def is_streamed(self) -> bool:
        return bool(self.json.get("stream"))

    @cached_property
    def max_tokens(self) -> int | None:
        return max_tokens_in(self.json)

    @property
    def reference(self) -> str | None:
        return self.headers.get("x-reviewloop-reference", "").strip()[:MAX_REFERENCE_CHARACTERS] or None

    @cached_property
    def provider_address(self) -> str | None:
        account = account_for(self.dialect.vendor, self.settings.provider)
        return account.address if account else None

    @property
    def demanded_tool(self) -> str | None:
        """The one that the request forces, or would force if the model allowed that.

        Current Claude models do not. LangChain then merely offers the answer's class as the only tool.
        """
        tools = self.sorted.tools
        from_langchain = self.headers.get("user-agent", "").startswith("langchain-anthropic")
        offers_one_class = len(tools) == 1 and tools[0][:1].isupper() and "tool_choice" not in self.json
        return tools[0] if from_langchain and offers_one_class else self.sorted.forced_tool

    def allows(self, model: str) -> bool:
        named = self.dialect.model_prefix + model
        fits = len(named) <= 200 and named.isprintable() and vendor_and_name(named)[0] == self.dialect.vendor
        return fits and (self.settings.allows(model) or self.settings.allows(named))

    def require_allowed_models(self) -> None:
        if not all(map(self.allows, models_in(self.json))):
            allowed = ", ".join(self.settings.models)
            raise Forbidden(f'The rubric "{self.rubric.slug}" allows only these models: {allowed}.')

    def require_its_providers_api(self) -> None:
        account = account_for(self.dialect.vendor, self.settings.provider) if self.settings.provider else None
        if account and account.vendor != self.dialect.vendor:
            kind = account.vendor.lower()
            raise NotServed(f'The provider "{account.provider}" speaks {kind}, which lacks this route.')

    def require_reviewable(self) -> None:
        """Before anything is paid for."""
        if self.sorted.unreviewable:
            raise BadInput(self.sorted.unreviewable)
        self.submission(self.piece_without_a_draft(), REVIEW_ONLY)

    def subject(self, sources: Sequence[Part] = (), **more: Any) -> Subject:
        return super().subject(sources, **more) if sources or more else self._subject

    def piece_without_a_draft(self) -> Piece:
        return Piece(self.rubric.slug, "", self.subject(), len(self.as_sent))

    def rubric_of(self, piece: Piece) -> Rubric:
        if piece.rubric == self.rubric.slug:
            return self.rubric
        try:
            return self.rubric.sibling(piece.rubric, self.user)
        except NotFound as error:
            what = f"The model called {piece.tool}, which" if piece.tool else "The user's text"
            raise Unreviewable(f"{what} cannot be reviewed: {error}") from None

    def submission(self, piece: Piece, terms: Terms, *, has_first_draft: bool = True) -> Submission:
        draft = piece.draft if has_first_draft else None
        item = Item({}, draft, self.headers.get("x-reviewloop-reference") or None)  # for its limits
        resumes = bool(piece.tool) and self.settings.late_approval == "resume"
        return Submission(
            ReviewRequest(piece.subject, terms),
            item.draft,
            self.reference,
            tags=tags_in(self.headers.get("x-reviewloop-tags", "")),
            metadata=self.belonging.metadata,
            origin=Origin(
                self.key if terms.releases else None, storable_tool_name(piece.tool), piece.number, resumes
            ),
            conversation=self.belonging,
            thread=self.belonging.thread.as_seen(piece.seen, self._replaced_messages(), piece.sources),
        )

    @cached_property
    def key(self) -> str:
        """What a repeat of this request shares with it."""
        ours = sorted(pair for pair in self.headers.items() if pair[0].startswith("x-reviewloop-"))
        idempotency_key = self.headers.get("idempotency-key")
        sender = json.dumps([self.admission.token.digest, self.rubric.pk, ours, idempotency_key])
        digest = hashlib.sha256(sender.encode())
        digest.update(b"" if idempotency_key else self.body)
        return digest.hexdigest()

    def relayed(self, round: int = 1, body: bytes | None = None) -> Relayed:
        """As it came, unless there is another `body`."""
        body = body or self.for_provider or self.body
        most = 16_000 if self.max_tokens is None else self.max_tokens
        given = {name: self.headers.get(name, "") for name in self.dialect.passed_on}
        return Relayed(
            Role.WRITER,
            ModelUse.model_construct(model=self.dialect.model_prefix + self.json["model"], max_tokens=most),
            round,
            "",
            body[:400_000].decode(errors="replace"),  # only to reckon what a call that broke off has cost
            dialect=self.dialect,
            provider=self.settings.provider,
            path=self.path,
            body=body,
            headers={name: value for name, value in given.items() if value and value.isascii()},
        )

    @property
    def added_input(self) -> Json:
        try:
            added = read_plain_json(self.headers.get("x-reviewloop-input") or "{}")
        except ValueError as error:
            raise BadInput(f"X-Reviewloop-Input is not JSON: {error}") from None
        if not isinstance(added, dict):
            raise BadInput("X-Reviewloop-Input must be a JSON object.")
        if taken := sorted(added.keys() & conversation_input.FIELDS):
            raise BadInput(
                f'X-Reviewloop-Input: "{taken[0]}" comes from the request, and cannot be replaced.'
            )
        require_object("X-Reviewloop-Input", added)
        return added

    @cached_property
    def _subject(self) -> Subject:
        return super().subject()

    def _replaced_messages(self) -> dict[int, Message]:
        replaced = {}
        for position, message in enumerate(self.as_sent if self.screened_out else ()):
            if message.role == "user" and message.text in self.screened_out:
                others = [part for part in message.parts if not isinstance(part, Text)]
                replaced[position] = Message("user", [*others, Text(self.screened_out[message.text])])
        return replaced
