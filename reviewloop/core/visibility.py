"""Who may reach which rows. Every page, route and export starts from `visible_to`."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet

from reviewloop.core.db import writing
from reviewloop.core.errors import NotFound
from reviewloop.core.guard import GuardedManager, NoUserNamed, is_guarded, note_created

if TYPE_CHECKING:
    from reviewloop.core.models import User

ALL = Q()
NONE = Q(pk__in=[])

RUBRIC_SLUG = "a rubric's slug"  # a key of its own, since a rubric has no row until it is published


def of_teams(user: "User") -> Q:
    """What belongs to a team as a whole. A token that is limited to some rubrics reaches none of it."""
    return user.in_teams() if user.only_rubrics is None else NONE


class Guarded(models.Model):
    """Its rows are for owners alone, unless it has a rule of its own or is part of something that has."""

    PART_OF = ""  # the name of a foreign key
    LOOSE_KEYS: ClassVar[dict[str, str]] = {}  # columns that name a row without a foreign key, and of what

    objects: ClassVar[GuardedManager[Self]] = GuardedManager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        is_new = self._state.adding
        super().save(**options)
        if is_new:
            note_created([self])

    @classmethod
    def open_to(cls, user: "User") -> Q:
        if not cls.PART_OF:
            return ALL if user.sees_all else NONE
        whole: Any = cls._meta.get_field(cls.PART_OF).related_model
        return whole.seen_at(cls.PART_OF, user)  # type: ignore[no-any-return]

    @classmethod
    def seen_at(cls, column: str, user: "User", key: str = "pk") -> Q:
        """For another model, whose `column` names one of these rows.

        Each row is looked up in turn. A list of all that the user may see would be as long as their history.
        """
        if (rule := cls.open_to(user)) == ALL:
            return ALL
        return Q(Exists(cls.of_all_teams().filter(rule, **{key: OuterRef(column)})))

    @classmethod
    def visible_to(cls, user: "User | None") -> QuerySet[Self]:
        """None is the service itself, as in a command. It is refused within a request."""
        if user is None and is_guarded():
            raise NoUserNamed(cls)
        return cls._in_scope("visible").filter(ALL if user is None else cls.open_to(user))

    @classmethod
    def of_all_teams(cls) -> QuerySet[Self]:
        """For what a request must know and will not show, such as whether a name is taken.

        It reaches no key.
        """
        return cls._in_scope("all teams")

    @classmethod
    def _in_scope(cls, scope: str) -> QuerySet[Self]:
        rows: QuerySet[Any] = cls._default_manager.all()
        rows.query.scope = scope  # type: ignore[attr-defined]
        return rows

    def if_visible_to(self, user: "User") -> Self | None:
        """For a link from a row that may have moved to another team without this one."""
        return self if self.visible_to(user).filter(pk=self.pk).exists() else None

    def hold(self) -> None:
        """Reads the row again, and keeps others from changing it until the form is done."""
        with writing():
            self.refresh_from_db(from_queryset=type(self)._default_manager.select_for_update(no_key=True))

    @classmethod
    def find(cls, user: "User | None", *related: str, **lookup: Any) -> Self:
        """What someone may not see does not exist for them."""
        rows = cls.visible_to(user)
        try:
            return (rows.select_related(*related) if related else rows).get(**lookup)
        except (ObjectDoesNotExist, ValidationError, ValueError):
            raise NotFound(f"There is no such {cls._meta.verbose_name}.") from None


# For `run.texts` and the like. In `Meta`, it would become a part of every model's migrations.
Guarded._meta.base_manager_name = "objects"
