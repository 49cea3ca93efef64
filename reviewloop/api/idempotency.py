import hashlib
import json
from collections.abc import Callable
from typing import Any

from django.db import IntegrityError
from ninja import Header
from pydantic import BaseModel

from reviewloop.api.access import Request
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict
from reviewloop.engine.requests.item import require_text
from reviewloop.runs import models

IdempotencyKey = Header(None, alias="Idempotency-Key")  # type: ignore[type-arg]


def once(
    request: Request, key: str | None, body: BaseModel, submit: Callable[[], dict[str, Any]]
) -> dict[str, Any]:
    """What `submit` makes, or what it made when this user first sent this key."""
    if not key:
        with writing():
            return submit()
    require_text("Idempotency-Key", key, 255)
    digest = hashlib.sha256(json.dumps(body.model_dump(), sort_keys=True).encode()).hexdigest()
    key = hashlib.sha256(key.encode()).hexdigest()  # it often names a customer's order, and outlives erasure
    keys = models.IdempotencyKey.objects.filter(user=request.auth, key=key)
    try:
        with writing():
            keys.create(user=request.auth, key=key, body_digest=digest)
            keys.update(**(made := submit()))
            return made
    except IntegrityError:
        first = keys.get()
    if first.body_digest != digest:
        raise Conflict("This Idempotency-Key was used with a different body.")
    return {"run": first.run, "batch": first.batch, "pipeline_run_id": first.pipeline_run_id}
