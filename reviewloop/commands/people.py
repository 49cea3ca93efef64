import os
import sys
from argparse import Namespace
from getpass import getpass

from django.conf import settings

from reviewloop.commands.terminal import result
from reviewloop.core import actions, teams
from reviewloop.core.models import Role
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.signing_in import accounts, links


def add_user(args: Namespace) -> None:
    password = _password() if settings.PASSWORDS and args.role != Role.CLIENT else None
    user = actions.add_user(args.name, args.role, password, args.email, args.team, actor=None)
    result(f"Added {user} as {teams.standing(user)}.")


def add_team(args: Namespace) -> None:
    result(f"Added the team {teams.add_team(args.slug, actor=None)}.")


def sign_in_link(args: Namespace) -> None:
    result(links.link_for(actions.user_named(args.name)))


def detach_sign_on(args: Namespace) -> None:
    accounts.detach(actions.user_named(args.name))
    result(f"{args.name} is no longer tied to anyone at the sign-on provider.")


def set_password(args: Namespace) -> None:
    actions.set_password(actions.user_named(args.name), _password(), actor=None)
    result(f"Set the password of {args.name}.")


def add_token(args: Namespace) -> None:
    user = actions.user_named(args.name)
    slugs = [Rubric.named(slug, user).slug for slug in args.rubric]
    result(actions.add_token(user, args.label, args.days, slugs, actor=None))


def _password() -> str:
    if password := os.environ.get("REVIEWLOOP_PASSWORD"):
        return password
    if not sys.stdin.isatty():
        raise BadInput("There is no terminal to ask for the password. Set REVIEWLOOP_PASSWORD.")
    if (password := getpass()) != getpass("Again: "):
        raise BadInput("The two passwords differ.")
    return password
