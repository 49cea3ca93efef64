"""The review of what a reply says beside its draft, such as a link's title or a block that is not known."""

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.engine.loop.rules import why_held
from reviewloop.gateway.reply import ProviderReply
from reviewloop.runs.billing.brakes import Meter
from reviewloop.runtime.reviewing import Reviewer, facts_for, promptly
from reviewloop.runtime.slow_checks import run_slow_check


def review(reply: ProviderReply, meter: Meter) -> bool:
    """Whether they may go out. If not, the audit log says why."""
    objections = _objections(reply, meter)
    if objections:
        slug = reply.request.rubric.slug
        subject = f"{slug}: {', '.join(objections)}"
        with writing(durable=False):
            audit.record("gateway.left_out", actor=reply.request.user, rubric=slug, subject=subject)
    return not objections


def _objections(reply: ProviderReply, meter: Meter) -> list[str]:
    if reply.hides_a_listed_call:
        return ["a listed tool's call"]
    facts = facts_for(reply.request.rubric.version.rules, reply.piece_of_other_words().subject)
    results = Reviewer(promptly(meter), run_slow_check)(facts, reply.other_words).review.results
    held = ["hold_when"] if why_held(facts, reply.other_words) else []
    return [result.criterion for result in results if result.blocks] + held
