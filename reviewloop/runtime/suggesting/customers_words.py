"""Keeps what identifies a customer out of a rubric, whose versions can never be erased."""

import re
from collections import Counter
from collections.abc import Iterator

from reviewloop.engine.expressions.values import leaves
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.reading.names import NAMED_IN, is_common
from reviewloop.runtime.suggesting.traffic import Traffic

SEVERAL = 5  # conversations; what most of so many have is the firm's own

_WORD = re.compile(r"(?i)\d{4}-\d\d-\d\d(?=t\d)|\w(?:[\w@.+-]*\w)?")  # a moment's day is a word by itself
_SMALL_NUMBER = re.compile(r"(?i)t?\d{1,4}(?:\.\d+)?z?")  # or a part of a time


class CustomersWords:
    """The names, ids and addresses in the logs' messages, arguments and results."""

    def __init__(self, traffic: Traffic) -> None:
        self._language = get_locale(traffic.locale).language
        self._labels: set[str] = set()  # such as the value "Baker", which is an everyday word too
        self._words: Counter[str] = Counter()  # each, with how much more often it is a name than not
        for text in set(_texts_in(traffic)):
            words = _WORD.findall(text)
            for word in words:
                self._words[word.casefold()] += 1 if word.istitle() or word == text else -1
            if text.istitle() and len(text.split()) <= 3:
                self._labels.update(words)

    def found_in(self, text: str, *, firms: str = "") -> list[str]:
        """`firms` is a text whose words are known to be no customer's."""
        allowed = {word.casefold() for word in _WORD.findall(firms)}
        words = [part for word in _WORD.findall(text) for part in dict.fromkeys([word, *word.split(".")])]
        return [word for word in words if self._identifies(word) and word.casefold() not in allowed]

    def name_someone(self, text: str) -> bool:
        """Even if every conversation has it, as when the logs are one tester's."""
        parts = re.split(r"[\W_]+", text)
        return any(self._words[part.casefold()] > 0 and self._identifies(part) for part in parts)

    def _identifies(self, word: str) -> bool:
        if word.casefold() not in self._words or len(word) < 2 or _SMALL_NUMBER.fullmatch(word):
            return False
        parts = re.split("[_-]", word)
        is_everyday = self._language in NAMED_IN and all(self._is_common(part) for part in parts)
        return word in self._labels or not is_everyday

    def _is_common(self, word: str) -> bool:
        """Tools and their fields are mostly in English, whatever the customers speak."""
        return is_common(word, "en") or is_common(word, self._language)


def _texts_in(traffic: Traffic) -> Iterator[str]:
    seen = set()
    for turn in (turn for turns in traffic.turns.values() for turn in turns):
        yield from (message["text"] for message in turn.input["messages"] if message["role"] == "user")
        for result in turn.input["tool_results"]:
            if id(result) not in seen:  # each later turn has it again
                seen.add(id(result))
                yield from map(str, leaves(result))
        yield from map(str, leaves([call["arguments"] for call in turn.input["calls"]]))
