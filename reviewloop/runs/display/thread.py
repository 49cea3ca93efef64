"""A conversation for people to read: what was said and called, in order, with each turn's verdict."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from django.db.models import F

from reviewloop.conversations.turns import Reader
from reviewloop.engine.checks.base import shorten
from reviewloop.engine.data.fields import Fields
from reviewloop.engine.exact_json import data_in
from reviewloop.engine.loop.history import StopReason
from reviewloop.engine.loop.prompts import as_json
from reviewloop.engine.reviews import results
from reviewloop.runs.display.plain import plain_finding
from reviewloop.runs.models import RELEASED, Finding, Round, Run, Status


@dataclass
class Entry:
    """A message, or a tool call if it has a `tool`."""

    role: str
    text: str = ""
    tool: str = ""
    arguments: Any = None
    call: dict[str, Any] | None = field(
        default=None, compare=False
    )  # as a later turn has it, with its result
    run: Run | None = field(default=None, compare=False)  # that reviewed it
    findings: list[results.Finding] = field(default_factory=list, compare=False)

    @property
    def verdict(self) -> tuple[str, str]:
        """A chip's kind, and its words."""
        assert self.run
        run = self.run
        if run.stop_reason == StopReason.AGENT_TOLD:
            return run.status, "refused, agent told"
        if run.status == Status.OBSERVED and run.stop_reason == StopReason.PASSED:
            return ("escalated", "would be held") if run.stop_detail else ("passed", "would pass")
        if run.status == Status.OBSERVED:
            return "failed", "would be stopped"
        if run.status in RELEASED and run.withheld:
            return run.status, f"{run.status}, not handed over"
        revised = f" in round {run.best_round}" if run.status == Status.PASSED and run.best_round != 1 else ""
        return run.status, run.status.replace("_", " ") + revised

    @property
    def line(self) -> str:
        """A call's arguments, in short."""
        if not isinstance(self.arguments, dict):
            return shorten(str(self.arguments or ""), 120)
        said = (
            f"{name} {part if isinstance(part, str) else as_json(part)}"
            for name, part in self.arguments.items()
        )
        return shorten(", ".join(said), 120)


def entries_in(input: dict[str, Any]) -> list[Entry]:
    """None unless its `messages` have the gateway's shape."""
    messages, calls = input.get("messages"), input.get("calls")
    if not _are_all(messages, {"role", "text"}):
        return []
    placed = [
        ((at, 1), Entry(str(one["role"]), str(one["text"]).strip())) for at, one in enumerate(messages or ())
    ]
    for call in (calls or ()) if has_calls(input) else ():
        placed.append(((call["turn"], 0), Entry("assistant", "", str(call["tool"]), call["arguments"], call)))
    return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]


def has_calls(input: dict[str, Any]) -> bool:
    calls = input.get("calls")
    fit = _are_all(calls, {"tool", "arguments", "result", "failed", "turn"})
    return fit and all(isinstance(call["turn"], int) for call in calls or ())


def with_verdicts(runs: list[Run]) -> list[Entry]:
    """Each run comes after what is new in its input. Its text is not shown again as a later one's history."""
    thread: list[Entry] = []
    before: list[Entry] = []
    awaited: list[Entry] = []
    for run, history, reviewed in _read(runs):
        if run.is_users_text:  # which its own input ends with
            history, reviewed.role = history[:-1], "user"
        pairs = enumerate(zip(history, before, strict=False))
        shown = next((at for at, (entry, earlier) in pairs if entry != earlier), len(before))
        for entry in history[shown:]:
            if same := _shown_as(entry, awaited):
                same.call = entry.call
                awaited = [one for one in awaited if one is not same]
            else:
                thread.append(entry)
        before = history or before
        thread.append(reviewed)
        awaited.append(reviewed)
    return thread


def _shown_as(entry: Entry, awaited: list[Entry]) -> Entry | None:
    """A user's text that was not released comes back as a note."""
    same = (one for one in reversed(awaited) if one == entry)
    removed = (one for one in awaited if one.role == entry.role == "user")
    return next(chain(same, removed), None)


def _read(runs: list[Run]) -> Iterator[tuple[Run, list[Entry], Entry]]:
    """Each with its history, and the entry of its own text."""
    best = F("run__best_round")
    drafts = dict(Round.objects.filter(run__in=runs, number=best).values_list("run", "draft"))
    findings = defaultdict(list)
    for row in Finding.objects.filter(run__in=runs, round=best, refuted=False).order_by("pk"):
        shown = {name: getattr(row, name) for name in ("criterion", "severity", "detail", "field")}
        findings[row.run_id].append(results.Finding(**shown))
    reader = Reader()
    histories = [entries_in(run.texts.input_by(reader)) for run in reversed(runs)]  # the last has most turns
    for run, history in zip(runs, reversed(histories), strict=True):
        text = (run.texts.output or drafts.get(run.pk) or run.texts.first_draft or "").strip()
        arguments = data_in(text, parse_float=float)
        entry = (
            Entry("assistant", "", run.tool, text if arguments is None else arguments)
            if run.tool
            else Entry("assistant", text)
        )
        fields = Fields(text if findings[run.pk] else "")
        entry.run = run
        entry.findings = [plain_finding(one, run.version.rules, fields) for one in findings[run.pk]]
        yield run, history, entry


def _are_all(entries: Any, keys: set[str]) -> bool:
    return isinstance(entries, list) and all(isinstance(one, dict) and one.keys() == keys for one in entries)
