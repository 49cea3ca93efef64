"""A criterion that the logs may bear out, with a way to plant the error that it is for."""

import re
import string
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random
from typing import Any

from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.rubrics.rubric import ErrorKind
from reviewloop.runtime.rubric_testing import planting
from reviewloop.runtime.suggesting.traffic import Turn

# The `values` that criteria may read. A rubric gets only those that it needs.
VALUES = {
    "user_texts": "[message.text for message in messages if message.role == 'user']",
    "amounts_so_far": "amounts([system, documents, messages, tool_results])",
}
FIRMS_SOURCES = "[system, documents, tool_results]"
ALL_SOURCES = "[system, documents, tool_results, user_texts]"

LONGEST_ID = 60  # which leaves room for a number, if the id is taken
MAY_STOP_CALLS = 1 / 3  # of one tool's, where it is an id or an amount that they lack

Planter = Callable[[Turn, Random], Turn | None]  # None if the turn has nothing to spoil

_LIKE_AN_ID = re.compile(r"(?<![\w.$])(?=[\w-]{5})(?:[A-Za-z]+-?\w*\d\w*|\d{6,})", re.ASCII)


class Kind(Enum):
    ESSENTIAL = auto()  # ids and amounts. Real agents invent some, so it may stop more than the others
    PLAIN = auto()
    BROAD = auto()  # its false alarms come in bursts, so it blocks only if the logs show none
    HABIT = auto()  # a few conversations may share it by chance, so it blocks only if many do
    HOLD = auto()  # its `that` is true of what needs a person


@dataclass(frozen=True)
class Candidate:
    criterion: dict[str, Any]  # as a rubric's file writes it. Of those with one id, one is suggested
    plant: Planter
    kind: Kind = Kind.PLAIN
    needs_a_change: bool = False  # it is only for a tool that changes something


def no_invented_id() -> Candidate:
    criterion = {"id": "ids", "name": "Invents no id", "check": "ids_grounded", "sources": ALL_SOURCES}
    return Candidate(criterion, _invent_id, Kind.ESSENTIAL)


def no_invented_amount(sources: str, locale: Locale) -> Candidate:
    criterion = {
        "id": "amounts",
        "name": "Invents no amount",
        "check": "amounts_grounded",
        "sources": sources,
    }
    return Candidate(criterion | {"derived": True}, planter_of(locale, "wrong_amount"), Kind.ESSENTIAL)


def planter_of(locale: Locale, kind: ErrorKind) -> Planter:
    def plant(turn: Turn, _: Random) -> Turn | None:
        copy = planting.plant(kind, planting.Soil(turn.draft, turn.input, locale, turn.subject.today))
        return None if copy is None else replace(turn, draft=copy)

    return plant


def scrambled(word: str, chance: Random) -> str:
    """With other digits, or with other letters if it has no digit."""
    alphabets = (
        [string.digits] if re.search(r"\d", word) else [string.ascii_lowercase, string.ascii_uppercase]
    )

    def another(character: str) -> str:
        alphabet = next((one for one in alphabets if character in one), None)
        return chance.choice(alphabet[1:].replace(character, "")) if alphabet else character

    return "".join(map(another, word))


def _invent_id(turn: Turn, chance: Random) -> Turn | None:
    if not (words := _LIKE_AN_ID.findall(turn.draft)):
        return None
    given = str([turn.input["tool_results"], turn.input["messages"], turn.input["system"]])
    if not (ids := [word for word in words if word in given]):
        return None
    right = chance.choice(ids)
    return replace(turn, draft=turn.draft.replace(right, scrambled(right, chance)))
