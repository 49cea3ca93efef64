"""Keeps what identifies a customer out of a rubric, whose versions can never be erased."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from reviewloop.engine.checks.phrases import find_phrases
from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.values import leaves
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.reading.names import NAMED_IN, is_common
from reviewloop.engine.reading.words import key_of
from reviewloop.engine.requests.conversation_input import model_written_in
from reviewloop.engine.requests.provenance import without
from reviewloop.rubrics.models import RubricVersion
from reviewloop.runs.models import Run
from reviewloop.studio.learning.everyday import is_everyday, is_greeted
from reviewloop.studio.learning.remarks import Kind, Remark
from reviewloop.studio.learning.rewordings import WORD

GAP = "[…]"
Token = re.Match[str]

_TOKEN = re.compile(WORD)
_IDENTIFIER = re.compile(r"\d|@|://|www\.")
_GAPS = re.compile(rf"[$€£#]?{re.escape(GAP)}(?:\W{{0,2}}{re.escape(GAP)})*")
_FEW = 5  # customers; among more, what most of their inputs have is the firm's own
SEVERAL = 3  # customers; what people wrote to so many, and is in no input, is the firm's own too


def customer_of(run: Run) -> object:
    return run.reference or run.pk


class Privacy:
    def __init__(self, version: RubricVersion, runs: Iterable[Run], remarks: list[Remark]) -> None:
        self.language = get_locale(version.rules.locale).language
        self.runs = runs = list(dict.fromkeys([*runs, *(one.run for one in remarks)]))
        self.remarks = remarks
        inputs = ((run, *one) for run in runs for one in _by_key([run.reference or "", run.texts.input]))
        given = self._customers_with(inputs, labels=True)
        said = self._customers_with((r.run, "", text) for r in remarks for text in (r.words, r.removed))
        # Only its sentence shows that the word which took the place of "customer" is a name.
        tokens = (token for one in remarks for token in _TOKEN.finditer(f"{one.was}\n{one.now}"))
        greeted = {_key(one[0]) for one in tokens if is_greeted(one) and self._may_identify(one)}
        self.customers = len(set(map(customer_of, runs)))
        self.published = version.source
        self.firms = keys_in(self.published)
        self.firms |= {key for key, n in given.items() if self._are_most(n)}
        self.firms |= {key for key, n in said.items() if n >= SEVERAL and key not in given and "@" not in key}
        self.private = (given.keys() | said.keys() | greeted) - self.firms

    def scrubbed(self, text: str, only: set[str] | None = None) -> str:
        """With a gap for each figure, address and name, and for any word that is not one of `only`."""

        def kept(token: Token) -> str:
            key = _key(token[0])
            named = self._may_identify(token) or (key in self.private and not token[0].islower())
            hidden = ((named or _IDENTIFIER.search(key)) and key not in self.firms) or self._is_private(token)
            return GAP if hidden or (only is not None and key not in only) else token[0]

        return _GAPS.sub(GAP, _TOKEN.sub(kept, " ".join(text.split())))

    def require_none_in(self, text: str) -> None:
        if GAP in text:
            raise BadInput(f"The wording still has a gap, {GAP}. Put other words there, or take it out.")
        for token in filter(self._is_private, _TOKEN.finditer(text)):
            raise BadInput(
                f'"{token[0]}" is from a customer\'s run, and a published version can never be erased. '
                "Word it without that."
            )

    def is_the_firms_term(self, term: str) -> bool:
        """People let it stand for several customers, and neither it nor a rare word of it is a customer's."""
        marks = (one for one in self.remarks if one.kind == Kind.OVERRULED)
        customers = {customer_of(one.run) for one in marks if one.words.casefold() == term.casefold()}
        rare = (one[0] for one in _TOKEN.finditer(term) if not self._is_common(one))
        telling = [term, *(word for word in map(_bare, rare) if _is_long_enough(word))]
        return len(customers) >= SEVERAL and "@" not in term and not any(map(self._is_a_customers, telling))

    def _is_a_customers(self, words: str) -> bool:
        having = {customer_of(run) for run, text in self._own_words if find_phrases([words], text)}
        return bool(having) and not (self._are_most(len(having)) or find_phrases([words], self.published))

    @cached_property
    def _own_words(self) -> list[tuple[Run, str]]:
        """Each input, less what a model wrote in it: a term that was released is in every later turn."""
        texts = []
        for run in self.runs:
            written = [*(run.texts.model_written or ()), *model_written_in(run.texts.input)]
            parts = (run.reference or "", *leaves(without(written, run.texts.input)))
            texts.append((run, "\n".join(map(str, parts))))
        return texts

    def _are_most(self, customers: int) -> bool:
        return self.customers >= _FEW and 2 * customers > self.customers

    def _is_private(self, token: Token) -> bool:
        """A customer called Will takes nothing from "we will"."""
        everyday = self._is_common(token) and not _has_a_capital_within_a_sentence(token)
        key = _key(token[0])
        return not everyday and not self.private.isdisjoint([key, key.removesuffix("s")])

    def _customers_with(self, texts: Iterable[tuple[Run, str, str]], *, labels: bool = False) -> Counter[str]:
        """For each word that may identify someone, how many customers' texts have it. A text has its key.

        With `labels`, a short text in capitals is taken for a name, though its words be common ones.
        """
        keys: dict[object, set[str]] = defaultdict(set)
        for run, field, text in dict.fromkeys(texts):
            is_label = labels and len(text.split()) <= 5 and text.istitle()
            tokens = (one for one in _TOKEN.finditer(text) if self._may_identify(one, field, is_label))
            keys[customer_of(run)] |= {_key(one[0]) for one in tokens}
        return Counter(key for own in keys.values() for key in own if _is_long_enough(key))

    def _may_identify(self, token: Token, field: str = "", in_label: bool = False) -> bool:
        if _IDENTIFIER.search(token[0]):
            return True
        if not (in_label or token[0][0].isupper()) or is_everyday(token, self.language, field):
            return False
        return in_label or _has_a_capital_within_a_sentence(token) or not self._is_common(token)

    def _is_common(self, token: Token) -> bool:
        word = re.split("['’-]", token[0])[0]
        return word == "I" or (self.language in NAMED_IN and is_common(word, self.language))


def keys_in(text: str) -> set[str]:
    return set(map(_key, _TOKEN.findall(text)))


def _by_key(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each leaf, with the key that it stands under."""
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _by_key(part, name)
    elif isinstance(value, list):
        for part in value:
            yield from _by_key(part, key)
    else:
        yield key, str(value)


def _has_a_capital_within_a_sentence(token: Token) -> bool:
    before = token.string[max(token.start() - 2, 0) : token.start()]
    return token[0][0].isupper() and not re.match(r"I\b", token[0]) and bool(re.fullmatch(r"[\w,;] ", before))


def _is_long_enough(word: str) -> bool:
    """To identify anyone."""
    return len(word) > (3 if word.isdigit() else 1)


def _key(token: str) -> str:
    return key_of(_bare(token))


def _bare(token: str) -> str:
    return re.sub(r"['’]s$", "", token)
