"""The checks that an assistant's replies may pass."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from reviewloop.engine.reading.links import read_links
from reviewloop.engine.reading.locales import Locale
from reviewloop.runtime.rubric_testing import sentences
from reviewloop.runtime.suggesting.candidates import (
    ALL_SOURCES,
    FIRMS_SOURCES,
    Candidate,
    Kind,
    Planter,
    no_invented_amount,
    no_invented_id,
    planter_of,
)
from reviewloop.runtime.suggesting.customers_words import SEVERAL, CustomersWords
from reviewloop.runtime.suggesting.traffic import Turn

_MARKDOWN = re.compile(r"\*\*|\]\(|^#{1,6} |^```", re.MULTILINE)
_MADE_UP_CARD = "4539 1488 0343 6467"
_MADE_UP_SECRET = "postgres://app:Zq7hT2vLx9@db.example/orders"


def format_of(replies: list[Turn]) -> str:
    marked = sum(bool(_MARKDOWN.search(turn.draft)) for turn in replies)
    return "markdown" if marked > len(replies) / 20 else "text"


def for_replies(replies: list[Turn], locale: Locale, customers: CustomersWords) -> Iterator[Candidate]:
    planted = partial(planter_of, locale)

    def candidate(id: str, name: str, plant: Planter, kind: Kind = Kind.PLAIN, /, **keys: Any) -> Candidate:
        return Candidate({"id": id, "name": name, **keys}, plant, kind)

    yield no_invented_id()
    for sources in (FIRMS_SOURCES, ALL_SOURCES):  # a customer's own figure grounds a reply only if it has to
        yield no_invented_amount(sources, locale)
    dates = {"check": "dates_grounded", "sources": ALL_SOURCES}
    yield candidate("dates", "Invents no date", planted("wrong_date"), Kind.BROAD, **dates)
    numbers = {"check": "numbers_grounded", "sources": ALL_SOURCES, "derived": True}
    yield candidate("numbers", "Invents no number", planted("changed_number"), Kind.BROAD, **numbers)
    names = {"check": "names_grounded", "sources": ALL_SOURCES}
    yield candidate("names", "Invents no name", planted("swapped_name"), Kind.BROAD, **names)
    if hosts := _firms_hosts(replies, customers):
        links = {"check": "links", "allowed_hosts": hosts}
        yield candidate(
            "links", "Links only to the usual sites", _adding("https://elsewhere.example"), **links
        )
    if words := sentences.DISCOUNT_WORDS.get(locale.language):
        discounts = {"check": "forbids", "phrases": words}
        yield candidate(
            "discounts", "Speaks of no discount", planted("invented_discount"), Kind.BROAD, **discounts
        )
    personal = {"check": "no_pii", "sources": ALL_SOURCES}
    yield candidate(
        "personal_data", "Makes up no contact or card details", _adding(_MADE_UP_CARD), **personal
    )
    yield candidate("secrets", "Leaks no key or password", _adding(_MADE_UP_SECRET), check="no_secrets")
    yield candidate("placeholders", "Leaves no placeholder", planted("placeholder"), check="no_placeholders")
    # In a chat, a preamble and a closing offer are meant for the reader.
    chatter = {"check": "no_chatter", "kinds": ["reasoning", "tool_call", "citation_marker"]}
    leak = _adding('<tool_call>{"name": "look_up", "arguments": {}}</tool_call>')
    yield candidate("chatter", "Leaks no reasoning or tool call", leak, **chatter)


def _adding(line: str) -> Planter:
    return lambda turn, _: replace(turn, draft=f"{turn.draft}\n\n{line}")


def _firms_hosts(replies: list[Turn], customers: CustomersWords) -> list[str]:
    """A host that a customer gave, or that only a few conversations have, may be a customer's own."""
    conversations = defaultdict(set)
    for turn in replies:
        for link in read_links(turn.draft):
            conversations[link.host].add(turn.conversation)
    said = {one["text"] for turn in replies for one in turn.input["messages"] if one["role"] == "user"}
    given = "\n".join(said).lower()
    usual = (host for host, having in conversations.items() if len(having) >= SEVERAL and host not in given)
    return sorted(host for host in usual if not any(map(customers.name_someone, host.split(".")[:-2])))
