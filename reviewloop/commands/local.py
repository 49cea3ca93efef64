"""`evaluate` and `run`, which need no database."""

import json
import os
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from reviewloop import library
from reviewloop.commands.terminal import json_result, progress, remark, result
from reviewloop.engine.errors import BadInput
from reviewloop.engine.exact_json import data_in
from reviewloop.engine.loop.rules import why_held
from reviewloop.engine.requests.item import Item
from reviewloop.engine.requests.ledger import LedgerInMemory
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.reviews.review import shares_of
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runtime.config import current_config
from reviewloop.runtime.documents.local_attachments import attachment_at, items_with_files
from reviewloop.runtime.files.items import Row
from reviewloop.runtime.files.row import located
from reviewloop.runtime.files.subjects import subject_in
from reviewloop.runtime.files.text import read_text
from reviewloop.runtime.llm.models import why_no_judge
from reviewloop.runtime.rubric_testing.case_files import rows_at
from reviewloop.runtime.rubric_testing.expectations import EXPECTATION_KEYS
from reviewloop.runtime.vetting import require_available_models, require_draft_or_writer, warnings_about

Given = TypeVar("Given")
Done = TypeVar("Done")


class Evaluator:
    """Reviews drafts once, with the judge if that is wanted and can be had."""

    def __init__(self, rubric: Rubric, args: Namespace) -> None:
        self.rubric = rubric
        self._asks_judge = judge_for(rubric, args)
        self._lacks_judge = not self._asks_judge and not args.no_judge

    def review(
        self, subject: Subject, draft: str, ledger: LedgerInMemory, *, judge: bool = True
    ) -> library.Evaluation:
        """One that needs no person goes into the ledger."""
        subject = replace(subject, ledger=ledger)
        done = library.evaluate_subject(self.rubric, subject, draft, judge=judge and self._asks_judge)
        facts = Facts.to_check(self.rubric, subject)
        if self.rubric.totals and done.passed and not why_held(facts, draft):
            ledger.add(shares_of(facts, draft))
        return done

    def passes(self, done: library.Evaluation) -> bool:
        """A judge that was wanted but is not there must not read as a pass."""
        blockers = {criterion.id for criterion in self.rubric.judged if criterion.severity == "blocker"}
        return done.passed and not (self._lacks_judge and blockers.intersection(done.unjudged))


def evaluate(args: Namespace) -> int:
    rubric = rubric_at(args.rubric)
    rows = _drafts(args, rubric)
    evaluator, ledger = Evaluator(rubric, args), LedgerInMemory()

    def review(row: Row) -> library.Evaluation:
        is_test_case = not row.extra.keys().isdisjoint(EXPECTATION_KEYS)
        own_ledger = LedgerInMemory() if is_test_case else ledger
        return evaluator.review(subject_in(row, date.today()), row.item.draft or "", own_ledger)

    passes = 0
    for row, done in in_order(review, rows, len(rows), one_by_one=bool(rubric.totals)):
        passed = evaluator.passes(done)
        passes += passed
        if args.json:
            json_result({"reference": row.item.reference, **done.as_json(), "passed": passed})
        else:
            verdict = "passed" if passed else "not judged" if done.passed else "failed"
            report(row.item.reference or row.place, verdict, done.findings, row.item.draft or "", done.errors)
            faulted = {finding.criterion for finding in done.findings}
            if idle := [id for id, count in done.examined.items() if count == 0 and id not in faulted]:
                result(f"  - nothing to check: {', '.join(idle)}")
    if not args.json:
        result(f"{passes} of {len(rows)} passed.")
    return int(passes < len(rows))


