"""Tries each candidate on the logs, and keeps what nearly always holds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain, groupby, islice
from random import Random
from statistics import fmean
from typing import Any, Self

from reviewloop.engine.checks.base import shorten
from reviewloop.engine.exact_json import data_in
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.requests.conversation_input import abridged
from reviewloop.engine.requests.item import size_of
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.yaml_files.writing import as_yaml
from reviewloop.runtime.rubric_testing.track_record import TrackRecord
from reviewloop.runtime.suggesting import for_replies
from reviewloop.runtime.suggesting.candidates import MAY_STOP_CALLS, Candidate, Kind, no_invented_id
from reviewloop.runtime.suggesting.customers_words import CustomersWords
from reviewloop.runtime.suggesting.for_calls import Calls
from reviewloop.runtime.suggesting.proposed_rules import outline_of
from reviewloop.runtime.suggesting.shapes import Seen, Shape, shape_of
from reviewloop.runtime.suggesting.tool_names import looks_like_a_change
from reviewloop.runtime.suggesting.traffic import OTHER_TOOLS, REPLIES, Traffic, conversations_in
from reviewloop.runtime.suggesting.trying import Target, Written

MOST_PLANTED = 30  # for each candidate
MUST_CATCH = 0.5  # of those
MAY_STOP = 0.05  # of a target's turns
MAY_STOP_AS_ESSENTIAL = 0.1  # of the replies, or of all calls
# Of all turns, by all blockers together. Ids and amounts go first, and the rest leave room for new traffic.
MAY_STOP_IN_ALL = 0.05
MAY_STOP_WITH_THE_REST = 0.025
MANY = 10  # conversations
_SHOWN_STOPS = 5
_EXCERPT = 200  # characters


@dataclass(frozen=True)
class Stop:
    turn: str
    why: str
    excerpt: str


@dataclass(frozen=True)
class Evidence:
    """Its `stops` quote customers, so it never goes into a rubric."""

    examined: int
    stopped: int
    stops: list[Stop]  # the first few
    planted: int
    caught: int

    @classmethod
    def of(cls, record: TrackRecord, target: Target) -> Self:
        drafts = {turn.name: turn.draft for turn in target.turns}
        stops = []
        for name, result in record.stopped[:_SHOWN_STOPS]:
            finding = result.findings[0] if result.findings else Finding(result.note)
            start = max((finding.start or 0) - _EXCERPT // 2, 0)
            excerpt = ("…" if start else "") + shorten(drafts[name][start:], _EXCERPT)
            stops.append(Stop(name, shorten(finding.detail, _EXCERPT), excerpt))
        planted = len(record.caught) + len(record.missed)
        return cls(record.examined, len(record.stopped), stops, planted, len(record.caught))


@dataclass(frozen=True)
class Suggestion:
    tool: str
    criterion: Written
    evidence: Evidence | None  # None for a proposed rule that was left out
    is_hold: bool = False  # then its `that` is for `hold_when`
    needs_a_change: bool = False
    left_out: str = ""  # why it is not suggested after all

    @property
    def name(self) -> str:
        return str(self.criterion["name"])

    @property
    def key(self) -> str:
        """The same for the same rule, so that a page's ticks outlast further suggestions."""
        return sha256(f"{self.tool} {self.name} {self.as_written}".encode()).hexdigest()[:16]

    @property
    def quote(self) -> str:
        return str(self.criterion.get("policy", ""))

    @property
    def is_warning(self) -> bool:
        return self.criterion.get("severity") == "warning"

    @property
    def as_written(self) -> str:
        """What it would add to a rubric's file, less what is shown beside it."""
        rule = {key: part for key, part in self.criterion.items() if key not in ("id", "name", "policy")}
        return as_yaml({"hold_when": rule["that"]} if self.is_hold else rule)

    @property
    def record(self) -> str:
        if (evidence := self.evidence) is None:
            return ""
        verb = "held" if self.is_hold else "flagged" if self.is_warning else "stopped"
        return (
            f"Examined {evidence.examined:,}, would have {verb} {evidence.stopped:,}. "
            f"Catches {evidence.caught} of {evidence.planted} planted."
        )


