"""The texts by which a run can be found."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviewloop.conversations.turns import Reader
from reviewloop.engine.conversation import Message, ToolResult, ToolUse, only
from reviewloop.engine.exact_json import data_in
from reviewloop.engine.loop.prompts import as_json
from reviewloop.engine.visible_text.from_html import part_html
from reviewloop.engine.visible_text.from_json import escapes_decoded
from reviewloop.engine.visible_text.rewriting import Rewritten
from reviewloop.rubrics.models import RubricVersion
from reviewloop.runs.conversations import last_reviewed_among
from reviewloop.runs.display.thread import entries_in
from reviewloop.runs.models import Round, Run, RunTexts, Status

_OF_A_RESULT = 2_000  # characters. A tool may return a whole table
_SPEAKERS = {"user": "The user", "assistant": "An earlier reply"}


class Passage(NamedTuple):
    place: str  # for people
    text: str


def passages_of(runs: Sequence[Run]) -> dict[int, list[Passage]]:
    """By run, the weightiest first."""
    texts = RunTexts.objects.in_bulk([run.pk for run in runs])
    drafts = defaultdict(list)
    rounds = Round.objects.filter(run__in=runs).order_by("-number")
    for run_id, number, draft in rounds.values_list("run", "number", "draft"):
        drafts[run_id].append((f"Draft {number}", draft))
    versions = RubricVersion.objects.in_bulk({run.version_id for run in runs})
    reader = Reader()
    passages = {}
    for run in runs:
        own = texts[run.pk]
        written = [("Released text", own.output), *drafts[run.pk], ("Draft 1", own.first_draft)]
        if versions[run.version_id].is_html:
            written = [(place, text and _without_tags(text)) for place, text in written]
        said = [("Streamed text", own.streamed), *_conversation(run, own, reader)]
        places: dict[str, str] = {}
        for place, text in [*written, ("Reference", run.reference), *said]:
            places.setdefault(text or "", place)
        passages[run.pk] = [Passage(place, _unescaped(text)) for text, place in places.items() if text]
    return passages


def _conversation(run: Run, texts: RunTexts, reader: Reader) -> Iterator[tuple[str, str]]:
    """The latest first. A turn goes with the first run that had it, or the index would hold it many times.

    A run that waits for a person is found by all of its conversation.
    """
    if texts.turn_id is None:
        for entry in reversed(entries_in(texts.own_input)):
            yield _SPEAKERS.get(entry.role, "The conversation"), entry.text
        return
    digests = reader.digests_up_to(texts.turn_id)
    messages = reader.messages(None, texts.turn_id, texts.amended)
    if run.status != Status.ESCALATED and (earlier := last_reviewed_among(digests[:-1])):
        messages = messages[digests.index(earlier) + 1 :]
    for message in reversed(messages):
        yield from _said_in(message)


def _said_in(message: Message) -> Iterator[tuple[str, str]]:
    if message.role in _SPEAKERS:
        yield _SPEAKERS[message.role], message.text
    for call in only(ToolUse, message.parts):
        yield "A tool call", call.arguments
    for result in only(ToolResult, message.parts):
        text = result.value if isinstance(result.value, str) else _unescaped(as_json(result.value))
        yield "A tool's result", text[:_OF_A_RESULT]


def _without_tags(html: str) -> str:
    parted = part_html(Rewritten(html))
    return f"{parted.shown.text}\n\n{parted.hidden.text}"


def _unescaped(text: str) -> str:
    """In JSON, the n of a line break would stick to the next word."""
    return escapes_decoded(Rewritten(text)).text if "\\" in text and data_in(text) is not None else text
