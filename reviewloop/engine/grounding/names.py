"""Finds a draft's names in the sources, also as initials, plurals and adjectives."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import islice, pairwise

from rapidfuzz.distance import Prefix

from reviewloop.engine.grounding.source import Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.grounding.wording import Wording
from reviewloop.engine.reading.names import Name, NamePart
from reviewloop.engine.reading.places import codes_of_place, kindred_of_place
from reviewloop.engine.reading.words import abbreviates, in_words, key_of, keys_of, stem

_ENDINGS = ("", "s", "es", "n", "an", "ian", "ean", "ese", "ish", "i", "er", "ic", "r")
_SMALL_WORDS = {"of", "and", "the", "for", "de", "la", "und", "fur"}
# Mueller and Müller, Defence and Defense, Labour and Labor, Organisation and Organization.
_SPELLING = re.compile(r"(?<=[aou])e(?=[a-z])|(?<=en)[cs](?=e$)|(?<=[a-z]{2}o)u(?=r$)|(?<=i)[sz](?=ation|e$)")
_MOST_PLACES = 20
_SHORT = 500  # words
_TIME_ZONE = re.compile(r"[A-Z][SD]?T")
_CAPITALISED_RUN = re.compile(r"\b[A-Z](?:\w+|(?:\.[A-Z])*\.)(?: (?:(?:of|and|for|the|on) ){0,2}[A-Z]\w*)+")
_BRACKETED_CODE = re.compile(r"\** \(([A-Z]{3,4})s?\)")
_LONGEST_RUN = 80  # characters on either side


class Names:
    def __init__(self, sources: Sources) -> None:
        self._wording = sources.index(Wording)
        self._language = sources.locale.language
        self._by_letter: dict[str, list[str]] = defaultdict(list)
        for key in self._wording.positions:
            self._by_letter[key[:1]].append(key)

    def places_of(self, name: Name) -> list[Where]:
        """Of the whole name as it stands, by its initials, or by a place's code."""
        keys = [key for part in name for key in keys_of(part.text)]
        apart = [key for part in name for key in keys_of(in_words(part.text))]
        if found := self._find(keys) or self._find(["".join(keys)]) or self._find(apart):
            return found
        initials = [key[0] for key in keys]  # as US, or as U.S.
        spellings = [["".join(initials)], initials] if len(name) > 1 else []
        spellings += [[code.lower()] for code in sorted(codes_of_place(" ".join(keys), self._language))]
        return [one for short in spellings for one in self._find(short) if one.span and one.text.isupper()]

    def places_by_part(self, name: Name) -> list[list[Where]] | None:
        """None if a part is missing, or the parts are of different names."""
        found = []
        for at, part in enumerate(name):
            neighbour = name[at - 1 if at else 1] if len(name) > 1 else None
            found.append(self._places_of_part(part) or self._places_of_short_form(part, neighbour))
        return found if all(found) and not self._is_mixed_up(name) else None

    def places_of_acronym(self, text: str, name: Name) -> list[Where]:
        """USCIS, for any part of "US Citizenship and Immigration Services", and ATL for "Atlanta (ATL)"."""
        code = _BRACKETED_CODE.match(text, name[-1].end)
        if code and abbreviates(code[1].lower(), "".join(key_of(part.text) for part in name)):
            return self._find_acronym(code[1])
        runs = _CAPITALISED_RUN.finditer(
            text, max(name[0].start - _LONGEST_RUN, 0), name[-1].end + _LONGEST_RUN
        )
        run = next((one[0] for one in runs if one.start() <= name[0].start < one.end()), "")
        initials = "".join(filter(str.isupper, run.removeprefix("The ")))
        return self._find_acronym(initials) if len(initials) > 2 else []

    def _find_acronym(self, letters: str) -> list[Where]:
        places = self._find([key_of(letters)]) + self._find([f"{key_of(letters)}s"])
        return [one for one in places if one.span and one.text.removesuffix("s").isupper()]

    def _places_of_short_form(self, part: NamePart, neighbour: NamePart | None) -> list[Where]:
        """Avenue, where the sources have "Hollister Ave"; Suite for "Ste 4"; Pacific for "2 pm PDT"."""
        wording = self._wording
        key = key_of(part.text)

        def stands_for_it(short: str, at: int) -> bool:
            if _TIME_ZONE.fullmatch(wording.written(at)):
                return wording.keys[at - 1] in ("am", "pm", "m") and not neighbour
            if not (wording.written(at).istitle() and abbreviates(short, key)):
                return False
            if neighbour:
                return key_of(neighbour.text) in wording.keys[max(at - 1, 0) : at + 2]
            following = wording.written(at + 1)
            return len(short) > 1 and (following.isdigit() or (len(following) == 1 and following.isupper()))

        shorts = [short for short in self._by_letter.get(key[:1], ()) if len(short) <= 4 and part.is_common]
        positions = ((short, at) for short in shorts for at in wording.positions[short][:_MOST_PLACES])
        return [wording.where(at, at) for short, at in positions if stands_for_it(short, at)]

    def _places_of_part(self, part: NamePart) -> list[Where]:
        if (found := self.places_of([part])) or part.is_code:
            return found
        key = "".join(keys_of(part.text))
        if (acronym := part.text.removesuffix("s")).isupper():
            letters = "".join(keys_of(acronym))
            return self._find_acronym(letters) or self._spelled_out(letters)
        kindred = (
            other
            for other in self._by_letter.get(key[:1], ())
            if other[:2] == key[:2] and _are_kindred(key, other)
        )
        others = [*kindred, *sorted(kindred_of_place(part.text, self._language))]
        return [place for other in others for place in self._find(keys_of(other))] or self._in_two(key)

    def _is_mixed_up(self, name: Name) -> bool:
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
        return any(
            wanted in map(stem, keys[at + 1 : at + 4])
            or any(abbreviates(key, key_of(second.text)) for key in keys[at + 1 : at + 2])
            for at in positions
        )

    def _beside_a_name(self, part: NamePart, side: int) -> list[bool]:
        """For each place that has it."""
        wording = self._wording
        positions = self._wording.positions.get(key_of(part.text), [])
        return [
            wording.follows_directly(max(at, at + side)) and wording.written(at + side).istitle()
            for at in positions[:_MOST_PLACES]
        ]

    def _in_two(self, key: str) -> list[Where]:
        """GreenField, for Green Field."""
        splits = ([key[:at], key[at:]] for at in range(2, min(len(key), 30) - 1))
        return [place for split in splits for place in self._find(split)]

    def _spelled_out(self, acronym: str) -> list[Where]:
        """In long sources any three letters begin some words in a row, so those must look like a term."""
        wording = self._wording
        for letters, positions in self._initials:
            for found in re.finditer(re.escape(acronym), letters):
                first, last = positions[found.start()], positions[found.end() - 1]
                has_capitals = wording.written(first).istitle() and wording.written(last).istitle()
                is_technical = len(wording.keys[last]) > 9 and len(letters) < _SHORT * 10 ** (
                    len(acronym) - 2
                )
                if len(letters) < _SHORT or has_capitals or is_technical:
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
    if _SPELLING.sub("", one) == _SPELLING.sub("", other):
        return True
    shared = Prefix.similarity(one, other)
    short, long = sorted((one, other), key=len)
    long = long.removesuffix("s") if long.endswith("ans") else long
    if shared == len(short):
        return long[shared:] in ("s", "es") or (shared > 3 and long[shared:] in _ENDINGS)
    if shared > 3 and "ish" in (short[shared:], long[shared:]):  # Britain and British
        return True
    return shared >= max(len(short) - 1, 4) and any(long[at:] in _ENDINGS[3:] for at in (shared - 1, shared))
