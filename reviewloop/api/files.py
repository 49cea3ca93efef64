from typing import Any

from ninja import File, Router, Status, UploadedFile

from reviewloop.api import schemas
from reviewloop.api.access import Request, Token
from reviewloop.api.schemas import PROBLEMS, Problem
from reviewloop.core.models import EVERYONE
from reviewloop.engine.errors import BadInput
from reviewloop.lifecycle.report import file_json
from reviewloop.runs import files
from reviewloop.runs.views.files import download_for

router = Router(auth=Token(EVERYONE), tags=["files"])


@router.post("/files", response={201: schemas.File, PROBLEMS: Problem})
def upload(request: Request, file: File[UploadedFile]) -> Any:
    """A PDF, an image or a plain text, up to 20 MB. It is removed after a day unless a run takes it."""
    if len(request.FILES.getlist("file")) > 1:
        raise BadInput("file: send one in each request")
    return Status(201, file_json(files.store(files.read_upload(file), actor=request.auth)))


@router.get("/files/{id}", response={200: None, PROBLEMS: Problem})
def download(request: Request, id: str) -> Any:
    """The file as it was uploaded."""
    return download_for(request.auth, id)
