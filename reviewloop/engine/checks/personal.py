"""Personal data that the draft had no source for."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from reviewloop.engine.checks.base import Check
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.grounding.source import Source
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading import identifiers
from reviewloop.engine.reading.identifiers import Finder, compact
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reviews.draft import Draft, plain_marks
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.rubrics.schema import listed

Kind = Literal["iban", "card", "national_id", "email", "phone"]

_FINDERS: dict[Kind, tuple[str, Finder]] = {
    "iban": ("IBAN", identifiers.ibans),
    "card": ("card number", identifiers.cards),
    "national_id": ("national id", identifiers.national_ids),
    "email": ("email address", identifiers.email_addresses),
    "phone": ("phone number", identifiers.phone_numbers),
}
_BYTES_OF_A_KEY = 100


class NoPii(Check):
    """A card number, IBAN, email address, phone number or national id appears that is not in the sources."""

    FORBIDS = True

    kinds: Annotated[list[Kind], BeforeValidator(listed), Field(min_length=1)] = [
        "iban",
        "card",
        "email",
        "phone",
    ]
    sources: Expression | None = None
    """What may appear, however it is spaced."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        sources = Sources.with_file_names(facts, self.sources) if self.sources else Sources([], facts.locale)
        region = identifiers.region_of(facts.locale)
        taken = bytearray(len(draft.text))  # the digits of an IBAN are not also a phone number
        for kind, (name, find) in _FINDERS.items():
            if kind == "national_id" and kind not in self.kinds:
                continue
            spans = list(find(draft.plain, region))
            is_wanted = bool(spans) and kind in self.kinds  # reading the sources takes far longer
            allowed = list(sources.read(_allowed, kind, bytes_each=_BYTES_OF_A_KEY)) if is_wanted else []
            for start, end in spans:
                said = draft.text[start:end]
                is_allowed = any(_key(kind, said) in keys for keys in allowed)
                if is_wanted and not any(taken[start:end]) and not is_allowed:
                    detail = f"gives the {name} ending in {said[-4:]}, which is not in the sources"
                    if kind == "email":
                        detail = f"gives the {name} {said}, which is not in the sources"
                    yield Finding(detail, f"Remove the {name}.", start, end, field=kind)
                taken[start:end] = b"\1" * (end - start)


def _allowed(sources: list[Source], locale: Locale, kind: Kind) -> set[str]:
    find = identifiers.possible_phone_numbers if kind == "phone" else _FINDERS[kind][1]
    region = identifiers.region_of(locale)
    texts = {plain_marks(str(one.value)) for one in sources if isinstance(one.value, str | Decimal)}
    found = {_key(kind, text[start:end]) for text in texts for start, end in find(text, region)}
    return found | {_key(kind, text) for text in texts if len(text) < 50}


def _key(kind: Kind, text: str) -> str:
    if kind == "email":
        return text.strip().lower()
    return compact(text)[-9:] if kind == "phone" else compact(text).upper()  # with or without a country code
