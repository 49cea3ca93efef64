"""A loopback server that speaks the Anthropic and OpenAI APIs, refuses what they would, and is scripted."""

import json
import threading
import time
from dataclasses import dataclass, field, replace

from tests.support import model_replies, provider_rules, response_replies
from tests.support.listener import Listener
from tests.support.provider_rules import Refusal
from tests.support.stored_responses import StoredResponses

_OPENAI_ROUTES = ("chat/completions", "responses", "embeddings")


@dataclass
class Say:
    text: str = ""
    status: int = 200
    stop_reason: str = "end_turn"
    delay: float = 0
    headers: dict = field(default_factory=dict)
    usage: dict | None = field(default_factory=lambda: {"input_tokens": 60, "output_tokens": 40})
    raw: str | None = None  # or an iterable of chunks
    until: threading.Event | None = None
    tools: list = field(default_factory=list)  # each a name and its arguments
    hosted: list = field(default_factory=list)  # in the Responses API, the items of tools that it ran
    events: int | None = None  # a stream ends after so many
    more: dict = field(default_factory=dict)  # fields of the reply that no SDK knows yet


@dataclass
class Asked:
    role: str
    body: dict
    headers: dict
    history: list | None = None  # in the Responses API, the items that the model reads, stored ones too
    texts: list | None = None  # and their words, after the instructions

    @property
    def text(self):
        if self.texts is not None:
            return "\n".join(self.texts)
        parts = [self.body.get("system", "")]
        for message in self.body["messages"]:
            parts += [message.get("content") or "", message.get("tool_calls") or []]
        blocks = (block for part in parts for block in ([part] if isinstance(part, str) else part))
        return "\n".join(b if isinstance(b, str) else b.get("text") or json.dumps(b) for b in blocks)


def verdict(**passes):
    """verdict(tone=True), or verdict(tone="the words to quote") for a failure."""
    return json.dumps(
        {
            "verdicts": [
                {
                    "criterion": id,
                    "explanation": "Because.",
                    "passed": passed is True,
                    "findings": []
                    if passed is True
                    else [{"quote": passed, "detail": "curt", "fix": "Soften."}],
                }
                for id, passed in passes.items()
            ]
        }
    )


@dataclass
class Ollama:
    """It checks no request, and cuts a prompt to fit its context without a word."""

    context: int = 4096
    halves: bool = False  # later versions keep only half of the context
    characters_per_token: float = 4

    def tokens_read(self, body):
        messages = [{"role": "system", "content": body.get("system", "")}, *body["messages"]]
        sizes = [
            (message["role"], int(len(str(message["content"])) / self.characters_per_token))
            for message in messages
        ]
        system = sum(size for role, size in sizes if role == "system")
        turns = [size for role, size in sizes if role != "system"]
        while len(turns) > 1 and system + sum(turns) > self.context:
            del turns[0]
        if system + sum(turns) <= self.context:
            return system + sum(turns)
        return self.context // 2 + 2 if self.halves else self.context

    def as_it_says(self, say, body):
        usage = {"input_tokens": self.tokens_read(body), "output_tokens": 40}
        return replace(say, usage=usage, tools=[] if "response_format" in body else say.tools)


