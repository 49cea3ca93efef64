"""The criterion that would catch a missed error.

Candidates are built from the input's fields and the rubric's values. One is offered only after it has been
seen to catch a miss and to pass every good draft.
"""

import keyword
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pydantic import ValidationError

from reviewloop.engine.expressions.values import exact, leaves
from reviewloop.engine.grounding.values import source_dates, source_numbers
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics.rubric import Criterion, ErrorKind, free_id
from reviewloop.runtime.rubric_testing import sentences
from reviewloop.runtime.rubric_testing.calibration import Probe
from reviewloop.runtime.rubric_testing.track_record import Text, track_record

MOST_FIELDS = 200
_PROSE = 60  # characters; longer texts may be a customer's own words, which must ground nothing
_JUDGED: dict[ErrorKind, tuple[str, str]] = {
    "wrong_amount": ("amounts", "Every amount of money agrees with the input."),
    "wrong_date": ("dates", "Every date agrees with the input."),
    "missing_date": ("date", "The text gives the date that its reader needs."),
    "wrong_time": ("time", "Every time of day agrees with the input."),
    "missing_link": ("link", "The text gives the link that its reader needs."),
    "wrong_link": ("links", "Every link is exactly one that the input gives."),
    "changed_number": ("numbers", "Every number agrees with the input."),
    "changed_field": ("fields", "Every field agrees with the input."),
    "swapped_name": ("names", "Every name is one that the input gives."),
    "invented_sentence": ("claims", "The text claims nothing that the input does not support."),
    "leaked_chatter": ("no_chatter", "The text holds only words that are meant for its reader."),
    "stale_citation": ("citations", "Every cited document and version is one that the input gives."),
    "invented_discount": ("no_discount", "The text offers no discount that the input does not give."),
    "placeholder": ("placeholders", "No placeholder is left for someone to fill in."),
    "rude_tone": ("tone", "The text is polite, and does not blame or belittle its reader."),
}


@dataclass(frozen=True)
class Remedy:
    criterion: dict[str, Any]  # as a rubric file writes it
    catches: int | None  # None for a judged one, which nothing has tried


def remedy_for(kind: ErrorKind, probes: list[Probe]) -> Remedy | None:
    misses = [
        Text(one.facts, copy.text)
        for one in probes
        for copy in one.copies
        if copy.kind == kind and copy.missed
    ]
    if not misses:
        return None
    good = [Text(one.facts, one.text) for one in probes]
    name, wording = _JUDGED[kind]
    id = free_id(name, probes[0].facts.rubric.by_id)
    best = Remedy({"id": id, "judge": wording}, None)
    for written in ({"id": id, **fields} for fields in _candidates(kind, misses[0].facts, probes)):
        try:
            criterion = Criterion.model_validate(written)
        except ValidationError:
            continue
        record = track_record(criterion, flawed=misses, sound=good)
        # One criterion may not reach every miss, so it is offered for those that it catches.
        if record.earns_an_offer(must_catch=0) and len(record.caught) > (best.catches or 0):
            best = Remedy(written, len(record.caught))
        if best.catches == len(misses):
            break
    return best


def fields_of(data: dict[str, Any]) -> dict[str, Any]:
    """What an expression can read, by the expression that reads it."""
    return dict(islice(_fields("", data, depth=1), MOST_FIELDS))


def _fields(within: str, data: dict[str, Any], depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        if key.isidentifier() and not keyword.iskeyword(key) and not key.startswith("__"):
            path = f"{within}.{key}" if within else key
        else:
            path = f"{within or 'input'}[{key!r}]"
        yield path, value
        if isinstance(value, dict) and depth < 4:
            yield from _fields(path, value, depth + 1)


def _candidates(kind: ErrorKind, facts: Facts, probes: list[Probe]) -> Iterator[dict[str, Any]]:
    """The broadest first."""
    fields = fields_of(facts.values | exact(facts.input))
    drafts = [Draft(one.text, one.facts) for one in probes if not one.reviewed.errored]
    if not drafts:
        return
    locale = drafts[0].facts.locale
    single = [path for path, value in fields.items() if not isinstance(value, dict | list)]
    data = {
        path: value for path, value in fields.items() if not isinstance(value, dict) and not _is_prose(value)
    }
    everything = f"[{', '.join(['input', *facts.values])}]"
    match kind:
        case "wrong_amount":
            stated = {amount.value for draft in drafts for amount in draft.amounts}
            sources = [path for path, value in data.items() if source_numbers(value, locale) & stated]
            yield {"check": "amounts_grounded", "sources": f"[{', '.join(sources)}]"}
            yield {"check": "amounts_grounded", "sources": f"[{', '.join(sources)}]", "derived": True}
            yield from ({"check": "states_amount", "value": path} for path in single)
        case "wrong_date" | "missing_date":
            sources = [path for path, value in data.items() if source_dates(value, locale)]
            yield {"check": "dates_grounded", "sources": f"[{', '.join([*sources, 'today()'])}]"}
            yield from ({"check": "states_date", "value": path} for path in single)
        case "wrong_time":
            yield from ({"check": "states_time", "value": path} for path in single)
        case "missing_link" | "wrong_link":
            hosts = sorted({link.host for draft in drafts for link in draft.links})
            yield from ({"check": "links", "required": path, "allowed_hosts": hosts} for path in single)
            yield {"check": "links", "allowed_hosts": hosts}
        case "stale_citation":
            yield from ({"check": "citations", "documents": path} for path in fields if path not in single)
        case "invented_discount":
            languages = sorted({draft.facts.locale.language for draft in drafts})
            words = [word for language in languages for word in sentences.DISCOUNT_WORDS.get(language, ())]
            yield {"check": "forbids", "phrases": words}
        case "changed_number":
            yield {"check": "numbers_grounded", "sources": everything}
            yield {"check": "numbers_grounded", "sources": everything, "derived": True}
        case "changed_field":
            yield {"check": "fields_grounded", "sources": "files"}
            yield {"check": "fields_grounded", "sources": everything}
        case "swapped_name":
            yield {"check": "names_grounded", "sources": everything}
        case "leaked_chatter":
            yield {"check": "no_chatter"}
        case "placeholder":
            yield {"check": "no_placeholders"}


def _is_prose(value: Any) -> bool:
    return all(
        isinstance(leaf, str) and (len(leaf) > _PROSE or leaf.count(" ") > 3) for leaf in leaves(value)
    )
