"""The `reviewloop` command. A handler is imported only when it runs, so `evaluate` never loads Django."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

from reviewloop.engine.errors import BadInput
from reviewloop.runtime.llm.failures import Blocked

DJANGO_COMMANDS = {
    "check",
    "clearsessions",
    "dbshell",
    "makemigrations",
    "migrate",
    "shell",
    "showmigrations",
}


def main(argv: Sequence[str] | None = None) -> None:
    argv = sys.argv[1:] if argv is None else argv
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewloop.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    try:
        if argv and argv[0] in DJANGO_COMMANDS:
            resolve_name("django.core.management:execute_from_command_line")(["reviewloop", *argv])
        else:
            sys.exit(_run(_parser().parse_args(argv)))
    except (BadInput, Blocked) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as under `| head`
        os._exit(141)


def _run(args: argparse.Namespace) -> int | None:
    if getattr(args, "demo", False):
        resolve_name("reviewloop.commands.demo.folder:use_demo_folder")()
    if not args.database:
        return resolve_name(f"reviewloop.commands.{args.handler}")(args)  # type: ignore[no-any-return]
    with resolve_name("reviewloop.commands.database:opened")():
        resolve_name("reviewloop.core.audit:in_a_command").set(not args.handler.startswith("serving:"))
        return resolve_name(f"reviewloop.commands.{args.handler}")(args)  # type: ignore[no-any-return]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="reviewloop", description="Checks drafts, has them repaired, and escalates."
    )
    parser.add_argument("--version", action="version", version=version("reviewloop"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, module: str, help: str, database: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=help, description=help)
        added.set_defaults(handler=f"{module}:{name}", database=database)
        return added

    serve = command("serve", "serving", "run the web server, a worker and the sweeper")
    serve.add_argument(
        "--demo", action="store_true", help="with examples and sample history, in a folder of its own"
    )
    serve.set_defaults(works=True)
    web = command("web", "serving", "run the web server alone")
    web.set_defaults(handler="serving:serve", works=False, demo=False)
    for listening in (serve, web):
        listening.add_argument("--host", default="127.0.0.1")
        listening.add_argument("--port", type=int, default=8000)
        listening.add_argument("--processes", type=int, default=1, metavar="N", help="one for each core")
    command("worker", "serving", "run a worker and the sweeper")

    evaluate = command("evaluate", "local", "review drafts once, with no database", database=False)
    run = command("run", "local", "run the whole loop, with no database", database=False)
    for local in (evaluate, run):
        local.add_argument("rubric", metavar="RUBRIC", type=Path)
        local.add_argument("items", metavar="ITEMS", type=Path, nargs="?" if local is evaluate else None)
        local.add_argument("--json", action="store_true", help="one line of JSON for each item")
    evaluate.add_argument("--draft", metavar="FILE", type=Path, help="one text, in place of ITEMS")
    evaluate.add_argument("--input", metavar="FILE", type=Path, help="the JSON input that goes with --draft")
    evaluate.add_argument("--file", type=Path, action="append", default=[], help="an attachment for --draft")
    calibrate = command(
        "calibrate", "calibrating", "plant errors in good drafts, and count the catches", database=False
    )
    calibrate.add_argument("rubric", metavar="RUBRIC", type=Path)
    calibrate.add_argument("items", metavar="ITEMS", type=Path, help="good drafts, with their inputs")
    calibrate.add_argument("--json", action="store_true", help="only the counts, as JSON")
    calibrate.add_argument("--seed", type=int, default=0, help="another seed plants other errors")
    replay = command(
        "replay",
        "replaying",
        "review logged conversations as the gateway would, with no database",
        database=False,
    )
    replay.add_argument(
        "rubrics",
        metavar="RUBRICS",
        type=Path,
        help="a gateway rubric, or a folder with it and those that it names",
    )
    replay.add_argument(
        "logs", metavar="LOGS", type=Path, help="JSON Lines: conversations, or requests with responses"
    )
    replay.add_argument("--json", action="store_true", help="one line of JSON for each text or call")
    test = command("test", "testing", "run rubrics against their cases, with no database", database=False)
    test.add_argument("folders", metavar="FOLDER", type=Path, nargs="+", help="searched for rubric.yaml")
    test.add_argument("--junit", metavar="FILE", type=Path, help="also write the results as JUnit XML")
    test.add_argument(
        "--against", metavar="FOLDER", type=Path, help="an older copy: fail where this is looser"
    )
    for judging in (evaluate, calibrate, replay, test):
        judging.add_argument("--no-judge", action="store_true", help="leave the judged criteria out")
    suggest = command("suggest", "suggesting", "work out rubrics from logs, with no database", database=False)
    suggest.add_argument("logs", metavar="LOGS", type=Path, help="as for replay")
    suggest.add_argument("--out", metavar="FOLDER", type=Path, required=True, help="where the rubrics go")
    suggest.add_argument("--policy", metavar="FILE", type=Path, help="a text, for which a model writes rules")
    suggest.add_argument("--locale", default="en-US", help="how the replies write numbers and dates")
    for option, does in (("--changes", "changes something"), ("--reads", "only reads")):
        suggest.add_argument(option, action="append", default=[], metavar="TOOL", help=f"this tool {does}")

    import_rubric = command(
        "import_rubric", "rubrics", "publish a rubric file, if it differs from the current one"
    )
    import_rubric.add_argument("file", metavar="FILE", type=Path)
    import_rubric.add_argument("--note", default="", help="what changed")
    import_rubric.add_argument("--reason", default="", help="why to publish although the gate objects")
    move_rubric = command("move_rubric", "rubrics", "move a rubric, with its runs, to another team")
    move_rubric.add_argument("slug", metavar="SLUG")
    move_rubric.add_argument("--team", required=True, metavar="TEAM")
    move_rubric.add_argument("--together", action="store_true", help="also move what is tied to it")
    import_cases = command("import_cases", "rubrics", "add a file's drafts to a rubric's test cases")
    for named in (
        command("export_rubric", "rubrics", "print a rubric's current version"),
        command("export_cases", "rubrics", "print a rubric's test cases as JSON Lines"),
        command("export_corrections", "rubrics", "print each text that a person changed, as JSON Lines"),
        import_cases,
    ):
        named.add_argument("slug", metavar="SLUG")
    import_cases.add_argument("file", metavar="FILE", type=Path)

    import_pipeline = command(
        "import_pipeline", "pipelines", "publish a pipeline file, if it differs from the current one"
    )
    import_pipeline.add_argument("file", metavar="FILE", type=Path)
    import_pipeline.add_argument("--note", default="", help="what changed")
    command("export_pipeline", "pipelines", "print a pipeline's current version").add_argument(
        "slug", metavar="SLUG"
    )

    submit = command("submit", "submitting", "queue a run for each item")
    submit.add_argument("slug", metavar="SLUG")
    submit.add_argument("items", metavar="ITEMS", type=Path)
    submit.add_argument(
        "--wait", action="store_true", help="wait for a worker to finish them, and print the runs"
    )
    submit.add_argument("--tag", action="append", default=[])
    submit.add_argument("--priority", type=int, default=0)

    add_user = command("add_user", "people", "add a person, or a program as a client")
    add_user.add_argument("name", metavar="NAME")
    add_user.add_argument("--role", required=True, choices=["operator", "manager", "admin", "client"])
    add_user.add_argument("--email", default="", help="for notices and password resets")
    add_user.add_argument(
        "--team", action="append", default=[], help="may be repeated; an admin with none owns all teams"
    )
    command("add_team", "people", "add a team").add_argument("slug", metavar="SLUG")
    add_token = command("add_token", "people", "print a new API token for a user")
    add_token.add_argument("name", metavar="NAME")
    add_token.add_argument("--label", default="", metavar="TEXT", help="what the token is for")
    add_token.add_argument("--days", type=float, help="how long it lasts; without this, until it is revoked")
    add_token.add_argument(
        "--rubric", action="append", default=[], metavar="SLUG", help="limit it to this; may be repeated"
    )
    for of_a_user in (
        command("set_password", "people", "set a password, and end a lockout"),
        command("sign_in_link", "people", "print a link that signs a person in once"),
        command("detach_sign_on", "people", "untie an account from its person at the sign-on provider"),
    ):
        of_a_user.add_argument("name", metavar="NAME")

    add_webhook = command("add_webhook", "operating", "subscribe a URL to events, and print its secret")
    add_webhook.add_argument("url", metavar="URL")
    add_webhook.add_argument("--events", metavar="TYPE,TYPE", help="by default all but run.awaiting_draft")
    for owned in (import_rubric, import_pipeline, add_webhook):
        owned.add_argument("--team", help="whose it is; a new one is otherwise the team default's")
    doctor = command("doctor", "doctor", "check the set-up, and say how to mend it")
    doctor.add_argument("--models", action="store_true", help="also make one small, paid call of each kind")
    backup = command("backup", "operating", "write a consistent copy of the embedded database")
    backup.add_argument("file", metavar="FILE", type=Path)
    erase = command(
        "erase", "operating", "remove every text of a reference, a run or a conversation, for good"
    )
    erase.add_argument("reference", metavar="REFERENCE", nargs="?")
    erase.add_argument("--run", metavar="ID", help="in place of REFERENCE")
    erase.add_argument("--conversation", metavar="ID", help="in place of REFERENCE")
    erase.add_argument("--team", help="without this, in all teams")
    return parser
