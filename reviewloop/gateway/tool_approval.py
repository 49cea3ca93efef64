"""Calls of the tools that a rubric lists. Each is a run, and a reply goes on only if all of its calls do.

One call may rest on another, as a mail that says "refunded" does on the refund.
"""

from collections.abc import Sequence
from dataclasses import replace

from reviewloop.engine.conversation import ToolUse
from reviewloop.engine.data.changes import changes_between
from reviewloop.engine.loop.history import StopReason
from reviewloop.engine.requests.item import storable_tool_name
from reviewloop.engine.requests.request import TOOL_CALL
from reviewloop.gateway.caller import Caller, with_output
from reviewloop.gateway.reply import ProviderReply, as_arguments
from reviewloop.lifecycle import callers
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import RELEASED, Run, Status
from reviewloop.runtime.llm.dialect import Changes


class ToolApproval:
    def __init__(self, reply: ProviderReply, caller: Caller) -> None:
        self._reply = reply
        self._caller = caller
        self.calls: list[ToolUse] = []
        self._surplus: list[ToolUse] = []  # those of a repeat that the first request did not make
        self.runs: list[Run] = []  # one for each of the calls
        self.own: set[int] = set()  # the ids of those that were made for this reply

    def review(self, agent_goes_on: bool, rejected: Sequence[Run]) -> None:
        """A call that a person already has, or has decided, gets no run of its own.

        That is any call of a repeat, one that resumes, and one that was `rejected` earlier in this request.
        """
        reply, request = self._reply, self._reply.request
        pieces = list(reply.pieces_of_calls())
        rubrics = list(map(request.rubric_of, pieces))
        tools = [storable_tool_name(piece.tool) for piece in pieces]
        repeated = callers.calls_repeated(request.key, request.arrived_at, tools)
        decided = [*rejected, *self._to_resume(rubrics)]
        for call, tool, piece, rubric in zip(reply.listed, tools, pieces, rubrics, strict=True):
            if repeated.get(tool):
                run = with_output(request.user, repeated[tool].pop(0).pk)
            elif tool in repeated:
                self._surplus.append(call)
                continue
            elif same := next((one for one in decided if is_of(one, call) and one not in self.runs), None):
                run = same
            else:
                run = self._caller.review(request, rubric, piece, TOOL_CALL, agent_goes_on=agent_goes_on)
                self.own.add(run.pk)
            self.calls.append(call)
            self.runs.append(run)

    def _to_resume(self, rubrics: list[Rubric]) -> list[Run]:
        request = self._reply.request
        conversation = request.belonging.likely() if request.settings.late_approval == "resume" else None
        return callers.calls_to_resume(conversation, rubrics, request.user) if conversation else []

    @property
    def in_the_way(self) -> Run | None:
        """A run that keeps the reply back. One that was refused goes before one that still waits."""
        pairs = zip(self.calls, self.runs, strict=True)
        stopped = [run for call, run in pairs if _released_arguments(call, run) is None]
        return min(stopped, key=lambda run: run.unsettled, default=None)

    @property
    def refused(self) -> list[Run]:
        return [run for run in self.runs if run.status == Status.REJECTED]

    @property
    def needs_a_person(self) -> bool:
        """For a failure, rather than for an approval. An agent must not work its way round that."""
        return any(run.unsettled and run.stop_reason != StopReason.PASSED for run in self.runs)

    def applied_to(self, changes: Changes | None) -> Changes | None:
        """With a call that is not as the model made it, the text goes: it may speak of the old one."""
        arguments = [
            (call.place, released)
            for call, run in zip(self.calls, self.runs, strict=True)
            if (released := _released_arguments(call, run)) and not _is_same(released, call.arguments)
        ]
        if not arguments and not self._surplus:
            return changes
        bare = self._reply.without_other_words()
        return replace(
            bare,
            text="",
            arguments=[*(changes.arguments if changes else ()), *arguments],
            dropped=[*bare.dropped, *(call.place for call in self._surplus)],
        )


def is_of(run: Run, call: ToolUse) -> bool:
    """Whether the run is of that very call, as the model made it or as a person left it."""
    drafts = filter(None, [run.texts.first_draft, run.texts.output])
    return run.tool == storable_tool_name(call.name) and any(
        _is_same(draft, call.arguments) for draft in drafts
    )


def _released_arguments(call: ToolUse, run: Run) -> str | None:
    output = run.texts.output if run.status in RELEASED else None
    return output if output is None or output == call.arguments else as_arguments(call, output)


def _is_same(arguments: str, others: str) -> bool:
    return arguments == others or changes_between(arguments, others) == []
