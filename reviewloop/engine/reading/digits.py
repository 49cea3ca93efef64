"""Numbers written in digits, with group and decimal marks."""

import re
from decimal import Decimal

from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.locales import Locale

_WELL_FORMED = re.compile(
    r"""(?P<whole> [0-9]*
          | [1-9][0-9]{0,2} (?P<group>[.,' ]) [0-9]{3} (?:(?P=group)[0-9]{3})*
          | [1-9][0-9]? (?:,[0-9]{2})+ ,[0-9]{3}  # lakhs and crores
        )
        (?: (?P<mark>[.,]) (?P<fraction>[0-9]+) )?""",
    re.VERBOSE,
)
_MAYBE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_NO_MARKS = str.maketrans("", "", ".,' ")
_TYPOS = str.maketrans("olie", "0110")


def read_number(text: str, locale: Locale) -> Decimal | None:
    """The value of a text that is only a number, with or without a sign."""
    digits = fold(text).strip()
    sign = digits[:1] if digits.startswith(("+", "-")) else ""
    value = parse_digits(digits[len(sign) :], locale)
    return value.copy_negate() if value and sign == "-" else value


def parse_digits(digits: str, locale: Locale) -> Decimal | None:
    """The value of folded digits, or None if they are malformed. The locale only settles "1,200"."""
    if digits.isascii() and digits.isdigit():
        return Decimal(digits)
    if ambiguous := _MAYBE_THOUSANDS.fullmatch(digits):
        mark = ambiguous[1]
        return Decimal(digits.replace(mark, "." if mark == locale.decimal_mark else ""))
    match = _WELL_FORMED.fullmatch(digits)
    if not match or not digits:
        return None
    whole, mark, fraction = match["whole"], match["mark"], match["fraction"]
    if not mark:
        return Decimal(whole.translate(_NO_MARKS))
    # "1,2000" in English is a slip in the thousands sooner than a foreign 1.2.
    slipped = mark == "," != locale.decimal_mark and len(fraction) > 2 and whole != "0"
    if slipped or mark in whole:
        return None
    return Decimal(f"{whole.translate(_NO_MARKS)}.{fraction}")


def guess_digits(digits: str) -> Decimal:
    """What malformed digits were most likely meant to say."""
    mended = digits.translate(_TYPOS)
    cents = re.search(r"[.,]([0-9]{1,2})$", mended)
    whole = mended[: cents.start()] if cents else mended
    return Decimal(f"0{whole.translate(_NO_MARKS)[:15]}.{cents[1] if cents else ''}")