def run(args: Namespace) -> int:
    rubric = rubric_at(args.rubric)
    rows = items_with_files(args.items, rubric)
    for row in rows:
        try:
            require_draft_or_writer(rubric, row.item.draft)
        except BadInput as error:
            raise error.at(row.place) from None
    require_available_models(rubric)

    ledger = LedgerInMemory()

    def loop(row: Row) -> library.Run:
        item = row.item
        done = library.run(
            rubric, item.input, item.draft, reference=item.reference, files=item.files, ledger=ledger
        )
        if done.output is not None:
            ledger.add(shares_of(Facts.to_check(rubric, item.subject(date.today())), done.output))
        return done

    for row, done in in_order(loop, rows, len(rows), one_by_one=bool(rubric.totals)):
        if args.json:
            json_result(done.as_json() | {"data": data_in(done.output)})  # with its digits as written
            continue
        best = done.stop.best
        verdict = f"{done.status} after {len(done.rounds)} round(s): {done.stop_reason} {done.stop.detail}"
        report(
            row.item.reference or row.place, verdict.rstrip(), done.findings, best.draft if best else "", []
        )
        if done.output:
            result(f"\n{done.output}\n")
    return 0


def rubric_at(path: Path) -> Rubric:
    current_config()
    rubric = library.load_rubric(path)
    for warning in warnings_about(rubric):
        remark(f"Warning: {warning}")
    return rubric


def judge_for(rubric: Rubric, args: Namespace) -> bool:
    """Whether the judge is to be asked. If not, it says why."""
    no_model = None if args.no_judge else why_no_judge(rubric)
    judged = ", ".join(criterion.id for criterion in rubric.judged)
    if no_model:
        remark(f"Not judged: {judged}. {no_model} To leave the judge out, pass --no-judge.")
    elif args.no_judge and judged:
        remark(f"Left out by --no-judge: {judged}.")
    return not (args.no_judge or no_model)


def drafts_in(path: Path, rubric: Rubric) -> list[Row]:
    """The file may be one of test cases, whose lines say more of their subject."""
    rows = rows_at(path, rubric)
    for row in rows:
        with located(row.place):
            subject_in(row, date.today())
            if row.item.draft is None:
                raise BadInput('there is no "draft" to evaluate; `run` has the writer make one')
    return rows


def in_order(
    work: Callable[[Given], Done], rows: Iterable[Given], total: int | None, *, one_by_one: bool = False
) -> Iterator[tuple[Given, Done]]:
    """It reads only a little ahead, so the rows need not fit in memory."""
    at_once = os.environ.get("REVIEWLOOP_CONCURRENCY") or "16"
    if not at_once.isdecimal() or not int(at_once):
        raise BadInput(f'REVIEWLOOP_CONCURRENCY must be a number above zero, not "{at_once}"')
    pool = ThreadPoolExecutor(1 if one_by_one else int(at_once))
    begun = ((row, pool.submit(work, row)) for row in rows)
    try:
        with progress(total) as bar:
            ahead = deque(islice(begun, 8 * int(at_once)))
            while ahead:
                row, future = ahead.popleft()
                ahead.extend(islice(begun, 1))
                done = future.result()
                if sys.stdout.isatty():  # or a result would be printed over it
                    bar.clear()
                yield row, done
                bar.update()
    finally:
        pool.shutdown(cancel_futures=True)


def _drafts(args: Namespace, rubric: Rubric) -> list[Row]:
    if (args.items is None) == (args.draft is None) or ((args.input or args.file) and args.items):
        raise BadInput(
            "Give either an ITEMS file, or --draft FILE with an optional --input FILE and --file FILE."
        )
    if args.items:
        return drafts_in(args.items, rubric)
    try:
        input = json.loads(read_text(args.input)) if args.input else {}
    except (json.JSONDecodeError, RecursionError) as error:
        raise BadInput(f"{args.input}: not JSON: {error}") from None
    return [Row(str(args.draft), Item(input, read_text(args.draft), files=[*map(attachment_at, args.file)]))]


def report(
    name: str, verdict: str, findings: list[Finding], draft: str, errors: list[dict[str, Any]]
) -> None:
    result(f"{name}: {verdict}")
    for line in finding_lines(findings, draft):
        result(line)
    for error in errors:
        result(f"  ? {error['criterion']}: could not be checked: {error['detail']}")


def finding_lines(findings: Iterable[Finding], draft: str) -> Iterator[str]:
    for finding in findings:
        line = "" if finding.start is None else f" (line {len(draft[: finding.start + 1].splitlines())})"
        mark = "x" if finding.severity == "blocker" else "!"
        yield f"  {mark} {finding.criterion}{line}: {finding.detail}\n      {finding.fix}"
