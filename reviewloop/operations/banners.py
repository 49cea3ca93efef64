"""What every page says at its top."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from escalations.comments import unread_mentions
from escalations.queries import stranded
from reviewloop.delivery.models import Webhook
from reviewloop.operations.health import stall_reasons
from reviewloop.runtime.llm.account import account_for


def banners(request: HttpRequest) -> dict[str, Any]:
    # A template calls a function only if it shows the result, so fragments cost no query.
    user: Any = getattr(request, "user", None)
    return {
        "stall_reasons": lambda: stall_reasons(user),
        "stranded": lambda: stranded(user),
        "mentions": lambda: unread_mentions(user),
        "webhook_is_off": lambda: (
            Webhook.visible_to(user).filter(removed_at=None).exclude(gone_at=None).exists()
        ),
        "demo": settings.DEMO,
        "replaying": replaying(),
    }


def replaying() -> bool:
    return bool(settings.DEMO) and account_for("ANTHROPIC") is None
