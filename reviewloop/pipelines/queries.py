from uuid import UUID

from reviewloop.core.models import LEASABLE, User
from reviewloop.pipelines.models import PipelineRun, StepRun

TEXTS = ("input", "output", "metadata", "error", "version__source")


def run_for(user: User, uid: UUID | str) -> PipelineRun:
    return PipelineRun.find(user, "pipeline", "version", uid=uid)


def stall_reasons(user: User | None) -> list[str]:
    stalled = StepRun.visible_to(user).filter(status__in=LEASABLE, stalled=True)
    return list(stalled.values_list("error", flat=True).distinct()[:10])
