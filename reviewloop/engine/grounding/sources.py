"""What a criterion's `sources` hold, read once for all its checks."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from hashlib import sha256
from itertools import chain, groupby
from typing import Any, NamedTuple, TypeVar

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import Lasting
from reviewloop.engine.grounding.kept import kept
from reviewloop.engine.grounding.source import Source, Where, parts_of
from reviewloop.engine.grounding.values import Day, Reader, Spot, amounts_in, dates_in, read_value, to_cents
from reviewloop.engine.reading.headings import Heading, read_heading
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.units import unit_named
from reviewloop.engine.reading.words import in_words, stems_of
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Evidence

# As in {"dose": 50, "unit": "mcg"}.
_MEASURED = ("value", "dose", "dosage", "strength", "result")
_UNIT_KEYS = (".unit", ".units")
_NEARBY = 120
_MOST_COMPARED = 20
_WORTH_KEEPING = 1000  # characters
_BYTES_OF_A_PLACE = 450  # with what was found there

Index = TypeVar("Index")
Found = TypeVar("Found")
Reading = TypeVar("Reading", bound=Sized)


class _Batch(NamedTuple):
    """Sources that are read together."""

    sources: list[Source]
    digest: bytes | None = None  # None if they are not worth keeping
    characters: int = 0


@dataclass
class Sources:
    all: list[Source]
    locale: Locale
    batches: list[_Batch] | None = None  # if they are known already

    @classmethod
    def of(cls, facts: Facts, expression: Expression) -> "Sources":
        """A file's name vouches for nothing. With no text beside it, no writer could mend a finding."""
        _, sources = _gathered(facts, expression)
        if not sources.all and facts.reads_files(expression):
            if not facts.files:
                raise CheckError(
                    f"`{expression.source}` holds nothing to check against, since no file is attached"
                )
            refuse_scans(facts, expression)
        return sources

    @classmethod
    def with_file_names(cls, facts: Facts, expression: Expression) -> "Sources":
        sources, _ = _gathered(facts, expression)
        return sources

    @classmethod
    def of_files(cls, facts: Facts) -> "Sources":
        texts = ((position, file.text) for position, file in enumerate(facts.files) if file.text)
        return cls([Source(f"files.{position}.text", text) for position, text in texts], facts.locale)

    @cached_property
    def amounts(self) -> dict[Decimal, list[Where]]:
        found = defaultdict(list)
        for value, place in chain.from_iterable(self.read(_amounts)):
            found[value].append(place)
        return dict(found)

    @cached_property
    def dates(self) -> dict[tuple[int, int], dict[int | None, list[Where]]]:
        """By month and day, and then by year. None stands for a source that gives no year."""
        found: dict[tuple[int, int], dict[int | None, list[Where]]] = {}
        for (month_day, year), place in chain.from_iterable(self.read(_dates)):
            found.setdefault(month_day, {}).setdefault(year, []).append(place)
        return found

    @cached_property
    def indexes(self) -> dict[type, Any]:
        return {}

    def index(self, kind: type[Index]) -> Index:
        """Each kind is built once, and only if a check asks for it."""
        if kind not in self.indexes:
            self.indexes[kind] = kind(self)  # type: ignore[call-arg]
        return self.indexes[kind]  # type: ignore[no-any-return]

    def read(
        self, reader: Callable[..., Reading], *options: Hashable, bytes_each: int = _BYTES_OF_A_PLACE
    ) -> Iterator[Reading]:
        """`reader(sources, locale, *options)` for each batch in order, unless its reading was kept."""

        def size_of(batch: _Batch, reading: Reading) -> int:
            return bytes_each * len(reading) + 2 * batch.characters  # a place keeps its whole text alive

        if self.batches is None:
            self.batches = _in_batches(self.all)
        for batch in self.batches:
            read = partial(reader, batch.sources, self.locale, *options)
            if batch.digest is None:
                yield read()
            else:
                yield kept((batch.digest, self.locale, reader, options), read, partial(size_of, batch))


def _in_batches(sources: list[Source]) -> list[_Batch]:
    """A large part such as `tool_results.3` is a batch, which stays the same as a conversation grows."""
    batches: list[_Batch] = []
    for _, group in groupby(sources, key=lambda source: source.name.split(".", 2)[:2]):
        part = list(group)
        texts = [str(source.value) for source in part]
        if (characters := sum(map(len, texts))) >= _WORTH_KEEPING:
            batches.append(_Batch(part, _digest(part, texts), characters))
        elif batches and batches[-1].digest is None:
            batches[-1].sources.extend(part)
        else:
            batches.append(_Batch(part))
    return batches


