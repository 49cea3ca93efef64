"""Replies that a real local model gave for the examples, keyed by example and round.

To record them again, set a model as for `serve` and run `python -m reviewloop.demo.replay`.
"""

import hashlib
import json
import time
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import Any

from reviewloop.driver.drive import Driver
from reviewloop.engine.facts import Facts
from reviewloop.engine.history import History, Role
from reviewloop.engine.item import Item
from reviewloop.engine.prompts import Request
from reviewloop.engine.rounds import Reply
from reviewloop.engine.rubric_file import parse_rubric
from reviewloop.engine.steps import Stop
from reviewloop.llm import models
from reviewloop.llm.failures import ModelFailure
from reviewloop.paths import EXAMPLES
from reviewloop.rubrics.examples import examples

RECORDINGS = EXAMPLES / "recorded-replies.jsonl"
PAUSE_S = 0.8  # long enough to watch the rounds arrive


@dataclass(frozen=True)
class Replay:
    """Stands in for the model on one run."""

    slug: str
    item: Item

    def __call__(self, request: Request, timeout: float) -> Reply:
        if (reply := _recordings().get(self.key(request))) is None:
            raise ModelFailure(
                "the demo has no recorded reply for this; set ANTHROPIC_API_KEY to call a model"
            )
        time.sleep(PAUSE_S)
        return replace(Reply(**reply), recorded=True)

    def key(self, request: Request) -> str:
        """A verdict is replayed only for the very text that it was given on."""
        about: Any = [self.item.input, self.item.draft] if request.role == Role.WRITER else request.prompt
        digest = hashlib.sha256(json.dumps(about, sort_keys=True).encode()).hexdigest()[:12]
        return f"{self.slug}/{digest}/round-{request.round}/{request.role}"


@cache
def _recordings() -> dict[str, dict[str, Any]]:
    lines = map(json.loads, RECORDINGS.read_text(encoding="utf-8").splitlines())
    return {line["key"]: line["reply"] for line in lines}


def record() -> None:
    lines = {}
    for example in examples().values():
        for item in example.items:

            def ask(request: Request, timeout: float, replay: Replay = Replay(example.slug, item)) -> Reply:
                reply = models.ask(request, timeout)
                kept = vars(replace(reply, cost_usd=None))
                lines[replay.key(request)] = {"example": replay.item.reference, "reply": kept}
                return reply

            facts = Facts(parse_rubric(example.source), item.input, date.today())
            stop = Driver(facts, History(item.draft), time.time() + 3600, ask).run()
            print(item.reference, stop.reason if isinstance(stop, Stop) else stop, flush=True)
    text = "".join(json.dumps({"key": key, **line}) + "\n" for key, line in lines.items())
    RECORDINGS.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    record()
