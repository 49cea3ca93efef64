"""Finds all that is stored of one person: under a reference, or with a run or a conversation."""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from reviewloop.conversations.models import ProviderId
from reviewloop.conversations.turns import Reader
from reviewloop.core.models import RELEASES, Event, User
from reviewloop.core.teams import known_team
from reviewloop.delivery.models import State
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import MAX_REFERENCE_CHARACTERS, require_text
from reviewloop.pipelines.models import PipelineRun
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run, RunTexts
from reviewloop.studio.models import Case, RubricDraft, Trial
from reviewloop.studio.suggesting import trials_that_name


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

    @property
    def counts(self) -> dict[str, int]:
        runs = len(self.pipeline_runs) + len(self.runs)
        samples = len(self.samples) + len(self.trials)
        return {"runs": runs, "cases": len(self.cases), "samples": samples, "undelivered": self.undelivered}

    @property
    def runs_by_team(self) -> dict[str, int]:
        return _count_by_team(self.pipeline_runs, self.runs)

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
        if len(self.runs_by_team) > 1:
            sentences.append(
                f"By team: {', '.join(f'{team} {runs}' for team, runs in self.runs_by_team.items())}."
            )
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
    all_cases = Case.visible_to(user)
    if whose.team:
        all_cases = all_cases.filter(slug__in=Rubric.visible_to(user).filter(team=whose.team).values("slug"))
    cases = list(_marked(all_cases, whose, Q(run__in=runs) | Q(about__in=whose.references)))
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
    on_samples = Trial.visible_to(user).filter(kind__in=[Trial.Kind.JUDGE, Trial.Kind.LOOP]).only("given")
    of_runs = (name for run in runs for name in (run.reference, run.conversation) if name)
    with_logs = trials_that_name([*whose.references, (whose.conversation or "").strip(), *of_runs], user)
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
        cases=cases + [case for case in unmarked.only("input", "reference", "slug") if is_copy(case.input)],
        samples=[
            draft
            for draft in RubricDraft.visible_to(user).defer("source")
            if is_copy(_typed(draft.sample_input))
        ],
        trials=[trial for trial in on_samples if is_copy(trial.given["input"])] + with_logs,
        provider_ids=list(provider_ids.values_list("pk", flat=True)),
        undelivered=events.filter(on_its_way).distinct().count(),
    )


def teams_of(whose: Whose, user: User | None) -> list[str]:
    """Those that have runs of this person, in the order in which they are locked."""
    pipeline_runs, runs, _ = _traffic_of(whose, user, lock=False)
    return list(_count_by_team(pipeline_runs, runs))


def _count_by_team(pipeline_runs: list[PipelineRun], runs: list[Run]) -> dict[str, int]:
    teams = [*(run.rubric.team_id for run in runs), *(run.pipeline.team_id for run in pipeline_runs)]
    return dict(sorted(Counter(teams).items()))


def _traffic_of(
    whose: Whose, user: User | None, *, lock: bool
) -> tuple[list[PipelineRun], list[Run], QuerySet[ProviderId]]:
    if whose.team:
        known_team(whose.team, user)

    def in_reach(model: Any, team: str = "rubric__team") -> QuerySet[Any]:
        return model.visible_to(user).filter(**{team: whose.team} if whose.team else {})  # type: ignore[no-any-return]

    def listed(rows: QuerySet[Any], *related: str) -> list[Any]:
        rows = rows.select_related(*related).order_by("pk")
        return list(rows.select_for_update(no_key=True, of=["self"]) if lock else rows)

    all_runs, all_ids = in_reach(Run).filter(erased_at=None), in_reach(ProviderId)
    named = _named_runs(whose, all_runs, user)
    of_pipelines = Q(pk__in=list(named.exclude(pipeline_run=None).values_list("pipeline_run", flat=True)))
    pipeline_runs = listed(_marked(in_reach(PipelineRun, "pipeline__team"), whose, of_pipelines), "pipeline")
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
    by_team = defaultdict(set)
    for rows in found:
        for team, conversation in rows.exclude(conversation=None).values_list("rubric__team", "conversation"):
            by_team[team].add(conversation)
    each = (Q(rubric__team=team, conversation__in=names) for team, names in by_team.items())
    return Q(Q(pk__in=[]), *each, _connector=Q.OR)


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
