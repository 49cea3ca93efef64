"""What a criterion's `sources` hold, each part under the name that leads to it in the input."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import leaves
from reviewloop.engine.grounding.values import amounts_in, dates_in, to_cents
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.words import stems_of
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Evidence
from reviewloop.engine.visible_text.rewriting import Span

LONGEST_QUOTE = 600
_PROSE = 60  # characters, past which a text is not a field's value
_NEARBY = 120
_MOST_COMPARED = 20

Index = TypeVar("Index")


class Source(NamedTuple):
    name: str
    value: str | Decimal | date | bool

    @property
    def text(self) -> str:
        if isinstance(self.value, Decimal) and abs(self.value.adjusted()) < 100:
            return f"{self.value:f}"
        return str(self.value).lower() if isinstance(self.value, bool) else str(self.value)

    @property
    def is_prose(self) -> bool:
        return isinstance(self.value, str) and len(self.value) > _PROSE

    @property
    def label(self) -> str:
        """What its keys call it, such as "order total"."""
        return " ".join([key for key in self.name.split(".") if not key.isdigit()][-2:]).replace("_", " ")


class Where(NamedTuple):
    source: Source
    span: Span | None = None  # None for all of it

    def evidence(self, start: int, end: int, *, supports: bool = True) -> Evidence:
        text = self.source.text
        first, last = self.span or (0, len(text))
        quote = text[first : min(last, first + LONGEST_QUOTE)]
        return Evidence(start, end, self.source.name, first, last, quote, supports)


@dataclass
class Sources:
    all: list[Source]
    locale: Locale

    @classmethod
    def of(cls, facts: Facts, expression: Expression) -> "Sources":
        if expression not in facts.gathered:
            found = {id(leaf): leaf for leaf in leaves(facts.sources(expression)) if leaf is not None}
            each = [Source(facts.paths.get(key, expression.source), leaf) for key, leaf in found.items()]
            facts.gathered[expression] = cls(_less_file_names(each, facts, expression), facts.locale)
        return facts.gathered[expression]  # type: ignore[no-any-return]

    @classmethod
    def of_files(cls, facts: Facts) -> "Sources":
        texts = ((position, file.text) for position, file in enumerate(facts.files) if file.text)
        return cls([Source(f"files.{position}.text", text) for position, text in texts], facts.locale)

    @cached_property
    def amounts(self) -> dict[Decimal, list[Where]]:
        found = defaultdict(list)
        for source in self.all:
            for value, span in amounts_in(source.value, self.locale):
                found[value].append(Where(source, span))
                if (rounded := to_cents(value)) != value:
                    found[rounded].append(Where(source, span))
        return dict(found)

    @cached_property
    def dates(self) -> dict[tuple[int, int], dict[int | None, list[Where]]]:
        """By month and day, and then by year. None stands for a source that gives no year."""
        found: dict[tuple[int, int], dict[int | None, list[Where]]] = {}
        for source in self.all:
            for month_day, year, span in dates_in(source.value, self.locale):
                found.setdefault(month_day, {}).setdefault(year, []).append(Where(source, span))
        return found

    @cached_property
    def indexes(self) -> dict[type, Any]:
        return {}

    def index(self, kind: type[Index]) -> Index:
        """Each kind is built once, and only if a check asks for it."""
        if kind not in self.indexes:
            self.indexes[kind] = kind(self)  # type: ignore[call-arg]
        return self.indexes[kind]  # type: ignore[no-any-return]


def _less_file_names(sources: list[Source], facts: Facts, expression: Expression) -> list[Source]:
    """A file's name vouches for nothing. With no text beside it, no writer could mend what would be found."""
    names = {f"files.{position}.name" for position in range(len(facts.files))}
    kept = [source for source in sources if source.name not in names]
    if not kept and facts.reads_files(expression):
        if not facts.files:
            raise CheckError(
                f"`{expression.source}` holds nothing to check against, since no file is attached"
            )
        refuse_scans(facts, expression)
    return kept


def refuse_scans(facts: Facts, expression: Expression) -> None:
    if facts.reads_files(expression) and (scans := [file.name for file in facts.files if file.text is None]):
        what = f"{', '.join(scans)} {'is a scan' if len(scans) == 1 else 'are scans'}"
        raise CheckError(f"{what}, with no text to check against, so a person has to compare")


def likeliest(places: Sequence[Where], draft: Draft, start: int, end: int) -> Evidence:
    """Of several places that say the same, the one whose words are most like those around it in the draft."""
    if len(places) == 1 or not any(place.span for place in places):
        return places[0].evidence(start, end)
    around = stems_of(draft.text[max(start - _NEARBY, 0) : end + _NEARBY])

    def likeness(place: Where) -> int:
        first, last = place.span or (0, 0)
        return len(
            around
            & stems_of(f"{place.source.label} {place.source.text[max(first - _NEARBY, 0) : last + _NEARBY]}")
        )

    return max(places[:_MOST_COMPARED], key=likeness).evidence(start, end)
