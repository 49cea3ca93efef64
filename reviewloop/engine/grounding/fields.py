"""Where in the sources each field of a draft stands, and what a wrong one may have been meant to be."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache, cached_property
from itertools import combinations
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA

from reviewloop.engine.data.fields import Field, Fields, Path
from reviewloop.engine.data.shapes import Shape, key_in_words
from reviewloop.engine.grounding.printed import Printed, days_of
from reviewloop.engine.grounding.rows import Rows
from reviewloop.engine.grounding.source import Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.signs import Sign
from reviewloop.engine.reading.words import keys_of

# What documents call the commonest fields of an invoice, folded. Any other field goes by its own title.
_ALSO_CALLED = {
    "total": "gesamtbetrag gesamt gesamtsumme endbetrag rechnungsbetrag brutto "
    "totaal totale ttc razem payable",
    "subtotal": "zwischensumme netto nettobetrag subtotaal imponibile ht net",
    "tax": "vat mwst ust umsatzsteuer btw tva iva gst",
    "date": "datum rechnungsdatum factuurdatum fecha data",
    "due": "fallig zahlbar vervaldatum echeance vencimiento scadenza",
}
_SUMS = [{"total"}, {"subtotal"}, {"tax"}]
_DEDUCTIONS = {"discount", "rebate", "credit", "refund", "paid", "payment", "deposit"}
_CODE = re.compile(r"[^\W_][\w/.-]*[^\W_]")
_LABEL_REACH = 60  # characters before a value
_CONVINCING = 3
_MOST_SUMMED = 12


class Suggestion(NamedTuple):
    replacement: str  # as JSON
    place: Where


class FieldFinder:
    def __init__(self, fields: Fields, sources: Sources, shape: Shape) -> None:
        self._fields = fields
        self._sources = sources
        self._shape = shape
        self._printed = sources.index(Printed)
        self._places: dict[Path, list[Where]] = {}
        self._rows = cache(self._rows_of)

    def places_of(self, field: Field) -> list[Where]:
        if field.path not in self._places:
            unsigned = not _DEDUCTIONS.isdisjoint(self._label(field))
            self._places[field.path] = self._printed.places_of(field.value, unsigned=unsigned)
        return self._places[field.path]

    def is_misplaced(self, field: Field, places: list[Where]) -> bool:
        """Whether the sources have this number only under another field's label, or in another row."""
        if not _is_numeric(field):
            return False
        if _is_in_a_row(field):
            return self._rows(field.path[:-2]).has_borrowed(field, places)
        if any(self._labelled(field, place) for place in places):
            return False
        rivals = [one for one in self._siblings(field) if _is_numeric(one) and one.value != field.value]
        labels = [self._telling_words(one) for one in rivals[:_MOST_SUMMED]]
        own = self._telling_words(field)
        if own in _SUMS:
            labels += _SUMS
        if not all(any(_is_called(label, place) for label in labels) for place in places):
            return False
        return any(_is_called(own, place) for _, _, place in self._candidates(field))

    def _rows_of(self, path: Path) -> Rows:
        rows = (fields for row, fields in self._by_parent.items() if row and row[:-1] == path)
        return Rows([(one, self.places_of(one)) for one in row if claims_something(one)] for row in rows)

    def likeliest(self, field: Field, places: list[Where]) -> Where:
        """In a list, the one on the line of its row. Otherwise the one after its label."""
        if len(places) == 1:
            return places[0]
        if anchor := self._anchor(field):
            same = [one for one in self._siblings(field) if one.value == field.value]
            return sorted(places, key=lambda place: _distance(place, anchor))[: same.index(field) + 1][-1]
        return max(places, key=lambda place: self._labelled(field, place))

    def suggestion(self, field: Field) -> Suggestion | None:
        """A value of the sources that several signs point to, and to no other as well."""
        scores: dict[str, tuple[int, Where]] = {}
        anchor = self._anchor(field)
        for value, written, place in self._candidates(field):
            in_its_row = anchor is not None and _is_on_the_line(place, anchor)
            score = (
                min(self._labelled(field, place), 1) * 3
                + 2 * in_its_row
                + _nearness(field.value, value)
                + 3 * (value in self._sums(field))
                - 2 * (value in self._taken)
            )
            if score > scores.get(written, (0,))[0]:
                scores[written] = score, place
        best = sorted(scores.items(), key=lambda pair: -pair[1][0])[:2]
        if not best or best[0][1][0] < _CONVINCING or (best[1:] and best[1][1][0] == best[0][1][0]):
            return None
        return Suggestion(best[0][0], best[0][1][1])

    def _candidates(self, field: Field) -> Iterator[tuple[Any, str, Where]]:
        """Those of the field's own kind, each also as JSON."""
        quoted = isinstance(field.value, str)
        if quoted and days_of(field.value):
            for source, one in self._printed.dates:
                if len(one.readings) == 1:
                    yield one.readings[0], f'"{one.readings[0]}"', Where(source, (one.start, one.end))
        elif not quoted or re.fullmatch(r"-?\d+\.\d\d", field.value):
            spelt: dict[Decimal, str] = {}
            for source, number in self._printed.numbers:
                if len(number.readings) == 1 and not number.is_percent:
                    value = -number.readings[0] if number.sign is Sign.MINUS else number.readings[0]
                    digits = spelt.setdefault(value, f"{value:f}")
                    yield (
                        value,
                        f'"{digits}"' if quoted else digits,
                        Where(source, (number.start, number.end)),
                    )
        elif _CODE.fullmatch(field.value) and re.search(r"\d", field.value):
            for source in self._sources.all:
                for code in _CODE.finditer(source.text):
                    if _nearness(field.value, code[0]):
                        yield code[0], json.dumps(code[0], ensure_ascii=False), Where(source, code.span())

    def _label(self, field: Field) -> set[str]:
        key = next((key for key in reversed(field.path) if isinstance(key, str)), "")
        return set(keys_of(f"{key_in_words(key)} {self._shape.at(field.path).title or ''}"))

    def _labelled(self, field: Field, place: Where) -> int:
        return _words_before(self._telling_words(field), place)

    def _telling_words(self, field: Field) -> set[str]:
        return self._label(field) - {"amount", "of", "the"} or self._label(field)

    def _siblings(self, field: Field) -> list[Field]:
        return self._by_parent[field.path[:-1]]

    def _anchor(self, field: Field) -> Where | None:
        """For a field in a row of a list, the place of the row's value that is least in doubt."""
        if not _is_in_a_row(field):
            return None
        found = [
            places
            for one in self._siblings(field)
            if claims_something(one) and (places := self.places_of(one))
        ]
        return min(found, key=len)[0] if found else None

    def _sums(self, field: Field) -> set[Decimal]:
        """What the draft's other numbers come to: two of them, or a list's column and perhaps one more."""
        if field.path not in self._summed:
            beside = [one.value for one in self._siblings(field) if _is_number(one) and one is not field]
            columns: dict[Path, Decimal] = defaultdict(Decimal)
            for one in filter(_is_number, self._fields.values if len(field.path) == 1 else ()):
                if len(one.path) == 3 and isinstance(one.path[1], int):
                    columns[one.path[::2]] += one.value
            pairs = list(combinations([*beside[:_MOST_SUMMED], *list(columns.values())[:_MOST_SUMMED]], 2))
            sums = {*columns.values(), *(a + b for a, b in pairs), *(abs(a - b) for a, b in pairs)}
            self._summed[field.path] = sums | {a * b for a, b in pairs if len(field.path) > 1}
        return self._summed[field.path]

    @cached_property
    def _summed(self) -> dict[Path, set[Decimal]]:
        return {}

    @cached_property
    def _by_parent(self) -> dict[Path, list[Field]]:
        found = defaultdict(list)
        for field in self._fields.values:
            found[field.path[:-1]].append(field)
        return found

    @cached_property
    def _taken(self) -> set[Any]:
        """The values that the draft has used already."""
        values = [field.value for field in self._fields.values]
        return {*values, *(day for value in values if isinstance(value, str) for day in days_of(value))}


