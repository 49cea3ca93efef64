"""What people have said of a rubric's drafts, by word or deed. It is read afresh, so erasure holds."""

import hashlib
import json
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from escalations.corrections import Correction, correcting, corrections_of, decided
from escalations.models import Action, Decision, Label
from reviewloop.core.models import User
from reviewloop.engine.data.changes import Change, changes_between
from reviewloop.engine.reviews import results
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.history import load_rounds
from reviewloop.runs.models import Finding, Run
from reviewloop.studio.learning.rewordings import MOST, Rewording, rewordings

LATEST = 300  # of each kind
_LONGEST = 300  # characters
_PROSE = 3  # words in a field; fewer are a value, such as a status


class Kind(StrEnum):
    CHANGED = "changed"
    REFUSED = "refused"  # rejected, or sent back
    OVERRULED = "overruled"
    TERM = "term"  # overruled, in run after run, for the same words
    MISSED = "missed"
    FAILED = "failed"  # no person's word, but the review's on a first draft


@dataclass(frozen=True)
class Remark:
    kind: Kind
    run: Run
    round: int | None
    criterion: str = ""
    field: str = ""
    listed: str = ""  # the reason from the rubric's list
    words: str = ""  # that the person wrote, or that the judge had objected to
    removed: str = ""
    was: str = ""  # the sentences that `removed` stood in
    now: str = ""  # and those that `words` stand in
    correction: Correction | None = None

    @property
    def key(self) -> str:
        """By which a form names it."""
        said = [self.kind, self.run.pk, self.round, self.criterion, self.field, self.removed, self.words]
        return hashlib.sha256(json.dumps(said).encode()).hexdigest()[:16]


def latest_corrections(rubric: Rubric, user: User) -> list[Correction]:
    return list(corrections_of(list(correcting(rubric, user).order_by("-pk")[:LATEST])))


def remarks_on(rubric: Rubric, user: User, rules: engine.Rubric, edits: list[Correction]) -> list[Remark]:
    decisions = decided(rubric, user).exclude(action=Action.EDIT, overridden=[], overruled=[])
    labels = (
        Label.visible_to(user).filter(run__rubric=rubric, run__erased_at=None).select_related("run__texts")
    )
    remarks = [
        *(remark for one in edits for remark in _changes(one, Facts(rules, one.run.request))),
        *(remark for one in decisions.order_by("-pk")[:LATEST] for remark in _said_by(one)),
        *(remark for one in labels.order_by("-pk")[:LATEST] for remark in _labelled(one)),
    ]
    return [replace(one, words=_cut(one.words), removed=_cut(one.removed)) for one in remarks]


def first_failures(runs: list[Run], user: User) -> list[Remark]:
    by_id = {run.pk: run for run in runs}
    found = Finding.visible_to(user).filter(run__in=by_id, round=1, severity="blocker", refuted=False)
    failed = found.order_by("-run", "criterion").values_list("run", "criterion").distinct()
    return [Remark(Kind.FAILED, by_id[id], 1, criterion) for id, criterion in failed]


def round_of(run: Run, number: int | None) -> tuple[str, list[results.Finding]]:
    """Its draft and its findings."""
    rounds = load_rounds(run)[number - 1 : number] if number else []
    return (rounds[0].draft, rounds[0].review.findings) if rounds else ("", [])


def words_of(finding: results.Finding, draft: Draft) -> str:
    """Those that it points at, as the reader sees them."""
    if finding.start is None or finding.end is None:
        return finding.quote or ""
    seen = draft.seen
    start, end = (
        bisect_left(range(len(seen.text)), offset, key=lambda at: seen.as_written(at, at + 1)[0])
        for offset in (finding.start, finding.end)
    )
    return " ".join(seen.text[start:end].split())


def _cut(text: str) -> str:
    """Between words, since half of one would match nothing."""
    return text if len(text) <= _LONGEST else text[:_LONGEST].rsplit(" ", 1)[0]


def _changes(correction: Correction, facts: Facts) -> Iterator[Remark]:
    changed = Remark(Kind.CHANGED, correction.run, correction.round, correction=correction)
    if (fields := changes_between(correction.before, correction.after)) is None:
        yield from _in_a_text(changed, correction, facts)
        return
    for change in fields[:MOST]:
        in_field = replace(changed, field=facts.rubric.data_shape.general_name(change.path))
        yield from [_with(in_field, one) for one in _in_a_field(change, facts)] or [in_field]


def _in_a_text(changed: Remark, correction: Correction, facts: Facts) -> Iterator[Remark]:
    changes = rewordings(Draft(correction.before, facts), Draft(correction.after, facts))
    lacking = [one.criterion for one in correction.findings if one.start is None][:1]
    marked = [one for one in correction.findings if one.start is not None]
    for change in changes:
        found = [f.criterion for f in marked if (f.start or 0) < change.end and change.start < (f.end or 0)]
        # What a review finds lacking is mostly a date, an amount or a link, and so has a figure in it.
        supplies = lacking if len(changes) == 1 or any(map(str.isdigit, change.added)) else []
        for criterion in found or supplies or [""]:
            yield replace(_with(changed, change), criterion=criterion)
    # A fault may also be mended out of the reader's sight, as in a link's target.
    gone = [one.criterion for one in marked if correction.before[one.start : one.end] not in correction.after]
    yield from (replace(changed, criterion=id) for id in gone + ([] if changes else lacking))


def _in_a_field(change: Change, facts: Facts) -> list[Rewording]:
    texts = [one for one in (change.before, change.after) if isinstance(one, str)]
    if len(texts) < 2 or all(len(text.split()) < _PROSE for text in texts):
        return []
    return rewordings(*(Draft(json.dumps([text]), facts) for text in texts))


def _with(remark: Remark, change: Rewording) -> Remark:
    return replace(remark, words=change.added, removed=change.removed, was=change.was, now=change.now)


def _said_by(decision: Decision) -> Iterator[Remark]:
    if decision.action in (Action.REJECT, Action.SEND_BACK):
        words = decision.reason.removeprefix(decision.listed_reason).lstrip(": ")
        yield Remark(Kind.REFUSED, decision.run, decision.round, listed=decision.listed_reason, words=words)
    for id in decision.overridden + decision.overruled:
        yield from _overruled(decision.run, decision.round, id, released=decision.text)


def _labelled(label: Label) -> list[Remark]:
    if label.verdict == Label.Verdict.WRONG:
        return _overruled(label.run, label.round, label.criterion, position=label.finding)
    return [Remark(Kind.MISSED, label.run, label.round, label.criterion, words=label.detail)]


def _overruled(
    run: Run, number: int | None, criterion: str, *, position: int | None = None, released: str | None = None
) -> list[Remark]:
    """For the one finding that was marked, or for each whose words were released."""
    text, findings = round_of(run, number)
    draft = Draft(text, run.facts())
    said = dict.fromkeys(
        words_of(one, draft)
        for at, one in enumerate(findings)
        if one.criterion == criterion and position in (None, at)
        if one.start is None or text[one.start : one.end] in (released or text)
    )
    wordings = list(filter(None, said)) or [""]
    return [Remark(Kind.OVERRULED, run, number, criterion, words=words) for words in wordings]