@dataclass
class Summary:
    """Of one target's turns."""

    tool: str
    format: str
    turns: int
    tried: int  # of those

    @property
    def changes(self) -> bool:
        return self.is_one_tool and looks_like_a_change(self.tool)

    @property
    def extent(self) -> str:
        if self.tool == OTHER_TOOLS:
            return f"tried on {self.tried:,} calls of all tools"
        return f"{self.turns:,} logged" + (f", {self.tried:,} tried" if self.tried < self.turns else "")

    @property
    def is_one_tool(self) -> bool:
        return _is_one_tool(self.tool)

    @property
    def title(self) -> str:
        return {REPLIES: "Replies", OTHER_TOOLS: "Any other tool"}.get(self.tool, self.tool)


@dataclass
class Report:
    locale: str
    targets: list[Summary]
    suggestions: list[Suggestion]
    unread: int  # lines of the logs
    faults: list[str]  # of the first of those
    tools: dict[str, Any]  # what a model is shown of each
    turn_characters: int  # of a usual turn with its input, for the price of judging one


@dataclass(frozen=True, eq=False)
class _Tried:
    target: Target
    candidate: Candidate
    record: TrackRecord

    @property
    def is_essential(self) -> bool:
        return self.candidate.kind is Kind.ESSENTIAL

    @property
    def only_warns(self) -> bool:
        if self.candidate.kind is Kind.HABIT:
            return conversations_in(self.target.turns) < MANY
        return self.candidate.kind is Kind.BROAD and bool(self.record.stopped)

    @property
    def fault(self) -> str:
        record = self.record
        may_stop = MAY_STOP
        if self.is_essential:
            may_stop = MAY_STOP_CALLS if _is_one_tool(self.target.tool) else MAY_STOP_AS_ESSENTIAL
        if not record.examined:
            return "it finds nothing to examine"
        if record.earns_an_offer(must_catch=MUST_CATCH, may_stop=may_stop):
            return ""
        return (
            "it would stop too many"
            if len(record.stopped) > may_stop * record.sound
            else "it catches too few"
        )

    def as_suggestion(self, left_out: str) -> Suggestion:
        candidate = self.candidate
        return Suggestion(
            self.target.tool,
            candidate.criterion | ({"severity": "warning"} if self.only_warns else {}),
            Evidence.of(self.record, self.target),
            is_hold=candidate.kind is Kind.HOLD,
            needs_a_change=candidate.needs_a_change,
            left_out=left_out,
        )


