"""Finds all that is stored of one person: under a reference, or with a run or a conversation."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Q, QuerySet

from reviewloop.conversations.models import ProviderId
from reviewloop.conversations.turns import Reader
from reviewloop.core.models import RELEASES, Event, User
from reviewloop.core.teams import known_team
from reviewloop.core.visibility import ALL
from reviewloop.delivery.models import State
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import MAX_REFERENCE_CHARACTERS, require_text
from reviewloop.pipelines.models import PipelineRun
from reviewloop.runs.conversations import is_made_up
from reviewloop.runs.models import Run, RunTexts
from reviewloop.studio.models import Case, RubricDraft, Trial, team_of
from reviewloop.studio.suggesting import trials_that_name

InStudio = TypeVar("InStudio", Case, RubricDraft, Trial)


@dataclass(frozen=True)
class Whose:
    """One of the first three. Another team may well use the same name for someone else."""

    reference: str | None = None
    run: str | None = None
    conversation: str | None = None
    team: str | None = None  # None for all of the user's

    def __post_init__(self) -> None:
        given = {name: getattr(self, name) for name in ("reference", "run", "conversation")}
        for name, value in (given | {"team": self.team}).items():
            require_text(name, value or "", MAX_REFERENCE_CHARACTERS)
        if sum(bool(value and value.strip()) for value in given.values()) != 1:
            raise BadInput("Give the reference, the run or the conversation whose texts are to be erased.")

    @property
    def references(self) -> list[str]:
        """0.3 garbled one that came in Latin-1."""
        if not (reference := (self.reference or "").strip()):
            return []
        with suppress(UnicodeEncodeError):
            return [reference, reference.encode("latin-1").decode(errors="replace")]
        return [reference]


@dataclass(frozen=True)
class Stored:
    pipeline_runs: list[PipelineRun]
    runs: list[Run]
    cases: list[Case]
    samples: list[RubricDraft]
    trials: list[Trial]
    provider_ids: list[int]  # each stands for turns of a conversation
    undelivered: int  # released texts that have yet to reach a receiver
    other_holders: set[str]  # the teams of its cases, samples, trials and providers' ids

    @property
    def counts(self) -> dict[str, int]:
        runs = len(self.pipeline_runs) + len(self.runs)
        samples = len(self.samples) + len(self.trials)
        return {"runs": runs, "cases": len(self.cases), "samples": samples, "undelivered": self.undelivered}

    @property
    def runs_by_team(self) -> dict[str, int]:
        return _count_by_team(self.pipeline_runs, self.runs)

    @property
    def teams(self) -> dict[str, int]:
        """Each that holds anything of it, with its count of runs."""
        return dict(sorted((dict.fromkeys(self.other_holders, 0) | self.runs_by_team).items()))

    @property
    def conversations(self) -> int:
        return len({(run.rubric.team_id, run.conversation) for run in self.runs if run.conversation})

    @property
    def unsettled(self) -> int:
        return sum(run.unsettled for run in self.runs) + sum(run.unsettled for run in self.pipeline_runs)

    def __str__(self) -> str:
        return "{runs} run(s), {cases} test case(s) and {samples} sample(s) in the studio".format(
            **self.counts
        )

    @property
    def report(self) -> str:
        sentences = [f"Erased the texts of {self}."]
        if len(self.teams) > 1:
            sentences.append(f"By team: {', '.join(f'{team} {runs}' for team, runs in self.teams.items())}.")
        if self.provider_ids:
            sentences.append("The turns that the gateway kept are erased too.")
        if self.undelivered:
            sentences.append(
                f"{self.undelivered} released text(s) had not been delivered, and never will be."
            )
        return " ".join(sentences)


def stored_of(whose: Whose, user: User | None, *, lock: bool = False) -> Stored:
    """In the user's teams."""
    pipeline_runs, runs, provider_ids = _traffic_of(whose, user, lock=lock)
    team_of_slug = cache(team_of)

    def in_the_team(rows: Iterable[InStudio]) -> list[InStudio]:
        return [row for row in rows if not whose.team or team_of_slug(row.slug) == whose.team]

    all_cases = Case.visible_to(user)
    cases = in_the_team(_marked(all_cases, whose, Q(run__in=runs) | Q(about__in=whose.references)))
    reader = Reader()
    # Each input, with how to find a run that has it too.
    inputs = [
        (texts.input_by(reader), Q(own_input=texts.own_input, turn=texts.turn_id, opening=texts.opening_id))
        for texts in RunTexts.objects.filter(run__in=runs).order_by("-pk")
    ]
    inputs += [(owner.input, Q(own_input=owner.input, turn=None)) for owner in (*pipeline_runs, *cases)]

    def is_copy(input: Any) -> bool:
        """An input that other runs have too is not this person's."""
        alike = next((alike for theirs, alike in inputs if input and theirs == input), None)
        return (
            alike is not None and not RunTexts.visible_to(user).filter(alike).exclude(run__in=runs).exists()
        )

    unmarked = all_cases.filter(sample=False, run=None).exclude(pk__in=[case.pk for case in cases])
    cases += in_the_team(case for case in unmarked.only("input", "reference", "slug") if is_copy(case.input))
    drafts = RubricDraft.visible_to(user).defer("source")
    samples = in_the_team(draft for draft in drafts if is_copy(_typed(draft.sample_input)))
    on_samples = Trial.visible_to(user).filter(kind__in=[Trial.Kind.JUDGE, Trial.Kind.LOOP])
    trials = in_the_team(trial for trial in on_samples.only("given", "slug") if is_copy(trial.given["input"]))
    of_runs = (name for run in runs for name in (run.reference, run.conversation) if name)
    names = [*whose.references, (whose.conversation or "").strip(), *of_runs]
    trials += in_the_team(trials_that_name(names, user))
    ids = dict(provider_ids.values_list("pk", "rubric__team"))
    in_studio = {team_of_slug(row.slug) for rows in (cases, samples, trials) for row in rows}
    events = Event.objects.filter(
        Q(type__in=RELEASES, run_id__in=[run.pk for run in runs])
        | Q(type="pipeline.done", pipeline_run_id__in=[run.pk for run in pipeline_runs])
    )
    on_its_way = Q(addressed=False) | Q(
        delivery__state__in=[State.PENDING, State.FAILED], delivery__webhook__removed_at=None
    )
    return Stored(
        pipeline_runs,
        runs,
        cases,
        samples,
        trials,
        provider_ids=list(ids),
        undelivered=events.filter(on_its_way).distinct().count(),
        other_holders=set(filter(None, [*in_studio, *ids.values()])),
    )


