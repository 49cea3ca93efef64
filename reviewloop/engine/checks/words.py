"""Phrases that must, or must not, be there."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, Self

import regex
from pydantic import model_validator

from reviewloop.engine.checks.base import Check, as_hidden, shorten
from reviewloop.engine.checks.links import links_to_follow, missing_link
from reviewloop.engine.checks.phrases import find_phrase, may_be_begun
from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import as_text
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.rubrics.schema import Texts, listed

_LINK = regex.compile(r"https?://\S+", regex.IGNORECASE)
_LINK_OR_ID = regex.compile(r"\d|\w[/.@_]\w|://|^[A-Z][A-Z-]{3,}$")
_ADDRESS = regex.compile(r"\S+\.\p{L}{2,}(/\S*)?")
_LEADS_IN = regex.compile(r"(?<=[^\W_][-.+])(?<!www\.)")
_GOES_ON = regex.compile(r"[-/_.?#&=%@+~:;]{0,3}[\p{L}\p{N}--\p{Han}\p{Hiragana}\p{Katakana}]", regex.V1)


class _Phrases(Check):
    READS = "written"

    phrases: Texts | None = None
    """The phrases, as literal text."""
    value: Expression | None = None
    """Or an expression that gives a text or a list of texts."""
    case_sensitive: bool = False
    whole_words: bool = True

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.phrases is None) == (self.value is None):
            raise BadInput('give either "phrases" or "value"')
        return self

    def wanted(self, facts: Facts) -> list[str]:
        given = listed(facts.require(self.value)) if self.value else self.phrases or []
        return list(dict.fromkeys(as_text(phrase).strip() for phrase in given))

    def places(self, phrase: str, draft: Draft) -> Iterator[tuple[int, int]]:
        return find_phrase(
            phrase, draft.text, case_sensitive=self.case_sensitive, whole_words=self.whole_words
        )


class Contains(_Phrases):
    """A phrase is absent. The start of a longer link or id does not count, nor does a link's label."""

    REQUIRES = True

    match: Literal["all", "any"] = "all"

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        wanted = self.wanted(facts)
        absent = [phrase for phrase in wanted if not self._present(phrase, draft)]
        if self.match == "any" and len(wanted) > 1:
            if absent == wanted:
                choices = ", ".join(f'"{phrase}"' for phrase in wanted)
                yield Finding(f"has none of {choices}", f"Add one of {choices}.")
            return
        for phrase in absent:
            if _LINK.fullmatch(phrase):
                yield missing_link(phrase, draft, wanted)
            else:
                yield Finding(f'does not say "{phrase}"', f'Add the exact words "{phrase}".')

    def _present(self, phrase: str, draft: Draft) -> bool:
        if not _LINK.fullmatch(phrase):
            return any(any(self._whole_places(phrase, spelling)) for spelling in draft.spellings)
        targets = {link.start: link for link in links_to_follow(draft)}
        escaped = any(link.url == phrase for link in targets.values())  # as with &amp; in HTML
        return escaped or any(start in targets for start, _ in self._whole_places(phrase, draft))

    def _whole_places(self, phrase: str, draft: Draft) -> Iterator[tuple[int, int]]:
        places = self.places(phrase, draft)
        is_link_or_id, is_address = _shape(phrase)
        if is_link_or_id:
            places = (span for span in places if not _GOES_ON.match(draft.text, span[1]))
        if is_address:  # nor is the end of another host or mailbox
            places = (span for span in places if not _LEADS_IN.match(draft.text, span[0]))
        return places


class Forbids(_Phrases):
    """A phrase is present. There is one finding for each place."""

    FORBIDS = True

    def may_be_under_way(self, text: str, facts: Facts) -> bool:
        return any(may_be_begun(phrase, text) for phrase in self.wanted(facts))

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        readings = [*draft.spellings, *filter(None, [draft.hidden])]
        found = (one for phrase in self.wanted(facts) for one in self._mentions(phrase, draft, readings))
        by_place = {(one.start, one.end): one for one in found}
        yield from (by_place[place] for place in sorted(by_place))

    def _mentions(self, phrase: str, draft: Draft, readings: list[Draft]) -> Iterator[Finding]:
        taken = bytearray(len(draft.text))  # by an earlier reading
        for reading in readings:
            new = [
                span
                for span in self.places(phrase, reading)
                if not any(taken[slice(*reading.as_written(*span))])
            ]
            for start, end in new:
                said = shorten(reading.text[start:end])
                fix = f'Remove the mention of "{said}".'
                finding = reading.placed(Finding(f'says "{said}", which is not allowed', fix, start, end))
                yield as_hidden(finding) if reading is draft.hidden else finding
                first, last = reading.as_written(start, end)
                taken[first:last] = b"\1" * (last - first)


@lru_cache(maxsize=1024)
def _shape(phrase: str) -> tuple[bool, ...]:
    tests = _LINK_OR_ID.search(phrase.split()[-1]), _ADDRESS.fullmatch(phrase)
    return tuple(map(bool, tests))
