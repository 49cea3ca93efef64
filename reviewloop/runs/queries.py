from uuid import UUID

from django.db.models import Count, QuerySet

from reviewloop.core.errors import NotFound
from reviewloop.core.models import Role, User
from reviewloop.runs.models import Batch, Run, Status


def visible_runs(user: User) -> QuerySet[Run]:
    runs = Run.objects.select_related("rubric", "version")
    return runs.filter(submitter=user) if user.role == Role.CLIENT else runs


def listed(runs: QuerySet[Run]) -> QuerySet[Run]:
    return runs.defer("version__source")


def run_for(user: User, uid: UUID | str) -> Run:
    try:
        return visible_runs(user).select_related("texts").get(uid=UUID(str(uid)))
    except (Run.DoesNotExist, ValueError):
        raise NotFound("There is no such run.") from None


def status_counts(batch: Batch) -> dict[str, int]:
    counts = dict(batch.runs.values_list("status").annotate(Count("id")).order_by())
    return {status: counts[status] for status in Status.values if status in counts}


def hold_reasons() -> list[str]:
    held = Run.objects.filter(status=Status.QUEUED, held=True).order_by()
    reasons: list[str] = []
    while len(reasons) < 50 and (
        found := held.exclude(waiting_for__in=reasons).values_list("waiting_for")[:1]
    ):
        reasons.append(found[0][0])
    return reasons
