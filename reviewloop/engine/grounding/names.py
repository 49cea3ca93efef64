"""Finds a draft's names in the sources, also as initials, plurals and adjectives."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import islice, pairwise

from rapidfuzz.distance import Prefix

from reviewloop.engine.grounding.sources import Sources, Where
from reviewloop.engine.grounding.wording import Wording
from reviewloop.engine.reading.names import Name, NamePart, is_known
from reviewloop.engine.reading.words import key_of, keys_of, stem

_ENDINGS = ("", "s", "es", "n", "an", "ian", "ean", "ese", "ish", "i", "er", "ic")
_SMALL_WORDS = {"of", "and", "the", "for", "de", "la", "und", "fur"}
_UMLAUT = re.compile(r"(?<=[aou])e(?=[a-z])")
_MOST_PLACES = 20
_SHORT = 500  # words


class Names:
    def __init__(self, sources: Sources) -> None:
        self._wording = sources.index(Wording)
        self._language = sources.locale.language
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        for key in self._wording.positions:
            self._by_opening[key[:2]].append(key)

    def places_of(self, name: Name) -> list[Where]:
        """Of the whole name as it stands, or by its initials."""
        keys = [key for part in name for key in keys_of(part.text)]
        found = self._find(keys) + self._find(["".join(keys)])
        if found or len(name) == 1:
            return found
        initials = [key[0] for key in keys]  # as US, or as U.S.
        places = self._find(["".join(initials)]) + self._find(initials)
        return [one for one in places if one.span and one.source.text[slice(*one.span)].isupper()]

    def places_of_part(self, part: NamePart) -> list[Where]:
        if found := self.places_of([part]):
            return found
        if part.is_code:
            return self._without_its_number(part)
        key = "".join(keys_of(part.text))
        if part.text.isupper():
            return self._spelled_out(key)
        kindred = (other for other in self._by_opening.get(key[:2], ()) if _are_kindred(key, other))
        return [place for other in kindred for place in self._find([other])] or self._in_two(key)

    def is_mixed_up(self, name: Name) -> bool:
        """As "Sarah Jones" and "Acme Studio" are, among Sarah Miller, Tom Jones and Acme Productions."""
        return any(
            self._are_of_other_names(*pair) and not self._stand_close(*pair) for pair in pairwise(name)
        )

    def _are_of_other_names(self, first: NamePart, second: NamePart) -> bool:
        if (first.is_common and second.is_common) or first.is_code or second.is_code:
            return False
        followed = self._beside_a_name(first, 1)
        if second.is_common and followed and all(followed):
            return True
        return any(followed) and any(self._beside_a_name(second, -1))

    def _stand_close(self, first: NamePart, second: NamePart) -> bool:
        keys = self._wording.keys
        wanted = stem(key_of(second.text))
        positions = self._wording.positions.get(key_of(first.text), [])
        return any(wanted in map(stem, keys[at + 1 : at + 4]) for at in positions)

    def _beside_a_name(self, part: NamePart, side: int) -> list[bool]:
        """For each place that has it."""
        wording = self._wording
        positions = self._wording.positions.get(key_of(part.text), [])
        return [
            wording.follows_directly(max(at, at + side)) and wording.written(at + side).istitle()
            for at in positions[:_MOST_PLACES]
        ]

    def _without_its_number(self, code: NamePart) -> list[Where]:
        """COVID-19, where the sources only ever say COVID."""
        word, _, number = code.text.partition("-")
        wording = self._wording
        positions = self._wording.positions.get(word.lower(), [])
        is_word = len(word) > 3 and len(number) == 2 and is_known(word, self._language)
        if not is_word or any(wording.written(at + 1).isdigit() for at in positions):
            return []
        return [wording.where(at, at) for at in positions[:1]]

    def _in_two(self, key: str) -> list[Where]:
        """GreenField, for Green Field."""
        splits = ([key[:at], key[at:]] for at in range(2, min(len(key), 30) - 1))
        return [place for split in splits for place in self._find(split)]

    def _spelled_out(self, acronym: str) -> list[Where]:
        """In long sources any three letters begin some words in a row, so there they must have capitals."""
        wording = self._wording
        for letters, positions in self._initials:
            for found in re.finditer(re.escape(acronym), letters):
                first, last = positions[found.start()], positions[found.end() - 1]
                if len(letters) < _SHORT or (
                    wording.written(first).istitle() and wording.written(last).istitle()
                ):
                    return [wording.where(first, last)]
        return []

    def _find(self, keys: list[str]) -> list[Where]:
        return list(islice(self._wording.find(keys), _MOST_PLACES))

    @cached_property
    def _initials(self) -> list[tuple[str, list[int]]]:
        """The first letters of all words, and of all but the small ones."""
        keys = self._wording.keys
        chosen = (
            [at for at, key in enumerate(keys) if key],
            [at for at, key in enumerate(keys) if key and key not in _SMALL_WORDS],
        )
        return [("".join(keys[at][0] for at in positions), positions) for positions in chosen]


def _are_kindred(one: str, other: str) -> bool:
    """Cambodia and Cambodian, but not Maria and Mario."""
    if _UMLAUT.sub("", one) == _UMLAUT.sub("", other):  # Mueller and Müller
        return True
    shared = Prefix.similarity(one, other)
    short, long = sorted((one, other), key=len)
    if shared == len(short):
        return long[shared:] in ("s", "es") or (shared > 3 and long[shared:] in _ENDINGS)
    return shared >= max(len(short) - 1, 4) and any(long[at:] in _ENDINGS[3:] for at in (shared - 1, shared))
