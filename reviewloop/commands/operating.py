import sqlite3
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from reviewloop.commands.terminal import remark, result
from reviewloop.core.models import DEFAULT_TEAM
from reviewloop.core.teams import known_team
from reviewloop.delivery import actions
from reviewloop.delivery.models import USUAL_EVENTS
from reviewloop.engine.errors import BadInput
from reviewloop.operations import erasure
from reviewloop.operations.finding import Whose
from reviewloop.runtime.outbound import AddressPolicy, parse_url


def add_webhook(args: Namespace) -> None:
    team = known_team(args.team or DEFAULT_TEAM, None)
    events = args.events.split(",") if args.events else USUAL_EVENTS
    result(actions.add_webhook(args.url, events, team, actor=None).secret)
    parts = parse_url(args.url)
    host = parts.hostname or ""
    with suppress(ValueError):  # a name is resolved only when something is sent
        if not AddressPolicy(settings.PRIVATE_HOSTS).allows(
            host, parts.port or 80, "127.0.0.1" if host == "localhost" else host
        ):
            remark(f"Warning: {host} is private. Workers reach it only if REVIEWLOOP_PRIVATE_HOSTS lists it.")


def erase(args: Namespace) -> None:
    result(erasure.erase(Whose(args.reference, args.run, args.conversation, args.team), actor=None).report)


def backup(args: Namespace) -> None:
    if connection.vendor != "sqlite":
        raise BadInput("backup copies the embedded database. For PostgreSQL, use pg_dump.")
    target: Path = args.file
    if target.resolve() == Path(connection.settings_dict["NAME"]).resolve() or target.is_dir():
        raise BadInput(f"{target} is a folder or the live database. Name a file for the copy.")
    partial = target.with_name(f"{target.name}.partial")  # an earlier backup stays whole until this one is
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"{target} cannot be written: {error}") from None
    result(f"Wrote {target}")
