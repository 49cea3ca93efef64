"""Calls of the tools that a rubric lists. Each is a run, and a reply goes on only if all of its calls do.

One call may rest on another, as a mail that says "refunded" does on the refund.
"""

from dataclasses import dataclass
from typing import Self

from httpx2 import Headers

from reviewloop.core.db import writing
from reviewloop.core.errors import NotFound
from reviewloop.engine.data.changes import changes_between
from reviewloop.engine.exact_json import data_in
from reviewloop.gateway import answers
from reviewloop.gateway.answers import GatewayResponse
from reviewloop.gateway.calls import Call
from reviewloop.gateway.dialect import Json, ToolUse
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions
from reviewloop.runs.models import RELEASED, UNSETTLED, Run
from reviewloop.runtime.llm.relaying import UpstreamResponse


def listed_uses(call: Call, answer: GatewayResponse) -> dict[int, ToolUse]:
    uses = call.dialect.tool_uses(answer.reply) if answer.reply and call.settings.tools else {}
    return {at: use for at, use in uses.items() if use.name in call.settings.tools}


@dataclass
class HeldCalls:
    call: Call
    answer: GatewayResponse  # as it would go, were no call held
    runs: dict[int, Run]  # by the call's position in the reply

    @classmethod
    def submitted(cls, call: Call, answer: GatewayResponse) -> Self:
        uses = listed_uses(call, answer)
        work = {
            at: (_rubric_for(call, use.name), call.submission_of(use, (uses[n] for n in uses if n != at)))
            for at, use in uses.items()
        }
        with writing():
            runs = {
                at: actions.submit(rubric, [one], actor=call.user)[0] for at, (rubric, one) in work.items()
            }
        return cls(call, answer, runs)

    def look(self) -> list[Run]:
        """Those that are worth waiting for: none, once any has been refused."""
        self.runs = {at: Run.find(self.call.user, "texts", pk=run.pk) for at, run in self.runs.items()}
        unreleased = [run for run in self.runs.values() if run.status not in RELEASED]
        return unreleased if all(run.status in UNSETTLED for run in unreleased) else []

    def outcome(self, *, caller_left: bool) -> GatewayResponse:
        self.look()
        runs, reply = list(self.runs.values()), self.answer.reply
        assert reply
        stopped = sorted((run for run in runs if _arguments(run) is None), key=lambda run: run.unsettled)
        if stopped or caller_left:
            actions.note_withheld(runs)
            run, first = (
                [*stopped, *runs][0],
                UpstreamResponse(200, Headers(self.answer.headers), message=reply),
            )
            return answers.unreleased(self.call, run, first).about(run, run.status)
        edited = {
            at: arguments
            for at, run in self.runs.items()
            if changes_between(run.texts.first_draft, run.texts.output) != []
            and (arguments := _arguments(run)) is not None
        }
        # Written anew even if nothing changed, so that the application reads just what was checked.
        reply = self.call.dialect.calling_with(edited, reply) if edited else reply
        return answers.replying(self.call, reply, self.answer.headers).about(runs[0], runs[0].status)


def _arguments(run: Run) -> Json | None:
    released = data_in(run.texts.output) if run.status in RELEASED else None
    return released if isinstance(released, dict) else None


def _rubric_for(call: Call, tool: str) -> Rubric:
    try:
        own = Rubric.of_team(call.settings.tools[tool], call.rubric.team_id)
        return Rubric.named(own.slug, call.user)  # the token may be limited
    except NotFound as error:
        raise NotFound(f"The model called {tool}, which cannot be reviewed: {error}") from None
