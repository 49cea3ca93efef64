import os
import sys
from argparse import Namespace
from getpass import getpass

from reviewloop.commands.terminal import result
from reviewloop.core import actions
from reviewloop.core.models import Role
from reviewloop.engine.errors import BadInput


def add_user(args: Namespace) -> None:
    password = None if args.role == Role.CLIENT else _password()
    user = actions.add_user(args.name, args.role, password, args.email, actor=None)
    result(f"Added {user} as {user.role}.")


def set_password(args: Namespace) -> None:
    actions.set_password(actions.user_named(args.name), _password(), actor=None)
    result(f"Set the password of {args.name}.")


def add_token(args: Namespace) -> None:
    result(actions.add_token(actions.user_named(args.name), args.label, actor=None))


def _password() -> str:
    if password := os.environ.get("REVIEWLOOP_PASSWORD"):
        return password
    if not sys.stdin.isatty():
        raise BadInput("There is no terminal to ask for the password. Set REVIEWLOOP_PASSWORD.")
    if (password := getpass()) != getpass("Again: "):
        raise BadInput("The two passwords differ.")
    return password
