"""Rubrics and their test cases, to and from files."""

import sys
from argparse import Namespace

from escalations import corrections
from reviewloop.commands.terminal import progress, remark, result
from reviewloop.core.teams import known_team
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.runtime.files.text import read_text
from reviewloop.studio import cases
from reviewloop.studio.gate import MAX_NOTE, Gate, Stopped
from reviewloop.studio.models import Case
from reviewloop.studio.moving import Move


def import_rubric(args: Namespace) -> int:
    source = read_text(args.file)
    team = args.team and known_team(args.team, None)
    try:
        gate = Gate(source, team)
    except BadInput as error:
        raise error.at(str(args.file)) from None
    _ask(gate)
    for warning in gate.warnings:
        remark(f"Warning: {warning}")
    try:
        version, new = gate.publish(args.note[:MAX_NOTE], args.reason, actor=None)
    except Stopped as objections:
        remark(str(objections))
        if gate.changes_nothing:
            remark(f"{args.file} is the current version already, and does not pass its tests.")
        else:
            remark(f"{args.file} was not published. To publish it anyway, give a --reason.")
        return 1
    for change in gate.proof.changes:
        remark(change.what)
    result(f"{gate.rules.slug} version {version.number} {'published' if new else 'is unchanged'}")
    return 0


def move_rubric(args: Namespace) -> None:
    move = Move.of(Rubric.named(args.slug, None), known_team(args.team, None))
    if move.rubric.team_id == move.team:
        return result(f"{args.slug} is in the team {move.team} already.")
    consequences = "\n".join(move.consequences)
    if move.tied and not args.together:
        raise BadInput(f"{consequences}\nNothing was moved. To move them all, add --together.")
    move.make(actor=None)
    return result(f"Moved {args.slug} to the team {move.team}.\n{consequences}")


def export_rubric(args: Namespace) -> None:
    sys.stdout.write(Rubric.named(args.slug, None).version.source)


def import_cases(args: Namespace) -> None:
    rubric = Rubric.named(args.slug, None)
    read = cases.from_path(args.file, rubric.version.rules)
    cases.add(rubric.slug, read, actor=None)
    result(f"{rubric.slug} has {Case.objects.filter(slug=rubric.slug).count()} test case(s)")


def export_cases(args: Namespace) -> None:
    sys.stdout.writelines(cases.as_lines(Case.objects.filter(slug=Rubric.named(args.slug, None).slug)))


def export_corrections(args: Namespace) -> None:
    sys.stdout.writelines(corrections.export(Rubric.named(args.slug, None), actor=None))


def _ask(gate: Gate) -> None:
    stored = gate.cases()
    if calls := gate.examiner.prove(stored).estimate.calls:
        remark(f"Asking the judge about {calls} draft(s).")
    with progress(len(stored)) as bar:
        gate.ask(after_each=bar.update)
