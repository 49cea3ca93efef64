"""Adding, changing and removing test cases."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from escalations.audits import audited_round
from escalations.models import Action, Decision, Label
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.models import Mark, User
from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.requests.item import require_object
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.results import PSEUDO_CRITERIA, Outcome
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.rubrics.examples import Example
from reviewloop.runs.history import load_rounds
from reviewloop.runs.models import RELEASED, Run
from reviewloop.runtime.files.items import Row, read_items
from reviewloop.runtime.files.row import located
from reviewloop.runtime.files.subjects import subject_json
from reviewloop.runtime.rubric_testing.case_files import (
    CASE_KEYS,
    CASES_FILE,
    WrittenCase,
    case_in,
    required_draft,
    rows_at,
)
from reviewloop.runtime.rubric_testing.expectations import ANY, EXPECTATION_KEYS, others_than
from reviewloop.studio.models import Answer, Case, Trial

MAX_CASES = 500


def to_test(slug: str, kind: str) -> QuerySet[Case]:
    cases = Case.objects.filter(slug=slug).prefetch_related("answers")
    return cases.filter(should_fail=[]) if kind == Trial.Kind.PLANTED else cases


def new_case(
    subject: Subject, draft: str | None, should_fail: list[str], known: Iterable[str], **more: Any
) -> Case:
    others = others_than(should_fail, known)
    stored = vars(subject.without_files()).copy()
    del stored["files"], stored["ledger"]  # a case stands alone
    require_object("input", stored["input"])
    return Case(
        **stored, draft=required_draft(draft), should_fail=should_fail, **{"should_pass": others} | more
    )


def add(slug: str, cases: list[Case], *, replacing: bool = True, actor: User | None) -> int:
    """All or none. A case replaces the one with its id, or with the same input and draft."""
    with writing():
        Mark.locked("test cases")
        stored = {_identity(case): case.pk for case in Case.objects.filter(slug=slug)}
        distinct = {_identity(case): case for case in cases if replacing or _identity(case) not in stored}
        if len(stored) + sum(key not in stored and not case.pk for key, case in distinct.items()) > MAX_CASES:
            raise TooLarge(f"A rubric may have {MAX_CASES} test cases at most.")
        for key, case in distinct.items():
            case.slug, case.pk = slug, case.pk or stored.get(key)
            case.about = case.about or case.reference
            case.save(update_fields=_kept_on_replacing(case))
            Case.objects.filter(pk=case.pk, about=None).update(about=case.about)
        audit.record("cases.saved", actor=actor, rubric=slug, subject=f"{slug}: {len(distinct)}")
    return len(distinct)


def twin_of(slug: str, case: Case) -> Case | None:
    alike = Case.objects.filter(slug=slug, draft=case.draft).exclude(pk=case.pk)
    return next((other for other in alike if _identity(other) == _identity(case)), None)


def remove(case: Case, *, actor: User) -> None:
    with writing():
        audit.record("case.removed", actor=actor, rubric=case.slug, subject=f"{case.slug}: {case.pk}")
        case.delete()


def forget_answers(slug: str) -> None:
    with writing():
        Answer.objects.filter(case__slug=slug).delete()


def from_file(name: str, content: bytes, rules: Rubric) -> list[Case]:
    return _from_rows(name, read_items(name, content, CASE_KEYS, rubric=rules), rules)


def from_path(path: Path, rules: Rubric) -> list[Case]:
    """A file on this machine may name documents beside it."""
    return _from_rows(str(path), rows_at(path, rules), rules)


def as_lines(cases: Iterable[Case]) -> Iterator[str]:
    for case in cases:
        fields = {name: getattr(case, name) for name in ("reference", "input", "draft", *EXPECTATION_KEYS)}
        if case.should_hold is None:
            del fields["should_hold"]
        fields |= subject_json(case.subject)
        yield json.dumps(fields, ensure_ascii=False, default=str) + "\n"


def from_example(example: Example) -> list[Case]:
    cases = from_path(example.folder / CASES_FILE, parse_rubric(example.source))
    for case in cases:
        case.sample = True
    return cases


def from_round(run: Run, number: int, *, flawed: bool = False) -> Case:
    """It expects what the review found, as corrected by the operators' labels and by their decision.

    One that is known to be `flawed` should be held back, even if nothing was found.
    """
    rounds = load_rounds(run)
    if run.erased_at or not 1 <= number <= len(rounds) or not rounds[number - 1].review.complete:
        raise BadInput("That is no whole draft, so it cannot be a test case.")
    round, labels = rounds[number - 1], list(Label.objects.filter(run=run, round=number))
    if round.attempt < run.input_since:
        raise BadInput("The input was mended after this draft, so the two no longer belong together.")
    wrong = {label.finding for label in labels if label.verdict == Label.Verdict.WRONG}
    standing = [finding for position, finding in enumerate(round.review.findings) if position not in wrong]
    missed = [label.criterion or ANY for label in labels if label.verdict == Label.Verdict.MISSED]
    should_fail = [finding.criterion for finding in standing if finding.severity == "blocker"] + missed
    decision = Decision.objects.filter(run=run, round=number, commit_at=None).last()
    if decision and decision.action == Action.APPROVE and decision.unchanged:
        should_fail = missed
    should_fail = should_fail or [ANY] * flawed
    decided = round.review.having(Outcome.PASSED) + round.review.having(Outcome.FAILED)
    known = [result.criterion for result in decided]
    return _from_run(run, round.draft, list(dict.fromkeys(should_fail)), known)


def from_audit(run: Run, was_right: bool, verdicts: dict[str, bool]) -> Case:
    """It expects an admin's answers."""
    failing = [id for id, is_met in verdicts.items() if not is_met]
    draft = audited_round(run, load_rounds(run)).draft
    return _from_run(run, draft, failing or [ANY] * (not was_right), list(verdicts))


