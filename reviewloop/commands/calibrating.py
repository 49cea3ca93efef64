"""`calibrate`, which needs no database."""

from argparse import Namespace
from datetime import date
from difflib import SequenceMatcher

from reviewloop.commands.local import drafts_in, in_order, judge_for, rubric_for
from reviewloop.commands.terminal import json_result, remark, result
from reviewloop.engine.checks.base import shorten
from reviewloop.engine.rubrics.rubric import ErrorKind
from reviewloop.engine.yaml_files.writing import one_line
from reviewloop.runtime.files.items import Row
from reviewloop.runtime.files.subjects import subject_in
from reviewloop.runtime.llm.calling import call_model
from reviewloop.runtime.reviewing import Reviewer, facts_for, never_ask
from reviewloop.runtime.rubric_testing import calibration
from reviewloop.runtime.rubric_testing.calibration import Probe
from reviewloop.runtime.rubric_testing.remedies import remedy_for
from reviewloop.runtime.slow_checks import run_slow_check

_SHOWN = 3


def calibrate(args: Namespace) -> int:
    rubric = rubric_for(args)
    rows = drafts_in(args.items, rubric)
    reviewer = Reviewer(call_model if judge_for(rubric, args) else never_ask, run_slow_check, patient=True)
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

    probed = list(in_order(probe, rows, len(rows)))
    counts = calibration.as_json([one for _, one in probed])
    if args.json:
        json_result(counts)
    else:
        _report(probed, kinds)
    missed = any(count["caught"] < count["planted"] for count in counts["kinds"].values())
    return int(missed or counts["false_alarms"] > 0)


def _report(probed: list[tuple[Row, Probe]], kinds: list[ErrorKind]) -> None:
    probes = [one for _, one in probed]
    scores = {kind: calibration.score(kind, probes) for kind in kinds}
    for kind, score in scores.items():
        by = f" by {', '.join(score.by)}" if score.by else ""
        result(
            f"{kind}: "
            + (f"{score.caught} of {score.planted} caught{by}" if score.planted else "nothing to change")
        )
        if score.untested:
            result(f"  ? {score.untested} untested, since a false alarm below holds the good draft back too")
        misses = [
            (row, copy) for row, one in probed for copy in one.copies if copy.kind == kind and copy.missed
        ]
        for row, copy in misses[:_SHOWN]:
            result(f"  x {row.item.reference or row.place}: {_change(row.item.draft or '', copy.text)}")
        if remedy := remedy_for(kind, probes):
            result(
                f"  {'Try' if remedy.catches is None else 'This catches it'}: {one_line(remedy.criterion)}"
            )
    alarms = [(row, one.reviewed) for row, one in probed if one.false_alarm]
    result(f"false alarms: {len(alarms)} of {len(probed)} good drafts")
    for row, reviewed in alarms:
        result(f"  x {row.item.reference or row.place}: {', '.join(reviewed.failed + reviewed.errored)}")
    if not any(score.caught for score in scores.values()):
        result("This rubric caught nothing.")


def _change(good: str, spoiled: str) -> str:
    old, new = good.split(), spoiled.split()
    changed = [spans for kind, *spans in SequenceMatcher(None, old, new).get_opcodes() if kind != "equal"]
    was, now = (" ".join(words[changed[0][at] : changed[-1][at + 1]]) for at, words in ((0, old), (2, new)))
    was, now = shorten(was), shorten(now)
    return f'"{was}" became "{now}"' if was and now else f'added "{now}"' if now else f'cut "{was}"'
