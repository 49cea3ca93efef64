from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class Core(AppConfig):
    name = "reviewloop.core"

    def ready(self) -> None:
        post_migrate.connect(_add_default_team, sender=self)


def _add_default_team(**signal: Any) -> None:
    """A new SQLite database gets its tables without the migration that adds it."""
    from reviewloop.core.models import DEFAULT_TEAM, Team

    if not any(backwards for _, backwards in signal.get("plan") or ()):
        Team.objects.get_or_create(slug=DEFAULT_TEAM)
