"""A draft as the checks see it. Each reading is made once, however many checks ask for it."""

import json
import re
from bisect import bisect_right
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NoReturn

from reviewloop.engine.facts import Facts
from reviewloop.engine.reading.amounts import Amount, read_amounts
from reviewloop.engine.reading.dates import DateMention, read_dates
from reviewloop.engine.reading.links import Link, read_links
from reviewloop.engine.reading.prose import sentences
from reviewloop.engine.reading.times import TimeMention, read_times

_OPENING_FENCE = re.compile(r"\s*(`{3,}|~{3,})[ \t]*[\w+-]*")
_PLAIN_MARKS = str.maketrans("‐‑‒–−\xa0\u2009\u202f", "-----   ")
_EMPHASIS = re.compile(r"(?<!\w)_{1,3}|(?<=[^\W_])_{1,3}(?![\w@])")


class JsonNumber(Decimal):
    """An exact number that reads plainly in a JSON Schema message."""

    def __repr__(self) -> str:
        return str(self)


@dataclass
class Draft:
    text: str
    facts: Facts

    @cached_property
    def plain(self) -> str:
        return plain_marks(self.text)

    @cached_property
    def amounts(self) -> list[Amount]:
        return read_amounts(self.text, self.facts.locale)

    @cached_property
    def dates(self) -> list[DateMention]:
        return read_dates(self.text, self.facts.locale)

    @cached_property
    def times(self) -> list[TimeMention]:
        return read_times(self.text, self.facts.locale)

    @cached_property
    def links(self) -> list[Link]:
        return read_links(self.text)

    @cached_property
    def sentences(self) -> list[tuple[int, int]]:
        return sentences(self.text)

    def sentence_at(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self.sentences, offset, key=lambda span: span[0])
        return self.sentences[max(index - 1, 0)] if self.sentences else (0, len(self.text))

    def json(self, **options: Any) -> Any:
        """The draft as data, less one enclosing code fence. Raises JSONDecodeError, at the draft's offset."""
        start, end = unfenced(self.text)
        try:
            return json.loads(self.text[start:end], parse_float=JsonNumber, parse_constant=_refuse, **options)
        except json.JSONDecodeError as error:
            raise json.JSONDecodeError(error.msg, self.text, start + error.pos) from None
        except (ValueError, ArithmeticError, RecursionError):
            raise json.JSONDecodeError("a number or the nesting is out of range", self.text, start) from None


def plain_marks(text: str) -> str:
    """The same offsets, with plain hyphens and spaces, and underscores that emphasise turned into stars."""
    return _EMPHASIS.sub(lambda run: "*" * len(run[0]), text.translate(_PLAIN_MARKS))


def unfenced(text: str) -> tuple[int, int]:
    """The span inside a code fence that encloses the whole text, or else the whole text."""
    opening, end = _OPENING_FENCE.match(text), len(text.rstrip())
    if opening and text.endswith(opening[1], opening.end(), end):
        return opening.end(), end - len(opening[1])
    return 0, len(text)


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)
