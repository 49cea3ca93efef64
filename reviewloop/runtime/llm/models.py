"""Which model a rubric, or else the settings, name, and whether it can be asked."""

import os
from collections.abc import Callable
from importlib.util import find_spec

from reviewloop.engine.loop.history import Role
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runtime.llm.account import VENDORS, Account, account_for, vendor_and_name
from reviewloop.runtime.llm.failures import Blocked

# Takes a request and a timeout in seconds. Raises ModelFailure.
Ask = Callable[[Request, float], Reply]


def model_name(role: Role, named: str | None) -> str:
    if role == Role.WRITER:
        return named or os.environ.get("REVIEWLOOP_WRITER_MODEL") or "claude-sonnet-5-6"
    return named or os.environ.get("REVIEWLOOP_JUDGE_MODEL") or "claude-opus-5-6"


def models_of(rubric: Rubric) -> dict[Role, str]:
    named: dict[Role, str | None] = {}
    if rubric.writer:
        named[Role.WRITER] = rubric.writer.model
    if rubric.judged:
        named[Role.JUDGE] = rubric.judge.model
        if rubric.judge.cross_review:
            named[Role.CROSS_REVIEWER] = rubric.judge.cross_review_model or rubric.judge.model
    return {role: model_name(role, name) for role, name in named.items()}


def usable_account(vendor: str, provider: str | None = None) -> Account:
    """Raises Blocked."""
    account = account_for(vendor, provider)
    if account is None and provider:
        raise Blocked(f'REVIEWLOOP_CONFIG names no provider "{provider}".')
    if account is None:
        raise Blocked(f"No model is set. Set {VENDORS[vendor].to_set}.")
    if account.fault:
        raise Blocked(account.fault)
    return account


def account_of(model: str) -> Account:
    """For a call through the vendor's SDK. Raises Blocked."""
    vendor, _ = vendor_and_name(model)
    account = usable_account(vendor)
    if (extra := VENDORS[vendor].extra) and not _is_installed(extra[1]):
        lacking = f'the "{extra[0]}" extra of reviewloop, which is not installed'
        raise Blocked(f"Models named {vendor.lower()}:... need {lacking}.")
    return account


def why_unavailable(*models: str) -> str | None:
    try:
        for model in models:
            account_of(model)
    except Blocked as why:
        return str(why)
    return None


def can_ask(request: Request) -> bool:
    return why_unavailable(model_name(request.role, request.use.model)) is None


def why_no_judge(rubric: Rubric) -> str | None:
    return why_unavailable(*(model for role, model in models_of(rubric).items() if role != Role.WRITER))


def _is_installed(module: str) -> bool:
    return bool(find_spec(module.partition(".")[0]) and find_spec(module))
