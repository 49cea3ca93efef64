"""`test`, which needs no database."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from textwrap import indent

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from reviewloop.commands.calibrating import lines_about, live_reviewer
from reviewloop.commands.local import finding_lines, in_order, rubric_at
from reviewloop.commands.terminal import printable, result
from reviewloop.engine.errors import BadInput
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.runtime.files.text import read_text
from reviewloop.runtime.rubric_testing import calibration
from reviewloop.runtime.rubric_testing.case_files import CASES_FILE, WrittenCase, case_in, rows_at
from reviewloop.runtime.rubric_testing.objections import Objection, objections_to
from reviewloop.runtime.rubric_testing.proof import Examiner, Proof, Tested

RUBRIC_FILE = "rubric.yaml"

Verdict = type[Failure | Error | Skipped] | None  # None is a pass
_WORDS: dict[Verdict, str] = {None: "passed", Failure: "failed", Error: "unreadable", Skipped: "skipped"}


@dataclass(frozen=True)
class Entry:
    """One test, as the terminal and JUnit show it."""

    name: str
    verdict: Verdict = None
    lines: list[str] = field(default_factory=list)


def test(args: Namespace) -> int:
    older = _rubric_files(args.against) if args.against else []
    files = [file for folder in args.folders for file in _rubric_files(folder, leaving_out=args.against)]
    by_slug = _by_slug(older) if args.against else None
    gone = by_slug.keys() - _slugs_in(files) if by_slug else set()
    suites = {}
    for file in {file.resolve(): file for file in files}.values():
        try:
            suites[file] = list(_entries(file, by_slug, gone, no_judge=args.no_judge))
        except BadInput as error:
            suites[file] = [Entry("reading the files", Error, str(error).splitlines())]
        _print(file, suites[file])
    entries = [entry for suite in suites.values() for entry in suite]
    result(f"{len(suites)} rubric(s): {_counts(entries)}.")
    if args.junit:
        _write_junit(args.junit, suites)
    verdicts = {entry.verdict for entry in entries}
    return 2 if Error in verdicts else int(Failure in verdicts)


def _rubric_files(folder: Path, leaving_out: Path | None = None) -> list[Path]:
    """Not those in hidden folders such as .venv, nor in an older copy that lies within this one."""
    if not folder.is_dir():
        raise BadInput(f"{folder}: there is no such folder")

    def is_wanted(file: Path) -> bool:
        between = [folder / parent for parent in file.relative_to(folder).parents[:-1]]
        return not any(
            one.name.startswith(".") or (leaving_out and one.samefile(leaving_out)) for one in between
        )

    files = sorted(filter(is_wanted, folder.rglob(RUBRIC_FILE)))
    if not files:
        raise BadInput(f"{folder}: there is no {RUBRIC_FILE} in this folder or below it")
    return files


def _by_slug(files: list[Path]) -> dict[str, Rubric]:
    rubrics: dict[str, Rubric] = {}
    for file in files:
        source = read_text(file)
        try:
            rubric = parse_rubric(source)
        except BadInput as error:
            raise error.at(str(file)) from None
        if rubric.slug in rubrics:
            raise BadInput(f'{file}: another rubric under --against has the slug "{rubric.slug}" too')
        rubrics[rubric.slug] = rubric
    return rubrics


def _slugs_in(files: list[Path]) -> Iterator[str]:
    for file in files:
        with suppress(BadInput):  # its own suite reports that
            yield parse_rubric(read_text(file)).slug


def _entries(
    file: Path, older: dict[str, Rubric] | None, gone: set[str], *, no_judge: bool
) -> Iterator[Entry]:
    rules = rubric_at(file)
    cases = _cases(file.with_name(CASES_FILE), rules)
    examiner = Examiner[WrittenCase](rules, plants=True, current=(older or {}).get(rules.slug))
    live = live_reviewer(judge=not no_judge)
    tested = [one for _, one in in_order(lambda case: examiner.test(case, live), cases, len(cases))]
    proof = Proof(rules, tested, examiner.current, judge_left_out=no_judge)
    objections = objections_to(proof)
    for one in tested:
        yield _of_case(one, [objection for objection in objections if objection.case is one.case])
    if not cases:
        yield Entry(
            "test cases", Skipped, [f"There are none in {file.with_name(CASES_FILE)}, so nothing was tested."]
        )
    elif rules.judged and (no_judge or proof.no_judge):
        why = "--no-judge leaves the judge out." if no_judge else proof.no_judge
        judged = ", ".join(criterion.id for criterion in rules.judged)
        yield Entry("judged criteria", Skipped, [f"Not tested: {judged}. {why}"])
    if cases:
        yield _of_planted(proof)
    if older is not None:
        yield _of_comparison(proof, [objection.what for objection in objections if not objection.case])
    for key, slug in rules.gateway.named_rubrics.items() if rules.gateway else ():
        if slug in gone:
            yield Entry(f"gateway.{key}", Failure, [f'It names "{slug}", which only the older copy has.'])


def _cases(file: Path, rules: Rubric) -> list[WrittenCase]:
    """An export of no cases is an empty file."""
    if not file.exists() or not read_text(file).strip():
        return []
    return [case_in(row, rules, date.today()) for row in rows_at(file, rules)]


def _of_case(tested: Tested[WrittenCase], objections: list[Objection]) -> Entry:
    case = tested.case
    if not objections:
        if tested.needs_the_judge:
            return Entry(case.title, Skipped, ["Only the judge could fail it."])
        return Entry(case.title)
    lines = []
    for objection in objections:
        lines.append(objection.what)
        if objection.planted:
            lines.append(f"  planted: {calibration.change_in(case.draft, objection.planted.text)}")
    lines.append(f"expected: {case.expectation}")
    return Entry(case.title, Failure, [*lines, *finding_lines(tested.reviewed.review.findings, case.draft)])


def _of_planted(proof: Proof[WrittenCase]) -> Entry:
    """A miss fails nothing here. One that the older copy catches fails its case."""
    probes = [(one.case.title, one.probe.settled()) for one in proof.tested if one.probe]
    if not probes:
        return Entry("planted errors", Skipped, ["No case is a good draft, so no error was planted."])
    kinds = calibration.relevant_to(proof.rules)
    scores = {kind: calibration.score(kind, (probe for _, probe in probes)) for kind in kinds}
    words = {"caught": "caught", "missed": "missed", "pending": "not judged", "untested": "untested"}
    counts = {word: sum(getattr(score, name) for score in scores.values()) for name, word in words.items()}
    lines = [", ".join(f"{count} {word}" for word, count in counts.items() if count) or "nothing to change"]
    lines += [line for kind in kinds if scores[kind].missed for line in lines_about(kind, probes)]
    return Entry("planted errors", None, lines)


def _of_comparison(proof: Proof[WrittenCase], objections: list[str]) -> Entry:
    name = "against the older copy"
    if not proof.current:
        return Entry(
            name, Skipped, [f'It has no rubric "{proof.rules.slug}", so there is nothing to compare.']
        )
    harmless = [f"No looser: {change.what}" for change in proof.changes if not change.looser]
    return Entry(name, Failure if objections else None, objections + harmless)


def _counts(entries: list[Entry]) -> str:
    verdicts = [entry.verdict for entry in entries]
    return ", ".join(f"{verdicts.count(one)} {word}" for one, word in _WORDS.items() if one in verdicts)


def _print(file: Path, entries: list[Entry]) -> None:
    result(f"{file}: {_counts(entries)}")
    for entry in entries:
        if entry.lines:
            result(f"  {entry.name}: {_WORDS[entry.verdict]}")
            result(indent("\n".join(entry.lines), "    "))


def _write_junit(path: Path, suites: dict[Path, list[Entry]]) -> None:
    report = JUnitXml("reviewloop")
    for file, entries in suites.items():
        suite = TestSuite(printable(str(file)))
        suite.add_testcases([_as_junit(entry, suite.name) for entry in entries])
        report.add_testsuite(suite)
    report.update_statistics()  # type: ignore[no-untyped-call]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        report.write(str(path))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def _as_junit(entry: Entry, classname: str) -> TestCase:
    case = TestCase(printable(entry.name), classname)
    text = printable("\n".join(entry.lines))
    if entry.verdict:
        verdict = entry.verdict(text.partition("\n")[0])
        verdict.text = text
        case.result = [verdict]
    elif text:
        case.system_out = text
    return case