class ModelServer(Listener):
    """Script a role with a list of replies, whose last repeats, or with a function."""

    def __init__(self):
        super().__init__(self._answer, self._list_models)
        self.writer, self.judge, self.cross_reviewer = ["(no script)"], [verdict(tone=True)], ["{}"]
        self.embedder = [Say()]
        self.calls = []
        self.stored = StoredResponses()
        self.refusals = []  # of requests that broke a provider's rule, and are not among the calls
        self.known_models = None  # or the only names that it knows
        self.listed = None  # or the one entry in its list of models
        self.workspace = None  # or the id that the key needs
        self.ollama = None  # or the Ollama to act like
        self.is_azure = False
        self.signs = False  # whether a thinking block is valid only after what preceded it
        self.env = {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": "test", "OPENAI_BASE_URL": self.url}
        self._lock = threading.Lock()

    def asked(self, role):
        return [call for call in self.calls if call.role == role]

    def _list_models(self, path):
        return json.dumps({"data": [self.listed]}) if self.listed and path.endswith("/models") else None

    def _answer(self, path, headers, sent):
        body = json.loads(sent)
        if "/count_tokens" in path:
            return 200, {}, json.dumps({"input_tokens": len(body["messages"])})
        route = next((name for name in _OPENAI_ROUTES if path.endswith(f"/{name}")), "messages")
        is_openai = route in _OPENAI_ROUTES
        try:
            self._vet(route, headers, body)
        except Refusal as refusal:
            self.refusals.append(refusal.message)
            return refusal.status, {}, model_replies.error(is_openai, refusal)
        asked = Asked(_role(route, sent), body, headers)
        if route == "responses":
            asked.history = self.stored.history(body)
            asked.texts = [body.get("instructions") or "", *self.stored.texts(asked.history)]
        say = self._scripted(asked)
        time.sleep(say.delay)
        if say.until:
            say.until.wait(60)
        if say.raw is not None or say.status != 200:
            return (
                say.status,
                say.headers,
                say.raw or model_replies.error(is_openai, Refusal(say.text, say.status)),
            )
        if route == "embeddings":
            return 200, say.headers, json.dumps(model_replies.embeddings(say, body))
        if route == "responses":
            reply, events = self._response(say, asked)
        else:
            reply, events = self._reply(say, body, is_openai)
        if not body.get("stream"):
            return 200, say.headers, json.dumps(reply)
        return 200, {"content-type": "text/event-stream", **say.headers}, [*events][: say.events]

    def _reply(self, say, body, is_chat):
        call_id = "call_{:08}" if self.ollama else "call{}"
        say = self.ollama.as_it_says(say, body) if self.ollama else say
        reply = (model_replies.completion if is_chat else model_replies.message)(say, call_id)
        reply |= {"id": f"reply{len(self.calls)}", "model": body["model"], **say.more}
        if self.signs and not is_chat:
            reply["content"][0]["signature"] = provider_rules.signature(body, len(body["messages"]))
        return reply, model_replies.chunks(reply, body) if is_chat else model_replies.events(reply)

    def _response(self, say, asked):
        reply = response_replies.response(say, asked.body) | say.more
        if asked.body.get("store") is not False:
            with self._lock:
                self.stored.keep(asked.history, reply)
        return reply, response_replies.stream(reply)

    def _vet(self, route, headers, body):
        if self.known_models is not None and body.get("model") not in self.known_models:
            raise Refusal(f"model: {body.get('model')}", 404, code="model_not_found")
        history = self.stored.history(body) if route == "responses" else None  # no server guesses an id
        if self.ollama:
            return
        if route == "responses":
            provider_rules.check_response(body)
            self.stored.check(history)
        elif route == "embeddings":
            provider_rules.check_embedding(body)
        elif route == "chat/completions":
            provider_rules.check_completion(body)
            if self.is_azure:
                provider_rules.check_azure(body)
        else:
            provider_rules.check_workspace(headers.get("anthropic-workspace-id"), self.workspace)
            provider_rules.check_message(body)
            if self.signs:
                provider_rules.check_signatures(body)

    def _scripted(self, asked):
        with self._lock:
            script = getattr(self, asked.role)
            self.calls.append(asked)
            say = (
                script(asked)
                if callable(script)
                else script[min(len(self.asked(asked.role)), len(script)) - 1]
            )
        return Say(say) if isinstance(say, str) else say


def _role(route, sent):
    if route == "embeddings":
        return "embedder"
    if b"Try to refute" in sent:
        return "cross_reviewer"
    return "judge" if b"Give your verdicts as JSON" in sent else "writer"
