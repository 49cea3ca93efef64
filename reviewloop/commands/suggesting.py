"""`suggest`: a folder of rubrics from a team's logs and its policy, with no database."""

import re
import sys
from argparse import Namespace
from pathlib import Path

from reviewloop.commands.terminal import remark, result
from reviewloop.engine.errors import BadInput
from reviewloop.engine.errors import suggest as did_you_mean
from reviewloop.engine.loop.history import History
from reviewloop.runtime.config import current_config
from reviewloop.runtime.conversations.logs import lines_in, read_logs
from reviewloop.runtime.files.text import read_text
from reviewloop.runtime.llm.calling import call_model
from reviewloop.runtime.llm.failures import Blocked
from reviewloop.runtime.llm.prices import Prices
from reviewloop.runtime.suggesting import proposing, rubric_files
from reviewloop.runtime.suggesting.policy import Policy
from reviewloop.runtime.suggesting.suggestions import Report, Suggester, Suggestion
from reviewloop.runtime.suggesting.traffic import Traffic
from reviewloop.runtime.suggesting.trying import Written


def suggest(args: Namespace) -> int:
    current_config()
    _make_room(args.out)
    policy = args.policy and Policy(read_text(args.policy))
    if policy and (why := proposing.why_no_model()):
        raise BadInput(f"--policy needs a model. {why}")
    traffic = Traffic(read_logs(str(args.logs), lines_in(args.logs)), args.locale)
    for tool in {*args.changes, *args.reads}.difference(traffic.tools):
        raise BadInput(f'The logs have no call of "{tool}"{did_you_mean(tool, traffic.tools)}')
    for fault in traffic.faults:
        remark(fault)
    suggester = Suggester(traffic)
    report = suggester.report()
    is_whole = not policy or _add_rules_for(policy, suggester, report)

    guessed = {target.tool for target in report.targets if target.changes}
    changing = guessed.difference(args.reads).union(args.changes)
    kept = rubric_files.kept(report.suggestions, changing)
    slug = re.sub("[^a-z0-9]+", "-", args.out.resolve().name.lower()).strip("-")[:64] or "agent"
    gateway = rubric_files.new_gateway(slug, slug, report, rubric_files.ANY_MODEL)
    rubrics = rubric_files.as_rubrics(report, kept, gateway)
    _write(rubrics, args.out)

    _print(report, kept, changing)
    if policy:
        result("\nNo rule covers these sentences of the policy:")
        for sentence in policy.not_among(one.quote for one in kept) or ["(none)"]:
            result(f"  {sentence}")
    unread = f" {report.unread:,} line(s) could not be read." if report.unread else ""
    result(f"\nWrote {len(kept)} suggestions into {len(rubrics)} rubric(s) under {args.out}.{unread}")
    return 2 if report.unread else int(not is_whole)


def _add_rules_for(policy: Policy, suggester: Suggester, report: Report) -> bool:
    """Whether every section was done. What was paid for is kept either way."""
    price = proposing.price_of(policy, report, Prices())
    cost = "at an unknown price" if price.usd is None else f"about ${price.usd:,.2f}"
    remark(f"The policy takes up to {price.calls:,} model calls, {cost}.")
    if sys.stdin and sys.stdin.isatty() and input("Go on? [y/N] ").strip().lower() not in ("y", "yes"):
        return False
    for number, section in enumerate(policy.sections, 1):
        remark(f"Part {number} of {len(policy.sections)} of the policy.")
        try:
            report.suggestions += proposing.propose(
                policy, section, suggester, report, history=History(None), ask=call_model, patient=True
            )
        except (BadInput, Blocked) as error:
            remark(str(error))
            return False
    return True


def _make_room(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror}") from None
    if there := next(folder.rglob("*.y*ml"), None):
        raise BadInput(
            f"{folder} already has {there.name}, which may be someone's work. Name another folder."
        )


def _write(rubrics: list[Written], folder: Path) -> None:
    try:
        for rubric in rubrics:
            (folder / rubric["slug"]).mkdir(exist_ok=True)
            (folder / rubric["slug"] / "rubric.yaml").write_text(rubric_files.as_source(rubric), "utf-8")
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}") from None


def _print(report: Report, kept: list[Suggestion], changing: set[str]) -> None:
    for target in report.targets:
        does = "changes something" if target.tool in changing else "only reads"
        result(f"\n{target.title} ({target.extent}){f': it {does}' if target.is_one_tool else ''}")
        for one in (one for one in kept if one.tool == target.tool):
            result(f"  + {one.name}{', as a warning' if one.is_warning else ''}. {one.record}")
            for sentence in one.quote.splitlines():
                result(f"      Policy: {sentence}")
            for stop in one.evidence.stops if one.evidence else ():
                result(f"      {stop.turn}: {stop.why}")
    if any(target.is_one_tool for target in report.targets):
        result(
            "\nWhat a tool does is guessed from its name. Correct that with --changes TOOL or --reads TOOL."
        )
    if left_out := [one for one in report.suggestions if one.left_out]:
        result("\nLeft out:")
    for one in left_out:
        result(f"  - {one.tool or 'Replies'}: {one.name}: {one.left_out}. {one.record}".rstrip())
