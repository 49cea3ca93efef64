import sys
from argparse import Namespace

from reviewloop.commands.terminal import remark, result
from reviewloop.driver.vetting import warnings_about
from reviewloop.engine.errors import BadInput
from reviewloop.files.text import read_text
from reviewloop.rubrics.actions import publish
from reviewloop.rubrics.queries import rubric_named


def import_rubric(args: Namespace) -> None:
    source = read_text(args.file)
    try:
        version, new = publish(source, args.note[:500], actor=None)
    except BadInput as error:
        raise error.at(str(args.file)) from None
    for warning in warnings_about(version.rules):
        remark(f"Warning: {warning}")
    result(f"{version.rules.slug} version {version.number} {'published' if new else 'is unchanged'}")


def export_rubric(args: Namespace) -> None:
    sys.stdout.write(rubric_named(args.slug).version.source)
