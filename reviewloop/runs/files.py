"""Storing attachments, giving them to runs, and removing them once no run has them."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.utils import timezone

from reviewloop.core.db import writing
from reviewloop.core.errors import NotFound
from reviewloop.core.models import User
from reviewloop.engine.requests.attachments import Attachment
from reviewloop.engine.requests.item import require_few_files, storable
from reviewloop.runs.models import File, FileContent, FilePage, FileUse, Intake, Run
from reviewloop.runtime.documents.reading import Document, read_document
from reviewloop.runtime.files.limits import MAX_FILE_BYTES

KEPT_UNTAKEN = timedelta(hours=24)


def read_upload(upload: UploadedFile) -> Document:
    """It takes a while, so do it before any write."""
    return read_document(upload.name or "", upload.read(MAX_FILE_BYTES + 1))


def store(document: Document, *, actor: User | None) -> File:
    with writing():
        file = File.objects.create(
            uploader=actor,
            name=document.name,
            media_type=document.media_type,
            page_count=document.attachment.pages,
            text=document.text,
        )
        FileContent.objects.create(file=file, content=document.content)
        FilePage.objects.bulk_create(
            FilePage(file=file, number=number, **vars(page)) for number, page in enumerate(document.pages, 1)
        )
    return file


def named(ids: Sequence[str], user: User) -> list[Attachment]:
    """Whoever may see a file may give it to another run."""
    require_few_files(ids)

    def find(id: str) -> Attachment:
        try:
            return File.find(user, uid=id).attachment
        except NotFound:
            why = f'files: there is no file "{storable(id[:40])}". An upload that no run takes lasts a day.'
            raise NotFound(why) from None

    return list(map(find, dict.fromkeys(ids)))


def stored(ids: Sequence[int]) -> list[Attachment]:
    files = File.objects.in_bulk(ids)
    return [files[id].attachment for id in ids]


def attach(given: Sequence[tuple[Run, Sequence[Attachment]]]) -> None:
    """Within the transaction that makes the runs."""
    if ids := {file.id for _, files in given for file in files}:
        if File.objects.filter(pk__in=ids).update(taken=True) < len(ids):
            raise NotFound("files: one of them has just been erased.")
        FileUse.objects.bulk_create(
            FileUse(run=run, file_id=file.id or 0) for run, files in given for file in files
        )


def take_from(run_ids: Collection[int]) -> list[int]:
    """Within a transaction. Returns those of their files that no other run has."""
    uses = FileUse.objects.filter(run__in=run_ids)
    ids = list(
        File.objects.filter(pk__in=uses.values("file")).select_for_update().values_list("pk", flat=True)
    )
    uses.delete()
    return list(File.objects.filter(pk__in=ids, uses=None).values_list("pk", flat=True))


def left_untaken() -> QuerySet[File]:
    """None while a large batch is still becoming runs, since its files are not taken yet."""
    old = File.objects.filter(taken=False, created_at__lt=timezone.now() - KEPT_UNTAKEN)
    return old.none() if Intake.objects.exists() else old
