"""Personal data that the draft had no source for."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field
from stdnum import iban, luhn

from reviewloop.engine.checks.base import Check
from reviewloop.engine.draft import Draft, plain_marks
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import leaves
from reviewloop.engine.facts import Facts
from reviewloop.engine.results import Finding
from reviewloop.engine.schema import listed

Kind = Literal["iban", "card", "email", "phone"]
Span = tuple[int, int]

_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?:[ ]?[A-Z0-9]){11,30}\b")
_CARD = re.compile(r"(?<![\w-])[2-6]\d{3}(?:\d{9,15}|(?:[ -]\d{3,6}){2,4})(?!\w)")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
# A bare run of digits is an order number as often as a phone number, so some phone-like layout is needed.
_PHONE = re.compile(
    r"""(?<![\w#$€£-]) (?<!\d[.,]) (?<![^\W\d]/) (?!\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d\b) (?:
        \+\d (?:[ .()/-]{0,2}\d){7,14}
      | (?:1[ .-])? (?:\(\d{3}\)[ ]?|\d{3}[ .-]) \d{3}[ .-]\d{4}
      | \(?0\d{1,4}\)? [ /-]{1,3} \d{2,8} (?:[ -]\d{2,4}){0,3}
      | 0\d (?:\.\d\d){4}
      | [6-9]\d\d (?:[ ]\d\d){3}
    ) (?=x\d|(?![\w-]|[.,:]\d))""",
    re.VERBOSE,
)


def _checksummed(pattern: re.Pattern[str], valid: Callable[[str], bool]) -> Callable[[str], Iterator[Span]]:
    def find(text: str) -> Iterator[Span]:
        for found in pattern.finditer(text):
            # What follows, such as an expiry date, may have been swept up with the number.
            ends = [gap.start() for gap in re.finditer(r"\s|$", found[0])]
            if length := next((end for end in reversed(ends) if valid(_plain(found[0][:end]))), None):
                yield found.start(), found.start() + length

    return find


def _phones(text: str) -> Iterator[Span]:
    return (found.span() for found in _PHONE.finditer(text) if len(_plain(found[0])) >= 9)


_FINDERS: dict[Kind, tuple[str, Callable[[str], Iterator[Span]]]] = {
    "iban": ("IBAN", _checksummed(_IBAN, lambda number: iban.is_valid(number, check_country=False))),
    "card": (
        "card number",
        _checksummed(_CARD, lambda digits: 13 <= len(digits) <= 19 and luhn.is_valid(digits)),
    ),
    "email": ("email address", lambda text: (found.span() for found in _EMAIL.finditer(text))),
    "phone": ("phone number", _phones),
}


class NoPii(Check):
    """A card number, IBAN, email address or phone number appears that is not in the sources."""

    FORBIDS = True

    kinds: Annotated[list[Kind], BeforeValidator(listed), Field(min_length=1)] = list(get_args(Kind))
    sources: Expression | None = None
    """What may appear, however it is spaced."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        sources = leaves(facts.sources(self.sources)) if self.sources else []
        texts = {plain_marks(str(leaf)) for leaf in sources if isinstance(leaf, str | Decimal)}
        taken = bytearray(len(draft.text))  # the digits of an IBAN are not also a phone number
        for kind, (name, find) in _FINDERS.items():
            allowed = {_key(kind, text[start:end]) for text in texts for start, end in find(text)}
            allowed |= {_key(kind, text) for text in texts if len(text) < 50}
            for start, end in find(draft.plain):
                said = draft.text[start:end]
                if kind in self.kinds and not any(taken[start:end]) and _key(kind, said) not in allowed:
                    detail = f"gives the {name} ending in {said[-4:]}, which is not in the sources"
                    if kind == "email":
                        detail = f"gives the {name} {said}, which is not in the sources"
                    yield Finding(detail, f"Remove the {name}.", start, end, field=kind)
                taken[start:end] = b"\1" * (end - start)


def _plain(text: str) -> str:
    return re.sub(r"\W", "", text)


def _key(kind: Kind, text: str) -> str:
    if kind == "email":
        return text.strip().lower()
    return _plain(text)[-9:] if kind == "phone" else _plain(text).upper()  # with or without a country code
