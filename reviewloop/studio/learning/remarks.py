"""What people have said of a rubric's drafts, by word or deed. It is read afresh, so erasure holds."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from escalations.corrections import Correction, correcting, corrections_of, decided
from escalations.models import Action, Decision, Label
from reviewloop.core.models import User
from reviewloop.engine.data.changes import changes_between
from reviewloop.engine.data.shapes import Shape
from reviewloop.engine.reviews import results
from reviewloop.engine.reviews.draft import Draft
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.display.markup import replacements
from reviewloop.runs.history import load_rounds
from reviewloop.runs.models import Finding, Run

LATEST = 300  # of each kind
_MOST_CHANGES = 6  # in one text; more are a new text
_LONGEST = 300  # characters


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


def remarks_on(rubric: Rubric, user: User) -> list[Remark]:
    shape = rubric.version.rules.data_shape
    corrections = corrections_of(list(correcting(rubric, user).order_by("-pk")[:LATEST]))
    decisions = decided(rubric, user).exclude(action=Action.EDIT, overridden=[], overruled=[])
    labels = (
        Label.visible_to(user).filter(run__rubric=rubric, run__erased_at=None).select_related("run__texts")
    )
    remarks = [
        *(remark for one in corrections for remark in _changes(one, shape)),
        *(remark for one in decisions.order_by("-pk")[:LATEST] for remark in _said_by(one)),
        *(remark for one in labels.order_by("-pk")[:LATEST] for remark in _labelled(one)),
    ]
    return [replace(one, words=one.words[:_LONGEST], removed=one.removed[:_LONGEST]) for one in remarks]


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


def _changes(correction: Correction, shape: Shape) -> Iterator[Remark]:
    changed = Remark(Kind.CHANGED, correction.run, correction.round)
    if (fields := changes_between(correction.before, correction.after)) is not None:
        yield from (replace(changed, field=shape.general_name(one.path)) for one in fields[:_MOST_CHANGES])
        return
    changes = list(replacements(correction.before, correction.after))
    if len(changes) > _MOST_CHANGES:
        changes = [(0, len(correction.before), correction.after)]
    lacking = [one.criterion for one in correction.findings if one.start is None]
    marked = [one for one in correction.findings if one.start is not None]
    for start, end, added in changes:
        found = [one.criterion for one in marked if (one.start or 0) < end and start < (one.end or 0)]
        # What a review finds lacking is mostly a date, an amount or a link, and so has a figure in it.
        supplies = lacking[:1] if len(changes) == 1 or any(map(str.isdigit, added)) else []
        remark = replace(changed, words=added.strip(), removed=correction.before[start:end].strip())
        if remark.words or remark.removed:
            yield replace(remark, criterion=next(iter(found + supplies), ""))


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
