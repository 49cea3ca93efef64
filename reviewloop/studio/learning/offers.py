"""What would prevent a group's fault. Each offer is a few words that an admin reads, and may reword."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, assert_never

from django.db.models import TextChoices

from reviewloop.engine.checks import known_checks
from reviewloop.engine.checks.phrases import find_phrase
from reviewloop.engine.errors import BadInput
from reviewloop.engine.reading.words import keys_of
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.engine.rubrics.schema import listed
from reviewloop.studio import outline
from reviewloop.studio.learning.groups import Group
from reviewloop.studio.learning.instructions import instruction_for
from reviewloop.studio.learning.privacy import GAP
from reviewloop.studio.learning.remarks import Kind
from reviewloop.studio.learning.terms import can_accept

_AROUND = 3  # words on each side, that a phrase may grow by
_MOST_PHRASES = 4


class Way(TextChoices):
    WRITER = "writer", "A line for the writer"
    CONTAINS = "contains", "A criterion that requires these words"
    FORBIDS = "forbids", "A criterion that forbids these words"
    JUDGED = "judged", "A criterion for the judge"
    PASSES = "passes", "An example for the judge, of what is fine"
    FAILS = "fails", "An example for the judge, of what is not"
    ACCEPT = "accept", "Words for the criterion to accept without a source"


@dataclass(frozen=True)
class Offer:
    way: Way
    text: str
    criterion: str = ""  # that an example or a term is for
    origin: str = ""  # the key of a remark in the group that it comes from

    @property
    def is_a_check(self) -> bool:
        return self.way in (Way.CONTAINS, Way.FORBIDS)

    @property
    def is_for_the_judge(self) -> bool:
        return self.way in (Way.JUDGED, Way.PASSES, Way.FAILS)

    @property
    def as_criterion(self) -> dict[str, Any]:
        """As a rubric's file has it, but for the id."""
        return {"check": self.way.value, "phrases": [self.text]} if self.is_a_check else {"judge": self.text}

    def apply(self, data: dict[str, Any]) -> None:
        """To a rubric as its file has it."""
        id = "_".join(key for key in keys_of(self.text) if key.isascii())[:30].rstrip("_") or "learned"
        criterion = next((one for one in data["criteria"] if str(one["id"]) == self.criterion), None)
        match self.way:
            case Way.WRITER:
                _append(data.get("writer"), "instructions", self.text, "The rubric has no writer.")
            case Way.CONTAINS | Way.FORBIDS | Way.JUDGED:
                _add(data, f"no_{id}" if self.way == Way.FORBIDS else id, **self.as_criterion)
            case Way.PASSES | Way.FAILS:
                example = f'For example, this {self.way}: "{self.text}"'
                _append(
                    criterion, "judge", example, f'The rubric has no judged criterion "{self.criterion}".'
                )
            case Way.ACCEPT:
                self._accept_in(criterion or {})
            case _:
                assert_never(self.way)

    def _accept_in(self, criterion: dict[str, Any]) -> None:
        if not can_accept(known_checks().get(criterion.get("check", ""))):
            raise BadInput(f'Your draft no longer has a criterion "{self.criterion}" that can accept words.')
        accepted = listed(criterion.get("accept") or [])
        if self.text.casefold() not in (str(one).casefold() for one in accepted):
            criterion["accept"] = [*accepted, self.text]

    @property
    def is_whole(self) -> bool:
        return bool(self.text) and GAP not in self.text

    def is_in(self, rules: Rubric) -> bool:
        said = [rules.writer.instructions if rules.writer else ""] if self.way == Way.WRITER else []
        said = said or [f"{one.judge} {getattr(one.check, 'phrases', '')}" for one in rules.criteria]
        return bool(self.text) and any(self.text in " ".join(one.split()) for one in said)


def apply_all(offers: Iterable[Offer], data: dict[str, Any]) -> None:
    for offer in offers:
        offer.apply(data)


def candidates_for(group: Group, rules: Rubric) -> list[Offer]:
    """The cheapest first: a line for the writer spares a round, where a criterion adds one.

    The checks among them are wordings of one criterion, and have yet to be tried.
    One with no text is for the admin to word, since the customers' remarks share too little.
    """
    usable = (one for one in _offers(group, rules) if rules.writer or one.way != Way.WRITER)
    return [replace(one, origin=group.first.key) for one in usable]


