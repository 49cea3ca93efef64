"""Remarks that say the same, together."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from rapidfuzz import fuzz, utils

from escalations.corrections import Correction
from reviewloop.studio.learning.privacy import GAP, Privacy, customer_of, keys_in
from reviewloop.studio.learning.remarks import Kind, Remark

EXAMPLES = 3
_ALIKE = 70  # of 100, by the words in any order
_GAP_AT_AN_END = re.compile(rf"^(?:\W*{re.escape(GAP)})+\W*|(?:\W*{re.escape(GAP)})+[^\w\s]*$")


@dataclass
class Group:
    privacy: Privacy
    remarks: list[Remark] = field(default_factory=list)  # one for each run

    @property
    def first(self) -> Remark:
        return self.remarks[0]

    @property
    def customers(self) -> int:
        return len({customer_of(one.run) for one in self.remarks})

    @property
    def corrections(self) -> list[Correction]:
        """Those that began with a draft."""
        return [one.correction for one in self.remarks if one.correction and one.correction.before]

    @property
    def examples(self) -> list[tuple[Remark, str, str]]:
        scrubbed = self.privacy.scrubbed
        return [(one, scrubbed(one.removed), scrubbed(one.words)) for one in self.remarks[:EXAMPLES]]

    @cached_property
    def words(self) -> str:
        return self.shared("words")

    @cached_property
    def removed(self) -> str:
        return self.shared("removed")

    def shared(self, side: str) -> str:
        """The most usual wording, less any word that only one customer's remark has."""
        texts = {customer_of(one.run): getattr(one, side) for one in self.remarks}
        uses = Counter(key for text in texts.values() for key in keys_in(text))
        only = {key for key, n in uses.items() if n > 1}
        wordings = Counter(self.privacy.scrubbed(text, only) for text in texts.values())
        usual = max(wordings, key=lambda one: (wordings[one], -one.count(GAP)))
        usual = _GAP_AT_AN_END.sub("", usual)
        return usual if len(keys_in(usual)) > usual.count(GAP) else ""


def grouped(remarks: list[Remark], privacy: Privacy) -> list[Group]:
    """The largest first. Rewordings in a field that share no words are corrections of that field."""
    groups = []
    of_fields = []
    for group in _by_likeness(remarks, privacy):
        if group.first.field and not (group.words or group.removed):
            of_fields += [replace(one, words="", removed="") for one in group.remarks]
        else:
            groups.append(group)
    return sorted(groups + _by_likeness(of_fields, privacy), key=lambda group: -len(group.remarks))


def _by_likeness(remarks: list[Remark], privacy: Privacy) -> list[Group]:
    """What is about one criterion needs no likeness."""
    groups: dict[tuple[str, ...], list[tuple[list[str], Group]]] = {}
    for remark in remarks:
        about = bool(remark.criterion) and remark.kind != Kind.MISSED
        gist = [] if about else [privacy.scrubbed(one) for one in (remark.removed, remark.words)]
        others = groups.setdefault((remark.kind, remark.criterion, remark.field, remark.listed), [])
        group = next((group for theirs, group in others if all(map(_alike, gist, theirs))), None)
        if group is None:
            others.append((gist, group := Group(privacy)))
        if all(one.run.pk != remark.run.pk for one in group.remarks):
            group.remarks.append(remark)
    return [group for others in groups.values() for _, group in others]


def _alike(one: str, other: str) -> bool:
    return one == other or fuzz.token_sort_ratio(one, other, processor=utils.default_process) >= _ALIKE
