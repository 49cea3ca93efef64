"""Suggestions in the studio: a worker draws them from logs or runs, and an admin keeps those they want."""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice
from typing import Any

from django.db.models import F, Max
from django.utils import timezone
from pydantic import TypeAdapter

from reviewloop.conversations.turns import Reader
from reviewloop.core import audit
from reviewloop.core.db import release_connection, wake_sweeper, writing
from reviewloop.core.errors import Conflict, NotFound
from reviewloop.core.models import LEASABLE, JobStatus, Mark, User
from reviewloop.engine.conversation import Message, Text
from reviewloop.engine.errors import BadInput, CheckError, TooLarge
from reviewloop.engine.loop.history import History
from reviewloop.engine.requests.item import storable
from reviewloop.engine.rubrics.rubric import Gateway
from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.engine.yaml_files.writing import rewritten
from reviewloop.runs.models import Round, Run
from reviewloop.runtime.conversations.logged import Logged
from reviewloop.runtime.conversations.logs import read_logs
from reviewloop.runtime.files.limits import MAX_FILE_BYTES, MEGABYTE
from reviewloop.runtime.llm.dialect import SortedRequest
from reviewloop.runtime.side_processes import apart_if_large
from reviewloop.runtime.suggesting import rubric_files
from reviewloop.runtime.suggesting.suggestions import Report, Suggestion, report_of
from reviewloop.runtime.suggesting.traffic import REPLIES, Traffic
from reviewloop.runtime.suggesting.trying import Written
from reviewloop.studio import drafts, trials
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.gate import Gate, Stopped
from reviewloop.studio.models import Logs, Trial, team_of

MOST_CONVERSATIONS = 300  # of a rubric's latest
_TRIED_AT_ONCE = 50  # lines, which show whether a file holds logs at all
_NOTE = "From suggestions"


@dataclass(frozen=True)
class Given:
    """What a trial of this kind is given. Its `done` counts the policy's sections."""

    locale: str
    file: str = ""  # its name, unless the suggestions come from runs
    gateway: Written | None = None  # the settings that the rubric had
    policy: str = ""


@dataclass
class Found:
    report: Report | None = None
    proposed: list[Suggestion] = field(default_factory=list)  # for the policy
    history: History | None = None  # of the section that waits for a model

    @property
    def suggestions(self) -> list[Suggestion]:
        return [*(self.report.suggestions if self.report else []), *self.proposed]


GIVEN, FOUND = TypeAdapter(Given), TypeAdapter(Found)


def require_logs(name: str, content: bytes, locale: str) -> None:
    if len(content) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // MEGABYTE
        raise TooLarge(f"{name} is over the limit of {limit} MB. Its latest lines will do.")
    Traffic(islice(read_logs(name, [content]), _TRIED_AT_ONCE), locale)


def latest_of_each_conversation(slug: str, user: User) -> list[int]:
    """Such a run's input has all the turns before it."""
    runs = Run.visible_to(user).filter(rubric__slug=slug, erased_at=None, texts__turn__isnull=False)
    latest = runs.order_by("-pk").values("pk")[: 20 * MOST_CONVERSATIONS]
    by_conversation = runs.filter(pk__in=latest).values("conversation").annotate(last=Max("pk"))
    return list(by_conversation.order_by("-last").values_list("last", flat=True)[:MOST_CONVERSATIONS])


def start(slug: str, given: Given, content: bytes | None, *, actor: User) -> None:
    """With no `content`, from the rubric's runs. It replaces the admin's earlier suggestions."""
    runs = latest_of_each_conversation(slug, actor) if content is None else []
    if content is None and not runs:
        raise BadInput("No conversation has come through this rubric yet. Upload logs.")
    with writing():
        Trial.visible_to(actor).filter(slug=slug, kind=Trial.Kind.SUGGEST, by=actor).delete()
        stored = GIVEN.dump_python(replace(given, file=storable(given.file)), mode="json")
        trial = trials.start(slug, Trial.Kind.SUGGEST, "", stored, total=0, actor=actor)
        trial.learned_from.set(runs)
        if content is not None:
            Logs.objects.create(trial=trial, content=content)


def goes_on_with(policy: str, trial: Trial) -> bool:
    return bool(policy == trial.given["policy"] and trial.done < trial.total)


def ask_for_rules(trial: Trial, policy: str, sections: int, *, actor: User) -> None:
    """A policy that was cut short goes on from where it stopped."""
    given, found = GIVEN.validate_python(trial.given), FOUND.validate_python(trial.result)
    goes_on = goes_on_with(policy, trial)
    changes = {
        "given": GIVEN.dump_python(replace(given, policy=policy), mode="json"),
        "result": FOUND.dump_python(found if goes_on else Found(found.report), mode="json"),
        "done": trial.done if goes_on else 0,
        "total": sections,
    }
    afresh = {"status": JobStatus.QUEUED, "not_before": timezone.now(), "trouble": "", "failures": 0}
    with writing():
        idle = Trial.objects.filter(pk=trial.pk).exclude(status__in=LEASABLE)
        if not idle.update(fence=F("fence") + 1, takeovers=0, **afresh, **changes):
            raise Conflict("A model is already at work on the policy.")
        audit.record("trial.started", actor=actor, rubric=trial.slug, subject=f"{trial.slug}: policy")
        wake_sweeper()


