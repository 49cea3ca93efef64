from django.db import models
from django.db.models import Q
from django.utils import timezone

from reviewloop.core.models import Team, User
from reviewloop.core.visibility import ALL, Guarded, of_teams
from reviewloop.rubrics.models import Rubric


class Turn(Guarded):
    """One message, in no provider's words. It is stored once, however many requests send it again."""

    digest = models.CharField(max_length=64, primary_key=True)  # of its team, all before it, and itself
    previous = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="following")
    team = models.ForeignKey(Team, models.PROTECT, related_name="+", db_index=False)
    message = models.TextField()  # as JSON

    @classmethod
    def open_to(cls, user: User) -> Q:
        return ALL if user.sees_all else of_teams(user)


class ProviderId(Guarded):
    """An id that a provider gave a team: of a response, one of its items, a container or a file."""

    PART_OF = "rubric"

    digest = models.CharField(max_length=64)  # of the provider's address and the id
    team = models.ForeignKey(Team, models.PROTECT, related_name="+", db_index=False)
    rubric = models.ForeignKey(Rubric, models.PROTECT, related_name="+", db_index=False)
    reference = models.CharField(max_length=200, null=True)  # of the request
    conversation = models.CharField(max_length=200, null=True)
    created_at = models.DateTimeField(default=timezone.now)
    opening = models.ForeignKey(Turn, models.DO_NOTHING, null=True, related_name="+")  # see turns.Thread
    turn = models.ForeignKey(Turn, models.DO_NOTHING, null=True, related_name="ids")  # a response's last
    stand_in = models.TextField(null=True)  # JSON for the provider, if what it has is not what was released
    is_erased = models.BooleanField(default=False)  # it stays the team's all the same

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "team"], name="one_id_per_team")]
        indexes = [
            models.Index(fields=["reference"], condition=Q(reference__isnull=False), name="ids_by_reference"),
            models.Index(
                fields=["conversation"], condition=Q(conversation__isnull=False), name="ids_by_conversation"
            ),
            models.Index(fields=["created_at"], condition=Q(is_erased=False), name="ids_with_texts"),
        ]