def _digest(sources: list[Source], texts: list[str]) -> bytes:
    """Evidence gives the names, and the text "1.859" is not read as the number is."""
    names = [source.name for source in sources]
    kinds = [type(source.value).__name__ for source in sources]
    return sha256(repr([names, kinds, texts]).encode()).digest()


def found_in(sources: list[Source], locale: Locale, read: Reader[Found]) -> Iterator[tuple[Found, Where]]:
    """A table's cells repeat, so each text is read once."""
    units = {one.name.rpartition(".")[0]: one.text for one in sources if one.name.endswith(_UNIT_KEYS)}
    headings: dict[str, Heading] = {}
    by_text: dict[tuple[Hashable, Heading], Iterable[tuple[Found, Spot]]] = {}
    for source in sources:
        key = "" if source.is_prose else source.key
        if key not in headings:
            headings[key] = read_heading(in_words(key), locale)
        heading = headings[key]
        if key in _MEASURED and (unit := units.get(source.name.rpartition(".")[0])):
            heading = Heading(unit=unit_named(unit.partition("/")[0], locale.language))
        if isinstance(source.value, Decimal) or source.is_prose:
            found = read_value(read, source.value, heading, locale)
        elif (source.value, heading) in by_text:
            found = by_text[source.value, heading]
        else:
            found = by_text[source.value, heading] = tuple(read_value(read, source.value, heading, locale))
        for one, spot in found:
            yield one, Where(source, *spot)


def _amounts(sources: list[Source], locale: Locale) -> list[tuple[Decimal, Where]]:
    found = []
    for value, place in found_in(sources, locale, amounts_in):
        found.append((value, place))
        if (rounded := to_cents(value)) != value:
            found.append((rounded, place))
    return found


def _dates(sources: list[Source], locale: Locale) -> list[tuple[Day, Where]]:
    return list(found_in(sources, locale, dates_in))


def _gathered(facts: Facts, expression: Expression) -> tuple[Sources, Sources]:
    """With the files' names, and without."""
    if expression not in facts.gathered:
        batches = _batches_of(facts.sources(expression), facts, expression.source)
        each = [source for batch in batches for source in batch.sources]
        names = {f"files.{position}.name" for position in range(len(facts.files))}
        whole = Sources(each, facts.locale, batches)
        less = Sources([one for one in each if one.name not in names], facts.locale) if names else whole
        facts.gathered[expression] = whole, less
    return facts.gathered[expression]  # type: ignore[no-any-return]


def _batches_of(value: Any, facts: Facts, unnamed: str) -> list[_Batch]:
    """`unnamed` is the name of what has no place in the input."""

    def as_batch(part: Lasting, path: str) -> _Batch:
        sources = [one for one in parts_of(part, facts, unnamed) if isinstance(one, Source)]
        return _Batch(sources, part.digest + path.encode(errors="replace"))

    batches = []
    for are_sources, group in groupby(parts_of([value], facts, unnamed), lambda one: isinstance(one, Source)):
        if are_sources:
            batches += _in_batches(list(group))
            continue
        for part in group:
            path = facts.paths.get(id(part), unnamed)
            batches.append(part.once(("sources", path), partial(as_batch, part, path)))
    return batches


def refuse_scans(facts: Facts, expression: Expression) -> None:
    if facts.reads_files(expression) and (scans := [file.name for file in facts.files if file.text is None]):
        what = f"{', '.join(scans)} {'is a scan' if len(scans) == 1 else 'are scans'}"
        raise CheckError(f"{what}, with no text to check against, so a person has to compare")


def likeliest(places: Sequence[Where], draft: Draft, start: int, end: int) -> Evidence:
    """Of several places that say the same, the one whose words are most like those around it in the draft."""
    if len(places) > 1 or places[0].is_doubtful:
        places = _certain(places, draft.text[start:end])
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


def _certain(places: Sequence[Where], said: str) -> list[Where]:
    """Raises CheckError if each can be read in two ways, of which the draft has chosen one."""
    if certain := [place for place in places if not place.is_doubtful or place.text == said]:
        return certain
    raise CheckError(
        f'the draft says {said}, but "{places[0].text}" in {places[0].source.name} has two readings; '
        "write a date there as year-month-day, and a number so that it has only one"
    )