def traffic_of(trial: Trial) -> Traffic:
    read, _ = _reading_of(trial)
    return read()


def report_on(trial: Trial) -> Report:
    read, size = _reading_of(trial)
    release_connection()
    try:
        return apart_if_large(size, partial(report_of, read))
    except CheckError as error:
        raise BadInput(f"No suggestions were made: {error}.") from None


def _reading_of(trial: Trial) -> tuple[Callable[[], Traffic], int]:
    """What reads its conversations, also in another process, and about how many bytes they have."""
    given = GIVEN.validate_python(trial.given)
    gateway = Gateway.model_validate(given.gateway) if given.gateway else None
    if logs := Logs.objects.filter(trial=trial).first():
        content = bytes(logs.content)
        return partial(Traffic.in_file, given.file, content, given.locale, gateway), len(content)
    runs = list(trial.learned_from.filter(erased_at=None).select_related("texts").order_by("pk"))
    logged = list(_as_logged(runs))
    return partial(Traffic, logged, given.locale, gateway), len(str(logged))


def _as_logged(runs: list[Run]) -> Iterator[Logged]:
    reader = Reader()
    replies = dict(Round.objects.filter(run__in=runs, number=1).values_list("run", "draft"))
    for run in runs:
        messages = reader.messages(run.texts.opening_id, run.texts.turn_id, run.texts.amended)
        messages.append(Message("assistant", [Text(replies.get(run.pk, ""))]))
        request = SortedRequest(messages, begun=[], tools=[], forced_tool=None, asks_for_json=run.needs_json)
        yield Logged(str(run.uid), run.title, run.conversation, request, None, 0)


def trials_that_name(names: Collection[str], user: User | None) -> list[Trial]:
    """Those whose logs have one of these anywhere, as it is or as JSON escapes it."""
    spellings = {one.encode() for name in names if name for one in (name, json.dumps(name)[1:-1])}
    each = Logs.visible_to(user).values_list("trial", "content").iterator(chunk_size=1)
    ids = [id for id, content in each if any(one in bytes(content) for one in spellings)]
    return list(Trial.visible_to(user).filter(pk__in=ids).only("slug"))


def less_what_it_has(editor_state: EditorState, suggestions: list[Suggestion]) -> list[Suggestion]:
    """Those that the admin's rubrics have already are left out."""
    gateway = editor_state.rules and editor_state.rules.gateway

    @cache  # tools may share a rubric
    def rubric_named(slug: str) -> Written:
        with suppress(NotFound):
            is_open = slug == editor_state.slug
            state = editor_state if is_open else EditorState.of(slug, editor_state.draft.author)
            if state.rules:
                return dict(read_document(state.source).data)
        return {}

    def rubric_for(tool: str) -> Written:
        slug = editor_state.slug if tool == REPLIES else gateway and gateway.rubric_for(tool)
        return rubric_named(slug) if slug else {}

    return [
        replace(one, left_out="the rubric has it already")
        if not one.left_out and rubric_files.is_in(rubric_for(one.tool), one)
        else one
        for one in suggestions
    ]


def keep(
    editor_state: EditorState,
    report: Report,
    suggestions: list[Suggestion],
    models: list[str],
    *,
    actor: User,
) -> list[str]:
    """A new rubric is published, to observe. It returns the slugs of those that change only in drafts."""
    states = {editor_state.slug: editor_state}

    def existing(slug: str) -> Written | None:
        with suppress(NotFound):
            states[slug] = EditorState.of(slug, actor)
            states[slug].require_rules()
            return dict(read_document(states[slug].source).data)
        return None

    draft: dict[str, Any] = read_document(editor_state.source).data
    if editor_state.current or draft.get("criteria") or draft.get("gateway"):
        editor_state.require_rules()
    if not draft.get("gateway"):
        draft = rubric_files.new_gateway(editor_state.slug, editor_state.title, report, models) | draft
    with writing():
        Mark.locked("new rubric")
        *of_tools, gateway = rubric_files.as_rubrics(
            report, suggestions, draft, existing=existing, is_taken=lambda slug: bool(team_of(slug))
        )
        drafted = []
        for rubric in [*of_tools, gateway]:
            if state := states.get(rubric["slug"]):
                source = rewritten(state.source, rubric_files.in_order(rubric))
                drafts.save(state, source, state.based_on, seen=state.draft.revision)
                drafted += [state.slug] if source != state.source or state.changed else []
            else:  # it reviews nothing until the gateway rubric that names it is published
                Gate.for_admin(actor, rubric_files.as_source(rubric), editor_state.team).publish(
                    _NOTE, based_on=0, actor=actor
                )
        if not editor_state.current and gateway["gateway"].get("mode") == "observe":
            with suppress(Stopped):  # its test cases object, which the Publish page explains
                Gate.for_admin(actor, source, editor_state.team).publish(_NOTE, based_on=0, actor=actor)
                drafted.remove(editor_state.slug)
    return drafted
