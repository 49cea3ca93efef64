"""Whether a number is written as negative, and whether that matters to what a sentence says."""

import re
from decimal import Decimal
from enum import Enum, auto

from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.words import in_words


class Sign(Enum):
    PLUS = auto()
    MINUS = auto()
    EITHER = auto()  # as in (50.00), 50.00- or "Discount - 50.00"

    @classmethod
    def of(cls, value: Decimal) -> "Sign":
        return cls.MINUS if value < 0 else cls.PLUS if value else cls.EITHER


_DASH = "[-‐‑−–]"
_CURRENCY = r"(?:[A-Za-z]{0,3}\\?[^\w\s()‐‑−–-]|[A-Z]{3}|[A-Za-z]{1,2}) ?"
_MAY_BE_SIGNED = re.compile(r"[-‐‑−–(▲△]|minus|negative")
_MINUS = re.compile(rf"(?<![^\W_])(?<![)%]){_DASH}(?:{_CURRENCY})?\Z|(?<=[A-Z]{{3}}){_DASH}\Z")
_TRIANGLE = re.compile(
    rf"[▲△] ?(?:{_CURRENCY})?\Z"
)  # of Japanese accounts. Before a percentage it may mean "up"
_BULLET = re.compile(rf"(?:\A|\n) *-(?:{_CURRENCY})?\Z")
_WORDS_FOLLOW = re.compile(r" [a-zA-Z]{3}")
_EITHER_BEFORE = re.compile(rf"(?:{_DASH}|[(▲△]|minus|negative) ?(?:{_CURRENCY})?\Z")
_EITHER_AFTER = re.compile(rf" ?(?:{_DASH}(?!\w)|CR\b)")
_REACH = 14

_OWED = re.compile(
    r"\b(?:ow(?:es?|ing)|due|you have|pay|payable|balance|total|schuld\w*|zahlen|fallig|saldo|gesamt\w*"
    r"|solde|devez|payer|debes?|pagare?|betalen|totaal|totale)\b"
)
_TAKEN_OFF = re.compile(
    r"\b(?:refund|credit|back|discount|sav|off\b|coupon|voucher|gift|promo|rebate|deposit|paid|payment|spen|less"
    r"|los[st]|defici|over[dp]|negative|minus|down|lower|cheaper|differen|deduct|we owe|owed to you|are owed"
    r"|\w*erstatt|gut(?:schr|schein|haben)|rabatt|rembours|avoir|remise|re[ei]mb[oe]|descuento|sconto|korting)"
)
_BELOW_ZERO = re.compile(r"\b(?:below|minus|negative|zero|unter|moins|menos|meno)\b")


def sign_at(text: str, start: int, end: int) -> Sign:
    """Of the number whose first digit is at `start`. Its currency may stand after the sign."""
    before = max(start - _REACH, 0), start
    if _MAY_BE_SIGNED.search(text, *before):
        is_bullet = _BULLET.search(text, *before) and _WORDS_FOLLOW.match(text, end)
        if _MINUS.search(text, *before) and not is_bullet:
            return Sign.MINUS
        if _TRIANGLE.search(text, *before) and not text.startswith("%", end):
            return Sign.MINUS
        if _EITHER_BEFORE.search(text, *before):
            return Sign.EITHER
    return Sign.EITHER if _EITHER_AFTER.match(text, end) else Sign.PLUS


def are_opposed(one: Sign, other: Sign) -> bool:
    return one is not other and Sign.EITHER not in (one, other)


def words_sign_the_money(said: Sign, sentence: str, label: str) -> bool:
    """For opposed signs: -120 is "a refund of $120", but never "You owe $120"."""
    if said is Sign.MINUS:
        return bool(_TAKEN_OFF.search(fold(f"{sentence} {in_words(label)}")))
    folded = fold(sentence)
    return bool(_TAKEN_OFF.search(folded)) or not _OWED.search(folded)


def words_sign_the_temperature(said: Sign, sentence: str) -> bool:
    """For opposed signs: -5 is "5 below zero"."""
    return said is Sign.PLUS and bool(_BELOW_ZERO.search(fold(sentence)))
