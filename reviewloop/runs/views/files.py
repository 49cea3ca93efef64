"""An attachment, and its pages as pictures, for those who may see its run."""

from io import BytesIO
from uuid import UUID

from django.http import FileResponse, HttpResponse

from reviewloop.core import audit
from reviewloop.core.access import Request, allow
from reviewloop.core.errors import NotFound
from reviewloop.core.models import PEOPLE, User
from reviewloop.runs.models import File, Run
from reviewloop.runtime.documents.reading import drawn

_NOT_KEPT = {"Cache-Control": "no-store"}  # or a browser would have it after its erasure


def download_for(user: User, uid: UUID | str) -> FileResponse:
    """Never shown in place, where a PDF's own script could run."""
    file = File.find(user, uid=uid)
    rubric = Run.visible_to(user).filter(file_uses__file=file).values_list("rubric__slug", flat=True).first()
    audit.record_once("file.downloaded", actor=user, rubric=rubric or "", subject=str(file.uid))
    return FileResponse(
        BytesIO(file.read()),
        as_attachment=True,
        filename=file.name,
        content_type=file.media_type,
        headers=_NOT_KEPT,
    )


@allow(PEOPLE)
def download(request: Request, uid: UUID) -> FileResponse:
    return download_for(request.user, uid)


@allow(PEOPLE)
def page(request: Request, uid: UUID, number: int) -> HttpResponse:
    file = File.find(request.user, uid=uid)
    if number > file.page_count or not file.pages.filter(number=number).exists():
        raise NotFound("The file has no such page.")
    return HttpResponse(drawn(file.read(), number), "image/jpeg", headers=_NOT_KEPT)
