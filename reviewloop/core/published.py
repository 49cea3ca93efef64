"""What rubrics and pipelines have in common."""

from typing import Self

from django.core.exceptions import ObjectDoesNotExist
from django.db import models
from django.db.models import Q, QuerySet

from reviewloop.core.errors import Conflict, NotFound
from reviewloop.core.guard import reach
from reviewloop.core.models import DEFAULT_TEAM, Team, User
from reviewloop.core.visibility import Guarded, of_teams
from reviewloop.engine.errors import suggest
from reviewloop.engine.requests.item import storable


class Published(Guarded):
    """It has a `current` version, and is there for everyone in its team to use."""

    slug = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=200)
    team = models.ForeignKey(Team, models.PROTECT, related_name="%(class)ss")

    class Meta:
        abstract = True

    @classmethod
    def open_to(cls, user: User) -> Q:
        return of_teams(user)

    @classmethod
    def named(cls, slug: str, user: User | None) -> Self:
        return cls._among(cls.visible_to(user), slug)

    @classmethod
    def of_team(cls, slug: str, team: str) -> Self:
        """For a pipeline or a gateway that names it."""
        return cls._among(cls.objects.filter(team=team), slug)

    @classmethod
    def team_of(cls, slug: str) -> str | None:
        return cls.of_all_teams().filter(slug=slug).values_list("team", flat=True).first()

    @classmethod
    def locked_for(cls, slug: str, team: str | None) -> Self:
        """Within the transaction that adds a version. With no team named, one that exists keeps its own."""
        cls.of_all_teams().get_or_create(slug=slug, defaults={"team_id": team or DEFAULT_TEAM})
        row = cls.of_all_teams().select_for_update(no_key=True).get(slug=slug)
        if team not in (None, row.team_id):
            raise cls.taken(slug)
        reach(row)
        return row

    @classmethod
    def taken(cls, slug: str) -> Conflict:
        return Conflict(f'Another team has a {cls._meta.verbose_name} "{slug}". Choose another slug.')

    @classmethod
    def _among(cls, rows: QuerySet[Self], slug: str) -> Self:
        slug = storable(slug[:100])
        try:
            return rows.select_related("current").get(slug=slug)
        except ObjectDoesNotExist:
            known = rows.values_list("slug", flat=True)
            raise NotFound(f'there is no {cls._meta.verbose_name} "{slug}"{suggest(slug, known)}') from None
