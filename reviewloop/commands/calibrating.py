"""`calibrate`, which needs no database."""

from argparse import Namespace
from collections.abc import Iterator
from datetime import date

from reviewloop.commands.local import drafts_in, in_order, judge_for, rubric_at
from reviewloop.commands.terminal import json_result, remark, result
from reviewloop.engine.rubrics.rubric import ErrorKind
from reviewloop.engine.yaml_files.writing import one_line
from reviewloop.runtime.files.items import Row
from reviewloop.runtime.files.subjects import subject_in
from reviewloop.runtime.llm.calling import call_model
from reviewloop.runtime.reviewing import Reviewer, facts_for, if_possible, never_ask
from reviewloop.runtime.rubric_testing import calibration
from reviewloop.runtime.rubric_testing.calibration import Probe
from reviewloop.runtime.rubric_testing.remedies import remedy_for
from reviewloop.runtime.slow_checks import run_slow_check

_SHOWN = 3


def calibrate(args: Namespace) -> int:
    rubric = rubric_at(args.rubric)
    rows = drafts_in(args.items, rubric)
    reviewer = live_reviewer(judge=judge_for(rubric, args))
    kinds = [
        kind
        for kind in calibration.relevant_to(rubric)
        if not (args.no_judge and calibration.needs_a_judge(kind, rubric))
    ]
    if left_out := [kind for kind in calibration.KINDS if kind not in kinds]:
        remark(f"Not planted: {', '.join(left_out)}.")

    def probe(row: Row) -> Probe:
        facts = facts_for(rubric, subject_in(row, date.today()))
        return calibration.probe(facts, row.item.draft or "", reviewer, kinds, args.seed).settled()

    probed = [(row.item.reference or row.place, one) for row, one in in_order(probe, rows, len(rows))]
    counts = calibration.as_json([one for _, one in probed])
    if args.json:
        json_result(counts)
    else:
        _report(probed, kinds)
    missed = any(count["caught"] < count["planted"] for count in counts["kinds"].values())
    return int(missed or counts["false_alarms"] > 0)


def live_reviewer(*, judge: bool) -> Reviewer:
    return Reviewer(if_possible(call_model) if judge else never_ask, run_slow_check, patient=True)


def _report(named: list[tuple[str, Probe]], kinds: list[ErrorKind]) -> None:
    for kind in kinds:
        result("\n".join(lines_about(kind, named)))
    alarms = [(name, probe.reviewed) for name, probe in named if probe.false_alarm]
    result(f"false alarms: {len(alarms)} of {len(named)} good drafts")
    for name, reviewed in alarms:
        result(f"  x {name}: {', '.join(reviewed.failed + reviewed.errored)}")
    if not any(copy.caught_by for _, probe in named for copy in probe.copies):
        result("This rubric caught nothing.")


def lines_about(kind: ErrorKind, named: list[tuple[str, Probe]]) -> Iterator[str]:
    """Its score, its first misses and their remedy."""
    probes = [probe for _, probe in named]
    score = calibration.score(kind, probes)
    by = f" by {', '.join(score.by)}" if score.by else ""
    yield f"{kind}: " + (
        f"{score.caught} of {score.planted} caught{by}" if score.planted else "nothing to change"
    )
    if score.untested:
        yield f"  ? {score.untested} untested, since a false alarm holds the good draft back too"
    misses = [
        f"  x {name}: {calibration.change_in(probe.text, copy.text)}"
        for name, probe in named
        for copy in probe.copies
        if copy.kind == kind and copy.missed
    ]
    yield from misses[:_SHOWN]
    if remedy := remedy_for(kind, probes):
        yield f"  {'Try' if remedy.catches is None else 'This catches it'}: {one_line(remedy.criterion)}"