def from_released(slug: str, count: int) -> list[Case]:
    """The latest texts that went out, as good drafts."""
    runs = Run.objects.filter(rubric__slug=slug, status__in=RELEASED, erased_at=None).select_related("texts")
    runs = runs.exclude(decisions__override=True).exclude(decisions__action=Action.REJECT)
    return [_from_run(run, run.texts.output, [], []) for run in runs.order_by("-id")[:count]]


def _from_run(run: Run, draft: str | None, should_fail: list[str], known: list[str]) -> Case:
    origin = {"run": run, "reference": run.reference, "sample": run.sample}
    return new_case(run.request.subject, draft, should_fail, known, **origin)


def _from_rows(name: str, rows: list[Row], rules: Rubric) -> list[Case]:
    if len(rows) > MAX_CASES:
        raise TooLarge(f"{name}: a rubric may have {MAX_CASES} test cases at most")
    return [_from_written(case_in(row, rules, timezone.localdate()), rules) for row in rows]


def _from_written(written: WrittenCase, rules: Rubric) -> Case:
    expected = asdict(written.expectation)
    with located(written.place):
        for key in ("should_fail", "should_pass"):
            for id in expected[key]:
                if id not in (ANY, *rules.by_id, *PSEUDO_CRITERIA):
                    ids = ", ".join(rules.by_id)
                    raise BadInput(f'{key}: the rubric has no criterion "{id}". Its ids are {ids}')
        return new_case(written.subject, written.draft, known=[], reference=written.reference, **expected)


def _identity(case: Case) -> str:
    return json.dumps([case.input, case.draft, case.is_interim], sort_keys=True)


def _kept_on_replacing(case: Case) -> list[str] | None:
    """The fields to write. A case that came from a run stays tied to it, so that erasure finds it."""
    if case.pk is None or case.run_id:
        return None
    return ["reference", "input", "draft", *CASE_KEYS]
