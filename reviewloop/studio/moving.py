"""Moves a rubric to another team.

Most rows follow their rubric by themselves. This sees to those that name a team, or lead out of the rubric.
test_teams_apart.py moves one of every kind of row, and fails on a kind that stays behind.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from escalations.models import Escalation, SavedEdit, State
from reviewloop.conversations.models import ProviderId
from reviewloop.conversations.turns import lock_turns_of
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import OutOfDate
from reviewloop.core.guard import unguarded
from reviewloop.core.models import ADMINS, DECIDERS, User
from reviewloop.core.teams import known_team
from reviewloop.delivery.actions import follow_their_texts
from reviewloop.delivery.models import UNDELIVERED, Delivery, Webhook
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import MAX_REFERENCE_CHARACTERS
from reviewloop.pipelines.models import UNSETTLED, Pipeline, PipelineRun, PipelineVersion
from reviewloop.pipelines.versions import vetted_pipeline
from reviewloop.rubrics.actions import require_teams_own
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.conversations import is_made_up, new_id
from reviewloop.runs.models import Run, Status, WaitingCaller
from reviewloop.runs.stored_turns import give_turns
from reviewloop.studio.models import RubricDraft

_IN_CONVERSATIONS = (Run, ProviderId)


@dataclass(frozen=True)
class Move:
    """A pipeline or a gateway uses only its own team's rubrics, so those that are tied to it move too."""

    rubric: Rubric
    old_team: str
    team: str
    tied: list[Rubric | Pipeline]

    @classmethod
    def of(cls, rubric: Rubric, team: str) -> "Move":
        rubrics = {one.slug: one for one in rubric.team.rubrics.select_related("current")}
        uses: dict[Rubric | Pipeline, set[str]] = {one: one.version.named_rubrics for one in rubrics.values()}
        uses |= {pipeline: _reviews_in(pipeline) for pipeline in rubric.team.pipelines.all()}
        ties = [{user, *(rubrics[slug] for slug in slugs if slug in rubrics)} for user, slugs in uses.items()]
        together: set[Rubric | Pipeline] = {rubric}
        while more := [tie for tie in ties if tie & together and not tie <= together]:
            together = together.union(*more)
        return cls(rubric, rubric.team_id, team, sorted(together - {rubric}, key=_in_words))

    @property
    def consequences(self) -> list[str]:
        """With no counts, which would change while the person reads, and have them asked again."""
        tied = ", ".join(map(_in_words, self.tied))
        with unguarded():
            return [
                f"The people, programs and webhooks of {self.old_team} lose sight of it and of all its runs.",
                *([f"These are tied to it, and move too: {tied}."] if tied else []),
                *self._said_of_pipelines(),
                *self._said_of_deliveries(),
                *self._said_of_names(),
                *self._said_of_people(),
            ]

    def make(self, *, actor: User | None) -> None:
        known_team(self.team, actor)
        if self.team == self.old_team:
            return
        with writing(), unguarded():  # whoever sees the rubric and the new team may change all of this
            for team in sorted([self.old_team, self.team]):  # first, as a request to the gateway does
                lock_turns_of(team)
            if any(Rubric.lock(rubric.pk) != self.old_team for rubric in self._rubrics):
                raise OutOfDate("Someone else has just moved it.")
            self._rename_conversations()
            waiting = list(self._waiting_deliveries().select_related("event"))
            for one in (self.rubric, *self.tied):
                self._hand_over(one, actor)
            for one in (self.rubric, *self.tied):
                self._require_usable(one)
            for rubric in self._rubrics:
                self._part_from_old_team(rubric)
            give_turns(self._rubrics, self.team)
            follow_their_texts(waiting)

    @property
    def _rubrics(self) -> list[Rubric]:
        return [self.rubric, *(one for one in self.tied if isinstance(one, Rubric))]

    @property
    def _pipelines(self) -> list[Pipeline]:
        return [one for one in self.tied if isinstance(one, Pipeline)]

    def _said_of_pipelines(self) -> Iterator[str]:
        slugs = self._pipeline_runs_to_close().values_list("pipeline__slug", flat=True)
        for slug in slugs.order_by("pipeline__slug").distinct():
            yield (
                f"Some past runs of the pipeline {slug} would hold texts of both teams, so they are closed."
                " Only people in both see them, no webhook gets them, and either team can erase them."
            )

    def _said_of_deliveries(self) -> Iterator[str]:
        closing = Q(event__pipeline_run_id__in=self._pipeline_runs_to_close())
        waiting = self._waiting_deliveries().exclude(closing)
        types = set(waiting.values_list("event__type", flat=True).distinct())
        webhooks = Webhook.objects.filter(team=self.team, removed_at=None)
        taken = {type for webhook in webhooks for type in webhook.events}
        undelivered = f"Events that have yet to reach a webhook of {self.old_team}"
        if following := ", ".join(sorted(types & taken)):
            yield f"{undelivered} go to those of {self.team} instead: {following}."
        if lost := ", ".join(sorted(types - taken)):
            yield f"{undelivered} are never delivered if no webhook of {self.team} takes them: {lost}."

    def _said_of_names(self) -> Iterator[str]:
        if self._clashing_conversations():
            yield f"Conversations whose id is in use in {self.team} get a new one, so that they stay apart."
        runs = Run.objects.filter(rubric__in=self._rubrics)
        staying = Run.objects.filter(rubric__team=self.old_team).exclude(rubric__in=self._rubrics)
        if runs.filter(Exists(staying.filter(conversation=OuterRef("conversation")))).exists():
            yield f"Its conversations also have runs of other rubrics, which stay with {self.old_team}."
        theirs = Run.objects.filter(rubric__team=self.team, reference=OuterRef("reference"))
        if runs.filter(Exists(theirs)).exists():
            yield f"The team {self.team} uses some of the same references. Erasing one will erase both."

    def _said_of_people(self) -> Iterator[str]:
        if not User.active_in(DECIDERS - ADMINS, self.team).exists():
            yield f"The team {self.team} has no operator, so only an admin can decide its items."
        if WaitingCaller.objects.filter(run__rubric__in=self._rubrics).exists():
            yield f"Callers who are waiting at its gateway get no text, unless they are in {self.team} too."
        items = Escalation.objects.filter(rubric__in=self._rubrics).exclude(state=State.CLOSED)
        editing = SavedEdit.objects.filter(escalation__in=items).exclude(text=None).values("user")
        holding = items.filter(claimed_until__gt=timezone.now()).values("claimant")
        at_work = User.objects.filter(Q(pk__in=editing) | Q(pk__in=holding)).order_by("username")
        for user in at_work.exclude(pk__in=User.active_in(DECIDERS, self.team)):
            yield f"{user} is working on its items, and will not be able to finish."
        drafts = RubricDraft.objects.filter(slug__in=[one.slug for one in self._rubrics]).exclude(source=None)
        authors = User.objects.filter(pk__in=drafts.values("author")).order_by("username")
        for user in authors.exclude(pk__in=User.active_in(ADMINS, self.team)):
            yield f"{user} has unpublished changes to it, and will not be able to publish them."
        for name in sorted({user.username for one in self._rubrics for user in self._leaving(one)}):
            yield f"{name} is not in {self.team}, and stops being a named reviewer."

    def _pipeline_runs_to_close(self) -> QuerySet[PipelineRun]:
        """Those that stay while a review of theirs goes, and those that go while one stays."""
        reviews = PipelineRun.its_reviews()
        going = Q(rubric__in=self._rubrics)
        moves = Q(pipeline__in=self._pipelines)
        left_behind = ~moves & Exists(reviews.filter(going))
        taken_away = moves & Exists(reviews.exclude(going).exclude(rubric__team=self.team))
        return PipelineRun.objects.filter(left_behind | taken_away, pipeline__team=self.old_team)

    def _waiting_deliveries(self) -> QuerySet[Delivery]:
        """Those whose text is about to leave the team of their webhook."""
        leaving = (
            Q(run__rubric__in=self._rubrics)
            | Q(event__pipeline_run_id__in=PipelineRun.objects.filter(pipeline__in=self._pipelines))
            | Q(event__pipeline_run_id__in=self._pipeline_runs_to_close())
        )
        # A waiting one first, so that it decides the state where another of its event has failed.
        return Delivery.objects.filter(UNDELIVERED, leaving, webhook__team=self.old_team).order_by(
            "-state", "pk"
        )

    def _clashing_conversations(self) -> list[str]:
        """A name is a conversation's only within its team."""
        theirs = Q(rubric__team=self.team, conversation=OuterRef("conversation"))
        in_use = Q(*(Exists(model.objects.filter(theirs)) for model in _IN_CONVERSATIONS), _connector=Q.OR)
        names: set[str] = set()
        for model in _IN_CONVERSATIONS:
            clashing = model.objects.filter(in_use, rubric__in=self._rubrics, conversation__isnull=False)
            names.update(filter(None, clashing.values_list("conversation", flat=True).distinct()))
        return sorted(name for name in names if not is_made_up(name))

    def _rename_conversations(self) -> None:
        for name in self._clashing_conversations():
            new = f"{self.rubric.slug}/{name}"
            is_taken = any(model.objects.filter(conversation=new).exists() for model in _IN_CONVERSATIONS)
            if is_taken or len(new) > MAX_REFERENCE_CHARACTERS:
                new = new_id()
            for model in _IN_CONVERSATIONS:
                model.objects.filter(rubric__in=self._rubrics, conversation=name).update(conversation=new)

    def _hand_over(self, one: Rubric | Pipeline, actor: User | None) -> None:
        slug = one.slug if isinstance(one, Rubric) else ""
        words = f"{one.slug}: from {self.old_team} to {self.team}"
        action = f"{one._meta.model_name}.moved"
        audit.record(action, actor=actor, rubric=slug, team=self.old_team, subject=words)
        one.team_id = self.team
        one.save(update_fields=["team"])

    def _leaving(self, rubric: Rubric) -> list[User]:
        return list(rubric.reviewers.exclude(pk__in=User.active_in(DECIDERS, self.team)))

    def _require_usable(self, one: Rubric | Pipeline) -> None:
        try:
            if isinstance(one, Rubric):
                require_teams_own(one.version.rules, self.team)
            else:
                vetted_pipeline(one.version.source, self.team)
        except BadInput as error:
            raise error.at(f"Nothing was moved, because of {_in_words(one)}") from None

    def _part_from_old_team(self, rubric: Rubric) -> None:
        rubric.reviewers.remove(*self._leaving(rubric))
        RubricDraft.objects.filter(slug=rubric.slug).update(team=self.team)
        # The old team's limit no longer holds them. Whatever still does will stall them again.
        stalled = Run.objects.filter(rubric=rubric, status=Status.QUEUED).exclude(stalled_by="")
        stalled.update(stalled_by="", waiting_for="", updated_at=timezone.now())
        Escalation.objects.filter(rubric=rubric).update(team=self.team)
        items = Escalation.objects.filter(rubric=rubric).exclude(state=State.CLOSED)
        staying = User.active_in(DECIDERS, self.team)
        items.exclude(assignee__in=staying).exclude(assignee=None).update(assignee=None, came_back_at=None)
        items.exclude(claimant__in=staying).exclude(claimant=None).update(claimant=None, claimed_until=None)


def _reviews_in(pipeline: Pipeline) -> set[str]:
    in_use = Q(pk=pipeline.current_id) | Q(
        pk__in=pipeline.runs.filter(status__in=UNSETTLED).values("version")
    )
    steps = (step for version in PipelineVersion.objects.filter(in_use) for step in version.rules.all_steps())
    return {step.review.rubric for step in steps if step.review}


def _in_words(one: Rubric | Pipeline) -> str:
    return f"the {one._meta.verbose_name} {one.slug}"
