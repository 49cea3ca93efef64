"""Exports that stream, in flat memory however many rows there are."""

from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryFile
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import FileResponse, StreamingHttpResponse

from reviewloop.runtime.files.export import csv_lines, write_xlsx

Row = TypeVar("Row", bound=Model)


def csv_download(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingHttpResponse(
        csv_lines(header, rows), content_type="text/csv; charset=utf-8", headers=disposition
    )


def xlsx_download(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    write_xlsx(file, header, rows)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name)


def in_chunks(rows: QuerySet[Row], size: int = 500) -> Iterator[list[Row]]:
    """By key rather than by an open cursor, which a slow download would hold for minutes."""
    last = 0
    while chunk := list(rows.filter(pk__gt=last).order_by("pk")[:size]):
        yield chunk
        last = chunk[-1].pk


def lines_download(name: str, lines: Iterable[str]) -> StreamingHttpResponse:
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingHttpResponse(lines, content_type="application/jsonl; charset=utf-8", headers=disposition)
