"""Who may reach which rows. Every page, route and export starts from `visible_to`."""

from typing import TYPE_CHECKING, Any, Self

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import models
from django.db.models import Q, QuerySet

from reviewloop.core.db import writing
from reviewloop.core.errors import NotFound
from reviewloop.engine.errors import suggest
from reviewloop.engine.item import storable

if TYPE_CHECKING:
    from reviewloop.core.models import User

ALL, NONE = Q(), Q(pk__in=[])


class Guarded(models.Model):
    """Its rows are for admins alone, unless it has a rule of its own or is part of something that has."""

    PART_OF = ""  # the name of a foreign key

    class Meta:
        abstract = True

    @classmethod
    def open_to(cls, user: "User") -> Q:
        if not cls.PART_OF:
            return ALL if user.is_admin else NONE
        whole: Any = cls._meta.get_field(cls.PART_OF).related_model
        return ALL if whole.open_to(user) == ALL else Q((f"{cls.PART_OF}__in", whole.visible_to(user)))

    @classmethod
    def visible_to(cls, user: "User | None") -> QuerySet[Self]:
        """None is the service itself, as in a command."""
        return cls._default_manager.filter(ALL if user is None else cls.open_to(user))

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


class Published(Guarded):
    """Has a `slug` and a `current` version, and is there for everyone to use."""

    class Meta:
        abstract = True

    @classmethod
    def open_to(cls, user: "User") -> Q:
        return ALL

    @classmethod
    def named(cls, slug: str, user: "User | None") -> Self:
        rows: QuerySet[Any] = cls.visible_to(user)
        slug = storable(slug[:100])
        try:
            return rows.select_related("current").get(slug=slug)  # type: ignore[no-any-return]
        except ObjectDoesNotExist:
            known = rows.values_list("slug", flat=True)
            raise NotFound(f'there is no {cls._meta.verbose_name} "{slug}"{suggest(slug, known)}') from None
