"""Checks that another program makes, and how to read its answer."""

from pydantic import BaseModel, StrictInt, ValidationError

from reviewloop.engine.checks.base import SlowCheck, shorten
from reviewloop.engine.errors import CheckError
from reviewloop.engine.requests.item import storable
from reviewloop.engine.reviews.results import Finding


class OutsideCheck(SlowCheck):
    """The engine does no I/O, so the runtime makes these in place of `find`."""

    name: str
    """Its name in the `REVIEWLOOP_CONFIG` file."""


class Command(OutsideCheck):
    """A program named in the configuration reports findings."""


class Http(OutsideCheck):
    """An endpoint named in the configuration reports findings."""


class _Reported(BaseModel):
    detail: str
    fix: str | None = None
    field: str | None = None
    start: StrictInt | None = None
    end: StrictInt | None = None


class _Answer(BaseModel):
    findings: list[_Reported]


def read_answer(answer: bytes, draft: str) -> list[Finding]:
    try:
        reported = _Answer.model_validate_json(answer).findings
    except ValidationError:
        said = shorten(storable(answer.decode(errors="replace")))
        raise CheckError(f'the answer is not {{"findings": [{{"detail": ...}}]}}, but "{said}"') from None
    findings = []
    for one in reported:
        placed = one.start is not None and one.end is not None and 0 <= one.start <= one.end <= len(draft)
        start, end = (one.start, one.end) if placed else (None, None)
        field = one.field and storable(one.field)
        findings.append(Finding(storable(one.detail), storable(one.fix or ""), start, end, field))
    return findings
