"""Moves a rubric to another team, with its runs, items, cases and trends, which all follow the rubric."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from escalations.models import Escalation, SavedEdit, State
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.models import DECIDERS, User
from reviewloop.core.teams import known_team
from reviewloop.engine.errors import BadInput
from reviewloop.pipelines.models import UNSETTLED, Pipeline, PipelineVersion
from reviewloop.pipelines.versions import vetted_pipeline
from reviewloop.rubrics.actions import require_teams_own
from reviewloop.rubrics.models import Rubric


@dataclass(frozen=True)
class Move:
    """A pipeline or a gateway uses only its own team's rubrics, so those that are tied to it move too."""

    rubric: Rubric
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
        return cls(rubric, team, sorted(together - {rubric}, key=_in_words))

    @property
    def consequences(self) -> list[str]:
        old = self.rubric.team_id
        tied = ", ".join(map(_in_words, self.tied))
        items = Escalation.objects.filter(rubric__in=self._rubrics).exclude(state=State.CLOSED)
        editing = SavedEdit.objects.filter(escalation__in=items).exclude(text=None).values("user")
        holding = items.filter(claimed_until__gt=timezone.now()).values("claimant")
        at_work = User.of_all_teams().filter(Q(pk__in=editing) | Q(pk__in=holding)).order_by("username")
        return [
            f"The people, programs and webhooks of {old} lose sight of it and of all its runs.",
            f"These are tied to it, and move too: {tied}." if tied else "",
            *(
                f"{user} is working on its items, and will not be able to finish."
                for user in at_work.exclude(pk__in=User.active_in(DECIDERS, self.team))
            ),
            *(
                f"{name} is not in {self.team}, and stops being a named reviewer."
                for name in sorted({user.username for one in self._rubrics for user in self._leaving(one)})
            ),
        ]

    def make(self, *, actor: User | None) -> None:
        known_team(self.team, actor)
        with writing():
            for one in (self.rubric, *self.tied):
                slug = one.slug if isinstance(one, Rubric) else ""
                words = f"{one.slug}: from {one.team_id} to {self.team}"
                audit.record(
                    f"{one._meta.model_name}.moved", actor=actor, rubric=slug, team=one.team_id, subject=words
                )
                one.team_id = self.team
                one.save(update_fields=["team"])
            for one in (self.rubric, *self.tied):
                self._require_usable(one)
            for rubric in self._rubrics:
                self._part_from_old_team(rubric)

    @property
    def _rubrics(self) -> list[Rubric]:
        return [self.rubric, *(one for one in self.tied if isinstance(one, Rubric))]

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
