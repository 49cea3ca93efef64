"""A review without code. The engine words it for the writer, with paths, patterns and expressions."""

import re
from dataclasses import dataclass, replace

from reviewloop.engine.checks.json_schema import Json
from reviewloop.engine.checks.running_total import RunningTotal
from reviewloop.engine.checks.structure import EachSection, Holds, Regex
from reviewloop.engine.data.fields import Fields, Path, path_of
from reviewloop.engine.data.shapes import key_in_words
from reviewloop.engine.reviews.results import Finding, Outcome, Result, Review
from reviewloop.engine.rubrics.rubric import Rubric

# These give their code in brackets. In any other finding, backticks are somebody's own words.
_QUOTE_CODE = (EachSection, Holds, Json, Regex, RunningTotal)
_BRACKETED_CODE = re.compile(r"(?s)(.*) \((`.*`[^`]*?)\)( \([^`]*\))?")
_LACKS = re.compile(r'(?:\w+: )*(the input|\S+) has no "(.+?)"')
_NO_VERDICT = "the judge gave no verdict"
_HAS_CODE = re.compile(r"`|\w\(\)|^\w+: |^null |^the (?:check crashed|expression|schema)")


@dataclass(frozen=True)
class PlainFinding(Finding):
    at_its_field: str = ""  # the detail, less the field's label
    code: str = ""  # for admins


@dataclass(frozen=True)
class PlainResult(Result):
    code: str = ""  # the error as the check gave it


def plain_review(review: Review, rules: Rubric, text: str = "") -> Review:
    fields = Fields(text if any(finding.field for finding in review.findings) else "")

    def plain(result: Result) -> Result:
        findings = tuple(plain_finding(finding, rules, fields) for finding in result.findings)
        note = plain_error(result.note) if result.outcome == Outcome.ERRORED else result.note
        code = "" if note == result.note else result.note
        return replace(PlainResult(**vars(result)), findings=findings, note=note, code=code)

    return Review(tuple(map(plain, review.results)))


def plain_finding(finding: Finding, rules: Rubric, fields: Fields) -> PlainFinding:
    """A field's path opens the detail, or follows the verb of the fix."""
    detail, fix, code = finding.detail, finding.fix, ""
    criterion = rules.by_id.get(finding.criterion)
    if (
        criterion
        and isinstance(criterion.check, _QUOTE_CODE)
        and (parts := _BRACKETED_CODE.fullmatch(detail))
    ):
        detail, code = parts[1] + (parts[3] or ""), parts[2]
    short = detail
    if name := finding.field:
        label, short = rules.data_shape.labels(_path(name, fields)), detail.removeprefix(f"{name}: ")
        detail = detail if short == detail else f"{label}: {short}"
        short = short if fields.named(name) else detail  # a missing field's note may stand at another
        fix = re.sub(rf"^(\w+ ){re.escape(name)}(?=\.?$| )", lambda verb: verb[1] + label, fix)
    return replace(PlainFinding(**vars(finding)), detail=detail, fix=fix, at_its_field=short, code=code)


def plain_error(note: str) -> str:
    if lacks := _LACKS.match(note):
        holder, key = lacks.groups()
        needed = (
            f"row {int(key) + 1} of a list" if re.fullmatch(r"[0-9]{1,9}", key) else f"“{key_in_words(key)}”"
        )
        return f"it needs {needed}, which is missing{' from the input' * (holder == 'the input')}"
    if not _HAS_CODE.search(note):
        return note
    return _NO_VERDICT if note.startswith(_NO_VERDICT) else "its rule could not be worked out here"


def _path(name: str, fields: Fields) -> Path:
    """Only the data can tell a key such as 2024 from a row's position."""
    if field := fields.named(name):
        return field.path
    around, _, missing = name.rpartition(".")
    return (*holder.path, missing) if (holder := fields.named(around)) else path_of(name)