def title_of(group: Group, rules: Rubric) -> str:
    remark, removed, words = (
        group.examples[0] if group.customers == 1 else (group.first, group.removed, group.words)
    )
    name = rules.label_of(remark.criterion) if remark.criterion else ""
    match remark.kind:
        case Kind.FAILED:
            return f"First drafts fail {name}"
        case Kind.OVERRULED:
            return f"Overruled {name}"
        case Kind.TERM:
            return f"{name}: false alarms on “{group.first.words}”"
        case Kind.MISSED:
            return ": ".join(filter(None, [f"{name or 'The review'} missed something", words]))
        case Kind.REFUSED:
            return ": ".join(filter(None, ["Refused", remark.listed, words]))
        case Kind.CHANGED if name or (remark.field and not (words or removed)):
            return f"Corrected what {name} found" if name else f"Corrected the field {remark.field}"
        case Kind.CHANGED if words and removed:
            return f"Replaced “{removed}” with “{words}”"
    return (
        f"Added “{words}”" if words else f"Removed “{removed}”" if removed else "Changed a figure or a name"
    )


def _offers(group: Group, rules: Rubric) -> Iterator[Offer]:
    remark = group.first
    criterion = rules.by_id.get(group.first.criterion)
    if remark.kind == Kind.TERM:
        yield Offer(Way.ACCEPT, remark.words, remark.criterion)
        return
    if criterion and criterion.judge and remark.kind in (Kind.OVERRULED, Kind.MISSED):
        way = Way.PASSES if remark.kind == Kind.OVERRULED else Way.FAILS
        yield Offer(way, group.words, criterion.id)
    if remark.kind in (Kind.REFUSED, Kind.MISSED) and (group.words or not criterion):
        yield Offer(
            Way.WRITER, group.words and f"People have refused drafts for this, so avoid it: {group.words}"
        )
        yield Offer(Way.JUDGED, group.words and f"Nobody could object: {group.words}")
    elif criterion and remark.kind != Kind.OVERRULED:
        yield Offer(Way.WRITER, instruction_for(criterion))
    elif remark.field and not (group.words or group.removed):
        yield Offer(Way.WRITER, f"People often have to correct `{remark.field}`. Check it against the input.")
    elif remark.kind == Kind.CHANGED and not remark.criterion:
        yield from _rewording(group)


def _rewording(group: Group) -> Iterator[Offer]:
    if group.removed:
        phrases = _phrases(group.removed, group.shared("was"))
    else:
        phrases = _phrases(group.words, group.shared("now"))
    # To a writer, a gap amid a wording stands for each text's own name or figure.
    removed = group.removed.replace(GAP, "…")
    added = group.words.replace(GAP, "…")
    if added and removed:
        yield Offer(Way.WRITER, f'Write "{added}" rather than "{removed}".')
    elif removed:
        yield Offer(Way.WRITER, f'Do not write: "{removed if " " in removed or not phrases else phrases[0]}"')
    else:
        yield Offer(Way.WRITER, added and f'Include these words: "{added}"')
    yield from (Offer(Way.FORBIDS if removed else Way.CONTAINS, phrase) for phrase in phrases)


def _phrases(changed: str, sentences: str) -> list[str]:
    """The longest stretch of the changed words, and then with more of their sentences.

    A lone word goes last, since it has uses that nobody has objected to.
    """
    core = max((part.strip(" .,;:!?") for part in changed.split(GAP)), key=len)
    if not keys_of(core):
        return []
    wider = []
    for start, end in find_phrase(core, sentences):
        starts = [word.start() for word in re.finditer(r"\S+", sentences[:start])][-_AROUND:]
        ends = [end + word.end() for word in re.finditer(r"\S+", sentences[end:])][:_AROUND]
        wider += [sentences[a:b].strip(" ,;:") for a, b in product([start, *starts], [end, *ends])]
    usable = {phrase for phrase in wider if GAP not in phrase and phrase != core}
    phrases = sorted(usable, key=lambda one: (" " not in one, one.count(" "), sentences.index(one), one))
    phrases = list(dict.fromkeys(phrases[:_MOST_PHRASES] + phrases[-1:]))
    return [core, *phrases] if " " in core else [*phrases, core]


def _add(data: dict[str, Any], id: str, **keys: Any) -> None:
    if not any(keys.items() <= one.items() for one in data["criteria"]):
        outline.add_criterion(data, {"id": id, **keys})


def _append(part: dict[str, Any] | None, key: str, line: str, otherwise: str) -> None:
    if not (part and part.get(key)):
        raise BadInput(otherwise)
    if line not in part[key]:
        part[key] = f"{str(part[key]).rstrip()}\n{line}"
