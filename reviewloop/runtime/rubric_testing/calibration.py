"""What a rubric makes of good drafts, and of their spoiled copies."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any, get_args

from reviewloop.engine.checks.base import shorten
from reviewloop.engine.checks.structure import Length
from reviewloop.engine.errors import CheckError
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.requests.item import Item
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics.rubric import ErrorKind, Rubric
from reviewloop.runtime.reviewing import Reviewed, ReviewText
from reviewloop.runtime.rubric_testing.planting import Soil, plant

KINDS: tuple[ErrorKind, ...] = get_args(ErrorKind)


@dataclass(frozen=True)
class Copy:
    kind: ErrorKind
    text: str
    reviewed: Reviewed
    caught_by: list[str]
    masked: bool = False  # a false alarm on the good draft holds this back too, so nothing can be told

    @property
    def missed(self) -> bool:
        return not (self.caught_by or self.reviewed.pending or self.masked)


@dataclass(frozen=True)
class Probe:
    """One good draft and its copies."""

    facts: Facts
    text: str
    reviewed: Reviewed
    copies: list[Copy]

    @property
    def false_alarm(self) -> bool:
        return bool(self.reviewed.failed or self.reviewed.errored)

    def settled(self) -> "Probe":
        """For when nobody is going to ask the judge: what code could have caught, and did not, is a miss."""
        copies = [
            copy
            if needs_a_judge(copy.kind, self.facts.rubric)
            else replace(copy, reviewed=replace(copy.reviewed, pending=None))
            for copy in self.copies
        ]
        return replace(self, copies=copies)


@dataclass(frozen=True)
class Score:
    planted: int
    caught: int
    pending: int
    by: list[str]
    untested: int = 0

    @property
    def missed(self) -> int:
        return self.planted - self.caught - self.pending - self.untested


def needs_a_judge(kind: ErrorKind, rubric: Rubric) -> bool:
    if kind == "invented_sentence":
        return not rubric.entailed
    return kind == "rude_tone"


def relevant_to(rubric: Rubric) -> list[ErrorKind]:
    return [kind for kind in KINDS if kind not in rubric.calibration.not_relevant]


def probe(facts: Facts, text: str, reviewer: ReviewText, kinds: Iterable[ErrorKind], seed: int = 0) -> Probe:
    try:
        locale = facts.locale
    except CheckError:  # the good draft's review reports it
        locale = get_locale(facts.rubric.locale)
    given = Item(facts.input, files=facts.files).input_with_files
    good = reviewer(facts, text)
    soil = Soil(text, given, locale, facts.today)
    spoiled = ((kind, plant(kind, soil, seed)) for kind in kinds)
    copies = [review_copy(facts, kind, copy, good, reviewer) for kind, copy in spoiled if copy is not None]
    return Probe(facts, text, good, copies)


def review_copy(facts: Facts, kind: ErrorKind, text: str, good: Reviewed, reviewer: ReviewText) -> Copy:
    """A blocker catches an error only by finding more than in the good draft. An error is no catch."""
    reviewed = reviewer(_of_any_length(facts, good), text)
    before, after = (Counter(f.criterion for f in one.review.findings) for one in (good, reviewed))
    caught_by = [id for id in reviewed.failed if after[id] > before[id]]
    return Copy(
        kind, text, reviewed, caught_by, not caught_by and not set(good.failed).isdisjoint(reviewed.failed)
    )


def _of_any_length(facts: Facts, good: Reviewed) -> Facts:
    """Planting changes a draft's length. A limit that this crosses has not seen the error."""
    criteria = [
        one.model_copy(update={"check": one.check.model_copy(update={"min": None, "max": None})})
        if isinstance(one.check, Length) and one.id not in good.failed
        else one
        for one in facts.rubric.criteria
    ]
    return replace(facts, rubric=facts.rubric.model_copy(update={"criteria": criteria}))


def change_in(good: str, spoiled: str) -> str:
    old, new = good.split(), spoiled.split()
    changed = [spans for kind, *spans in SequenceMatcher(None, old, new).get_opcodes() if kind != "equal"]
    was, now = (" ".join(words[changed[0][at] : changed[-1][at + 1]]) for at, words in ((0, old), (2, new)))
    was, now = shorten(was), shorten(now)
    return f'"{was}" became "{now}"' if was and now else f'added "{now}"' if now else f'cut "{was}"'


def score(kind: ErrorKind, probes: Iterable[Probe]) -> Score:
    copies = [copy for one in probes for copy in one.copies if copy.kind == kind]
    caught = sum(bool(copy.caught_by) for copy in copies)
    by = dict.fromkeys(id for copy in copies for id in copy.caught_by)
    untested = sum(copy.masked for copy in copies)
    missed = sum(copy.missed for copy in copies)
    return Score(len(copies), caught, len(copies) - caught - missed - untested, list(by), untested)


def as_json(probes: list[Probe]) -> dict[str, Any]:
    scores = {kind: score(kind, probes) for kind in KINDS}
    return {
        "kinds": {kind: {"planted": one.planted, "caught": one.caught} for kind, one in scores.items()},
        "false_alarms": sum(one.false_alarm for one in probes),
    }
