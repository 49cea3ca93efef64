"""Replies that a real local model gave for the examples, keyed by example and round.

To record them again, set a model as for `serve` and run `python -m reviewloop.commands.demo.replay [SLUG]`;
for the pipeline, `python -m benchmarks.real_pipeline`; and for the chat,
`python -m benchmarks.real_gateway`.
"""

import hashlib
import json
import sys
import time
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from reviewloop.engine.loop.history import History, Role
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.requests.item import Item
from reviewloop.engine.requests.request import WRITER_REVISES, ReviewRequest
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.paths import EXAMPLES
from reviewloop.rubrics.examples import examples
from reviewloop.runtime.driver import Driver
from reviewloop.runtime.llm.calling import call_model
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.relayed import Relayed

RECORDINGS = EXAMPLES / "recorded-replies.jsonl"
PIPELINE_RECORDINGS = EXAMPLES / "support-ticket/recorded-replies.jsonl"
CHAT_RECORDINGS = EXAMPLES / "support-chat/recorded-replies.jsonl"
PAUSE_S = 0.8  # long enough to watch the rounds arrive


@dataclass(frozen=True)
class Replay:
    """Stands in for the model on one run."""

    slug: str
    item: Item

    def __call__(self, request: Request, timeout: float) -> Reply:
        return _replayed(RECORDINGS, self.key(request))

    def key(self, request: Request) -> str:
        """A verdict is replayed only for the very text that it was given on."""
        written_from = [self.item.input, self.item.draft, *(file.text for file in request.files)]
        about: Any = written_from if request.role == Role.WRITER else request.prompt
        digest = hashlib.sha256(json.dumps(about, sort_keys=True).encode()).hexdigest()[:12]
        return f"{self.slug}/{digest}/round-{request.round}/{request.role}"


def replay_for_chat(request: Request, timeout: float) -> Reply:
    """Stands in for the model behind the gateway. In a revision, the findings follow the question."""
    messages = (
        request.dialect.read_request(json.loads(request.body)).messages
        if isinstance(request, Relayed)
        else []
    )
    questions = [message.text for message in messages if message.role == "user" and message.text]
    asked = questions if request.round == 1 else questions[:-1]
    return _replayed(CHAT_RECORDINGS, chat_key(asked[-1] if asked else "", request.round))


def chat_key(question: str, round: int) -> str:
    return f"{question}/round-{round}"


def replay_for_pipeline(request: Request, timeout: float) -> Reply:
    return _replayed(PIPELINE_RECORDINGS, pipeline_key(request))


def pipeline_key(request: Request) -> str:
    """Less reviewloop's own instructions and a revision's findings, whose wording may change."""
    asked = request.system.partition("\n\n")[0] + request.prompt.partition("<findings>")[0]
    return f"{hashlib.sha256(asked.encode()).hexdigest()[:12]}/round-{request.round}"


def as_recorded(reply: Reply) -> dict[str, Any]:
    return {
        name: getattr(reply, name) for name in ("text", "ending", "model", "input_tokens", "output_tokens")
    }


def _replayed(file: Path, key: str) -> Reply:
    if (reply := _recordings(file).get(key)) is None:
        raise ModelFailure("the demo has no recorded reply for this; set ANTHROPIC_API_KEY to call a model")
    time.sleep(PAUSE_S)
    return replace(Reply(**reply), recorded=True)


@cache
def _recordings(file: Path) -> dict[str, dict[str, Any]]:
    lines = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    return {line["key"]: line["reply"] for line in lines}


def record(slugs: list[str]) -> None:
    """Those examples anew, or else all."""
    slugs = slugs or list(examples())
    earlier = map(json.loads, RECORDINGS.read_text(encoding="utf-8").splitlines())
    lines = {line.pop("key"): line for line in earlier if line["key"].partition("/")[0] not in slugs}
    for example in map(examples().__getitem__, slugs):
        for item in example.items:

            def ask(request: Request, timeout: float, replay: Replay = Replay(example.slug, item)) -> Reply:
                reply = call_model(request, timeout)
                lines[replay.key(request)] = {"example": replay.item.reference, "reply": as_recorded(reply)}
                return reply

            facts = Facts(
                parse_rubric(example.source), ReviewRequest(item.subject(date.today()), WRITER_REVISES)
            )
            stop = Driver(facts, History(item.draft), ask=ask, deadline=time.time() + 3600).run_to_the_end()
            print(item.reference, stop.reason, flush=True)
    text = "".join(json.dumps({"key": key, **line}) + "\n" for key, line in lines.items())
    RECORDINGS.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    record(sys.argv[1:])
