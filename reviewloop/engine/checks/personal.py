"""Personal data that the draft had no source for."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from reviewloop.engine.checks.base import Check
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import leaves
from reviewloop.engine.reading import identifiers
from reviewloop.engine.reading.identifiers import Finder, compact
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
        sources = leaves(facts.sources(self.sources)) if self.sources else []
        texts = {plain_marks(str(leaf)) for leaf in sources if isinstance(leaf, str | Decimal)}
        region = identifiers.region_of(facts.locale)
        taken = bytearray(len(draft.text))  # the digits of an IBAN are not also a phone number
        for kind, (name, find) in _FINDERS.items():
            if kind == "national_id" and kind not in self.kinds:
                continue
            allowed = {_key(kind, text[start:end]) for text in texts for start, end in find(text, region)}
            allowed |= {_key(kind, text) for text in texts if len(text) < 50}
            for start, end in find(draft.plain, region):
                said = draft.text[start:end]
                if kind in self.kinds and not any(taken[start:end]) and _key(kind, said) not in allowed:
                    detail = f"gives the {name} ending in {said[-4:]}, which is not in the sources"
                    if kind == "email":
                        detail = f"gives the {name} {said}, which is not in the sources"
                    yield Finding(detail, f"Remove the {name}.", start, end, field=kind)
                taken[start:end] = b"\1" * (end - start)


def _key(kind: Kind, text: str) -> str:
    if kind == "email":
        return text.strip().lower()
    return compact(text)[-9:] if kind == "phone" else compact(text).upper()  # with or without a country code
