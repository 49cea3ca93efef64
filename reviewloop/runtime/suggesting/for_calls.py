"""What a tool's calls may have in common: their schema, where their values come from, and their order."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, partial
from itertools import count
from random import Random
from typing import Any

from reviewloop.engine.data.fields import Field, Fields, lies_under
from reviewloop.engine.errors import CheckError
from reviewloop.engine.exact_json import as_draft, data_in
from reviewloop.engine.expressions.values import as_amount, exact, leaves
from reviewloop.engine.grounding.values import source_numbers
from reviewloop.engine.reading.amounts import read_amounts
from reviewloop.engine.reading.headings import read_heading
from reviewloop.engine.reading.ids import read_ids
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.reading.words import in_words, keys_of
from reviewloop.runtime.suggesting.candidates import (
    ALL_SOURCES,
    LONGEST_ID,
    MAY_STOP_CALLS,
    Candidate,
    Kind,
    no_invented_amount,
    no_invented_id,
    scrambled,
)
from reviewloop.runtime.suggesting.shapes import NEARLY_ALWAYS, Shape
from reviewloop.runtime.suggesting.traffic import Turn, conversations_in
from reviewloop.runtime.suggesting.trying import Target

_ENOUGH_CALLS = 5  # to learn a habit from
_ENOUGH_CONVERSATIONS = 3
_PROSE = 6  # words
_MOST_AMOUNTS = 10
_MOST_EARLIER_TOOLS = 3
_MONEY = {
    "amount",
    "price",
    "total",
    "cost",
    "fee",
    "refund",
    "balance",
    "credit",
    "fare",
    "betrag",
    "montant",
}


class Calls:
    """Those of one tool."""

    def __init__(self, target: Target, shape: Shape) -> None:
        self.target = target
        self.shape = shape
        self.locale = get_locale(target.locale)
        self.prose = [one for one in shape.leaves() if _is_prose(one)]
        fields = [one for one in shape.leaves() if not _is_prose(one)]
        self.amounts = [one for one in fields if self._is_amount(one)][:_MOST_AMOUNTS]
        self.ids = [one for one in fields if one not in self.amounts and self._is_id(one)]
        self.details = [one for one in fields if one not in self.amounts + self.ids and _is_a_detail(one)]

    def candidates(self) -> Iterator[Candidate]:
        ids = [one for one in self.ids if self._share_without_source(one, ALL_SOURCES) <= MAY_STOP_CALLS]
        if ids:
            name = f"{_listed(ids)} from a result or the user"
            yield _grounded("known_ids", name, ids, ALL_SOURCES, Kind.ESSENTIAL)
        if self.prose or not ids:
            yield no_invented_id()
        if self.prose:  # such as a mail's body, or a note to a colleague
            yield no_invented_amount(ALL_SOURCES, self.locale)
        for amount in self.amounts:
            yield from self._for_amount(amount)
        if not _are_enough(self.target.turns):
            return
        if required := self.shape.schema().get("required"):
            schema = {"id": "arguments", "name": "Has its usual arguments", "check": "json"}
            yield Candidate(schema | {"schema": self.shape.schema()}, partial(_drop_one_of, required))
        if looked_up := self._always_from("tool_results", ids):
            name = f"{_listed(looked_up)} only from an earlier result"
            yield replace(
                _grounded("looked_up", name, looked_up, "tool_results", Kind.HABIT), needs_a_change=True
            )
        if details := self._always_from(ALL_SOURCES, self.details):
            name = f"{_listed(details)} from a result or the user"
            yield replace(_grounded("details", name, details, ALL_SOURCES, Kind.HABIT), needs_a_change=True)
        yield from self._for_order()

    def _for_amount(self, amount: Shape) -> Iterator[Candidate]:
        id = f"known_{amount.key}"[:LONGEST_ID]
        name = f"{_listed([amount])} from a result or the user"
        invent = partial(self._put_amount, amount, Decimal(0))
        yield replace(_grounded(id, name, [amount], ALL_SOURCES, Kind.ESSENTIAL), plant=invent)
        # An agent that works an amount out tells the customer first, and that reply has its own check.
        values = f"for value in [{amount.expression}{amount.loops}] if value"
        is_plain = amount.expression == f"data.{amount.name}" and amount.types == ["number"]
        total = amount.expression if is_plain else f"sum(amount(value) {values})"
        told = {
            "id": id,
            "name": f"{_listed([amount])} from a result or the conversation",
            "check": "expression",
            "that": f"abs({total}) in amounts_so_far + [0]",
            "message": f"{amount.name} is in no result, and the conversation has not named it",
            "fix": "Use an amount that a tool gave, or tell the user the amount first.",
        }
        if amount.loops:  # a total may be split in any way, and known parts may be added up
            told["that"] += f" or all(abs(amount(value)) in amounts_so_far {values})"
        yield Candidate(told, invent, Kind.ESSENTIAL)
        in_cents = {"that": f"abs({total}) / 100 in amounts_so_far + [0]"}  # as payment services take it
        yield Candidate(told | in_cents, invent, Kind.ESSENTIAL)
        if _are_enough(amount.turns):
            limit = _round_number_from(self._largest_usual_total(amount))
            label = in_words(amount.key).lower()
            hold = {
                "id": f"large_{amount.key}"[:LONGEST_ID],
                "name": f"A person approves if the {label} is over {limit:,}",
            }
            hold |= {"check": "expression", "that": f"{total} > {limit}"}
            plant = partial(self._put_amount, amount, Decimal(limit))
            yield Candidate(hold, plant, Kind.HOLD, needs_a_change=True)

    def _for_order(self) -> Iterator[Candidate]:
        """Only after a tool that had one of its ids, since anything may happen to come first."""
        having: Counter[tuple[str, str]] = Counter()
        for turn in self.target.turns:
            having.update(set(self._earlier_calls_with_its_ids(turn)))
        usual = [pair for pair, n in sorted(having.items()) if n >= NEARLY_ALWAYS * len(self.target.turns)]
        # A key sorts after no key, so the closer tie is the one that stays.
        for tool, key in list(dict(usual).items())[:_MOST_EARLIER_TOOLS]:
            same = f" and get(call.arguments, '{key}') == {self.shape.fields[key].expression}" if key else ""
            about = f" for this {in_words(key)}" if key else ""
            criterion = {
                "id": "_".join(["after", *keys_of(tool)])[:LONGEST_ID],
                "name": f"Comes after {tool}{about}",
                "check": "expression",
                "that": f"any(call.tool == {tool!r}{same} for call in calls)",
                "message": f"{tool} has not been called{about}",
                "fix": f"Call {tool} first.",
            }
            yield Candidate(criterion, partial(_forget_calls_of, tool), Kind.HABIT, needs_a_change=True)

    def _earlier_calls_with_its_ids(self, turn: Turn) -> Iterator[tuple[str, str]]:
        """Each as its tool, with no key, and with each argument that both calls share."""
        said = " ".join(one["text"] for one in turn.input["messages"] if one["role"] == "user")
        ids = {str(field.value) for one in self.ids for field in _fields_at(one, turn)}
        ids = {id for id in ids if id not in said}  # a result that merely repeats one has not supplied it
        own = {
            one.key: str(field.value)
            for one in self.ids
            if len(one.path) == 1
            for field in _fields_at(one, turn)
        }
        for call in turn.input["calls"]:
            if call["tool"] == self.target.tool or not call["tool"].isascii():
                continue
            arguments = call["arguments"] if isinstance(call["arguments"], dict) else {}
            shared = [key for key, value in own.items() if str(arguments.get(key)) == value]
            if shared or not ids.isdisjoint(map(str, leaves(call["result"]))):
                yield from ((call["tool"], key) for key in ["", *shared])

    def _always_from(self, sources: str, fields: list[Shape]) -> list[Shape]:
        return [
            one for one in fields if _are_enough(one.turns) and not self._share_without_source(one, sources)
        ]

    def _share_without_source(self, field: Shape, sources: str) -> float:
        lacking = self._fields_without_source[sources]
        return sum(any(lies_under(path, field.name) for path in paths) for paths in lacking) / len(
            field.turns
        )

    @cached_property
    def _fields_without_source(self) -> dict[str, list[list[tuple[str, ...]]]]:
        """For each of these sources, the paths that it lacks in each call."""
        each = ["tool_results", ALL_SOURCES]
        names = [one.name for one in self.ids + self.details]
        criteria = [{"check": "fields_grounded", "sources": sources, "fields": names} for sources in each]
        records = self.target.try_out(criteria, [[], []])
        return {
            sources: [[(one.field or "",) for one in result.findings] for _, result in record.stopped]
            for sources, record in zip(each, records, strict=True)
        }

    def _is_id(self, field: Shape) -> bool:
        if read_heading(in_words(field.key), self.locale).role == "id":
            return True
        return _most_of(
            isinstance(one, str) and any(read_ids(one, self.locale.language)) for one in field.values
        )

    def _is_amount(self, field: Shape) -> bool:
        heading = read_heading(in_words(field.key), self.locale)
        numbers = [(turn, self._number(value)) for turn, value in field.seen]
        if not (heading.may_be_money and _most_of(number is not None for _, number in numbers)):
            return False
        if heading.currencies or not _MONEY.isdisjoint(keys_of(in_words(field.key))[-1:]):
            return True
        # Whatever its name, the conversation speaks of it as money.
        return _most_of(number in self._amounts_said(turn) for turn, number in numbers[:20] if number)

    def _amounts_said(self, turn: Turn) -> set[Decimal]:
        with suppress(CheckError):  # in a language whose amounts cannot be read
            return {
                one.value
                for said in turn.input["messages"]
                for one in read_amounts(said["text"], self.locale)
            }
        return set()

    def _number(self, value: Any) -> Decimal | None:
        with suppress(CheckError):
            return as_amount(exact(value), self.locale)
        return None

    def _largest_usual_total(self, amount: Shape) -> Decimal:
        totals = sorted(
            sum((self._number(field.value) or Decimal(0) for field in _fields_at(amount, turn)), Decimal(0))
            for turn in amount.turns
        )
        return totals[int(NEARLY_ALWAYS * len(totals))]

    def _put_amount(self, amount: Shape, least: Decimal, turn: Turn, chance: Random) -> Turn | None:
        """One that is above `least`, and that the conversation does not have."""
        if not (fields := _fields_at(amount, turn)):
            return None
        field = chance.choice(fields)
        known = source_numbers(exact(turn.input), self.locale)
        start = int(max(least, self._number(field.value) or 0)) + chance.randint(11, 99)
        wrong = next(number for number in count(start) if number not in known)
        return _with_value(turn, field, str(wrong) if isinstance(field.value, str) else wrong)


def _grounded(id: str, name: str, fields: list[Shape], sources: str, kind: Kind) -> Candidate:
    def invent(turn: Turn, chance: Random) -> Turn | None:
        if not (present := [field for one in fields for field in _fields_at(one, turn)]):
            return None
        field = chance.choice(present)
        wrong = scrambled(str(field.value), chance)
        return _with_value(turn, field, int(wrong) if type(field.value) is int else wrong)

    names = [one.name for one in fields]
    criterion = {"id": id, "name": name, "check": "fields_grounded", "sources": sources, "fields": names}
    return Candidate(criterion, invent, kind)


def _listed(fields: list[Shape]) -> str:
    """Such as "Takes user id and date"."""
    *others, last = dict.fromkeys(in_words(one.key).lower() for one in fields)
    names = f"{', '.join(others)} and {last}" if others else last
    return f"Takes {names if len(names) < 120 else 'its details'}"


def _fields_at(shape: Shape, turn: Turn) -> list[Field]:
    fields = Fields(turn.draft).values
    return [one for one in fields if lies_under(one.path, shape.name) and one.value not in (None, "")]


def _with_value(turn: Turn, field: Field, value: str | int) -> Turn:
    return replace(turn, draft=turn.draft[: field.start] + json.dumps(value) + turn.draft[field.end :])


def _drop_one_of(keys: list[str], turn: Turn, chance: Random) -> Turn | None:
    if not isinstance(data := data_in(turn.draft), dict):
        return None
    data.pop(chance.choice(keys), None)
    return replace(turn, draft=as_draft(data))


def _forget_calls_of(tool: str, turn: Turn, _: Random) -> Turn:
    calls = [call for call in turn.input["calls"] if call["tool"] != tool]
    return replace(turn, subject=replace(turn.subject, input=turn.input | {"calls": calls}))


def _round_number_from(least: Decimal) -> int:
    """1, 2, 5, 10, 20 and so on, which is no customer's figure."""
    numbers = (int(step * 10**power) for power in count() for step in (1, 2, 5))
    return next(number for number in numbers if number >= least)


def _are_enough(turns: list[Turn]) -> bool:
    return len(turns) >= _ENOUGH_CALLS and conversations_in(turns) >= _ENOUGH_CONVERSATIONS


def _is_prose(field: Shape) -> bool:
    return _most_of(isinstance(value, str) and len(value.split()) > _PROSE for value in field.values)


def _is_a_detail(field: Shape) -> bool:
    """A name, a date or a place. A choice that the instructions offer, such as "economy", needs no source."""
    if "string" not in field.types:
        return False
    return not _most_of(
        in_words(str(value)).lower() in turn.input["system"].lower() for turn, value in field.seen
    )


def _most_of(verdicts: Iterator[bool]) -> bool:
    counts = Counter(verdicts)
    return counts[True] > counts[False]