def claims_something(field: Field) -> bool:
    """True, false, null and an empty text are nothing that a document prints."""
    return _is_number(field) or (isinstance(field.value, str) and bool(field.value.strip()))


def _words_before(label: set[str], place: Where) -> int:
    """How many words of the label stand before this place, since the last number."""
    start = place.span[0] if place.span else 0
    before = re.sub(r"\d[\d.,]* ?%", "", place.source.text[max(start - _LABEL_REACH, 0) : start])
    words = set(keys_of(re.split(r"\d", before)[-1].strip().rpartition("\n")[2]))
    words |= set() if place.source.is_prose else set(keys_of(place.source.label))
    return sum(bool(words & {word, *_ALSO_CALLED.get(word, "").split()}) for word in label)


def _is_called(label: set[str], place: Where) -> bool:
    return _words_before(label, place) == len(label)


def _is_in_a_row(field: Field) -> bool:
    return len(field.path) > 1 and isinstance(field.path[-2], int)


def _is_on_the_line(place: Where, anchor: Where) -> bool:
    return _distance(place, anchor)[:2] == (False, False)


def _is_numeric(field: Field) -> bool:
    """A number other than zero, in quotes or not."""
    return bool(re.fullmatch(r"-?[\d.]+", str(field.value))) and bool(str(field.value).strip("-0."))


def _is_number(field: Field) -> bool:
    return type(field.value) is int or (
        isinstance(field.value, Decimal) and abs(field.value.adjusted()) < 100
    )


def _nearness(wrong: Any, right: Any) -> int:
    """Of a slip: a digit that is changed, lost or added, two that are swapped, or the month for the day."""
    if isinstance(right, date):
        days = days_of(wrong)
        if any((day.year, day.day, day.month) == (right.year, right.month, right.day) for day in days):
            return 3
        wrong, right = f"{days[0]:%Y%m%d}", f"{right:%Y%m%d}"
    elif isinstance(right, Decimal):
        wrong, right = (f"{Decimal(one):.2f}".replace(".", "") for one in (wrong, right))
    slips = OSA.distance(wrong, right, score_cutoff=2)
    return 0 if slips > 2 or len(right) < 4 else 3 if slips <= 1 else 1


def _distance(place: Where, anchor: Where) -> tuple[bool, bool, int]:
    """Whether it is in another source, whether on another line, and how far into the line or off it."""
    (start, _), (at, _) = place.span or (0, 0), anchor.span or (0, 0)
    if place.source is not anchor.source:
        return place.source.name.rpartition(".")[0] != anchor.source.name.rpartition(".")[0], True, 0
    another_line = place.source.text.find("\n", min(start, at), max(start, at)) >= 0
    return False, another_line, abs(start - at) if another_line else start