def teams_of(whose: Whose, user: User | None) -> list[str]:
    """Those that have runs of this person, in the order in which they are locked."""
    pipeline_runs, runs, _ = _traffic_of(whose, user, lock=False)
    return list(_count_by_team(pipeline_runs, runs))


def _count_by_team(pipeline_runs: list[PipelineRun], runs: list[Run]) -> dict[str, int]:
    teams = [*(run.rubric.team_id for run in runs), *(run.holder for run in pipeline_runs)]
    return dict(sorted(Counter(teams).items()))


def _traffic_of(
    whose: Whose, user: User | None, *, lock: bool
) -> tuple[list[PipelineRun], list[Run], QuerySet[ProviderId]]:
    if whose.team:
        known_team(whose.team, user)

    def listed(rows: QuerySet[Any], *related: str) -> list[Any]:
        rows = rows.select_related(*related).order_by("pk")
        return list(rows.select_for_update(no_key=True, of=["self"]) if lock else rows)

    of_teams = Q(rubric__team=whose.team) if whose.team else ALL
    all_ids = ProviderId.visible_to(user).filter(of_teams)
    all_runs = Run.visible_to(user).filter(of_teams, erased_at=None)
    # An erased one too: after a move, 0.3 left its copy in a pipeline run.
    named = _named_runs(whose, Run.visible_to(user).filter(of_teams), user)
    originals = list(named.exclude(pipeline_run=None).values_list("pipeline_run", flat=True))
    with_copies = Q(pk__in=originals) | Q(copy_of__in=originals)
    all_pipeline_runs = PipelineRun.erasable_by(user, whose.team).filter(erased_at=None)
    pipeline_runs = listed(_marked(all_pipeline_runs, whose, with_copies), "pipeline")
    conversations = _conversations_of(
        named, _marked(all_ids, whose, Q(conversation__in=[whose.conversation]))
    )
    with_them = Q(pk__in=_with_reruns(named, all_runs)) | Q(pipeline_run__in=pipeline_runs) | conversations
    runs = listed(all_runs.filter(with_them), "rubric")
    return pipeline_runs, runs, _marked(all_ids, whose, conversations)


def _named_runs(whose: Whose, runs: QuerySet[Run], user: User | None) -> QuerySet[Run]:
    if whose.run:
        return runs.filter(pk=Run.find(user, uid=whose.run.strip()).pk)
    if whose.conversation:
        return runs.filter(conversation=whose.conversation.strip())
    with suppress(ValueError):  # a run's id, given in place of a reference
        return _marked(runs, whose, Q(uid=UUID(whose.references[0])))
    return _marked(runs, whose, Q(pk__in=[]))


def _marked(rows: QuerySet[Any], whose: Whose, or_else: Q) -> QuerySet[Any]:
    return rows.filter(Q(reference__in=whose.references) | or_else)


def _conversations_of(*found: QuerySet[Any]) -> Q:
    """A name means one conversation only within its team. A move may have parted one between two teams."""
    by_team = defaultdict(set)
    for rows in found:
        for team, conversation in rows.exclude(conversation=None).values_list("rubric__team", "conversation"):
            by_team[team].add(conversation)
    each = (Q(rubric__team=team, conversation__in=names) for team, names in by_team.items())
    made_up = [name for names in by_team.values() for name in names if is_made_up(name)]
    return Q(Q(conversation__in=made_up), *each, _connector=Q.OR)


def _with_reruns(named: QuerySet[Run], runs: QuerySet[Run]) -> set[int]:
    """Running an item again copies its input."""
    found = new = set(named.values_list("pk", flat=True))
    while new:
        linked = runs.filter(Q(rerun_of__in=new) | Q(reruns__in=new))
        new = set(linked.values_list("pk", flat=True)) - found
        found = found | new
    return found


def _typed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None
