"""The values of a JSON draft, which the sources must vouch for."""

import ast
import json
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from reviewloop.engine.checks.base import Check, shorten
from reviewloop.engine.checks.json_schema import not_json
from reviewloop.engine.data.fields import Field, as_written, lies_under
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.grounding.fields import FieldFinder, Suggestion, claims_something
from reviewloop.engine.grounding.printed import Printed
from reviewloop.engine.grounding.sources import Sources, refuse_scans
from reviewloop.engine.reviews.conditions import names_from
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Examined, Finding, Report
from reviewloop.engine.rubrics.schema import Texts

MOST_SUGGESTIONS = 10  # each weighs every number of the sources


class FieldsGrounded(Check):
    """A value of a JSON draft is not in the sources, however they write that number, date or text."""

    GROUNDS = True
    READS = "written"

    sources: Expression
    """Searched to any depth. `files` is the text of the attachments."""
    fields: Texts | None = None
    """Only these, such as `total` or `lines.*.amount`. By default, all."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Report]:
        sources = Sources.of(facts, self.sources)
        if draft.fields.data is None:
            if not facts.subject.is_interim:  # the data is still to come
                yield _no_data(draft)
            return
        finder = FieldFinder(draft.fields, sources, facts.rubric.data_shape)
        chosen = [field for field in draft.fields.values if self._covers(field)]
        yield Examined(len(chosen))
        wrong = 0
        for field in chosen:
            places = finder.places_of(field)
            if places and not finder.is_misplaced(field, places):
                yield finder.likeliest(field, places).evidence(field.start, field.end)
                continue
            wrong += 1
            suggestion = (
                finder.suggestion(field) if wrong <= MOST_SUGGESTIONS and claims_something(field) else None
            )
            if suggestion:
                yield suggestion.place.evidence(field.start, field.end, supports=False)
            yield _ungrounded(field, suggestion, is_misplaced=bool(places))
        if 2 * wrong > len(chosen):  # then they are most likely from a scan, and the text only came with it
            refuse_scans(facts, self.sources)

    def _covers(self, field: Field) -> bool:
        named = self.fields is None or any(lies_under(field.path, pattern) for pattern in self.fields)
        return named and not isinstance(field.value, bool | None) and bool(str(field.value).strip())


def right_value(that: Expression, field: Field, draft: Draft) -> str | None:
    """For `data.total == X`, X as JSON. If it rests on other fields, the files must have it too."""
    tree = that.tree
    if field.holds_others or not (isinstance(tree, ast.Compare) and [*map(type, tree.ops)] == [ast.Eq]):
        return None
    others = [side for side in (tree.left, *tree.comparators) if ast.unparse(side) != f"data.{field.name}"]
    if len(others) != 1:
        return None
    other = Expression(that.source, others[0])
    names = names_from(draft, other.names)
    value = draft.facts.evaluate(other, **names)
    if not isinstance(value, Decimal if isinstance(field.value, int | Decimal) else str | date):
        return None
    value = str(value) if isinstance(value, date) else value
    if names and not Sources.of_files(draft.facts).index(Printed).places_of(value):
        return None
    return f"{value:f}" if isinstance(value, Decimal) else as_written(value)


def _no_data(draft: Draft) -> Finding:
    try:
        draft.json()
    except json.JSONDecodeError as error:
        return not_json(error)
    return Finding("is a single value, with no fields", "Answer with a JSON object.")


def _ungrounded(field: Field, suggestion: Suggestion | None, *, is_misplaced: bool) -> Finding:
    why = "stands only under another label or in another row" if is_misplaced else "is not in the sources"
    detail = f"{field.name}: {shorten(as_written(field.value))} {why}"
    fix = f"Copy {field.name} from the sources."
    if suggestion:
        fix = f"{fix[:-1]}, which seem to give {suggestion.replacement}."
    return Finding(detail, fix, field.start, field.end, field.name, suggestion and suggestion.replacement)
