"""Calls of the tools that a rubric lists. Each is a run, and a reply goes on only if all of its calls do.

One call may rest on another, as a mail that says "refunded" does on the refund.
"""

from dataclasses import replace

from reviewloop.engine.conversation import ToolUse
from reviewloop.engine.data.changes import changes_between
from reviewloop.engine.requests.request import TOOL_CALL
from reviewloop.gateway.caller import Caller, settling, with_output
from reviewloop.gateway.reply import ProviderReply, as_arguments
from reviewloop.lifecycle import callers
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Submission
from reviewloop.runs.models import RELEASED, Run
from reviewloop.runtime.llm.dialect import Changes


class ToolApproval:
    def __init__(self, reply: ProviderReply, caller: Caller) -> None:
        self._reply = reply
        self._caller = caller
        self._calls: list[ToolUse] = []
        self._surplus: list[ToolUse] = []  # those of a repeat that the first request did not make
        self.runs: list[Run] = []  # one for each of the calls

    def review(self) -> None:
        """A repeat's calls get no runs of their own. They wait on those that a person already has."""
        reply, request = self._reply, self._reply.request
        rubrics = list(map(reply.rubric_of, reply.listed))
        submissions = list(reply.submissions_of_calls(TOOL_CALL))
        tools = [submission.origin.tool for submission in submissions]
        earlier = callers.calls_repeated(request.key, request.arrived_at, tools)
        for call, tool, rubric, submission in zip(reply.listed, tools, rubrics, submissions, strict=True):
            if tool not in earlier:
                run = self._executed(rubric, submission)
            elif earlier[tool]:
                run = with_output(request.user, earlier[tool].pop(0).pk)
            else:
                self._surplus.append(call)
                continue
            self._calls.append(call)
            self.runs.append(run)

    def _executed(self, rubric: Rubric, submission: Submission) -> Run:
        run = self._caller.new_run(self._reply.request, rubric, submission)
        with self._caller.executing(run, submission, rubric.version.rules) as execution:
            execution.execute()
        return settling(run)

    @property
    def in_the_way(self) -> Run | None:
        """A run that keeps the reply back. One that was refused goes before one that still waits."""
        pairs = zip(self._calls, self.runs, strict=True)
        stopped = [run for call, run in pairs if _released_arguments(call, run) is None]
        return min(stopped, key=lambda run: run.unsettled, default=None)

    def applied_to(self, changes: Changes | None) -> Changes | None:
        """With a call that is not as the model made it, the text goes: it may speak of the old one."""
        arguments = [
            (call.place, released)
            for call, run in zip(self._calls, self.runs, strict=True)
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


def _released_arguments(call: ToolUse, run: Run) -> str | None:
    output = run.texts.output if run.status in RELEASED else None
    return output if output is None or output == call.arguments else as_arguments(call, output)


def _is_same(arguments: str, others: str) -> bool:
    return arguments == others or changes_between(arguments, others) == []
