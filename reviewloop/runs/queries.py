from uuid import UUID

from django.db.models import Count, QuerySet

from reviewloop.core.models import User
from reviewloop.runs.models import Run, Status


def listed(runs: QuerySet[Run]) -> QuerySet[Run]:
    return runs.select_related("rubric", "version").defer("version__source")


def run_for(user: User | None, uid: UUID | str) -> Run:
    return Run.find(user, "rubric", "version", "texts", uid=uid)


def status_counts(runs: QuerySet[Run]) -> dict[str, int]:
    counts = dict(runs.values_list("status").annotate(Count("id")).order_by())
    return {status: counts[status] for status in Status.values if status in counts}


def stalled(user: User | None) -> QuerySet[Run]:
    return Run.visible_to(user).filter(status=Status.QUEUED, stalled_by__gt="")


def stalls(user: User | None) -> dict[str, str]:
    """Each cause, and its words. Asked for one at a time, so that the index skips the runs that share one."""
    found: dict[str, str] = {}
    rows = stalled(user).order_by("stalled_by").values_list("stalled_by", "waiting_for")
    while len(found) < 50 and (following := rows.filter(stalled_by__gt=max(found, default="")).first()):
        found[following[0]] = following[1]
    return found
