"""Rubrics and their test cases, to and from files."""

import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor

from escalations import corrections
from reviewloop.commands.terminal import progress, remark, result
from reviewloop.core.db import release_connection
from reviewloop.core.teams import known_team
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.actions import warnings_in_service
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.brakes import Braked, CallContext, Meter
from reviewloop.runs.models import Spend
from reviewloop.runtime.files.text import read_bytes, read_text
from reviewloop.runtime.reviewing import Reviewer, if_possible
from reviewloop.runtime.slow_checks import run_slow_check
from reviewloop.studio import cases
from reviewloop.studio.execution import CALLS_AT_ONCE
from reviewloop.studio.gate import Gate, Stopped
from reviewloop.studio.models import Case
from reviewloop.studio.moving import Move


def import_rubric(args: Namespace) -> int:
    source = read_text(args.file)
    team = args.team and known_team(args.team, None)
    try:
        gate = Gate(source, team)
    except BadInput as error:
        raise error.at(str(args.file)) from None
    for warning in warnings_in_service(gate.rules):
        remark(f"Warning: {warning}")
    if not gate.changes_nothing:
        _run_tests(gate)
    try:
        version, new = gate.publish(args.note[:500], args.reason, actor=None)
    except Stopped as objections:
        remark(f"{objections}\n{args.file} was not published. To publish it anyway, give a --reason.")
        return 1
    result(f"{gate.rules.slug} version {version.number} {'published' if new else 'is unchanged'}")
    return 0


def move_rubric(args: Namespace) -> None:
    move = Move.of(Rubric.named(args.slug, None), known_team(args.team, None))
    if move.rubric.team_id == move.team:
        return result(f"{args.slug} is in the team {move.team} already.")
    consequences = "\n".join(filter(None, move.consequences))
    if move.tied and not args.together:
        raise BadInput(f"{consequences}\nNothing was moved. To move them all, add --together.")
    move.make(actor=None)
    return result(f"Moved {args.slug} to the team {move.team}.\n{consequences}")


def export_rubric(args: Namespace) -> None:
    sys.stdout.write(Rubric.named(args.slug, None).version.source)


def import_cases(args: Namespace) -> None:
    rubric = Rubric.named(args.slug, None)
    read = cases.from_file(str(args.file), read_bytes(args.file), rubric.version.rules)
    cases.add(rubric.slug, read, actor=None)
    result(f"{rubric.slug} has {Case.objects.filter(slug=rubric.slug).count()} test case(s)")


def export_cases(args: Namespace) -> None:
    sys.stdout.writelines(cases.as_lines(Case.objects.filter(slug=Rubric.named(args.slug, None).slug)))


def export_corrections(args: Namespace) -> None:
    sys.stdout.writelines(corrections.export(Rubric.named(args.slug, None), actor=None))


def _run_tests(gate: Gate) -> None:
    meter = Meter(
        CallContext(), Spend.Kind.STUDIO, gate.current.rubric_id if gate.current else None, team=gate.team
    )

    def test(case: Case) -> None:
        gate.examiner.test(case, Reviewer(if_possible(meter), run_slow_check, patient=True))
        release_connection()

    if not (stored := gate.cases()):
        return
    if calls := gate.examiner.prove(stored).estimate.calls:
        remark(f"Asking the judge about {calls} draft(s).")
    pool = ThreadPoolExecutor(CALLS_AT_ONCE)
    try:
        with progress(len(stored)) as bar:
            for _ in pool.map(test, stored):
                bar.update()
    except Braked as brake:  # the gate objects to what is left untested, and a reason can still overrule it
        remark(str(brake))
    finally:
        pool.shutdown(cancel_futures=True)
    if gate.proof.no_judge:
        remark(f"The judged criteria were not tested. {gate.proof.no_judge}")
