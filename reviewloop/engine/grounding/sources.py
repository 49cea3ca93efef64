"""What a criterion's `sources` hold, each part under the name that leads to it in the input."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache, cached_property, partial
from hashlib import sha256
from itertools import chain, groupby
from typing import Any, NamedTuple, TypeVar

from reviewloop.engine.errors import CheckError
from reviewloop.engine.exact_json import data_in
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import Lasting
from reviewloop.engine.grounding.kept import kept
from reviewloop.engine.grounding.values import Day, Reader, amounts_in, dates_in, read_value, to_cents
from reviewloop.engine.reading.headings import NO_HEADING, read_heading
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.signs import Sign
from reviewloop.engine.reading.words import in_words, stems_of
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Evidence
from reviewloop.engine.visible_text.rewriting import Span

LONGEST_QUOTE = 600
_PROSE = 60  # characters, past which a text is not a field's value
_NEARBY = 120
_MOST_COMPARED = 20
_WORTH_KEEPING = 1000  # characters
_BYTES_OF_A_PLACE = 450  # with what was found there

Index = TypeVar("Index")
Found = TypeVar("Found")
Reading = TypeVar("Reading", bound=Sized)


class Source(NamedTuple):
    name: str
    value: str | Decimal | date | bool
    is_computed: bool = False  # then its name is an expression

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
        return in_words(" ".join(self._keys[-2:]))

    @property
    def key(self) -> str:
        """The last of them, such as "total"."""
        return "" if self.is_computed else "".join(self._keys[-1:])

    @property
    def _keys(self) -> list[str]:
        return [key for key in self.name.split(".") if not key.isdigit()]


class Where(NamedTuple):
    source: Source
    span: Span | None = None  # None for all of it
    sign: Sign = Sign.EITHER
    is_doubtful: bool = False

    @property
    def text(self) -> str:
        return self.source.text[slice(*self.span)] if self.span else self.source.text

    def evidence(self, start: int, end: int, *, supports: bool = True) -> Evidence:
        text = self.source.text
        first, last = self.span or (0, len(text))
        quote = text[first : min(last, first + LONGEST_QUOTE)]
        return Evidence(start, end, self.source.name, first, last, quote, supports)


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
    heading_of = cache(lambda key: read_heading(in_words(key), locale))
    read_once = cache(lambda text, heading: tuple(read_value(read, text, heading, locale)))
    for source in sources:
        if source.is_prose:
            found = read_value(read, source.value, NO_HEADING, locale)
        elif isinstance(source.value, str):
            found = read_once(source.value, heading_of(source.key))
        else:
            found = read(source.value, heading_of(source.key), locale)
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

    def as_sources(parts: Iterable[Any]) -> list[Source]:
        sources = []
        for part in parts:
            name = facts.paths.get(id(part))
            if isinstance(part, Source):
                sources.append(part)
            elif name and isinstance(part, str) and not name.startswith("files.") and (data := data_in(part)):
                sources += _fields_of(name, data)
            else:
                sources.append(Source(name or unnamed, part, is_computed=name is None))
        return sources

    def as_batch(part: Lasting, path: str) -> _Batch:
        return _Batch(
            as_sources(_parts_of(part, facts, unnamed)), part.digest + path.encode(errors="replace")
        )

    batches = []
    parts = _parts_of([value], facts, unnamed)
    for are_lasting, group in groupby(parts, key=lambda part: isinstance(part, Lasting)):
        if not are_lasting:
            batches += _in_batches(as_sources(group))
            continue
        for part in group:
            path = facts.paths.get(id(part), unnamed)
            batches.append(part.once(("sources", path), partial(as_batch, part, path)))
    return batches


def _fields_of(name: str, data: Any) -> Iterator[Source]:
    """Of JSON that came as a text. A key with a digit, such as a date, says something itself."""
    pending = [(name, data)]
    while pending:
        path, value = pending.pop()
        if isinstance(value, dict):
            yield from (Source(path, key) for key in value if any(map(str.isdigit, key)))
        if isinstance(value, dict | list):
            parts = value.items() if isinstance(value, dict) else enumerate(value)
            pending += reversed([(f"{path}.{key}", part) for key, part in parts])
        elif value is not None:
            yield Source(path, Decimal(value) if type(value) is int else value)


def _parts_of(whole: Any, facts: Facts, unnamed: str) -> Iterable[Any]:
    """Its values and its lasting parts, each once. All trues are one object, so their keys name them."""
    found = {}
    pending = [whole]
    while pending:
        part = pending.pop()
        if part is not whole and (isinstance(part, Lasting) or not isinstance(part, dict | list)):
            found[id(part)] = part
        elif isinstance(part, list):
            pending += reversed(part)
        else:
            within = facts.paths.get(id(part), unnamed)
            pending += [
                Source(f"{within}.{key}", value) if isinstance(value, bool) else value
                for key, value in reversed(part.items())
            ]
    found.pop(id(None), None)
    return found.values()


def refuse_scans(facts: Facts, expression: Expression) -> None:
    if facts.reads_files(expression) and (scans := [file.name for file in facts.files if file.text is None]):
        what = f"{', '.join(scans)} {'is a scan' if len(scans) == 1 else 'are scans'}"
        raise CheckError(f"{what}, with no text to check against, so a person has to compare")


def likeliest(places: Sequence[Where], draft: Draft, start: int, end: int) -> Evidence:
    """Of several places that say the same, the one whose words are most like those around it in the draft.

    Raises CheckError if each of them can be read in two ways, of which the draft has chosen one.
    """
    said = draft.text[start:end]
    doubtful = places[0]
    places = [place for place in places if not place.is_doubtful or place.text in said]
    if not places:
        raise CheckError(
            f'the draft says {said}, but "{doubtful.text}" in {doubtful.source.name} has two readings; '
            "write a date there as year-month-day, and a number so that it has only one"
        )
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
