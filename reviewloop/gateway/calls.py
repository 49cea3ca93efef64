"""A caller's request: who may make it, the run that it becomes, and what is sent on for it."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reviewloop.api.access import user_of
from reviewloop.core.errors import Forbidden, NotFound, Unauthorised
from reviewloop.core.models import User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop import prompts
from reviewloop.engine.loop.history import Role
from reviewloop.engine.loop.steps import Feedback
from reviewloop.engine.requests.item import Item, storable
from reviewloop.engine.requests.provenance import Place
from reviewloop.engine.rubrics.rubric import Gateway, ModelUse
from reviewloop.gateway.dialect import Dialect, Json, ToolUse, read_json
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Submission
from reviewloop.runs.models import Mode
from reviewloop.runtime.llm.account import vendor_and_name
from reviewloop.runtime.llm.relaying import Relayed, UpstreamResponse

_LIMITS = ("max_tokens", "max_completion_tokens")


@dataclass(frozen=True)
class Call:
    dialect: Dialect
    user: User
    rubric: Rubric
    settings: Gateway
    path: str
    headers: dict[str, str]
    body: bytes
    request: Json

    @classmethod
    def admitted(cls, dialect: Dialect, slug: str, path: str, headers: dict[str, str], body: bytes) -> "Call":
        bearer = headers.get("authorization", "").partition(" ")[2]
        if not (user := user_of(headers.get("x-api-key") or bearer) or (bearer and user_of(bearer))):
            raise Unauthorised("Use a reviewloop token as the API key.")
        rubric = Rubric.named(slug, user)
        if not (settings := rubric.version.rules.gateway):
            raise NotFound(f'The rubric "{rubric.slug}" is not open to the gateway: it has no `gateway` key.')
        try:
            request = read_json(body)
        except ValueError as error:
            raise BadInput(f"The body is not JSON: {error}") from None
        if not isinstance(request, dict) or not isinstance(model := request.get("model"), str):
            raise BadInput("model: this is needed, as a text.")
        named = dialect.MODEL_PREFIX + model
        fits = len(named) <= 200 and named.isprintable() and vendor_and_name(named)[0] == dialect.VENDOR
        if not (fits and (settings.allows(model) or settings.allows(named))):
            raise Forbidden(
                f'The rubric "{rubric.slug}" allows only these models: {", ".join(settings.models)}.'
            )
        return cls(dialect, user, rubric, settings, path, headers, body, request)

    @property
    def streamed(self) -> bool:
        return bool(self.request.get("stream"))

    @property
    def observed(self) -> bool:
        return self.settings.mode == "observe"

    @cached_property
    def submission(self) -> Submission:
        try:
            self.dialect.vet(self.request)
            input = self.dialect.conversation(self.request).as_input()
        except (AttributeError, LookupError, TypeError) as error:
            raise BadInput(f"messages: they are not in the provider's shape ({error!r})") from None
        input = _storable(input)
        # An amount that the model made up in an earlier turn vouches for nothing.
        earlier: list[Place] = [
            ["messages", at, "text"]
            for at, said in enumerate(input["messages"])
            if said["role"] == "assistant"
        ]
        tags = [tag.strip() for tag in self.headers.get("x-reviewloop-tags", "").split(",") if tag.strip()]
        return Submission(
            Item(input | self._added_input(input), None, self.headers.get("x-reviewloop-reference") or None),
            tags=tags,
            mode=Mode.OBSERVE if self.observed else Mode.GATEWAY,
            model_written=earlier,
        )

    def submission_of(self, use: ToolUse, others: Iterable[ToolUse]) -> Submission:
        """The arguments are the draft. The input is the conversation, and the reply's other calls."""
        asked, mode = self.submission.item, Mode.OBSERVE if self.observed else Mode.TOOL
        beside = [{"tool": storable(one.name), "arguments": _as_input(one)} for one in others]
        input = asked.input | {"tool": storable(use.name), "other_calls": beside}
        item = Item(input, storable(use.arguments), asked.reference)
        written: list[Place] = [*self.submission.model_written, ["other_calls"]]
        return replace(self.submission, item=item, mode=mode, model_written=written)

    def as_it_came(self, on_chunk: Callable[[UpstreamResponse, bytes], object] | None = None) -> Relayed:
        return self._relayed(1, self.body, on_chunk)

    def continued(self, feedback: Feedback) -> Relayed:
        """Only turns are added, so that the provider's cache and its signatures on earlier thinking hold."""
        draft = [{"role": "assistant", "content": feedback.draft}] if (feedback.draft or "").strip() else []
        turns = [*draft, {"role": "user", "content": prompts.correction(feedback.findings)}]
        body = json.dumps(self.request | {"messages": [*self.request["messages"], *turns]})
        return self._relayed(feedback.round + 1, body.encode())

    def _relayed(
        self, round: int, body: bytes, on_chunk: Callable[[UpstreamResponse, bytes], object] | None = None
    ) -> Relayed:
        most = next(
            (self.request[name] for name in _LIMITS if isinstance(self.request.get(name), int)), 16_000
        )
        use = ModelUse.model_construct(
            model=self.dialect.MODEL_PREFIX + self.request["model"], max_tokens=most
        )
        given = {name: self.headers.get(name, "") for name in self.dialect.PASSED_ON}
        return Relayed(
            Role.WRITER,
            use,
            round,
            "",
            body[:400_000].decode(errors="replace"),  # only to reckon what a call that broke off has cost
            path=self.path,
            body=body,
            headers={name: value for name, value in given.items() if value and value.isascii()},
            on_chunk=on_chunk,
        )

    def _added_input(self, own: Json) -> Json:
        try:
            added = read_json(self.headers.get("x-reviewloop-input") or "{}")
        except ValueError as error:
            raise BadInput(f"X-Reviewloop-Input is not JSON: {error}") from None
        if not isinstance(added, dict):
            raise BadInput("X-Reviewloop-Input must be a JSON object.")
        if taken := sorted(added.keys() & own.keys()):
            raise BadInput(
                f'X-Reviewloop-Input: "{taken[0]}" comes from the request, and cannot be replaced.'
            )
        return added


def _as_input(use: ToolUse) -> Any:
    try:
        return _storable(read_json(use.arguments))
    except ValueError:
        return storable(use.arguments)


def _storable(data: Any, depth: int = 0) -> Any:
    """A conversation is the application's own, so it is not refused for what the database cannot hold."""
    if isinstance(data, dict | list) and depth > 40:
        return json.dumps(data)
    if isinstance(data, dict):
        return {storable(key): _storable(part, depth + 1) for key, part in data.items()}
    if isinstance(data, list):
        return [_storable(part, depth + 1) for part in data]
    return storable(data) if isinstance(data, str) else data
