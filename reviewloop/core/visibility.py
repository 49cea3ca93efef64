"""Who may reach which rows. Every page, route and export starts from `visible_to`."""

from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.sql import Query

from reviewloop.core.db import writing
from reviewloop.core.errors import NotFound

if TYPE_CHECKING:
    from reviewloop.core.models import User

ALL = Q()
NONE = Q(pk__in=[])

Row = TypeVar("Row", bound=models.Model)

answering: ContextVar[bool] = ContextVar("answering", default=False)  # a user's request


class NoUserNamed(RuntimeError):
    def __init__(self, model: Any) -> None:
        super().__init__(f"This would read every team's rows. Begin with {model.__name__}.visible_to(user).")


class _GuardedQuery(Query):
    """Within a request, it must have passed the access rule, or be about rows that were found by it."""

    vetted = False

    def get_compiler(self, *args: Any, **options: Any) -> Any:
        if answering.get() and not (self.vetted or self.is_empty() or any(map(_by_key, self.where.children))):
            raise NoUserNamed(self.model)
        return super().get_compiler(*args, **options)


def _by_key(condition: Any) -> bool:
    if getattr(condition, "lookup_name", None) not in ("exact", "in"):
        return False
    column = getattr(condition.lhs, "target", None)
    return column is not None and bool(column.primary_key or column.is_relation or column.name == "slug")


class GuardedManager(models.Manager[Row]):
    def get_queryset(self) -> QuerySet[Row]:
        return QuerySet(self.model, _GuardedQuery(self.model))


def of_teams(user: "User") -> Q:
    """What belongs to a team as a whole. A token that is limited to some rubrics reaches none of it."""
    return user.in_teams() if user.only_rubrics is None else NONE


class Guarded(models.Model):
    """Its rows are for owners alone, unless it has a rule of its own or is part of something that has."""

    PART_OF = ""  # the name of a foreign key

    objects: ClassVar[GuardedManager[Self]] = GuardedManager()

    class Meta:
        abstract = True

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
        if user is None and answering.get():
            raise NoUserNamed(cls)
        return cls.of_all_teams().filter(ALL if user is None else cls.open_to(user))

    @classmethod
    def of_all_teams(cls) -> QuerySet[Self]:
        """For what a request must know and will not show, such as whether a name is taken."""
        rows: QuerySet[Any] = cls._default_manager.all()
        rows.query.vetted = True  # type: ignore[attr-defined]
        return rows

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
