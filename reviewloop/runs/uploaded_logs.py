"""Logged conversations as observed runs, just as if they had come through the gateway."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone

from reviewloop.conversations.turns import Thread
from reviewloop.core.models import User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import (
    MAX_REFERENCE_CHARACTERS,
    require_text,
    storable,
    storable_tool_name,
)
from reviewloop.engine.requests.request import REVIEW_ONLY, ReviewRequest
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Origin, Submission, submit_each
from reviewloop.runs.conversations import Belonging, new_id
from reviewloop.runs.models import Batch, Intake
from reviewloop.runtime.conversations.logged import Logged
from reviewloop.runtime.conversations.logs import read_record, records_of
from reviewloop.runtime.conversations.request import Piece


@dataclass
class Survey:
    """What a file of logs holds."""

    records: list[tuple[str, int]] = field(default_factory=list)  # each as JSON, with its number of runs
    by_tool: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    @property
    def runs(self) -> int:
        return self.by_tool.total()

    @property
    def rows(self) -> list[tuple[str, int]]:
        return self.by_tool.most_common()


def survey(name: str, content: bytes, rules: engine.Rubric) -> Survey:
    found = Survey()
    for entry in records_of(name, [content]):
        try:
            if isinstance(entry, BadInput):
                raise entry
            tools = [piece.tool for _, pieces in _pieces_in(*entry, rules) for piece in pieces]
        except BadInput as error:
            found.faults.append(str(error))
            continue
        found.by_tool.update(tools)
        if tools:
            found.records.append((json.dumps(entry[1]), len(tools)))
    return found


def rubrics_for(rubric: Rubric, user: User) -> list[Rubric]:
    """The gateway rubric, and those that it names. Raises NotFound."""
    gateway = rubric.version.rules.gateway
    slugs = gateway.named_rubrics.values() if gateway else ()
    return [rubric, *(rubric.sibling(slug, user) for slug in slugs)]


def as_intake(
    found: Survey, batch: Batch, rubrics: Sequence[Rubric], part_size: int, **common: Any
) -> Iterator[Intake]:
    """Unsaved. `common` is what each of the submissions is to have."""
    records, size = [], 0
    for position, (record, runs) in enumerate(found.records, 1):
        records.append(record)
        size += runs
        if size >= part_size or position == len(found.records):
            items = {"logs": records, "rubrics": [rubric.pk for rubric in rubrics], "common": common}
            yield Intake(batch=batch, version=batch.rubric.version, size=size, items=items)
            records, size = [], 0


def admit(part: Intake) -> None:
    """Within a transaction."""
    rubrics = {rubric.slug: rubric for rubric in Rubric.of_all_teams().filter(pk__in=part.items["rubrics"])}
    rubrics[part.batch.rubric.slug].current = part.version  # the one that the logs were accepted under
    for record in part.items["logs"]:
        for logged, pieces in _pieces_in("", json.loads(record), part.version.rules):
            belonging = _belonging(logged, part.batch.rubric.team_id)
            submissions = [
                Submission(
                    ReviewRequest(piece.subject, REVIEW_ONLY),
                    piece.draft,
                    belonging.reference,
                    origin=Origin(None, storable_tool_name(piece.tool), piece.number),
                    conversation=belonging,
                    thread=belonging.thread.as_seen(piece.seen, {}, piece.sources),
                    **part.items["common"],
                )
                for piece in pieces
            ]
            of_each = [rubrics[piece.rubric] for piece in pieces]
            submit_each(of_each, submissions, batch=part.batch, actor=part.batch.submitter)


def _pieces_in(place: str, record: Any, rules: engine.Rubric) -> Iterator[tuple[Logged, list[Piece]]]:
    for logged in read_record(place, record):
        if isinstance(logged, BadInput):
            raise logged
        try:
            pieces = [piece for _, piece in logged.pieces(rules, timezone.localdate())]
            for piece in pieces:
                require_text("a message", piece.draft)
        except BadInput as error:
            raise error.at(place) from None
        yield logged, pieces


def _belonging(logged: Logged, team: str) -> Belonging:
    """A line that is one request may go on from another line. A whole conversation stands alone."""

    def fitted(name: object) -> str | None:
        return None if name is None else storable(str(name)).strip()[:MAX_REFERENCE_CHARACTERS] or None

    request = logged.request
    settled = fitted(logged.conversation) or (None if logged.response else new_id())
    thread = Thread.of(team, request.messages, request.instructions)
    return Belonging(thread, request.messages, reference=fitted(logged.id), settled=settled)
