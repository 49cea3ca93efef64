"""Callers at the gateway: who waits for which run, what repeats an earlier request, and who gets a tool call.

A released call is withheld until it is handed over, which happens once at most. Its release is announced when
no caller is left who might take it, so the event is true, and nothing is handed over after it. Under
`late_approval: resume`, a caller might take a late approval for a day.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from escalations.actions.opening import note_waiting_caller
from escalations.models import Escalation, Kind
from reviewloop.core import audit
from reviewloop.core.db import wake_sweeper, writing
from reviewloop.core.models import User
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions
from reviewloop.runs.models import LOOPING, Run, Status, WaitingCaller

RENEW_EVERY_S = 1.5
LAPSES_AFTER = timedelta(seconds=6)  # then the caller's process has died
RETRY_EXPECTED_WITHIN = timedelta(seconds=20)
RESUMABLE_FOR = timedelta(days=1)
_IDS_AT_ONCE = 900


def runs_of(request_key: str | None) -> QuerySet[Run]:
    """Those of one request and its repeats. The key is made from a token, so they are all that token's."""
    return Run.of_all_teams().filter(request_key=request_key)


def twins_of(run: Run) -> QuerySet[Run]:
    """The other runs that review the same part of a reply to the same request."""
    return runs_of(run.request_key).filter(tool=run.tool, call_number=run.call_number).exclude(pk=run.pk)


def with_a_person(runs: QuerySet[Run], since: datetime) -> QuerySet[Run]:
    """Those that people had in hand when a repeat arrived, or have had since."""
    sent_round_again = Q(status__in=LOOPING) & (Q(attempt__gt=1) | Q(rerun_of__isnull=False))
    items = Escalation.of_all_teams().filter(run=OuterRef("pk")).exclude(kind=Kind.AUDIT)
    return runs.filter(
        Q(status=Status.ESCALATED) | sent_round_again | Exists(items.filter(closed_at__gte=since))
    )


def repeated_by(run: Run) -> Run | None:
    """The earlier run whose item serves for this one too."""
    if not (run.request_key and run.is_first_attempt):
        return None
    return with_a_person(twins_of(run), run.created_at).order_by("pk").last()


def calls_repeated(request_key: str, since: datetime, tools: Sequence[str]) -> dict[str, list[Run]]:
    """For each tool that a repeat calls, the earlier calls that take the place of its own."""
    calls = runs_of(request_key).filter(tool__in=tools)
    awaited = list(with_a_person(calls, since) | calls.filter(_resumable()))
    if not awaited:
        return {}
    released_beside = calls.filter(awaits_handover=True, withheld=True)
    in_order = sorted([*awaited, *released_beside], key=lambda run: run.pk)
    latest = {(run.tool, run.call_number): run for run in in_order}
    # A repeat with fewer calls keeps those that a person is to decide.
    room = Counter(tools)
    earlier: dict[str, list[Run]] = {}
    for run in sorted(latest.values(), key=lambda run: run not in awaited):
        if len(earlier.setdefault(run.tool, [])) < room[run.tool]:
            earlier[run.tool].append(run)
    return {tool: sorted(runs, key=lambda run: run.call_number) for tool, runs in earlier.items()}


def calls_to_resume(conversation: str, rubrics: Sequence[Rubric], caller: User) -> list[Run]:
    """Those that a person has approved too late for an earlier turn, or has yet to decide."""
    undecided = Q(resumes=True, status=Status.ESCALATED)
    runs = Run.visible_to(caller).filter(conversation=conversation, rubric__in=rubrics, submitter=caller)
    return list(runs.filter(_resumable() | undecided).select_related("texts").order_by("pk"))


def _resumable() -> Q:
    by_a_person = Q(status=Status.APPROVED) | Q(attempt__gt=1) | Q(rerun_of__isnull=False)
    return (
        Q(resumes=True, awaits_handover=True, withheld=True)
        & by_a_person
        & ~Q(resumable_until__lte=timezone.now())
    )


def attend(caller: UUID, runs: Sequence[Run], gives_up_at: datetime | None) -> None:
    """A released call is kept for a caller who is there. With `gives_up_at`, it waits for a person."""
    times = {"gives_up_at": gives_up_at, "lapses_at": timezone.now() + LAPSES_AFTER}
    with writing(durable=False):
        for run in _locked(runs):
            WaitingCaller.objects.update_or_create(run=run, caller=caller, defaults=times)
            if gives_up_at:
                _follow_callers(run)


def renew(callers: Sequence[UUID]) -> None:
    for start in range(0, len(callers), _IDS_AT_ONCE):
        with writing(durable=False):
            ours = WaitingCaller.objects.filter(caller__in=callers[start : start + _IDS_AT_ONCE])
            lapses_at = timezone.now() + LAPSES_AFTER
            ours.filter(lapses_at__lt=lapses_at).update(lapses_at=lapses_at)


def hand_over(caller: UUID, runs: Sequence[Run]) -> bool:
    """All of them, or none: another caller may have one, or it may have been announced as withheld."""
    with writing():
        current = _locked(runs)
        if not all(run.awaits_handover and run.withheld for run in current):
            return False
        for run in current:
            actions.note_handover(run, made=True)
            run.waiting_callers.all().delete()
            run.waiting_callers.create(caller=caller, lapses_at=timezone.now() + LAPSES_AFTER)
    return True


def leave(caller: UUID, *, hung_up: bool, not_written: Sequence[Run] = ()) -> None:
    """`not_written` were handed over to a connection that had closed by then."""
    with writing():
        ours = WaitingCaller.of_all_teams().filter(caller=caller)
        runs = _locked([row.run for row in ours.select_related("run")])
        for run in runs:
            if run in not_written and run.awaits_handover:
                actions.note_handover(run, made=False)
        if hung_up and any(run.unsettled for run in runs):
            # An SDK that timed out asks again, and then needs the calls released beside the open one.
            kept = ours.filter(run__awaits_handover=True)
            kept.update(gives_up_at=None, lapses_at=timezone.now() + RETRY_EXPECTED_WITHIN)
            ours = ours.filter(run__awaits_handover=False)
        ours.delete()
        for run in runs:
            _follow_callers(run)


def follow_lapsed_callers() -> None:
    """The sweeper's. It also announces the calls that were released when nobody was waiting."""
    now = timezone.now()
    lapsed = WaitingCaller.objects.filter(lapses_at__lte=now)
    unattended = Run.objects.filter(awaits_handover=True, waiting_callers=None, resumable_until=None)
    for id in sorted({*lapsed.values_list("run", flat=True), *unattended.values_list("pk", flat=True)}):
        with writing():
            run = actions.locked(id)
            lapsed.filter(run=run).delete()
            _follow_callers(run)


def _follow_callers(run: Run) -> None:
    """Brings a locked run and its item into line with who still waits."""
    if run.unsettled:
        note_waiting_caller(run, run.waiting_callers.aggregate(last=Max("gives_up_at"))["last"])
    elif run.awaits_handover and not run.waiting_callers.exists():
        was_with_a_person = run.status == Status.APPROVED or not run.is_first_attempt
        if not (run.resumes and run.withheld and was_with_a_person):
            actions.announce_call(run)
            audit.record(
                "gateway.withheld" if run.withheld else "gateway.handed_over", actor=None, run_id=run.pk
            )
        elif run.resumable_until is None:
            actions.keep_for_its_caller(run, timezone.now() + RESUMABLE_FOR)
        wake_sweeper()


def _locked(runs: Sequence[Run]) -> list[Run]:
    return [actions.locked(id) for id in sorted({run.pk for run in runs})]
