"""What a model's reply holds, once its reasoning and the words around an answer are set aside."""

import json
import re
from collections.abc import Iterator
from typing import Any

_TAGS = "think|thinking|thought|reasoning"
_OPENED = re.compile(rf"(?is)\s*<({_TAGS})>(?:.*?</\1>\s*|.*)")
# Some chat templates open the tag themselves, so the reply has only its end. That follows a sentence or
# begins a line, outside code. Anywhere else, the reply merely mentions the tag.
_ONLY_CLOSED = re.compile(r"(?s)(?:(?>```.*?```)|(?!<think>|```).)*?(?<![^.!?\n])</think>(?! [a-z]|[`.,])\s*")
_OBJECT = re.compile(r'\{\s*"')
_SENTENCE_GOES_ON = re.compile(r"`?(?:[,;]| [a-z])")
_MOST_OBJECTS = 200


def without_reasoning(reply: str) -> str:
    """Reasoning that never ends leaves nothing."""
    closed = "</think>" in reply and _ONLY_CLOSED.match(reply)
    return after_tagged_reasoning(reply[closed.end() :] if closed else reply)


def after_tagged_reasoning(reply: str) -> str:
    at = 0
    while found := _OPENED.match(reply, at):
        at = found.end()
    return reply[at:]


def objects_in(text: str) -> Iterator[tuple[Any, bool]]:
    """Each outermost JSON object, with whether it stands apart, rather than in the middle of a sentence."""
    decoder, at = json.JSONDecoder(), 0
    for _ in range(_MOST_OBJECTS):
        if not (opening := _OBJECT.search(text, at)):
            return
        try:
            found, at = decoder.raw_decode(text, opening.start())
            yield found, not _SENTENCE_GOES_ON.match(text, at)
        except (ValueError, RecursionError):
            at = opening.end()
