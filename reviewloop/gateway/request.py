"""A caller's request: what it asks of the provider, and what it gives a review to go on."""

import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO, Any
from uuid import UUID, uuid4

from django.conf import settings
from django.utils import timezone
from django.utils.functional import cached_property  # Python 3.11's takes one lock for all requests

from reviewloop.core.errors import Forbidden, NotFound
from reviewloop.core.models import User
from reviewloop.engine.conversation import Message, Part, as_input
from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.exact_json import read_plain_json
from reviewloop.engine.loop.history import Role
from reviewloop.engine.requests.item import LARGE_BYTES, MAX_REFERENCE_CHARACTERS, Item, storable
from reviewloop.engine.requests.request import REVIEW_ONLY, ReviewRequest, Subject, Terms
from reviewloop.engine.rubrics.rubric import Gateway, ModelUse
from reviewloop.gateway.admission import Admission
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Origin, Submission, tags_in
from reviewloop.runtime.llm.account import account_for, vendor_and_name
from reviewloop.runtime.llm.dialect import Dialect, Json, SortedRequest
from reviewloop.runtime.llm.relayed import Relayed
from reviewloop.runtime.llm.request_fields import ids_named_in, max_tokens_in, models_in


@dataclass
class GatewayRequest:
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
    for_provider: bytes | None = None  # in place of its body

    @property
    def user(self) -> User:
        return self.admission.token.user

    @property
    def rubric(self) -> Rubric:
        return self.admission.rubric

    @property
    def settings(self) -> Gateway:
        return self.admission.settings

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
        for read_from_it in ("json", "sorted", "_subject"):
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
    def conversation(self) -> list[Message]:
        """With the turns that it names only by id."""
        given = enumerate(self.sorted.messages)
        return [*self.earlier, *(self.referred.get(position, message) for position, message in given)]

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
        return self.headers.get("x-reviewloop-reference", "")[:MAX_REFERENCE_CHARACTERS] or None

    @cached_property
    def provider_address(self) -> str | None:
        account = account_for(self.dialect.vendor, self.settings.provider)
        return account.address if account else None

    @cached_property
    def expects_json(self) -> bool:
        """In any way, so that a program parses the reply."""
        asked = self.sorted
        has_json_prefill = asked.prefill.lstrip().startswith(("{", "[", "```json"))
        return asked.asks_for_json or has_json_prefill or any(map(self.is_answer, asked.tools))

    @property
    def demanded_tool(self) -> str | None:
        """The one that the request forces, or would force if the model allowed that.

        Current Claude models do not. LangChain then merely offers the answer's class as the only tool.
        """
        tools = self.sorted.tools
        from_langchain = self.headers.get("user-agent", "").startswith("langchain-anthropic")
        offers_one_class = len(tools) == 1 and tools[0][:1].isupper() and "tool_choice" not in self.json
        return tools[0] if from_langchain and offers_one_class else self.sorted.forced_tool

    def is_answer(self, tool: str) -> bool:
        """Whether a call of this tool is a structured answer, rather than something to carry out."""
        is_reply = tool == self.demanded_tool or self.settings.is_answer_tool(tool)
        return is_reply and self.settings.rubric_for(tool) is None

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
            raise NotFound(f'The provider "{account.provider}" speaks {kind}, which lacks this route.')

    def require_reviewable(self) -> None:
        """Before anything is paid for."""
        if self.sorted.unreviewable:
            raise BadInput(self.sorted.unreviewable)
        self.submission(self.subject(), None, REVIEW_ONLY)

    def subject(self, sources: Sequence[Part] = (), **more: Any) -> Subject:
        """`sources` are those that came with the reply, and `more` are further fields of the input."""
        if not sources and not more:
            return self._subject
        return self._subject_of([*self.conversation, Message("tool", sources)], more)

    def submission(
        self, subject: Subject, draft: str | None, terms: Terms, tool: str = "", call_number: int = 0
    ) -> Submission:
        item = Item({}, draft, self.headers.get("x-reviewloop-reference") or None)  # for its limits
        tags = tags_in(self.headers.get("x-reviewloop-tags", ""))
        origin = Origin(self.key if terms.releases else None, storable(tool[:200]), call_number)
        return Submission(ReviewRequest(subject, terms), item.draft, item.reference, tags=tags, origin=origin)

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

    @cached_property
    def _subject(self) -> Subject:
        return self._subject_of(self.conversation, {})

    def _subject_of(self, messages: Sequence[Message], more: Json) -> Subject:
        own = as_input([*self.sorted.instructions, *messages])
        added = self._added_input(own)
        try:
            item = Item(own | added | more)
        except TooLarge:
            raise
        except BadInput:
            item = Item(_storable(own) | added | _storable(more))
        return item.subject(timezone.localdate(self.arrived_at))

    def _added_input(self, own: Json) -> Json:
        try:
            added = read_plain_json(self.headers.get("x-reviewloop-input") or "{}")
        except ValueError as error:
            raise BadInput(f"X-Reviewloop-Input is not JSON: {error}") from None
        if not isinstance(added, dict):
            raise BadInput("X-Reviewloop-Input must be a JSON object.")
        if taken := sorted(added.keys() & own.keys()):
            raise BadInput(
                f'X-Reviewloop-Input: "{taken[0]}" comes from the request, and cannot be replaced.'
            )
        return added


def _storable(data: Any, depth: int = 0) -> Any:
    """A conversation is the application's own, so it is not refused for what the database cannot hold."""
    if isinstance(data, dict | list) and depth > 40:
        return json.dumps(data)
    if isinstance(data, dict):
        return {storable(key): _storable(part, depth + 1) for key, part in data.items()}
    if isinstance(data, list):
        return [_storable(part, depth + 1) for part in data]
    if isinstance(data, float) and not math.isfinite(data):
        return str(data)
    return storable(data) if isinstance(data, str) else data
