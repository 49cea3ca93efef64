"""A feature that a field denies, as `"refundable": false` does, and that an English draft plainly affirms."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from reviewloop.engine.data.fields import path_of
from reviewloop.engine.data.shapes import Shape
from reviewloop.engine.grounding.source import Source, Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.grounding.wording import Wording
from reviewloop.engine.reading.words import in_words, keys_of
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Finding, Report

_SHORTEST = 4  # letters. A shorter key, such as `lot`, is too often another word
_MOST_MENTIONS = 20
_SAID_OF_ANYTHING = {"available", "active", "enabled", "valid", "open", "ready", "complete", "required"}
_SAID_OF_ANYTHING |= {"error", "default", "more", "test", "free", "done"}
_ASKING = ("is", "has", "allows", "accepts", "offers")  # as in `is_refundable`
_AFFIRMS = re.compile(r"(?i)\b(?:is|are|has|have|(?:offer|provide|feature|accept|take|include|boast)s?)\b")
_A_PURPOSE = re.compile(r"(?<!known )\bfor (?:\S+ ){0,3}\Z")
_A_NAME_BEFORE = re.compile(r"\S [A-Z]\w+ \Z")
_NEXT_CLAUSE = re.compile(
    r";|,? \b(?:but|although|though|while|whereas)\b|, (?!includ)\w+ing (?:it|an?|the)\b"
)
_DENIES_OR_SUPPOSES = re.compile(
    r"(?i)\b(?:not?|none|nor|neither|never|non|without|lack\w*|un(?:available|known|clear|specified)|false"
    r"|if|whether|once|when|until|unless|only|rather|instead|than|can|could|may|might|will|would|must|should"
    r"|to be|yet|pending)\b|n['’]t\b|['’]ll\b|[❌✗✘]"
)


class Denied:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        denials = {one.key: one for one in reversed(sources.all) if one.key and _is_a_denial(one)}
        granted = {one.key for one in sources.all if not _is_a_denial(one)} if denials else set()
        # `RestaurantsTakeOut` and `RestaurantsReservations` share a word that tells neither apart.
        first_words = Counter(keys_of(in_words(key))[0] for key in {*denials, *granted} if keys_of(key))
        self._features: dict[tuple[str, ...], Source] = {}
        for key in sorted(denials.keys() - granted):
            words = keys_of(in_words(key))
            if len(words) > 1 and (words[0] in _ASKING or first_words[words[0]] > 2):
                del words[0]
            if len("".join(words)) >= _SHORTEST and " ".join(words) not in _SAID_OF_ANYTHING:
                self._features[tuple(words)] = denials[key]

    def affirmed_in(self, draft: Draft) -> Iterator[Report]:
        for words, source in self._features.items():
            spelled = "(?: is| are)?[ -]?".join("[ -]?".join(word) for word in words)  # also Wi-Fi for wifi
            pattern = re.compile(rf"(?i)(?<![\w-]){spelled.removesuffix('[ -]?s')}s?\b")
            for found in islice(pattern.finditer(draft.plain), _MOST_MENTIONS):
                if _is_affirmed(found, draft) and self._is_unsaid(found[0]):
                    yield Where(source).evidence(*found.span(), supports=False)
                    label = Shape().labels(path_of(source.name))
                    detail = f'says "{found[0]}", but the sources say no under {label}'
                    yield Finding(detail, f'Correct or remove "{found[0]}".', *found.span())

    def _is_unsaid(self, feature: str) -> bool:
        """If a text of the sources speaks of it too, the draft may have it from there."""
        return not any(place.span for place in self._sources.index(Wording).find(keys_of(feature)))


def _is_affirmed(feature: re.Match[str], draft: Draft) -> bool:
    start, end = draft.sentence_at(feature.start())
    before = _NEXT_CLAUSE.split(draft.text[start : feature.start()])[-1]
    clause = before + _NEXT_CLAUSE.split(draft.text[feature.start() : end])[0]
    if feature[0].istitle() and _A_NAME_BEFORE.search(before):  # such as "State Street"
        return False
    is_a_question = draft.text[start:end].endswith("?")
    if _A_PURPOSE.search(before):  # "a spot for casual dining" is the writer's opinion
        return False
    return bool(_AFFIRMS.search(clause)) and not (is_a_question or _DENIES_OR_SUPPOSES.search(clause))


def _is_a_denial(source: Source) -> bool:
    return source.value is False or (
        isinstance(source.value, str) and source.value in ("no", "No", "false", "FALSE")
    )