class Suggester:
    def __init__(self, traffic: Traffic) -> None:
        self.traffic = traffic
        self.customers = CustomersWords(traffic)
        tools = [REPLIES, *traffic.tools]
        # A listed call is no structured answer, so a pattern for all tools would take those away.
        if traffic.tools and not traffic.has_structured_answers:
            tools.append(OTHER_TOOLS)
        self.targets = {tool: self._target(tool) for tool in tools}

    def report(self) -> Report:
        traffic = self.traffic
        tried = [one for target in self.targets.values() for one in self._try(target)]
        summaries = [
            Summary(tool, target.format, traffic.counts[tool], len(target.turns))
            for tool, target in self.targets.items()
        ]
        tools = {
            tool: {
                "arguments": outline_of(self.arguments_of(tool), self.customers),
                "result": outline_of(self.results_of(tool), self.customers),
            }
            for tool in traffic.tools
        }
        size = fmean(
            size_of(abridged(turn.input)) for turns in traffic.turns.values() for turn in turns[-50:]
        )
        suggestions = self._decide(tried)
        return Report(
            traffic.locale, summaries, suggestions, traffic.unread, traffic.faults, tools, round(size)
        )

    def arguments_of(self, tool: str) -> Shape:
        turns = self.traffic.turns_of(tool)
        return shape_of([Seen(turn, data_in(turn.draft)) for turn in turns], self.customers)

    def results_of(self, tool: str) -> Shape:
        seen: dict[int, Seen] = {}  # by identity, since each later turn has a result again
        for turn in chain.from_iterable(self.traffic.turns.values()):
            results = (call["result"] for call in turn.input["calls"] if call["tool"] == tool)
            seen |= {id(result): Seen(turn, result) for result in results}
        return shape_of(list(seen.values()), self.customers)

    def _target(self, tool: str) -> Target:
        turns = self.traffic.turns_of(tool)
        takes_json = tool != OTHER_TOOLS and all(turn.subject.needs_json for turn in turns)
        format = for_replies.format_of(turns) if tool == REPLIES else "json" if takes_json else "text"
        return Target(tool, format, self.traffic.locale, turns)

    def _candidates(self, target: Target) -> Iterator[Candidate]:
        if target.tool == REPLIES:
            yield from for_replies.for_replies(target.turns, get_locale(target.locale), self.customers)
        elif target.format == "json":
            yield from Calls(target, self.arguments_of(target.tool)).candidates()
        else:
            yield no_invented_id()

    def _try(self, target: Target) -> Iterator[_Tried]:
        """Of the candidates with one id, it keeps the first of those that stop the fewest."""
        planted = {}
        candidates = [one for one in self._candidates(target) if target.can_have(one.criterion)]
        for position, candidate in enumerate(candidates):
            chance = Random(0)
            copies = (
                candidate.plant(turn, chance) for turn in chance.sample(target.turns, len(target.turns))
            )
            if errors := list(islice(filter(None, copies), MOST_PLANTED)):  # or there is nothing to examine
                planted[position] = errors
        if not planted:
            return
        candidates = [candidates[position] for position in planted]
        criteria = [as_tried(one.criterion, is_hold=one.kind is Kind.HOLD) for one in candidates]
        records = target.try_out(criteria, list(planted.values()))
        tried = (_Tried(target, *pair) for pair in zip(candidates, records, strict=True))
        for _, rivals in groupby(tried, key=lambda one: one.candidate.criterion["id"]):
            yield min(rivals, key=lambda one: len(one.record.stopped))

    def _decide(self, tried: list[_Tried]) -> list[Suggestion]:
        blockers = [
            one for one in tried if not (one.fault or one.only_warns or one.candidate.kind is Kind.HOLD)
        ]
        too_many = dict.fromkeys(
            self._over_the_limit(blockers), "with the others, it would stop too many turns"
        )
        return [one.as_suggestion(too_many.get(one, one.fault)) for one in tried]

    def _over_the_limit(self, blockers: list[_Tried]) -> Iterator[_Tried]:
        stopped: dict[tuple[str, str], float] = {}  # each turn, with how many of the logs' it stands for
        for one in sorted(blockers, key=lambda one: (not one.is_essential, len(one.record.stopped))):
            tool = one.target.tool
            weight = self.traffic.counts[tool] / len(one.target.turns)  # nothing, for "any other tool"
            with_it = stopped | {(tool, name): weight for name, _ in one.record.stopped}
            share = MAY_STOP_IN_ALL if one.is_essential else MAY_STOP_WITH_THE_REST
            if sum(with_it.values()) > max(share * self.traffic.counts.total(), sum(stopped.values())):
                yield one
            else:
                stopped = with_it


def _is_one_tool(tool: str) -> bool:
    return tool not in (REPLIES, OTHER_TOOLS)


def report_of(read: Callable[[], Traffic]) -> Report:
    return Suggester(read()).report()


def as_tried(criterion: Written, *, is_hold: bool) -> Written:
    """A hold is tried as a criterion that fails what it would hold."""
    if not is_hold:
        return criterion
    return criterion | {"that": f"not ({criterion['that']})", "message": "it would wait for a person"}
