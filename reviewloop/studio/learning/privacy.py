"""Keeps what identifies a customer out of a rubric, whose versions can never be erased."""

import re
from collections import Counter
from collections.abc import Iterable

from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.values import leaves
from reviewloop.engine.reading.words import key_of
from reviewloop.runs.models import Run

GAP = "[…]"
_TOKEN = re.compile(r"\w(?:[^\s\"“”]*\w)?")
_IDENTIFIER = re.compile(r"\d|@|://|www\.")
_GAPS = re.compile(rf"[$€£#]?{re.escape(GAP)}(?:\W{{0,2}}{re.escape(GAP)})*")
_SHORT = 60  # characters; a longer value is prose, where a capital may only begin a sentence
_FEW = 5  # customers; among more, what most of them have is the firm's own


def customer_of(run: Run) -> object:
    return run.reference or run.pk


class Privacy:
    def __init__(self, source: str, runs: Iterable[Run]) -> None:
        """`source` is the rubric's: its words are in a version already."""
        own = {customer_of(run): _identifying(run) for run in runs}
        shared = Counter(key for keys in own.values() for key in keys)
        firms = {key for key, n in shared.items() if len(own) >= _FEW and 2 * n > len(own)}
        self.published = keys_in(source)
        self.private = shared.keys() - firms - self.published

    def scrubbed(self, text: str, only: set[str] | None = None) -> str:
        """With a gap for each figure, address and name, and for any word that is not one of `only`."""

        def kept(token: re.Match[str]) -> str:
            key = _key(token[0])
            named = key in self.private or (_is_name(token) and key not in self.published)
            return (
                GAP
                if named or _IDENTIFIER.search(key) or (only is not None and key not in only)
                else token[0]
            )

        return _GAPS.sub(GAP, _TOKEN.sub(kept, " ".join(text.split())))

    def require_none_in(self, text: str) -> None:
        for token in _TOKEN.findall(text):
            if _key(token) in self.private:
                raise BadInput(
                    f'"{token}" is from a customer\'s input, and a published version can never be erased. '
                    "Word it without that."
                )


def keys_in(text: str) -> set[str]:
    return set(map(_key, _TOKEN.findall(text)))


def _identifying(run: Run) -> set[str]:
    return {
        _key(token[0])
        for text in map(str, [run.reference or "", *leaves(run.texts.input)])
        for token in _TOKEN.finditer(text)
        if (len(token[0]) > 3 and _IDENTIFIER.search(token[0]))
        or _is_name(token)
        or (len(text) <= _SHORT and _is_label(text) and len(token[0]) > 1 and not token[0].islower())
        if not token[0].isdigit() or len(token[0]) > 3
    }


def _is_label(text: str) -> bool:
    """Such as a name or an address, and not a sentence."""
    return len(text.split()) <= 5 and not text.endswith((".", "?", "!"))


def _is_name(token: re.Match[str]) -> bool:
    """A capital within a sentence."""
    before = token.string[max(token.start() - 4, 0) : token.start()]
    capital = token[0][0].isupper() and not re.match(r"I\b", token[0])
    return capital and bool(re.search(r"[\w,;] $", before))


def _key(token: str) -> str:
    return key_of(re.sub(r"['’]s$", "", token))
