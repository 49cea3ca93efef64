"""Characters that cannot be seen, and those that only look like plain ones."""

import re
import string
import unicodedata
from functools import lru_cache

import regex

from reviewloop.engine.visible_text.rewriting import Rewritten

_UNUSUAL = re.compile(r"[^\t\n\r -~\xa0-\xac\xae-\u0131]")
_USUAL = string.printable.encode()
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}--\s]", regex.V1)
_MARK_IN_WORD = re.compile(r"[*~`](?<=[^\W\d_][*~`])[*~`]{0,2}(?=[^\W\d_])|_(?<=[^\W\d_]_)_(?=[^\W\d_])")


def plain_characters(text: Rewritten) -> Rewritten:
    if text.text.isascii() and not text.text.encode().translate(None, _USUAL):  # far quicker than a search
        return text
    return text.replaced(_UNUSUAL, lambda found: _plain(found[0]))


def unbroken_words(text: Rewritten) -> Rewritten:
    """A plain text is often shown as markdown after all, where `**re**fund` is one word."""
    if not any(mark in text.text for mark in ("*", "~", "`", "__")):
        return text
    return text.replaced(_MARK_IN_WORD, lambda found: "")


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    if _INVISIBLE.match(character):
        return ""
    plain = unicodedata.normalize("NFKC", character)
    kind = unicodedata.decomposition(character)
    # Not m², ½, ™ or …, whose plain forms would read as something else.
    is_variant = kind.startswith(("<wide>", "<narrow>", "<small>", "<font>"))
    is_letter = unicodedata.category(character)[0] == "L" or (len(plain) == 1 and plain.isalpha())
    return plain if is_variant or (kind.startswith("<") and is_letter) else character
