import sys
from argparse import Namespace

from reviewloop.commands.terminal import result
from reviewloop.core.teams import known_team
from reviewloop.engine.errors import BadInput
from reviewloop.pipelines import versions
from reviewloop.pipelines.models import Pipeline
from reviewloop.runtime.files.text import read_text


def import_pipeline(args: Namespace) -> None:
    source = read_text(args.file)
    team = args.team and known_team(args.team, None)
    try:
        version, new = versions.save(source, args.note[:500], team=team, actor=None)
    except BadInput as error:
        raise error.at(str(args.file)) from None
    result(f"{version.rules.slug} version {version.number} {'published' if new else 'is unchanged'}")


def export_pipeline(args: Namespace) -> None:
    sys.stdout.write(Pipeline.named(args.slug, None).version.source)
