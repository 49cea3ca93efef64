"""A caller's request: what it asks of the provider, and what it gives a review to go on."""

import hashlib
import json
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID, uuid4

from django.utils import timezone

from reviewloop.core.errors import Forbidden
from reviewloop.core.models import User
from reviewloop.engine.conversation import Message, Part, as_input
from reviewloop.engine.errors import BadInput
from reviewloop.engine.exact_json import read_plain_json
from reviewloop.engine.loop.history import Role
from reviewloop.engine.requests.item import Item, storable
from reviewloop.engine.requests.request import REVIEW_ONLY, ReviewRequest, Subject, Terms
from reviewloop.engine.rubrics.rubric import Gateway, ModelUse
from reviewloop.gateway.admission import Admission
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Origin, Submission, tags_in
from reviewloop.runtime.llm.account import vendor_and_name
from reviewloop.runtime.llm.dialect import Dialect, Json, SortedRequest
from reviewloop.runtime.llm.relaying import Relayed, UpstreamResponse

_LIMITS = ("max_tokens", "max_completion_tokens")


@dataclass(frozen=True)
class GatewayRequest:
    dialect: Dialect
    admission: Admission
    path: str  # after the provider's base URL
    headers: dict[str, str]
    body: bytes
    arrived_at: datetime
    run_uid: UUID = field(default_factory=uuid4)  # for its first run, which a stream names before it exists

    @property
    def user(self) -> User:
        return self.admission.token.user

    @property
    def rubric(self) -> Rubric:
        return self.admission.rubric

    @property
    def settings(self) -> Gateway:
        return self.admission.settings

    @cached_property
    def json(self) -> Json:
        try:
            request = read_plain_json(self.body)
        except ValueError as error:
            raise BadInput(f"The body is not JSON: {error}") from None
        if not isinstance(request, dict) or not isinstance(request.get("model"), str):
            raise BadInput("model: this is needed, as a text.")
        return request

    @cached_property
    def sorted(self) -> SortedRequest:
        try:
            return self.dialect.read_request(self.json)
        except (AttributeError, LookupError, TypeError, RecursionError) as error:
            raise BadInput(f"The request is not in the provider's shape ({error!r})") from None

    @property
    def is_streamed(self) -> bool:
        return bool(self.json.get("stream"))

    @property
    def max_tokens(self) -> int | None:
        return next((self.json[name] for name in _LIMITS if isinstance(self.json.get(name), int)), None)

    @property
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

    def require_allowed_models(self) -> None:
        for model in _models_in(self.json):
            named = self.dialect.model_prefix + model
            fits = (
                len(named) <= 200 and named.isprintable() and vendor_and_name(named)[0] == self.dialect.vendor
            )
            if not (fits and (self.settings.allows(model) or self.settings.allows(named))):
                allowed = ", ".join(self.settings.models)
                raise Forbidden(f'The rubric "{self.rubric.slug}" allows only these models: {allowed}.')

    def require_reviewable(self) -> None:
        """Before anything is paid for."""
        if self.sorted.unreviewable:
            raise BadInput(self.sorted.unreviewable)
        self.submission(self.subject(), None, REVIEW_ONLY)

    def subject(self, sources: Sequence[Part] = (), **more: Any) -> Subject:
        """`sources` are those that came with the reply, and `more` are further fields of the input."""
        if not sources and not more:
            return self._subject
        return self._subject_of([*self.sorted.messages, Message("tool", sources)], more)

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
        return hashlib.sha256(sender.encode() + (b"" if idempotency_key else self.body)).hexdigest()

    def relayed(
        self,
        round: int = 1,
        body: bytes | None = None,
        on_chunk: Callable[[UpstreamResponse, bytes], object] | None = None,
    ) -> Relayed:
        """As it came, unless there is another `body`."""
        body = body or self.body
        most = 16_000 if self.max_tokens is None else self.max_tokens
        use = ModelUse.model_construct(model=self.dialect.model_prefix + self.json["model"], max_tokens=most)
        given = {name: self.headers.get(name, "") for name in self.dialect.passed_on}
        return Relayed(
            Role.WRITER,
            use,
            round,
            "",
            body[:400_000].decode(errors="replace"),  # only to reckon what a call that broke off has cost
            dialect=self.dialect,
            path=self.path,
            body=body,
            headers={name: value for name, value in given.items() if value and value.isascii()},
            on_chunk=on_chunk,
        )

    @cached_property
    def _subject(self) -> Subject:
        return self._subject_of(self.sorted.messages, {})

    def _subject_of(self, messages: Sequence[Message], more: Json) -> Subject:
        own = _storable(as_input(messages))
        return Item(own | self._added_input(own) | _storable(more)).subject(
            timezone.localdate(self.arrived_at)
        )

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


def _models_in(request: Json) -> Iterator[str]:
    """The model that is asked, those to fall back on, and those that a tool such as an advisor would call."""
    yield request["model"]
    if request.get("fallbacks") == "default":  # the provider would choose among all of its own
        yield "claude-*"
    for name in ("fallbacks", "models"):
        yield from (one for one in _list(request.get(name)) if isinstance(one, str))
    added = [
        block["tool"].get("definition")
        for message in _list(request.get("messages"))
        if isinstance(message, dict)
        for block in _list(message.get("content"))
        if isinstance(block, dict) and isinstance(block.get("tool"), dict)
    ]
    for entry in [*_list(request.get("fallbacks")), *_list(request.get("tools")), *added]:
        if isinstance(entry, dict) and "model" in entry:
            yield str(entry["model"])


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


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
