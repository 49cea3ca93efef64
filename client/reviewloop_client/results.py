"""What the server answers with. Fields that a later server adds are only in `Run.json`."""

from dataclasses import dataclass, field, fields
from typing import Any, Self


class ReviewloopError(Exception):
    def __init__(self, detail: str, status: int | None = None) -> None:
        super().__init__(detail if status is None else f"{status}: {detail}")
        self.detail = detail
        self.status = status  # None if the server could not be reached


@dataclass(frozen=True)
class Finding:
    criterion: str
    severity: str
    detail: str
    fix: str
    field: str | None
    start: int | None
    end: int | None
    replacement: str | None
    quote: str | None


@dataclass(frozen=True)
class Feedback:
    round: int  # the latest
    draft: str | None  # the best so far
    findings: list[Finding]
    note: str | None  # a person's reason for sending it back
    text: str  # all of that, ready to give to a model


@dataclass(frozen=True)
class Run:
    id: str
    status: str
    output: str | None  # the released text. Nothing else may go to the reader
    findings: list[Finding]
    stop_reason: str | None
    stop_detail: str  # such as why a check could not be made
    reference: str | None
    url: str
    feedback: Feedback | None
    json: dict[str, Any] = field(repr=False)

    @property
    def data(self) -> Any:
        """The released text as an object, if it is one. A number that a float would round is a Decimal."""
        return self.json.get("data")

    @classmethod
    def of(cls, json: dict[str, Any]) -> Self:
        asked = json["feedback"]
        feedback = asked and Feedback(**_known(Feedback, asked, findings=_findings(asked)))
        return cls(**_known(cls, json, findings=_findings(json), feedback=feedback, json=json))


def _findings(json: dict[str, Any]) -> list[Finding]:
    return [Finding(**_known(Finding, one)) for one in json["findings"]]


def _known(kind: Any, json: dict[str, Any], /, **read: Any) -> dict[str, Any]:
    return {one.name: json.get(one.name) for one in fields(kind)} | read
