"""What looks like the id of an order, a booking or a customer."""

import re
from collections.abc import Iterator

from reviewloop.engine.reading.names import NAMED_IN, is_common

_CANDIDATE = re.compile(
    r"""(?<![A-Za-z\d]) (?<!\d[.,]) (?:
        [\dA-Fa-f]{8} (?:-[\dA-Fa-f]{4}){3} -[\dA-Fa-f]{12}  # a UUID
      | (?:[A-Z]{1,12}-){1,3} \d{3}[A-Z\d]* (?:-\d+)*  # INV-1042, but not GMT-5
      | [A-Za-z\d]+ (?:_[A-Za-z\d]+)*
    ) (?![A-Za-z\d]|[.,]\d)""",
    re.VERBOSE,
)
_QUANTITY = re.compile(r"\d+(?:[a-z][A-Za-z]*|[AP]M|[xX]\d+|T\d\d)|\d\d?h\d\d?m?")  # 100kB, 7h35m
# A word with its version, as in base64 and OAuth2, or a standard's name.
_TERM = re.compile(r"[A-Za-z]{2,}[a-z]\d\d?|(?i:AES|IEC|IEEE|ISO|RFC|RSA|SHA|UTF)-?\d{1,5}|x86_64")
_SHORTEST = 5  # characters
_SHORTEST_UNMIXED = 6  # of digits alone, or of capitals alone


def read_ids(text: str, language: str) -> Iterator[tuple[int, int]]:
    return (found.span() for found in _CANDIDATE.finditer(text) if _is_id(found[0], language))


def _is_id(word: str, language: str) -> bool:
    if word.isdigit():
        return len(word) >= _SHORTEST_UNMIXED
    if word.isalpha():  # some booking codes happen to have no digit
        may_be_code = word.isupper() and len(word) >= _SHORTEST_UNMIXED
        return may_be_code and language in NAMED_IN and not is_common(word, language)
    if _QUANTITY.fullmatch(word) or _TERM.fullmatch(word):
        return False
    return len(word) >= _SHORTEST and any(map(str.isdigit, word))
